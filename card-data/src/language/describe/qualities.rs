//! Describes the qualities of cards: as adjectives before the noun, as words after it, or as the verb of a condition.

use super::{
    Describer,
    cards::{Quantifier, kind_names},
    clause::with_article,
    join_words, stat_name,
};
use crate::{
    language::{Label, tree::*},
    text::listed,
};

/// The form of a verb.
#[derive(Clone, Copy, Default)]
pub(super) struct VerbForm {
    pub plural: bool,
    pub past: bool,
    pub negated: bool,
}

impl VerbForm {
    pub fn opposite(self) -> Self {
        Self {
            negated: !self.negated,
            ..self
        }
    }

    pub fn is(self, rest: &str) -> String {
        let verb = match (self.past, self.plural) {
            (false, false) => "is",
            (false, true) => "are",
            (true, false) => "was",
            (true, true) => "were",
        };
        join_words(&[verb, if self.negated { "not" } else { "" }, rest])
    }

    fn has(self, rest: &str) -> String {
        let verb = match (self.past, self.plural, self.negated) {
            (false, false, false) => "has",
            (false, false, true) => "does not have",
            (false, true, false) => "have",
            (false, true, true) => "do not have",
            (true, _, false) => "had",
            (true, _, true) => "did not have",
        };
        format!("{verb} {rest}")
    }
}

impl Describer<'_> {
    /// The words that go before the filter's noun, and those that go after it.
    pub(super) fn qualities(&self, filter: &Filter, plural: bool) -> (String, String) {
        let mut adjectives = Vec::new();
        let mut excluded = Vec::new();
        let mut possessions = Vec::new();
        let mut predicates = Vec::new();
        let mut rank = String::new();
        let mut qualities = flattened(&filter.qualities);
        qualities.retain(|quality| !matches!(quality, Quality::Kind(kinds) if kinds.is_superset(filter.kinds)));
        for &quality in &qualities {
            if let Some(adjective) = self.adjective(quality) {
                adjectives.push(adjective);
            } else if let Some(cards) = self.excluded(quality) {
                excluded.extend(cards);
            } else if let Quality::Highest(_) | Quality::Lowest(_) = quality {
                rank = format!("with {}", self.possession(quality).unwrap_or_default());
            } else if let Some(possession) = self.possession(quality) {
                possessions.push(possession);
            } else if qualities.len() == 1
                && let Some(alternatives) = self.alternative_adjectives(quality)
            {
                adjectives.push(alternatives);
            } else {
                predicates.push(self.part(
                    quality,
                    VerbForm {
                        plural,
                        ..VerbForm::default()
                    },
                    qualities.len() > 1,
                ));
            }
        }
        let introduced = |words: &str, parts: &[String], connector: &str| {
            if parts.is_empty() {
                String::new()
            } else {
                format!("{words} {}", listed(parts, connector))
            }
        };
        let further = join_words(&[
            &introduced("other than", &excluded, "or"),
            &introduced("with", &possessions, "and"),
            &introduced(
                if possessions.is_empty() { "that" } else { "and that" },
                &predicates,
                "and",
            ),
            &rank,
        ]);
        (adjectives.join(" "), further)
    }

    fn adjective(&self, quality: &Quality) -> Option<String> {
        match quality {
            Quality::Position(position) => Some(position_name(*position).to_owned()),
            Quality::Role(role) => Some(role_name(*role).to_owned()),
            Quality::FaceUp => Some("face-up".to_owned()),
            Quality::Label(LabelId::COUNTERATTACK) => None,
            Quality::Label(label) => match self.reader.label(*label) {
                Label::Keyword(_) | Label::Side(_) => Some(self.label(*label)),
                Label::Name(_) | Label::PartOfName(_) => None,
            },
            Quality::Not(inner) => match **inner {
                Quality::FaceUp => Some("face-down".to_owned()),
                Quality::Stat(
                    Stat::Flags,
                    comparison,
                    Amount {
                        of: Quantity::Nothing,
                        plus,
                        ..
                    },
                ) if matches!((comparison, plus), (Comparison::AtLeast, 1) | (Comparison::More, 0)) => {
                    Some("non-flag".to_owned())
                }
                Quality::Label(_) => self.adjective(inner).map(|adjective| format!("non-{adjective}")),
                _ => None,
            },
            _ => None,
        }
    }

    /// Writes words such as `infantry or vehicle`.
    fn alternative_adjectives(&self, quality: &Quality) -> Option<String> {
        let Quality::Any(parts) = quality else { return None };
        let adjectives: Option<Vec<String>> = parts.iter().map(|part| self.adjective(part)).collect();
        Some(listed(&adjectives?, "or"))
    }

    /// Writes what follows "other than".
    fn excluded(&self, quality: &Quality) -> Option<Vec<String>> {
        match quality {
            Quality::Other => Some(vec!["this card".to_owned()]),
            Quality::Another => {
                let named = self.mentions.chosen();
                Some(if named.is_empty() {
                    vec!["those already chosen".to_owned()]
                } else {
                    named
                })
            }
            Quality::Not(inner) => match **inner {
                Quality::Is(referent) => Some(vec![self.name(referent).words]),
                _ => None,
            },
            _ => None,
        }
    }

    /// Writes what follows "with" or "has".
    fn possession(&self, quality: &Quality) -> Option<String> {
        Some(match quality {
            Quality::Label(LabelId::COUNTERATTACK) => "counterattack".to_owned(),
            Quality::Label(label) => match self.reader.label(*label) {
                Label::Name(_) => format!("the name {}", self.label(*label)),
                Label::PartOfName(_) => format!("a name that includes {}", self.label(*label)),
                Label::Keyword(_) => format!("the keyword {}", self.label(*label)),
                Label::Side(_) => return None,
            },
            Quality::Stat(
                Stat::Flags,
                comparison,
                Amount {
                    of: Quantity::Nothing,
                    plus,
                    ..
                },
            ) => {
                let (words, plural) = super::amounts::how_many(*comparison, *plus);
                format!("{words} {}", if plural { "flags" } else { "flag" })
            }
            Quality::Stat(stat, comparison, amount) => {
                let is_stated = *comparison == Comparison::Equal && self.short_amount(amount).is_none();
                join_words(&[
                    stat_name(*stat),
                    if is_stated { "equal to" } else { "" },
                    &self.compared_amount(*comparison, amount),
                ])
            }
            Quality::CopyOf(referent) => format!("the same name as {}", self.name(*referent).words),
            Quality::ComparedToOpponent(stat, comparison) => {
                let stat = stat_name(*stat);
                let compared = match comparison {
                    Comparison::Less => format!("less {stat} than"),
                    Comparison::AtMost => format!("no more {stat} than"),
                    Comparison::Equal => format!("the same {stat} as"),
                    Comparison::AtLeast => format!("no less {stat} than"),
                    Comparison::More => format!("more {stat} than"),
                };
                format!("{compared} the card it is fighting")
            }
            Quality::Highest(stat) => format!("the highest {} of them all", stat_name(*stat)),
            Quality::Lowest(stat) => format!("the lowest {} of them all", stat_name(*stat)),
            _ => return None,
        })
    }

    /// Writes words such as `is charging`, `does not have armor 3 or less`.
    pub(super) fn predicate(&self, quality: &Quality, form: VerbForm) -> String {
        if let Some(possession) = self.possession(quality) {
            return form.has(&possession);
        }
        match quality {
            Quality::Not(inner) => self.predicate(inner, form.opposite()),
            Quality::All(parts) | Quality::Any(parts) => {
                let described: Vec<String> = parts
                    .iter()
                    .map(|part| self.part(part, form, parts.len() > 1))
                    .collect();
                listed(&described, if needs_all(quality, form) { "and" } else { "or" })
            }
            Quality::Kind(kinds) if form.plural => form.is(&kind_names(*kinds, true)),
            Quality::Kind(kinds) => form.is(&with_article(&kind_names(*kinds, false))),
            Quality::Is(referent) => form.is(&self.name(*referent).words),
            Quality::Other => form.opposite().is("this card"),
            Quality::Another => form.opposite().is("already chosen"),
            Quality::Fighting(filter) => form.is(&format!("fighting {}", self.cards(filter, &Quantifier::A))),
            _ => form.is(&self.adjective(quality).unwrap_or_default()),
        }
    }

    /// A predicate that may stand `among_others`, where "both" or "either" shows where it starts.
    fn part(&self, quality: &Quality, form: VerbForm, among_others: bool) -> String {
        match quality {
            Quality::Not(inner) => self.part(inner, form.opposite(), among_others),
            Quality::All(parts) | Quality::Any(parts) if parts.len() == 1 => self.part(&parts[0], form, among_others),
            Quality::All(parts) if self.as_noun(parts, form).is_some() => {
                form.is(&self.as_noun(parts, form).unwrap_or_default())
            }
            Quality::All(_) | Quality::Any(_) if among_others => {
                let opening = if needs_all(quality, form) { "both" } else { "either" };
                format!("{opening} {}", self.predicate(quality, form))
            }
            _ => self.predicate(quality, form),
        }
    }

    /// Writes words such as `a charging unit`, for qualities that include a type of card.
    fn as_noun(&self, parts: &[Quality], form: VerbForm) -> Option<String> {
        let at = parts.iter().position(|part| matches!(part, Quality::Kind(_)))?;
        let mut qualities = parts.to_vec();
        let Quality::Kind(kinds) = qualities.remove(at) else {
            return None;
        };
        let filter = Filter {
            zone: Zone::Play,
            owner: None,
            kinds,
            qualities,
        };
        Some(self.cards(
            &filter,
            if form.plural {
                &Quantifier::Plural
            } else {
                &Quantifier::A
            },
        ))
    }
}

/// Whether every part must hold once any "not" has been carried inside.
fn needs_all(quality: &Quality, form: VerbForm) -> bool {
    matches!(quality, Quality::All(_)) != form.negated
}

fn flattened(qualities: &[Quality]) -> Vec<&Quality> {
    let mut flat = Vec::new();
    for quality in qualities {
        match quality {
            Quality::All(parts) => flat.extend(flattened(parts)),
            Quality::Any(parts) if parts.len() == 1 => flat.extend(flattened(parts)),
            _ => flat.push(quality),
        }
    }
    flat
}

fn position_name(position: Position) -> &'static str {
    match position {
        Position::Ready => "ready",
        Position::Charging => "charging",
        Position::Locked => "locked",
    }
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Attacking => "attacking",
        Role::Shooting => "shooting",
        Role::Assaulting => "assaulting",
        Role::Defending => "defending",
        Role::Blocking => "blocking",
    }
}
