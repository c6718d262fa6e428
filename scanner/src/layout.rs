//! Learns from examples where each value lies on one type of card.

use crate::{
    Area, CardPicture, Error, Model, NAME, TYPE, Thumbnail, Values,
    flavour::{Flavour, traits},
    lines::{Line, find_lines, read_lines},
    numbers::{Numeral, box_around, find_numerals, glance_at_number, is_number},
    symbols::Symbols,
    words::{Vocabulary, bare, share_within, similarity},
};
use muster_card_data::{FieldKind, Game};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// How far a box reaches beyond the text of the examples, as a fraction of the card.
const PADDING: f32 = 0.012;

/// A card's true values, and all that could be read on its picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub values: Values,
    lines: Vec<Line>,
    numerals: Vec<Numeral>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// The type of card, which is empty in a game that has no types.
    pub kind: String,
    pub example_count: usize,
    pub(crate) frame: Thumbnail,
    pub(crate) places: BTreeMap<String, Place>,
    /// For each field that has no place, the value to propose.
    pub(crate) unplaced: Values,
    pub(crate) flavour: Flavour,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub area: Area,
    pub content: Content,
    /// Whether the examples bear it out, so that what is read there can be trusted.
    pub is_proven: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Content {
    Number,
    /// A name, or a list such as keywords.
    Words,
    /// One of a few words, within a longer line.
    Choice,
    /// `seen` is where the examples' own rules stood.
    Rules {
        seen: Area,
    },
    Symbol(Symbols),
}

impl Example {
    pub fn new(model: &Model, card: &CardPicture, values: Values) -> Result<Self, Error> {
        let lines = read_lines(model, card, &find_lines(model, card)?)?;
        Ok(Self {
            values,
            numerals: find_numerals(model, card, &lines)?,
            lines,
        })
    }

    pub fn kind(&self) -> &str {
        self.value(TYPE).unwrap_or_default()
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.values
            .get(key)
            .map(String::as_str)
            .filter(|value| !matches!(*value, "" | "?"))
    }

    /// The run of lines that is most like a value, and how like it that is.
    fn lines_of(&self, key: &str) -> Option<(Vec<&Line>, f32)> {
        const LEAST_SIMILARITY: f32 = 0.55;
        let value = self.value(key)?;
        let worded: Vec<&Line> = self
            .lines
            .iter()
            .filter(|line| bare(&line.text()).len() >= 3.min(bare(value).len()))
            .collect();
        let runs = (0..worded.len()).flat_map(|start| (start + 1..=worded.len()).map(move |end| start..end));
        let scored = runs.map(|run| {
            (
                worded[run.clone()].to_vec(),
                similarity(&worded[run].iter().map(|line| line.text()).collect::<String>(), value),
            )
        });
        // Of equal runs the first is taken, since a name may be repeated in the text below it.
        scored
            .filter(|(_, score)| *score >= LEAST_SIMILARITY)
            .reduce(|best, other| if other.1 > best.1 { other } else { best })
    }
}

fn area_of(lines: &[&Line]) -> Option<Area> {
    lines.iter().map(|line| line.area).reduce(Area::union)
}

struct Learner<'a> {
    model: &'a Model,
    game: &'a Game,
    examples: &'a [(Example, CardPicture)],
    places: BTreeMap<String, Place>,
}

impl Layout {
    /// The examples are of one type, and the latest comes last. `set_by_hand` has the boxes that the player has placed.
    pub fn learn(
        model: &Model,
        game: &Game,
        examples: &[(Example, CardPicture)],
        set_by_hand: &BTreeMap<String, Area>,
    ) -> Result<Option<Self>, Error> {
        let thumbnails: Vec<Thumbnail> = examples.iter().map(|(_, card)| Thumbnail::of(card)).collect();
        let (Some(frame), Some((latest, _))) = (Thumbnail::mean(&thumbnails), examples.last()) else {
            return Ok(None);
        };
        let mut learner = Learner {
            model,
            game,
            examples,
            places: BTreeMap::new(),
        };
        let keys: BTreeSet<&str> = examples
            .iter()
            .flat_map(|(example, _)| example.values.keys())
            .map(String::as_str)
            .collect();
        let (numbers, texts): (Vec<&str>, Vec<&str>) = keys
            .iter()
            .filter(|key| learner.given(key).next().is_some())
            .partition(|key| learner.is_numeric(key));
        texts.iter().for_each(|key| learner.place_text(key));
        learner.place_numbers(&numbers)?;
        let flavour = learner.extend_rules();
        for key in numbers.iter().chain(&texts).filter(|key| **key != NAME) {
            learner.place_symbol(key);
        }
        set_by_hand
            .iter()
            .for_each(|(key, area)| learner.place_by_hand(key, *area));
        let unplaced = keys.iter().filter(|key| !learner.places.contains_key(**key));
        let unplaced = unplaced
            .filter_map(|key| Some((key.to_string(), learner.likely_value(key)?)))
            .collect();
        Ok(Some(Self {
            kind: latest.kind().to_owned(),
            example_count: examples.len(),
            frame,
            places: learner.places,
            unplaced,
            flavour,
        }))
    }

    /// The box of each field that has one.
    pub fn boxes(&self) -> impl Iterator<Item = (&str, Area)> {
        self.places.iter().map(|(key, place)| (key.as_str(), place.area))
    }
}

impl<'a> Learner<'a> {
    /// The examples that have a value for a field.
    fn given(&self, key: &str) -> impl Iterator<Item = (&'a str, &'a Example, &'a CardPicture)> {
        self.examples
            .iter()
            .filter_map(move |(example, card)| Some((example.value(key)?, example, card)))
    }

    /// A word such as a side or a set's name is often the same from card to card, but a number or a text is not.
    fn likely_value(&self, key: &str) -> Option<String> {
        let (latest, ..) = self.given(key).last()?;
        let is_choice = self
            .game
            .field(key)
            .is_some_and(|field| field.kind == FieldKind::Choice);
        let is_word = key != NAME && !self.is_numeric(key) && !self.is_rules(key);
        let is_shared = is_choice || (is_word && self.given(key).all(|(value, ..)| value == latest));
        Some(if is_shared { latest } else { "?" }.to_owned())
    }

    fn is_numeric(&self, key: &str) -> bool {
        key != NAME && 2 * self.given(key).filter(|(value, ..)| is_number(value)).count() > self.given(key).count()
    }

    fn is_rules(&self, key: &str) -> bool {
        const LONGEST_PHRASE: usize = 60;
        self.game.field(key).is_some_and(|field| field.kind == FieldKind::Rules)
            || (key != NAME && self.given(key).any(|(value, ..)| value.len() > LONGEST_PHRASE))
    }

    fn place_text(&mut self, key: &str) {
        let given = self.given(key).count();
        let found: Vec<(Vec<&Line>, f32)> = self
            .given(key)
            .filter_map(|(_, example, _)| example.lines_of(key))
            .collect();
        let is_choice = key == TYPE
            || self
                .game
                .field(key)
                .is_some_and(|field| field.kind == FieldKind::Choice);
        let place = if is_choice {
            self.place_of_choice(key)
        } else {
            let areas = found.iter().filter_map(|(lines, _)| area_of(lines));
            areas
                .reduce(Area::union)
                .filter(|_| 2 * found.len() >= given)
                .map(|seen| Place {
                    area: seen.padded(PADDING, PADDING / 2.0),
                    content: if self.is_rules(key) {
                        Content::Rules { seen }
                    } else {
                        Content::Words
                    },
                    // An ornamental typeface shows itself in slips on the examples.
                    is_proven: found.len() == given
                        && (self.is_rules(key) || found.iter().all(|(_, score)| *score == 1.0)),
                })
        };
        self.places.extend(place.map(|place| (key.to_owned(), place)));
    }

    /// A place where every example has its word in a short line.
    fn place_of_choice(&self, key: &str) -> Option<Place> {
        let with_word = |value: &'a str, example: &'a Example| {
            let is_label =
                move |line: &&Line| bare(&line.text()).contains(&bare(value)) && line.text().split(' ').count() <= 4;
            example.lines.iter().filter(is_label).map(|line| line.area)
        };
        let (value, first, _) = self.given(key).next()?;
        with_word(value, first).find_map(|area| {
            let is_level = |other: &Area| (other.centre().1 - area.centre().1).abs() < 1.5 * area.height();
            let all: Option<Vec<Area>> = self
                .given(key)
                .map(|(value, example, _)| with_word(value, example).find(is_level))
                .collect();
            let area = all?.into_iter().reduce(Area::union)?.padded(PADDING, PADDING / 2.0);
            Some(Place {
                area,
                content: Content::Choice,
                is_proven: true,
            })
        })
    }

    /// The boxes in which a field's number may stand, each with the share of the examples that are read right there.
    fn boxes_of_number(&self, key: &str) -> Result<Vec<(Area, f32)>, Error> {
        const MAX_TRIED: usize = 5;
        let mut clusters: Vec<Vec<Area>> = Vec::new();
        for (value, example, _) in self.given(key) {
            for numeral in example.numerals.iter().filter(|numeral| numeral.text == value) {
                let is_there =
                    |cluster: &&mut Vec<Area>| cluster[0].padded(0.012, 0.004).contains(numeral.area.centre());
                match clusters.iter_mut().find(is_there) {
                    Some(cluster) => cluster.push(numeral.area),
                    None => clusters.push(vec![numeral.area]),
                }
            }
        }
        clusters.sort_by(|one, other| {
            other
                .len()
                .cmp(&one.len())
                .then(other[0].height().total_cmp(&one[0].height()))
        });
        let mut boxes = Vec::new();
        for cluster in clusters.iter().take(MAX_TRIED) {
            let median = |measure: fn(&Area) -> f32| {
                let mut values: Vec<f32> = cluster.iter().map(measure).collect();
                values.sort_by(f32::total_cmp);
                values[values.len() / 2]
            };
            let widest = cluster.iter().map(|area| area.width()).fold(0.0, f32::max);
            let ink = Area::around(
                (median(|area| area.centre().0), median(|area| area.centre().1)),
                widest,
                median(|area| area.height()),
            );
            let area = box_around(ink, &self.examples[0].1);
            let mut right = 0.0;
            for (value, example, card) in self.given(key) {
                let was_found = example
                    .numerals
                    .iter()
                    .any(|own| own.text == value && ink.contains(own.area.centre()));
                right += f32::from(was_found || glance_at_number(self.model, card, area)? == value);
            }
            boxes.push((area, right / self.given(key).count() as f32));
        }
        Ok(boxes)
    }

    /// Gives each field the best box that no field with a better claim has.
    fn place_numbers(&mut self, keys: &[&str]) -> Result<(), Error> {
        const LEAST_SHARE: f32 = 0.6;
        const PROVEN_SHARE: f32 = 0.8;
        let mut claims: Vec<(&str, Area, f32)> = Vec::new();
        for key in keys {
            claims.extend(
                self.boxes_of_number(key)?
                    .into_iter()
                    .map(|(area, share)| (*key, area, share)),
            );
        }
        claims.retain(|(.., share)| *share >= LEAST_SHARE);
        claims.sort_by(|one, other| other.2.total_cmp(&one.2));
        for &(key, area, share) in &claims {
            let is_there = |other: Area| other.contains(area.centre());
            let is_taken = self
                .places
                .values()
                .any(|place| place.content == Content::Number && is_there(place.area));
            if is_taken || self.places.contains_key(key) {
                continue;
            }
            // Two fields that are equal on every example cannot be told apart.
            let is_contested = claims
                .iter()
                .any(|&(rival, other, its_share)| its_share >= share && (rival == key) != is_there(other));
            let is_proven = share >= PROVEN_SHARE && !is_contested;
            self.places.insert(
                key.to_owned(),
                Place {
                    area,
                    content: Content::Number,
                    is_proven,
                },
            );
        }
        Ok(())
    }

    /// Another card's rules may be longer than any example's. So each box of rules is extended down to the next thing
    /// that is printed, and the lines there that are no rules are learnt as flavour text.
    fn extend_rules(&mut self) -> Flavour {
        const MAX_RISE: f32 = 0.06;
        let fixed: Vec<Area> = self
            .places
            .values()
            .map(|place| place.area)
            .chain(self.standing_lines())
            .collect();
        let mut flavour = Flavour::default();
        for (key, place) in &mut self.places {
            let Content::Rules { seen } = place.content else {
                continue;
            };
            let in_column = || {
                fixed
                    .iter()
                    .filter(|other| other.right > seen.left && other.left < seen.right)
            };
            let below = in_column()
                .filter(|other| other.centre().1 > seen.bottom)
                .map(|other| other.top);
            let above = in_column()
                .filter(|other| other.centre().1 < seen.top)
                .map(|other| other.bottom);
            place.area = Area {
                top: above.fold(seen.top - MAX_RISE, f32::max).min(seen.top),
                bottom: below.fold(1.0, f32::min).max(seen.bottom),
                ..seen.padded(4.0 * PADDING, 0.0)
            };
            for (own, (example, card)) in self.examples.iter().enumerate() {
                let others = self.examples.iter().enumerate().filter(|(other, _)| *other != own);
                let words = Vocabulary::of(others.filter_map(|(_, (other, _))| other.value(key)));
                let rules = example.lines_of(key).map(|(lines, _)| lines).unwrap_or_default();
                let end = area_of(&rules).map_or(0.0, |area| area.bottom);
                let is_a_value = |line: &Line| {
                    example
                        .values
                        .values()
                        .any(|value| share_within(&line.text(), value) > 0.5)
                };
                let is_flavour = |line: &&Line| {
                    place.area.contains(line.area.centre()) && line.area.centre().1 > end && !is_a_value(line)
                };
                flavour.flavour.extend(
                    example
                        .lines
                        .iter()
                        .filter(is_flavour)
                        .map(|line| traits(card, line, &words)),
                );
                flavour
                    .rules
                    .extend(rules.iter().map(|line| traits(card, line, &words)));
            }
        }
        flavour
    }

    /// The lines that are no value, and that most examples have in about the same words and place, such as a copyright.
    fn standing_lines(&self) -> Vec<Area> {
        let all = || {
            self.examples
                .iter()
                .flat_map(|(example, _)| example.lines.iter().map(move |line| (example, line)))
        };
        let is_standing = |(example, line): &(&Example, &Line)| {
            let is_alike = |(_, other): &(&Example, &Line)| {
                line.area.contains(other.area.centre()) && similarity(&line.text(), &other.text()) > 0.4
            };
            let is_a_value = example
                .values
                .values()
                .any(|value| share_within(&line.text(), value) > 0.5);
            !is_a_value && 2 * all().filter(is_alike).count() > self.examples.len().max(2)
        };
        all().filter(is_standing).map(|(_, line)| line.area).collect()
    }

    /// A card that lacks a value counts too, since the lack of a symbol says as much as a symbol.
    fn looks(&self, key: &str) -> Vec<(&'a str, &'a CardPicture)> {
        let values = self
            .examples
            .iter()
            .filter_map(|(example, card)| Some((example.values.get(key)?.as_str(), card)));
        values.filter(|(value, _)| *value != "?").collect()
    }

    fn place_symbol(&mut self, key: &str) {
        /// With fewer examples, some box may keep the values apart by chance.
        const PROVEN_BY: usize = 5;
        if !self.places.contains_key(key) && !self.is_rules(key) {
            let looks = self.looks(key);
            let place = |(area, symbols)| Place {
                area,
                content: Content::Symbol(symbols),
                is_proven: looks.len() >= PROVEN_BY,
            };
            self.places
                .extend(Symbols::find(&looks).map(|found| (key.to_owned(), place(found))));
        }
    }

    fn place_by_hand(&mut self, key: &str, area: Area) {
        let is_printed =
            |(value, _, card): (&str, _, _)| glance_at_number(self.model, card, area).is_ok_and(|read| read == value);
        let has_text =
            |(_, example, _): (_, &Example, _)| example.lines.iter().any(|line| area.contains(line.area.centre()));
        let known = self.places.get(key);
        let content = match known.map(|place| &place.content) {
            _ if self.is_rules(key) => Content::Rules { seen: area },
            _ if self.is_numeric(key) && self.given(key).any(is_printed) => Content::Number,
            Some(content @ (Content::Words | Content::Choice)) => content.clone(),
            _ if key == NAME || (!self.is_numeric(key) && self.given(key).any(has_text)) => Content::Words,
            _ => Content::Symbol(Symbols::at(area, &self.looks(key)).0),
        };
        let is_proven = content != Content::Words || known.is_some_and(|place| place.is_proven);
        self.places.insert(
            key.to_owned(),
            Place {
                area,
                content,
                is_proven,
            },
        );
    }
}
