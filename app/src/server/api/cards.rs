//! The API routes that list games, search, and read a card.

use super::{Path, Query, Refusal, Reply, Service, reply};
use crate::reports::{CardReport, SearchReport};
use muster_card_data::{CardId, Game, GameId};
use muster_model::{Failure, search::Search};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

const MAX_LIMIT: usize = 1_000;

#[derive(Serialize, ToSchema)]
pub(super) struct GameList {
    games: Vec<ListedGame>,
}

#[derive(Serialize, ToSchema)]
struct ListedGame {
    id: String,
    name: String,
    sections: Vec<String>,
    fields: Vec<String>,
}

/// List the games.
#[utoipa::path(get, path = "/games", responses((status = OK, body = GameList, description = "Every game"), Refusal))]
pub(super) async fn games(service: Service) -> Reply<GameList> {
    let listed = |Game {
                      id,
                      name,
                      sections,
                      fields,
                      ..
                  }| ListedGame {
        id: id.to_string(),
        name,
        sections,
        fields: fields.into_iter().map(|field| field.key).collect(),
    };
    reply(service, move |muster| {
        Ok(GameList {
            games: muster.overview()?.games.into_iter().map(listed).collect(),
        })
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
pub(super) struct Find {
    /// A query. With none, every card matches.
    q: Option<String>,
    /// A game's id. With none, all games are searched.
    game: Option<String>,
    /// A field, with `-` before it for the greatest first. With none, the best match comes first.
    sort: Option<String>,
    #[param(default = 50, maximum = 1000)]
    limit: Option<usize>,
    offset: Option<usize>,
}

/// Search for cards, or list them all.
#[utoipa::path(get, path = "/search", params(Find), responses((status = OK, body = SearchReport, description = "One page of the cards that match"), Refusal))]
pub(super) async fn search(service: Service, Query(find): Query<Find>) -> Reply<SearchReport> {
    let mut search = Search::new(
        find.q.unwrap_or_default(),
        find.game.map(GameId::new),
        find.limit.unwrap_or(50),
    );
    search.sort = find.sort.unwrap_or_default();
    search.offset = find.offset.unwrap_or(0);
    if search.limit > MAX_LIMIT {
        return Err(Failure::bad_input(format!("limit is {MAX_LIMIT} at most; use offset for more")).into());
    }
    reply(service, move |muster| Ok(muster.search(&search)?.into())).await
}

/// Read one card.
#[utoipa::path(get, path = "/cards/{game}/{id}", responses((status = OK, body = CardReport, description = "The card"), Refusal))]
pub(super) async fn card(service: Service, Path((game, id)): Path<(String, String)>) -> Reply<CardReport> {
    reply(service, move |muster| {
        Ok(muster.card(&GameId::new(game), &CardId::new(id))?.card.into())
    })
    .await
}
