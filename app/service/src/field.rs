//! Keeps each game's field, and gives it to the studies.

use crate::{Entrant, Muster, database_failure, decks::samples, pool_of};
use muster_card_data::{Deck, Game, GameId};
use muster_engine::{
    Features,
    lab::{Findings, Settings, Study, questions::can_meet},
};
use muster_model::{
    Failure, FailureKind,
    decks::DeckKey,
    field::{Field, FieldChoices, FieldDeck, Weight},
};
use serde::{Deserialize, Serialize};

/// With the decks under test and a few more opponents, this stays within the limit of a study.
const MAX_DECKS: usize = 20;

/// One deck of a field, as it is stored. A saved deck is played in its latest version.
#[derive(Serialize, Deserialize)]
struct Member {
    deck: DeckKey,
    weight: Weight,
}

fn setting_key(game: &GameId) -> String {
    format!("field:{game}")
}

fn sample_decks(game: &GameId) -> impl Iterator<Item = FieldDeck> {
    let of_game = samples().filter(move |(_, deck)| deck.game == *game);
    of_game.map(|(key, deck)| FieldDeck::new(key, deck.name.clone(), Weight::ONE))
}

impl Muster {
    pub fn field(&self, game: &GameId) -> Result<Field, Failure> {
        let (entrants, deleted) = self.chosen_field(game)?;
        let mut field = Field::default();
        field.is_own = !entrants.is_empty();
        field.deleted = deleted;
        field.decks = if field.is_own {
            let shown = |(key, entrant): (DeckKey, Entrant)| FieldDeck::new(key, entrant.deck.name, entrant.weight);
            entrants.into_iter().map(shown).collect()
        } else {
            sample_decks(game).collect()
        };
        Ok(field)
    }

    /// The field of each game that has a simulator, and the other decks that could be in it.
    pub fn field_choices(&self) -> Result<Vec<FieldChoices>, Failure> {
        let saved = self.store.deck_names().map_err(database_failure)?;
        let catalog = self.catalog()?;
        let games = catalog.pools().iter().map(|pool| pool.game());
        let choices = |game: &Game| {
            let own = saved.iter().filter(|deck| deck.game == game.id);
            let own = own.map(|deck| FieldDeck::new(DeckKey::Saved(deck.id), deck.name.clone(), Weight::ONE));
            Ok(FieldChoices::new(
                game,
                self.field(&game.id)?,
                own.chain(sample_decks(&game.id)).collect(),
            ))
        };
        games
            .filter(|game| Features::of(&game.id).has_simulator())
            .map(choices)
            .collect()
    }

    /// The decks that the player has chosen, and the number of others that have since been deleted.
    fn chosen_field(&self, game: &GameId) -> Result<(Vec<(DeckKey, Entrant)>, u32), Failure> {
        let name = pool_of(&*self.catalog()?, game)?.game().name.clone();
        if !Features::of(game).has_simulator() {
            return Err(Failure::bad_input(format!(
                "{name} has no simulator, so it has no field"
            )));
        }
        let stored = self.store.setting(&setting_key(game)).map_err(database_failure)?;
        let members: Vec<Member> = serde_json::from_str(stored.as_deref().unwrap_or("[]")).map_err(|error| {
            Failure::bad_input(format!(
                "the saved field of {name} is damaged ({error}); set it again, or reset it"
            ))
        })?;
        let mut entrants = Vec::new();
        let mut deleted = 0;
        for Member { deck, weight } in members {
            match self.deck_for_editing(&deck) {
                Ok(open) => entrants.push((deck, Entrant::from(open).with_weight(weight))),
                Err(failure) if failure.kind == FailureKind::NotFound => deleted += 1,
                Err(failure) => return Err(failure),
            }
        }
        Ok((entrants, deleted))
    }

    /// The decks of the player's own field that `deck` can play against.
    pub(crate) fn own_opponents(&self, deck: &Deck) -> Result<Vec<Entrant>, Failure> {
        if !Features::of(&deck.game).has_simulator() {
            return Ok(Vec::new());
        }
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        let entrants = self.chosen_field(&deck.game)?.0.into_iter().map(|(_, entrant)| entrant);
        Ok(entrants.filter(|other| can_meet(pool, deck, &other.deck)).collect())
    }

    /// The opponents of `deck`, unless the player names others: the player's own field, or else the sample decks.
    pub fn usual_field(&self, deck: &Deck) -> Result<Vec<Entrant>, Failure> {
        let own = self.own_opponents(deck)?;
        if own.is_empty() {
            self.sample_field(deck)
        } else {
            Ok(own)
        }
    }

    /// Adds the usual field to the opponents that were `named`. With `no_samples`, the named ones stand alone. If none
    /// was named either, the opponents are the player's own field without its sample decks.
    pub fn field_with(&self, deck: &Deck, mut named: Vec<Entrant>, no_samples: bool) -> Result<Vec<Entrant>, Failure> {
        if no_samples {
            if named.is_empty() {
                named = self.own_opponents(deck)?;
                named.retain(|entrant| !entrant.is_sample());
            }
            return Ok(named);
        }
        for usual in self.usual_field(deck)? {
            match named.iter_mut().find(|entrant| entrant.is_same_deck(&usual)) {
                Some(entrant) => *entrant = usual,
                None => named.push(usual),
            }
        }
        Ok(named)
    }

    /// Makes these decks the field of their game. One that came from a file is saved first. If any of them cannot be
    /// played, nothing is changed.
    pub fn set_field(&self, decks: Vec<(Entrant, Weight)>) -> Result<Field, Failure> {
        let Some((first, _)) = decks.first() else {
            return Err(Failure::bad_input("a field needs at least one deck"));
        };
        if decks.len() > MAX_DECKS {
            return Err(Failure::bad_input(format!("a field holds {MAX_DECKS} decks at most")));
        }
        let game = first.deck.game.clone();
        for (place, (entrant, _)) in decks.iter().enumerate() {
            let name = &entrant.deck.name;
            if decks[..place].iter().any(|(other, _)| other.is_same_deck(entrant)) {
                return Err(Failure::bad_input(format!(
                    "{name} is named twice; give it a greater weight instead"
                )));
            }
            if entrant.deck.game != game {
                return Err(Failure::bad_input(format!(
                    "{name} and {} are decks of different games",
                    first.deck.name
                )));
            }
            let alone = Study::Goldfish {
                deck: entrant.clone(),
                dummy: None,
            };
            self.prepare_test(alone, Settings::new(1, 1))?;
        }
        let mut members = Vec::new();
        for (entrant, weight) in decks {
            let deck = match entrant.key {
                Some(key) => key,
                None => self.save_once(&entrant.deck)?,
            };
            members.push(Member { deck, weight });
        }
        let stored = serde_json::to_string(&members).expect("it is plain data");
        self.store.set(&setting_key(&game), &stored).map_err(database_failure)?;
        self.field(&game)
    }

    /// As [`Self::set_field`], from a form that gives each deck's weight as it was typed.
    pub fn set_typed_field(&self, decks: Vec<(DeckKey, String)>) -> Result<Field, Failure> {
        let read = |(key, weight): (DeckKey, String)| {
            let open = self.deck_for_editing(&key)?;
            let weight = Weight::typed(&weight, &open.deck.name)?;
            Ok((open.into(), weight))
        };
        self.set_field(decks.into_iter().map(read).collect::<Result<_, Failure>>()?)
    }

    /// Makes the sample decks the field again. The decks of the old field stay saved.
    pub fn reset_field(&self, game: &GameId) -> Result<Field, Failure> {
        if Features::of(game).has_simulator() {
            self.store.set(&setting_key(game), "[]").map_err(database_failure)?;
        }
        self.field(game)
    }

    /// Saves the opponents that were built, and makes them the field.
    pub fn adopt_field(&self, findings: &Findings) -> Result<Field, Failure> {
        let Findings::BuiltField(built) = findings else {
            return Err(Failure::bad_input("that result is not a field"));
        };
        self.set_field(
            built
                .decks
                .iter()
                .map(|deck| (deck.list.clone().into(), Weight::ONE))
                .collect(),
        )
    }

    /// Saves a deck as a new one, unless an earlier call has saved the same cards under its name, numbered or not.
    pub(crate) fn save_once(&self, deck: &Deck) -> Result<DeckKey, Failure> {
        let deck = self.resolved(deck)?;
        let has_its_name = |name: &str| {
            let number = name.strip_prefix(&deck.name);
            number.is_some_and(|number| number.is_empty() || number.trim_start().parse::<u32>().is_ok())
        };
        for saved in self.store.deck_names().map_err(database_failure)? {
            let key = DeckKey::Saved(saved.id);
            if saved.game == deck.game
                && has_its_name(&saved.name)
                && self
                    .deck_for_editing(&key)
                    .is_ok_and(|open| open.deck.entries == deck.entries)
            {
                return Ok(key);
            }
        }
        self.create_deck(&deck)
    }
}
