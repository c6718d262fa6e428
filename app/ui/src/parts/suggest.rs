//! Text boxes that complete as one types.

use leptos::{ev::KeyboardEvent, html::Textarea, prelude::*};

/// A text box with a list of completions. The up and down arrows highlight one, and → at the end of the text takes the
/// first. Enter submits the form, unless a completion is highlighted.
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
    rewording_box: NodeRef<Textarea>,
    /// Whether Tab skips the box while it is empty, so that a box which comes and goes never catches keys that are
    /// meant for the next field.
    #[prop(optional)]
    is_skipped_by_tab: bool,
) -> impl IntoView {
    let open = RwSignal::new(false);
    let highlighted = RwSignal::new(None::<usize>);
    let shown = Memo::new(move |_| if open.get() { options.get() } else { Vec::new() });
    let take = move |option: String| {
        value.set(option);
        highlighted.set(None);
    };
    let keys = move |event: KeyboardEvent| {
        let Some(field) = node.get() else { return };
        let shown = shown.get();
        let at_end = field.selection_start().ok().flatten() == Some(field.text_length());
        let chosen = highlighted.get().and_then(|index| shown.get(index)).cloned();
        match (event.key().as_str(), chosen) {
            ("Enter", _) if event.ctrl_key() || event.meta_key() => {
                drop(rewording_box.get().map(|field| field.focus()))
            }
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
        view! {
            <li
                role="option"
                id=format!("{name}-{index}")
                aria-selected=move || (highlighted.get() == Some(index)).to_string()
                on:mousedown=press
            >
                {text}
            </li>
        }
    };
    view! {
        <div class="suggest">
            <label class="field">
                <span>{label}</span>
                <textarea
                    node_ref=node
                    name=name
                    rows="1"
                    spellcheck="false"
                    placeholder=placeholder
                    aria-autocomplete="list"
                    aria-controls=format!("{name}-options")
                    aria-activedescendant=move || highlighted.get().map(|index| format!("{name}-{index}"))
                    tabindex=move || (is_skipped_by_tab && value.read().is_empty()).then_some(-1)
                    prop:value=value
                    on:input=typed
                    on:keydown=keys
                ></textarea>
            </label>
            <ul
                role="listbox"
                id=format!("{name}-options")
                aria-label="Completions"
                hidden=move || shown.read().is_empty()
            >
                {move || shown.get().into_iter().enumerate().map(option).collect_view()}
            </ul>
        </div>
    }
    .into_any()
}
