//! All that is fixed before a game on a map begins.

use super::{MapModule, MapPairing};
use crate::{Agent, Features, Unplayable, registry};
use muster_card_data::{Card, Deck, Game, Pool, packs, text::listed};
use serde::{Deserialize, Serialize};

/// It needs no database, and gives the same game on any machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapPlan {
    game: Game,
    cards: Vec<Card>,
    /// The text of the map's file. It is empty for a game whose map is made of cards.
    pub map: String,
    pub seats: Vec<MapSeat>,
    /// The keys of the [`GameOption`]s that are on.
    pub options: Vec<String>,
    /// Whether the game is played on a real board, and Muster only keeps track of it.
    pub is_companion: bool,
    pub seed: u64,
    /// Which of the seed's games it is, from 0.
    pub number: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MapSeat {
    /// With `None`, a person sits there.
    pub agent: Option<Agent>,
    /// With `None` in a game that has decks, one is dealt.
    pub deck: Option<Deck>,
}

/// What can be chosen before a game, with a given map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    pub map_name: String,
    /// Where the map's values come from.
    pub map_note: String,
    pub seat_counts: Vec<usize>,
    pub usual_seat_count: usize,
    /// It is empty if the seats have only numbers.
    pub seat_names: Vec<String>,
    pub options: Vec<GameOption>,
    pub has_decks: bool,
    /// Whether the host sees everything, acts for any team and corrects the game.
    pub has_game_master: bool,
    pub has_companion: bool,
    /// The type of the cards that make up the map, if it is made of cards.
    pub map_card_type: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameOption {
    pub key: &'static str,
    pub label: String,
    pub is_usual: bool,
}

impl GameOption {
    /// One that is usually off.
    pub(crate) fn new(key: &'static str, label: impl Into<String>) -> Self {
        Self {
            key,
            label: label.into(),
            is_usual: false,
        }
    }
}

impl Offer {
    pub fn usual_options(&self) -> Vec<String> {
        let usual = self.options.iter().filter(|option| option.is_usual);
        usual.map(|option| option.key.to_owned()).collect()
    }
}

impl MapPlan {
    /// A plan with the bundled map, and no seats or options yet.
    pub fn new(pool: &Pool, seed: u64) -> Self {
        let mut cards = pool.cards().to_vec();
        for card in &mut cards {
            card.printings = Vec::new();
            card.scan = None;
        }
        Self {
            game: pool.game().clone(),
            cards,
            map: packs::map_of(&pool.game().id).unwrap_or_default().to_owned(),
            seats: Vec::new(),
            options: Vec::new(),
            is_companion: false,
            seed,
            number: 0,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn has(&self, option: &str) -> bool {
        self.options.iter().any(|key| key == option)
    }

    /// For each seat, whether a person sits there.
    pub fn people(&self) -> Vec<bool> {
        self.seats.iter().map(|seat| seat.agent.is_none()).collect()
    }

    pub fn has_game_master(&self) -> bool {
        self.module().is_ok_and(MapModule::has_game_master)
    }

    fn module(&self) -> Result<&'static dyn MapModule, Unplayable> {
        let modules = registry::modules(&self.game.id);
        let name = &self.game.name;
        if self.is_companion {
            let refusal = || Unplayable::because(format!("{name} has no companion for a real board"));
            modules.companion.ok_or_else(refusal)
        } else {
            let refusal = || Unplayable::because(format!("{name} is not played on a map"));
            modules.map.ok_or_else(refusal)
        }
    }

    fn pool(&self) -> Pool {
        Pool::new(self.game.clone(), self.cards.clone())
    }

    /// Reads the map, and says either what it offers or all that is wrong with it.
    pub fn offer(&self) -> Result<Offer, Unplayable> {
        Ok(Offer {
            has_game_master: self.has_game_master(),
            has_companion: registry::modules(&self.game.id).companion.is_some(),
            ..self.module()?.offer(&self.pool(), &self.map)?
        })
    }

    /// Says what is wrong with the seats and options that a player has chosen.
    pub fn check(&self) -> Result<(), Unplayable> {
        let offer = self.offer()?;
        let game = &self.game.name;
        let features = Features::of(&self.game.id);
        let mut faults = Vec::new();
        if !offer.seat_counts.contains(&self.seats.len()) {
            let counts: Vec<String> = offer.seat_counts.iter().map(usize::to_string).collect();
            faults.push(format!("a game of {game} has {} seats", listed(&counts, "or")));
        }
        let mut agents = self.seats.iter().filter_map(|seat| seat.agent);
        if !agents.all(|agent| features.has_agent(agent)) {
            let known: Vec<&str> = features.agents.iter().map(|agent| agent.name()).collect();
            faults.push(format!("the agents for {game} are {}", listed(&known, "and")));
        }
        for deck in self.seats.iter().filter_map(|seat| seat.deck.as_ref()) {
            if !offer.has_decks {
                faults.push(format!("{game} is played without decks"));
                break;
            } else if deck.game != self.game.id {
                faults.push(format!("{} is not a deck for {game}", deck.name));
            }
        }
        let keys: Vec<&str> = offer.options.iter().map(|option| option.key).collect();
        for option in self.options.iter().filter(|option| !keys.contains(&option.as_str())) {
            faults.push(format!(
                "{game} has no option \"{option}\"; its options are {}",
                listed(&keys, "and")
            ));
        }
        Unplayable::if_any(faults)
    }

    pub(crate) fn pairing(&self) -> Result<Box<dyn MapPairing>, Unplayable> {
        self.module()?.set_up(&self.pool(), self)
    }
}
