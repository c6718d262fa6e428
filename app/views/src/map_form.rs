//! The page that sets up a game on a map, and takes a corrected map. Its address holds the game and the number of seats.

use crate::{
    Visit,
    controls::{Button, menu, tick_box},
    fields::{Fields, field},
    no_such_page, page, redirect,
};
use leptos::prelude::*;
use muster_card_data::{Game, GameId};
use muster_engine::map_game::{GameOption, Offer};
use muster_model::Failure;
use muster_service::{
    Muster,
    tables::{NewMapSeat, NewMapTable, SeatsDeck, Sitter},
};
use muster_ui::internal::{Alert, Drawn};

const PATH: &str = "/play/map";
/// The deck of a friend who is to bring it. No deck has this key.
const BROUGHT: &str = "*";

pub fn draw(visit: &Visit) -> Result<Drawn, Failure> {
    let Visit {
        muster, action, query, ..
    } = visit;
    let games = muster.games_on_maps()?;
    let named = games.iter().find(|game| game.id.as_str() == query.text("game"));
    let game = named.or(games.first()).ok_or_else(no_such_page)?;
    let mut refusal = None;
    if action.has("reset") {
        refusal = muster.reset_map(&game.id).err();
    } else if action.has("start") {
        match open(muster, &game.id, action) {
            Ok(address) => return Ok(redirect(address)),
            Err(failure) => refusal = Some(failure),
        }
    }
    let offer = muster.map_offer(&game.id);
    let form = match &offer {
        Ok(offer) => {
            let wanted = action.get("seats").or(query.get("seats"));
            let seats = wanted
                .filter(|count| offer.seat_counts.contains(count))
                .unwrap_or(offer.usual_seat_count);
            let decks = if offer.has_decks {
                muster.decks_of(&game.id)?
            } else {
                Vec::new()
            };
            let form = SetUp {
                offer,
                seats,
                decks,
                own_deck: query.text("deck"),
            };
            form.view()
        }
        Err(failure) => view! { <Alert failure=failure.clone() /> }.into_any(),
    };
    let tab = |own: &Game| {
        let current = (own.id == game.id).then_some("true");
        view! {
            <a class="button" href=field("game", &own.id).at(PATH) aria-current=current data-chosen=current>
                {own.name.clone()}
            </a>
        }
    };
    let contents = view! {
        <header class="page-head">
            <div class="grow">
                <p class="eyebrow">"Play"</p>
                <h1>{game.name.clone()}</h1>
            </div>
            <a class="button" href=format!("/manual/{}", game.id)>
                "How it is played here"
            </a>
            <a class="button" href="/play">
                "Your games"
            </a>
        </header>
        <nav class="row map-games" aria-label="Games on a map">
            {games.iter().map(tab).collect_view()}
        </nav>
        <div data-version=game.id.to_string()>{form}</div>
        {map_panel(&game.id, offer.as_ref().ok(), muster.has_own_map(&game.id)?)}
    };
    let seats = action.get::<usize>("seats").or(query.get("seats"));
    Ok(Drawn {
        address: Some(query.clone().with_some("seats", seats).at(PATH)),
        refusal,
        ..page(format!("Play {}", game.name), contents.into_any())
    })
}

struct SetUp<'a> {
    offer: &'a Offer,
    seats: usize,
    /// The key and the name of each.
    decks: Vec<(String, String)>,
    own_deck: &'a str,
}

impl SetUp<'_> {
    fn view(&self) -> AnyView {
        let offer = self.offer;
        let counts = offer.seat_counts.iter().map(|count| (count, count));
        let rule = |option: &GameOption| tick_box(&format!("rule.{}", option.key), &option.label, option.is_usual);
        let advice = if offer.has_game_master {
            "You are the game master: you see everything, enter any team's orders and correct the game. Each team also gets a link of its own. A state beyond the number of seats stays neutral."
        } else {
            "You take the first seat that a person has. Each other person gets a link for their own device."
        };
        let companion = offer.has_companion.then(|| {
            view! {
                <div class="stack tight companion">
                    <h2>"Playing on a real board?"</h2>
                    <p>
                        "Muster keeps the progress chart, says who places how many units and in what order, deals the turn deck and names the winner. You only tap the territories that change hands."
                    </p>
                    <p>
                        <button name="companion" value="yes">
                            {format!("Keep the chart for {} players", self.seats)}
                        </button>
                    </p>
                </div>
            }
        });
        view! {
            <section class="panel stack">
                <form class="inline" data-live data-look="">
                    {menu("seats", "Seats", counts, &self.seats.to_string())}
                </form>
                <form class="stack" data-do=field("start", "yes").with("seats", self.seats).to_string()>
                    <p class="hint">{advice}</p>
                    <div class="map-seats">{(0..self.seats).map(|seat| self.seat(seat)).collect_view()}</div>
                    <div class="row map-rules">
                        {(!offer.has_game_master)
                            .then(|| tick_box("shared", "The people take turns at this screen", false))}
                    </div>
                    <div class="row map-rules" role="group" aria-label="Optional rules">
                        <strong>"Optional rules"</strong>
                        {offer.options.iter().map(rule).collect_view()}
                    </div>
                    <div class="toolbar">
                        <label class="field short">
                            <span>"Seed"</span>
                            <input name="seed" inputmode="numeric" placeholder="Any" />
                        </label>
                        <button class="primary">"Start a game"</button>
                    </div>
                    {companion}
                </form>
            </section>
        }
        .into_any()
    }

    fn seat(&self, seat: usize) -> AnyView {
        let name = self
            .offer
            .seat_names
            .get(seat)
            .cloned()
            .unwrap_or_else(|| format!("Seat {}", seat + 1));
        let person = if self.offer.has_game_master {
            "A team"
        } else {
            "A person"
        };
        let players = [
            ("person", person),
            ("heuristic", "Computer"),
            ("random", "Computer, at random"),
        ];
        let mut decks = vec![(String::new(), "Dealt from the box".to_owned())];
        decks.extend(self.decks.iter().cloned());
        if seat > 0 {
            decks.push((BROUGHT.to_owned(), "They bring their own".to_owned()));
        }
        let chosen_deck = if seat == 0 { self.own_deck } else { "" };
        view! {
            <div class="stack tight">
                {menu(&format!("player.{seat}"), &name, players, if seat == 0 { "person" } else { "heuristic" })}
                {self
                    .offer
                    .has_decks
                    .then(|| menu(&format!("deck.{seat}"), &format!("{name}'s deck"), decks, chosen_deck))}
            </div>
        }
        .into_any()
    }
}

fn map_panel(game: &GameId, offer: Option<&Offer>, is_own: bool) -> AnyView {
    let name = offer.map_or("Your map", |offer| &offer.map_name).to_owned();
    let note = offer.map(|offer| offer.map_note.clone());
    let source = if is_own { "You have imported this map. " } else { "" };
    view! {
        <section class="panel stack tight" id="own-map">
            <h2>{format!("The map: {name}")}</h2>
            <p>{source}{note}</p>
            <p class="hint">
                "To correct it or make your own, download it, change the file and import it. A file with a fault is refused. Games that have begun keep their map."
            </p>
            <div class="toolbar">
                <a class="button" href=format!("/internal/download/maps/{game}") download rel="external">
                    "Download the map"
                </a>
                <label class="field">
                    <span>"Import a map"</span>
                    <input type="file" name="map" data-upload=field("game", game).at("/internal/send-map") />
                </label>
                {is_own.then(|| Button::changing("Go back to Muster's map", field("reset", "yes")).view())}
            </div>
        </section>
    }
    .into_any()
}

/// Opens the table that the form asks for, and returns its address.
fn open(muster: &Muster, game: &GameId, form: &Fields) -> Result<String, Failure> {
    let offer = muster.map_offer(game)?;
    let is_companion = form.has("companion");
    let most_seats = offer.seat_counts.last().copied().unwrap_or(0);
    let mut seats = Vec::new();
    for seat in 0..form.number::<usize>("seats")?.min(most_seats) {
        let sitter = if is_companion {
            "person"
        } else {
            form.text(&format!("player.{seat}"))
        };
        let deck = match form.text(&format!("deck.{seat}")) {
            "" => SeatsDeck::Dealt,
            BROUGHT => SeatsDeck::Brought,
            key => {
                let Ok(key) = key.parse();
                SeatsDeck::Chosen(Box::new(muster.deck_for_editing(&key)?.deck))
            }
        };
        seats.push(NewMapSeat {
            sitter: sitter.parse::<Sitter>().map_err(Failure::bad_input)?,
            deck,
        });
    }
    let people = seats.iter().filter(|seat| seat.sitter == Sitter::Person).count();
    let shares_screen = form.has("shared") || is_companion;
    let ticked = offer
        .options
        .iter()
        .filter(|option| form.has(&format!("rule.{}", option.key)));
    let id = muster.open_map_table(NewMapTable {
        game: game.clone(),
        seed: if form.has("seed") {
            Some(form.number("seed")?)
        } else {
            None
        },
        seats,
        options: Some(ticked.map(|option| option.key.to_owned()).collect()),
        shares_screen,
        is_companion,
    })?;
    Ok(match people {
        0 => format!("/play/{id}/replay"),
        2.. if !shares_screen => format!("/play/{id}?panel=links"),
        _ => format!("/play/{id}"),
    })
}
