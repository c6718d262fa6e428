//! Arranges a card's values and text into the parts of its face, ready to be drawn.

use muster_card_data::{
    Card, Conventions, FieldKind, Game, Provenance, Value,
    text::{capitalized, slug},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub name: String,
    pub address: String,
    /// The side or faction, as a word for a style sheet.
    pub tone: String,
    /// Such as `Loyalist unit`.
    pub kind: String,
    pub provenance: Provenance,
    /// Where the card comes from, followed by the source of any values that come from elsewhere, such as `imported +
    /// rulebook`.
    pub sources: String,
    pub owned: u32,
    pub keywords: Option<String>,
    /// The number in the corner: flags, or a sector's requirement.
    pub flags: Option<Figure>,
    pub stats: Vec<Figure>,
    /// A Combat card's two sides, each written as `HD.`.
    pub squares: Vec<Figure>,
    pub text: Vec<String>,
    pub die: Option<Figure>,
    pub command: Option<String>,
    /// The command line's abbreviation in lower case, which colours the die.
    pub timing: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub key: String,
    pub label: String,
    /// The value as text, or `?` if it is unknown.
    pub value: String,
}

/// What a letter of [`Face::squares`] stands for.
pub fn square(letter: char) -> &'static str {
    match letter {
        'H' => "Hit",
        'D' => "Double hit",
        'R' => "Repel",
        _ => "Empty",
    }
}

/// What a card is or does, where that is not its name.
fn role_of(card: &Card) -> Option<String> {
    let colour = |tactic| {
        ["green", "red", "yellow"]
            .into_iter()
            .zip(["cautious", "aggressive", "balanced"])
            .find(|(_, name)| *name == tactic)
    };
    let tactic = card
        .text("tactic")
        .and_then(colour)
        .map(|(colour, tactic)| format!("{tactic} ({colour})"));
    let actions = ["action", "or_action"]
        .into_iter()
        .filter_map(|key| card.text(key))
        .collect::<Vec<_>>()
        .join(" or ");
    let actions = (card.text("commander").is_some() && !actions.is_empty()).then_some(actions);
    let plain = card
        .text("kind")
        .or(card.text("continent").filter(|continent| *continent != "all"))
        .map(str::to_owned);
    tactic.or(actions).or(plain).map(|role| capitalized(&role))
}

impl Figure {
    /// Abbreviates the label, for a row that is too narrow for the whole word.
    pub fn short_label(&self) -> String {
        match self.label.as_str() {
            "Flags" | "Flag requirement" => "⚑".to_owned(),
            "Firepower" => "FP".to_owned(),
            "Assault" | "Speed" | "Armor" => self.label[..2].to_uppercase(),
            label => label.to_owned(),
        }
    }
}

/// Returns the URL path of a card's page.
pub fn address(card: &Card) -> String {
    format!("/cards/{}/{}", card.game, card.id)
}

impl Face {
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.flags
            .iter()
            .chain(&self.stats)
            .chain(&self.squares)
            .chain(&self.die)
    }

    pub fn of(game: &Game, card: &Card) -> Self {
        let figure = |key: &str| {
            Some(Figure {
                key: key.to_owned(),
                label: game.field(key)?.label.clone(),
                value: card.values.get(key)?.to_string(),
            })
        };
        let words = |key: &str, unknown: &str| match card.values.get(key)? {
            Value::Unknown => Some(unknown.to_owned()),
            known => Some(known.to_string()),
        };
        let of_kind = |kind| {
            game.fields
                .iter()
                .filter(move |field| field.kind == kind)
                .map(|field| field.key.as_str())
        };
        let side = card
            .text("side")
            .or(card.text("faction"))
            .filter(|side| *side != "both");
        let command = words("command", "Command line unknown");
        let is_sector = card.kind() == Some("sector");
        let is_plain = |key: &&str| {
            !matches!(
                *key,
                "flags" | "requirement" | "die" | "command" | "keywords" | "or_action" | "also_called"
            )
        };
        let (short, long): (Vec<_>, Vec<_>) = of_kind(FieldKind::Free)
            .filter(is_plain)
            .filter_map(figure)
            .partition(|figure| figure.value.chars().count() <= 3 && !figure.value.contains(char::is_lowercase));
        let rules = of_kind(FieldKind::Rules)
            .filter(is_plain)
            .filter_map(|key| words(key, "Ability unknown"));
        let conventions = Conventions::of(&game.id);
        let labelled = conventions.labelled_fields.iter().copied().filter_map(figure);
        let role = if conventions.shows_role { role_of(card) } else { None };
        let labelled = labelled
            .filter(|figure| figure.value != "?" && figure.value != card.name)
            .map(|figure| format!("{}: {}", figure.label, figure.value));
        let others: std::collections::BTreeSet<Provenance> = card.value_provenance.values().copied().collect();
        Self {
            name: card.name.clone(),
            address: address(card),
            tone: slug(side.or(is_sector.then_some("sector")).unwrap_or("unaligned")),
            kind: capitalized(
                &[side.or(card.text("planet")), Some(card.kind().unwrap_or("card"))]
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
            keywords: card.text("keywords").map(str::to_owned).or(role),
            flags: figure(if is_sector { "requirement" } else { "flags" }),
            stats: of_kind(FieldKind::Number)
                .filter(is_plain)
                .filter_map(figure)
                .chain(short)
                .collect(),
            text: long
                .into_iter()
                .map(|figure| format!("{}: {}", figure.label, figure.value))
                .chain(rules)
                .chain(labelled)
                .collect(),
            squares: conventions.square_fields.iter().copied().filter_map(figure).collect(),
            provenance: card.provenance,
            sources: std::iter::once(card.provenance)
                .chain(others)
                .map(Provenance::as_str)
                .collect::<Vec<_>>()
                .join(" + "),
            owned: card.owned(),
            die: figure("die"),
            timing: card.text("command").map_or("none", timing),
            command,
        }
    }
}

fn timing(command: &str) -> &'static str {
    let head = command
        .split(|letter: char| !letter.is_alphabetic())
        .next()
        .unwrap_or_default();
    let heads = [
        ("ba", "battle"),
        ("t", "tactic"),
        ("r", "reaction"),
        ("m", "modifier"),
        ("e", "event"),
    ];
    let found = heads
        .into_iter()
        .find(|(short, long)| head.eq_ignore_ascii_case(short) || head.eq_ignore_ascii_case(long));
    found.map_or("none", |(short, _)| short)
}

#[cfg(test)]
mod tests {
    use super::*;
    use muster_card_data::packs;

    fn face(name: &str) -> Face {
        let pool = &packs::of(&muster_card_data::GameId::horus_heresy()).unwrap().pool;
        Face::of(pool.game(), pool.named(name).next().unwrap())
    }

    #[test]
    fn unknown_values_are_shown_as_unknown() {
        let bikes = face("Bike Squad");
        assert_eq!(
            bikes.stats.iter().map(|stat| stat.value.as_str()).collect::<Vec<_>>(),
            ["?", "?", "3", "2"]
        );
        assert_eq!((bikes.kind.as_str(), bikes.timing), ("Unit", "none"));
        assert_eq!(bikes.command.as_deref(), Some("Command line unknown"));
    }

    #[test]
    fn each_type_shows_only_the_numbers_that_it_has() {
        assert_eq!((face("Minefield").stats.len(), face("Minefield").timing), (1, "r"));
        assert_eq!(
            (face("Lance Frigate").flags, face("Lance Frigate").stats),
            (None, vec![])
        );
        assert_eq!(
            (
                face("Slag Causeway").flags.unwrap().label.as_str(),
                face("Slag Causeway").die
            ),
            ("Flag requirement", None)
        );
    }
}
