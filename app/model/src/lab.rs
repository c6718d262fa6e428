//! The test page's form.

use crate::{
    Failure,
    decks::DeckKey,
    testing::{TestRequest, usual_games},
};
use muster_engine::iron_sky::Options;
use muster_engine::lab::{Settings, Study, Swapping};
use serde::{Deserialize, Serialize};

/// Each kind of test, with its label and what it is for.
pub const KINDS: [(&str, &str, &str); 7] = [
    ("sim", "Battle", "A win rate against one deck."),
    ("gauntlet", "Gauntlet", "A win rate against each deck of the field."),
    (
        "compare",
        "Compare",
        "Whether this deck is better than another, or than an earlier version. It stops once that is clear.",
    ),
    ("impact", "Card impact", "What each card adds to the win rate, and how it gets used."),
    ("suggest", "Suggest", "Searches for swaps, and reports only a gain that fresh games bear out."),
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
    /// Only for Iron Sky: how many the deck is meant for.
    pub players: Option<u32>,
    pub cards: Vec<String>,
    pub planets: Vec<String>,
}

impl LabChoices {
    pub fn offers(&self, kind: &str) -> bool {
        self.players.is_none() || !matches!(kind, "impact" | "suggest" | "matrix")
    }
}

/// As it is typed. Whatever is empty is left to the usual.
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
    /// Only for Iron Sky, with its optional rules.
    pub players: String,
    pub rules: Vec<String>,
}

pub(crate) fn number<T: std::str::FromStr>(text: &str, what: &str, usual: T) -> Result<T, Failure> {
    let digits = text.replace([',', ' '], "");
    if digits.is_empty() {
        Ok(usual)
    } else {
        digits.parse().map_err(|_| Failure::bad_input(format!("{what} must be a whole number")))
    }
}

impl LabForm {
    pub fn request(&self, deck: DeckKey) -> Result<TestRequest, Failure> {
        let key = |text: &String| {
            let Ok(key) = text.parse::<DeckKey>();
            key
        };
        let field: Vec<DeckKey> = self.field.iter().map(key).collect();
        let study = match self.kind.as_str() {
            "gauntlet" => Study::Gauntlet { deck, field },
            "compare" => Study::Compare { deck, baseline: key(&self.baseline), field },
            "impact" => Study::Impact { deck, field },
            "suggest" => {
                let mut swapping = Swapping::default();
                swapping.swaps = number(&self.swaps, "the number of swaps", swapping.swaps)?;
                (swapping.locked, swapping.owned_only) = (self.locked.clone(), self.owned_only);
                Study::Suggest { deck, field, swapping }
            }
            "matrix" => Study::Matrix {
                decks: [deck.clone()].into_iter().chain(field.into_iter().filter(|other| *other != deck)).collect(),
            },
            "goldfish" => Study::Goldfish { deck, dummy: Some(&self.dummy).filter(|dummy| !dummy.is_empty()).map(key) },
            _ => Study::Sim { deck, opponent: key(&self.opponent) },
        };
        let mut settings = Settings::new(
            number(&self.games, "the number of games", usual_games(&study))?,
            number(&self.seed, "the seed", 1)?,
        );
        (settings.agent, settings.opposing_agent) =
            (self.agent.parse().unwrap_or_default(), self.opposing_agent.parse().unwrap_or_default());
        (settings.table.planet, settings.table.role) =
            (Some(self.planet.clone()).filter(|name| !name.is_empty()), self.role.parse().ok());
        let rules = self.rules.iter().filter_map(|rule| rule.parse().ok());
        settings.options = self.players.parse().ok().map(|players| Options::new(players, rules));
        Ok(TestRequest { study, settings })
    }

    /// What an empty box for the number of games stands for.
    pub fn usual_games(kind: &str) -> u64 {
        Self { kind: kind.to_owned(), ..Self::default() }
            .request(DeckKey::Saved(0))
            .map_or(0, |request| request.settings.games)
    }
}
