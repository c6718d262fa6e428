//! Downloading a backup, and restoring one.

use crate::{
    calls::{self, Answer, ask},
    parts::*,
};
use leptos::{html::Input, prelude::*, task::spawn_local};
use leptos_meta::Title;
use muster_model::{
    Failure,
    backups::{Backups, Restored},
};

#[component]
pub fn BackupsPage() -> impl IntoView {
    let (outcome, is_busy) = (RwSignal::new(None::<Answer<Restored>>), RwSignal::new(false));
    let (restores, input) = (RwSignal::new(0), NodeRef::<Input>::new());
    let backups = Resource::new(move || restores.get(), |_| ask(calls::backups()));
    // With no name, the file that was chosen.
    let restore = move |name: Option<String>| {
        let file = input.get_untracked().and_then(|input| input.files()?.get(0));
        is_busy.set(true);
        spawn_local(async move {
            outcome.try_set(Some(match (name, file) {
                (Some(name), _) => ask(calls::restore_backup(name)).await,
                (None, Some(file)) => send_file("/internal/restore", file).await,
                (None, None) => Err(Failure::bad_input("choose a backup file first")),
            }));
            is_busy.try_set(false);
            restores.try_update(|count| *count += 1);
            window().scroll_to_with_x_and_y(0.0, 0.0);
        });
    };
    let item = move |(name, size): (String, String)| {
        let chosen = name.clone();
        view! {
            <li class="row spread">
                <span class="grow">{name}<span class="hint">{format!(" {size}")}</span></span>
                <ConfirmButton label="Restore" on_confirm=move || restore(Some(chosen.clone())) />
            </li>
        }
    };
    let list = move |Backups { folder, files, .. }| {
        view! {
            <p class="hint">
                "Muster keeps one for each of the last seven days on which something changed, and makes one before every restore and upgrade. "
                "They are on the same disk as your data, in the backups folder of "<code class="path">{folder}</code>
            </p>
            <p class="empty" hidden=!files.is_empty()>"There are none yet."</p>
            <ul class="log">{files.into_iter().map(item).collect_view()}</ul>
        }
        .into_any()
    };
    view! {
        <Title text="Backups" />
        <header class="page-head"><h1 class="grow">"Backups"</h1></header>
        {move || match outcome.get() {
            _ if is_busy.get() => view! { <p class="notice" role="status">"Restoring…"</p> }.into_any(),
            Some(Ok(Restored { summary, .. })) => {
                let said = format!("Restored, with {summary}. What was here before is the first backup in the list below.");
                view! { <p class="notice" role="status">{said}</p> }.into_any()
            }
            other => view! { <Alert failure=other.and_then(Result::err) /> }.into_any(),
        }}
        <div class="tiles">
            <section class="panel stack">
                <h2>"Back up"</h2>
                <p class="hint">"One file holds everything: cards, scans, every version of each deck, results and games. Keep it on another disk."</p>
                <p><a class="button primary" href="/internal/download/backup" rel="external">"Download a backup"</a></p>
            </section>
            <section class="panel stack">
                <h2>"Restore"</h2>
                <p class="hint">"The file takes the place of everything here. What is here now is backed up first."</p>
                <label class="field"><span>"A backup file"</span><input type="file" name="backup" node_ref=input /></label>
                <p><ConfirmButton label="Restore this file" on_confirm=move || restore(None) /></p>
            </section>
        </div>
        <section class="panel"><h2>"Automatic backups"</h2><Loaded resource=backups children=list /></section>
    }
    .into_any()
}
