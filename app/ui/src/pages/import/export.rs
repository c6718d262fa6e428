//! The panel that exports a game's cards, and links to the rules of the player's own games.

use crate::parts::*;
use leptos::prelude::*;
use muster_card_data::GameId;
use muster_model::cards::Overview;

/// How to install a format that is a whole game for another program.
fn install_instructions(format: &str) -> Option<&'static str> {
    match format {
        "lackey" => Some(
            "To play a friend online, you both unpack this zip into Lackey's plugins folder, and load a deck \
             exported for Lackey. Up to 2,000 cards that have no scan get a drawn face.",
        ),
        "octgn-game" => Some(
            "To play a friend online, you both unpack this zip into OCTGN's Data folder, and load a deck exported \
             for OCTGN. Up to 2,000 cards that have no scan get a drawn face.",
        ),
        _ => None,
    }
}

#[component]
pub fn Export(overview: Overview) -> impl IntoView {
    let formats = [
        ("csv", "CSV"),
        ("json", "JSON"),
        ("lackey", "Lackey plugin"),
        ("octgn-game", "OCTGN game"),
        ("octgn", "OCTGN set"),
    ];
    let format = remembered("format", "csv".to_owned());
    let steps = Memo::new(move |_| install_instructions(&format.read()));
    // A game that is to be played needs the bundled cards too.
    let is_table = move || steps.get().is_none();
    let own = overview
        .games
        .iter()
        .filter(|game| overview.own_games.contains(&game.id));
    let links: Vec<_> = own
        .map(|game| {
            view! {
                <a class="button" href=format!("/games/{}", game.id)>
                    {game.name.clone()}
                </a>
            }
        })
        .collect();
    view! {
        <div class="stack">
            <form class="panel stack" action="/internal/download/cards">
                <h2>"Export"</h2>
                <p class="hint">"One player's typing can serve a whole group."</p>
                <div class="toolbar">
                    <Choice
                        label="Game"
                        name="game"
                        options=game_options(&overview.games)
                        value=remembered("exported game", GameId::main().to_string())
                    />
                    <Choice
                        label="Format"
                        name="format"
                        options=formats.map(|(id, label)| (id.to_owned(), label.to_owned())).to_vec()
                        value=format
                    />
                    <button>"Download"</button>
                </div>
                {move || steps.get().map(|steps| view! { <p class="hint">{steps}</p> })}
                <label class="check">
                    <input type="checkbox" name="mine" checked prop:checked=is_table />
                    "Only the cards that I added or changed"
                </label>
                <label class="check">
                    <input type="checkbox" name="owned" />
                    "With how many I own"
                </label>
            </form>
            {(!links.is_empty())
                .then(|| {
                    view! {
                        <section class="panel">
                            <h2>"Deck rules of your games"</h2>
                            <p class="row">{links}</p>
                        </section>
                    }
                })}
        </div>
    }
    .into_any()
}
