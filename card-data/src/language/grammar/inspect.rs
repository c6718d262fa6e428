//! Walks a part of an ability's tree to find which cards and rolls it refers to.

use super::*;

/// The cards and quantities that occur in some parts of a tree.
#[derive(Default)]
pub(super) struct Contents {
    pub cards: Vec<Referent>,
    /// The cards that are looked at as if they were one: for a stat, or in a condition.
    pub single_cards: Vec<Referent>,
    pub has_x: bool,
    /// It reads one of the ability's own rolls.
    pub reads_roll: bool,
    pub has_d6: bool,
    pub has_chosen_sector: bool,
}

impl Contents {
    pub fn of_effects(effects: &[Effect]) -> Self {
        let mut contents = Self::default();
        for effect in effects {
            contents.effect(effect);
        }
        contents
    }

    pub fn of_condition(condition: &Condition) -> Self {
        let mut contents = Self::default();
        contents.condition(condition);
        contents
    }

    pub fn of_amount(amount: &Amount) -> Self {
        let mut contents = Self::default();
        contents.amount(amount);
        contents
    }

    pub fn has(&self, mention: Mention) -> bool {
        self.cards.contains(&Referent::Named(mention))
    }

    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        self.cards.iter().filter_map(|card| {
            if let Referent::Named(mention) = card {
                Some(*mention)
            } else {
                None
            }
        })
    }

    fn effect(&mut self, effect: &Effect) {
        match effect.target() {
            Some(Target::Known(card)) => self.card(*card),
            Some(Target::All(filter, _)) => self.filter(filter),
            Some(Target::Chosen(choice, _)) => {
                self.amount(&choice.count);
                self.filter(&choice.filter);
            }
            None => {}
        }
        if let Some(amount) = effect.amount() {
            let earlier = self.single_cards.len();
            self.amount(amount);
            // In the amount of a change, each of the changed cards is meant in turn.
            let changed = effect.target().map(Target::referent);
            let in_amount = self.single_cards.split_off(earlier);
            self.single_cards
                .extend(in_amount.into_iter().filter(|card| Some(*card) != changed));
        }
        match effect {
            Effect::If { condition, .. } => self.condition(condition),
            Effect::Change(
                _,
                Change::Move {
                    to: Destination::Chosen,
                    ..
                },
            ) => self.has_chosen_sector = true,
            _ => {}
        }
        for part in effect.parts() {
            self.effect(part);
        }
    }

    fn card(&mut self, card: Referent) {
        if !self.cards.contains(&card) {
            self.cards.push(card);
        }
    }

    fn single_card(&mut self, card: Referent) {
        self.card(card);
        self.single_cards.push(card);
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Compare(left, _, right) => {
                self.amount(left);
                self.amount(right);
            }
            Condition::Is(card, filter) | Condition::Was(card, filter) => {
                self.single_card(*card);
                self.filter(filter);
            }
            Condition::Destroyed(card) => self.card(*card),
            Condition::Not(inner) => self.condition(inner),
            Condition::All(parts) | Condition::Any(parts) => {
                for part in parts {
                    self.condition(part);
                }
            }
            _ => {}
        }
    }

    fn amount(&mut self, amount: &Amount) {
        match &amount.of {
            Quantity::Rolled | Quantity::RolledBy(_) => self.reads_roll = true,
            Quantity::D6 => self.has_d6 = true,
            Quantity::X => self.has_x = true,
            Quantity::Stat(card, _) => self.single_card(*card),
            Quantity::Count(filter) | Quantity::Total(filter, _) => self.filter(filter),
            Quantity::Excess(two) | Quantity::Difference(two) | Quantity::Greater(two) | Quantity::Lesser(two) => {
                for amount in two.iter() {
                    self.amount(amount);
                }
            }
            Quantity::Half { of, .. } => self.amount(of),
            _ => {}
        }
    }

    fn filter(&mut self, filter: &Filter) {
        match filter.zone {
            Zone::Among(cards) => self.card(cards),
            Zone::ChosenSector => self.has_chosen_sector = true,
            _ => {}
        }
        for quality in &filter.qualities {
            self.quality(quality);
        }
    }

    fn quality(&mut self, quality: &Quality) {
        match quality {
            Quality::Stat(_, _, amount) => self.amount(amount),
            Quality::Is(card) | Quality::CopyOf(card) => self.card(*card),
            Quality::Fighting(filter) => self.filter(filter),
            Quality::Not(inner) => self.quality(inner),
            Quality::All(parts) | Quality::Any(parts) => {
                for part in parts {
                    self.quality(part);
                }
            }
            _ => {}
        }
    }
}

/// Whether a condition asks for a number to be rolled, and `roll` is such a number.
pub(super) fn is_met_by_roll(condition: &Condition, roll: i32) -> bool {
    match condition {
        Condition::Compare(left, comparison, right) => {
            *left == Amount::of(Quantity::Rolled) && right.of == Quantity::Nothing && comparison.holds(roll, right.plus)
        }
        Condition::All(parts) => parts.iter().all(|part| is_met_by_roll(part, roll)),
        Condition::Any(parts) => parts.iter().any(|part| is_met_by_roll(part, roll)),
        _ => false,
    }
}

/// Whether an effect, or one inside it, introduces the cards of this mention.
pub(super) fn introduces(effect: &Effect, mention: Mention) -> bool {
    effect.any_part(&|part| {
        part.mention() == Some(mention) || matches!(part, Effect::ForEach { card, .. } if *card == mention)
    })
}

/// Whether an effect, or one inside it, changes or repeats the roll that a modifier is played on.
pub(super) fn changes_roll(effect: &Effect) -> bool {
    effect.any_part(&|part| {
        matches!(
            part,
            Effect::AddToRoll(_) | Effect::SetRoll(_) | Effect::Reroll | Effect::SettleTest { .. }
        )
    })
}
