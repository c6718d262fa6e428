//! Which rows are one card, and which known card that is.

use super::Problem;
use crate::{Card, Game, Row, Value, text::fold};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The rows of one card.
pub(super) struct Group<'a> {
    pub rows: Vec<&'a Row>,
    /// What they say between them, and on which line. `None` is "no such text".
    pub said: BTreeMap<&'a str, (&'a Option<Value>, u64)>,
    pub known: Option<&'a Card>,
}

/// A name or a GUID as it is looked up. Only a row that says `practice` finds a practice card, and it finds no other.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    is_practice: bool,
    folded: String,
}

impl Key {
    fn of_card(card: &Card, text: &str) -> Self {
        Self { is_practice: card.is_practice(), folded: fold(text) }
    }

    fn of_row(row: &Row, text: &str) -> Self {
        Self { is_practice: row.is_practice(), folded: fold(text) }
    }
}

fn folded(value: Option<&Value>) -> String {
    value.map(|value| fold(&value.to_string())).unwrap_or_default()
}

pub(super) fn groups<'a>(
    game: &Game,
    known: &'a [Card],
    rows: &'a [Row],
    problems: &mut Vec<Problem>,
) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut places: HashMap<(Key, Vec<String>), usize> = HashMap::new();
    for row in rows {
        let telling = row.values.iter().filter(|(key, _)| game.namesakes || game.identity.contains(key));
        let identity = (Key::of_row(row, &row.name), telling.map(|(_, value)| folded(value.as_ref())).collect());
        let place = *places.entry(identity).or_insert_with(|| {
            groups.push(Group { rows: Vec::new(), said: BTreeMap::new(), known: None });
            groups.len() - 1
        });
        problems.extend(groups[place].admit(row));
    }
    find_known(game, known, &mut groups);
    reunite(&mut groups);
    groups
}

impl<'a> Group<'a> {
    /// Takes the row in, unless it contradicts the others.
    fn admit(&mut self, row: &'a Row) -> Vec<Problem> {
        let stated = || row.values.iter().filter(|(_, value)| **value != Some(Value::Unknown));
        let contradiction = |(key, value): (&String, &Option<Value>)| {
            let (earlier, line) = self.said.get(key.as_str())?;
            let (value, earlier, name) = (value.as_ref()?, earlier.as_ref()?, &row.name);
            let message = || {
                format!(
                    "{name}: {key} is \"{value}\" here but \"{earlier}\" on line {line}. Make them agree, or give one of the cards another name"
                )
            };
            (folded(Some(value)) != folded(Some(earlier))).then(|| Problem { line: row.line, message: message() })
        };
        let contradictions: Vec<Problem> = stated().filter_map(contradiction).collect();
        if contradictions.is_empty() {
            for (key, value) in stated() {
                let said = self.said.entry(key).or_insert((value, row.line));
                if said.0.is_none() {
                    *said = (value, row.line);
                }
            }
            self.rows.push(row);
        }
        contradictions
    }

    fn name(&self) -> Key {
        Key::of_row(self.rows[0], &self.rows[0].name)
    }

    fn agrees_with(&self, card: &Card, on: impl Fn(&str) -> bool) -> bool {
        self.said
            .iter()
            .filter(|(key, _)| on(key))
            .all(|(key, (value, _))| card.is_unknown(key) || folded(card.values.get(*key)) == folded(value.as_ref()))
    }

    fn is_printed_on(&self, card: &Card) -> bool {
        self.rows.iter().any(|row| card.printings.iter().any(|printing| printing.is_at(&row.printing)))
    }
}

/// A table may still list two cards that the player has since merged. The rows of both go to the one card.
fn reunite(groups: &mut Vec<Group>) {
    let mut heirs = HashMap::new();
    for (place, card) in groups.iter().enumerate().filter_map(|(place, group)| Some((place, group.known?))) {
        heirs.extend(card.former_names.iter().map(|name| (Key::of_card(card, name), (place, card))));
    }
    for index in (0..groups.len()).filter(|_| !heirs.is_empty()) {
        let group = &groups[index];
        if let (None, Some(&(place, card))) = (group.known, heirs.get(&group.name()))
            && (group.agrees_with(card, |_| true) || group.is_printed_on(card))
        {
            let rows = std::mem::take(&mut groups[index].rows);
            groups[place].rows.extend(rows);
        }
    }
    groups.retain(|group| !group.rows.is_empty());
}

/// Tries the surest signs first, for all groups, so that a loose match never takes a card from a sure one.
fn find_known<'a>(game: &Game, known: &'a [Card], groups: &mut [Group<'a>]) {
    let (mut by_guid, mut by_name, mut by_former_name) =
        (HashMap::new(), HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for card in known {
        by_guid.extend(
            card.printings
                .iter()
                .filter_map(|printing| printing.text("guid"))
                .map(|guid| (Key::of_card(card, guid), card)),
        );
        by_name.entry(Key::of_card(card, &card.name)).or_default().push(card);
        card.former_names
            .iter()
            .for_each(|name| by_former_name.entry(Key::of_card(card, name)).or_default().push(card));
    }
    let names: Vec<Key> = groups.iter().map(Group::name).collect();
    let mut uses: HashMap<&Key, usize> = HashMap::new();
    names.iter().for_each(|name| *uses.entry(name).or_default() += 1);

    let mut taken = HashSet::new();
    let mut pass = |find: &dyn Fn(&Group, &Key) -> Vec<&'a Card>| {
        for (group, name) in groups.iter_mut().zip(&names).filter(|(group, _)| group.known.is_none()) {
            group.known = find(group, name).into_iter().find(|card| taken.insert(&card.id));
        }
    };
    let among = |index: &HashMap<Key, Vec<&'a Card>>, name: &Key, fits: &dyn Fn(&Card) -> bool| -> Vec<&'a Card> {
        index.get(name).into_iter().flatten().copied().filter(|card| fits(card)).collect()
    };
    pass(&|group, _| {
        group
            .rows
            .iter()
            .filter_map(|row| by_guid.get(&Key::of_row(row, row.printing.text("guid")?)).copied())
            .collect()
    });
    pass(&|group, name| {
        among(&by_name, name, &|card| {
            group.agrees_with(card, |key| game.namesakes || game.identity.iter().any(|known| known == key))
        })
    });
    pass(&|group, name| {
        among(&by_former_name, name, &|card| group.agrees_with(card, |_| true) || group.is_printed_on(card))
    });
    if game.namesakes {
        pass(&|group, name| among(&by_name, name, &|card| group.is_printed_on(card)));
        // With one card of the name on each side and no printing to tell them apart, the row is a correction.
        let is_vague = |group: &Group| group.rows.iter().all(|row| !row.printing.has_place());
        pass(&|group, name| among(&by_name, name, &|_| uses[name] == 1 && by_name[name].len() == 1 && is_vague(group)));
    }
}
