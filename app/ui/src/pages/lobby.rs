//! The pages that set up a game or a sector battle, and list the saved games.

use crate::{
    calls::{self, ask},
    pages::test::TestRun,
    parts::*,
};
use leptos::{ev::SubmitEvent, prelude::*};
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use muster_model::{play::*, testing::Listed};

/// The fields of both forms.
#[derive(Clone, Copy)]
struct Fields {
    decks: [RwSignal<String>; 2],
    forces: [RwSignal<String>; 2],
    opponent: RwSignal<String>,
    planet: RwSignal<String>,
    role: RwSignal<String>,
    seed: RwSignal<String>,
    sector: RwSignal<String>,
    starter: RwSignal<String>,
    games: RwSignal<String>,
}

impl Fields {
    fn new(start: PlayForm) -> Self {
        let [own_deck, enemy_deck] = start.decks;
        let [own_force, enemy_force] = start.forces;
        Self {
            decks: [remembered("own deck", own_deck), remembered("enemy deck", enemy_deck)],
            forces: [
                remembered("own force", own_force),
                remembered("enemy force", enemy_force),
            ],
            opponent: remembered("opponent", start.opponent),
            planet: remembered("planet", start.planet),
            role: remembered("role", start.role),
            seed: remembered("seed", start.seed),
            sector: remembered("sector", start.sector),
            starter: remembered("starter", if start.opponent_starts { "enemy" } else { "" }.to_owned()),
            games: remembered("games", start.games),
        }
    }

    fn form(self) -> PlayForm {
        PlayForm {
            decks: self.decks.map(|deck| deck.get()),
            opponent: self.opponent.get(),
            planet: self.planet.get(),
            role: self.role.get(),
            seed: self.seed.get(),
            sector: self.sector.get(),
            forces: self.forces.map(|force| force.get()),
            opponent_starts: !self.starter.read().is_empty(),
            games: self.games.get(),
        }
    }
}

fn table_address(id: u32) -> String {
    format!("/play/{id}")
}

fn deck_options(choices: &PlayChoices) -> Vec<(String, String)> {
    choices
        .decks
        .iter()
        .map(|(key, name, _)| (key.clone(), name.clone()))
        .collect()
}

/// Returns the default form, in which the deck named in the URL, or else the first deck, plays against the last.
fn default_form(choices: &PlayChoices) -> PlayForm {
    let key = |deck: Option<&(String, _, _)>| deck.map(|(key, ..)| key.clone()).unwrap_or_default();
    let named = use_query_map().read_untracked().get("deck");
    let own = choices
        .decks
        .iter()
        .find(|(key, ..)| Some(key) == named.as_ref())
        .or(choices.decks.first());
    PlayForm {
        decks: [key(own), key(choices.decks.last())],
        opponent: OPPONENTS[0].0.to_owned(),
        ..PlayForm::default()
    }
}

/// Loads the choices and shows `form`. If the URL names a stored result, `form` is given its set-up too.
fn with_choices(form: fn((PlayChoices, Option<PlayForm>)) -> AnyView) -> AnyView {
    let query = use_query_map();
    let result = move || query.read().get("result").and_then(|id| id.parse().ok());
    let choices = Resource::new(result, |result| ask(calls::play_choices(result)));
    view! { <Loaded resource=choices children=form /> }.into_any()
}

#[component]
pub fn LobbyPage() -> impl IntoView {
    let caller = Caller::new();
    let games = reload_on_change(Resource::new(|| (), |()| ask(calls::saved_games())));
    let line = move |Listed { id, made_at, summary }| {
        let delete = move || caller.run(ask(calls::delete_game(id)), drop);
        let title = format!("Delete “{summary}”?");
        view! {
            <li class="row">
                <a class="grow" href=table_address(id)>
                    {summary}
                </a>
                <span class="hint">{made_at}</span>
                <a class="button" href=format!("/play/{id}/replay")>
                    "Replay"
                </a>
                <ConfirmButton
                    label="Delete"
                    title
                    warning="The game and its log go. This cannot be undone."
                    on_confirm=delete
                />
            </li>
        }
    };
    let list = move |games: SavedGames| {
        let none = games
            .is_empty()
            .then(|| view! { <p class="hint">"None yet. A game is saved after every move."</p> });
        view! {
            <section class="panel" id="games">
                <h2>"Your games"</h2>
                {none}
                <ul class="log">{games.into_iter().map(line).collect_view()}</ul>
            </section>
        }
        .into_any()
    };
    view! {
        <Title text="Play" />
        <header class="page-head">
            <h1 class="grow">"Play"</h1>
            <a class="button" href="/playtest">
                "Playtest another game"
            </a>
            <a class="button" href="/play/battle">
                "Set up one battle"
            </a>
        </header>
        {with_choices(game_form)}
        <section class="panel row spread">
            <div class="grow">
                <h2>"Games on a map"</h2>
                <p class="hint">
                    "Iron Sky, Spheres of Influence and the diplomacy wargame, against the computer or with friends."
                </p>
            </div>
            <a class="button" href="/play/map">
                "Set up a game on a map"
            </a>
        </section>
        <Loaded resource=games children=list />
    }
    .into_any()
}

fn game_form((choices, _): (PlayChoices, Option<PlayForm>)) -> AnyView {
    let fields = Fields::new(default_form(&choices));
    let caller = Caller::new();
    let Fields {
        decks,
        opponent,
        planet,
        role,
        seed,
        ..
    } = fields;
    let brings_deck = remembered("brings deck", true);
    let is_with_friend = move || *opponent.read() == FRIEND_ELSEWHERE;
    let start = move |event: SubmitEvent| {
        event.prevent_default();
        let mut form = fields.form();
        if is_with_friend() && brings_deck.get() {
            form.decks[1].clear();
        }
        let query = if is_with_friend() { "?panel=links" } else { "" };
        caller.go(ask(calls::start_game(form)), move |id| table_address(id) + query);
    };
    let own = deck_options(&choices);
    let theirs = deck_options(&choices);
    let mut opponents = pairs(&OPPONENTS);
    opponents.insert(
        3,
        (FRIEND_ELSEWHERE.to_owned(), "A friend on another device".to_owned()),
    );
    view! {
        <form class="panel stack needs-code" on:submit=start>
            <p class="hint">
                "New to the game? Try the " <a href="/">"guided first battle"</a>
                ". In any game, only legal moves are offered, and you can undo or ask for a hint."
            </p>
            <div class="toolbar">
                <Choice label="Your deck" name="deck" options=own value=decks[0] />
                <Choice label="Against" name="opponent" options=opponents value=opponent />
                <label class="check" hidden=move || !is_with_friend()>
                    <input type="checkbox" name="brings" bind:checked=brings_deck />
                    "They bring their own deck"
                </label>
                <div hidden=move || *opponent.read() == "nobody" || (is_with_friend() && brings_deck.get())>
                    <Choice label="Their deck" name="their-deck" options=theirs value=decks[1] />
                </div>
                <PlanetAndRole planets=choices.planets planet role />
                <label class="field short">
                    <span>"Seed"</span>
                    <input name="seed" inputmode="numeric" placeholder="Any" bind:value=seed />
                </label>
                <button class="primary">"Start a game"</button>
            </div>
        </form>
    }
    .into_any()
}

#[component]
pub fn BattlePage() -> impl IntoView {
    view! {
        <Title text="Sector battle" />
        <header class="page-head">
            <div class="grow">
                <p class="eyebrow">"Play"</p>
                <h1>"Sector battle"</h1>
            </div>
            <a class="button" href="/play">
                "Back to your games"
            </a>
        </header>
        {with_choices(battle_form)}
    }
    .into_any()
}

fn battle_form((choices, stored): (PlayChoices, Option<PlayForm>)) -> AnyView {
    let first_sector = choices
        .sectors
        .first()
        .map(|(name, _)| name.clone())
        .unwrap_or_default();
    let fields = Fields::new(stored.unwrap_or_else(|| PlayForm {
        sector: first_sector,
        ..default_form(&choices)
    }));
    let caller = Caller::new();
    let test_run = TestRun::new(move || fields.form());
    let Fields {
        opponent,
        role,
        seed,
        sector,
        starter,
        games,
        ..
    } = fields;
    let sides = [(0, "Your force"), (1, "The enemy force")].map(|(seat, title)| force(&choices, fields, seat, title));
    view! {
        <div class="stack needs-code">
            <div class="tiles">{sides}</div>
            <div class="panel toolbar">
                <Choice label="Sector" name="sector" options=choices.sectors value=sector />
                <Choice
                    label="Your role"
                    name="role"
                    options=pairs(&[("", "Attacker"), ("defender", "Defender")])
                    value=role
                />
                <Choice
                    label="First action"
                    name="starter"
                    options=pairs(&[("", "Yours"), ("enemy", "The enemy's")])
                    value=starter
                />
                <Choice label="Against" name="opponent" options=pairs(&OPPONENTS[..4]) value=opponent />
                <label class="field short">
                    <span>"Battles"</span>
                    <input name="games" inputmode="numeric" placeholder=PlayForm::USUAL_BATTLES bind:value=games />
                </label>
                <label class="field short">
                    <span>"Seed"</span>
                    <input name="seed" inputmode="numeric" bind:value=seed />
                </label>
                <button on:click=move |_| {
                    caller.go(ask(calls::start_game(fields.form())), table_address)
                }>"Play it out"</button>
                <button
                    class="primary"
                    disabled=test_run.is_running
                    on:click=move |_| test_run.start(ask(calls::start_battle_test(fields.form())))
                >
                    "Simulate"
                </button>
            </div>
            {test_run.view()}
        </div>
    }
    .into_any()
}

fn force(choices: &PlayChoices, fields: Fields, seat: usize, title: &'static str) -> AnyView {
    let deck = fields.decks[seat];
    let list = fields.forces[seat];
    let decks = choices.decks.clone();
    let chip = move |name: String| {
        let label = name.clone();
        view! {
            <button class="chip" data-repeats on:click=move |_| list.update(|list| *list = with_one_more(list, &name))>
                {label}
            </button>
        }
    };
    let chips = move || {
        decks
            .iter()
            .filter(|(key, ..)| *key == *deck.read())
            .flat_map(|(.., cards)| cards.clone())
            .map(chip)
            .collect_view()
    };
    let options = [deck_options(choices), pairs(&[("", "None")])].concat();
    view! {
        <section class="panel stack tight">
            <h2>{title}</h2>
            <Choice
                label="The deck behind it, for command cards and rolls"
                name=format!("deck-{seat}")
                options
                value=deck
            />
            <TextField
                label="Cards at the sector: type any, or add them from the deck"
                name=format!("force-{seat}")
                value=list
                long=true
            />
            <div class="row">{chips}</div>
        </section>
    }
    .into_any()
}
