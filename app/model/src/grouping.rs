//! Sorts a deck's lines into groups, such as by type or by tag.

use crate::{chart::leading_number, face::Face};
use muster_card_data::{
    Card, Deck, DeckEntry, Field, FieldKind, Game, Pool, Value,
    ability::{self, When},
    text::{capitalized, fold},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub title: String,
    pub copies: u32,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub entry: DeckEntry,
    pub name: String,
    pub card: Option<Card>,
}

impl Line {
    /// Returns a key that is unique within the line's group, and does not change with its count.
    pub fn key(&self) -> String {
        let DeckEntry {
            card,
            printing,
            section,
            described,
            ..
        } = &self.entry;
        serde_json::json!([card, printing, section, described, self.name, self.card.is_some()]).to_string()
    }
}

/// Ways to group that are not fields. A field's key has no `#`.
const BY_TAG: &str = "#tag";
const BY_TIMING: &str = "#timing";
const BY_NOTHING: &str = "#";

/// `(way, label)` for each way to group a game's decks, the usual one first.
pub fn groupings(game: &Game) -> Vec<(String, String)> {
    let groups_well = |field: &&Field| {
        let is_short = matches!(field.kind, FieldKind::Choice | FieldKind::Number | FieldKind::Free);
        is_short && !matches!(field.key.as_str(), "type" | "requirement")
    };
    let timing = ability::is_read_in(game).then_some((BY_TIMING, "Command timing"));
    let fields = game
        .fields
        .iter()
        .filter(groups_well)
        .map(|field| (field.key.as_str(), field.label.as_str()));
    let all = [("type", "Type"), (BY_TAG, "Tag")]
        .into_iter()
        .chain(timing)
        .chain(fields)
        .chain([(BY_NOTHING, "Nothing")]);
    all.map(|(way, label)| (way.to_owned(), label.to_owned())).collect()
}

/// A type of card in the plural.
fn heading(kind: &str) -> String {
    let noun = if matches!(kind, "combat" | "special") {
        format!("{kind} card")
    } else {
        kind.to_owned()
    };
    capitalized(muster_card_data::text::counted(2_u8, &noun).trim_start_matches("2 "))
}

/// Where a group is sorted: its section's position, its position within that section, and its title.
type GroupPosition = (usize, i64, String);

fn group_positions(game: &Game, entry: &DeckEntry, card: Option<&Card>, way: &str) -> Vec<GroupPosition> {
    const LAST: i64 = i64::MAX - 1;
    if entry.section != game.main_section() {
        let section = game
            .sections
            .iter()
            .position(|known| *known == entry.section)
            .unwrap_or(usize::MAX);
        return vec![(section, 0, capitalized(&entry.section))];
    }
    let Some(card) = card else {
        return vec![(0, i64::MAX, "Unknown cards".to_owned())];
    };
    let (rank, title) = match (way, game.field(way).zip(card.values.get(way))) {
        (BY_NOTHING, _) => (0, "Cards".to_owned()),
        (BY_TAG, _) if entry.tags.is_empty() => (LAST, "No tag".to_owned()),
        (BY_TAG, _) => {
            return entry
                .tags
                .iter()
                .map(|tag| (0, 0, capitalized(&tag.to_lowercase())))
                .collect();
        }
        (BY_TIMING, _) => When::named(Face::of(game, card).timing).map_or((LAST, "Other cards".to_owned()), |when| {
            (when as i64, format!("{}s", when.label()))
        }),
        (_, Some((field, Value::Number(number)))) => (*number, format!("{} {number}", field.label)),
        (_, Some((field, Value::Text(stat)))) if field.variable => (LAST - 1, format!("{} {stat}", field.label)),
        (_, Some((field, Value::Text(text)))) => match field.choices.iter().position(|known| known == text) {
            Some(rank) => (
                rank as i64,
                if way == "type" {
                    heading(text)
                } else {
                    capitalized(text)
                },
            ),
            None => (leading_number(text).unwrap_or(LAST - 1), capitalized(text)),
        },
        _ => (LAST, "Other cards".to_owned()),
    };
    vec![(0, rank, title)]
}

/// Groups the main section in one of the [`groupings`], with unknown cards last, and then adds a group for each other
/// section. Lines are sorted by name. A line with two tags is in two groups. No two groups have the same title.
pub fn grouped(pool: &Pool, deck: &Deck, way: &str) -> Vec<Group> {
    let mut lines: Vec<(GroupPosition, Line)> = Vec::new();
    for entry in &deck.entries {
        let card = pool.card_of(entry);
        let name = card.map_or_else(|| entry.name.clone(), |card| pool.unambiguous_name(card));
        let line = Line {
            entry: entry.clone(),
            name,
            card: card.cloned(),
        };
        lines.extend(
            group_positions(pool.game(), entry, card, way)
                .into_iter()
                .map(|place| (place, line.clone())),
        );
    }
    lines.sort_by_cached_key(|(place, line)| (place.clone(), fold(&line.name)));
    let mut groups: Vec<Group> = Vec::new();
    for run in lines.chunk_by(|a, b| a.0 == b.0) {
        let ((section, _, name), _) = &run[0];
        let marked = if *section > 0 {
            format!("{name} section")
        } else {
            format!("{name} group")
        };
        let numbered = (2..).map(|number| format!("{marked} {number}"));
        let mut titles = [name.clone(), marked.clone()].into_iter().chain(numbered);
        let title = titles
            .find(|title| groups.iter().all(|group| group.title != *title))
            .unwrap_or_default();
        groups.push(Group {
            title,
            copies: run.iter().map(|(_, line)| line.entry.count).sum(),
            lines: run.iter().map(|(_, line)| line.clone()).collect(),
        });
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use muster_card_data::{GameId, packs};

    #[test]
    fn a_deck_is_grouped_as_asked_and_then_by_section() {
        let pool = &packs::of(&GameId::horus_heresy()).unwrap().pool;
        let mut deck = Deck::new("Test", GameId::horus_heresy());
        let lines = [
            (1, "Hive Mob", "Sideboard"),
            (2, "Mystery", "main"),
            (3, "Minefield", "main"),
            (4, "Signal Corps", "main"),
            (1, "colour party", "main"),
        ];
        deck.entries
            .extend(lines.map(|(count, name, section)| DeckEntry::named(name, count, section)));
        deck.entries[2].tags = Deck::tags_in("trap, cheap");
        pool.resolve(&mut deck);
        let titles = |way| {
            grouped(pool, &deck, way)
                .iter()
                .map(|group| format!("{} {}", group.copies, group.title))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            titles("type"),
            ["5 Units", "3 Assets", "2 Unknown cards", "1 Sideboard"]
        );
        assert_eq!(
            titles(BY_TAG),
            ["3 Cheap", "3 Trap", "5 No tag", "2 Unknown cards", "1 Sideboard"]
        );
        let mut tagged = deck.clone();
        tagged.entries[2].tags = Deck::tags_in("sideboard");
        let groups = grouped(pool, &tagged, BY_TAG).into_iter().map(|group| group.title);
        assert_eq!(
            Vec::from_iter(groups),
            ["Sideboard", "No tag", "Unknown cards", "Sideboard section"]
        );
        assert_eq!(grouped(pool, &deck, "type")[0].lines[0].name, "Colour Party");
        assert_eq!(crate::decks::side_of(pool, &deck).as_deref(), Some("loyalist"));
    }
}
