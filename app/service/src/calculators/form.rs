//! Describes a calculator's command-line flags as a form, and turns the filled-in form back into flags.

use super::{Calculation, iron_sky, wargame::typed_force};
use crate::{Entrant, Muster, pool_of};
use clap::{Arg, Command, FromArgMatches, Subcommand, error::ContextKind};
use muster_card_data::text::capitalized;
use muster_model::{
    Failure, FailureKind,
    calculator::{Calculator, Entries, Input},
    decks::DeckKey,
    sheet::Presentation,
};
use std::{collections::BTreeMap, error::Error};

type Example = &'static [(&'static str, &'static str)];

/// Each calculator's id, its title, and the entries with which its page opens.
const PAGES: [(&str, &str, Example); 6] = [
    ("iron-sky", "Iron Sky", &[("attackers", "3"), ("defenders", "2")]),
    (
        "spheres",
        "Spheres battle",
        &[("attackers", "8"), ("defenders", "4"), ("chance", "90")],
    ),
    (
        "spheres-table",
        "Spheres table",
        &[(
            "factions",
            "Red: 25 production, 1 sphere, 2 capitals, 1 start, 2 oil\nBlue: 14 production, 1 capital, 1 start",
        )],
    ),
    (
        "wargame",
        "Wargame battle",
        &[
            ("attacker", "3 infantry, 2 tanks"),
            ("defender", "4 infantry, 2 artillery"),
        ],
    ),
    (
        "wargame-force",
        "Wargame force",
        &[
            ("against", "4 infantry, 2 artillery"),
            ("population", "8"),
            ("steel", "6"),
        ],
    ),
    ("wargame-research", "Wargame research", &[("income", "2")]),
];

fn command() -> Command {
    Calculation::augment_subcommands(Command::new("odds")).no_binary_name(true)
}

fn label(flag: &Arg) -> String {
    flag.get_help().map(ToString::to_string).unwrap_or_default()
}

/// The id and title of each calculator.
pub(super) fn titles() -> Vec<(String, String)> {
    PAGES.map(|(id, title, _)| (id.to_owned(), title.to_owned())).into()
}

/// The name of a flag's value, such as `N` or `FORCE`, which says what kind of input it is.
fn kind_of(flag: &Arg) -> &str {
    flag.get_value_names().map_or("", |names| &names[0])
}

/// For each flag of a calculator, its kind and whether it is required.
pub(super) fn flag_kinds(id: &str) -> BTreeMap<String, (String, bool)> {
    let all = command();
    let flags = all.find_subcommand(id).into_iter().flat_map(Command::get_arguments);
    let entry = |flag: &Arg| {
        (
            flag.get_long().unwrap_or_default().to_owned(),
            (kind_of(flag).to_owned(), flag.is_required_set()),
        )
    };
    flags.map(entry).collect()
}

fn no_such_calculator() -> Failure {
    Failure::new(FailureKind::NotFound, "there is no such calculator")
}

impl Muster {
    /// Describes the form of one calculator, or of the first if `id` is empty. If a `deck` is given, it is the
    /// attacker.
    pub fn calculator(&self, id: &str, deck: Option<&DeckKey>) -> Result<Calculator, Failure> {
        let id = if id.is_empty() { PAGES[0].0 } else { id };
        let all = command();
        let decks = self.all_decks()?;
        let catalog = self.catalog()?;
        let (own, (.., example)) = all
            .find_subcommand(id)
            .zip(PAGES.iter().find(|page| page.0 == id))
            .ok_or_else(no_such_calculator)?;
        let attacker = deck
            .map(|key| self.deck_for_editing(key))
            .transpose()?
            .map(|open| Entrant::from(open).deck);
        // An earlier version is not among the decks.
        let version = attacker
            .as_ref()
            .filter(|attacker| decks.iter().all(|(_, deck)| deck.name != attacker.name));
        let choices = decks.iter().map(|(_, deck)| deck).chain(version);
        let deck_choices = iron_sky::deck_choices(&catalog, choices);
        let mut groups: Vec<(String, Vec<Input>)> = Vec::new();
        for flag in own.get_arguments() {
            let key = flag.get_long().unwrap_or_default();
            let kind = kind_of(flag);
            let usual = flag.get_default_values().first().and_then(|value| value.to_str());
            let mut options: Vec<(String, String)> = match kind {
                "DECK" => deck_choices.clone(),
                _ if kind.contains('|') => kind
                    .split('|')
                    .map(|option| {
                        (
                            option.to_owned(),
                            if option == "uwc" {
                                "UWC".to_owned()
                            } else {
                                capitalized(option)
                            },
                        )
                    })
                    .collect(),
                _ => Vec::new(),
            };
            if !options.is_empty() && usual.is_none() {
                options.insert(
                    0,
                    (
                        String::new(),
                        if kind == "DECK" {
                            "All the faction's"
                        } else {
                            "Automatic"
                        }
                        .to_owned(),
                    ),
                );
            }
            let given = match (&attacker, key, kind) {
                (Some(deck), "attack-deck", "DECK") => Some(deck.name.clone()),
                (Some(deck), "attacker", "FORCE") => Some(typed_force(pool_of(&catalog, &deck.game)?, deck)),
                _ => None,
            };
            let value = given
                .as_deref()
                .or(example.iter().find(|(own, _)| *own == key).map(|(_, value)| *value))
                .or(usual)
                .unwrap_or_default();
            let input = Input {
                key: key.to_owned(),
                label: label(flag),
                value: value.to_owned(),
                options,
                is_tick: !flag.get_action().takes_values(),
                is_long: kind == "LINES",
            };
            let heading = flag.get_help_heading().unwrap_or_default();
            match groups.iter_mut().find(|(own, _)| own == heading) {
                Some((_, inputs)) => inputs.push(input),
                None => groups.push((heading.to_owned(), vec![input])),
            }
        }
        Ok(Calculator {
            id: id.to_owned(),
            purpose: own.get_about().map(|about| format!("{about}.")).unwrap_or_default(),
            all: titles(),
            groups,
        })
    }

    pub fn calculate_form(&self, id: &str, entries: &Entries) -> Result<Presentation, Failure> {
        let all = command();
        let own = all.find_subcommand(id).ok_or_else(no_such_calculator)?;
        let mut words = vec![id.to_owned()];
        for flag in own.get_arguments() {
            let key = flag.get_long().unwrap_or_default();
            match entries
                .iter()
                .find(|(own, value)| own == key && !value.trim().is_empty())
            {
                Some((_, value)) if flag.get_action().takes_values() => words.push(format!("--{key}={}", value.trim())),
                Some(_) => words.push(format!("--{key}")),
                None if flag.is_required_set() => {
                    return Err(Failure::bad_input(format!("fill in \"{}\"", label(flag))));
                }
                None => {}
            }
        }
        let read = command()
            .try_get_matches_from(words)
            .and_then(|matches| Calculation::from_arg_matches(&matches));
        let calculation = read.map_err(|error| {
            let named = error
                .get(ContextKind::InvalidArg)
                .map(ToString::to_string)
                .unwrap_or_default();
            let flag = own
                .get_arguments()
                .find(|flag| named.starts_with(&format!("--{} ", flag.get_long().unwrap_or_default())));
            let cause = error
                .source()
                .filter(|cause| !cause.is::<std::num::ParseIntError>() && !cause.is::<std::num::ParseFloatError>());
            Failure::bad_input(format!(
                "\"{}\": {}",
                flag.map(label).unwrap_or_default(),
                cause.map_or("that is not a number that fits".to_owned(), ToString::to_string)
            ))
        })?;
        Ok(self
            .calculate(&calculation, &|game, name| {
                Ok(self.deck_for_editing(&self.find_deck(name, Some(game))?.key)?.deck)
            })?
            .0)
    }
}
