//! Reads cards' values, and keeps track of what is missing and what is only practice data.

use crate::iron_sky::{clash::*, pieces::*};
use enumset::{EnumSet, EnumSetType};
use muster_card_data::{Card, GameId, Pool, Provenance, packs, text::whole_number};
use std::collections::BTreeSet;

pub struct CardReader<'p> {
    pub pool: &'p Pool,
    pub faults: Vec<String>,
    /// The types of card from which a practice value has been read.
    pub practice: BTreeSet<String>,
}

pub fn is_bundled(card: &Card) -> bool {
    packs::of(&GameId::iron_sky()).is_some_and(|pack| pack.pool.get(&card.id).is_some())
}

impl<'p> CardReader<'p> {
    pub fn new(pool: &'p Pool) -> Self {
        Self {
            pool,
            faults: Vec::new(),
            practice: BTreeSet::new(),
        }
    }

    pub fn refuse(&mut self, fault: String) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    pub fn all(&self, kind: &'static str) -> impl Iterator<Item = &'p Card> + use<'p> {
        self.pool.cards().iter().filter(move |card| card.kind() == Some(kind))
    }

    pub fn of_faction(&self, kind: &'static str, faction: Faction) -> Vec<&'p Card> {
        self.all(kind)
            .filter(|card| card.text("faction").and_then(named) == Some(faction))
            .collect()
    }

    /// The cards that the owner has added stand in for the bundled ones, once there are `enough`.
    pub fn own_or_bundled(cards: Vec<&'p Card>, enough: impl Fn(&[&Card]) -> bool) -> Vec<&'p Card> {
        let (bundled, own): (Vec<&Card>, Vec<&Card>) = cards.iter().partition(|card| is_bundled(card));
        [own, bundled].into_iter().find(|cards| enough(cards)).unwrap_or(cards)
    }

    /// `None` if the field is empty, or with a fault if it cannot be read as `what`.
    pub fn optional<T>(&mut self, card: &Card, field: &str, what: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        if card.is_unknown(field) {
            return None;
        }
        let text = card.values.get(field)?.to_string();
        if card.provenance_of(field) == Provenance::Practice {
            self.practice.insert(card.kind().unwrap_or_default().to_owned());
        }
        read(&text).or_else(|| {
            self.refuse(format!(
                "{}: its {field} must be {what}, not \"{text}\"",
                self.pool.unambiguous_name(card)
            ));
            None
        })
    }

    pub fn required<T>(&mut self, card: &Card, field: &str, what: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        if !card.values.contains_key(field) || card.is_unknown(field) {
            self.refuse(format!("{}: fill in its {field}", self.pool.unambiguous_name(card)));
        }
        self.optional(card, field, what, read)
    }

    pub fn number(&mut self, card: &Card, field: &str) -> u8 {
        self.required(card, field, "a number from 0 to 99", number_below_100)
            .unwrap_or(0)
    }

    pub fn word<T: EnumSetType + Into<&'static str>>(&mut self, card: &Card, field: &str) -> Option<T> {
        self.required(card, field, "one that this type of card can have", named)
    }

    /// Numbers from 1 to `most`, as places from 0.
    pub fn numbers(&mut self, card: &Card, field: &str, most: u8) -> Vec<u8> {
        let read = |text: &str| {
            items(text)
                .flat_map(str::split_whitespace)
                .map(|word| place(word, most))
                .collect()
        };
        self.optional(card, field, &format!("a list of numbers from 1 to {most}"), read)
            .unwrap_or_default()
    }

    pub fn territories(&mut self, card: &Card, field: &str) -> Vec<Place> {
        let one = |item: &str| {
            let (name, number) = item.split_once(' ')?;
            Some(Place::territory(continent(name)?, place(number.trim(), TERRITORIES)?))
        };
        self.optional(card, field, "a list such as Europe 1, Asia 7", |text| {
            items(text).map(one).collect()
        })
        .unwrap_or_default()
    }

    pub fn combat_card(&mut self, card: &Card) -> Option<CombatCard> {
        let what = "three squares, each H (hit), D (double hit), R (repel) or . (empty)";
        let [attack, defence] =
            ["attack", "defence"].map(|field| self.required(card, field, what, |text| text.parse().ok()));
        Some(CombatCard {
            name: card.name.clone(),
            tactic: self.word(card, "tactic")?,
            squares: [attack?, defence?],
        })
    }

    /// A faction's Combat cards.
    pub fn bank(&self, faction: Faction) -> Vec<&'p Card> {
        Self::own_or_bundled(self.of_faction("combat", faction), |cards| cards.len() >= 48)
    }

    pub fn command_card(&mut self, card: &Card, faction: Faction) -> Option<CommandCard> {
        let open = |text: &str| named::<CommandKind>(text).filter(|command_kind| command_kind.is_open_to(faction));
        let what = format!("a Command of the {faction}");
        let command_kind = self.required(card, "action", &what, open);
        let other = self.optional(card, "or_action", &what, open);
        let coins = if faction == Faction::Reich {
            "command"
        } else {
            "money, political or either"
        };
        let currency = self.required(card, "paid_in", coins, |text| {
            named::<Currency>(text).filter(|&currency| (currency == Currency::Command) == (faction == Faction::Reich))
        });
        let [amount, bonus] = ["amount", "political_bonus"].map(|field| {
            self.optional(card, field, "a number from 0 to 6", |text| {
                number_below_100(text).filter(|number| *number <= 6)
            })
            .filter(|number| *number > 0)
        });
        let cost = self.number(card, "cost");
        let command_kinds = command_kind.into_iter().chain(other).collect::<EnumSet<_>>();
        if command_kinds.contains(CommandKind::Bombing) && amount.is_none() {
            self.refuse(format!("{}: fill in its amount", card.name));
        }
        let political_bonus = if faction == Faction::Uwc { bonus.unwrap_or(0) } else { 0 };
        let is_special = card.kind() == Some("special command");
        Some(CommandCard {
            name: card.name.clone(),
            command_kinds,
            cost,
            currency: currency?,
            amount,
            political_bonus,
            is_special,
            effect: card.text("effect").unwrap_or_default().to_owned(),
        })
    }

    pub fn secret_operation(&mut self, card: &Card) -> Option<SecretOperation> {
        let objective = self.word(card, "action")?;
        let targets = self.territories(card, "targets");
        if objective == Objective::TerritoryOfInterest
            && !(0..3).all(|continent| targets.iter().any(|target| target.continent() == continent))
        {
            self.refuse(format!(
                "{}: its targets must name a territory on each continent",
                self.pool.unambiguous_name(card)
            ));
        }
        Some(SecretOperation {
            name: card.name.clone(),
            effect: card.text("effect").unwrap_or_default().to_owned(),
            objective,
            targets,
        })
    }
}

fn number_below_100(text: &str) -> Option<u8> {
    whole_number(text)
        .filter(|number| (0..100).contains(number))
        .map(|number| number as u8)
}

fn place(text: &str, most: u8) -> Option<u8> {
    number_below_100(text)
        .filter(|number| (1..=most).contains(number))
        .map(|number| number - 1)
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty())
}

pub fn continent(name: &str) -> Option<u8> {
    CONTINENTS
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name))
        .map(|place| place as u8)
}
