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

/// The side, type, set and planet stay from card to card.
#[derive(Clone, Copy, Default)]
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
    fn read(self) -> QuickEntry {
        let mut entry = QuickEntry::default();
        [entry.side, entry.kind, entry.set, entry.planet, entry.line, entry.keywords] =
            [self.side, self.kind, self.set, self.planet, self.line, self.keywords].map(|field| field.get());
        [entry.texts, entry.rewordings] = [self.texts, self.rewordings].map(|pair| pair.map(|field| field.get()));
        entry
    }

    /// Fills in the parts that belong to one card.
    fn show(self, entry: QuickEntry) {
        let fields = [self.line, self.keywords].into_iter().chain(self.texts).chain(self.rewordings);
        let values = [entry.line, entry.keywords].into_iter().chain(entry.texts).chain(entry.rewordings);
        fields.zip(values).for_each(|(field, value)| _ = field.try_set(value));
    }
}

type Log = RwSignal<Vec<(QuickEntry, Answer<Entered>)>>;

#[component]
pub fn EnterPage() -> impl IntoView {
    let form =
        Form { side: RwSignal::new("loyalist".to_owned()), kind: RwSignal::new("unit".to_owned()), ..Form::default() };
    let (first_box, log) = (NodeRef::<Textarea>::new(), Log::new(Vec::new()));
    let preview = latest(
        move || log.with(|_| Some(form.read())).filter(|entry| !entry.line.trim().is_empty()),
        |entry| ask(calls::preview_entry(entry)),
    );
    let focus = move || drop(first_box.get().map(|field| field.focus()));
    Effect::new(focus);

    // Lines are sent one after another, so that a repeat never overtakes the card that it repeats.
    let waiting = ArcStoredValue::new(VecDeque::new());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let (entry, waiting) = (form.read(), waiting.clone());
        focus();
        if QuickLine::parse(&entry.line).is_ok() {
            form.show(QuickEntry::default());
            waiting.write_value().push_back(entry);
            if waiting.read_value().len() == 1 {
                spawn_local(send_all(waiting, form, log));
            }
        }
    };

    let words = |words: &[&str]| {
        words.iter().map(|word| (word.to_string(), muster_card_data::text::capitalized(word))).collect::<Vec<_>>()
    };
    let on_sector = Signal::derive(move || *form.kind.read() == "sector");
    let completions =
        Signal::derive(move || preview.get().and_then(Result::ok).map(|it| it.completions).unwrap_or_default());
    let ability = move |place: Place| view! { <AbilityField place text=form.texts[place as usize] rewording=form.rewordings[place as usize] on_sector /> };
    view! {
        <Title text="Quick entry" />
        <header class="page-head">
            <div class="grow"><p class="eyebrow">"Horus Heresy"</p><h1>"Quick entry"</h1></div>
            <a class="button" href="/?q=is%3Aincomplete&game=horus-heresy">"Cards with values missing"</a>
        </header>
        <div class="entry">
            <form class="panel stack needs-code" on:submit=submit>
                <div class="toolbar">
                    <Choice label="Side" name="side" options=words(&["loyalist", "traitor", "unaligned"]) value=form.side />
                    <Choice label="Type" name="type" options=words(&["unit", "asset", "ship", "sector"]) value=form.kind />
                    <TextField label="Set" name="set" value=form.set />
                    <div hidden=move || !on_sector.get()><TextField label="Planet" name="planet" value=form.planet /></div>
                </div>
                <div class="ability-field">
                    <Suggest label="Copies, name and numbers" name="line" value=form.line options=completions node=first_box placeholder="3 Example Bikers 2/2/3/2 f1 d4" />
                    <div class="reading" id="preview" aria-live="polite">{move || preview.get().map(foretold)}</div>
                </div>
                <TextField label="Keywords" name="keywords" value=form.keywords />
                {ability(Place::Ability)}
                <div hidden=on_sector>{ability(Place::Command)}</div>
                <p class="row"><button class="primary">"Enter card"</button><span class="hint">"or press Enter in any box"</span></p>
            </form>
            <aside class="stack">
                <section class="panel" hidden=move || log.read().is_empty()>
                    <h2>"Entered"</h2>
                    <ul class="log" id="log" aria-live="polite"><For each=move || (0..log.read().len()).rev().take(30) key=|index| *index children=move |index| logged(form, log.read()[index].clone()) /></ul>
                </section>
                <Shorthand />
            </aside>
        </div>
    }
    .into_any()
}

async fn send_all(waiting: ArcStoredValue<VecDeque<QuickEntry>>, form: Form, log: Log) {
    let next = || waiting.read_value().front().cloned();
    while let Some(entry) = next() {
        let answer = ask(calls::enter(entry.clone())).await;
        if answer.is_err() && form.line.try_get_untracked().is_some_and(|line| line.is_empty()) {
            form.show(entry.clone());
        }
        log.try_update(|log| log.push((entry, answer)));
        waiting.write_value().pop_front();
    }
}

fn foretold(answer: Answer<Entered>) -> AnyView {
    match answer {
        Ok(entered) => view! { <p>{entered.summary}</p><Notes notes=entered.warnings /> }.into_any(),
        Err(failure) => view! { <p class="verdict bad">{failure.sentence()}</p> }.into_any(),
    }
}

fn logged(form: Form, (entry, answer): (QuickEntry, Answer<Entered>)) -> AnyView {
    let refused = |failure: Failure| {
        let line = entry.line.clone();
        view! {
            <li class="row spread">
                <span class="verdict bad grow">{format!("Not entered: {line}. {}", failure.sentence())}</span>
                <button class="chip" on:click=move |_| form.show(entry.clone())>"Put back"</button>
            </li>
        }
        .into_any()
    };
    answer.map_or_else(refused, |entered| {
        view! {
            <li>
                <div class="row spread"><a class="grow" href=face::address(&entered.card) target="_blank">{entered.summary}</a>{entered.change.map(|change| view! { <UndoButton change /> })}</div>
                <Notes notes=entered.warnings />
            </li>
        }
        .into_any()
    })
}

#[component]
fn Shorthand() -> impl IntoView {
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
            <h2>"Shorthand"</h2>
            <dl class="facts">{rows.map(|(keys, meaning)| view! { <dt><code>{keys}</code></dt><dd>{meaning}</dd> })}</dl>
        </section>
    }
}
