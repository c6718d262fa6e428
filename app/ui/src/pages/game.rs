//! The name, deck sections and deck rules of a game of the player's own.

use super::overview;
use crate::{
    calls::{self, Answer, ask},
    parts::*,
};
use leptos::{ev::SubmitEvent, prelude::*};
use leptos_meta::Title;
use leptos_router::hooks::use_params_map;
use muster_card_data::{Game, Rule};
use muster_model::{
    Failure,
    cards::Overview,
    editing::renamed_sections,
    rules::{KINDS, RuleForm},
};

#[component]
pub fn GamePage() -> impl IntoView {
    let params = use_params_map();
    let overview = overview();
    let form = move |overview: Overview| {
        let id = params.read().get("game").unwrap_or_default();
        match overview
            .games
            .into_iter()
            .find(|game| game.id.as_str() == id && overview.own_games.contains(&game.id))
        {
            Some(game) => view! { <Rules game /> }.into_any(),
            None => view! { <Alert failure=Failure::bad_input("only a game that you imported has rules to set") /> }
                .into_any(),
        }
    };
    view! { <Loaded resource=overview children=form /> }
}

#[derive(Clone)]
struct Row {
    key: usize,
    /// The index of the game's rule that this row was made from, or `None` for a new row.
    origin: Option<usize>,
    /// The kind, value, section, only type and excepted type.
    cells: [RwSignal<String>; 5],
}

impl Row {
    fn new(key: usize, origin: Option<usize>, cells: [String; 5]) -> Self {
        Self {
            key,
            origin,
            cells: cells.map(RwSignal::new),
        }
    }

    fn typed(&self) -> [String; 5] {
        self.cells.map(|cell| cell.get())
    }

    fn rule(&self, game: &Game) -> Result<Rule, String> {
        let [kind, value, section, only_type, except_type] = self.typed();
        let kept = self
            .origin
            .and_then(|place| game.rules.get(place))
            .map(|rule| RuleForm::of(rule).kept);
        RuleForm {
            kind,
            value,
            section,
            only_type,
            except_type,
            kept: kept.unwrap_or_default(),
        }
        .rule()
    }
}

fn cells_of(form: RuleForm) -> [String; 5] {
    [form.kind, form.value, form.section, form.only_type, form.except_type]
}

#[component]
fn Rules(game: Game) -> impl IntoView {
    let title = game.name.clone();
    let name = remembered("name", game.name.clone());
    let sections = remembered("sections", game.sections.join(", "));
    let rows = game
        .rules
        .iter()
        .enumerate()
        .map(|(key, rule)| Row::new(key, Some(key), cells_of(RuleForm::of(rule))));
    let rows = RwSignal::new(Vec::from_iter(rows));
    let free_key = move || rows.read_untracked().iter().map(|row| row.key + 1).max().unwrap_or(0);
    let typed_rows = move || Vec::from_iter(rows.read().iter().map(|row| (row.origin, row.typed())));
    remember("rules", typed_rows, move |kept| {
        rows.set(
            kept.into_iter()
                .zip(free_key()..)
                .map(|((origin, cells), key)| Row::new(key, origin, cells))
                .collect(),
        );
    });

    let before = StoredValue::new(game);
    let typed_sections = move || -> Vec<String> {
        sections
            .read()
            .split(',')
            .map(str::trim)
            .filter(|section| !section.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let renamed = move || renamed_sections(&before.read_value().sections, &typed_sections());
    let typed_game = move || -> Answer<Game> {
        let mut game = before.get_value();
        let numbered = |(row, number): (&Row, u32)| {
            row.rule(&game)
                .map_err(|fault| Failure::bad_input(format!("rule {number}: {fault}")))
        };
        game.rules = rows.read().iter().zip(1..).map(numbered).collect::<Answer<_>>()?;
        game.name = name.get();
        game.sections = typed_sections();
        Ok(game)
    };
    let warnings = latest(move || typed_game().ok(), |game| ask(calls::rule_warnings(game)));
    let notes = move || {
        let moves = renamed()
            .into_iter()
            .map(|(old, new)| format!("Cards and rules in {old} move to {new}."));
        view! { <Notes notes=moves.chain(warnings.ok().unwrap_or_default()).collect() /> }
    };

    let caller = Caller::new();
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let game = typed_game();
        let renamed = renamed();
        let before = before.get_value();
        caller.submit(async { ask(calls::set_game(before, game?, renamed)).await }, |()| {
            "/decks".to_owned()
        });
    };
    let owner = Owner::current().unwrap_or_default();
    let add = move |_| {
        let form = RuleForm {
            kind: KINDS[0].0.to_owned(),
            ..RuleForm::default()
        };
        let row = owner.with(|| Row::new(free_key(), None, cells_of(form)));
        rows.write().push(row);
    };
    let row = move |Row {
                        key,
                        cells: [kind, value, section, only_type, except_type],
                        ..
                    }| {
        let example = move || {
            KINDS
                .iter()
                .find(|(id, ..)| *kind.read() == *id)
                .map(|(.., example)| *example)
        };
        view! {
            <div class="toolbar printing">
                <Choice
                    label="Rule"
                    name="kind"
                    options=KINDS.map(|(id, label, _)| (id.to_owned(), label.to_owned())).to_vec()
                    value=kind
                />
                <label class="field">
                    <span>"Value"</span>
                    <input name="value" placeholder=example value=value.get_untracked() bind:value=value />
                </label>
                <TextField label="In section" name="section" value=section />
                <TextField label="Only of type" name="only" value=only_type />
                <TextField label="Except type" name="except" value=except_type />
                <button type="button" on:click=move |_| rows.update(|rows| rows.retain(|row| row.key != key))>
                    "Remove"
                </button>
            </div>
        }
    };
    view! {
        <Title text=format!("{title} rules") />
        <header class="page-head">
            <div class="grow">
                <p class="eyebrow">"Deck rules"</p>
                <h1>{title.clone()}</h1>
            </div>
        </header>
        <form class="panel stack needs-code" on:submit=save>
            <div class="toolbar">
                <TextField label="Name" name="name" value=name />
                <TextField label="Deck sections, the main one first" name="sections" value=sections />
            </div>
            <For each=move || rows.get() key=|row| row.key children=row />
            <p class="hint">"A rule covers the whole deck unless you name a section or a type."</p>
            <p class="row">
                <button class="primary">"Save"</button>
                <button type="button" on:click=add>
                    "Add a rule"
                </button>
            </p>
            <div id="consequences" role="status">
                {notes}
            </div>
        </form>
    }
    .into_any()
}
