//! Sets up a position from short descriptions of cards, and plays in it by name.
//!
//! A card is its name, then any of these after a `|`: a field with its value (`armor 3`, `command T: …`), and
//! where it starts (`charging`, `locked`, `hand`, `deck`, `discard`, `fleet`, `middle`, `right`, `face-down`).
//! Unless told otherwise it is a unit with armor 1, die 1 and no other numbers, ready at the left sector. Decks are
//! listed from the top.

pub use super::super::{Action::*, SectorRef::*};
use super::super::{task::Task, *};
pub use crate::horus_heresy::cards::Player::{First as Me, Second as Enemy};
use crate::{
    horus_heresy::{Matchup, Table, cards::*},
    lab::Opponent,
    run::Chance,
};
pub use muster_card_data::language::tree::{Position::*, Stat};
use muster_card_data::{Deck, DeckEntry, GameId, Pool, Row, merge, packs};

pub struct Scene {
    pub game: Game<'static>,
    names: Vec<(CardRef, String)>,
}

pub fn pool_of(descriptions: &[&str]) -> Pool {
    let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
    let defaults = [
        ("type", "unit"),
        ("flags", "0"),
        ("firepower", "0"),
        ("assault", "0"),
        ("speed", "0"),
        ("armor", "1"),
        ("die", "1"),
    ];
    let row = |description: &&str| {
        let mut parts = description.split('|');
        let name = ("name", parts.next().unwrap());
        Row::read(
            game,
            1,
            defaults
                .into_iter()
                .chain([name])
                .chain(parts.filter_map(|part| part.split_once(' '))),
        )
        .unwrap()
    };
    let merged = merge(game, &[], &descriptions.iter().map(row).collect::<Vec<_>>());
    assert_eq!(merged.problems, []);
    Pool::new(game.clone(), merged.cards)
}

pub fn apply<const W: usize>(game: &mut Game<W>, action: Action) -> Result<(), Illegal> {
    game.apply(&mut Actions::new(), |_, legal| {
        legal.iter().position(|listed| *listed == action).unwrap_or(usize::MAX)
    })
}

fn name_of(description: &str) -> &str {
    description.split('|').next().unwrap()
}

pub const SECTORS: [&str; 3] = [
    "Left|type sector|planet Test|requirement 2",
    "Middle|type sector|planet Test|requirement 3",
    "Right|type sector|planet Test|requirement 2",
];

/// The battle step of turn 1 at the left sector. I am the attacker, and it is my turn to act.
pub fn battle(mine: &[&str], theirs: &[&str]) -> Scene {
    Scene::laid_out(SECTORS, mine, theirs).fighting()
}

/// The same, and I hold a card called Order with this command line.
pub fn holding(command: &str, mine: &[&str], theirs: &[&str]) -> Scene {
    let order = format!("Order|hand|command {command}");
    battle(&[mine, &[order.as_str()]].concat(), theirs)
}

/// The start of the battle phase of turn 1, with me as the attacker.
pub fn battle_phase(mine: &[&str], theirs: &[&str]) -> Scene {
    Scene::laid_out(SECTORS, mine, theirs).choosing_battles()
}

impl Scene {
    pub fn laid_out(sectors: [&str; 3], mine: &[&str], theirs: &[&str]) -> Self {
        let pool = pool_of(&[&sectors, mine, theirs].concat());
        let decks = [mine, theirs].map(|cards| {
            let mut deck = Deck::new("Test", GameId::horus_heresy());
            deck.entries
                .extend(cards.iter().map(|card| DeckEntry::named(name_of(card), 1, "main")));
            pool.resolve(&mut deck);
            deck
        });
        let opponent = if theirs.is_empty() {
            Opponent::Nobody
        } else {
            Opponent::Deck(&decks[1])
        };
        let matchup = Box::leak(Box::new(
            Matchup::new(&pool, &decks[0], opponent, &Table::default(), &Default::default()).unwrap(),
        ));
        assert_eq!(matchup.ignored, []);

        let mut chance = Chance::of_game(0, 0);
        let mut scene = Self {
            game: Game::unstarted(matchup, &mut chance, None),
            names: Vec::new(),
        };
        scene.game.turn = 1;
        for (player, descriptions) in [(Me, mine), (Enemy, theirs)] {
            // A matchup numbers a deck's cards in the order of their ids.
            let mut order: Vec<usize> = (0..descriptions.len()).collect();
            order.sort_by_key(|&index| &pool.named(name_of(descriptions[index])).next().unwrap().id);
            scene.game.decks[player].clear();
            for (index, description) in descriptions.iter().enumerate() {
                let number = order.iter().position(|&listed| listed == index).unwrap();
                scene.place(CardRef::new(player, number as u8), description);
            }
        }
        scene
    }

    fn place(&mut self, card: CardRef, description: &str) {
        self.names.push((card, name_of(description).to_owned()));
        let game = &mut self.game;
        let says = |word| description.split('|').skip(1).any(|part| part == word);
        let positions = [
            ("locked", &mut game.locked),
            ("charging", &mut game.charging),
            ("face-down", &mut game.face_down),
        ];
        for (word, position) in positions {
            *position |= says(word).then_some(card).into();
        }
        let [left, middle, right] = &mut game.sectors.0;
        let zones = [
            ("hand", &mut game.hand),
            ("discard", &mut game.discard),
            ("fleet", &mut game.fleet),
            ("middle", middle),
            ("right", right),
        ];
        match zones.into_iter().find(|(word, _)| says(word)) {
            Some((_, zone)) => zone.insert(card),
            None if says("deck") => game.decks[card.owner()].insert(0, card.number()),
            None => left.insert(card),
        }
    }

    pub fn fighting(mut self) -> Self {
        self.game.battle.fighting = true;
        self.game.battle.joined = true;
        self.game.fought_over = Some(Left);
        self.game
            .then([Task::BattleAction(Me), Task::ChooseBattle(Enemy), Task::EndTurn]);
        self
    }

    pub fn choosing_battles(mut self) -> Self {
        self.game
            .then([Task::ChooseBattle(Me), Task::ChooseBattle(Enemy), Task::EndTurn]);
        self.game.advance();
        self
    }

    pub fn card(&self, name: &str) -> CardRef {
        self.copies(name)
            .first()
            .unwrap_or_else(|| panic!("no card is called {name}"))
    }

    fn copies(&self, name: &str) -> CardSet {
        self.names
            .iter()
            .filter(|(_, known)| known == name)
            .map(|(card, _)| *card)
            .collect()
    }

    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Actions::new();
        self.game.list_actions(&mut actions);
        actions.to_vec()
    }

    /// The names of the cards that can be chosen now, in alphabetical order.
    pub fn choices(&self) -> Vec<&str> {
        let offered = self.actions();
        let mut names: Vec<&str> = self
            .names
            .iter()
            .filter(|(card, _)| offered.contains(&Choose(*card)))
            .map(|(_, name)| name.as_str())
            .collect();
        names.sort_unstable();
        names
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) -> &mut Self {
        let applied = apply(&mut self.game, action);
        assert_eq!(
            applied,
            Ok(()),
            "legal: {:?} at {:?}",
            self.actions(),
            self.game.tasks.last()
        );
        self
    }

    /// Takes the first legal action that `wanted` accepts, after any passes that are the only choice.
    #[track_caller]
    fn act_when(&mut self, wanted: impl Fn(&Action) -> bool) -> &mut Self {
        while self.actions() == [Pass] {
            self.act(Pass);
        }
        let action = self.actions().into_iter().find(wanted);
        self.act(action.unwrap_or_else(|| panic!("not among {:?} at {:?}", self.actions(), self.game.tasks.last())))
    }

    #[track_caller]
    fn with(&mut self, verb: fn(CardRef) -> Action, name: &str) -> &mut Self {
        let copies = self.copies(name);
        self.act_when(|action| copies.into_iter().any(|card| verb(card) == *action))
    }

    #[track_caller]
    pub fn choose(&mut self, name: &str) -> &mut Self {
        self.with(Choose, name)
    }

    #[track_caller]
    pub fn shoot(&mut self, unit: &str, target: &str) -> &mut Self {
        self.with(Shoot, unit).choose(target)
    }

    #[track_caller]
    pub fn assault(&mut self, unit: &str, target: &str) -> &mut Self {
        self.with(Assault, unit).choose(target)
    }

    #[track_caller]
    pub fn charge(&mut self, unit: &str) -> &mut Self {
        self.with(Charge, unit)
    }

    fn plays(&self, name: &str) -> impl Fn(&Action) -> bool + use<> {
        let copies = self.copies(name);
        let sector = name == "Left";
        move |action| matches!(action, Play(used) if used.card.map_or(sector, |card| copies.contains(card)))
    }

    #[track_caller]
    pub fn play(&mut self, name: &str) -> &mut Self {
        self.act_when(self.plays(name))
    }

    pub fn can_play(&self, name: &str) -> bool {
        self.actions().iter().any(self.plays(name))
    }

    #[track_caller]
    pub fn pass(&mut self) -> &mut Self {
        self.act(Pass)
    }

    /// Both players pass until the battle action is over, or something else must be decided.
    pub fn resolve(&mut self) -> &mut Self {
        while matches!(self.game.tasks.last(), Some(Task::Window(_) | Task::Block)) {
            self.pass();
        }
        self
    }

    /// The same, and reactions that are not optional resolve on the way.
    pub fn settle(&mut self) -> &mut Self {
        while matches!(self.game.tasks.last(), Some(Task::Window(_) | Task::Block)) {
            let actions = self.actions();
            self.act(if actions.contains(&Pass) { Pass } else { actions[0] });
        }
        self
    }

    /// Both players pass to the end of the battle, and events resolve in any order.
    pub fn end_battle(&mut self) -> &mut Self {
        while self.game.battle.fighting {
            self.pass();
        }
        while matches!(self.game.tasks.last(), Some(Task::ResolveDue(..))) {
            self.act(self.actions()[0]);
        }
        self
    }

    pub fn is_battle_action_of(&self, player: Player) -> bool {
        self.game.tasks.last() == Some(&Task::BattleAction(player))
    }

    pub fn stat(&self, name: &str, stat: Stat) -> i32 {
        self.game.stat(self.card(name), stat)
    }

    pub fn position(&self, name: &str) -> muster_card_data::language::tree::Position {
        self.game.position(self.card(name))
    }

    /// The names in a zone, in alphabetical order.
    pub fn names(&self, zone: CardSet) -> Vec<&str> {
        let mut names: Vec<&str> = self
            .names
            .iter()
            .filter(|(card, _)| zone.contains(*card))
            .map(|(_, name)| name.as_str())
            .collect();
        names.sort_unstable();
        names
    }

    pub fn discarded(&self) -> Vec<&str> {
        self.names(self.game.discard)
    }

    pub fn hand(&self, player: Player) -> Vec<&str> {
        self.names(self.game.hand.of(player))
    }

    /// From the top.
    pub fn deck(&self, player: Player) -> Vec<&str> {
        let cards = self.game.decks[player]
            .iter()
            .rev()
            .map(|&number| CardRef::new(player, number));
        cards.flat_map(|card| self.names(Some(card).into())).collect()
    }

    pub fn flags(&self, player: Player) -> i32 {
        self.game.flags(player)
    }

    pub fn at(&self, sector: SectorRef) -> Vec<&str> {
        self.names(self.game.sectors[sector])
    }
}

pub const NONE: [&str; 0] = [];
