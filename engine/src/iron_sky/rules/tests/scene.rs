//! A game set up by hand, in Europe, whose territories are joined like this:
//!
//! 1: 2 3 4, orbit 1, America 4 · 2: 1 5, orbit 1, America 6 7 · 3: 1 6, orbit 2, Asia 3 · 4: 1 5 6
//! 5: 2 4 7, orbits 2 3 · 6: 3 4 7, orbit 3, Asia 1 · 7: 5 6, Asia 2. They are worth 2, 1, 1, 4, 2, 2 and 1.

pub(super) use crate::iron_sky::{
    Faction::{Reich, Uwc},
    OptionalRule::{
        *, {self},
    },
    Preset,
    clash::{Shift, Tactic},
    pieces::{CommandKind::*, *},
    rules::{state::*, *},
};
use crate::{
    iron_sky::{
        Options, Setup,
        clash::CombatCard,
        setup::{CardNumber, MeterStep},
    },
    run::Chance,
};
use enumset::EnumSet;
use muster_card_data::{GameId, packs};

pub const EUROPE: u8 = 1;
/// The Blitz-meter of a scene. Each step has the UWC's Money, the Reich's Command Points, and then each one's Victory Points.
const METER: [[u8; 4]; 8] = [
    [3, 5, 5, 0],
    [2, 6, 4, 2],
    [2, 6, 3, 3],
    [2, 6, 2, 5],
    [2, 7, 2, 6],
    [1, 7, 1, 7],
    [1, 7, 1, 8],
    [1, 8, 0, 9],
];

pub fn eu(number: u8) -> Place {
    Place::territory(EUROPE, number - 1)
}

pub fn america(number: u8) -> Place {
    Place::territory(0, number - 1)
}

pub fn orbit(sector: u8) -> Place {
    Place::orbit(EUROPE, sector - 1)
}

pub fn seat(faction: Faction) -> Seat {
    Seat {
        continent: EUROPE,
        faction,
    }
}

pub fn march(from: Place, to: Place, tiles: u8) -> Target {
    Target::Move {
        added: 0,
        from,
        to,
        tiles,
    }
}

pub fn all_at(place: Place, units: u8) -> Target {
    Target::Units([(place, units), (place, 0)])
}

pub fn samples(players: u32, rules: &[OptionalRule], [reich, uwc]: [usize; 2]) -> Setup {
    let pack = packs::of(&GameId::iron_sky()).unwrap();
    let of = |faction, place| {
        pack.decks
            .iter()
            .filter(|deck| Faction::of(&pack.pool, deck) == Some(faction))
            .nth(place)
    };
    Setup::new(
        &pack.pool,
        of(Reich, reich).unwrap(),
        of(Uwc, uwc),
        Options::new(players, rules.to_vec()),
    )
    .unwrap()
}

/// With Special Commands, and with America too for four players. Besides the box's cards there is a plain card for each
/// Command, which costs 1 in money or Command Points, and a Combat card for any squares.
pub fn scene(players: u32, rules: &[OptionalRule]) -> Game<'static> {
    let mut setup = samples(players, &[rules, &[SpecialCommands]].concat(), [0, 0]);
    let step = |[money, command, uwc, reich]: [u8; 4]| MeterStep {
        income: [[command, 0], [money, 1]],
        points: [reich, uwc],
    };
    setup.world.meters = [METER.map(step); 3];
    for (team, currency) in setup.teams.iter_mut().zip([Currency::Command, Currency::Money]) {
        team.commands
            .extend(EnumSet::<CommandKind>::all().iter().map(|command_kind| CommandCard {
                name: "Plain".to_owned(),
                command_kinds: command_kind.into(),
                cost: 1,
                currency,
                amount: None,
                political_bonus: 0,
                is_special: false,
                effect: String::new(),
            }));
        team.combat.extend((0..64).map(|number: usize| {
            let name: String = [1, 4, 16]
                .map(|place| ['.', 'H', 'D', 'R'][number / place % 4])
                .iter()
                .collect();
            CombatCard {
                tactic: Tactic::Balanced,
                squares: [name.parse().unwrap(); 2],
                name,
            }
        }));
    }
    let setup = Box::leak(Box::new(setup));
    let log = &*Box::leak(Box::default());
    let games = (0..).map(|seed| Game::new(setup, Chance::of_game(seed, 0).stream(), Some(log)));
    let mut game = { games }
        .find(|game| game.continents.contains(&EUROPE) && (players == 6 || !game.continents.contains(&2)))
        .unwrap();
    for player in game.players.iter_mut() {
        player.hand = Vec::new();
        player.operation = None;
    }
    game.act_as(Reich);
    game
}

impl Game<'_> {
    /// With 5 of each resource.
    pub fn act_as(&mut self, faction: Faction) {
        self.active = seat(faction);
        self.stage = Stage::Command;
        self.player_mut(seat(faction)).resources = [5, if faction == Uwc { 5 } else { 0 }];
    }

    pub fn put(&mut self, place: Place, faction: Faction, units: usize) {
        self.army_mut(place, faction).tiles = std::iter::repeat_n(place.continent(), units).collect();
        self.update_holder(place);
    }

    /// The Reich alone.
    pub fn occupy(&mut self, place: Place, units: usize) {
        self.put(place, Uwc, 0);
        self.put(place, Reich, units);
    }

    /// The Reich's, and the UWC's.
    pub fn units(&self, place: Place) -> [usize; 2] {
        [Reich, Uwc].map(|faction| self.army(place, faction).tiles.len())
    }

    /// The Occupation and the Destruction tokens.
    pub fn meter(&self) -> [u8; 2] {
        [self.tokens(EUROPE).occupation, self.tokens(EUROPE).destruction]
    }

    pub fn purse(&self, faction: Faction) -> [u8; 2] {
        self.player(seat(faction)).resources
    }

    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.list_actions(&mut actions);
        actions
    }

    pub fn take(&mut self, action: Action) {
        assert!(
            self.actions().contains(&action),
            "{action:?} is not among {:?}",
            self.actions()
        );
        self.apply(action);
    }

    pub fn take_first(&mut self, is_wanted: impl Fn(&Action) -> bool) {
        self.apply(self.actions().into_iter().find(is_wanted).expect("no such action"));
    }

    /// Makes a card that fits the active player's only one.
    pub fn hold_card(&mut self, fits: impl Fn(&CommandCard) -> bool) {
        let card = self
            .setup
            .team(self.active.faction)
            .commands
            .iter()
            .position(fits)
            .unwrap();
        self.player_mut(self.active).hand = vec![card as CardNumber];
    }

    /// The box's Special Command, or else the plain card.
    pub fn hold(&mut self, command_kind: CommandKind) {
        self.hold_card(|card| card.command_kinds == command_kind && (card.is_special || card.name == "Plain"));
    }

    pub fn targets(&mut self, command_kind: CommandKind) -> Vec<Target> {
        self.hold(command_kind);
        self.actions()
            .into_iter()
            .filter_map(|action| {
                if let Action::Command { target, .. } = action {
                    Some(target)
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn choose_target(&mut self, at: Target) {
        self.take_first(|action| matches!(action, Action::Command { target, .. } if *target == at));
    }

    pub fn cast(&mut self, command_kind: CommandKind, at: Target) {
        self.hold(command_kind);
        self.choose_target(at);
    }

    pub fn stack(&mut self, seat: Seat, squares: &str) {
        let card = self
            .setup
            .team(seat.faction)
            .combat
            .iter()
            .position(|card| card.name == squares)
            .unwrap();
        self.player_mut(seat).combat.deck.push(card as CardNumber);
    }

    /// Both lay the card with these squares from the top of their decks.
    pub fn lay_cards(&mut self, attack: &str, defence: &str) {
        for (role, squares) in [(1, defence), (0, attack)] {
            assert_eq!(self.to_act(), Some(self.fight.seats[role]));
            self.stack(self.fight.seats[role], squares);
            self.take(Action::Fight(Source::Top));
        }
    }

    /// Everyone passes until a new turn of this faction.
    pub fn pass_until(&mut self, faction: Faction) {
        for waiting in [faction, !faction] {
            while self.active.faction == waiting && self.to_act().is_some() {
                self.take(Action::Pass);
            }
        }
    }
}
