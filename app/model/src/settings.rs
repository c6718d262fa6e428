//! The one place where a request becomes the settings of a test or a game. The command line, the JSON API and both
//! forms go through it.

use crate::Failure;
use muster_card_data::Deck;
use muster_engine::{
    Agent,
    horus_heresy::Role,
    iron_sky::{OptionalRule, Options, Preset},
    lab::Settings,
};
use std::{fmt::Display, str::FromStr};

#[doc(hidden)]
pub const DEFAULT_SEED: u64 = 1;
const DEFAULT_PLAYERS: u32 = 2;

/// The settings that a user asked for. Whatever is `None` gets its default value.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SettingsRequest {
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub agent: Option<Agent>,
    pub opposing_agent: Option<Agent>,
    pub planet: Option<String>,
    pub role: Option<Role>,
    pub players: Option<u32>,
    pub optional_rules: Option<Vec<OptionalRule>>,
}

impl SettingsRequest {
    /// Fills in the defaults. The default number of players comes from `deck`, the deck under test. A setting that its
    /// game does not have is refused later, when the plan is checked.
    pub fn resolve(self, usual_games: u64, deck: Option<&Deck>) -> Settings {
        let mut settings = Settings::new(self.games.unwrap_or(usual_games), self.seed.unwrap_or(DEFAULT_SEED));
        settings.agent = self.agent.unwrap_or_default();
        settings.opposing_agent = self.opposing_agent.unwrap_or_default();
        settings.table.planet = self.planet;
        settings.table.role = self.role;
        if self.players.is_some() || self.optional_rules.is_some() {
            let usual_players = deck.map_or(DEFAULT_PLAYERS, |deck| Options::usual_for(deck).players);
            let rules = self.optional_rules.unwrap_or_else(|| Preset::default().rules());
            settings.options = Some(Options::new(self.players.unwrap_or(usual_players), rules));
        }
        settings
    }
}

/// A number that was typed into a form, or `None` if the box is empty. `what` names the box in an error.
pub(crate) fn typed_number<T: FromStr>(text: &str, what: &str) -> Result<Option<T>, Failure> {
    let digits = text.replace([',', ' '], "");
    if digits.is_empty() {
        return Ok(None);
    }
    digits
        .parse()
        .map(Some)
        .map_err(|_| Failure::bad_input(format!("{what} must be a whole number")))
}

/// What was chosen from a form's menu, or `None` if nothing was.
pub(crate) fn chosen<T: FromStr<Err: Display>>(text: &str) -> Result<Option<T>, Failure> {
    if text.is_empty() {
        Ok(None)
    } else {
        text.parse().map(Some).map_err(Failure::bad_input)
    }
}

#[cfg(test)]
mod tests {
    use crate::{decks::DeckKey, lab::LabForm, play::PlayForm};

    #[test]
    fn a_form_with_an_unknown_agent_role_or_test_is_refused() {
        let refusal = |form: LabForm| form.request(DeckKey::Saved(1)).unwrap_err().message;
        let typo = || "serch".to_owned();
        assert_eq!(
            refusal(LabForm {
                agent: typo(),
                ..LabForm::default()
            }),
            "the agents are random, heuristic and search"
        );
        assert_eq!(
            refusal(LabForm {
                role: typo(),
                ..LabForm::default()
            }),
            "the role is attacker or defender"
        );
        assert_eq!(
            refusal(LabForm {
                kind: typo(),
                ..LabForm::default()
            }),
            "there is no test called \"serch\""
        );
        assert!(
            PlayForm {
                opponent: typo(),
                ..PlayForm::default()
            }
            .settings(1)
            .is_err()
        );
    }
}
