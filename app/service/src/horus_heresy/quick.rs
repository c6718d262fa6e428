//! Quick entry, in which the player types Horus Heresy cards in one line at a time.

use crate::{
    Muster,
    horus_heresy::reading::{Detail, Explainer},
    merging::{merge_row, real_cards_called},
    pool_of,
};
use muster_card_data::{
    Card, Cells, GameId, Pool, QuickLine, Row,
    ability::{Place, completions_in},
    text::{counted, fold, listed},
};
use muster_db::Edit;
use muster_model::{Failure, entry::*, import::difference};

const COMPLETIONS: usize = 5;

impl Muster {
    /// Works out what [`Self::enter`] would do, and saves nothing.
    pub fn preview_entry(&self, entry: &QuickEntry) -> Result<Entered, Failure> {
        plan(pool_of(&*self.catalog()?, &GameId::horus_heresy())?, entry)
    }

    pub fn enter(&self, entry: &QuickEntry) -> Result<Entered, Failure> {
        let (change, entered) = self.edit(&GameId::horus_heresy(), |pool| {
            let entered = plan(pool, entry)?;
            Ok((
                Edit::new(
                    format!("Entered {} ({} owned)", entered.card.name, entered.card.owned()),
                    pool.game(),
                    vec![entered.card.clone()],
                ),
                entered,
            ))
        })?;
        Ok(Entered { change, ..entered })
    }

    /// Explains how the simulator reads `text`, and suggests ways to complete it.
    pub fn assist(&self, text: &str, place: Place, on_sector: bool) -> Result<Assistance, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &GameId::horus_heresy())?;
        Ok(Assistance {
            explained: Explainer::new(pool).text(text, place, on_sector, Detail::Meanings),
            completions: completions_in(pool, text, COMPLETIONS),
        })
    }
}

fn plan(pool: &Pool, entry: &QuickEntry) -> Result<Entered, Failure> {
    let line = QuickLine::parse(&entry.line).map_err(Failure::bad_input)?;
    let start = fold(&line.name);
    // One more than is shown, because the first may be the name as typed.
    let alike: Vec<&Card> = pool
        .starting_with(&line.name)
        .filter(|card| !card.is_practice())
        .take(COMPLETIONS + 1)
        .collect();

    let has_text = [&entry.keywords]
        .into_iter()
        .chain(&entry.texts)
        .any(|text| !text.trim().is_empty());
    let is_repeat = !has_text
        && line
            .values
            .iter()
            .all(|(field, _)| matches!(field.as_str(), "number" | "rarity"));
    let exact =
        real_cards_called(pool, &line.name).find(|card| fold(&card.name) == start || is_repeat && !line.literal);
    // The whole name of a practice card is a name, and not the start of a longer one.
    let may_be_short = is_repeat && !line.literal && practice_card_called(pool, &line.name).is_none();
    let known = match (exact, alike.as_slice()) {
        (None, [only]) if may_be_short => Some(*only),
        (None, [_, _, ..]) if may_be_short => {
            let names: Vec<&str> = alike.iter().take(COMPLETIONS).map(|card| card.name.as_str()).collect();
            let message = format!(
                "that could be {}. Type more of the name, or put a new one in quotation marks",
                listed(&names, "or")
            );
            return Err(Failure::bad_input(message));
        }
        _ => exact,
    };

    let name = known.map_or(&line.name, |card| &card.name);
    let mut cells = vec![("name", name.clone()), ("provenance", "entered".to_owned())];
    cells.extend([("owned", line.copies.to_string()), ("set", entry.set.clone())]);
    let described = if known.is_some() && is_repeat {
        Cells::new()
    } else {
        description(pool, entry, &line, known, has_text)?
    };
    let given = line
        .values
        .iter()
        .chain(&described)
        .map(|(field, value)| (field.as_str(), value.as_str()));
    let row = Row::read(
        pool.game(),
        1,
        cells.iter().map(|(field, value)| (*field, value.as_str())).chain(given),
    );
    let row = row.map_err(|faults| Failure::bad_input(faults.join("\n")))?;

    let mut merged = merge_row(pool, name, row);
    if let Some(problem) = merged.problems.pop() {
        return Err(Failure::bad_input(problem.message));
    }
    let card = merged
        .cards
        .pop()
        .or_else(|| known.cloned())
        .ok_or_else(|| Failure::bad_input("the line changes nothing"))?;
    let was = pool.get(&card.id);
    let differences = merged
        .rows
        .iter()
        .flat_map(|row| &row.differences)
        .filter(|change| change.field != "owned");
    let (filled, overwritten): (Vec<_>, Vec<_>) =
        differences.partition(|change| matches!(change.from.as_str(), "" | "?"));
    let filled: Vec<String> = filled
        .iter()
        .filter(|change| change.from == "?" && !change.to.is_empty())
        .map(|change| format!("{} {}", change.field, change.to))
        .collect();
    let filled = if filled.is_empty() {
        String::new()
    } else {
        format!(" Filled in: {}.", filled.join(", "))
    };
    let misplaced = (entry.keywords.contains([':', '+']) || entry.keywords.trim_end().ends_with('.'))
        .then(|| "The keywords read like rules text, which goes in the boxes below them.".to_owned());
    let name_warnings = if was.is_none() {
        warnings_of_new_name(pool, &card.name)
    } else {
        Vec::new()
    };
    Ok(Entered {
        summary: match was {
            Some(was) => format!("{}: {} owned, now {}.{filled}", card.name, was.owned(), card.owned()),
            None => format!("{}: a new card, {} owned.", card.name, counted(card.owned(), "copy")),
        },
        warnings: overwritten
            .iter()
            .map(|change| format!("This changes {}.", difference(change)))
            .chain(name_warnings)
            .chain(misplaced)
            .collect(),
        completions: alike
            .iter()
            .filter(|card| is_repeat && fold(&card.name) != start)
            .take(COMPLETIONS)
            .map(|card| format!("{} {}", line.copies, card.name))
            .collect(),
        card,
        change: None,
    })
}

fn practice_card_called<'a>(pool: &'a Pool, name: &str) -> Option<&'a Card> {
    let folded = fold(name);
    pool.starting_with(name)
        .take_while(|card| fold(&card.name) == folded)
        .find(|card| card.is_practice())
}

fn warnings_of_new_name(pool: &Pool, name: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut near = pool.near(name);
    if let Some(practice) = practice_card_called(pool, name) {
        warnings.push(format!(
            "This is your own card. It is kept apart from the practice card {}.",
            practice.name
        ));
        near.retain(|other| *other != practice.name);
    }
    if !near.is_empty() {
        warnings.push(format!(
            "This is a new card, but its name is close to {}.",
            listed(&near, "and")
        ));
    }
    warnings
}

/// Collects what the rest of the form says about the card. If no text is typed at all, the text stays unknown, to be
/// filled in later. If some is, an empty box means that the card has no such text, except that every card in a deck has
/// a command line.
fn description(
    pool: &Pool,
    entry: &QuickEntry,
    line: &QuickLine,
    known: Option<&Card>,
    has_text: bool,
) -> Result<Cells, Failure> {
    // The form keeps its side and type from one card to the next, so they must not override a known card's own.
    let kind = known.and_then(Card::kind).unwrap_or(&entry.kind);
    let has = |field: &str| {
        pool.game()
            .field(field)
            .is_some_and(|field| field.applies_to(Some(kind)))
    };
    if let Some((field, _)) = line.values.iter().find(|(field, _)| !has(field)) {
        return Err(Failure::bad_input(format!(
            "a card of the type {kind} has no {field}; change the type or the line"
        )));
    }
    let is_sector = kind == "sector";
    let (place, chosen) = if is_sector {
        ("planet", &entry.planet)
    } else {
        ("side", &entry.side)
    };
    let mut cells = vec![
        ("type", kind),
        (place, known.and_then(|card| card.text(place)).unwrap_or(chosen)),
    ];
    for (field, text) in [
        ("keywords", &entry.keywords),
        ("ability", &entry.texts[0]),
        ("command", &entry.texts[1]),
    ] {
        let is_open = known.is_none_or(|card| card.is_unknown(field));
        let is_none = if field == "command" { is_sector } else { has_text };
        match text.trim() {
            "" if is_open => cells.push((field, if is_none { "" } else { "?" })),
            "" => {}
            text => cells.push((field, text)),
        }
    }
    let rewordings = Place::BOTH
        .into_iter()
        .zip(&entry.rewordings)
        .filter(|(_, text)| !text.trim().is_empty());
    cells.extend(rewordings.map(|(place, text)| (place.plays_as_field(), text.as_str())));
    Ok(cells
        .into_iter()
        .map(|(field, value)| (field.to_owned(), value.to_owned()))
        .collect())
}
