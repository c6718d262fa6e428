//! Finding the card and printing that a deck file means, where it spells them in its own way.

use muster_card_data::{Pool, Printing, text::field_key};

/// The known name `Dusk // Dawn`, for which programs write `Dusk/Dawn`, `Dusk /// Dawn` or just `Dusk`.
pub(super) fn two_part_name(pool: &Pool, written: &str) -> Option<String> {
    if written.contains('/') {
        let parts: Vec<&str> = written
            .split('/')
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .collect();
        let name = parts.join(" // ");
        return (parts.len() > 1 && !written.ends_with('/') && pool.named(&name).next().is_some()).then_some(name);
    }
    let start = format!("{written} //");
    let mut cards = pool.starting_with(&start);
    let first = cards.next()?;
    cards.all(|card| card.name == first.name).then(|| first.name.clone())
}

/// The printing of a card of this name that has the set and number, however they are joined or padded. A number is
/// not held against a printing that has none.
pub(super) fn find<'a>(pool: &'a Pool, name: &str, set: &str, number: &str) -> Option<&'a Printing> {
    let printings = || pool.named(name).flat_map(|card| &card.printings);
    let own = |printing: &Printing, key| words(printing.text(key).unwrap_or_default());
    let is_as_given = |printing: &&Printing| {
        printing.text("set").unwrap_or_default() == set && printing.text("number").unwrap_or_default() == number
    };
    let whole = words(&format!("{set} {number}"));
    // Magic Online writes `12/280`.
    let short_number = words(number.split('/').next().unwrap_or(number));
    let fits = |printing: &&Printing| {
        let fits_set = set.is_empty() || own(printing, "set") == words(set);
        let has_no_number = !set.is_empty() && printing.text("number").is_none();
        fits_set && (number.is_empty() || has_no_number || own(printing, "number") == short_number)
    };
    printings()
        .find(is_as_given)
        .or_else(|| printings().find(|printing| words(&printing.label()) == whole))
        .or_else(|| printings().find(fits))
        .or_else(|| printings().find(|printing| own(printing, "number") == whole))
}

fn words(text: &str) -> Vec<String> {
    field_key(text)
        .split_terminator('_')
        .map(|word| word.trim_start_matches('0').to_owned())
        .collect()
}
