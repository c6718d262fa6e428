//! What a deck's command lines do, on average. A player knows this of their own deck before any card is drawn.

use super::Matchup;
use crate::horus_heresy::cards::Player;
use muster_card_data::{
    ability::Place,
    language::tree::{Change, Effect, Who},
};

/// Shares of a deck's cards.
#[derive(Clone, Copy, Debug, Default)]
pub struct CommandMix {
    /// Those whose command line takes a card out of the fight.
    pub removal: f32,
    /// Those whose command line changes a player's flags.
    pub flags: f32,
}

impl Matchup {
    pub(super) fn find_command_mix(&self, player: Player) -> CommandMix {
        let share = |is_wanted: fn(&Effect) -> bool| {
            let has_effect = |card: &_| {
                let mut commands = self
                    .scripts(&self.face(*card).text)
                    .filter(|script| script.place == Place::Command);
                commands.any(|script| script.ability.all_effects().into_iter().any(is_wanted))
            };
            self.cards_of(player).filter(has_effect).count() as f32 / f32::from(self.deck_sizes[player].max(1))
        };
        CommandMix {
            removal: share(is_removal),
            flags: share(|effect| matches!(effect, Effect::Flags(..))),
        }
    }
}

fn is_removal(effect: &Effect) -> bool {
    let Effect::Change(target, change) = effect else {
        return false;
    };
    let is_for_enemy = target.filter().is_some_and(|filter| filter.owner != Some(Who::You));
    is_for_enemy
        && matches!(
            change,
            Change::Destroy | Change::Damage(_) | Change::DividedDamage(_) | Change::ToHand | Change::Lock
        )
}
