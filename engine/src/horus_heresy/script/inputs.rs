//! Finds what a part of an ability depends on, such as X, a roll or an earlier choice of cards.

use muster_card_data::language::tree::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct Inputs {
    /// A bit for each mention.
    pub mentions: u8,
    pub changed: Option<Verb>,
    pub x: bool,
    /// A d6, or an earlier roll of the ability.
    pub roll: bool,
    pub sector: bool,
    /// How a card was.
    pub past: bool,
    /// A stat of a card that is named.
    pub stats: bool,
    pub positions: bool,
    /// How many cards there are of some kind.
    pub counts_cards: bool,
}

impl Inputs {
    pub fn of_amount(amount: &Amount) -> Self {
        Self::gathered(|inputs| inputs.amount(amount))
    }

    pub fn of_filter(filter: &Filter) -> Self {
        Self::gathered(|inputs| inputs.filter(filter))
    }

    pub fn of_choice(choice: &Choice) -> Self {
        Self::gathered(|inputs| inputs.choice(choice))
    }

    pub fn of_condition(condition: &Condition) -> Self {
        Self::gathered(|inputs| inputs.condition(condition))
    }

    /// The inputs of what an effect does, without those of finding its cards.
    pub fn of_change(effect: &Effect) -> Self {
        Self::gathered(|inputs| inputs.change(effect))
    }

    pub fn of_effects(effects: &[Effect]) -> Self {
        Self::gathered(|inputs| effects.iter().for_each(|effect| inputs.effect(effect)))
    }

    pub fn of_ability(ability: &Timed) -> Self {
        Self::gathered(|inputs| {
            for effect in ability.payments().chain(&ability.effects).chain(&ability.on_failure) {
                inputs.effect(effect);
            }
            ability
                .requires
                .iter()
                .for_each(|condition| inputs.condition(condition));
            if let X::Defined(x) = &ability.x {
                inputs.amount(x);
            }
        })
    }

    /// Whether it refers back to cards that the ability itself has named or changed.
    pub fn links_cards(self) -> bool {
        self.mentions >> Mention::FIRST.index() != 0 || self.changed.is_some()
    }

    pub fn names(self, mention: Mention) -> bool {
        self.mentions >> mention.index() & 1 == 1
    }

    fn gathered(gather: impl FnOnce(&mut Self)) -> Self {
        let mut inputs = Self::default();
        gather(&mut inputs);
        inputs
    }

    fn referent(&mut self, referent: Referent) {
        match referent {
            Referent::Named(mention) => self.mentions |= 1 << mention.index(),
            Referent::Changed(verb) => self.changed = Some(verb),
            Referent::This | Referent::Attacker | Referent::Defender => {}
        }
    }

    fn amount(&mut self, amount: &Amount) {
        match &amount.of {
            Quantity::X => self.x = true,
            Quantity::D6 | Quantity::Rolled | Quantity::RolledBy(_) => self.roll = true,
            Quantity::Stat(referent, _) => {
                self.stats = true;
                self.referent(*referent);
            }
            Quantity::Count(filter) | Quantity::Total(filter, _) => {
                let reads_stats = matches!(amount.of, Quantity::Total(..)) || filter.mentions(&|_| true);
                self.stats |= reads_stats && matches!(filter.zone, Zone::Among(_));
                self.counts_cards = true;
                self.filter(filter);
            }
            Quantity::Excess(pair) | Quantity::Difference(pair) | Quantity::Greater(pair) | Quantity::Lesser(pair) => {
                pair.iter().for_each(|part| self.amount(part));
            }
            Quantity::Half { of, .. } => self.amount(of),
            Quantity::Nothing
            | Quantity::ModifiedRoll
            | Quantity::OfEvent
            | Quantity::Flags(_)
            | Quantity::Requirement
            | Quantity::SectorsTaken(_)
            | Quantity::ActionsTaken(_)
            | Quantity::Turn => {}
        }
    }

    fn filter(&mut self, filter: &Filter) {
        match filter.zone {
            Zone::Among(referent) => self.referent(referent),
            Zone::ChosenSector => self.sector = true,
            _ => {}
        }
        filter.qualities.iter().for_each(|quality| self.quality(quality));
    }

    fn quality(&mut self, quality: &Quality) {
        match quality {
            Quality::Stat(_, _, amount) => self.amount(amount),
            Quality::Is(referent) | Quality::CopyOf(referent) => self.referent(*referent),
            Quality::Position(_) => self.positions = true,
            Quality::Fighting(filter) => self.filter(filter),
            Quality::Not(inner) => self.quality(inner),
            Quality::All(parts) | Quality::Any(parts) => parts.iter().for_each(|part| self.quality(part)),
            _ => {}
        }
    }

    fn choice(&mut self, choice: &Choice) {
        self.amount(&choice.count);
        self.filter(&choice.filter);
        if let Some(Limit::TotalAtMost(_, most)) = &choice.limit {
            self.amount(most);
        }
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Compare(left, _, right) => {
                self.amount(left);
                self.amount(right);
            }
            Condition::Is(referent, filter) | Condition::Was(referent, filter) => {
                self.past |= matches!(condition, Condition::Was(..));
                self.referent(*referent);
                self.filter(filter);
            }
            Condition::Destroyed(referent) => self.referent(*referent),
            Condition::Not(inner) => self.condition(inner),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|part| self.condition(part)),
            _ => {}
        }
    }

    fn change(&mut self, effect: &Effect) {
        if let Some(amount) = effect.amount() {
            self.amount(amount);
        }
        if let Effect::Change(_, Change::Grant(grant, _)) = effect
            && let Some(filter) = other_cards(grant)
        {
            self.filter(filter);
        }
    }

    fn effect(&mut self, effect: &Effect) {
        match effect.target() {
            Some(Target::Known(referent)) => self.referent(*referent),
            Some(Target::All(filter, _)) => self.filter(filter),
            Some(Target::Chosen(choice, _)) => self.choice(choice),
            None => {}
        }
        self.change(effect);
        match effect {
            Effect::If { condition, .. } => self.condition(condition),
            Effect::Change(
                _,
                Change::Move {
                    to: Destination::Chosen,
                    ..
                },
            ) => self.sector = true,
            _ => {}
        }
        effect.parts().for_each(|part| self.effect(part));
    }
}

/// The description of the cards that a grant holds against, or for.
pub fn other_cards(grant: &Grant) -> Option<&Filter> {
    match grant {
        Grant::Bonus { versus, .. } | Grant::Gain { versus, .. } => versus.as_ref(),
        Grant::ForbidAgainst(_, filter) => Some(filter),
        Grant::MayBlock { target, .. } => target.as_ref(),
        _ => None,
    }
}
