//! Text boxes that complete as one types.

use super::{Explanation, latest};
use crate::calls::{self, ask};
use leptos::{ev::KeyboardEvent, html::Textarea, prelude::*};
use muster_card_data::ability::Place;

/// Enter submits the form, unless an option is highlighted. The arrows highlight one, and → at the end takes the first.
#[component]
pub fn Suggest(
    label: &'static str,
    name: &'static str,
    value: RwSignal<String>,
    options: Signal<Vec<String>>,
    #[prop(optional)] placeholder: &'static str,
    #[prop(optional)] node: NodeRef<Textarea>,
    /// The box that Ctrl+Enter moves to.
    #[prop(optional)]
    aside: NodeRef<Textarea>,
    /// Tab passes it by while it is empty, so that a box which comes and goes never catches what is meant for the next.
    #[prop(optional)]
    is_aside: bool,
) -> impl IntoView {
    let (open, highlighted) = (RwSignal::new(false), RwSignal::new(None::<usize>));
    let shown = Memo::new(move |_| if open.get() { options.get() } else { Vec::new() });
    let take = move |option: String| {
        value.set(option);
        highlighted.set(None);
    };
    let keys = move |event: KeyboardEvent| {
        let Some(field) = node.get() else { return };
        let (shown, at_end) = (shown.get(), field.selection_start().ok().flatten() == Some(field.text_length()));
        let chosen = highlighted.get().and_then(|index| shown.get(index)).cloned();
        match (event.key().as_str(), chosen) {
            ("Enter", _) if event.ctrl_key() || event.meta_key() => drop(aside.get().map(|field| field.focus())),
            ("ArrowDown", _) if !shown.is_empty() => {
                highlighted.update(|at| *at = Some(at.map_or(0, |at| (at + 1) % shown.len())))
            }
            ("ArrowUp", Some(_)) => highlighted.update(|at| *at = at.and_then(|at| at.checked_sub(1))),
            ("Enter" | "Tab" | "ArrowRight", Some(option)) => take(option),
            ("ArrowRight", None) if at_end && !shown.is_empty() => take(shown[0].clone()),
            ("Escape", _) => open.set(false),
            ("Enter", None) if !event.shift_key() => drop(field.form().map(|form| form.request_submit())),
            _ => return,
        }
        event.prevent_default();
    };
    let typed = move |event| {
        take(event_target_value(&event));
        open.set(true);
    };
    let option = move |(index, text): (usize, String)| {
        let own = text.clone();
        let press = move |event: leptos::ev::MouseEvent| {
            event.prevent_default();
            take(own.clone());
        };
        view! { <li role="option" id=format!("{name}-{index}") aria-selected=move || (highlighted.get() == Some(index)).to_string() on:mousedown=press>{text}</li> }
    };
    view! {
        <div class="suggest">
            <label class="field">
                <span>{label}</span>
                <textarea node_ref=node name=name rows="1" spellcheck="false" placeholder=placeholder aria-autocomplete="list" aria-controls=format!("{name}-options")
                    aria-activedescendant=move || highlighted.get().map(|index| format!("{name}-{index}"))
                    tabindex=move || (is_aside && value.read().is_empty()).then_some(-1) prop:value=value on:input=typed on:keydown=keys></textarea>
            </label>
            <ul role="listbox" id=format!("{name}-options") aria-label="Completions" hidden=move || shown.read().is_empty()>
                {move || shown.get().into_iter().enumerate().map(option).collect_view()}
            </ul>
        </div>
    }
    .into_any()
}

/// A Horus Heresy text box, with how the simulator reads it and, where it cannot, a second box to reword it in.
#[component]
pub fn AbilityField(
    place: Place,
    text: RwSignal<String>,
    rewording: RwSignal<String>,
    on_sector: Signal<bool>,
) -> impl IntoView {
    let assist = move |source: RwSignal<String>| {
        let answer = latest(
            move || Some((source.get(), on_sector.get())).filter(|(text, _)| !matches!(text.trim(), "" | "?")),
            move |(text, on_sector)| ask(calls::assist(text, place, on_sector)),
        );
        Memo::new(move |_| answer.get().and_then(Result::ok))
    };
    let (printed, reworded) = (assist(text), assist(rewording));
    let completions = |from: Memo<Option<muster_model::entry::Assistance>>| {
        Signal::derive(move || from.get().map(|it| it.completions).unwrap_or_default())
    };
    let aside = NodeRef::new();
    let is_reworded = move || !rewording.read().trim().is_empty();
    let is_stuck = move || printed.read().as_ref().is_some_and(|it| !it.explained.misread.is_empty());
    let played = move || if is_reworded() { reworded.get() } else { printed.get() };
    view! {
        <div class="ability-field" data-place=place.field()>
            <Suggest label=if place == Place::Ability { "Ability" } else { "Command line" } name=place.field() value=text options=completions(printed) aside />
            <div hidden=move || !is_reworded() && !is_stuck()>
                <Suggest label="Reword it for play (Ctrl+Enter). The printed text is kept." node=aside is_aside=true name=place.plays_as_field() value=rewording options=completions(reworded) />
            </div>
            <div class="reading" aria-live="polite">{move || played().map(|it| view! { <Explanation explained=it.explained /> })}</div>
        </div>
    }
    .into_any()
}
