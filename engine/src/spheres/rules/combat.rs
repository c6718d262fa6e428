//! A battle: its rounds of dice, the special cards that change them, and what follows the last round.

use super::{Action, state::*};
use crate::{
    map_game::SpaceId,
    spheres::{
        dice::{COMMITTED, groups},
        setup::{FactionId, colour},
        world::Special,
    },
};
use arrayvec::ArrayVec;
use muster_card_data::text::counted;
use rand::RngExt;

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// Each pair is by [`ATTACKER`] and [`DEFENDER`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Combat {
    pub spaces: [SpaceId; 2],
    pub factions: [FactionId; 2],
    pub committed: [u16; 2],
    /// What each side has scored in this round.
    pub kills: [u16; 2],
    pub blocks: [u16; 2],
    pub side_to_play: usize,
    /// How many sides in a row have played no card.
    passes: u8,
}

impl Combat {
    pub fn faction_to_play(&self) -> FactionId {
        self.factions[self.side_to_play]
    }

    /// What a side loses if the round ends as it stands.
    pub fn losses(&self, side: usize) -> u16 {
        self.kills[1 - side]
            .saturating_sub(self.blocks[side])
            .min(self.committed[side])
    }

    /// Whether another kill, and whether a block, could help the side that is to play.
    fn could_use(&self) -> [bool; 2] {
        let enemy = 1 - self.side_to_play;
        [
            self.losses(enemy) < self.committed[enemy],
            self.losses(self.side_to_play) > 0,
        ]
    }

    fn pass(&mut self) {
        self.passes += 1;
        self.side_to_play = 1 - self.side_to_play;
    }
}

impl Game<'_> {
    fn roll(&mut self) -> u8 {
        #[cfg(test)]
        if let Some(die) = self.fixed_dice.pop() {
            return die;
        }
        self.random.random_range(1..=6)
    }

    pub(super) fn begin_battle(&mut self, from: SpaceId, to: SpaceId, units: u16) {
        let defender = self.owner(to).expect("only an occupied space is attacked");
        self.combat.spaces = [from, to];
        self.combat.factions = [self.active, defender];
        self.tell(self.active, |setup| {
            format!(
                "attacks {} in {} from {}",
                colour(defender),
                setup.name_of(to),
                setup.name_of(from)
            )
        });
        self.fight_round(units);
    }

    fn fight_round(&mut self, attackers: u16) {
        let [from, to] = self.combat.spaces;
        self.combat = Combat {
            spaces: self.combat.spaces,
            factions: self.combat.factions,
            committed: [attackers, self.units_at(to).min(COMMITTED as u16)],
            ..Combat::default()
        };
        for side in [ATTACKER, DEFENDER] {
            let dice: ArrayVec<u8, COMMITTED> = (0..self.combat.committed[side]).map(|_| self.roll()).collect();
            let kills = groups(&dice) as u16;
            self.combat.kills[side] = kills;
            self.tell(self.combat.factions[side], |_| {
                let faces: Vec<String> = dice.iter().map(u8::to_string).collect();
                format!("rolls {}, for {}", faces.join(" "), counted(kills, "kill"))
            });
        }
        for _ in 0..self.special_dice(from, to) {
            self.roll_special_die(DEFENDER);
        }
        self.offer_cards();
    }

    /// Two of its faces are blank, two block and two kill.
    fn roll_special_die(&mut self, side: usize) {
        let face = match self.roll() {
            1 | 2 => "a blank",
            3 | 4 => {
                self.combat.blocks[side] += 1;
                "a block"
            }
            _ => {
                self.combat.kills[side] += 1;
                "a kill"
            }
        };
        self.tell(self.combat.factions[side], |_| format!("rolls {face} on a special die"));
    }

    /// The sides may play cards in turn, until both have passed.
    fn offer_cards(&mut self) {
        while self.combat.passes < 2 {
            let has_card = !self.hand_of(self.combat.faction_to_play()).is_empty();
            if has_card && self.combat.could_use().contains(&true) {
                self.stage = Stage::CombatCards;
                return;
            }
            self.combat.pass();
        }
        self.end_combat_round();
    }

    pub(super) fn list_combat_actions(&self, actions: &mut Vec<Action>) {
        let [from, to] = self.combat.spaces;
        match self.stage {
            Stage::Occupy { least } => return actions.extend((least..=self.eligible(from)).rev().map(Action::Occupy)),
            Stage::NextRound => self.list_attacks(from, to, actions),
            _ => {
                let [could_kill, could_block] = self.combat.could_use();
                for card in self.distinct_hand(self.combat.faction_to_play()) {
                    if card == Special::Sniper && could_kill || card == Special::HeavyArmor && could_block {
                        actions.push(Action::Play(card));
                    }
                    actions.push(Action::Discard(card));
                }
            }
        }
        actions.push(Action::Pass);
    }

    pub(super) fn take_combat_action(&mut self, action: Action) {
        let [from, to] = self.combat.spaces;
        match action {
            Action::Attack { units, .. } => self.fight_round(units),
            Action::Occupy(units) => {
                self.tell(self.active, |setup| {
                    format!("takes {} with {}", setup.name_of(to), counted(units, "unit"))
                });
                self.enter(from, to, units, true);
                self.end_action();
            }
            Action::Play(card) | Action::Discard(card) => self.use_card(card, action == Action::Play(card)),
            _ if self.stage == Stage::CombatCards => {
                self.combat.pass();
                self.offer_cards();
            }
            _ => {
                self.tell(self.active, |_| "breaks off the attack".to_owned());
                self.end_action();
            }
        }
    }

    fn use_card(&mut self, card: Special, is_played: bool) {
        let side = self.combat.side_to_play;
        let faction = self.combat.faction_to_play();
        self.discard_special(faction, card);
        if !is_played {
            self.tell(faction, |_| format!("discards {card} to fight desperately"));
            self.roll_special_die(side);
        } else if card == Special::Sniper {
            self.tell(faction, |_| format!("plays {card}, for another kill"));
            self.combat.kills[side] += 1;
        } else {
            self.tell(faction, |_| format!("plays {card}, and ignores the kills so far"));
            self.combat.kills[1 - side] = 0;
        }
        self.combat.passes = 0;
        self.offer_cards();
    }

    fn end_combat_round(&mut self) {
        let combat = self.combat;
        let [from, to] = combat.spaces;
        let [attacker, defender] = combat.factions;
        let [own_losses, enemy_losses] = [ATTACKER, DEFENDER].map(|side| combat.losses(side));
        self.set_army(from, attacker, self.units_at(from) - own_losses);
        self.forget_embarked(from, own_losses);
        self.units[usize::from(to)] -= enemy_losses;
        self.tell(attacker, |_| {
            format!("loses {own_losses}, and {} loses {enemy_losses}", colour(defender))
        });
        let has_attackers = self.eligible(from) > 0;
        let has_defenders = self.units_at(to) > 0;
        if has_attackers && has_defenders {
            self.stage = Stage::NextRound;
        } else if has_attackers {
            self.set_army(to, defender, 0);
            let least = (combat.committed[ATTACKER] - own_losses).max(1);
            self.stage = Stage::Occupy { least };
        } else {
            self.end_failed_attack(has_defenders);
        }
    }

    fn end_failed_attack(&mut self, has_defenders: bool) {
        let to = self.combat.spaces[DEFENDER];
        let defender = self.combat.factions[DEFENDER];
        if has_defenders {
            self.tell(defender, |setup| format!("holds {}", setup.name_of(to)));
        } else if self.is_sea(to) {
            self.set_army(to, defender, 0);
        } else {
            self.set_army(to, defender, 1);
            self.tell(defender, |setup| {
                format!("keeps {} by local resistance, with 1 new unit", setup.name_of(to))
            });
        }
        self.end_action();
    }
}
