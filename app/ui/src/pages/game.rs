//! The name, deck sections and deck rules of a game of the player's own.

use super::overview;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{ev::SubmitEvent, prelude::*};
use leptos_meta::Title;
use leptos_router::hooks::use_params_map;
use muster_card_data::Game;
use muster_model::{
    Failure,
    cards::Overview,
    rules::{KINDS, Kept, RuleForm},
};

#[component]
pub fn GamePage() -> impl IntoView {
    let (params, overview) = (use_params_map(), overview());
    let form = move |overview: Overview| {
        let id = params.read().get("game").unwrap_or_default();
        match overview.games.into_iter().find(|game| game.id.as_str() == id && overview.own_games.contains(&game.id)) {
            Some(game) => view! { <Rules game /> }.into_any(),
            None => {
                view! { <Alert failure=Some(Failure::bad_input("only a game that you imported has rules to set")) /> }
                    .into_any()
            }
        }
    };
    view! { <Loaded resource=overview children=form /> }
}

#[derive(Clone)]
struct Row {
    key: usize,
    kept: Kept,
    /// The kind, value, section, only type and excepted type.
    cells: [RwSignal<String>; 5],
}

impl Row {
    fn new(key: usize, form: RuleForm) -> Self {
        Self {
            key,
            kept: form.kept,
            cells: [form.kind, form.value, form.section, form.only_type, form.except_type].map(RwSignal::new),
        }
    }

    fn form(&self) -> RuleForm {
        let [kind, value, section, only_type, except_type] = self.cells.map(|cell| cell.get());
        RuleForm { kind, value, section, only_type, except_type, kept: self.kept.clone() }
    }
}

#[component]
fn Rules(game: Game) -> impl IntoView {
    let (name, sections) = (RwSignal::new(game.name.clone()), RwSignal::new(game.sections.join(", ")));
    let rows: RwSignal<Vec<Row>> =
        RwSignal::new(game.rules.iter().enumerate().map(|(key, rule)| Row::new(key, RuleForm::of(rule))).collect());
    let (errand, owner, title) = (Errand::new(), Owner::current().unwrap_or_default(), game.name.clone());
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let mut game = game.clone();
        game.name = name.get();
        game.sections = sections
            .read()
            .split(',')
            .map(|section| section.trim().to_owned())
            .filter(|section| !section.is_empty())
            .collect();
        let numbered = |(row, number): (&Row, u32)| {
            row.form().rule().map_err(|fault| Failure::bad_input(format!("rule {number}: {fault}")))
        };
        let rules: Result<Vec<_>, _> = rows.read().iter().zip(1..).map(numbered).collect();
        let saved = async move {
            game.rules = rules?;
            ask(calls::set_game(game)).await
        };
        errand.go(saved, |()| "/decks".to_owned());
    };
    let add = move |_| {
        let key = rows.read().iter().map(|row| row.key + 1).max().unwrap_or(0);
        rows.write()
            .push(owner.with(|| Row::new(key, RuleForm { kind: KINDS[0].0.to_owned(), ..RuleForm::default() })));
    };
    let row = move |Row { key, cells: [kind, value, section, only_type, except_type], .. }| {
        let example = move || KINDS.iter().find(|(id, ..)| *kind.read() == *id).map(|(.., example)| *example);
        view! {
            <div class="toolbar printing">
                <Choice label="Rule" name="kind" options=KINDS.map(|(id, label, _)| (id.to_owned(), label.to_owned())).to_vec() value=kind />
                <label class="field"><span>"Value"</span><input name="value" placeholder=example value=value.get_untracked() bind:value=value /></label>
                <TextField label="In section" name="section" value=section />
                <TextField label="Only of type" name="only" value=only_type />
                <TextField label="Except type" name="except" value=except_type />
                <button type="button" on:click=move |_| rows.update(|rows| rows.retain(|row| row.key != key))>"Remove"</button>
            </div>
        }
    };
    view! {
        <Title text=format!("{title} rules") />
        <header class="page-head"><div class="grow"><p class="eyebrow">"Deck rules"</p><h1>{title.clone()}</h1></div></header>
        <form class="panel stack needs-code" on:submit=save>
            <div class="toolbar"><TextField label="Name" name="name" value=name /><TextField label="Deck sections, the main one first" name="sections" value=sections /></div>
            <For each=move || rows.get() key=|row| row.key children=row />
            <p class="hint">"A rule covers the whole deck unless you name a section or a type."</p>
            {errand.alert()}
            <p class="row"><button class="primary">"Save"</button><button type="button" on:click=add>"Add a rule"</button></p>
        </form>
    }
    .into_any()
}
