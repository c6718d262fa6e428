//! Runs one chronicled game, a decision at a time.

use super::SittingError;
use crate::{
    Agent,
    horus_heresy::{
        agents::Ending,
        cards::{ByPlayer, CardRef, Player},
        log::{Entry, Printed},
        rules::{Action, Actions, Chronicle, Game, Outcome},
    },
    lab::Experiment,
    run::{Chance, Random},
};
use muster_card_data::{Card, PrintedStat, ability::Place, language::tree::Stat};

pub struct Host<'e> {
    pub experiment: &'e Experiment,
    pub game: Game<'e>,
    pub choices: Vec<u16>,
    /// Who made each choice.
    pub choosers: Vec<Player>,
    /// What happened before the first choice, and after each.
    pub entries: Vec<Vec<Entry>>,
    number: u64,
    chronicle: &'e Chronicle,
    /// The agents' own, as they are in a simulation at the start of the game.
    randoms: ByPlayer<Random>,
}

impl<'e> Host<'e> {
    pub fn new(experiment: &'e Experiment, number: u64, chronicle: &'e Chronicle) -> Self {
        let mut chance = Chance::of_game(experiment.plan().settings.seed, number);
        let game = Game::chronicled(&experiment.matchups()[0], &mut chance, Some(chronicle));
        let (randoms, choices, choosers) = (ByPlayer([chance.stream(), chance.stream()]), Vec::new(), Vec::new());
        let mut host = Self { experiment, game, choices, choosers, entries: Vec::new(), number, chronicle, randoms };
        host.settle();
        host
    }

    /// A whole game between the plan's agents.
    pub fn log_of(experiment: &Experiment, number: u64) -> (Ending, Vec<Entry>) {
        let chronicle = Chronicle::default();
        let mut host = Host::new(experiment, number, &chronicle);
        host.play_on([false; 2]);
        let (game, decisions) = (&host.game, host.choices.len() as u64);
        let outcome = game.outcome().unwrap_or(Outcome::Draw);
        let ending = Ending { outcome, turn: game.turn(), attacker: game.attacker(), limits: game.limits(), decisions };
        (ending, host.entries.concat())
    }

    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Actions::new();
        self.game.list_actions(&mut actions);
        actions.to_vec()
    }

    /// Takes every action that is the only one.
    fn settle(&mut self) {
        let mut actions = Actions::new();
        while self.game.apply(&mut actions, |_, legal| if legal.len() == 1 { 0 } else { usize::MAX }).is_ok() {}
        self.entries.push(self.chronicle.take());
    }

    pub fn choose(&mut self, choice: usize) -> Result<(), SittingError> {
        let player = self.game.to_act().ok_or(SittingError::Over)?;
        self.game.apply(&mut Actions::new(), |_, _| choice).map_err(|_| SittingError::Illegal)?;
        self.choices.push(choice as u16);
        self.choosers.push(player);
        self.settle();
        Ok(())
    }

    pub fn ask(&self, agent: Agent, random: &mut Random) -> Option<usize> {
        Some(agent.choose(self.game.view(self.game.to_act()?), &self.actions(), random))
    }

    /// The same whenever the game is at this point.
    pub fn fresh_random(&self) -> Random {
        let seed = self.experiment.plan().settings.seed;
        Chance::of_game(!seed.wrapping_add(self.choices.len() as u64), self.number).stream()
    }

    /// Lets the agents play until a person must choose.
    pub fn play_on(&mut self, people: [bool; 2]) {
        let settings = &self.experiment.plan().settings;
        let mut randoms = if self.choices.is_empty() {
            self.randoms.clone()
        } else {
            ByPlayer([(); 2].map(|()| self.fresh_random()))
        };
        while let Some(player) = self.game.to_act().filter(|&player| !people[player as usize])
            && let Some(choice) =
                self.ask([settings.agent, settings.opposing_agent][player as usize], &mut randoms[player])
        {
            self.choose(choice).expect("agents choose among the actions that they are given");
        }
    }

    pub fn card(&self, card: CardRef) -> &'e Card {
        self.experiment.card(card)
    }
}

impl Experiment {
    fn card(&self, card: CardRef) -> &Card {
        self.pool.get(self.matchups()[0].card_id(card)).expect("a matchup is made of its pool's cards")
    }

    /// Every physical card. Iron Sky's log names none.
    pub(crate) fn printed_cards(&self) -> Vec<Printed> {
        let Some(matchup) = self.matchups().first() else { return Vec::new() };
        let printed = |own: CardRef| {
            let (card, face) = (self.card(own), matchup.face(own));
            let [ability, command] = Place::BOTH.map(|place| place.text_of(card).unwrap_or_default().to_owned());
            let variable = |stat: Stat| match PrintedStat::of(card, stat.field())? {
                PrintedStat::Number(_) => None,
                printed => Some((stat.field().to_owned(), printed.to_string())),
            };
            let number = |stat| if variable(stat).is_some() { 0 } else { face.stat(stat) };
            Printed {
                id: own.piece(),
                owner: own.owner().seat(),
                name: card.name.clone(),
                kind: card.kind().unwrap_or_default().to_owned(),
                flags: face.stat(Stat::Flags),
                firepower: number(Stat::Firepower),
                assault: number(Stat::Assault),
                speed: number(Stat::Speed),
                armor: number(Stat::Armor),
                die: face.stat(Stat::Die),
                keywords: card.list("keywords").map(str::to_owned).collect(),
                ability,
                command,
                variable: [Stat::Firepower, Stat::Assault, Stat::Speed, Stat::Armor]
                    .into_iter()
                    .filter_map(variable)
                    .collect(),
            }
        };
        Player::BOTH.into_iter().flat_map(|player| matchup.cards_of(player)).map(printed).collect()
    }
}
