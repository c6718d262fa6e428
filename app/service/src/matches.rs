//! Matches: many games between agents, who take each seat in turn.

use crate::{Muster, logs::write_entries, pool_of, refusal_to_play, tables::sample_decks, testing::runner};
use muster_card_data::{Deck, GameId, Pool};
use muster_engine::{
    Agent, Features, Progress,
    lab::questions::can_meet,
    map_game::{MapSeat, Offer},
    matches::{Match, MatchResult},
};
use muster_model::Failure;
use std::io::Write;

pub struct MatchRequest {
    pub game: GameId,
    pub agents: Vec<Agent>,
    /// By seat. With none, the first two seats take sample decks, in a game that has decks.
    pub decks: Vec<Deck>,
    pub options: OptionChanges,
    pub games: u64,
    pub seed: u64,
}

/// The keys of the options to add to a game's usual ones, and of those to leave out.
#[derive(Clone, Debug, Default)]
pub struct OptionChanges {
    pub with: Vec<String>,
    pub without: Vec<String>,
}

impl OptionChanges {
    /// A key that the game does not have is kept, so that the check of the plan refuses it.
    pub fn applied_to(&self, offer: &Offer) -> Vec<String> {
        let is_known = |key: &String| offer.options.iter().any(|option| option.key == key);
        let mut options = offer.usual_options();
        options.extend(self.with.iter().cloned());
        options.retain(|key| !self.without.contains(key));
        options.extend(self.without.iter().filter(|key| !is_known(key)).cloned());
        options
    }
}

pub struct PreparedMatch(Match);

impl PreparedMatch {
    /// With a `log`, every game is written to that as JSON Lines.
    pub fn run(
        &self,
        threads: Option<usize>,
        progress: &Progress,
        log: Option<impl Write>,
    ) -> Result<MatchResult, Failure> {
        let runner = runner(threads, progress)?;
        let result = match log {
            Some(mut log) => self.0.run_logged(&runner, |entries| write_entries(&mut log, entries)),
            None => self.0.run(&runner),
        };
        result.map_err(Failure::bad_input)
    }
}

/// Adds sample decks until there are two that can meet.
fn with_samples(pool: &Pool, mut decks: Vec<Deck>) -> Vec<Deck> {
    for sample in sample_decks(&pool.game().id) {
        let fits = match &decks[..] {
            [] => true,
            [first] => first.name != sample.name && can_meet(pool, first, sample),
            _ => false,
        };
        if fits {
            decks.push(sample.clone());
        }
    }
    decks
}

impl Muster {
    pub fn prepare_match(&self, request: MatchRequest) -> Result<PreparedMatch, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &request.game)?;
        let name = &pool.game().name;
        let features = Features::of(&request.game);
        if request.decks.len() > request.agents.len() {
            return Err(Failure::bad_input("there are more decks than seats"));
        }
        let prepared = if features.has_map {
            let mut plan = self.map_plan(pool, request.seed)?;
            let offer = plan.offer().map_err(refusal_to_play)?;
            let decks = if offer.has_decks {
                with_samples(pool, request.decks)
            } else {
                request.decks
            };
            let mut decks = decks.into_iter();
            let seat = |&agent: &Agent| MapSeat {
                agent: Some(agent),
                deck: decks.next(),
            };
            plan.seats = request.agents.iter().map(seat).collect();
            plan.options = request.options.applied_to(&offer);
            Match::on_map(&plan, request.games)
        } else if !features.has_simulator() {
            return Err(Failure::bad_input(format!(
                "Muster has no rules for {name}, so agents cannot play it"
            )));
        } else if !request.options.with.is_empty() || !request.options.without.is_empty() {
            return Err(Failure::bad_input(format!("{name} has no optional rules")));
        } else {
            let decks = with_samples(pool, request.decks).try_into();
            let decks = decks.map_err(|_| Failure::bad_input(format!("a game of {name} takes two decks")))?;
            Match::of_decks(pool, decks, &request.agents, request.games, request.seed)
        };
        prepared.map(PreparedMatch).map_err(refusal_to_play)
    }
}
