//! Odds and simulation.

use super::{
    Body, Refusal, Reply, Service,
    decks::{AnyDeck, OneDeck},
    reply,
};
use axum::Json;
use muster_engine::{
    Agent,
    horus_heresy::{DeckOdds, Goldfish, Role},
    iron_sky::IronSkyReport,
    lab::{Simulation, Study},
};
use muster_model::{Failure, settings::SettingsRequest, testing::*};
use muster_service::{Muster, as_json};
use serde::Deserialize;
use serde_json::Value;
use std::{sync::Arc, time::Duration};
use utoipa::ToSchema;

/// Work out a deck's exact odds.
#[utoipa::path(post, path = "/odds", request_body = OneDeck, responses((status = OK, body = DeckOdds, description = "The deck's exact odds"), Refusal))]
pub(super) async fn odds(service: Service, Body(body): Body<OneDeck>) -> Reply<DeckOdds> {
    reply(service, |muster| muster.deck_odds(&body.deck.find(muster)?.deck)).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Run {
    deck: AnyDeck,
    /// The opposing deck, which `/sim` needs. Given to `/goldfish`, it is deployed by a Dummy.
    vs: Option<AnyDeck>,
    #[schema(default = 1000, minimum = 1)]
    games: Option<u64>,
    #[schema(default = 1)]
    seed: Option<u64>,
    /// `random`, `heuristic`, `search` or `search:N`.
    #[schema(value_type = Option<String>)]
    agent: Option<Agent>,
    #[schema(value_type = Option<String>)]
    vs_agent: Option<Agent>,
    planet: Option<String>,
    role: Option<Role>,
}

/// The first shape is for Horus Heresy, and the second for Iron Sky.
#[derive(ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes the answer")]
enum SimAnswer {
    HorusHeresy(Box<Simulation>),
    IronSky(Box<IronSkyReport>),
}

/// The first shape is for Horus Heresy, and the second for Iron Sky.
#[derive(ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes the answer")]
enum GoldfishAnswer {
    HorusHeresy(Box<Goldfish>),
    IronSky(Box<IronSkyReport>),
}

/// Cancels its job when the caller hangs up.
struct Awaited(Arc<Muster>, JobId);

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.cancel_test(self.1);
    }
}

async fn play(service: Service, run: Run, fights_back: bool) -> Reply<Value> {
    let mut request = SettingsRequest::default();
    request.games = run.games;
    request.seed = run.seed;
    request.agent = run.agent;
    request.opposing_agent = run.vs_agent;
    request.planet = run.planet;
    request.role = run.role;
    let Json(job) = reply(service.clone(), move |muster| {
        let deck = run.deck.find(muster)?;
        let theirs = run.vs.map(|vs| vs.find(muster)).transpose()?;
        let study = match (theirs, fights_back) {
            (Some(opponent), true) => Study::Sim { deck, opponent },
            (None, true) => return Err(Failure::bad_input("\"vs\" must name the opposing deck")),
            (dummy, false) => Study::Goldfish { deck, dummy },
        };
        let settings = request.resolve(usual_games(&study), None);
        muster.start(muster.prepare_test(study, settings)?, false)
    })
    .await?;
    let awaited = Awaited(service.0, job);
    loop {
        if let JobStatus::Finished(report) = awaited.0.test_status(job)? {
            return Ok(Json(as_json(&(*report)?)));
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// Play a deck against another.
#[utoipa::path(post, path = "/sim", request_body = Run, responses((status = OK, body = SimAnswer, description = "How the games ended"), Refusal))]
pub(super) async fn sim(service: Service, Body(run): Body<Run>) -> Reply<Value> {
    play(service, run, true).await
}

/// See how fast a deck wins when nothing fights back.
#[utoipa::path(post, path = "/goldfish", request_body = Run, responses((status = OK, body = GoldfishAnswer, description = "How fast the deck won"), Refusal))]
pub(super) async fn goldfish(service: Service, Body(run): Body<Run>) -> Reply<Value> {
    play(service, run, false).await
}
