//! Importing a card table: choose it, see what it would do, confirm.

use super::overview;
use crate::{
    calls::{self, Upload, ask},
    parts::*,
};
use leptos::{prelude::*, task::spawn_local};
use leptos_meta::Title;
use muster_card_data::{GameId, text::counted};
use muster_model::{Failure, cards::*};

const EXAMPLE: &str = "name,type,side,flags,firepower,assault,speed,armor,die,keywords,ability,command
My Squad,unit,loyalist,1,3,2,2,3,4,Infantry,Counterattack,T: Any unit gets +1 armor.";

#[component]
pub fn ImportPage() -> impl IntoView {
    let overview = overview();
    view! {
        <Title text="Import" />
        <h1>"Import cards"</h1>
        <Loaded resource=overview children=|overview| view! { <Importer overview /> }.into_any() />
    }
    .into_any()
}

#[component]
fn Importer(overview: Overview) -> impl IntoView {
    let game = RwSignal::new(GameId::horus_heresy().to_string());
    let (uploads, report, failure) =
        (RwSignal::new(Vec::<Upload>::new()), RwSignal::new(None::<ImportReport>), RwSignal::new(None::<Failure>));
    let send = move |dry_run, skip_bad| {
        let mut options = ImportOptions::default();
        (options.dry_run, options.skip_bad) = (dry_run, skip_bad);
        let call = ask(calls::import_cards(GameId::new(game.get_untracked()), uploads.get_untracked(), options));
        spawn_local(async move {
            let answer = call.await;
            failure.try_set(answer.clone().err());
            report.try_set(answer.ok());
        });
    };
    Effect::watch(
        move || (game.get(), uploads.get()),
        move |(_, uploads), _, _| {
            if !uploads.is_empty() {
                send(true, false)
            }
        },
        false,
    );
    let choose = move |event| {
        let files = chosen_files(&event);
        spawn_local(async move {
            match files.await {
                Ok(files) => drop(uploads.try_set(files)),
                Err(refused) => drop(failure.try_set(Some(refused))),
            }
        });
    };
    view! {
        <div class="panel stack needs-code">
            <div class="toolbar">
                <label class="field grow"><span>"A CSV file, one row a card"</span><input type="file" name="file" multiple on:change=choose /></label>
                <Choice label="Game" name="game" options=game_options(&overview.games) value=game />
            </div>
            <pre tabindex="0">{EXAMPLE}</pre>
        </div>
        <Alert failure />
        {move || report.get().map(|report| outcome(report, move |skip_bad| send(false, skip_bad)))}
    }
    .into_any()
}

fn outcome(report: ImportReport, confirm: impl Fn(bool) + Send + 'static) -> AnyView {
    let bad = !report.problems.is_empty();
    view! {
        <section class="panel stack">
            <h2>{if report.saved { "Imported" } else { "Preview" }}</h2>
            <p>{counted(report.rows, "row")}</p>
            <Notes notes=report.notices />
            <button on:click=move |_| confirm(bad)>{format!("Import {}", counted(report.rows, "row"))}</button>
        </section>
    }
    .into_any()
}
