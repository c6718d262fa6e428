//! Downloading a backup, restoring one, and repairing damaged records.

use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{html::Input, prelude::*};
use leptos_meta::Title;
use muster_model::{
    Failure,
    backups::{Backups, Restored},
};

const WARNING: &str = "It takes the place of all your cards, decks, results and games. They are backed up first.";

#[component]
pub fn BackupsPage() -> impl IntoView {
    let caller = Caller::new();
    let notices = Notices::from_context();
    let input = NodeRef::<Input>::new();
    let backups = reload_on_change(Resource::new(|| (), |()| ask(calls::backups())));
    // With no name, the file that was chosen.
    let restore = move |name: Option<String>| {
        let file = input.get_untracked().and_then(|input| input.files()?.get(0));
        let call = async move {
            notices.say(vec!["Restoring…".to_owned()]);
            match (name, file) {
                (Some(name), _) => ask(calls::restore_backup(name)).await,
                (None, Some(file)) => post("/internal/restore", &file).await,
                (None, None) => Err(Failure::bad_input("choose a backup file first")),
            }
        };
        caller.run(call, move |Restored { summary, .. }| {
            notices.say(vec![format!(
                "Restored, with {summary}. What was here before is the first backup in the list."
            )]);
        });
    };
    let repair = move |_| caller.run(ask(calls::repair()), move |sentences| notices.say(sentences));
    let item = move |(name, size): (String, String)| {
        let title = format!("Restore {name}?");
        let chosen = name.clone();
        view! {
            <li class="row spread">
                <span class="grow">{name}<span class="hint">{format!(" {size}")}</span></span>
                <ConfirmButton label="Restore" title warning=WARNING on_confirm=move || restore(Some(chosen.clone())) />
            </li>
        }
    };
    let list = move |Backups { folder, files, .. }| {
        view! {
            <p class="hint">
                "Muster keeps one for each of the last seven days on which something changed, and makes one before every restore and upgrade. "
                "They are on the same disk as your data, in the backups folder of "<code class="path">{folder}</code>
            </p>
            <p class="empty" hidden=!files.is_empty()>
                "There are none yet."
            </p>
            <ul class="log">{files.into_iter().map(item).collect_view()}</ul>
        }
        .into_any()
    };
    view! {
        <Title text="Backups" />
        <header class="page-head">
            <h1 class="grow">"Backups"</h1>
        </header>
        <div class="tiles">
            <section class="panel stack">
                <h2>"Back up"</h2>
                <p class="hint">
                    "One file holds everything: cards, scans, every version of each deck, results and games. Keep it on another disk."
                </p>
                <p>
                    <a class="button primary" href="/internal/download/backup" rel="external">
                        "Download a backup"
                    </a>
                </p>
            </section>
            <section class="panel stack">
                <h2>"Restore"</h2>
                <p class="hint">"The file takes the place of everything here. What is here now is backed up first."</p>
                <label class="field">
                    <span>"A backup file"</span>
                    <input type="file" name="backup" node_ref=input />
                </label>
                <p>
                    <ConfirmButton
                        label="Restore this file"
                        title="Restore the file that you chose?"
                        warning=WARNING
                        on_confirm=move || restore(None)
                    />
                </p>
            </section>
            <section class="panel stack">
                <h2>"Repair"</h2>
                <p class="hint">
                    "A card or deck that can no longer be read gets its last readable version back, or is removed if it has none. Everything is backed up first."
                </p>
                <p>
                    <button class="needs-code" on:click=repair>
                        "Repair damaged records"
                    </button>
                </p>
            </section>
        </div>
        <section class="panel">
            <h2>"Automatic backups"</h2>
            <Loaded resource=backups children=list />
        </section>
    }
    .into_any()
}
