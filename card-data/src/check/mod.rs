//! Deck construction rules, and the one checker that serves every game.

mod resources;

use crate::{
    Card, Deck, DeckEntry, Pool,
    text::{counted, fold, listed},
};
use serde::{Deserialize, Serialize};

/// One of a game's deck construction rules: which cards it covers, and what it demands of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rule {
    /// What a violation is called, such as `min-size`.
    pub id: String,
    /// Limits the rule to cards of one type.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// Exempts the cards of one type from the rule.
    pub except_type: Option<String>,
    /// Limits the rule to one section.
    pub section: Option<String>,
    /// Limits the rule to cards that have this value in this field.
    pub with: Option<(String, String)>,
    /// Limits the rule to decks that have this number for this [`Term`](crate::Term).
    pub when: Option<(String, u32)>,
    /// Exempts the decks that have this number for this term.
    pub unless: Option<(String, u32)>,
    #[serde(flatten)]
    pub demand: Demand,
}

/// What a [`Rule`] requires of the cards that it covers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Demand {
    AtLeast(u32),
    AtMost(u32),
    /// Any one of these numbers of cards.
    Exactly(Vec<u32>),
    MaxCopies(u32),
    /// All cards share one value of `field`, apart from those with the `neutral` value.
    OneValue {
        field: String,
        neutral: Option<String>,
    },
    /// The deck has none of these cards. The text gives the reason.
    Forbidden(String),
    /// As many cards as the deck's number for a term, up to `most`.
    OnePer {
        term: String,
        most: u32,
    },
    /// The cards' numbers in this field add up to no more than the deck's term of the same name.
    Budget(String),
    /// The cards that this field names are in the deck too.
    Requires(String),
    /// If the deck has a card of this type, such as a ship, there is room for each card aboard the carriers that its
    /// `carried_by` field names.
    Capacity(String),
}

/// The result of checking a deck.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Legality {
    pub legal: bool,
    pub size: u32,
    pub violations: Vec<Violation>,
}

/// One way in which a deck breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Violation {
    pub rule: String,
    /// What is wrong, and how to fix it.
    pub message: String,
    pub cards: Vec<String>,
}

/// All copies of one card in a deck.
struct Stack<'a> {
    entry: &'a DeckEntry,
    card: Option<&'a Card>,
    copies: u32,
}

impl Stack<'_> {
    fn name(&self) -> String {
        self.card.map_or(&self.entry.name, |card| &card.name).clone()
    }
}

/// A violation's message and cards.
type Fault = (String, Vec<String>);

/// Checks a deck against its game's rules, and reports every violation. Call [`Pool::resolve`] on the deck first.
pub fn check(pool: &Pool, deck: &Deck) -> Legality {
    let stacks = copies_by_card(pool, deck.counted());
    let rules = &pool.game().rules;
    let mut violations = Vec::new();
    let mut report = |rule: &str, faults: Vec<Fault>| {
        violations.extend(faults.into_iter().map(|(message, cards)| Violation {
            rule: rule.to_owned(),
            message,
            cards,
        }));
    };
    let term_matches = |(term, number): &(String, u32)| pool.game().term(deck, term) == Some(*number);
    for rule in rules {
        let applies = rule.when.as_ref().is_none_or(term_matches) && !rule.unless.as_ref().is_some_and(term_matches);
        if applies {
            report(&rule.id, rule.faults(pool, deck));
        }
    }
    report(
        "unknown-card",
        stacks
            .iter()
            .filter(|stack| stack.card.is_none())
            .map(|stack| unknown_card_fault(pool, stack))
            .collect(),
    );
    report(
        "incomplete-card",
        stacks
            .iter()
            .filter_map(|stack| incomplete_card_fault(rules, stack.card?))
            .collect(),
    );
    Legality {
        legal: violations.is_empty(),
        size: deck.size(),
        violations,
    }
}

fn copies_by_card<'a>(pool: &'a Pool, entries: impl Iterator<Item = &'a DeckEntry>) -> Vec<Stack<'a>> {
    let mut stacks: Vec<Stack> = Vec::new();
    for entry in entries {
        match stacks.iter_mut().find(|stack| stack.entry.is_same_card(entry)) {
            Some(stack) => stack.copies = stack.copies.saturating_add(entry.count),
            None => stacks.push(Stack {
                entry,
                card: pool.card_of(entry),
                copies: entry.count,
            }),
        }
    }
    stacks
}

fn total_copies(stacks: &[&Stack]) -> u32 {
    stacks.iter().fold(0, |sum, stack| sum.saturating_add(stack.copies))
}

fn names(stacks: &[&Stack]) -> Vec<String> {
    stacks.iter().map(|stack| stack.name()).collect()
}

impl Rule {
    pub fn new(id: impl Into<String>, demand: Demand) -> Self {
        Self {
            id: id.into(),
            kind: None,
            except_type: None,
            section: None,
            with: None,
            when: None,
            unless: None,
            demand,
        }
    }

    /// Whether the rule applies in every deck and section, to all cards or to all cards of some types.
    pub fn is_for_every_such_card(&self) -> bool {
        self.section.is_none() && self.with.is_none() && self.when.is_none() && self.unless.is_none()
    }

    fn faults(&self, pool: &Pool, deck: &Deck) -> Vec<Fault> {
        let is = |name: Option<&str>, wanted: &String| name.is_some_and(|name| fold(name) == fold(wanted));
        let covered = deck.entries.iter().filter(|entry| {
            let is_of_type = |kind: &String| {
                pool.card_of(entry)
                    .is_some_and(|card| pool.game().is_of_type(card, kind))
            };
            self.section
                .as_ref()
                .map_or(!entry.is_aside(), |section| is(Some(&entry.section), section))
                && self.kind.as_ref().is_none_or(is_of_type)
                && !self.except_type.as_ref().is_some_and(is_of_type)
                && self
                    .with
                    .as_ref()
                    .is_none_or(|(field, value)| is(pool.card_of(entry).and_then(|card| card.text(field)), value))
        });
        let stacks = copies_by_card(pool, covered);
        let stacks: Vec<&Stack> = stacks.iter().collect();
        let noun = self
            .kind
            .as_ref()
            .map_or("card".to_owned(), |kind| format!("{kind} card"));
        let size = total_copies(&stacks);
        let whole = self
            .section
            .as_ref()
            .map_or("The deck".to_owned(), |section| format!("The section {section}"));
        let has = format!("{whole} has {}", counted(size, &noun));
        match &self.demand {
            Demand::OnePer { term, most } => {
                let Some(number) = pool.game().term(deck, term) else {
                    return Self {
                        demand: Demand::AtMost(*most),
                        ..self.clone()
                    }
                    .faults(pool, deck);
                };
                let faults = Self {
                    demand: Demand::Exactly(vec![number.min(*most)]),
                    ..self.clone()
                }
                .faults(pool, deck);
                faults
                    .into_iter()
                    .map(|(message, cards)| {
                        (
                            format!("{message} That follows from the deck's {term}, given as {number}."),
                            cards,
                        )
                    })
                    .collect()
            }
            Demand::Budget(resource) => resources::budget(pool, deck, &stacks, resource).into_iter().collect(),
            Demand::Requires(field) => resources::requirements(pool, deck, &stacks, field),
            Demand::Capacity(kind) => resources::capacity(pool, &stacks, kind),
            Demand::AtLeast(least) if size < *least => {
                vec![(
                    format!("{has}, and needs at least {least}. Add {} more.", least - size),
                    Vec::new(),
                )]
            }
            Demand::AtMost(most) if size > *most => {
                vec![(
                    format!("{has}, and may have {most} at most. Remove {}.", size - most),
                    names(&stacks),
                )]
            }
            Demand::Exactly(sizes) if !sizes.contains(&size) => {
                let nearest = sizes
                    .iter()
                    .copied()
                    .min_by_key(|allowed| allowed.abs_diff(size))
                    .unwrap_or(0);
                let remedy = if nearest > size { "Add" } else { "Remove" };
                let allowed = listed(&sizes.iter().map(u32::to_string).collect::<Vec<_>>(), "or");
                vec![(
                    format!("{has}, and must have {allowed}. {remedy} {}.", nearest.abs_diff(size)),
                    names(&stacks),
                )]
            }
            Demand::AtLeast(_) | Demand::AtMost(_) | Demand::Exactly(_) => Vec::new(),
            Demand::MaxCopies(most) => {
                let fault = |stack: &&Stack| {
                    let name = stack.name();
                    let copies = stack.copies;
                    (
                        format!(
                            "{name} has {copies} copies, and the limit is {most}. Remove {}.",
                            copies - most
                        ),
                        vec![name],
                    )
                };
                stacks.iter().filter(|stack| stack.copies > *most).map(fault).collect()
            }
            Demand::OneValue { field, neutral } => mixed_values_fault(&stacks, field, neutral.as_deref())
                .into_iter()
                .collect(),
            Demand::Forbidden(reason) => {
                let remedy = self
                    .section
                    .as_ref()
                    .map_or("Remove it".to_owned(), |section| format!("Take it out of {section}"));
                let fault = |name: String| (format!("{name} is a {noun}: {reason}. {remedy}."), vec![name]);
                names(&stacks).into_iter().map(fault).collect()
            }
        }
    }

    /// The fields that this rule reads.
    pub(crate) fn fields_read(&self) -> impl Iterator<Item = &str> {
        let compared = match &self.demand {
            Demand::OneValue { field, .. } | Demand::Budget(field) | Demand::Requires(field) => Some(field.as_str()),
            _ => None,
        };
        let type_field = if self.kind.is_some() || self.except_type.is_some() {
            Some("type")
        } else {
            None
        };
        let with_field = self.with.as_ref().map(|(field, _)| field.as_str());
        [type_field, compared, with_field].into_iter().flatten()
    }
}

/// Reports a deck that mixes values of `field`. It names the cards outside the largest group, or all of them in a tie.
fn mixed_values_fault(stacks: &[&Stack], field: &str, neutral: Option<&str>) -> Option<Fault> {
    let mut groups: Vec<(&str, Vec<&Stack>)> = Vec::new();
    for &stack in stacks {
        let Some(value) = stack
            .card
            .and_then(|card| card.text(field))
            .filter(|value| neutral.is_none_or(|neutral| fold(neutral) != fold(value)))
        else {
            continue;
        };
        match groups.iter_mut().find(|(known, _)| *known == value) {
            Some((_, group)) => group.push(stack),
            None => groups.push((value, vec![stack])),
        }
    }
    groups.sort_by_key(|(_, group)| std::cmp::Reverse(total_copies(group)));
    let [(main, largest), rest @ ..] = groups.as_slice() else {
        return None;
    };
    let tied = total_copies(&rest.first()?.1) == total_copies(largest);
    let outsiders: Vec<String> = rest.iter().flat_map(|(_, group)| names(group)).collect();
    let sizes: Vec<String> = groups
        .iter()
        .map(|(value, group)| format!("{} {value}", total_copies(group)))
        .collect();
    let mut message = format!(
        "A deck takes one {field}, but this one mixes {} cards. To keep it {main}, remove {}.",
        listed(&sizes, "and"),
        listed(&outsiders, "and")
    );
    if !tied {
        return Some((message, outsiders));
    }
    message += &format!(" Or remove {}.", listed(&names(largest), "and"));
    Some((message, [outsiders, names(largest)].concat()))
}

fn unknown_card_fault(pool: &Pool, stack: &Stack) -> Fault {
    let name = stack.name();
    let hint = match pool.near(&name).as_slice() {
        [] => String::new(),
        near => format!(" Did you mean {}?", listed(near, "or")),
    };
    (
        format!("No card is called \"{name}\".{hint} Correct the name, or import the card."),
        vec![name],
    )
}

fn incomplete_card_fault(rules: &[Rule], card: &Card) -> Option<Fault> {
    let mut missing: Vec<&str> = rules
        .iter()
        .flat_map(Rule::fields_read)
        .filter(|field| card.is_unknown(field))
        .collect();
    missing.sort_unstable();
    missing.dedup();
    if missing.is_empty() {
        return None;
    }
    let name = &card.name;
    let message = format!(
        "{name} cannot be checked without its {}. Import the card with that filled in.",
        listed(&missing, "and")
    );
    Some((message, vec![name.clone()]))
}
