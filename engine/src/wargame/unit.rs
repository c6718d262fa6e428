//! Reads a unit's values from its card, and a force from a typed list.

use super::chance::Roll;
use muster_card_data::{
    Card, CardId, Deck, DeckEntry, Pool, costs,
    text::{fold, listed, number_and_name, whole_number},
};

pub const RESOURCES: [&str; 3] = ["population", "steel", "uranium"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Land,
    Sea,
    Aircraft,
    Missile,
    Warhead,
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub id: CardId,
    pub name: String,
    pub class: Class,
    /// In [`RESOURCES`].
    pub cost: [u32; 3],
    pub attack: Option<Roll>,
    /// Against an airstrike. A unit that has it may aim its attack at aircraft.
    pub anti_air: Option<Roll>,
    pub is_anti_air_only: bool,
    /// On land, and at sea.
    pub strike: [Option<Roll>; 2],
    /// The hits in one round that destroy it.
    pub armor: usize,
    pub bombards: bool,
    pub is_ballistic: bool,
    /// Before a battle, at one kind of unit, if its force has the technology.
    pub opening: Option<(Roll, CardId)>,
    /// Its attack beside another kind of unit.
    pub aided: Option<(Roll, CardId)>,
    pub returns_on: Option<Roll>,
    pub carried_by: Option<CardId>,
    pub per_space: u32,
    pub capacity: u32,
}

pub fn is_technology(card: &Card) -> bool {
    card.kind() == Some("technology")
}

/// A number from a field that may be empty. A fault is added if it is anything else.
pub fn number(card: &Card, field: &str, most: u8, faults: &mut Vec<String>) -> Option<u8> {
    let text = card.values.get(field)?.to_string();
    let number = whole_number(text.trim_end_matches('+')).filter(|number| (1..=most.into()).contains(number));
    if number.is_none() {
        faults.push(format!("{}: its {field} must be from 1 to {most}, or empty", card.name));
    }
    number.map(|number| number as u8)
}

impl Unit {
    /// The unit with the least of these is usually lost first. `roll` is what it needs to hit in the fight at hand.
    pub fn order_of_loss(&self, roll: Option<Roll>) -> (u8, u32, bool, &CardId) {
        (
            7 - roll.unwrap_or(7),
            self.cost.iter().sum(),
            !self.is_anti_air_only,
            &self.id,
        )
    }

    pub fn is_fighter(&self) -> bool {
        self.class == Class::Aircraft && self.anti_air.is_some()
    }

    pub fn is_bomber(&self) -> bool {
        self.class == Class::Aircraft && self.strike.iter().any(Option::is_some)
    }

    /// With the technologies of `force`.
    pub fn read(pool: &Pool, card: &Card, force: &Deck, faults: &mut Vec<String>) -> Self {
        let is = |keyword: &str| card.list("keywords").any(|listed| fold(listed) == fold(keyword));
        let other = |field| Some(pool.named(card.text(field)?).next()?.id.clone());
        let [attack, anti_air, on_land, at_sea, opening, aided, returns_on] = [
            "attack",
            "anti_air",
            "strike_land",
            "strike_sea",
            "opening",
            "aided_attack",
            "returns_on",
        ]
        .map(|field| number(card, field, 6, faults));
        let [per_space, capacity] =
            ["per_space", "capacity"].map(|field| number(card, field, 99, faults).map(u32::from));
        let unknown = RESOURCES
            .into_iter()
            .chain(["type"])
            .filter(|field| card.is_unknown(field));
        faults.extend(unknown.map(|field| format!("{}: fill in its {field}", card.name)));
        let has_technology = other("opening_needs").is_none_or(|needed| force.copies(&needed) > 0);
        Self {
            id: card.id.clone(),
            name: card.name.clone(),
            class: match card.kind() {
                Some("land unit") => Class::Land,
                Some("sea unit") => Class::Sea,
                _ if is("Missile") => Class::Missile,
                _ if is("Warhead") => Class::Warhead,
                _ => Class::Aircraft,
            },
            cost: RESOURCES.map(|resource| costs::price(pool, force, card, resource)),
            attack,
            anti_air,
            is_anti_air_only: is("Anti-Air Only"),
            strike: [on_land, at_sea],
            armor: 1 + usize::from(is("Sturdy")),
            bombards: is("Bombardment"),
            is_ballistic: is("Ballistic"),
            opening: if has_technology {
                opening.zip(other("opening_at"))
            } else {
                None
            },
            aided: aided.zip(other("aided_by")),
            returns_on,
            carried_by: other("carried_by"),
            per_space: per_space.unwrap_or(1),
            capacity: capacity.unwrap_or(0),
        }
    }
}

/// `3 infantry, 2 tanks and HEAT`. With a number, `cruise missiles` are the units, and without one the technology.
pub fn read_force(pool: &Pool, name: &str, list: &str) -> Result<Deck, String> {
    let mut force = Deck::new(name, pool.game().id.clone());
    for item in list
        .split([',', ';', '+', '\n'])
        .flat_map(|part| part.split(" and "))
        .map(str::trim)
        .filter(|part| !part.is_empty())
    {
        let (count, name) = number_and_name(item).map_or((None, item), |(count, name)| (Some(count), name));
        let spellings = [
            name.to_owned(),
            name.trim_end_matches(['s', 'S']).to_owned(),
            format!("{} unit", name.trim_end_matches('s')),
        ];
        let cards = spellings.iter().flat_map(|spelling| pool.named(spelling));
        let card = cards
            .min_by_key(|card| count.is_some() && is_technology(card))
            .ok_or_else(|| match pool.near(name).as_slice() {
                [] => format!("no unit or technology is called \"{name}\""),
                near => format!(
                    "no unit or technology is called \"{name}\". Did you mean {}?",
                    listed(near, "or")
                ),
            })?;
        force.add(DeckEntry::of(card, count.unwrap_or(1), pool.game().main_section()));
    }
    Ok(force)
}
