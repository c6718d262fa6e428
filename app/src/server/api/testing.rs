//! Odds and simulation.

use super::{
    Body, Refusal, Reply, Service,
    decks::{AnyDeck, OneDeck},
    reply,
};
use crate::reports::{GoldfishReport, RunReport, SimReport};
use axum::Json;
use muster_engine::horus_heresy::{Agent, DeckOdds, Role};
use muster_model::{Failure, FailureKind, testing::*};
use muster_service::Muster;
use serde::Deserialize;
use std::{sync::Arc, time::Duration};
use utoipa::ToSchema;

/// Work out a deck's exact odds.
#[utoipa::path(post, path = "/odds", request_body = OneDeck, responses((status = OK, body = DeckOdds), (status = "4XX", body = Refusal)))]
pub(super) async fn odds(service: Service, Body(body): Body<OneDeck>) -> Reply<DeckOdds> {
    reply(service, |muster| muster.deck_odds(&body.deck.find(muster)?)).await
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
    agent: Option<Agent>,
    vs_agent: Option<Agent>,
    planet: Option<String>,
    role: Option<Role>,
}

/// Cancels its job when the caller hangs up.
struct Awaited(Arc<Muster>, JobId);

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.cancel_test(self.1);
    }
}

async fn play(service: Service, run: Run, fights_back: bool) -> Result<(RunReport, Findings), Refusal> {
    let mut settings = TestSettings::default();
    (settings.games, settings.seed) = (run.games.unwrap_or(settings.games), run.seed.unwrap_or(settings.seed));
    (settings.agent, settings.opposing_agent) = (run.agent.unwrap_or_default(), run.vs_agent.unwrap_or_default());
    (settings.table.planet, settings.table.role) = (run.planet, run.role);
    let Json(job) = reply(service.clone(), move |muster| {
        let (deck, theirs) = (run.deck.find(muster)?, run.vs.map(|vs| vs.find(muster)).transpose()?);
        let against = match (&theirs, fights_back) {
            (Some(theirs), true) => Against::Deck(theirs),
            (Some(theirs), false) => Against::Dummy(theirs),
            (None, false) => Against::Nobody,
            (None, true) => return Err(Failure::bad_input("\"vs\" must name the opposing deck")),
        };
        muster.start(muster.prepare_test(&deck, against, settings)?)
    })
    .await?;
    let awaited = Awaited(service.0, job);
    loop {
        if let JobStatus::Finished(report) = awaited.0.test_status(job)? {
            return Ok((*report).map(|report| ((&report).into(), report.findings))?);
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

fn mismatch() -> Refusal {
    Failure::new(FailureKind::Unavailable, "the simulator gave another kind of result").into()
}

/// Play a deck against another.
#[utoipa::path(post, path = "/sim", request_body = Run, responses((status = OK, body = SimReport), (status = "4XX", body = Refusal), (status = SERVICE_UNAVAILABLE, body = Refusal)))]
pub(super) async fn sim(service: Service, Body(run): Body<Run>) -> Reply<SimReport> {
    let (run, Findings::Simulation(findings)) = play(service, run, true).await? else { return Err(mismatch()) };
    Ok(Json(SimReport { findings, run }))
}

/// See how fast a deck wins when nothing fights back.
#[utoipa::path(post, path = "/goldfish", request_body = Run, responses((status = OK, body = GoldfishReport), (status = "4XX", body = Refusal), (status = SERVICE_UNAVAILABLE, body = Refusal)))]
pub(super) async fn goldfish(service: Service, Body(run): Body<Run>) -> Reply<GoldfishReport> {
    let (run, Findings::Goldfish(findings)) = play(service, run, false).await? else { return Err(mismatch()) };
    Ok(Json(GoldfishReport { findings, run }))
}
