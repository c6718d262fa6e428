//! A game set up by hand on a small map of Europe. After its first income, Russia has 20 steel and 5 oil.

pub(super) use crate::wargame::{
    orders::StateId,
    resources::Resource::{self, *},
    rules::{Action, Game, Setup, Task},
};
use crate::{
    log::Entry,
    map_game::SpaceId,
    run::Chance,
    wargame::{catalogue::Catalogue, scenario::Scenario},
};
use muster_card_data::{GameId, Pool, packs};

pub const RUSSIA: StateId = 0;
pub const GERMANY: StateId = 1;
pub const TURKEY: StateId = 2;
pub const EUROPE: &str = include_str!("europe.toml");

pub fn pool() -> &'static Pool {
    &packs::of(&GameId::new("wargame")).unwrap().pool
}

pub fn setup(map: &str, seats: u8, has_typed_dice: bool) -> Setup {
    let catalogue = Catalogue::read(pool()).unwrap();
    Setup {
        scenario: Scenario::read(map, &catalogue).unwrap(),
        catalogue,
        teams: (0..seats).collect(),
        has_typed_dice,
    }
}

/// Turn 1, after the game master has made these corrections. Every die is typed in.
pub fn scene(corrections: &str) -> Game<'static> {
    let setup = Box::leak(Box::new(setup(EUROPE, 3, true)));
    let mut game = Game::new(setup, Chance::of_game(0, 0).stream(), Some(Box::leak(Box::default())));
    game.correct(&format!("Note: a test.\n{corrections}")).unwrap();
    game
}

impl Game<'_> {
    pub fn space(&self, name: &str) -> SpaceId {
        self.geography()
            .all()
            .find(|&space| self.space_name(space) == name)
            .expect(name)
    }

    pub fn army(&self, state: StateId, space: &str) -> String {
        self.catalogue().in_words(&self.counts(state, self.space(space)))
    }

    pub fn holder(&self, space: &str) -> Option<StateId> {
        self.controller(self.space(space))
    }

    pub fn has(&self, state: StateId, resource: Resource) -> u32 {
        self.nation(state).stock[resource]
    }

    pub fn knows(&self, state: StateId, name: &str) -> bool {
        self.catalogue()
            .technologies_in(self.nation(state).known)
            .any(|technology| technology.name == name)
    }

    #[track_caller]
    pub fn orders(&mut self, state: StateId, text: &str) {
        self.turn_to(state);
        assert_eq!(self.deciding, state);
        self.write(text).unwrap();
    }

    /// Checks that orders are refused for this cause. The game stays as it is.
    #[track_caller]
    pub fn refuses(&self, state: StateId, text: &str, cause: &str) {
        let mut copy = self.clone();
        copy.turn_to(state);
        let faults = copy.write(text).expect_err(text);
        assert!(faults.len() == 1 && faults[0].contains(cause), "{faults:?}");
    }

    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.list_actions(&mut actions);
        actions
    }

    #[track_caller]
    pub fn take(&mut self, state: StateId, action: Action) {
        assert_eq!(self.deciding, state);
        assert!(
            self.actions().contains(&action),
            "{action:?} is not among {:?}",
            self.actions()
        );
        self.apply(action);
    }

    /// Every state ends its turn.
    pub fn end_orders(&mut self) {
        let turn = self.turn;
        while self.is_taking_orders() && self.turn == turn {
            self.apply(Action::EndTurn);
        }
    }

    #[track_caller]
    pub fn fire_at(&mut self, state: StateId, at: StateId) {
        self.take(state, Action::Fire { at, at_aircraft: false });
    }

    /// Checks which dice a state is asked for, and types them in.
    #[track_caller]
    pub fn roll(&mut self, state: StateId, needed: &str, faces: &str) {
        let Some(Task::Roll(volley)) = self.tasks.last() else {
            panic!("no dice are wanted: {:?}", self.tasks)
        };
        assert_eq!((volley.by, volley.dice_left().as_str()), (state, needed));
        self.write(faces).unwrap();
    }

    #[track_caller]
    pub fn loses(&mut self, chooser: StateId, name: &str) {
        let kind = self
            .catalogue()
            .kinds
            .iter()
            .position(|kind| kind.unit.name == name)
            .unwrap();
        self.take(chooser, Action::Lose(kind as u8));
    }

    /// The lines since this was last called.
    pub fn lines(&self) -> Vec<crate::Line> {
        let line = |entry| {
            if let Entry::Line(line) = entry {
                Some(line)
            } else {
                None
            }
        };
        self.log.unwrap().take().into_iter().filter_map(line).collect()
    }
}
