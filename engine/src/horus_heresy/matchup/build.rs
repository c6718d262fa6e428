//! Turns cards and decks into a [`Matchup`], or into the whole list of what is missing.

use super::{builder::Builder, face::STATS, planets::*, *};
use crate::{
    Unplayable,
    horus_heresy::{SectorBattle, Table, cards::MAX_DECK},
    lab::Opponent,
};
use muster_card_data::{Card, Deck, Pool, text::listed};

impl Matchup {
    /// `deck` and any opposing deck must have been resolved against `pool`.
    pub fn new(
        pool: &Pool,
        deck: &Deck,
        opponent: Opponent,
        table: &Table,
        reading: &Reading,
    ) -> Result<Self, Unplayable> {
        Self::with_read_cards(pool, deck, opponent, table, reading, &ReadCards::new(pool))
    }

    /// As [`Self::new`], but it does not parse the cards of `already_read` again. Parsing costs as much as ten games.
    pub fn with_read_cards(
        pool: &Pool,
        deck: &Deck,
        opponent: Opponent,
        table: &Table,
        reading: &Reading,
        already_read: &ReadCards,
    ) -> Result<Self, Unplayable> {
        let mut faults = Vec::new();
        let (theirs, passive) = match opponent {
            Opponent::Nobody => (None, true),
            Opponent::Dummy(deck) => (Some(deck), true),
            Opponent::Deck(deck) => (Some(deck), false),
        };
        let decks =
            [Some(deck), theirs].map(|deck| deck.map(|deck| cards_of(pool, deck, &mut faults)).unwrap_or_default());
        let planets = chosen_planets(pool, table.planet.as_deref()).unwrap_or_else(|fault| {
            faults.push(fault.to_string());
            Vec::new()
        });
        if !faults.is_empty() {
            return Err(Unplayable(faults));
        }

        let mut builder = Builder::new(already_read, table.role, passive, reading);
        for (player, cards) in Player::BOTH.into_iter().zip(&decks) {
            builder.add_deck(player, cards);
        }
        for (name, sectors) in planets {
            builder.add_planet(name, [0, 1, 2].map(|index| sectors[index]));
        }
        Ok(builder.finish())
    }

    /// A card of a force is taken out of the deck behind it, if that has a copy left.
    pub fn of_battle(
        pool: &Pool,
        battle: &SectorBattle<Deck>,
        role: Option<Role>,
        reading: &Reading,
    ) -> Result<Self, Unplayable> {
        let mut faults = Vec::new();
        let forces = battle.forces.each_ref().map(|force| cards_of(pool, force, &mut faults));
        let mut decks = battle.decks.each_ref().map(|deck| {
            if deck.size() == 0 {
                Vec::new()
            } else {
                cards_of(pool, deck, &mut faults)
            }
        });
        let sector = lone_sector(pool, &battle.sector).map_err(|fault| faults.push(fault.to_string()));
        let mut placed = CardSet::EMPTY;
        for ((player, force), deck) in Player::BOTH.into_iter().zip(&forces).zip(&mut decks) {
            for copies in force.chunk_by(|one, other| one.id == other.id) {
                let start = deck.partition_point(|card| card.id < copies[0].id);
                let held = deck[start..].iter().take_while(|card| card.id == copies[0].id).count();
                deck.splice(start..start, copies.iter().skip(held).copied());
                placed |= (start..start + copies.len())
                    .take_while(|&place| place < MAX_DECK)
                    .map(|place| CardRef::new(player, place as u8))
                    .collect();
            }
            if deck.len() > MAX_DECK {
                faults.push(format!("a side may have {MAX_DECK} cards in all, with its deck"));
            }
        }
        let Ok(sector) = sector else {
            return Err(Unplayable(faults));
        };
        Unplayable::if_any(faults)?;

        let none_read = ReadCards::new(pool);
        let mut builder = Builder::new(&none_read, role, false, reading);
        Player::BOTH
            .into_iter()
            .zip(&decks)
            .for_each(|(player, cards)| builder.add_deck(player, cards));
        builder.add_planet(sector.text("planet").unwrap_or_default(), [sector; 3]);
        let first = if battle.opponent_starts {
            Player::Second
        } else {
            Player::First
        };
        Ok(Self {
            lone_battle: Some(LoneBattle { placed, first }),
            ..builder.finish()
        })
    }
}

/// The fields that play needs, and whose values are unknown.
pub fn unknown_values(card: &Card) -> Vec<&'static str> {
    let needed = std::iter::once("type").chain(STATS.map(|stat| stat.field()));
    needed.filter(|field| card.is_unknown(field)).collect()
}

/// One item a copy, in an order that does not depend on how the list was written.
fn cards_of<'a>(pool: &'a Pool, deck: &Deck, faults: &mut Vec<String>) -> Vec<&'a Card> {
    let mut report = |fault: String| {
        if !faults.contains(&fault) {
            faults.push(fault);
        }
    };
    match deck.size() as usize {
        0 => report(format!("{} has no cards", deck.name)),
        1..=MAX_DECK => {}
        size => report(format!(
            "{} has {size} cards, and the simulator takes {MAX_DECK} at most",
            deck.name
        )),
    }
    let mut cards = Vec::new();
    for entry in deck.counted() {
        let Some(card) = pool.card_of(entry) else {
            let near = pool.near(&entry.name);
            let hint = if near.is_empty() {
                String::new()
            } else {
                format!(" (did you mean {}?)", listed(&near, "or"))
            };
            let mend = if entry.card.is_some() {
                "it was deleted, and can be brought back with undo"
            } else {
                "import it or correct the name"
            };
            report(format!("{}: unknown card in {}; {mend}{hint}", entry.name, deck.name));
            continue;
        };
        let missing = unknown_values(card);
        if card.kind() == Some("sector") {
            report(format!(
                "{}: a sector cannot be played from a deck; remove it",
                card.name
            ));
        } else if !missing.is_empty() {
            report(format!("{}: fill in its {}", card.name, listed(&missing, "and")));
        }
        cards.extend(std::iter::repeat_n(card, (entry.count as usize).min(MAX_DECK)));
    }
    cards.sort_by_key(|card| &card.id);
    cards
}

fn chosen_planets<'a>(pool: &'a Pool, wanted: Option<&str>) -> Result<Vec<(&'a str, Vec<&'a Card>)>, PlanetError> {
    let mut all = sectors_by_planet(pool).into_iter();
    let Some(wanted) = wanted else {
        let complete: Vec<_> = all
            .filter(|(name, sectors)| planet_fault(name, sectors).is_none())
            .take(u8::MAX.into())
            .collect();
        return if complete.is_empty() {
            Err(PlanetError::NoPlanet)
        } else {
            Ok(complete)
        };
    };
    let unknown = || PlanetError::UnknownPlanet {
        wanted: wanted.to_owned(),
        known: planets(pool),
    };
    let (name, sectors) = all.find(|(name, _)| same_name(name, wanted)).ok_or_else(unknown)?;
    planet_fault(name, &sectors).map_or(Ok(vec![(name, sectors)]), Err)
}
