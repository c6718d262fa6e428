//! Describes the rules that bind players: bans, taxes and lasting changes to rolls.

use super::{Describer, cards::Quantifier, join_words, players::Players};
use crate::{ability::Place, language::tree::*, text::listed};

impl Describer<'_> {
    pub(super) fn rule(&self, Rule { player, demand }: &Rule) -> String {
        let whose = player.map_or("each player's".to_owned(), |who| self.whose(who));
        match demand {
            Demand::RollBonus { test, amount } => {
                let rolls = match test {
                    Some(true) => "tests",
                    Some(false) => "rolls that are not tests",
                    None => "rolls",
                };
                let all = if player.is_some() {
                    format!("all {whose}")
                } else {
                    "both players'".to_owned()
                };
                self.adjustment(amount, &format!("{all} {rolls}"))
            }
            Demand::RollFromOtherDeck => {
                let other = player.map_or("the other player's".to_owned(), |who| self.whose(who.other()));
                format!("{whose} rolls are made from {other} deck")
            }
            Demand::Forbid(Activity::Play { kinds, from: None }) if *kinds == AbilityKind::Event => {
                format!("{whose} events do not resolve")
            }
            Demand::Forbid(activity) => match player {
                Some(who) => format!("{} cannot {}", self.player(*who), self.activity(activity)),
                None => format!("no player can {}", self.activity(activity)),
            },
            Demand::Tax { activities, payment } => self.tax(*player, activities, payment),
        }
    }

    fn tax(&self, player: Option<Who>, activities: &[Activity], payment: &[Effect]) -> String {
        let mut payer = self.clone();
        match player {
            Some(Who::You) => {}
            Some(Who::Enemy) => payer.players = self.players.swapped(),
            None => payer.players = Players::called("a player", "the other player"),
        }
        let activities: Vec<String> = activities.iter().map(|activity| self.activity(activity)).collect();
        let payment = payer.decided_by(Who::You, payment, false);
        format!(
            "to {}, {} must first {payment} each time",
            listed(&activities, "or"),
            payer.player(Who::You)
        )
    }

    fn activity(&self, activity: &Activity) -> String {
        match activity {
            Activity::Play { kinds, from } => {
                let kinds: Vec<&str> = kinds.iter().map(ability_kind_name).collect();
                let source = match from {
                    Some(Place::Command) => "from the hand",
                    Some(Place::Ability) => "of cards in play",
                    None => "",
                };
                join_words(&["play", &listed(&kinds, "or"), source])
            }
            Activity::Draw => "draw cards by an ability".to_owned(),
            Activity::Withdraw => "withdraw".to_owned(),
            Activity::Infiltrate(filter) => format!("infiltrate {}", self.cards(filter, &Quantifier::Plural)),
            Activity::Charge(party) => format!("charge with {}", self.party(party)),
            Activity::Shoot(party) => format!("shoot with {}", self.party(party)),
            Activity::Assault(party) => format!("assault with {}", self.party(party)),
        }
    }
}

fn ability_kind_name(kind: AbilityKind) -> &'static str {
    match kind {
        AbilityKind::BattleAction => "BA abilities",
        AbilityKind::Tactic => "tactics",
        AbilityKind::Reaction => "reactions",
        AbilityKind::Modifier => "modifiers",
        AbilityKind::SpecialAssault => "special assaults",
        AbilityKind::Event => "events",
    }
}
