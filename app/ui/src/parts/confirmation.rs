//! The dialog that asks for confirmation before something that is hard to undo.

use leptos::{html::Dialog, prelude::*};
use leptos_router::hooks::use_location;
use muster_model::sentence;

#[derive(Clone)]
pub struct Question {
    pub title: String,
    /// What would happen.
    pub lines: Vec<String>,
    /// The label of the button that says yes.
    pub verb: &'static str,
    pub on_confirm: Callback<()>,
}

/// A handle to the dialog, which all pages share. It opens with the focus on Cancel, so that a stray key does no harm.
#[derive(Clone, Copy, Default)]
pub struct Confirmation {
    question: RwSignal<Option<Question>>,
    dialog: NodeRef<Dialog>,
}

impl Confirmation {
    pub fn from_context() -> Self {
        expect_context()
    }

    pub fn ask(self, question: Question) {
        self.question.set(Some(question));
        if let Some(dialog) = self.dialog.get_untracked() {
            drop(dialog.show_modal());
        }
    }

    fn close(self) {
        if let Some(dialog) = self.dialog.get_untracked() {
            dialog.close();
        }
    }
}

#[component]
pub fn ConfirmationDialog() -> impl IntoView {
    let confirmation = Confirmation::from_context();
    let question = confirmation.question;
    let path = use_location().pathname;
    Effect::watch(move || path.get(), move |_, _, _| confirmation.close(), false);
    let confirm = move |_| {
        confirmation.close();
        if let Some(question) = question.get_untracked() {
            question.on_confirm.try_run(());
        }
    };
    let line = |line: &String| view! { <li>{sentence(line)}</li> };
    view! {
        <dialog class="panel" node_ref=confirmation.dialog aria-labelledby="dialog-title">
            <h2 id="dialog-title">{move || question.get().map(|question| question.title)}</h2>
            <ul>{move || question.get().map(|question| question.lines.iter().map(line).collect_view())}</ul>
            <p class="row">
                <button autofocus on:click=move |_| confirmation.close()>
                    "Cancel"
                </button>
                <button class="danger" on:click=confirm>
                    {move || question.get().map(|question| question.verb)}
                </button>
            </p>
        </dialog>
    }
    .into_any()
}

/// A button that asks before it acts.
#[component]
pub fn ConfirmButton(
    label: &'static str,
    #[prop(into)] title: String,
    /// What would happen.
    warning: &'static str,
    on_confirm: impl Fn() + Send + Sync + 'static,
) -> impl IntoView {
    let confirmation = Confirmation::from_context();
    let on_confirm = Callback::new(move |()| on_confirm());
    let question = Question {
        title,
        lines: vec![warning.to_owned()],
        verb: label,
        on_confirm,
    };
    view! {
        <button class="needs-code" aria-haspopup="dialog" on:click=move |_| confirmation.ask(question.clone())>
            {label}
        </button>
    }
    .into_any()
}
