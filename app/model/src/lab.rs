//! The form on a deck's test page, and how it becomes a request for a test.

use crate::{
    Failure,
    decks::DeckKey,
    field::Field,
    settings::{SettingsRequest, chosen, typed_number},
    testing::{TestRequest, usual_games},
};
use muster_engine::lab::{Study, StudyKind, Swapping};
use serde::{Deserialize, Serialize};

/// The kind of test that explains a deck's losses, with its label and what it is for.
pub const EXPLAIN: (&str, &str, &str) = (
    "explain",
    "Why it loses",
    "Up to five measured weaknesses, each with a game that shows it and a way to mend it.",
);

/// Each other kind of test, with its label and what it is for.
pub const KINDS: [(&str, &str, &str); 7] = [
    ("sim", "Battle", "A win rate against one deck."),
    ("gauntlet", "Gauntlet", "A win rate against each deck of the field."),
    (
        "compare",
        "Compare",
        "Whether this deck is better than another, or than an earlier version. It stops once that is clear.",
    ),
    (
        "impact",
        "Card impact",
        "What each card adds to the win rate, and how it gets used.",
    ),
    (
        "suggest",
        "Suggest",
        "Searches for swaps, and reports only a gain that fresh games bear out.",
    ),
    ("matrix", "Matrix", "This deck and the field, each against every other."),
    ("goldfish", "Goldfish", "How the deck does when nothing fights back."),
];

/// What the form offers for one deck. A pair is a deck's key and its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabChoices {
    pub name: String,
    pub samples: Vec<(String, String)>,
    /// The player's other decks.
    pub own: Vec<(String, String)>,
    /// What it can be compared with: earlier versions, then other decks.
    pub baselines: Vec<(String, String)>,
    /// In a game that has optional rules, the number of players that the deck is meant for.
    pub players: Option<u32>,
    pub cards: Vec<String>,
    pub planets: Vec<String>,
}

impl LabChoices {
    /// Adds each deck's weight in `field` to its name, unless all count the same. Returns the keys of the opponents that
    /// are chosen at first: those of the field, or else the sample decks.
    pub fn offer_field(&mut self, field: &Field) -> Vec<String> {
        let is_weighted = field.decks.iter().any(|deck| deck.weight != "1");
        let mut chosen = Vec::new();
        for (key, name) in self.samples.iter_mut().chain(&mut self.own) {
            if let Some(deck) = field.decks.iter().find(|deck| deck.key.to_string() == *key) {
                chosen.push(key.clone());
                if is_weighted {
                    *name += &format!(" (weight {})", deck.weight);
                }
            }
        }
        if chosen.is_empty() {
            chosen.extend(self.samples.iter().map(|(key, _)| key.clone()));
        }
        chosen
    }
}

/// The form as it is typed. An empty field gets its default value.
#[derive(Clone, Debug, Default)]
pub struct LabForm {
    pub kind: String,
    pub opponent: String,
    pub dummy: String,
    pub baseline: String,
    pub field: Vec<String>,
    pub locked: Vec<String>,
    pub owned_only: bool,
    pub swaps: String,
    pub agent: String,
    pub opposing_agent: String,
    pub planet: String,
    pub role: String,
    pub games: String,
    pub seed: String,
    /// Empty unless the game has optional rules, which are in `rules`.
    pub players: String,
    pub rules: Vec<String>,
}

impl LabForm {
    pub fn request(&self, deck: DeckKey) -> Result<TestRequest, Failure> {
        let study = self.study(deck)?;
        let mut request = SettingsRequest {
            games: typed_number(&self.games, "the number of games")?,
            seed: typed_number(&self.seed, "the seed")?,
            agent: chosen(&self.agent)?,
            opposing_agent: chosen(&self.opposing_agent)?,
            planet: chosen(&self.planet)?,
            role: chosen(&self.role)?,
            players: typed_number(&self.players, "the number of players")?,
            optional_rules: None,
        };
        if request.players.is_some() {
            let rules = self.rules.iter().map(|rule| rule.parse().map_err(Failure::bad_input));
            request.optional_rules = Some(rules.collect::<Result<_, _>>()?);
        }
        Ok(TestRequest {
            settings: request.resolve(usual_games(&study), None),
            study,
        })
    }

    fn study(&self, deck: DeckKey) -> Result<Study<DeckKey>, Failure> {
        let key = |text: &String| {
            let Ok(key) = text.parse::<DeckKey>();
            key
        };
        let no_such_test = || Failure::bad_input(format!("there is no test called \"{}\"", self.kind));
        let mut field: Vec<DeckKey> = self.field.iter().map(key).collect();
        Ok(
            match chosen(&self.kind).map_err(|_| no_such_test())?.unwrap_or_default() {
                StudyKind::Sim => Study::Sim {
                    deck,
                    opponent: key(&self.opponent),
                },
                StudyKind::Goldfish => Study::Goldfish {
                    deck,
                    dummy: chosen(&self.dummy)?,
                },
                StudyKind::Gauntlet => Study::Gauntlet { deck, field },
                StudyKind::Compare => Study::Compare {
                    deck,
                    baseline: key(&self.baseline),
                    field,
                },
                StudyKind::Impact => Study::Impact { deck, field },
                StudyKind::Suggest => {
                    let mut swapping = Swapping::default();
                    swapping.swaps = typed_number(&self.swaps, "the number of swaps")?.unwrap_or(swapping.swaps);
                    swapping.locked = self.locked.clone();
                    swapping.owned_only = self.owned_only;
                    Study::Suggest { deck, field, swapping }
                }
                StudyKind::Explain => {
                    let mut swapping = Swapping::default();
                    swapping.owned_only = self.owned_only;
                    Study::Explain { deck, field, swapping }
                }
                StudyKind::Matrix => {
                    field.retain(|other| *other != deck);
                    field.insert(0, deck);
                    Study::Matrix { decks: field }
                }
                _ => return Err(no_such_test()),
            },
        )
    }

    /// Returns the default number of games for a kind of test.
    pub fn usual_games(kind: &str) -> u64 {
        Self {
            kind: kind.to_owned(),
            ..Self::default()
        }
        .request(DeckKey::Saved(0))
        .map_or(0, |request| request.settings.games)
    }
}
