//! Takes a photograph through each step: finding its cards, turning them upright, recognising them and reading them.

use crate::{
    Area, CardPicture, Error, Layout, Model, Photograph, Reading, TYPE, Thumbnail,
    finding::{find_cards, gaps, in_reading_order},
    lines::{Line, find_lines, read_lines},
    picture::Outline,
    thumbnail::{Fit, Surroundings},
    words::{Vocabulary, bare},
};
use image::RgbImage;
use muster_card_data::{Card, CardId, FieldKind, Game, Pool, Value};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// A card that is at least so like a frame is taken to have that frame.
const SAME_FRAME: f32 = 0.36;
/// A picture on which fewer letters can be read is not a card.
const LEAST_LETTERS: usize = 6;

/// Says whether the text of a field is one that the game's rules can have.
pub type Grammar<'g> = &'g (dyn Fn(&str, &str) -> bool + Sync);

pub struct Scanner<'s> {
    pub(crate) model: &'s Model,
    pub(crate) game: &'s Game,
    pub(crate) cards: &'s [Card],
    pub(crate) grammar: Option<Grammar<'s>>,
    pub(crate) pictures: Vec<(&'s Card, &'s Thumbnail)>,
    pub(crate) rules_words: Vocabulary,
    /// The words of the rules, and those of the names and keywords too.
    pub(crate) name_words: Vocabulary,
    /// By field, the values that the game's cards have. A list gives each of its items.
    pub(crate) items: BTreeMap<String, BTreeSet<String>>,
    layouts: &'s [Layout],
    /// The layouts' frames, or else what the known pictures have in common.
    frames: Vec<Thumbnail>,
}

pub struct Scanned {
    pub picture: CardPicture,
    pub known: Option<CardId>,
    /// It is empty for a card that was known by its picture.
    pub reading: Reading,
}

/// A card in a photograph.
#[derive(Clone, Copy)]
pub struct Found {
    outline: Outline,
    /// How like a frame it is, if it has been lined up with one. Otherwise it may not be upright.
    likeness: Option<f32>,
}

impl<'s> Scanner<'s> {
    /// `pictures` are those of the pool's cards.
    pub fn new(
        model: &'s Model,
        pool: &'s Pool,
        layouts: &'s [Layout],
        pictures: Vec<(&'s Card, &'s Thumbnail)>,
        grammar: Option<Grammar<'s>>,
    ) -> Self {
        let (game, cards) = (pool.game(), pool.cards());
        let mut items: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        let mut rules = Vec::new();
        for field in &game.fields {
            let values = cards
                .iter()
                .flat_map(Card::all_values)
                .filter(|(key, value)| *key == field.key && **value != Value::Unknown);
            if field.kind == FieldKind::Rules {
                rules.extend(cards.iter().filter_map(|card| card.text(&field.key)));
            } else {
                let own = items.entry(field.key.clone()).or_default();
                own.extend(field.choices.iter().cloned());
                values
                    .for_each(|(_, value)| own.extend(value.to_string().split(',').map(|item| item.trim().to_owned())));
            }
        }
        let mut frames: Vec<Thumbnail> = layouts.iter().map(|layout| layout.frame.clone()).collect();
        if frames.is_empty() {
            frames.extend(Thumbnail::mean(pictures.iter().map(|(_, picture)| *picture)));
        }
        let names = cards
            .iter()
            .map(|card| card.name.as_str())
            .chain(items.values().flatten().map(String::as_str));
        let name_words = Vocabulary::of(names.chain(rules.iter().copied()));
        Self {
            model,
            game,
            cards,
            grammar,
            pictures,
            name_words,
            rules_words: Vocabulary::of(rules),
            items,
            layouts,
            frames,
        }
    }

    /// The places that may hold a card, in reading order.
    pub fn find(&self, Photograph(image): &Photograph) -> Vec<Found> {
        let line_up = |outline: Outline| match self.best_fit(image, outline) {
            Some(fit) => Found {
                outline: fit.outline,
                likeness: Some(fit.likeness),
            },
            None => Found {
                outline,
                likeness: None,
            },
        };
        let mut found: Vec<Found> = find_cards(image).into_par_iter().map(line_up).collect();
        // What was found may be only a part of a card that fills the picture.
        if found.len() < 3 && found.iter().all(|card| card.outline != Outline::of_whole(image)) {
            let whole = line_up(Outline::of_whole(image));
            if whole.likeness.is_some() && found.iter().all(|card| card.likeness < whole.likeness) {
                return vec![whole];
            }
        }
        // Glare or a dark table can hide a card's edge. Its neighbours say where to look for its frame.
        for _ in 0..2 {
            let framed: Vec<Outline> = found
                .iter()
                .filter(|card| card.likeness.is_some())
                .map(|card| card.outline)
                .collect();
            for card in gaps(&framed, image)
                .into_par_iter()
                .map(line_up)
                .filter(|card| card.likeness.is_some())
                .collect::<Vec<_>>()
            {
                let is_there = |other: &Found| crate::finding::holds(card.outline, other.outline.centre());
                found.retain(|other| other.likeness.is_some() || !is_there(other));
                if !found.iter().any(is_there) {
                    found.push(card);
                }
            }
        }
        let order = in_reading_order(found.iter().map(|card| card.outline).collect());
        found.sort_by_key(|card| order.iter().position(|outline| *outline == card.outline));
        found
    }

    /// Tries each frame in each direction.
    fn best_fit(&self, image: &RgbImage, outline: Outline) -> Option<Fit> {
        let turns = (0..4)
            .filter(|_| !self.frames.is_empty())
            .map(|quarters| Surroundings::of(image, outline.turned(quarters)));
        let fits = turns.flat_map(|turned| self.frames.iter().map(move |frame| turned.fit(frame)));
        fits.max_by(|one, other| one.likeness.total_cmp(&other.likeness))
            .filter(|fit| fit.likeness >= SAME_FRAME)
    }

    /// The card as a straight and upright picture.
    pub fn straighten(&self, Photograph(image): &Photograph, found: Found) -> Result<CardPicture, Error> {
        const LINES_COMPARED: usize = 3;
        let mut outline = found.outline;
        let mut card = CardPicture::cut(image, outline);
        if found.likeness.is_some() {
            return Ok(card);
        }
        let mut areas = find_lines(self.model, &card)?;
        let sum = |length: &dyn Fn(&Area) -> f32| areas.iter().map(length).sum::<f32>();
        if sum(&|area| area.height()) > sum(&|area| area.width() * card.aspect()) {
            outline = outline.turned(1);
            card = CardPicture::cut(image, outline);
            areas = find_lines(self.model, &card)?;
        }
        areas.sort_by(|one, other| other.width().total_cmp(&one.width()));
        areas.truncate(LINES_COMPARED);
        let other_way = CardPicture::cut(image, outline.turned(2));
        let mirrored: Vec<Area> = areas
            .iter()
            .map(|area| {
                Area::around(
                    (1.0 - area.centre().0, 1.0 - area.centre().1),
                    area.width(),
                    area.height(),
                )
            })
            .collect();
        let legibility = |lines: Vec<Line>| {
            lines
                .iter()
                .flat_map(|line| &line.letters)
                .map(|letter| letter.chance.powi(4))
                .sum::<f32>()
        };
        let is_upright = legibility(read_lines(self.model, &card, &areas)?)
            >= legibility(read_lines(self.model, &other_way, &mirrored)?);
        Ok(if is_upright { card } else { other_way })
    }

    /// It is `None` if what was found is not a card after all.
    pub fn scan(&self, photograph: &Photograph, found: Found) -> Result<Option<Scanned>, Error> {
        if let Some((card, _)) = found
            .likeness
            .and_then(|likeness| self.known_by_picture(&photograph.0, found.outline, likeness))
        {
            let picture = CardPicture::cut(&photograph.0, found.outline);
            return Ok(Some(Scanned {
                picture,
                known: Some(card.id.clone()),
                reading: Reading::default(),
            }));
        }
        self.read(self.straighten(photograph, found)?)
    }

    /// Lines up a straight card with the frames as they are now.
    pub fn line_up(&self, card: CardPicture) -> CardPicture {
        let fit = self.best_fit(&card.0, Outline::of_whole(&card.0));
        fit.map(|fit| CardPicture::cut(&card.0, fit.outline)).unwrap_or(card)
    }

    /// Reads a card that is straight and lined up. It is `None` if the card has no words.
    pub fn read(&self, picture: CardPicture) -> Result<Option<Scanned>, Error> {
        let lines = read_lines(self.model, &picture, &find_lines(self.model, &picture)?)?;
        let text: String = lines
            .iter()
            .filter(|line| line.confidence() > 0.5)
            .map(Line::text)
            .collect();
        if bare(&text).len() < LEAST_LETTERS {
            return Ok(None);
        }
        let reading = match self.layout_for(&picture, &lines) {
            Some((layout, is_clear)) => {
                let mut reading = self.read_values(layout, &picture, &lines)?;
                if !is_clear {
                    reading.unsure.extend(reading.values.keys().cloned());
                }
                reading
            }
            None => Reading::without_layout(&lines),
        };
        let known = self.known_by_words(&reading, &text).map(|card| card.id.clone());
        Ok(Some(Scanned {
            picture,
            known,
            reading,
        }))
    }

    /// The layout whose type is printed on the card, or else whose frame is most like the card's, and whether that is clear.
    fn layout_for(&self, card: &CardPicture, lines: &[Line]) -> Option<(&'s Layout, bool)> {
        const CLEAR_LEAD: f32 = 0.05;
        let thumbnail = Thumbnail::of(card);
        let mut ranked: Vec<(&Layout, f32)> = self
            .layouts
            .iter()
            .map(|layout| (layout, thumbnail.likeness(&layout.frame)))
            .collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        let &(best, likeness) = ranked.first()?;
        let printed = best
            .places
            .get(TYPE)
            .and_then(|place| self.choice_in(TYPE, place.area, lines));
        Some(match printed {
            Some(kind) => self
                .layouts
                .iter()
                .find(|layout| layout.kind == kind)
                .map_or((best, false), |layout| (layout, true)),
            None => (
                best,
                likeness >= SAME_FRAME && ranked.get(1).is_none_or(|(_, second)| likeness - second >= CLEAR_LEAD),
            ),
        })
    }
}
