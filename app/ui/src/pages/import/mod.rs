//! Importing cards: choose files, see what they would do, confirm. Also exporting, and undoing.

mod export;
mod history;
mod preview;

use super::overview;
use crate::{
    calls::{self, Answer, Upload, ask},
    parts::*,
};
use leptos::{prelude::*, task::spawn_local};
use leptos_meta::Title;
use muster_card_data::{Game, GameId, text::slug};
use muster_model::import::*;

const EXAMPLE: &str = "name,type,side,flags,firepower,assault,speed,armor,die,keywords,ability,command
My Squad,unit,loyalist,1,3,2,2,3,4,Infantry,Counterattack,T: Any unit gets +1 armor.";

#[component]
pub fn ImportPage() -> impl IntoView {
    let changes = RwSignal::new(0);
    let (first, current) = (overview(), Resource::new(move || changes.get(), |_| ask(calls::overview())));
    view! {
        <Title text="Import" />
        <header class="page-head">
            <h1 class="grow">"Import cards"</h1>
            <a class="button" href="/enter">"Type them in instead"</a>
            <a class="button" href="/card-text">"Check card text"</a>
            <a class="button" href="/backups">"Backups"</a>
        </header>
        <Loaded resource=first children=move |overview| view! { <Importer games=overview.games changes /> }.into_any() />
        <div class="tiles">
            <Loaded resource=current children=|overview| view! { <export::Export overview /> }.into_any() />
            <history::History changes />
        </div>
    }
    .into_any()
}

/// The import being prepared.
#[derive(Clone, Copy)]
struct Draft {
    game: Memo<GameId>,
    uploads: RwSignal<Vec<Upload>>,
    options: RwSignal<ImportOptions>,
    report: RwSignal<Option<Answer<ImportReport>>>,
    /// From 0 to 1 while the server is at work.
    progress: RwSignal<Option<f64>>,
    /// Counts requests, so that only the last one's answer is shown.
    asked: StoredValue<u32>,
    changes: RwSignal<u32>,
}

impl Draft {
    fn send(self, dry_run: bool) {
        let mut options = self.options.get_untracked();
        options.dry_run = dry_run;
        self.asked.update_value(|asked| *asked += 1);
        let (number, call) = (
            self.asked.get_value(),
            ask(calls::import_cards(self.game.get_untracked(), self.uploads.get_untracked(), options)),
        );
        let is_current = move || self.asked.try_get_value() == Some(number);
        self.progress.set(Some(0.0));
        spawn_local(async move {
            let answer = call.await;
            if is_current() {
                if answer.as_ref().is_ok_and(|report| report.saved) {
                    self.uploads.write_untracked().clear();
                    *self.changes.write() += 1;
                }
                self.report.set(Some(answer));
                self.progress.set(None);
            }
        });
        spawn_local(async move {
            let is_running = || is_current() && self.progress.get_untracked().is_some();
            while is_running() {
                pause(300).await;
                if let (Ok(share), true) = (ask(calls::import_progress()).await, is_running()) {
                    self.progress.set(Some(share));
                }
            }
        });
    }

    fn start_with(self, uploads: Vec<Upload>) {
        self.options.try_set(ImportOptions::default());
        self.report.try_set(None);
        self.uploads.try_set(uploads);
    }
}

#[component]
fn Importer(games: Vec<Game>, changes: RwSignal<u32>) -> impl IntoView {
    let (chosen, new_name) = (RwSignal::new(GameId::horus_heresy().to_string()), RwSignal::new(String::new()));
    let game =
        Memo::new(move |_| GameId::new(if chosen.read().is_empty() { slug(&new_name.read()) } else { chosen.get() }));
    let draft = Draft {
        game,
        uploads: Default::default(),
        options: Default::default(),
        report: Default::default(),
        progress: Default::default(),
        asked: Default::default(),
        changes,
    };
    Effect::new(move || {
        draft.game.track();
        draft.options.track();
        if !draft.uploads.read().is_empty() {
            draft.send(true);
        }
    });
    let choose = move |event| {
        let files = chosen_files(&event);
        spawn_local(async move {
            files
                .await
                .map_or_else(|failure| drop(draft.report.try_set(Some(Err(failure)))), |files| draft.start_with(files))
        });
    };
    let paste = move |event| {
        let text = Some(event_target_value(&event)).filter(|text| !text.trim().is_empty());
        draft.start_with(text.map(|text| Upload::new("pasted rows".to_owned(), text.as_bytes())).into_iter().collect());
    };
    let options = game_options(&games).into_iter().chain([(String::new(), "A new game…".to_owned())]).collect();
    let games = StoredValue::new(games);
    view! {
        <div class="panel stack needs-code">
            <div class="toolbar">
                <Choice label="Game" name="game" options value=chosen />
                <div hidden=move || !chosen.read().is_empty()><TextField label="Its name" name="new-game" value=new_name /></div>
                <label class="field grow"><span>"CSV, TSV, xlsx, ods, JSON, Lackey, OCTGN or zip"</span><input type="file" name="file" multiple on:change=choose /></label>
                <label class="field grow"><span>"Or a plugin's whole folder"</span>{leptos::html::input().r#type("file").name("folder").attr("webkitdirectory", true).on(leptos::ev::change, choose)}</label>
            </div>
            <label class="field"><span>"Or paste rows from a spreadsheet, with their header. Only the name is required."</span><textarea class="code" name="paste" rows="3" wrap="off" placeholder=EXAMPLE on:input=paste></textarea></label>
            <progress aria-label="Import" max="1" hidden=move || draft.progress.read().is_none() value=move || draft.progress.get().unwrap_or(0.0)></progress>
        </div>
        {move || draft.report.get().map(|answer| match answer {
            Ok(report) => games.with_value(|games| preview::show(draft, games.iter().find(|known| known.id == game.get_untracked()), report)),
            Err(failure) => view! { <Alert failure=Some(failure) /> }.into_any(),
        })}
    }
    .into_any()
}
