//! Finds when an ability is played, although the rest of it is not understood.

use muster_card_data::{
    ability::Place,
    language::{
        Reader,
        tree::{Ability, RollFilter, Timed, Timing},
    },
};

/// Stands in for the words that are not understood, so that the words before them can be parsed.
const ANY_EFFECT: &str = "Draw 1 card.";
/// A reaction whose event is not understood is offered at this time.
const ANY_REACTION: &str = "R: At the end of each battle action, draw 1 card.";
/// A timing, its costs and its event end within so many clauses.
const MAX_OPENING_CLAUSES: usize = 6;

/// The timing of `text`, with its costs if those are understood too, and no effects. It is `None` for an ability that
/// is always on.
pub(super) fn opening_of(reader: &mut Reader, text: &str, place: Place, on_sector: bool) -> Option<Timed> {
    let mut clause_ends = text.match_indices([':', ',', '.']).take(MAX_OPENING_CLAUSES);
    let parsed = clause_ends
        .find_map(|(end, _)| only_timed(reader, &format!("{} {ANY_EFFECT}", &text[..=end]), place, on_sector));
    let mut ability = match parsed {
        Some(ability) => ability,
        None => Timed::new(timing_by_first_word(reader, text, place)?, Vec::new()),
    };
    ability.effects.clear();
    ability.on_failure.clear();
    // Muster cannot tell whether there is anything to do, so the player may always decline.
    if let Timing::Reaction { optional, .. } = &mut ability.timing {
        *optional = true;
    }
    Some(ability)
}

fn only_timed(reader: &mut Reader, text: &str, place: Place, on_sector: bool) -> Option<Timed> {
    let reading = reader.read_text(text, place, on_sector);
    match &reading.abilities[..] {
        [Ability::Timed(ability)] if reading.misread.is_empty() => Some(ability.clone()),
        _ => None,
    }
}

fn timing_by_first_word(reader: &mut Reader, text: &str, place: Place) -> Option<Timing> {
    let first_word = text
        .split(|letter: char| !letter.is_alphabetic())
        .find(|word| !word.is_empty())?;
    let is_abbreviation = text.contains(':');
    Some(match first_word.to_lowercase().as_str() {
        "ba" | "battle" if is_abbreviation => Timing::BattleAction,
        "t" | "tactic" if is_abbreviation => Timing::Tactic,
        "m" | "modifier" if is_abbreviation => Timing::Modifier(RollFilter::default()),
        "e" | "event" if is_abbreviation => Timing::Event,
        "a" | "special" if is_special_assault(text) && place == Place::Ability => Timing::SpecialAssault,
        "r" | "reaction" | "when" | "whenever" | "after" => {
            only_timed(reader, ANY_REACTION, Place::Ability, false)?.timing
        }
        // A command line does nothing until it is played.
        _ if place == Place::Command => Timing::BattleAction,
        _ => return None,
    })
}

/// Tells "A: …" from a sentence such as "A unit that…".
fn is_special_assault(text: &str) -> bool {
    let text = text.trim_start().to_lowercase();
    let after_abbreviation = text.strip_prefix("special assault").or(text.strip_prefix('a'));
    after_abbreviation.is_some_and(|rest| rest.trim_start().starts_with([':', ',', '(']))
}
