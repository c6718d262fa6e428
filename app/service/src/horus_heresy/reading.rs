//! Explains to a player how the simulator reads the text of Horus Heresy cards.

use crate::{Muster, pool_of};
use muster_card_data::{
    Card, CardId, Deck, GameId, Pool,
    ability::{Misread, Place},
    language::{
        Reader, Reading, {self},
    },
    text::{counted, fold, listed},
};
use muster_model::{
    Failure, FailureKind,
    cards::{Coverage, Explained},
    reading::*,
};
use rayon::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::Range,
};

/// The most rewordings that are offered for one text that is not understood.
const MAX_REWORDINGS: usize = 3;
/// The most cards in a list for which rewordings are sought. Each search is slow, because it tries many sentences.
const MAX_CARDS_REWORDED: usize = 500;
/// A test or a game spells out this many remarks, and counts the rest.
const MAX_WARNINGS: usize = 3;

/// How much of an explanation to work out. Each level includes the ones before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Detail {
    /// The text that is not understood, and the remarks.
    Concerns,
    Meanings,
    Rewordings,
}

impl Muster {
    pub fn coverage(&self, game: &GameId) -> Result<Coverage, Failure> {
        let catalog = self.catalog()?;
        let pool = require_card_text(pool_of(&catalog, game)?)?;
        Ok(Coverage::of(&Explainer::new(pool).cards(
            &owned(pool.cards()),
            Detail::Concerns,
            || {},
        )))
    }

    /// Explains every card of the game, or of one deck, starting with the card that has most copies.
    pub fn readings(&self, game: &GameId, deck: Option<&Deck>) -> Result<Vec<CardReading>, Failure> {
        let catalog = self.catalog()?;
        let pool = require_card_text(pool_of(&catalog, deck.map_or(game, |deck| &deck.game))?)?;
        let cards = deck.map_or_else(|| owned(pool.cards()), |deck| in_deck(pool, deck));
        let explainer = Explainer::new(pool);
        let mut readings = explainer.cards(&cards, Detail::Meanings, || {});
        let unread = readings
            .iter_mut()
            .zip(&cards)
            .filter(|(reading, _)| reading.has(Concern::Unread));
        let unread: Vec<_> = unread.take(MAX_CARDS_REWORDED).collect();
        unread
            .into_par_iter()
            .for_each_with(explainer, |explainer, (reading, &(card, copies))| {
                *reading = explainer.card(card, copies, Detail::Rewordings);
            });
        Ok(readings)
    }

    /// Explains the card that has this name or id.
    pub fn reading(&self, game: &GameId, name: &str) -> Result<CardReading, Failure> {
        let catalog = self.catalog()?;
        let pool = require_card_text(pool_of(&catalog, game)?)?;
        let Some(card) = pool.named(name).next().or_else(|| pool.get(&CardId::new(name))) else {
            let near = pool.near(name);
            let advice = if near.is_empty() {
                String::new()
            } else {
                format!(". Did you mean {}?", listed(&near, "or"))
            };
            return Err(Failure::new(
                FailureKind::NotFound,
                format!("no card is called \"{name}\"{advice}"),
            ));
        };
        Ok(Explainer::new(pool).card(card, card.owned(), Detail::Rewordings))
    }

    /// Explains how the simulator reads `text`, with rewordings of what it does not understand.
    pub fn explain_text(&self, text: &str, place: Place, on_sector: bool) -> Result<Explained, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &GameId::horus_heresy())?;
        Ok(Explainer::new(pool).text(text, place, on_sector, Detail::Rewordings))
    }

    pub fn text_tally(&self, deck: &Deck) -> Result<Tally, Failure> {
        let catalog = self.catalog()?;
        let pool = require_card_text(pool_of(&catalog, &deck.game)?)?;
        Ok(Tally::of(&Explainer::new(pool).cards(
            &in_deck(pool, deck),
            Detail::Concerns,
            || {},
        )))
    }
}

fn require_card_text(pool: &Pool) -> Result<&Pool, Failure> {
    if muster_card_data::ability::is_read_in(pool.game()) {
        Ok(pool)
    } else {
        Err(Failure::bad_input(format!(
            "{} has no simulator that reads card text",
            pool.game().name
        )))
    }
}

/// A sort key that puts the cards with most copies first, and breaks ties by name.
pub(crate) fn rank(name: &str, copies: u32) -> impl Ord + use<> {
    (Reverse(copies), fold(name))
}

fn ranked(mut cards: Vec<(&Card, u32)>) -> Vec<(&Card, u32)> {
    cards.sort_by_cached_key(|(card, copies)| rank(&card.name, *copies));
    cards
}

/// Pairs each card with the number of copies owned, in order of [`rank`].
pub(crate) fn owned(cards: &[Card]) -> Vec<(&Card, u32)> {
    ranked(cards.iter().map(|card| (card, card.owned())).collect())
}

/// Pairs each known card that the deck plays with its number of copies, in order of [`rank`].
pub(crate) fn in_deck<'a>(pool: &'a Pool, deck: &Deck) -> Vec<(&'a Card, u32)> {
    let mut deck = deck.clone();
    pool.resolve(&mut deck);
    let mut cards = BTreeMap::<&CardId, (&Card, u32)>::new();
    for entry in deck.counted() {
        if let Some(card) = pool.card_of(entry) {
            let (_, copies) = cards.entry(&card.id).or_insert((card, 0));
            *copies = copies.saturating_add(entry.count);
        }
    }
    ranked(cards.into_values().collect())
}

/// Returns warnings about the decks' cards: typing mistakes that were corrected, and keywords that no card has.
pub(crate) fn warnings<'a>(pool: &Pool, decks: impl IntoIterator<Item = &'a Deck>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let cards = decks
        .into_iter()
        .flat_map(|deck| in_deck(pool, deck))
        .filter(|(card, _)| seen.insert(&card.id));
    let mut explainer = Explainer::new(pool);
    let readings: Vec<_> = cards
        .map(|(card, copies)| explainer.card(card, copies, Detail::Concerns))
        .collect();
    let mut remarks = Coverage::of(&readings).remarks;
    remarks.retain(|remark| remark.kind != RemarkKind::OtherReading);
    // An unknown keyword leaves an ability with nothing to act on, which matters more than a typing mistake.
    remarks.sort_by_key(|remark| remark.kind != RemarkKind::UnknownKeyword);
    let mut warnings: Vec<_> = remarks
        .iter()
        .map(|remark| format!("{}: {}", remark.name, remark.message))
        .collect();
    warnings.dedup();
    if warnings.len() > MAX_WARNINGS + 1 {
        let more = counted(warnings.split_off(MAX_WARNINGS).len() as u64, "more remark");
        warnings.push(format!(
            "There are {more} on these cards' text. The Card text page lists them."
        ));
    }
    warnings
}

#[derive(Clone)]
pub(crate) struct Explainer<'a> {
    pool: &'a Pool,
    reader: Reader,
    /// What has been worked out already. Many cards share a text, such as a common command line.
    known: HashMap<Question, Explained>,
}

/// The arguments of [`Explainer::text`].
#[derive(Clone, PartialEq, Eq, Hash)]
struct Question {
    text: String,
    is_command: bool,
    on_sector: bool,
    detail: Detail,
}

impl<'a> Explainer<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        Self {
            pool,
            reader: Reader::new(pool),
            known: HashMap::new(),
        }
    }

    /// Explains many cards in parallel. `on_card` is called once for each card, from any thread.
    pub fn cards(&self, cards: &[(&Card, u32)], detail: Detail, on_card: impl Fn() + Sync) -> Vec<CardReading> {
        let read = |explainer: &mut Self, &(card, copies): &(&Card, u32)| {
            on_card();
            explainer.card(card, copies, detail)
        };
        cards.par_iter().map_with(self.clone(), read).collect()
    }

    pub fn card(&mut self, card: &Card, copies: u32, detail: Detail) -> CardReading {
        let boxes = Place::BOTH.into_iter().zip(self.boxes(card, detail));
        let with_text = boxes.filter(|(place, _)| place.text_of(card).is_some());
        CardReading::new(
            card,
            copies,
            with_text
                .map(|(place, explained)| BoxReading::new(card, place, explained))
                .collect(),
        )
    }

    /// Explains a card's two text boxes: its ability, and then its command line.
    pub fn boxes(&mut self, card: &Card, detail: Detail) -> [Explained; 2] {
        let on_sector = card.kind() == Some("sector");
        let mut boxes =
            Place::BOTH.map(|place| self.text(place.text_of(card).unwrap_or_default(), place, on_sector, detail));
        for (rewording, number) in boxes
            .iter_mut()
            .flat_map(|explained| &mut explained.rewordings)
            .zip(1..)
        {
            rewording.number = number;
        }
        boxes
    }

    pub fn text(&mut self, text: &str, place: Place, on_sector: bool, detail: Detail) -> Explained {
        let question = Question {
            text: text.to_owned(),
            is_command: place == Place::Command,
            on_sector,
            detail,
        };
        if let Some(known) = self.known.get(&question) {
            return known.clone();
        }
        let explained = self.read(text, place, on_sector, detail);
        self.known.insert(question, explained.clone());
        explained
    }

    fn read(&mut self, text: &str, place: Place, on_sector: bool, detail: Detail) -> Explained {
        let reading = self.reader.read_text(text, place, on_sector);
        let mut explained = Explained::default();
        explained.remarks = reading.remarks.iter().map(remark).collect();
        explained.remarks.dedup();
        let unknown_keywords = explained
            .remarks
            .iter()
            .filter(|remark| remark.kind == RemarkKind::UnknownKeyword);
        explained.warnings = unknown_keywords.map(|remark| remark.message.clone()).collect();
        if detail >= Detail::Meanings {
            explained.meanings = self.meanings(&reading);
            explained.passages = reading.spans.iter().map(|span| text[span.clone()].to_owned()).collect();
        }
        if detail >= Detail::Rewordings {
            explained.rewordings = self.rewordings(text, &reading, place, on_sector);
        }
        explained.misread = reading.misread;
        explained
    }

    /// The text of every card, as it is played.
    pub fn known_texts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.pool
            .cards()
            .iter()
            .flat_map(|card| Place::BOTH.map(|place| place.text_of(card)))
            .flatten()
    }

    fn meanings(&self, reading: &Reading) -> Vec<String> {
        reading
            .abilities
            .iter()
            .map(|ability| self.reader.describe(ability))
            .collect()
    }

    fn rewordings(&mut self, text: &str, reading: &Reading, place: Place, on_sector: bool) -> Vec<Rewording> {
        let mut rewordings = Vec::new();
        let mut taken = reading.spans.clone();
        for (index, misread) in reading.misread.iter().enumerate() {
            let Some(span) = span_of(misread, text, &taken) else {
                continue;
            };
            let known = self.known_texts();
            for words in language::rewordings(&self.reader, misread, place, on_sector, known, MAX_REWORDINGS) {
                let plays_as = format!("{}{words}{}", &text[..span.start], &text[span.end..]);
                // The rewording is read within the whole box, because it may continue the sentence before it.
                let after = self.reader.read_text(&plays_as, place, on_sector);
                if after.misread.len() >= reading.misread.len() {
                    continue;
                }
                let own = span.start..span.start + words.len();
                let abilities = after
                    .abilities
                    .iter()
                    .zip(&after.spans)
                    .filter(|(_, span)| overlap(span, &own));
                let mut rewording = Rewording::default();
                rewording.number = rewordings.len() + 1;
                rewording.misread = index;
                rewording.meanings = abilities.map(|(ability, _)| self.reader.describe(ability)).collect();
                rewording.text = words;
                rewording.plays_as = plays_as;
                rewordings.push(rewording);
            }
            taken.push(span);
        }
        rewordings
    }
}

/// Finds where a text that was not understood lies in its box. The spans in `taken` are skipped, because the same words
/// may occur twice.
fn span_of(misread: &Misread, text: &str, taken: &[Range<usize>]) -> Option<Range<usize>> {
    let mut spans = text
        .match_indices(&misread.text)
        .map(|(start, words)| start..start + words.len());
    spans.find(|span| taken.iter().all(|other| !overlap(span, other)))
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

fn remark(remark: &language::Remark) -> Remark {
    let kind = match remark.kind {
        language::RemarkKind::Correction => RemarkKind::Correction,
        language::RemarkKind::OtherReading => RemarkKind::OtherReading,
        language::RemarkKind::UnknownKeyword => RemarkKind::UnknownKeyword,
    };
    Remark::new(kind, remark.message.clone())
}
