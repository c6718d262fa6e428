//! Describes what cards are given: bonuses, keywords, bans and abilities.

use super::{
    Describer,
    amounts::magnitude,
    cards::Quantifier,
    clause::{Clause, Subject},
    join_words, stat_name,
};
use crate::{language::tree::*, text::listed};
use enumset::EnumSet;

impl Describer<'_> {
    /// Writes words such as `this card gets +1 armor and +1 speed, and cannot block`.
    pub(super) fn granting(&self, cards: String, plural: bool, grants: &[&Grant]) -> Clause {
        let is_plain = |grant: &&Grant| match grant {
            Grant::Bonus {
                amount,
                versus: None,
                minimum: None,
                ..
            } => self.short_amount(&magnitude(amount)).is_some(),
            _ => false,
        };
        let verbs = if grants.iter().all(is_plain) {
            let phrases: Vec<String> = grants.iter().map(|grant| self.grant_phrase(grant)).collect();
            vec![format!("get {}", listed(&phrases, "and"))]
        } else {
            grants.iter().map(|grant| self.grant_verb(grant, plural)).collect()
        };
        Clause {
            subject: Subject::Named { words: cards, plural },
            verbs,
        }
    }

    fn grant_verb(&self, grant: &Grant, plural: bool) -> String {
        let its = if plural { "their" } else { "its" };
        match grant {
            Grant::Bonus { .. } => format!("get {}", self.grant_phrase(grant)),
            Grant::Set {
                stat,
                amount,
                only_lowers,
            } => format!("have {its} {}", self.set(*stat, amount, *only_lowers)),
            Grant::Gain { .. } | Grant::Ability(_) => format!("gain {}", self.grant_phrase(grant)),
            Grant::Lose(keyword) => format!("lose the keyword {}", self.label(*keyword)),
            Grant::Forbid(bans) => format!("cannot {}", self.bans(*bans, None, |words| words.plain)),
            Grant::ForbidAgainst(bans, other) => {
                format!("cannot {}", self.bans(*bans, Some(other), |words| words.plain))
            }
            Grant::MayBlock { despite, target } => {
                format!("be allowed to {}", self.blocking(*despite, target.as_ref()))
            }
            Grant::LoseAbilities => format!("lose {its} abilities"),
        }
    }

    /// Writes what follows "gets".
    pub(super) fn grant_phrase(&self, grant: &Grant) -> String {
        match grant {
            Grant::Bonus {
                stat,
                amount,
                versus,
                minimum,
            } => {
                let bonus = join_words(&[&self.bonus(*stat, amount), &self.against(versus.as_ref())]);
                match minimum {
                    Some(minimum) => format!("{bonus} (to a minimum of {minimum})"),
                    None => bonus,
                }
            }
            Grant::Set {
                stat,
                amount,
                only_lowers,
            } => format!("its {}", self.set(*stat, amount, *only_lowers)),
            Grant::Gain { keyword, versus } => {
                join_words(&["the keyword", &self.label(*keyword), &self.against(versus.as_ref())])
            }
            Grant::Lose(keyword) => format!("the loss of the keyword {}", self.label(*keyword)),
            Grant::Forbid(bans) => format!("a ban on {}", self.bans(*bans, None, |words| words.gerund)),
            Grant::ForbidAgainst(bans, other) => {
                format!("a ban on {}", self.bans(*bans, Some(other), |words| words.gerund))
            }
            Grant::MayBlock { despite, target } => {
                format!("permission to {}", self.blocking(*despite, target.as_ref()))
            }
            Grant::Ability(ability) => format!("the ability {}", self.quoted(ability)),
            Grant::LoseAbilities => "the loss of its abilities".to_owned(),
        }
    }

    fn bonus(&self, stat: Stat, amount: &Amount) -> String {
        let (sign, kind) = if amount.is_negative() {
            ('-', "penalty")
        } else {
            ('+', "bonus")
        };
        let size = magnitude(amount);
        let signed = |figure: String| {
            let stat = if stat == Stat::Flags && figure == "1" {
                "flag"
            } else {
                stat_name(stat)
            };
            format!("{sign}{figure} {stat}")
        };
        // "-d6+1" would not say whether the 1 is taken away too.
        let is_clear = size.of == Quantity::Nothing || size.plus == 0 || !amount.is_negative();
        match (self.short_amount(&size), self.for_each_phrase(&size)) {
            (Some(figure), _) if is_clear => signed(figure),
            (_, Some(measure)) => format!("{} {measure}", signed(size.times.to_string())),
            _ => format!("a {kind} to {} equal to {}", stat_name(stat), self.value(&size)),
        }
    }

    fn set(&self, stat: Stat, amount: &Amount, only_lowers: bool) -> String {
        format!(
            "{} {} to {}",
            stat_name(stat),
            if only_lowers { "reduced" } else { "set" },
            self.value(amount)
        )
    }

    fn against(&self, versus: Option<&Filter>) -> String {
        versus
            .map(|filter| format!("against {}", self.cards(filter, &Quantifier::Plural)))
            .unwrap_or_default()
    }

    fn bans(&self, bans: EnumSet<Ban>, other: Option<&Filter>, form: fn(&BanWords) -> &'static str) -> String {
        let described = |ban| {
            let words = ban_words(ban);
            match other {
                Some(filter) => join_words(&[form(&words), words.connector, &self.cards(filter, &Quantifier::Plural)]),
                None => form(&words).to_owned(),
            }
        };
        listed(&bans.iter().map(described).collect::<Vec<_>>(), "or")
    }

    fn blocking(&self, despite: EnumSet<Obstacle>, target: Option<&Filter>) -> String {
        let obstacle = |obstacle| match obstacle {
            Obstacle::Speed => "too slow",
            Obstacle::Locked => "locked",
            Obstacle::NotCharging => "not charging in an assault",
        };
        let obstacles = listed(&despite.iter().map(obstacle).collect::<Vec<_>>(), "or");
        match target {
            Some(filter) => format!(
                "block attacks on {} even if {obstacles}",
                self.cards(filter, &Quantifier::Plural)
            ),
            None => format!("block even if {obstacles}"),
        }
    }
}

struct BanWords {
    plain: &'static str,
    gerund: &'static str,
    /// What comes before the attack's other card.
    connector: &'static str,
}

fn ban_words(ban: Ban) -> BanWords {
    let (plain, gerund, connector) = match ban {
        Ban::Shoot => ("shoot", "shooting", "at"),
        Ban::Assault => ("assault", "assaulting", ""),
        Ban::Charge => ("charge", "charging", "against"),
        Ban::Block => ("block", "blocking", "attacks by"),
        Ban::BeBlocked => ("be blocked", "being blocked", "by"),
        Ban::BeShot => ("be shot", "being shot", "by"),
        Ban::BeAssaulted => ("be assaulted", "being assaulted", "by"),
        Ban::Rally => ("be rallied", "being rallied", "by"),
        Ban::BeLocked => ("be locked by an ability", "being locked by an ability", "of"),
        Ban::BeMoved => ("be moved", "being moved", "by"),
        Ban::BeDamaged => ("be damaged", "being damaged", "by"),
        Ban::BeDestroyed => ("be destroyed", "being destroyed", "by"),
        Ban::BeChosen => (
            "be chosen by the other player's abilities",
            "being chosen by the other player's abilities",
            "on",
        ),
        Ban::Sweep => ("make a sweeping advance", "making a sweeping advance", "against"),
    };
    BanWords {
        plain,
        gerund,
        connector,
    }
}
