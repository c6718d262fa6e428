//! Says why a hint's choice is a good one: what it does on the table, and how it fared in trials.

use super::{HorusHeresy, Situation, prompt::PromptWriter};
use crate::{
    horus_heresy::{
        agents::{estimates, likeliest},
        cards::CardRef,
        rules::{Action, Decision, Gain, SectorRef},
    },
    log::Zone,
    run::Random,
    table::TableRules,
};
use muster_card_data::{
    language::tree::{Kind, Stat},
    text::counted,
};

/// How many times the hidden cards are dealt afresh to compare the choices.
const DEALS: u32 = 100;
/// Two chances that are closer than this are within the noise of so few deals.
const SAME_CHANCE: f32 = 0.02;

pub(super) fn reasons(situation: &Situation, choice: usize, random: &mut Random) -> Vec<String> {
    let Some(player) = situation.game.to_act() else {
        return Vec::new();
    };
    let writer = PromptWriter::new(situation, player, Some(player));
    let action = situation.legal[choice];
    let mut reasons = vec![writer.purpose(action)];
    reasons.extend(writer.comparison(action, random));
    reasons.retain(|reason| !reason.is_empty());
    reasons
}

impl PromptWriter<'_> {
    fn purpose(&self, action: Action) -> String {
        let view = self.view;
        match (action, view.decision()) {
            (_, Decision::ByHand(_)) => "Muster cannot read this ability, so it cannot advise you on it.".to_owned(),
            (Action::Deploy(card, sector), _) => self.purpose_of_deployment(card, sector),
            (Action::Fight(sector), _) => format!(
                "You have {} there, of the {} needed. Your enemy shows {}, and has {} there.",
                counted(self.flags_at(sector, true).unsigned_abs(), "flag"),
                view.planet().sectors[sector as usize].requirement,
                self.flags_at(sector, false),
                counted(view.unseen_at(sector) as u64, "hidden card")
            ),
            (Action::Charge(_), _) => {
                format!("{}. Until then it can block an assault.", self.choice(action).detail)
            }
            (Action::Play(_), Decision::Response) => match self.situation.game.gain_from(&[action]) {
                Some(Gain::Destroys(card)) => format!("It can destroy {}, which passing would not.", self.name(card)),
                Some(Gain::Saves(card)) => format!("It can keep {} in play, which passing would not.", self.name(card)),
                _ => self.choice(action).detail,
            },
            (Action::Pass, Decision::BattleAction) => {
                let own = view.flags(view.me);
                if own >= view.requirement() && own > view.flags(!view.me) {
                    "You take the sector if the battle ends as it stands.".to_owned()
                } else {
                    "None of your actions would gain more than it costs.".to_owned()
                }
            }
            (Action::Pass, Decision::Response) => {
                "Your cards are worth more later than they would gain here.".to_owned()
            }
            (Action::Pass, Decision::Block) => "A blocker is locked, and would save less than that costs.".to_owned(),
            _ => self.choice(action).detail,
        }
    }

    fn purpose_of_deployment(&self, card: CardRef, sector: SectorRef) -> String {
        let face = self.view.face(card);
        let ground = &self.view.planet().sectors[sector as usize];
        if face.kind == Kind::Ship {
            return format!("A ship joins your fleet once there is a battle at {}.", ground.name);
        }
        let flags = self.flags_at(sector, true) + face.stat(Stat::Flags);
        format!(
            "You would have {} at {}, of the {} needed. Your enemy shows {} there.",
            counted(flags.unsigned_abs(), "flag"),
            ground.name,
            ground.requirement,
            self.flags_at(sector, false)
        )
    }

    /// The printed flags of the cards that the player can see: their own, or the enemy's.
    fn flags_at(&self, sector: SectorRef, are_own: bool) -> i32 {
        let player = if are_own { self.view.me } else { !self.view.me };
        let cards = self.situation.game.cards_in(Zone::from(sector)).of(player).into_iter();
        let seen = cards.filter(|&card| self.view.can_see(card));
        seen.map(|card| self.view.face(card).stat(Stat::Flags)).sum()
    }

    /// Compares the action with the best of the others that are worth trying.
    fn comparison(&self, action: Action, random: &mut Random) -> Option<String> {
        let mut legal = self.situation.legal.to_vec();
        legal.retain(|&other| !HorusHeresy::needs_a_person(self.situation.game, other));
        let label = self.choice(action).label;
        let others = likeliest(self.view, &legal).into_iter().map(|place| legal[place]);
        let mut tried = vec![action];
        tried.extend(others.filter(|&other| self.choice(other).label != label));
        let chances = estimates(self.view, &tried, DEALS, random);
        let (rival, its_chance) = tried.iter().zip(&chances).skip(1).max_by(|a, b| a.1.total_cmp(b.1))?;
        let rival = self.choice(*rival).label;
        let [own, other] = [chances[0], *its_chance].map(|chance| (100.0 * chance).round());
        Some(if chances[0] - its_chance < SAME_CHANCE {
            format!(
                "In {DEALS} trials it gave you about a {own}% chance to win. “{rival}” is about as good, at {other}%."
            )
        } else {
            format!("In {DEALS} trials it gave you about a {own}% chance to win, against {other}% for “{rival}”.")
        })
    }
}
