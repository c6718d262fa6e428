//! Card search. All its state is in the address, and it works as a plain form until the browser has loaded its code.

mod results;

use super::{overview, run_search, search_address};
use crate::parts::*;
use leptos::{ev, html::Input, prelude::*};
use leptos_meta::Title;
use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
};
use muster_card_data::Conventions;
use muster_card_data::GameId;
use muster_model::{FailureKind, cards::Overview, search::Search};

const PAGE: usize = 48;

#[derive(Clone, Copy)]
struct Form {
    query: RwSignal<String>,
    game: RwSignal<String>,
    sort: RwSignal<String>,
    view: RwSignal<String>,
    /// How many cards are shown. Any change to the search removes this from the URL.
    limit: Memo<usize>,
    replace_address: Callback<String>,
}

impl Form {
    fn fields(self) -> [(&'static str, RwSignal<String>); 4] {
        [
            ("q", self.query),
            ("game", self.game),
            ("sort", self.sort),
            ("view", self.view),
        ]
    }

    fn values(self) -> [String; 4] {
        self.fields().map(|(_, value)| value.get())
    }

    /// The address of this search with one parameter changed.
    fn with(self, changed: &str, to: &str) -> String {
        let values = self.values();
        search_address(
            self.fields()
                .into_iter()
                .zip(&values)
                .map(|((key, _), value)| (key, if key == changed { to } else { value })),
        )
    }

    fn show_more(self) {
        let address = self.with("", "");
        self.replace_address
            .run(format!("{address}&shown={}", self.limit.get() + 2 * PAGE));
    }

    /// Makes a form that stays in step with the URL: typing updates the URL, and following a link updates the form.
    fn in_address() -> Self {
        let address = use_query_map();
        let navigate = use_navigate();
        let addressed = move || ["q", "game", "sort", "view"].map(|key| address.read().get(key).unwrap_or_default());
        let [query, game, sort, view] = untrack(addressed).map(RwSignal::new);
        let limit = Memo::new(move |_| {
            address
                .read()
                .get("shown")
                .and_then(|text| text.parse::<u16>().ok())
                .map_or(PAGE, usize::from)
        });
        let replace_address = Callback::new(move |address: String| {
            navigate(
                &address,
                NavigateOptions {
                    replace: true,
                    scroll: false,
                    ..Default::default()
                },
            );
        });
        let form = Self {
            query,
            game,
            sort,
            view,
            limit,
            replace_address,
        };
        // The values that the form has sent to the URL and that have yet to appear there. The player may have typed
        // more by the time they do.
        let sent = StoredValue::new(Vec::new());
        let tell_address = move |values: &[String; 4], _: Option<&_>, _: Option<()>| {
            if *values != untrack(addressed) {
                sent.write_value().push(values.clone());
                replace_address.run(form.with("", ""));
            }
        };
        let tell_form = move |values: &[String; 4], _: Option<&_>, _: Option<()>| {
            let own = sent.read_value().iter().position(|own| own == values);
            sent.update_value(|sent| drop(sent.drain(..own.map_or(sent.len(), |at| at + 1))));
            if own.is_none() {
                for ((_, field), value) in form.fields().into_iter().zip(values) {
                    field.set(value.clone());
                }
            }
        };
        Effect::watch(move || form.values(), tell_address, false);
        Effect::watch(addressed, tell_form, false);
        form
    }
}

#[component]
pub fn SearchPage() -> impl IntoView {
    let overview = overview();
    view! {
        <Title text="Cards" />
        <Loaded resource=overview children=|overview| view! { <SearchForm overview /> }.into_any() />
    }
    .into_any()
}

#[component]
fn SearchForm(overview: Overview) -> impl IntoView {
    let form = Form::in_address();
    let input = NodeRef::<Input>::new();
    let search = move || {
        let game = Some(form.game.get()).filter(|id| !id.is_empty()).map(GameId::new);
        let mut search = Search::new(form.query.get(), game, form.limit.get());
        search.sort = form.sort.get();
        search.for_page = true;
        search
    };
    let found = reload_on_change(Resource::new(search, run_search));
    // An error with no position in the query is about the sort order, whose field the newly chosen game lacks.
    Effect::new(move || {
        if let Some(Ok((_, Err(failure)))) = &*found.read()
            && failure.kind == FailureKind::BadInput
            && failure.at.is_none()
            && !form.sort.read_untracked().is_empty()
        {
            form.sort.set(String::new());
        }
    });
    on_window(ev::keydown, move |event| {
        focus_on_key(&event, "/", || input.get().map(|input| input.focus()))
    });
    let options = [(String::new(), "All games".to_owned())]
        .into_iter()
        .chain(game_options(&overview.games))
        .collect();
    let games = StoredValue::new(overview.games);
    let filters_open = RwSignal::new(false);
    let shown = move |(query, answer)| match answer {
        Ok(found) => games.with_value(|games| results::show(games, found, form, filters_open)),
        Err(failure) => view! { <QueryFault query failure /> }.into_any(),
    };
    view! {
        <h1 class="unseen">"Cards"</h1>
        <form class="toolbar" role="search" on:submit=|event| event.prevent_default()>
            <label class="field grow">
                <span>"Search name and text, or any field"</span>
                <input
                    node_ref=input
                    type="search"
                    name="q"
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    aria-keyshortcuts="/"
                    placeholder=move || example_query(&form.game.read())
                    value=form.query.get_untracked()
                    bind:value=form.query
                />
            </label>
            <Choice label="Game" name="game" options value=form.game />
            <input type="hidden" name="sort" value=form.sort />
            <input type="hidden" name="view" value=form.view />
            <a class="button" href="/syntax">
                "How to search"
            </a>
            <PracticeSwitch hidden=overview.practice_hidden />
        </form>
        <Loaded resource=found marked=true children=shown />
    }
    .into_any()
}

/// Returns an example query for `game`, which is empty while all games are searched.
fn example_query(game: &str) -> &'static str {
    if game.is_empty() || Conventions::of(&GameId::new(game)).has_ability_text {
        "does:destroy armor>=3 -side:traitor"
    } else {
        "name, text, or field:value"
    }
}
