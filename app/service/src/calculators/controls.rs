//! The odds pages' forms, as steppers, menus and tick boxes. A list that is typed on the command line is made of
//! several controls here, and their values are joined into the command line's words.

use super::{DrawQuestion, draw::sections_of, form::flag_kinds};
use crate::{Muster, pool_of};
use muster_card_data::{Card, Deck, GameId, Pool, text::capitalized};
use muster_engine::wargame::read_force;
use muster_model::{Failure, calculator::Input, decks::DeckKey, sheet::Presentation};
use std::collections::BTreeMap;

/// The id and title of the calculator of draws, which is not one of [`super::Calculation`], because it serves any game.
const DRAW: (&str, &str) = ("draw", "Draws");
const MAX_ROWS: usize = 12;
/// This key is in the address once the form has been changed. From then on, a key that is missing is an empty control.
pub const FILLED_IN: &str = "set";

/// The inputs, as a page's address holds them.
pub type Values = BTreeMap<String, String>;

#[derive(Clone, Debug)]
pub struct OddsForm {
    pub id: String,
    pub purpose: String,
    /// The id and title of every calculator.
    pub all: Vec<(String, String)>,
    pub groups: Vec<(String, Vec<Field>)>,
    pub answer: Result<Presentation, Failure>,
}

/// One input of a calculator.
#[derive(Clone, Debug)]
pub enum Field {
    One(Control),
    /// Controls under a heading, in rows. It is folded away while all of them are empty, unless it is `required`.
    Several {
        label: String,
        rows: Vec<Vec<Control>>,
        required: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Control {
    pub key: String,
    pub label: String,
    pub value: String,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Stepper,
    Text,
    Tick,
    /// It has `(value, label)` pairs.
    Menu(Vec<(String, String)>),
}

/// A column of a list whose items are rows of controls. `words` are put in place of its `{}`.
struct Column {
    label: &'static str,
    kind: Kind,
    words: &'static str,
}

fn column(label: &'static str, kind: Kind, words: &'static str) -> Column {
    Column { label, kind, words }
}

fn menu(none: &str, options: impl IntoIterator<Item = impl AsRef<str>>) -> Kind {
    let options = options
        .into_iter()
        .map(|option| (option.as_ref().to_owned(), capitalized(option.as_ref())));
    let none = (!none.is_empty()).then(|| (String::new(), none.to_owned()));
    Kind::Menu(none.into_iter().chain(options).collect())
}

fn is_technology(card: &Card) -> bool {
    card.kind() == Some("technology")
}

/// Makes the controls of one calculator from the values in its address.
struct FormWriter<'a> {
    values: Values,
    /// Whether the form shows its example, because the player has not changed it.
    is_fresh: bool,
    wargame: &'a Pool,
    iron_sky: &'a Pool,
}

impl FormWriter<'_> {
    fn control(&self, key: String, label: &str, kind: Kind) -> Control {
        Control {
            value: self.values.get(&key).cloned().unwrap_or_default(),
            key,
            label: label.to_owned(),
            kind,
        }
    }

    /// Returns the field, and its value in the command line's words.
    fn field(&mut self, id: &str, input: &Input, kind: &str) -> (Field, String) {
        let label = input.label.as_str();
        match (input.key.as_str(), kind) {
            ("overflown", _) => self.force(input, label, false),
            ("have", "FORCE") => self.force(input, label, false),
            (_, "FORCE") => self.force(input, "Units", true),
            ("have", _) if id == "wargame-research" => self.technologies(input),
            ("then", _) => {
                let ground = column("Defending in", menu("", ["territory", "sea"]), " {}");
                self.rows(
                    input,
                    "The spaces to attack next",
                    ", ",
                    vec![column("Defenders", Kind::Stepper, "{}"), ground],
                )
            }
            ("cards", _) => {
                let cards = ["sniper", "heavy armor", "desperate"];
                let cards = ["attacker", "defender"]
                    .into_iter()
                    .flat_map(|side| cards.map(|card| format!("{side} {card}")));
                let columns = vec![
                    column("Card", menu("None", cards), "{}"),
                    column("In round", Kind::Stepper, " {}"),
                ];
                self.rows(input, "Special cards, in the order played", ", ", columns)
            }
            ("factions", _) => self.factions(input),
            (_, "LIST") => {
                let units = self
                    .wargame
                    .cards()
                    .iter()
                    .filter(|card| !is_technology(card))
                    .map(|card| &card.name);
                self.rows(input, label, ", ", vec![column("Unit", menu("None", units), "{}")])
            }
            (_, "CARD") => {
                let cards = self
                    .iron_sky
                    .cards()
                    .iter()
                    .filter(|card| card.kind() == Some("combat"));
                let names = ["green", "red", "yellow"]
                    .into_iter()
                    .chain(cards.map(|card| card.name.as_str()));
                self.one(input, "The card laid, or its colour", menu("Not known", names))
            }
            _ if input.is_tick => self.one(input, label, Kind::Tick),
            _ if input.options.is_empty() => self.one(input, label, Kind::Stepper),
            _ => self.one(input, label, Kind::Menu(input.options.clone())),
        }
    }

    fn one(&mut self, input: &Input, label: &str, kind: Kind) -> (Field, String) {
        if self.is_fresh {
            self.values
                .entry(input.key.clone())
                .or_insert_with(|| input.value.clone());
        }
        let control = self.control(input.key.clone(), label, kind);
        let words = control.value.clone();
        (Field::One(control), words)
    }

    /// A stepper for each unit of the wargame, and a tick box for each technology.
    fn force(&mut self, input: &Input, label: &str, required: bool) -> (Field, String) {
        let key_of = |card: &Card| format!("{}.{}", input.key, card.id);
        if self.is_fresh
            && let Ok(example) = read_force(self.wargame, "", &input.value)
        {
            for card in self.wargame.cards().iter().filter(|card| example.copies(&card.id) > 0) {
                self.values.insert(key_of(card), example.copies(&card.id).to_string());
            }
        }
        let mut rows = vec![Vec::new(), Vec::new()];
        let mut items = Vec::new();
        for card in self.wargame.cards() {
            let kind = if is_technology(card) { Kind::Tick } else { Kind::Stepper };
            let control = self.control(key_of(card), &card.name, kind);
            match control.value.trim() {
                "" | "0" => {}
                _ if is_technology(card) => items.push(card.name.clone()),
                count => items.push(format!("{count} {}", card.name)),
            }
            rows[usize::from(is_technology(card))].push(control);
        }
        (
            Field::Several {
                label: label.to_owned(),
                rows,
                required,
            },
            items.join(", "),
        )
    }

    fn technologies(&mut self, input: &Input) -> (Field, String) {
        let cards = self.wargame.cards().iter().filter(|card| is_technology(card));
        let ticks: Vec<Control> = cards
            .map(|card| self.control(format!("{}.{}", input.key, card.id), &card.name, Kind::Tick))
            .collect();
        let ticked = ticks
            .iter()
            .filter(|tick| !tick.value.is_empty())
            .map(|tick| tick.label.as_str());
        let words = ticked.collect::<Vec<_>>().join(", ");
        (
            Field::Several {
                label: input.label.clone(),
                rows: vec![ticks],
                required: true,
            },
            words,
        )
    }

    fn factions(&mut self, input: &Input) -> (Field, String) {
        const EXAMPLE: [[&str; 6]; 2] = [["Red", "25", "1", "2", "1", "2"], ["Blue", "14", "0", "1", "1", "0"]];
        if self.is_fresh {
            for (row, values) in EXAMPLE.iter().enumerate() {
                let keyed = values
                    .iter()
                    .enumerate()
                    .map(|(place, value)| (format!("factions.{row}.{place}"), value.to_string()));
                self.values.extend(keyed);
            }
        }
        let columns = vec![
            column("Faction", Kind::Text, "{}:"),
            column("Production", Kind::Stepper, " {} production,"),
            column("Spheres", Kind::Stepper, " {} spheres,"),
            column("Capitals", Kind::Stepper, " {} capitals,"),
            column("Start locations", Kind::Stepper, " {} starts,"),
            column("Oil fields", Kind::Stepper, " {} oil,"),
            column("Cards discarded", Kind::Stepper, " {} discards,"),
            column("Drafts", Kind::Stepper, " {} drafts,"),
            column("Player", Kind::Text, " owner {}"),
        ];
        self.rows(input, "Name a faction to add it", "\n", columns)
    }

    /// A row for each item, and an empty one for the next. A row counts once its first control has a value.
    fn rows(&self, input: &Input, label: &str, separator: &str, columns: Vec<Column>) -> (Field, String) {
        let row = |number: usize| -> Vec<Control> {
            let control = |(place, column): (usize, &Column)| {
                self.control(
                    format!("{}.{number}.{place}", input.key),
                    column.label,
                    column.kind.clone(),
                )
            };
            columns.iter().enumerate().map(control).collect()
        };
        let is_used = |row: &Vec<Control>| !matches!(row[0].value.trim(), "" | "0");
        let mut rows: Vec<Vec<Control>> = (0..MAX_ROWS).map(row).collect();
        rows.truncate(rows.iter().rposition(is_used).map_or(1, |last| last + 2));
        let words = |row: &Vec<Control>| -> String {
            let filled = row
                .iter()
                .zip(&columns)
                .filter(|(control, _)| !control.value.trim().is_empty());
            // These marks would be read as the end of an item.
            filled
                .map(|(control, column)| column.words.replace("{}", &control.value.replace([',', ';', ':'], " ")))
                .collect()
        };
        let items: Vec<String> = rows.iter().filter(|row| is_used(row)).map(words).collect();
        (
            Field::Several {
                label: label.to_owned(),
                rows,
                required: input.is_long,
            },
            items.join(separator),
        )
    }
}

impl Muster {
    /// The form of one calculator with its answer, or that of the first if `id` is empty.
    pub fn odds_form(&self, id: &str, values: Values) -> Result<OddsForm, Failure> {
        if id == DRAW.0 {
            return self.draw_form(&values);
        }
        let deck: Option<DeckKey> = values.get("deck").and_then(|key| key.parse().ok());
        let calculator = self.calculator(id, deck.as_ref())?;
        let catalog = self.catalog()?;
        let mut writer = FormWriter {
            is_fresh: !values.contains_key(FILLED_IN),
            values,
            wargame: pool_of(&catalog, &GameId::wargame())?,
            iron_sky: pool_of(&catalog, &GameId::iron_sky())?,
        };
        let kinds = flag_kinds(&calculator.id);
        let mut entries = Vec::new();
        let mut groups = Vec::new();
        let mut empty_list = None;
        for (heading, inputs) in calculator.groups {
            let mut fields = Vec::new();
            for input in inputs {
                let (kind, is_required) = kinds.get(&input.key).cloned().unwrap_or_default();
                let (field, words) = writer.field(&calculator.id, &input, &kind);
                if is_required && words.is_empty() && matches!(field, Field::Several { .. }) {
                    empty_list.get_or_insert_with(|| Failure::bad_input(format!("add something under “{heading}”")));
                }
                fields.push(field);
                entries.push((input.key, words));
            }
            groups.push((heading, fields));
        }
        Ok(OddsForm {
            answer: empty_list.map_or_else(|| self.calculate_form(&calculator.id, &entries), Err),
            id: calculator.id,
            purpose: calculator.purpose,
            all: with_draws(calculator.all),
            groups,
        })
    }

    fn draw_form(&self, values: &Values) -> Result<OddsForm, Failure> {
        let decks = self.all_decks()?;
        let value = |key: &str, usual: &str| values.get(key).map_or(usual, String::as_str).to_owned();
        let first = decks.first().map(|(key, _)| key.to_string()).unwrap_or_default();
        let Ok(key) = value("deck", &first).parse::<DeckKey>();
        let deck: Deck = self.deck_for_editing(&key)?.deck;
        let mut deck_options: Vec<(String, String)> = decks
            .iter()
            .map(|(key, deck)| (key.to_string(), deck.name.clone()))
            .collect();
        if decks.iter().all(|(listed, _)| *listed != key) {
            deck_options.insert(0, (key.to_string(), deck.name.clone()));
        }
        let sections: Vec<&str> = sections_of(&deck).into_iter().map(|(name, _)| name).collect();
        let section = values.get("section").filter(|name| sections.contains(&name.as_str()));
        let first_card = deck
            .counted()
            .find(|entry| Some(entry.section.as_str()) == sections.first().copied());
        let example = first_card
            .map(|entry| format!("name:\"{}\"", entry.name.replace('"', "")))
            .unwrap_or_default();
        let control = |key: &str, label: &str, value: String, kind| Control {
            key: key.to_owned(),
            label: label.to_owned(),
            value,
            kind,
        };
        let controls = [
            control("deck", "Deck", key.to_string(), Kind::Menu(deck_options)),
            control(
                "section",
                "Draw from",
                section.cloned().unwrap_or_default(),
                menu("", &sections),
            ),
            control(
                "q",
                "The cards that you want, as a search",
                value("q", &example),
                Kind::Text,
            ),
            control("at-least", "At least this many", value("at-least", "1"), Kind::Stepper),
            control("by", "Among this many cards drawn", value("by", "7"), Kind::Stepper),
        ];
        let [.., query, at_least, by] = &controls;
        let number = |control: &Control| {
            control
                .value
                .trim()
                .parse()
                .map_err(|_| Failure::bad_input(format!("“{}” needs a whole number", control.label)))
        };
        let answer = || {
            let question = DrawQuestion {
                query: query.value.clone(),
                at_least: number(at_least)?,
                by: number(by)?,
                section: section.cloned(),
            };
            Ok(self.draw_odds(&deck, &question)?.0)
        };
        Ok(OddsForm {
            id: DRAW.0.to_owned(),
            purpose: "The exact chance of drawing the cards that you want, for a deck of any game.".to_owned(),
            all: with_draws(super::form::titles()),
            answer: answer(),
            groups: vec![("Draws".to_owned(), controls.map(Field::One).into())],
        })
    }
}

fn with_draws(mut all: Vec<(String, String)>) -> Vec<(String, String)> {
    all.push((DRAW.0.to_owned(), DRAW.1.to_owned()));
    all
}
