//! Keeps the progress chart and the turn deck for people who play on a real board. It knows who owns each territory, and
//! nothing of units or special cards.

use super::{
    rounds::{Rounds, leading, verdict_in_words},
    setup::{FactionId, PerFaction, Setup, colour},
    showing::Board,
};
use crate::{
    Agent, Level, Unplayable,
    log::{EventLog, Seat},
    map_game::{MapChoice, MapPlan, MapPrompt, MapRules, MapScene, Offer, SpaceId, Viewer},
    rules::{Ending, Rules, Team},
    run::{Chance, Random},
};
use muster_card_data::{Pool, text::counted};
use serde::{Deserialize, Serialize};

const HOW_TO_TAKE: &str = "To change a territory's owner, tap it on the map or in the list.";

/// The first seat keeps the chart for everyone.
pub struct Companion;

pub struct Tracked<'s> {
    setup: &'s Setup,
    random: Random,
    log: Option<&'s EventLog>,
    owners: Vec<Option<FactionId>>,
    /// By faction.
    starts: PerFaction<SpaceId>,
    rounds: Rounds,
    /// The turn card that is face up. There is none during a mobilisation.
    turn: Option<FactionId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// The next faction's start location.
    Start(SpaceId),
    Take {
        territory: SpaceId,
        by: Option<FactionId>,
    },
    /// Turns over the next turn card, or ends the round.
    Next,
    /// Takes up the optional tiebreaker, at the start of the last round or of a bonus round.
    UseTiebreaker,
}

impl Tracked<'_> {
    /// The faction whose start location is wanted next, until all have one.
    fn starting(&self) -> Option<FactionId> {
        self.setup.factions().nth(self.starts.len())
    }

    fn can_take_up_tiebreaker(&self) -> bool {
        let could_be_last_round = self.rounds.number >= self.setup.rounds();
        could_be_last_round && self.turn.is_none() && !self.rounds.uses_tiebreaker(self.setup)
    }

    fn tell(&self, level: Level, text: String) {
        if let Some(log) = self.log {
            log.tell(level, None, text);
        }
    }

    fn begin_round(&mut self) {
        let totals = self.setup.totals(&self.owners, &self.starts);
        self.rounds.begin_next(self.setup, &totals, &mut self.random, self.log);
        self.turn = None;
        for line in self.placings() {
            self.tell(Level::Detail, line);
        }
    }

    /// Who places how many units in this round, in order.
    fn placings(&self) -> Vec<String> {
        let territories = &self.owners[..self.setup.world.territories.len()];
        let placings = self.rounds.placings.iter();
        let able = placings.filter(|(faction, _)| territories.contains(&Some(*faction)));
        let line = |(&(faction, units), place): (&(FactionId, u32), u8)| {
            format!("{place}. {} places {}.", colour(faction), counted(units, "unit"))
        };
        able.zip(1..).map(line).collect()
    }

    fn next(&mut self) {
        self.turn = self.rounds.turn_deck.pop();
        if let Some(faction) = self.turn {
            return self.tell(Level::Battle, format!("{}'s turn", colour(faction)));
        }
        let totals = self.setup.totals(&self.owners, &self.starts);
        self.rounds.end(self.setup, &totals, self.log);
        if self.rounds.ending.is_none() {
            self.begin_round();
        }
    }

    fn in_words(&self, territory: SpaceId, by: Option<FactionId>) -> String {
        let name = self.setup.name_of(territory);
        match by {
            Some(faction) => format!("{} takes {name}", colour(faction)),
            None => format!("Nobody holds {name}"),
        }
    }

    fn choice(&self, action: Action) -> MapChoice {
        match action {
            Action::Start(start) => {
                let capital = self
                    .setup
                    .world
                    .territory(start)
                    .and_then(|territory| territory.capital.as_deref());
                MapChoice::new(format!(
                    "{} ({})",
                    capital.unwrap_or_default(),
                    self.setup.name_of(start)
                ))
                .at([start])
            }
            Action::Take { territory, by } => MapChoice::new(self.in_words(territory, by)).at([territory]),
            Action::Next if self.rounds.turn_deck.is_empty() => MapChoice::pass("End the round"),
            Action::Next => MapChoice::pass("Turn over the next turn card"),
            Action::UseTiebreaker => MapChoice::new("Use the optional tiebreaker from now on"),
        }
    }
}

impl Rules for Companion {
    type Pairing = Setup;
    type State<'p> = Tracked<'p>;
    type View<'s> = ();
    type Action = Action;
    type Actions = Vec<Action>;

    fn teams(setup: &Setup) -> &[Team] {
        &setup.teams
    }

    fn new_game<'p>(setup: &'p Setup, chance: &mut Chance, log: Option<&'p EventLog>) -> Tracked<'p> {
        Tracked {
            setup,
            random: chance.stream(),
            log,
            owners: vec![None; setup.world.geography.spaces.len()],
            starts: PerFaction::new(),
            rounds: Rounds::default(),
            turn: None,
        }
    }

    fn ending(game: &Tracked) -> Option<Ending> {
        game.rounds.ending
    }

    fn to_act(_: &Tracked) -> Seat {
        0
    }

    fn list_actions(game: &Tracked, actions: &mut Vec<Action>) {
        actions.clear();
        if game.starting().is_some() {
            let free = game
                .setup
                .world
                .capitals()
                .filter(|capital| !game.starts.contains(capital));
            actions.extend(free.map(Action::Start));
        } else if game.rounds.ending.is_none() {
            actions.push(Action::Next);
            if game.can_take_up_tiebreaker() {
                actions.push(Action::UseTiebreaker);
            }
            // The faction whose turn it is comes first.
            let mut takers: Vec<Option<FactionId>> = game.setup.factions().map(Some).chain([None]).collect();
            takers.sort_by_key(|taker| taker.is_none() || *taker != game.turn);
            for territory in 0..game.setup.world.territories.len() as SpaceId {
                let others = takers.iter().filter(|&&by| by != game.owners[usize::from(territory)]);
                actions.extend(others.map(|&by| Action::Take { territory, by }));
            }
        }
    }

    fn apply(game: &mut Tracked, action: Action) {
        match action {
            Action::Start(start) => {
                let faction = game.starts.len() as FactionId;
                game.owners[usize::from(start)] = Some(faction);
                game.starts.push(start);
                game.tell(
                    Level::Detail,
                    format!("{} starts in {}.", colour(faction), game.setup.name_of(start)),
                );
                if game.starting().is_none() {
                    game.begin_round();
                }
            }
            Action::Take { territory, by } => {
                game.owners[usize::from(territory)] = by;
                game.tell(Level::Detail, game.in_words(territory, by) + ".");
            }
            Action::Next => game.next(),
            Action::UseTiebreaker => {
                game.rounds.is_tiebreaker_agreed = true;
                game.tell(
                    Level::Detail,
                    "The players agree to use the optional tiebreaker.".to_owned(),
                );
            }
        }
    }

    fn view(_: &Tracked, _: Seat) {}

    /// An agent only turns the cards over.
    fn choose(_: Agent, _: (), _: &[Action], _: &mut Random) -> usize {
        0
    }
}

impl MapRules for Companion {
    fn offer(_: &Pool, map: &str) -> Result<Offer, Unplayable> {
        Setup::offer(map)
    }

    fn set_up(pool: &Pool, plan: &MapPlan) -> Result<Setup, Unplayable> {
        Setup::new(pool, plan)
    }

    fn team_names(setup: &Setup) -> Vec<String> {
        setup.seat_names()
    }

    fn seat_names(game: &Tracked) -> Vec<String> {
        game.setup.seat_names()
    }

    fn lay_out(game: &Tracked, _: Viewer) -> MapScene {
        let board = Board {
            setup: game.setup,
            owners: &game.owners,
            starts: &game.starts,
            rounds: &game.rounds,
        };
        board.scene(match game.turn {
            Some(faction) => format!("{}'s turn", colour(faction)),
            None => "Mobilisation".to_owned(),
        })
    }

    fn prompt(game: &Tracked, legal: &[Action]) -> MapPrompt {
        let (question, notes) = if let Some(faction) = game.starting() {
            let advice = "Deal the start location cards as the rulebook says, and tap the capital that it has kept.";
            (
                format!("Where does {} start?", colour(faction)),
                vec![advice.to_owned()],
            )
        } else if let Some(faction) = game.turn {
            let totals = game.setup.totals(&game.owners, &game.starts);
            let (leaders, verdict) = leading(game.setup, &totals, game.rounds.uses_tiebreaker(game.setup));
            let cards = counted(game.rounds.turn_deck.len() as u64, "more turn card");
            let notes = vec![
                format!("{HOW_TO_TAKE} This round has {cards}."),
                format!("As things stand, {}", verdict_in_words(&leaders, verdict)),
            ];
            (format!("{} takes a turn", colour(faction)), notes)
        } else if game.rounds.number == 1 {
            let advice = "Each faction puts 3 units on its start location, and places no others in the first round.";
            let notes = vec![advice.to_owned(), HOW_TO_TAKE.to_owned()];
            ("The turn deck is shuffled".to_owned(), notes)
        } else {
            let mut notes = game.placings();
            notes.push("Each special card that is discarded adds 1 unit.".to_owned());
            ("Place units in this order".to_owned(), notes)
        };
        let latest = game.turn.and_then(|faction| game.starts.get(usize::from(faction)));
        MapPrompt {
            question,
            notes,
            focus: latest.map(|&start| start.into()),
            choices: legal.iter().map(|&action| game.choice(action)).collect(),
            ..MapPrompt::default()
        }
    }
}
