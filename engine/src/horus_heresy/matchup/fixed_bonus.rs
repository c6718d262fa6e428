//! A quick form for the commonest static abilities: fixed bonuses that depend only on the card, its position and its
//! opponent. Stats are read too often to interpret those abilities each time.

use super::reach::ReachFinder;
use crate::horus_heresy::cards::{ByPlayer, CardSet, Player};
use muster_card_data::language::tree::*;

#[derive(Debug)]
pub struct FixedBonus {
    /// A bonus with no "vs." and no minimum.
    pub grant: Grant,
    pub stat: Stat,
    pub amount: i32,
    /// It is only for the card that has the ability.
    pub is_own: bool,
    pub subject: Pattern,
    pub versus: Option<Pattern>,
}

/// A description of cards that reads no stat and no other card.
#[derive(Debug)]
pub struct Pattern {
    /// For each player who might have the ability, the cards that match the filter's unchanging parts.
    pub cards: ByPlayer<CardSet>,
    pub position: Option<Position>,
    pub role: Option<Role>,
    /// The card that has the ability does not fit.
    pub not_this: bool,
}

impl FixedBonus {
    /// One for each grant, or `None` if the ability needs interpreting.
    pub(super) fn all_of(ability: &Static, finder: &ReachFinder) -> Option<Vec<Self>> {
        let any_card = Filter::cards(Zone::Play, None);
        let subject = match (&ability.subject, &ability.condition) {
            (Some(filter), None) => filter,
            (None, None) => &any_card,
            (None, Some(Condition::Is(Referent::This | Referent::Named(Mention::SUBJECT), filter))) => filter,
            _ => return None,
        };
        let fixed = |grant: &Grant| {
            let Grant::Bonus {
                stat,
                amount,
                versus,
                minimum: None,
            } = grant
            else {
                return None;
            };
            if amount.of != Quantity::Nothing {
                return None;
            }
            Some(Self {
                grant: Grant::Bonus {
                    stat: *stat,
                    amount: amount.clone(),
                    versus: None,
                    minimum: None,
                },
                stat: *stat,
                amount: amount.plus,
                is_own: ability.subject.is_none(),
                subject: Pattern::of(subject, finder)?,
                versus: match versus {
                    Some(filter) => Some(Pattern::of(filter, finder)?),
                    None => None,
                },
            })
        };
        ability.grants.iter().map(fixed).collect()
    }
}

impl Pattern {
    fn of(filter: &Filter, finder: &ReachFinder) -> Option<Self> {
        let cards = ByPlayer(Player::BOTH.map(|you| finder.might_fit(filter, Some(you))));
        let mut pattern = Self {
            cards,
            position: None,
            role: None,
            not_this: false,
        };
        for quality in &filter.qualities {
            match quality {
                Quality::Position(position) if pattern.position.is_none() => pattern.position = Some(*position),
                Quality::Role(role) if pattern.role.is_none() => pattern.role = Some(*role),
                Quality::Other => pattern.not_this = true,
                _ if finder.is_fixed(quality) => {}
                _ => return None,
            }
        }
        Some(pattern)
    }
}
