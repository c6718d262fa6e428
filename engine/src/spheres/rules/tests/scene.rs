//! A game set up by hand on the bundled map.

pub(super) use crate::spheres::{
    rules::{Action, Game, Stage},
    setup::{FactionId, Setup},
    world::Special,
};
use crate::{Agent, map_game::SpaceId, run::Chance, tests::plan_on_map};
use muster_card_data::{GameId, packs};

pub const RED: FactionId = 0;
pub const BLUE: FactionId = 1;
pub const YELLOW: FactionId = 2;

pub fn setup(players: usize, options: &[&str]) -> Setup {
    let game = GameId::new("spheres");
    let mut plan = plan_on_map(&game, players, Agent::Random);
    plan.options = options.iter().map(|&option| option.to_owned()).collect();
    Setup::new(&packs::of(&game).unwrap().pool, &plan).unwrap()
}

/// Red's turn in round 1, on a map that has only these armies. Red takes the next few turns too.
pub fn scene(players: usize, armies: &[(FactionId, &str, u16)]) -> Game<'static> {
    let setup = Box::leak(Box::new(setup(players, &[])));
    let mut game = Game::new(setup, Chance::of_game(0, 0).stream(), None);
    game.stage = Stage::Act;
    game.rounds.number = 1;
    game.rounds.turn_deck = vec![RED; 5];
    for &(faction, name, units) in armies {
        game.set_army(game.space(name), faction, units);
    }
    game
}

impl Game<'_> {
    pub fn space(&self, name: &str) -> SpaceId {
        self.setup
            .world
            .geography
            .all()
            .find(|&space| self.setup.name_of(space) == name)
            .expect(name)
    }

    pub fn army(&self, name: &str) -> (Option<FactionId>, u16) {
        (self.owner(self.space(name)), self.units_at(self.space(name)))
    }

    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.list_actions(&mut actions);
        actions
    }

    #[track_caller]
    pub fn take(&mut self, action: Action) {
        assert!(
            self.actions().contains(&action),
            "{action:?} is not among {:?}",
            self.actions()
        );
        self.apply(action);
    }

    /// How many units may move, and how many may attack, from one space to another.
    pub fn steps(&self, start: &str, end: &str) -> [Vec<u16>; 2] {
        let wanted = (self.space(start), self.space(end));
        let mut steps = [Vec::new(), Vec::new()];
        for action in self.actions().into_iter().rev() {
            match action {
                Action::Move { from, to, units } if (from, to) == wanted => steps[0].push(units),
                Action::Attack { from, to, units } if (from, to) == wanted => steps[1].push(units),
                _ => {}
            }
        }
        steps
    }

    #[track_caller]
    pub fn go(&mut self, from: &str, to: &str, units: u16) {
        self.take(Action::Move {
            from: self.space(from),
            to: self.space(to),
            units,
        });
    }

    /// Fights one round, with a unit for each of the attacker's dice. On a special die, 1 is blank, 3 blocks and 5 kills.
    #[track_caller]
    pub fn fight(&mut self, from: &str, to: &str, attack: &[u8], defence: &[u8], special: &[u8]) {
        self.fixed_dice = [attack, defence, special].concat().into_iter().rev().collect();
        self.take(Action::Attack {
            from: self.space(from),
            to: self.space(to),
            units: attack.len() as u16,
        });
        assert!(self.fixed_dice.is_empty(), "fewer dice were rolled");
    }

    pub fn give_all(&mut self, faction: FactionId, names: &[&str]) {
        for name in names {
            self.set_army(self.space(name), faction, 1);
        }
    }

    /// Ends the round as things stand.
    pub fn end_round(&mut self) {
        self.rounds.turn_deck.clear();
        self.begin_turn();
    }
}
