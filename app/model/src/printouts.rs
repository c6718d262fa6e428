//! Prepares a deck for play on paper: proxies to print, a list of cards to pull from a collection, and a sample turn.

use crate::face::Face;
use muster_card_data::Conventions;
use muster_card_data::{Card, Deck, DeckEntry, Pool, text::fold};
use std::{collections::HashMap, iter::repeat_n};

/// The most proxies that one page of the app lays out.
pub const MAX_PROXIES: usize = 540;

/// A face for each copy of a known card, by name. With `only_missing`, the copies that the player owns are left out.
pub fn proxies(pool: &Pool, deck: &Deck, only_missing: bool) -> Vec<Face> {
    let mut cards: Vec<&Card> = deck.counted().filter_map(|entry| pool.card_of(entry)).collect();
    cards.sort_by_cached_key(|card| (fold(&card.name), card.id.clone()));
    cards.dedup_by_key(|card| &card.id);
    let copies = |card: &Card| {
        deck.copies(&card.id)
            .saturating_sub(if only_missing { card.owned() } else { 0 })
    };
    let faces = cards.into_iter().flat_map(|card| {
        repeat_n(
            Face {
                owned: 0,
                ..Face::of(pool.game(), card)
            },
            copies(card) as usize,
        )
    });
    faces.take(MAX_PROXIES).collect()
}

fn is_maybe(entry: &DeckEntry) -> bool {
    fold(&entry.section).starts_with("maybe")
}

/// The deck with its sideboard and tokens counted as part of it.
pub fn with_sideboard(pool: &Pool, deck: &Deck) -> Deck {
    let mut whole = deck.clone();
    for entry in whole
        .entries
        .iter_mut()
        .filter(|entry| entry.is_aside() && !is_maybe(entry))
    {
        pool.game().main_section().clone_into(&mut entry.section);
    }
    whole
}

/// Returns the factor, at most 1, by which a proxy's font must shrink so that all its text fits.
pub fn proxy_scale(face: &Face) -> f64 {
    const ROOM: f64 = 400.0;
    const LINE: usize = 30;
    let texts = face
        .text
        .iter()
        .chain(&face.command)
        .chain(&face.keywords)
        .chain([&face.name]);
    let letters: usize = texts
        .flat_map(|text| text.lines())
        .map(|line| line.chars().count() + LINE)
        .sum();
    (ROOM / (letters + face.stats.len().saturating_sub(4) * LINE) as f64)
        .sqrt()
        .min(1.0)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pull {
    pub count: u32,
    pub name: String,
    /// Its set and number.
    pub place: String,
    pub section: String,
    pub owned: u32,
}

/// The deck and its sideboard, in the order of a collection sorted by set and number.
pub fn pull_list(pool: &Pool, deck: &Deck) -> Vec<Pull> {
    let entries = deck.entries.iter().filter(|entry| !is_maybe(entry));
    let mut pulls: Vec<_> = entries
        .map(|entry| {
            let (card, printing) = pool.printing_of(entry).unzip();
            // Unless the deck names a printing, the one to pull is one that is owned.
            let owned = match card {
                Some(card) if entry.printing.is_none() => card.printings.iter().find(|printing| printing.owned > 0),
                _ => None,
            };
            let printing = owned.or(printing);
            let [set, number] =
                ["set", "number"].map(|key| fold(printing.and_then(|printing| printing.text(key)).unwrap_or_default()));
            let pull = Pull {
                count: entry.count,
                name: card.map_or_else(|| entry.name.clone(), |card| pool.unambiguous_name(card)),
                place: printing.map(|printing| printing.label()).unwrap_or_default(),
                section: if entry.section == pool.game().main_section() {
                    String::new()
                } else {
                    entry.section.clone()
                },
                owned: card.map_or(0, Card::owned),
            };
            (
                (
                    set.is_empty(),
                    set,
                    muster_card_data::text::natural_order(&number),
                    fold(&pull.name),
                ),
                pull,
            )
        })
        .collect();
    pulls.sort_by(|a, b| a.0.cmp(&b.0));
    pulls.into_iter().map(|(_, pull)| pull).collect()
}

/// Returns how many copies the player lacks for each pull. Each owned copy is counted once, and goes to the main
/// section first.
pub fn copies_short(pulls: &[Pull]) -> Vec<u32> {
    let mut order: Vec<usize> = (0..pulls.len()).collect();
    order.sort_by_key(|&index| !pulls[index].section.is_empty());
    let mut left = HashMap::new();
    let mut short = vec![0; pulls.len()];
    for index in order {
        let pull = &pulls[index];
        let left = left.entry(&pull.name).or_insert(pull.owned);
        short[index] = pull.count.saturating_sub(*left);
        *left = left.saturating_sub(pull.count);
    }
    short
}

/// The piles of a sample turn, each with its title and the indices of its cards' entries. `below(n)` is a random
/// number less than `n`.
pub fn deal(pool: &Pool, deck: &Deck, mut below: impl FnMut(usize) -> usize) -> Vec<(&'static str, Vec<usize>)> {
    let conventions = Conventions::of(&pool.game().id);
    let is_dealt = |entry| {
        let kind = pool.card_of(entry).and_then(|card| card.kind()).unwrap_or_default();
        conventions.dealt_type.is_none_or(|dealt| kind.ends_with(dealt))
    };
    let main = deck
        .entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| entry.section == pool.game().main_section() && is_dealt(*entry));
    let mut left: Vec<usize> = main
        .flat_map(|(index, entry)| repeat_n(index, entry.count as usize))
        .collect();
    let mut draw = || (!left.is_empty()).then(|| left.swap_remove(below(left.len())));
    conventions
        .sample_turn
        .iter()
        .map(|&(title, size)| (title, (0..size).map_while(|_| draw()).collect()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use muster_card_data::{GameId, Row, merge, packs};

    /// Each card is `name,set,number,owned`, and the deck has four of each.
    fn collection(lines: &[&str]) -> (Pool, Deck) {
        let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
        let row = |line: &&str| {
            Row::read(
                game,
                1,
                ["name", "set", "number", "owned"].into_iter().zip(line.split(',')),
            )
            .unwrap()
        };
        let pool = Pool::new(
            game.clone(),
            merge(game, &[], &lines.iter().map(row).collect::<Vec<_>>()).cards,
        );
        let mut deck = Deck::new("Test", game.id.clone());
        for card in pool.cards() {
            deck.add(DeckEntry::of(card, 4, "main"));
        }
        deck.add(DeckEntry::of(&pool.cards()[0], 9, Deck::MAYBE));
        (pool, deck)
    }

    #[test]
    fn cards_are_pulled_by_set_and_number_and_proxied_where_they_are_missing() {
        let (pool, deck) = collection(&["A,One,10,3", "B,One,9,9", "C,,,0", "D,Two,1,0", "D,Base,5,2"]);
        let places: Vec<String> = pull_list(&pool, &deck)
            .iter()
            .map(|pull| format!("{} {}", pull.name, pull.place))
            .collect();
        assert_eq!(places, ["D Base 5", "B One 9", "A One 10", "C "]);
        let names = |only_missing| {
            proxies(&pool, &deck, only_missing)
                .into_iter()
                .map(|face| face.name)
                .collect::<String>()
        };
        assert_eq!([names(false), names(true)], ["AAAABBBBCCCCDDDD", "ACCCCDD"]);
    }

    #[test]
    fn copies_in_the_deck_cannot_be_in_its_sideboard_too() {
        let (pool, mut deck) = collection(&["A,One,1,4"]);
        deck.entries.insert(0, DeckEntry::of(&pool.cards()[0], 3, "Sideboard"));
        let pulls = pull_list(&pool, &deck);
        let short: Vec<_> = pulls
            .iter()
            .map(|pull| pull.section.as_str())
            .zip(copies_short(&pulls))
            .collect();
        assert_eq!(short, [("Sideboard", 3), ("", 0)]);
        assert_eq!(proxies(&pool, &with_sideboard(&pool, &deck), true).len(), 3);
    }

    #[test]
    fn a_deal_takes_each_card_once_and_none_that_is_set_aside() {
        let (pool, deck) = collection(&["A", "B", "C"]);
        let piles = deal(&pool, &deck, |count| count / 2);
        assert_eq!(
            piles.iter().map(|(_, cards)| cards.len()).collect::<Vec<_>>(),
            [3, 6, 3]
        );
        let mut dealt: Vec<usize> = piles.into_iter().flat_map(|(_, cards)| cards).collect();
        dealt.sort_unstable();
        assert_eq!(dealt, [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]);
    }
}
