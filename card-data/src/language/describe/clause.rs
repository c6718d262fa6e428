//! A subject and its verbs, which can be worded as an order, as a statement, or to follow "may".

use super::{join_words, players::YOU};

#[derive(Clone, PartialEq)]
pub(super) enum Subject {
    /// It does not matter who does it: "destroy this card".
    Anyone,
    Named {
        words: String,
        plural: bool,
    },
}

impl Subject {
    pub fn player(name: &str) -> Self {
        Self::Named {
            words: name.to_owned(),
            plural: name == YOU,
        }
    }

    pub fn thing(words: &str) -> Self {
        Self::Named {
            words: words.to_owned(),
            plural: false,
        }
    }

    /// Puts the subject before `verb`, which is a phrase that starts with a verb's plain form.
    pub fn with_verb(&self, verb: &str) -> String {
        match self {
            Self::Anyone => verb.to_owned(),
            Self::Named { words, plural } => format!("{words} {}", conjugated(verb, *plural)),
        }
    }
}

pub(super) struct Clause {
    pub subject: Subject,
    /// Each starts with a verb's plain form.
    pub verbs: Vec<String>,
}

impl Clause {
    pub fn new(subject: Subject, verb: impl Into<String>) -> Self {
        Self {
            subject,
            verbs: vec![verb.into()],
        }
    }

    /// Writes words such as `draw 1 card`, `your enemy draws 1 card`.
    pub fn stated(&self) -> String {
        match &self.subject {
            Subject::Named { words, plural } if words != YOU => {
                format!("{words} {}", self.joined(|verb| conjugated(verb, *plural)))
            }
            _ => self.joined(str::to_owned),
        }
    }

    /// Writes what follows "you may", where `decider` is "you": `draw 1 card`, `have your enemy draw 1 card`.
    pub fn decided_by(&self, decider: &Subject) -> String {
        let verbs = self.joined(|verb| match verb.strip_prefix("cannot ") {
            Some(rest) => format!("be unable to {rest}"),
            None => verb.to_owned(),
        });
        match &self.subject {
            Subject::Named { words, .. } if self.subject != *decider => format!("have {words} {verbs}"),
            _ => verbs,
        }
    }

    fn joined(&self, form: impl Fn(&str) -> String) -> String {
        self.verbs
            .iter()
            .map(|verb| form(verb))
            .collect::<Vec<_>>()
            .join(", and ")
    }
}

/// Puts the phrase's first word in the present tense.
pub(super) fn conjugated(phrase: &str, plural: bool) -> String {
    let (verb, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    let verb = match (verb, plural) {
        ("be", true) => "are".to_owned(),
        ("be", false) => "is".to_owned(),
        (_, true) | ("can" | "cannot" | "may" | "must" | "would", _) => verb.to_owned(),
        ("have", _) => "has".to_owned(),
        ("rally", _) => "rallies".to_owned(),
        ("carry", _) => "carries".to_owned(),
        ("do" | "pass" | "finish", _) => format!("{verb}es"),
        _ => format!("{verb}s"),
    };
    join_words(&[&verb, rest])
}

/// Writes words such as `a unit`, `an asset`.
pub(super) fn with_article(words: &str) -> String {
    let starts_with_vowel = words.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) && !words.starts_with("uni");
    format!("{} {words}", if starts_with_vowel { "an" } else { "a" })
}
