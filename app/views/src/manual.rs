//! The manual. Its chapters are the files in `docs/` that are written for players.

use crate::{no_such_page, page};
use leptos::prelude::*;
use muster_model::Failure;
use muster_ui::internal::Drawn;
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, html::push_html};

struct Chapter {
    name: &'static str,
    markdown: &'static str,
}

macro_rules! chapters {
    ($($name:literal),*) => {
        &[$(Chapter { name: $name, markdown: include_str!(concat!("../../../docs/", $name, ".md")) }),*]
    };
}

macro_rules! pictures {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../../docs/pictures/", $name)))),*]
    };
}

const PARTS: [(&str, &[Chapter]); 5] = [
    (
        "Start here",
        chapters!["guide", "importing", "photographs", "search", "decks", "play"],
    ),
    ("Testing decks", chapters!["simulator", "lab", "advice"]),
    ("Rules and card text", chapters!["rules", "abilities", "card-text"]),
    ("The other games", chapters!["maps", "iron-sky", "spheres", "wargame"]),
    (
        "Running Muster",
        chapters!["data", "server", "limits", "command-line", "api", "log", "benchmarks"],
    ),
];

const PICTURES: &[(&str, &[u8])] = pictures![
    "builder.png",
    "desk.png",
    "findings.png",
    "import.png",
    "map.png",
    "odds.png",
    "table.png",
    "test.png"
];

/// One of the manual's PNG files.
pub fn picture(name: &str) -> Option<&'static [u8]> {
    PICTURES.iter().find(|(own, _)| *own == name).map(|(_, bytes)| *bytes)
}

fn find(name: &str) -> Option<&'static Chapter> {
    PARTS
        .iter()
        .flat_map(|(_, chapters)| *chapters)
        .find(|chapter| chapter.name == name)
}

impl Chapter {
    fn title(&self) -> &'static str {
        self.markdown
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("# ")
    }
}

fn list_of_chapters(open: &str) -> AnyView {
    let link = |chapter: &Chapter| {
        let current = (chapter.name == open).then_some("page");
        view! {
            <li>
                <a href=format!("/manual/{}", chapter.name) aria-current=current>
                    {chapter.title()}
                </a>
            </li>
        }
    };
    let part = |(title, chapters): (&'static str, &[Chapter])| {
        view! {
            <div>
                <h2>{title}</h2>
                <ul>{chapters.iter().map(link).collect_view()}</ul>
            </div>
        }
    };
    view! {
        <nav class="chapters" aria-label="Chapters">
            {PARTS.map(part)}
        </nav>
    }
    .into_any()
}

pub fn contents() -> Drawn {
    page(
        "Manual",
        view! {
            <h1>"The manual"</h1>
            {list_of_chapters("")}
        }
        .into_any(),
    )
}

pub fn chapter(name: &str) -> Result<Drawn, Failure> {
    let chapter = find(name).ok_or_else(no_such_page)?;
    let contents = view! {
        <div class="manual">
            <article inner_html=to_html(chapter.markdown)></article>
            {list_of_chapters(name)}
        </div>
    };
    Ok(page(chapter.title(), contents.into_any()))
}

/// Where a link in the docs leads in the app. It is `None` for a file that is not in the manual.
fn address_of(link: &str) -> Option<String> {
    if link.starts_with('#') || link.starts_with("https://") {
        return Some(link.to_owned());
    }
    let (name, fragment) = link.split_once(".md")?;
    find(name).map(|_| format!("/manual/{name}{fragment}"))
}

/// The id that GitHub gives to a heading, which is what the docs' links use.
fn id_of(heading: &[Event]) -> String {
    let texts = heading
        .iter()
        .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let text: String = texts
        .filter_map(|event| match event {
            Event::Text(text) | Event::Code(text) => Some(text.to_lowercase()),
            _ => None,
        })
        .collect();
    text.replace(' ', "-")
        .replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

fn to_html(markdown: &str) -> String {
    let source: Vec<Event> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let html = |text: &'static str| Event::Html(CowStr::Borrowed(text));
    let mut events = Vec::new();
    let mut is_link_dropped = false;
    for (place, mut event) in source.iter().cloned().enumerate() {
        match &mut event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(id_of(&source[place..]).into()),
            Event::Start(Tag::Image { dest_url, .. }) => *dest_url = format!("/manual/{dest_url}").into(),
            Event::Start(Tag::Link { dest_url, .. }) => {
                let address = address_of(dest_url);
                is_link_dropped = address.is_none();
                let Some(address) = address else { continue };
                *dest_url = address.into();
            }
            Event::End(TagEnd::Link) if is_link_dropped => continue,
            Event::Start(Tag::Table(_) | Tag::CodeBlock(_)) => {
                events.push(html(r#"<div class="sideways" tabindex="0">"#))
            }
            _ => {}
        }
        let is_wide_block_over = matches!(event, Event::End(TagEnd::Table | TagEnd::CodeBlock));
        events.push(event);
        events.extend(is_wide_block_over.then(|| html("</div>")));
    }
    let mut text = String::new();
    push_html(&mut text, events.into_iter());
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_and_picture_in_the_manual_leads_somewhere() {
        let mut followed = 0;
        for chapter in PARTS.iter().flat_map(|(_, chapters)| *chapters) {
            let html = to_html(chapter.markdown);
            let values = |start| {
                html.split(start)
                    .skip(1)
                    .filter_map(|rest| Some(rest.split_once('"')?.0))
            };
            for link in values("href=\"").filter(|link| !link.starts_with("https://")) {
                let (path, id) = link.split_once('#').unwrap_or((link, ""));
                let target = if path.is_empty() {
                    chapter
                } else {
                    find(path.trim_start_matches("/manual/")).unwrap()
                };
                assert!(
                    to_html(target.markdown).contains(&format!("id=\"{id}")),
                    "{}: {link}",
                    chapter.name
                );
                followed += 1;
            }
            assert!(
                values("src=\"/manual/pictures/").all(|name| picture(name).is_some()),
                "{}",
                chapter.name
            );
        }
        assert!(followed > 50);
    }

    #[test]
    fn a_link_to_a_file_outside_the_manual_keeps_only_its_words() {
        let html = to_html("See [the code](../tests/a.rs) and [decks](decks.md#odds).");
        assert_eq!(
            html,
            "<p>See the code and <a href=\"/manual/decks#odds\">decks</a>.</p>\n"
        );
    }
}
