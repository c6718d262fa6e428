//! The cards that a deck of one side may be built from, and how a legal deck is made of the most valuable of them.

use crate::{
    Unplayable,
    horus_heresy::{matchup::unknown_values, studies::swaps::worth_by_numbers},
    lab::Building,
    run::scrambled,
};
use muster_card_data::{
    Card, Deck, DeckEntry, Demand, Pool, Provenance, check,
    text::{counted, listed},
};

const SIDES: [&str; 2] = ["loyalist", "traitor"];
const UNALIGNED: &str = "unaligned";
/// The most cards that a search weighs for one side.
const MAX_OFFERS: usize = 400;
/// The most cards that a message names.
const MAX_NAMED: usize = 5;

/// A card, and the copies of it that may be added.
#[derive(Clone, Copy)]
pub struct Offer<'p> {
    pub card: &'p Card,
    pub copies: u32,
}

pub struct Choices<'p> {
    pool: &'p Pool,
    pub side: &'static str,
    /// The cards that every deck keeps.
    kept: &'p Deck,
    pub offers: Vec<Offer<'p>>,
    /// The number of cards to add.
    pub room: u32,
}

/// The copies that a deck adds of each offer.
pub type Selection = Vec<u32>;

/// Decks that a new one must differ from, and the most of its added cards that it may share with any one of them.
#[derive(Default)]
pub struct Avoided {
    selections: Vec<Selection>,
    most_shared: u32,
}

impl<'p> Choices<'p> {
    /// Those of each side that has enough cards for a legal deck. If no side has, it says what is short.
    pub fn of_each_side(pool: &'p Pool, kept: &'p Deck, building: &Building) -> Result<Vec<Self>, Unplayable> {
        let sides = allowed_sides(pool, kept, building)?;
        let all = sides.into_iter().map(|side| Self::new(pool, kept, building, side));
        let (mut enough, short): (Vec<Self>, Vec<Self>) = all.partition(|choices| choices.copies() >= choices.room);
        if enough.is_empty() {
            return Err(shortage(pool, building, &short));
        }
        // A side that has only unaligned cards offers nothing that the other does not.
        if let [first, second] = &enough[..] {
            if !second.has_aligned_cards() {
                enough.remove(1);
            } else if !first.has_aligned_cards() {
                enough.remove(0);
            }
        }
        Ok(enough)
    }

    fn new(pool: &'p Pool, kept: &'p Deck, building: &Building, side: &'static str) -> Self {
        let limits = DeckLimits::of(pool);
        let offer = |card: &'p Card| {
            let available = if building.owned_only { card.owned() } else { u32::MAX };
            let copies = available.min(limits.copies).saturating_sub(kept.copies(&card.id));
            Offer { card, copies }
        };
        let offers = wanted_cards(pool, building)
            .filter(|card| card.text("side").is_some_and(|own| own == side || own == UNALIGNED))
            .filter(|card| unknown_values(card).is_empty())
            .map(offer)
            .filter(|offer| offer.copies > 0);
        Self {
            pool,
            side,
            kept,
            offers: shortlist(offers.collect()),
            room: limits.size.saturating_sub(kept.size()),
        }
    }

    fn copies(&self) -> u32 {
        self.offers.iter().map(|offer| offer.copies).sum()
    }

    fn has_aligned_cards(&self) -> bool {
        self.offers
            .iter()
            .any(|offer| offer.card.text("side") == Some(self.side))
    }

    /// Whether more than one deck can be made.
    pub fn leave_a_choice(&self) -> bool {
        self.room > 0 && self.copies() > self.room
    }

    /// `share` is the most that a new deck may have in common with any of `decks`, as a share of the cards to add.
    pub fn avoiding(&self, decks: &[Deck], share: f64) -> Avoided {
        let selection_of = |deck: &Deck| {
            let added = |offer: &Offer| {
                deck.copies(&offer.card.id)
                    .saturating_sub(self.kept.copies(&offer.card.id))
            };
            self.offers.iter().map(added).collect()
        };
        Avoided {
            selections: decks.iter().map(selection_of).collect(),
            most_shared: (share * f64::from(self.room)) as u32,
        }
    }

    /// Fills the room with the offers of the greatest values. It is `None` if too few are left to avoid `avoided`.
    pub fn select(&self, values: &[f64], avoided: &Avoided) -> Option<Selection> {
        let mut order: Vec<usize> = (0..self.offers.len()).collect();
        order.sort_by(|&one, &other| values[other].total_cmp(&values[one]));
        let mut selection = vec![0; self.offers.len()];
        let mut shared = vec![0; avoided.selections.len()];
        let mut room = self.room;
        for place in order {
            let mut copies = self.offers[place].copies.min(room);
            for (other, shared) in avoided.selections.iter().zip(&shared) {
                let may_share = avoided.most_shared - shared;
                if other[place] > may_share {
                    copies = copies.min(may_share);
                }
            }
            for (other, shared) in avoided.selections.iter().zip(&mut shared) {
                *shared += copies.min(other[place]);
            }
            selection[place] = copies;
            room -= copies;
        }
        (room == 0).then_some(selection)
    }

    pub fn deck(&self, selection: &[u32]) -> Deck {
        let mut deck = self.kept.clone();
        for (offer, &copies) in self.offers.iter().zip(selection).filter(|(_, copies)| **copies > 0) {
            deck.add(DeckEntry::of(offer.card, copies, self.pool.game().main_section()));
        }
        deck
    }

    pub fn worths_by_numbers(&self) -> Vec<f64> {
        self.offers.iter().map(|offer| worth_by_numbers(offer.card)).collect()
    }

    pub fn deck_of_biggest_numbers(&self) -> Deck {
        let selection = self.select(&self.worths_by_numbers(), &Avoided::default());
        self.deck(&selection.expect("a side that is short of cards has no choices"))
    }
}

/// What the game's deck rules demand.
struct DeckLimits {
    size: u32,
    copies: u32,
}

impl DeckLimits {
    fn of(pool: &Pool) -> Self {
        let mut limits = Self {
            size: 0,
            copies: Deck::MAX_COPIES,
        };
        for rule in &pool.game().rules {
            match rule.demand {
                Demand::AtLeast(size) => limits.size = size,
                Demand::MaxCopies(copies) => limits.copies = copies,
                _ => {}
            }
        }
        limits
    }
}

/// The cards that the player would build from, whether or not all their values are known.
fn wanted_cards<'p>(pool: &'p Pool, building: &Building) -> impl Iterator<Item = &'p Card> {
    pool.cards()
        .iter()
        .filter(|card| card.kind() != Some("sector"))
        .filter(|card| !building.owned_only || card.owned() > 0)
        .filter(|card| !building.without_practice || card.provenance != Provenance::Practice)
}

/// If there are too many offers, half of those kept have the biggest numbers, and the rest are an arbitrary sample.
fn shortlist(mut offers: Vec<Offer>) -> Vec<Offer> {
    if offers.len() <= MAX_OFFERS {
        return offers;
    }
    offers.sort_by(|one, other| worth_by_numbers(other.card).total_cmp(&worth_by_numbers(one.card)));
    let mut rest: Vec<(Offer, u64)> = offers.split_off(MAX_OFFERS / 2).into_iter().zip(0..).collect();
    rest.sort_by_key(|&(_, place)| scrambled(place));
    offers.extend(rest.into_iter().take(MAX_OFFERS / 2).map(|(offer, _)| offer));
    offers
}

/// The sides that the request and the kept cards allow, or the reasons why adding cards cannot make those legal.
fn allowed_sides(pool: &Pool, kept: &Deck, building: &Building) -> Result<Vec<&'static str>, Unplayable> {
    let violations = check(pool, kept).violations.into_iter();
    let lasting = violations.filter(|violation| violation.rule != "min-size");
    Unplayable::if_any(
        lasting
            .map(|violation| format!("{}: {}", kept.name, violation.message))
            .collect(),
    )?;

    let mut sides = SIDES.to_vec();
    if let Some(wanted) = &building.side {
        sides.retain(|side| side.eq_ignore_ascii_case(wanted));
        if sides.is_empty() {
            return Err(Unplayable::because(format!("the side is {}", listed(&SIDES, "or"))));
        }
    }
    for card in kept.counted().filter_map(|entry| pool.card_of(entry)) {
        let Some(own) = card.text("side").filter(|own| *own != UNALIGNED) else {
            continue;
        };
        if !sides.contains(&own) {
            return Err(Unplayable::because(format!(
                "{} is a {own} card, so it cannot stay in a {} deck",
                card.name, sides[0]
            )));
        }
        sides.retain(|side| *side == own);
    }
    Ok(sides)
}

fn shortage(pool: &Pool, building: &Building, sides: &[Choices]) -> Unplayable {
    let limits = DeckLimits::of(pool);
    let cards = if building.owned_only {
        "the cards that you own"
    } else {
        "the cards"
    };
    let mut faults = vec![format!(
        "{cards} cannot make a legal deck, which has {} cards of one side and at most {} copies of each",
        limits.size, limits.copies
    )];
    for choices in sides {
        let short = choices.room - choices.copies();
        faults.push(format!(
            "a {0} deck is {1} short: only {2} {0} or unaligned cards can go in",
            choices.side,
            counted(short, "card"),
            limits.size - short
        ));
    }
    let is_incomplete = |card: &&Card| card.is_unknown("side") || !unknown_values(card).is_empty();
    let incomplete = wanted_cards(pool, building).filter(is_incomplete);
    let mut names: Vec<String> = incomplete.map(|card| card.name.clone()).collect();
    if names.len() > MAX_NAMED {
        let more = names.split_off(MAX_NAMED).len();
        names.push(format!("{more} more"));
    }
    if !names.is_empty() {
        faults.push(format!(
            "these cannot go in until their unknown values are filled in: {}",
            listed(&names, "and")
        ));
    }
    Unplayable(faults)
}
