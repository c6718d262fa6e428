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
    pieces::{Deed::*, *},
    rules::{state::*, *},
};
use crate::{
    iron_sky::{Options, Setup, clash::CombatCard, setup::CardNumber},
    run::Chance,
};
use enumset::EnumSet;
use muster_card_data::{GameId, packs};

pub const EUROPE: u8 = 1;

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
            .filter(|it| Faction::of(&pack.pool, it) == Some(faction))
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
    for (team, coin) in setup.teams.iter_mut().zip([Coin::Command, Coin::Money]) {
        team.commands
            .extend(EnumSet::<Deed>::all().iter().map(|deed| CommandCard {
                name: "Plain".to_owned(),
                deeds: deed.into(),
                cost: 1,
                coin,
                amount: None,
                political_bonus: 0,
                is_special: false,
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
    game.players.iter_mut().for_each(|player| {
        player.hand = Vec::new();
        player.operation = None;
    });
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
        self.settle(place);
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
    pub fn hold(&mut self, deed: Deed) {
        self.hold_card(|card| card.deeds == deed && (card.is_special || card.name == "Plain"));
    }

    pub fn targets(&mut self, deed: Deed) -> Vec<Target> {
        self.hold(deed);
        self.actions()
            .into_iter()
            .filter_map(|it| {
                if let Action::Command { target, .. } = it {
                    Some(target)
                } else {
                    None
                }
            })
            .collect()
    }

    pub fn aim(&mut self, at: Target) {
        self.take_first(|it| matches!(it, Action::Command { target, .. } if *target == at));
    }

    pub fn cast(&mut self, deed: Deed, at: Target) {
        self.hold(deed);
        self.aim(at);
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
