//! Exporting a game's cards, and the way to the rules of the player's own games.

use crate::parts::*;
use leptos::prelude::*;
use muster_card_data::GameId;
use muster_model::cards::Overview;

#[component]
pub fn Export(overview: Overview) -> impl IntoView {
    let formats = [("csv", "CSV"), ("json", "JSON"), ("lackey", "Lackey plugin"), ("octgn", "OCTGN set")];
    let own = overview.games.iter().filter(|game| overview.own_games.contains(&game.id));
    let links: Vec<_> = own
        .map(|game| view! { <a class="button" href=format!("/games/{}", game.id)>{game.name.clone()}</a> })
        .collect();
    view! {
        <div class="stack">
            <form class="panel stack" action="/internal/download/cards">
                <h2>"Export"</h2>
                <p class="hint">"One player's typing can serve a whole group."</p>
                <div class="toolbar">
                    <Choice label="Game" name="game" options=game_options(&overview.games) value=remembered("exported game", GameId::horus_heresy().to_string()) />
                    <Choice label="Format" name="format" options=formats.map(|(id, label)| (id.to_owned(), label.to_owned())).to_vec() value=remembered("format", "csv".to_owned()) />
                    <button>"Download"</button>
                </div>
                <label class="check"><input type="checkbox" name="mine" checked />"Only the cards that I added or changed"</label>
                <label class="check"><input type="checkbox" name="owned" />"With how many I own"</label>
            </form>
            {(!links.is_empty()).then(|| view! { <section class="panel"><h2>"Deck rules of your games"</h2><p class="row">{links}</p></section> })}
        </div>
    }
    .into_any()
}
