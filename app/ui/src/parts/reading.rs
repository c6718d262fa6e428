//! How the simulator reads a text box, and the rewordings of what it cannot read.

use super::{Latest, Pending, Suggest, latest, pause};
use crate::calls::{self, Answer, ask};
use leptos::prelude::*;
use muster_card_data::ability::{Misread, Place};
use muster_model::{cards::Explained, entry::Assistance, reading::Rewording};

/// How long typing must stop before rewordings are sought, in milliseconds.
const TYPING_PAUSE: u64 = 400;

/// What a text box means, the remarks on it, and any text that was not understood, marked from where reading stopped.
#[component]
pub fn Explanation(
    explained: Explained,
    /// Called with the whole box's new text when a rewording is accepted. Without it, no rewording is offered.
    #[prop(optional)]
    accept: Option<Callback<String>>,
    /// Whether the Tab key skips the rewordings.
    #[prop(optional, into)]
    is_skipped_by_tab: Signal<bool>,
) -> impl IntoView {
    let unread = |(misread, rewordings): (&Misread, Vec<&Rewording>)| {
        let (read, unread) = misread.text.split_at_checked(misread.at).unwrap_or(("", &misread.text));
        // Where the sentence ended too soon, there are no words to mark.
        let marked = if unread.is_empty() { " …" } else { unread };
        let offers = match accept {
            Some(accept) if !rewordings.is_empty() => {
                let offers = rewordings
                    .into_iter()
                    .map(|rewording| offer(rewording, &misread.text, accept, is_skipped_by_tab));
                view! {
                    <p class="hint">"These are understood. Take one only if it does what the card does."</p>
                    <ul class="rewordings">{offers.collect_view()}</ul>
                }
                .into_any()
            }
            _ => ().into_any(),
        };
        view! {
            <p class="misread">{read.to_owned()}<mark>{marked.to_owned()}</mark></p>
            <p class="verdict bad">"Not played. "{misread.message.clone()}</p>
            {offers}
        }
    };
    view! {
        {meanings(&explained.meanings)}
        {explained
            .remarks
            .iter()
            .map(|remark| view! { <p class="notice remark">{remark.message.clone()}</p> })
            .collect_view()}
        {explained.unread().map(unread).collect_view()}
    }
    .into_any()
}

fn meanings(meanings: &[String]) -> AnyView {
    meanings
        .iter()
        .map(|meaning| view! { <p class="meaning">{meaning.clone()}</p> })
        .collect_view()
        .into_any()
}

fn offer(rewording: &Rewording, original: &str, accept: Callback<String>, is_skipped_by_tab: Signal<bool>) -> AnyView {
    let word = |(word, is_new): (&str, bool)| {
        if is_new {
            view! { <ins>{word.to_owned()}</ins> }.into_any()
        } else {
            word.to_owned().into_any()
        }
    };
    let dropped = rewording.dropped(original);
    let plays_as = rewording.plays_as.clone();
    let press = move |_| accept.run(plays_as.clone());
    view! {
        <li>
            <div class="grow">
                <p>{rewording.words(original).into_iter().map(word).collect_view()}</p>
                <p class="hint" hidden=dropped.is_empty()>
                    {format!("Without: {}", dropped.join(" "))}
                </p>
                {meanings(&rewording.meanings)}
            </div>
            <button
                type="button"
                class="needs-code"
                aria-label=format!("Use this: {}", rewording.text)
                tabindex=move || is_skipped_by_tab.get().then_some(-1)
                on:click=press
            >
                "Use this"
            </button>
        </li>
    }
    .into_any()
}

/// The reading of a text as it is typed.
#[derive(Clone, Copy)]
pub struct LiveReading {
    assistance: Latest<Assistance>,
    /// The reading with rewordings, which takes longer.
    with_rewordings: Latest<Explained>,
}

impl LiveReading {
    pub fn new(text: RwSignal<String>, place: Place, on_sector: Signal<bool>) -> Self {
        let question = move || Some((text.get(), on_sector.get())).filter(|(text, _)| !matches!(text.trim(), "" | "?"));
        let assistance = latest(question, move |(text, on_sector)| {
            ask(calls::assist(text, place, on_sector))
        });
        let with_rewordings = latest(question, move |(text, on_sector)| async move {
            pause(TYPING_PAUSE).await;
            ask(calls::explain_text(text, place, on_sector)).await
        });
        Self {
            assistance,
            with_rewordings,
        }
    }

    pub fn completions(self) -> Signal<Vec<String>> {
        Signal::derive(move || {
            self.assistance
                .ok()
                .map(|assistance| assistance.completions)
                .unwrap_or_default()
        })
    }

    fn explained(self) -> Option<Answer<Explained>> {
        match self.with_rewordings.ok() {
            Some(explained) if !self.with_rewordings.is_stale.get() => Some(Ok(explained)),
            _ => self
                .assistance
                .get()
                .map(|answer| answer.map(|assistance| assistance.explained)),
        }
    }

    fn has_unread(self) -> bool {
        self.explained()
            .is_some_and(|answer| answer.is_ok_and(|explained| !explained.misread.is_empty()))
    }

    pub fn show(self, accept: Callback<String>, is_skipped_by_tab: Signal<bool>) -> AnyView {
        let explained = Memo::new(move |_| self.explained());
        let shown = move |answer: Answer<Explained>| match answer {
            Ok(explained) => view! { <Explanation explained accept is_skipped_by_tab /> }.into_any(),
            Err(failure) => view! { <p class="verdict bad">{failure.sentence()}</p> }.into_any(),
        };
        view! { <Pending is_stale=self.assistance.is_stale>{move || explained.get().map(shown)}</Pending> }.into_any()
    }
}

/// A Horus Heresy text box, with how the simulator reads it and, where it cannot, a second box to reword it in.
#[component]
pub fn AbilityField(
    place: Place,
    text: RwSignal<String>,
    rewording: RwSignal<String>,
    on_sector: Signal<bool>,
) -> impl IntoView {
    let printed = LiveReading::new(text, place, on_sector);
    let reworded = LiveReading::new(rewording, place, on_sector);
    let rewording_box = NodeRef::<leptos::html::Textarea>::new();
    let is_reworded = Memo::new(move |_| !rewording.read().trim().is_empty());
    // Tab reaches the rewordings only from the empty second box, so that they never catch keys that are meant for the
    // next field.
    let was_in_rewording_box = RwSignal::new(false);
    let is_skipped_by_tab = Signal::derive(move || !was_in_rewording_box.get() || is_reworded.get());
    let accept = Callback::new(move |plays_as| {
        rewording.set(plays_as);
        if let Some(field) = rewording_box.get_untracked() {
            drop(field.focus());
        }
    });
    let played = move || if is_reworded.get() { reworded } else { printed };
    view! {
        <div class="ability-field" data-place=place.field()>
            <div on:focusin=move |_| was_in_rewording_box.set(false)>
                <Suggest
                    label=if place == Place::Ability { "Ability" } else { "Command line" }
                    name=place.field()
                    value=text
                    options=printed.completions()
                    rewording_box
                />
            </div>
            <div
                hidden=move || !is_reworded.get() && !printed.has_unread()
                on:focusin=move |_| was_in_rewording_box.set(true)
            >
                <Suggest
                    label="Reword it for play (Ctrl+Enter). The printed text is kept."
                    node=rewording_box
                    is_skipped_by_tab=true
                    name=place.plays_as_field()
                    value=rewording
                    options=reworded.completions()
                />
            </div>
            <div class="reading" aria-live="polite">
                {move || played().show(accept, is_skipped_by_tab)}
            </div>
        </div>
    }
    .into_any()
}
