//! Quick entry: typing a pile of Horus Heresy cards in without leaving the keyboard.

use crate::{
    calls::{self, Answer, ask},
    parts::*,
};
use leptos::{ev::SubmitEvent, html::Textarea, prelude::*, task::spawn_local};
use leptos_meta::Title;
use muster_card_data::{QuickLine, ability::Place};
use muster_model::{Failure, entry::*, face};
use std::collections::VecDeque;

/// The quick entry form. The side, type, set and planet keep their values from one card to the next.
#[derive(Clone, Copy)]
struct Form {
    side: RwSignal<String>,
    kind: RwSignal<String>,
    set: RwSignal<String>,
    planet: RwSignal<String>,
    line: RwSignal<String>,
    keywords: RwSignal<String>,
    texts: [RwSignal<String>; 2],
    rewordings: [RwSignal<String>; 2],
}

impl Form {
    fn new() -> Self {
        let empty = |name| remembered(name, String::new());
        Self {
            side: remembered("side", "loyalist".to_owned()),
            kind: remembered("type", "unit".to_owned()),
            set: empty("set"),
            planet: empty("planet"),
            line: empty("line"),
            keywords: empty("keywords"),
            texts: Place::BOTH.map(|place| empty(place.field())),
            rewordings: Place::BOTH.map(|place| empty(place.plays_as_field())),
        }
    }

    fn read(self) -> QuickEntry {
        let mut entry = QuickEntry::default();
        [
            entry.side,
            entry.kind,
            entry.set,
            entry.planet,
            entry.line,
            entry.keywords,
        ] = [self.side, self.kind, self.set, self.planet, self.line, self.keywords].map(|field| field.get());
        [entry.texts, entry.rewordings] = [self.texts, self.rewordings].map(|pair| pair.map(|field| field.get()));
        entry
    }

    /// Fills in the parts that belong to one card.
    fn show(self, entry: QuickEntry) {
        let fields = [self.line, self.keywords]
            .into_iter()
            .chain(self.texts)
            .chain(self.rewordings);
        let values = [entry.line, entry.keywords]
            .into_iter()
            .chain(entry.texts)
            .chain(entry.rewordings);
        for (field, value) in fields.zip(values) {
            field.set(value);
        }
    }
}

type Logged = (QuickEntry, Answer<Entered>);

/// The lines that have been sent. A refused line that was put back in the form becomes `None`, so that the others keep
/// their indices.
type Log = RwSignal<Vec<Option<Logged>>>;

#[component]
pub fn EnterPage() -> impl IntoView {
    let form = Form::new();
    let first_box = NodeRef::<Textarea>::new();
    let log = Log::new(Vec::new());
    // The lines that were entered are among the changes on the Import page. The refused ones are nowhere else.
    let refused = move || {
        Vec::from_iter(
            log.read()
                .iter()
                .flatten()
                .filter(|(_, answer)| answer.is_err())
                .cloned(),
        )
    };
    remember("refused", refused, move |kept| {
        log.set(kept.into_iter().map(Some).collect())
    });
    let changes = Changes::from_context();
    let notices = Notices::from_context();
    let question = move || {
        log.track();
        changes.track();
        Some(form.read()).filter(|entry| !entry.line.trim().is_empty())
    };
    let preview = latest(question, |entry| ask(calls::preview_entry(entry)));
    let focus = move || drop(first_box.get().map(|field| field.focus()));
    Effect::new(focus);

    // Lines are sent one after another, so that a repeat never overtakes the card that it repeats.
    let waiting = ArcStoredValue::new(VecDeque::new());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let entry = form.read();
        let waiting = waiting.clone();
        focus();
        if QuickLine::parse(&entry.line).is_ok() {
            form.show(QuickEntry::default());
            waiting.write_value().push_back(entry);
            if waiting.read_value().len() == 1 {
                spawn_local(send_all(waiting, log, notices));
            }
        }
    };

    let words = |words: &[&str]| {
        words
            .iter()
            .map(|word| (word.to_string(), muster_card_data::text::capitalized(word)))
            .collect::<Vec<_>>()
    };
    let on_sector = Signal::derive(move || *form.kind.read() == "sector");
    let completions = Signal::derive(move || preview.ok().map(|entered| entered.completions).unwrap_or_default());
    let ability = move |place: Place| view! { <AbilityField place text=form.texts[place as usize] rewording=form.rewordings[place as usize] on_sector /> };
    view! {
        <Title text="Quick entry" />
        <header class="page-head">
            <div class="grow">
                <p class="eyebrow">"Horus Heresy"</p>
                <h1>"Quick entry"</h1>
            </div>
            <a class="button" href="/photograph">
                "Photograph them instead"
            </a>
            <a class="button" href="/?q=is%3Aincomplete&game=horus-heresy">
                "Cards with values missing"
            </a>
        </header>
        <div class="entry">
            <form class="panel stack needs-code" on:submit=submit>
                <div class="toolbar">
                    <Choice
                        label="Side"
                        name="side"
                        options=words(&["loyalist", "traitor", "unaligned"])
                        value=form.side
                    />
                    <Choice
                        label="Type"
                        name="type"
                        options=words(&["unit", "asset", "ship", "sector"])
                        value=form.kind
                    />
                    <TextField label="Set" name="set" value=form.set />
                    <div hidden=move || !on_sector.get()>
                        <TextField label="Planet" name="planet" value=form.planet />
                    </div>
                </div>
                <div class="ability-field">
                    <Suggest
                        label="Copies, name and numbers"
                        name="line"
                        value=form.line
                        options=completions
                        node=first_box
                        placeholder="3 Example Bikers 2/2/3/2 f1 d4"
                    />
                    <div class="reading" id="preview" aria-live="polite">
                        <Pending is_stale=preview.is_stale>{move || preview.get().map(entry_preview)}</Pending>
                    </div>
                </div>
                <TextField label="Keywords" name="keywords" value=form.keywords />
                {ability(Place::Ability)}
                <div hidden=on_sector>{ability(Place::Command)}</div>
                <p class="row">
                    <button class="primary">"Enter card"</button>
                    <span class="hint">"or press Enter in any box"</span>
                </p>
            </form>
            <aside class="stack">
                <section class="panel" hidden=move || log.read().iter().all(Option::is_none)>
                    <h2>"Entered"</h2>
                    <ul class="log" id="log" aria-live="polite">
                        <For
                            each=move || visible_indices(&log.read())
                            key=|index| *index
                            children=move |index| logged(form, log, index)
                        />
                    </ul>
                </section>
                <EntryHelp />
            </aside>
        </div>
    }
    .into_any()
}

async fn send_all(waiting: ArcStoredValue<VecDeque<QuickEntry>>, log: Log, notices: Notices) {
    let next = || waiting.read_value().front().cloned();
    while let Some(entry) = next() {
        let answer = ask(calls::enter(entry.clone())).await;
        if let Err(failure) = &answer {
            notices.fail(&Failure::new(failure.kind, not_entered(&entry, failure)));
        }
        log.try_update(|log| log.push(Some((entry, answer))));
        waiting.write_value().pop_front();
    }
}

fn not_entered(entry: &QuickEntry, failure: &Failure) -> String {
    format!("Not entered: {}. {}", entry.line, failure.sentence())
}

/// Returns the indices of the latest lines and of all refused ones, newest first.
fn visible_indices(log: &[Option<Logged>]) -> Vec<usize> {
    const LATEST: usize = 30;
    let is_shown = |&index: &usize| {
        log[index]
            .as_ref()
            .is_some_and(|line| line.1.is_err() || index + LATEST >= log.len())
    };
    (0..log.len()).rev().filter(is_shown).collect()
}

fn entry_preview(answer: Answer<Entered>) -> AnyView {
    match answer {
        Ok(entered) => view! {
            <p>{entered.summary}</p>
            <Notes notes=entered.warnings />
        }
        .into_any(),
        Err(failure) => view! { <p class="verdict bad">{failure.sentence()}</p> }.into_any(),
    }
}

fn logged(form: Form, log: Log, index: usize) -> AnyView {
    let Some((entry, answer)) = log.read_untracked()[index].clone() else {
        return ().into_any();
    };
    let refused = |failure: Failure| {
        let said = not_entered(&entry, &failure);
        let put_back = move |_| {
            form.show(entry.clone());
            log.write()[index] = None;
        };
        view! {
            <li class="row spread">
                <span class="verdict bad grow">{said}</span>
                <button class="chip" disabled=move || !form.line.read().is_empty() on:click=put_back>
                    "Put back"
                </button>
            </li>
        }
        .into_any()
    };
    answer.map_or_else(refused, |entered| {
        view! {
            <li>
                <div class="row spread">
                    <a class="grow" href=face::address(&entered.card) target="_blank">
                        {entered.summary}
                    </a>
                    {entered.change.map(|change| view! { <UndoButton change /> })}
                </div>
                <Notes notes=entered.warnings />
            </li>
        }
        .into_any()
    })
}

#[component]
fn EntryHelp() -> impl IntoView {
    let rows = [
        ("3 Name", "copies that you own"),
        ("2/2/3/2", "firepower, assault, speed, armor"),
        ("2/d6+1/X/2", "the same, where the card has a roll or X"),
        ("f1 d4", "flags and die"),
        ("a4", "an asset's armor"),
        ("r5", "a sector's requirement"),
        ("#12 ***", "number and rarity"),
        ("?", "any number that you cannot read"),
        ("2 exa", "two more of a card that is known"),
        ("Tab", "on to the keywords, then the text"),
        ("→  ↓", "take a completion, or pick one"),
    ];
    view! {
        <section class="panel">
            <h2>"EntryHelp"</h2>
            <dl class="facts">
                {rows
                    .map(|(keys, meaning)| {
                        view! {
                            <dt>
                                <code>{keys}</code>
                            </dt>
                            <dd>{meaning}</dd>
                        }
                    })}
            </dl>
        </section>
    }
}
