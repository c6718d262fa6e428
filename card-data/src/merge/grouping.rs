//! Groups a table's rows by card, and matches each group to a known card.

use super::{Merged, Problem, pictures::Pictures};
use crate::{Card, CardId, Game, Printing, Row, Value, text::fold};
use std::{
    cell::LazyCell,
    collections::{BTreeMap, HashMap, HashSet},
};

/// The rows of one card.
#[derive(Clone, Default)]
pub(super) struct Group<'a> {
    pub rows: Vec<&'a Row>,
    /// Each field's value among the rows, with the line that gave it. `None` means that the card has no such text.
    pub values: BTreeMap<&'a str, (&'a Option<Value>, u64)>,
    pub known: Option<&'a Card>,
    /// The known card was found by its id or its picture, and the rows have a new name for it.
    pub renames: bool,
    /// Among known namesakes that the values fit equally well, the one that the printings point to.
    likeliest: Option<&'a Card>,
}

/// A name or a GUID as it is looked up. Only a row that says `practice` finds a practice card, and it finds no other.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    is_practice: bool,
    folded: String,
}

impl Key {
    fn of_card(card: &Card, text: &str) -> Self {
        Self {
            is_practice: card.is_practice(),
            folded: fold(text),
        }
    }

    fn of_row(row: &Row, text: &str) -> Self {
        Self {
            is_practice: row.is_practice(),
            folded: fold(text),
        }
    }
}

fn folded(value: Option<&Value>) -> String {
    value.map(|value| fold(&value.to_string())).unwrap_or_default()
}

pub(super) fn groups<'a>(
    game: &Game,
    known: &'a [Card],
    rows: &'a [Row],
    listed: &HashSet<CardId>,
    merged: &mut Merged,
) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut places: HashMap<(Key, Vec<String>), usize> = HashMap::new();
    for row in rows {
        let identifying_values = row
            .values
            .iter()
            .filter(|(key, _)| game.namesakes || game.identity.contains(key));
        let identity = (
            Key::of_row(row, &row.name),
            identifying_values.map(|(_, value)| folded(value.as_ref())).collect(),
        );
        let place = *places.entry(identity).or_insert_with(|| {
            groups.push(Group::default());
            groups.len() - 1
        });
        merged.problems.extend(groups[place].add_row(row));
    }
    let index = Index::new(known);
    if index.by_name.len() < known.len() {
        groups = groups
            .into_iter()
            .flat_map(|group| group.split_among_namesakes(game, &index, &mut merged.doubts))
            .collect();
    }
    find_known(game, &index, listed, &mut groups);
    join_groups_of_merged_cards(&mut groups);
    groups
}

impl<'a> Group<'a> {
    /// Adds the row to the group, unless it contradicts the others. Returns the contradictions.
    fn add_row(&mut self, row: &'a Row) -> Vec<Problem> {
        let stated = || row.values.iter().filter(|(_, value)| **value != Some(Value::Unknown));
        let contradiction = |(key, value): (&String, &Option<Value>)| {
            let (earlier, line) = self.values.get(key.as_str())?;
            let value = value.as_ref()?;
            let earlier = earlier.as_ref()?;
            if folded(Some(value)) == folded(Some(earlier)) {
                return None;
            }
            let name = &row.name;
            let message = format!(
                "{name}: {key} is \"{value}\" here but \"{earlier}\" on line {line}. Make them agree, or give one of the cards another name"
            );
            Some(Problem {
                line: row.line,
                message,
            })
        };
        let contradictions: Vec<Problem> = stated().filter_map(contradiction).collect();
        if contradictions.is_empty() {
            for (key, value) in stated() {
                let values = self.values.entry(key).or_insert((value, row.line));
                if values.0.is_none() {
                    *values = (value, row.line);
                }
            }
            self.rows.push(row);
        }
        contradictions
    }

    fn name(&self) -> Key {
        Key::of_row(self.rows[0], &self.rows[0].name)
    }

    pub fn agrees_with(&self, card: &Card, on: impl Fn(&str) -> bool) -> bool {
        self.values
            .iter()
            .filter(|(key, _)| on(key))
            .all(|(key, (value, _))| card.is_unknown(key) || folded(card.values.get(*key)) == folded(value.as_ref()))
    }

    fn could_be(&self, game: &Game, card: &Card) -> bool {
        self.agrees_with(card, |key| {
            game.namesakes || game.identity.iter().any(|known| known == key)
        })
    }

    fn contradicts(&self, card: &Card) -> bool {
        !self.agrees_with(card, |key| {
            card.values.contains_key(key) && self.values[key].0.is_some()
        })
    }

    /// Splits a group whose rows have too few values to tell namesakes apart, as a collection's do. Each row goes to
    /// the card that has its printing, or else its set, or else its number.
    fn split_among_namesakes(mut self, game: &Game, index: &Index<'a>, doubts: &mut Vec<Problem>) -> Vec<Self> {
        let Some(namesakes) = index.by_name.get(&self.name()).filter(|cards| cards.len() > 1) else {
            return vec![self];
        };
        let fitting: Vec<&Card> = namesakes
            .iter()
            .copied()
            .filter(|card| self.could_be(game, card))
            .collect();
        if fitting.len() < 2 {
            return vec![self];
        }
        let mut parts: BTreeMap<usize, Vec<&Row>> = BTreeMap::new();
        for row in std::mem::take(&mut self.rows) {
            let having = |fits: &dyn Fn(&Printing) -> bool| {
                let mut places = (0..fitting.len()).filter(|&place| fitting[place].printings.iter().any(fits));
                let first = places.next()?;
                Some((first, places.next().is_none()))
            };
            let found = having(&|printing| printing.is_surely_same_as(&row.printing))
                .or_else(|| having(&|printing| printing.agrees_on(&row.printing, "set") == Some(true)))
                .or_else(|| having(&|printing| printing.agrees_on(&row.printing, "number") == Some(true)));
            let (place, is_sure) = found.unwrap_or((0, false));
            if !is_sure {
                let message = format!(
                    "{} cards are called {}, and the row does not say which it means. It was taken for the first that fits",
                    namesakes.len(),
                    row.name
                );
                doubts.push(Problem {
                    line: row.line,
                    message,
                });
            }
            parts.entry(place).or_default().push(row);
        }
        parts
            .into_iter()
            .map(|(place, rows)| Self {
                rows,
                likeliest: Some(fitting[place]),
                ..self.clone()
            })
            .collect()
    }

    fn is_printed_on(&self, card: &Card) -> bool {
        self.rows.iter().any(|row| {
            card.printings
                .iter()
                .any(|printing| printing.is_surely_same_as(&row.printing))
        })
    }
}

/// A table may still list two cards that the player has since merged. The rows of both go to the one card.
fn join_groups_of_merged_cards(groups: &mut Vec<Group>) {
    let mut by_former_name = HashMap::new();
    for (place, card) in groups
        .iter()
        .enumerate()
        .filter_map(|(place, group)| Some((place, group.known?)))
    {
        by_former_name.extend(
            card.former_names
                .iter()
                .map(|name| (Key::of_card(card, name), (place, card))),
        );
    }
    if by_former_name.is_empty() {
        return;
    }
    for index in 0..groups.len() {
        let group = &groups[index];
        if group.known.is_none()
            && let Some(&(place, card)) = by_former_name.get(&group.name())
            && (group.agrees_with(card, |_| true) || group.is_printed_on(card))
        {
            let rows = std::mem::take(&mut groups[index].rows);
            groups[place].rows.extend(rows);
        }
    }
    groups.retain(|group| !group.rows.is_empty());
}

/// The known cards, as rows look them up.
#[derive(Default)]
struct Index<'a> {
    cards: &'a [Card],
    by_guid: HashMap<Key, &'a Card>,
    by_name: HashMap<Key, Vec<&'a Card>>,
    by_former_name: HashMap<Key, Vec<&'a Card>>,
}

impl<'a> Index<'a> {
    fn new(cards: &'a [Card]) -> Self {
        let mut index = Self {
            cards,
            ..Self::default()
        };
        for card in cards {
            for guid in card.printings.iter().filter_map(|printing| printing.text("guid")) {
                index.by_guid.insert(Key::of_card(card, guid), card);
            }
            index
                .by_name
                .entry(Key::of_card(card, &card.name))
                .or_default()
                .push(card);
            for name in &card.former_names {
                index
                    .by_former_name
                    .entry(Key::of_card(card, name))
                    .or_default()
                    .push(card);
            }
        }
        index
    }
}

/// Matches each group to a known card. Each pass runs over all groups, the most reliable first, so that a loose match
/// never takes a card from an exact one.
fn find_known<'a>(game: &Game, index: &Index<'a>, listed: &HashSet<CardId>, groups: &mut [Group<'a>]) {
    let Index {
        cards,
        by_guid,
        by_name,
        by_former_name,
    } = index;
    if cards.is_empty() {
        return;
    }
    let names: Vec<Key> = groups.iter().map(Group::name).collect();
    let mut uses: HashMap<&Key, usize> = HashMap::new();
    for name in &names {
        *uses.entry(name).or_default() += 1;
    }

    let has_new_names = names.iter().any(|name| !by_name.contains_key(name));
    let pictures = Pictures::new(if has_new_names { cards } else { &[] }, groups);

    let mut taken = HashSet::new();
    let mut pass = |find: &dyn Fn(&Group<'a>, &Key) -> Vec<&'a Card>| {
        for (group, name) in groups.iter_mut().zip(&names).filter(|(group, _)| group.known.is_none()) {
            group.known = find(group, name).into_iter().find(|card| taken.insert(&card.id));
        }
    };
    let among = |index: &HashMap<Key, Vec<&'a Card>>, name: &Key, fits: &dyn Fn(&Card) -> bool| -> Vec<&'a Card> {
        index
            .get(name)
            .into_iter()
            .flatten()
            .copied()
            .filter(|card| fits(card))
            .collect()
    };
    let may_correct = |group: &Group, card: &Card| !listed.contains(&card.id) || !group.contradicts(card);
    let is_unlisted = |card: &Card| !listed.contains(&card.id) && !uses.contains_key(&Key::of_card(card, &card.name));
    let names_no_printing = |group: &Group| group.rows.iter().all(|row| !row.printing.has_identifying_value());
    if !by_guid.is_empty() {
        pass(&|group, _| {
            let guids = group
                .rows
                .iter()
                .filter_map(|row| Some(Key::of_row(row, row.printing.text("guid")?)));
            guids.filter_map(|guid| by_guid.get(&guid).copied()).collect()
        });
    }
    pass(&|group, _| Vec::from_iter(group.likeliest));
    pass(&|group, name| among(by_name, name, &|card| group.could_be(game, card)));
    pass(&|group, name| {
        among(by_former_name, name, &|card| {
            group.agrees_with(card, |_| true) || group.is_printed_on(card)
        })
    });
    if game.namesakes {
        pass(&|group, name| {
            among(by_name, name, &|card| {
                group.is_printed_on(card) && may_correct(group, card)
            })
        });
        // If the table and the pool each have one card of this name, and no printing tells them apart, the row is a
        // correction.
        pass(&|group, name| {
            let is_only = || uses[name] == 1 && by_name[name].len() == 1;
            among(by_name, name, &|card| {
                is_only() && names_no_printing(group) && may_correct(group, card)
            })
        });
        // Ignore the columns that no known card has yet. A card that came from a list of counts has no values to
        // compare.
        let in_use = LazyCell::new(|| {
            cards
                .iter()
                .flat_map(|card| card.values.keys().map(String::as_str))
                .collect::<HashSet<_>>()
        });
        pass(&|group, name| {
            among(by_name, name, &|card| {
                card.values.is_empty() || group.agrees_with(card, |key| in_use.contains(key))
            })
        });
    }
    // A row with a card's former name corrects it in the same cases as a row with its present name would.
    pass(&|group, name| {
        among(by_former_name, name, &|card| {
            let fits = if game.namesakes {
                uses[name] == 1 && names_no_printing(group)
            } else {
                group.could_be(game, card)
            };
            fits && !by_name.contains_key(name) && is_unlisted(card)
        })
    });
    pass(&|group, _| {
        pictures
            .renamed_cards(group)
            .into_iter()
            .filter(|card| is_unlisted(card))
            .collect()
    });

    for (group, name) in groups.iter_mut().zip(&names) {
        let Some(card) = group.known else { continue };
        let has_name = |index: &HashMap<Key, Vec<&Card>>| {
            index
                .get(name)
                .is_some_and(|cards| cards.iter().any(|other| other.id == card.id))
        };
        group.renames = card.name != group.rows[0].name && is_unlisted(card) && !has_name(by_former_name);
    }
}
