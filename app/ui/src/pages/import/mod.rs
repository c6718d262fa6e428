//! Importing cards: choose files, see what they would do, confirm. Also exporting, and undoing.

mod export;
mod history;
mod preview;

use super::overview;
use crate::{
    calls::{self, Answer, Upload, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use muster_card_data::GameId;
use muster_model::{cards::Overview, import::*};

const EXAMPLE: &str = "name,type,side,flags,firepower,assault,speed,armor,die,keywords,ability,command
My Squad,unit,loyalist,1,3,2,2,3,4,Infantry,Counterattack,T: Any unit gets +1 armor.";

#[component]
pub fn ImportPage() -> impl IntoView {
    let overview = reload_on_change(overview());
    view! {
        <Title text="Import" />
        <header class="page-head">
            <h1 class="grow">"Import cards"</h1>
            <a class="button" href="/photograph">
                "Photograph them"
            </a>
            <a class="button" href="/enter">
                "Type them in instead"
            </a>
            <a class="button" href="/card-text">
                "Check card text"
            </a>
            <a class="button" href="/backups">
                "Backups"
            </a>
        </header>
        <Importer overview />
        <div class="tiles">
            <Loaded resource=overview children=|overview| view! { <export::Export overview /> }.into_any() />
            <history::History />
        </div>
    }
    .into_any()
}

/// A game, and what an import does to it.
type Report = (GameId, ImportReport);

/// The import being prepared.
#[derive(Clone, Copy)]
struct Draft {
    /// The game's id, or an empty string for a new game.
    game: RwSignal<String>,
    new_name: RwSignal<String>,
    /// The chosen files. Either this or `pasted` is empty.
    files: RwSignal<Vec<Upload>>,
    pasted: RwSignal<String>,
    options: RwSignal<ImportOptions>,
    /// The last import, until another is begun.
    imported: RwSignal<Option<Report>>,
    caller: Caller,
}

impl Draft {
    fn new() -> Self {
        Self {
            game: remembered("game", GameId::main().to_string()),
            new_name: remembered("new game", String::new()),
            files: remembered("files", Vec::new()),
            pasted: remembered("pasted", String::new()),
            options: remembered("options", ImportOptions::default()),
            imported: RwSignal::new(None),
            caller: Caller::new(),
        }
    }

    /// Returns the request to send, or `None` while there is nothing to import.
    fn request(self, dry_run: bool) -> Option<(GameId, Vec<Upload>, ImportOptions)> {
        let mut uploads = self.files.get();
        if !self.pasted.read().trim().is_empty() {
            uploads.push(Upload::new("pasted rows".to_owned(), self.pasted.read().as_bytes()));
        }
        let mut options = self.options.get();
        options.dry_run = dry_run;
        if self.game.read().is_empty() {
            options.new_game_name = Some(self.new_name.get());
        }
        (!uploads.is_empty()).then(|| (GameId::new(self.game.get()), uploads, options))
    }

    fn start_with(self, files: Vec<Upload>, pasted: String) {
        self.options.set(ImportOptions::default());
        self.imported.set(None);
        self.files.set(files);
        self.pasted.set(pasted);
    }

    fn import(self) {
        let Some(request) = self.request(false) else { return };
        self.caller.run(send(request), move |(game, report)| {
            if report.saved {
                self.start_with(Vec::new(), String::new());
                self.game.set(game.to_string());
                self.imported.set(Some((game, report)));
            }
        });
    }
}

async fn send((game, uploads, options): (GameId, Vec<Upload>, ImportOptions)) -> Answer<Report> {
    ask(calls::import_cards(game, uploads, options)).await
}

#[component]
fn Importer(overview: Resource<Answer<Overview>>) -> impl IntoView {
    let draft = Draft::new();
    let changes = Changes::from_context();
    let question = move || {
        changes.track();
        draft.request(true)
    };
    let preview = latest(question, send);
    let is_working = Memo::new(move |_| preview.is_stale.get() || draft.caller.is_busy());

    // Undoing the import that made a game takes the game away.
    let games = RwSignal::new(Vec::new());
    Effect::new(move || {
        let Some(Ok(overview)) = overview.get() else { return };
        if overview
            .games
            .iter()
            .all(|game| *draft.game.read_untracked() != game.id.as_str())
        {
            draft.game.set(String::new());
        }
        games.set(overview.games);
    });
    let game_list = move |overview: Overview| {
        let options = [game_options(&overview.games), pairs(&[("", "A new game…")])].concat();
        view! { <Choice label="Game" name="game" options value=draft.game /> }.into_any()
    };
    let show = move |(id, report): Report| {
        preview::show(
            draft,
            &id,
            games.read_untracked().iter().find(|game| game.id == id),
            report,
            is_working,
        )
    };

    let choose = move |event| {
        draft.caller.ask(chosen_files(&event), move |files| {
            draft.start_with(files, String::new())
        })
    };
    let paste = move |event| draft.start_with(Vec::new(), event_target_value(&event));
    let chosen = move || match draft.files.read().as_slice() {
        [only] => only.name.clone(),
        several => format!("{} files", several.len()),
    };
    view! {
        <div class="panel stack needs-code">
            <div class="toolbar">
                <Loaded resource=overview children=game_list />
                <div hidden=move || !draft.game.read().is_empty()>
                    <TextField label="Its name" name="new-game" value=draft.new_name />
                </div>
                <label class="field grow">
                    <span>"CSV, TSV, xlsx, ods, JSON, Lackey, OCTGN or zip"</span>
                    <input type="file" name="file" multiple on:change=choose />
                </label>
                <label class="field grow">
                    <span>"Or a plugin's whole folder"</span>
                    {leptos::html::input()
                        .r#type("file")
                        .name("folder")
                        .attr("webkitdirectory", true)
                        .on(leptos::ev::change, choose)}
                </label>
            </div>
            <p class="row" id="chosen" hidden=move || draft.files.read().is_empty()>
                <span class="path">"Chosen: "{chosen}</span>
                <button class="chip" on:click=move |_| draft.start_with(Vec::new(), String::new())>
                    "Clear"
                </button>
            </p>
            <label class="field">
                <span>"Or paste rows from a spreadsheet, with their header. Only the name is required."</span>
                <textarea
                    class="code"
                    name="paste"
                    rows="3"
                    wrap="off"
                    placeholder=EXAMPLE
                    prop:value=draft.pasted
                    on:input=paste
                ></textarea>
            </label>
            <Progress is_working />
        </div>
        {preview.show(show)}
        {move || draft.imported.get().map(show)}
    }
    .into_any()
}

/// Shows the import's progress. It takes up space even while hidden, so that the preview does not jump.
#[component]
fn Progress(is_working: Memo<bool>) -> impl IntoView {
    let share = RwSignal::new(0.0);
    latest(
        move || is_working.get().then_some(()),
        move |()| async move {
            share.set(0.0);
            while is_working.get_untracked() {
                pause(300).await;
                share.set(ask(calls::import_progress()).await?);
            }
            Ok(())
        },
    );
    view! { <progress aria-label="Import" max="1" class:idle=move || !is_working.get() value=share></progress> }
}
