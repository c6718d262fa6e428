//! Which cards `That` stood for in release 1, at each point of an ability.
//!
//! An ability was played in two passes. As it was announced, the cards of its costs were chosen, X was set, and the
//! cards of its effects were chosen. Then costs and effects were carried out in order. In each pass `That` began as
//! the cause of a reaction, and moved to each card that was named.

use crate::language::tree::*;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Focus {
    /// The mentions that `That` stands for. There are two where an event's doer is also its victim.
    mentions: Vec<Mention>,
    has_cards: bool,
    in_reaction: bool,
}

impl Focus {
    pub fn on(mentions: Vec<Mention>) -> Self {
        Self {
            mentions,
            has_cards: true,
            in_reaction: false,
        }
    }

    pub fn on_cause(mentions: Vec<Mention>) -> Self {
        Self {
            in_reaction: true,
            ..Self::on(mentions)
        }
    }

    pub fn is_on(&self, mention: Mention) -> bool {
        self.mentions.contains(&mention)
    }

    /// Moves to the effect's cards, and says whether it did. A discard never displaces another card, and a
    /// reaction's cost never displaces its cause.
    pub fn follow(&mut self, effect: &Effect, is_cost: bool) -> bool {
        let Some(Target::All(_, mention) | Target::Chosen(_, mention)) = effect.target() else {
            return false;
        };
        let yields = is_discard(effect) || is_cost && self.in_reaction;
        if yields && self.has_cards {
            return false;
        }
        self.mentions = vec![*mention];
        self.has_cards = true;
        true
    }

    /// Joins the two branches of an "if" or a choice. Afterwards `That` stands only for cards that it stood for in
    /// both, or for the cards of the one branch that moved it.
    pub fn rejoin(&mut self, other: Self, before: &Self) {
        if *self == *before && other != *before {
            *self = other;
        } else if other != *before {
            self.mentions.retain(|mention| other.is_on(*mention));
        }
    }
}

/// What `That` stood for in the first pass.
#[derive(Default)]
pub(super) struct Announcement {
    /// What `That` stood for as each choice of the first pass was made.
    choices: Vec<(Mention, Focus)>,
    /// `None` while X waits for a card that is chosen only in the second pass.
    x: Option<Focus>,
}

impl Announcement {
    pub fn of(ability: &Timed, start: &Focus) -> Self {
        let x = match &ability.x {
            X::Defined(x) => Some(x),
            X::Unused | X::Free => None,
        };
        let x_stat = match x.map(|x| &x.of) {
            Some(Quantity::Stat(Referent::Named(_) | Referent::Changed(_), stat)) => Some(*stat),
            _ => None,
        };
        let mut announcement = Self::default();
        let mut focus = start.clone();
        announcement.choose_costs(ability, &mut focus, false);
        if focus.has_cards || x_stat.is_none() {
            announcement.x = Some(focus.clone());
        }
        // X is the stat of the last card chosen, except for the die number of a card that was discarded as a cost.
        let x_follows = x_stat.is_some_and(|stat| stat != Stat::Die || !ability.payments().any(is_discard));
        for effect in chosen_early(&ability.effects, x.is_some_and(is_rolled)) {
            announcement.choose(effect, &mut focus, false);
            if x_follows && !depends_on(effect, is_x) {
                announcement.x = Some(focus.clone());
            }
        }
        announcement.choose_costs(ability, &mut focus, true);
        announcement
    }

    fn choose_costs(&mut self, ability: &Timed, focus: &mut Focus, after_x: bool) {
        for cost in ability.payments() {
            if choice_of(cost).is_some() && depends_on(cost, is_x) == after_x && !depends_on(cost, is_rolled) {
                self.choose(cost, focus, true);
            }
        }
    }

    fn choose(&mut self, effect: &Effect, focus: &mut Focus, is_cost: bool) {
        if let Some(mention) = effect.mention() {
            self.choices.push((mention, focus.clone()));
        }
        focus.follow(effect, is_cost);
    }

    pub fn focus_for_choice(&self, mention: Mention) -> Option<&Focus> {
        self.choices
            .iter()
            .find(|(chosen, _)| *chosen == mention)
            .map(|(_, focus)| focus)
    }

    /// Fixes what `That` means in X, if X was waiting for the choice that `effect` makes in the second pass.
    pub fn settle_x(&mut self, effect: &Effect, focus: &Focus) {
        if self.x.is_none() && choice_of(effect).is_some() && !depends_on(effect, is_x) {
            self.x = Some(focus.clone());
        }
    }

    pub fn focus_for_x(&self) -> Focus {
        self.x.clone().unwrap_or_default()
    }
}

/// The effects whose cards were chosen in the first pass. The others were the enemy's choices, discards, and
/// choices that hang on a roll or on cards that the ability has yet to move.
fn chosen_early(effects: &[Effect], x_is_rolled: bool) -> Vec<&Effect> {
    let mut cards_moved = false;
    let mut early = Vec::new();
    for effect in effects {
        if let Some(choice) = choice_of(effect) {
            let unrolled = depends_on(effect, |amount| is_rolled(amount) || x_is_rolled && is_x(amount));
            let unsettled = cards_moved && choice.filter.zone != Zone::Play;
            if choice.chooser == Who::You && !is_discard(effect) && !unrolled && !unsettled {
                early.push(effect);
            }
        }
        cards_moved |= matches!(
            effect,
            Effect::Draw(..) | Effect::DiscardFromDeck(..) | Effect::Change(_, Change::ToHand | Change::Discard)
        );
    }
    early
}

fn choice_of(effect: &Effect) -> Option<&Choice> {
    match effect.target()? {
        Target::Chosen(choice, _) => Some(choice),
        _ => None,
    }
}

/// Whether the effect's choice of cards has an amount that passes `test`.
fn depends_on(effect: &Effect, test: impl Fn(&Amount) -> bool) -> bool {
    choice_of(effect).is_some_and(|choice| test(&choice.count) || choice.filter.mentions(&test))
}

fn is_x(amount: &Amount) -> bool {
    amount.of == Quantity::X
}

fn is_rolled(amount: &Amount) -> bool {
    matches!(amount.of, Quantity::D6 | Quantity::Rolled | Quantity::RolledBy(_))
}

fn is_discard(effect: &Effect) -> bool {
    matches!(effect, Effect::Change(_, Change::Discard))
}
