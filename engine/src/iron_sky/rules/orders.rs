//! The actions that need no card: regrouping, sharing and borrowing.

use super::{
    Action, Target,
    paying::{Price, in_words},
    state::*,
};
use crate::iron_sky::pieces::*;
use muster_card_data::text::counted;

impl Game<'_> {
    pub(super) fn list_orders(&self, actions: &mut Vec<Action>) {
        let seat = self.active;
        let player = self.player(self.active);
        let is_reich = seat.faction == Faction::Reich;
        // A Leading Unit abroad may be given Commands, but no Orders.
        for from in Place::all().filter(|&from| from.continent() == seat.continent && self.commands(seat, from)) {
            let is_allowed = |&to: &Place| match seat.faction {
                Faction::Reich => to.is_orbit(),
                Faction::Uwc => to.continent() == from.continent() && self.army(to, Faction::Reich).is_empty(),
            };
            for to in self.steps(seat.faction, from).filter(is_allowed) {
                for tiles in 1..=self.most_tiles(seat.faction, from, to, 0) {
                    let (points, currency) = if is_reich {
                        (tiles * u8::from(from.is_orbit()), Currency::Command)
                    } else {
                        (tiles, Currency::Either)
                    };
                    let ways = self.payments(
                        Price {
                            points,
                            currency,
                            mixes: true,
                            bonus: 0,
                        },
                        Target::None,
                    );
                    actions.extend(ways.into_iter().map(|payment| Action::Regroup {
                        from,
                        to,
                        tiles,
                        payment,
                    }));
                }
            }
        }
        // Money that could be handed back would make a turn without end.
        let may_give = player.resources[0] > 0
            && if is_reich {
                !player.this_turn.gave
            } else {
                !player.this_turn.received
            };
        let friends = self
            .seats(seat.faction)
            .filter(|&friend| may_give && friend != seat && self.player(friend).resources[0] < MAX_RESOURCE);
        actions.extend(friends.map(|friend| Action::Give(friend.continent)));
        if self.credit[seat.faction as usize] > 0
            && player.resources[0] < MAX_RESOURCE
            && !(is_reich && player.this_turn.borrowed)
        {
            actions.push(Action::Borrow);
        }
    }

    pub(super) fn order(&mut self, order: Action) {
        let seat = self.active;
        let point = || in_words(seat.faction, [1, 0]);
        match order {
            Action::Regroup {
                from,
                to,
                tiles,
                payment,
            } => {
                self.log_for_seat(seat, |game| {
                    let units = counted(tiles, "unit");
                    let price = in_words(seat.faction, payment.points);
                    format!(
                        "regroups {units} from {} to {} for {price}",
                        game.name_of(from),
                        game.name_of(to)
                    )
                });
                self.pay(payment, 0);
                self.shift_tiles(seat.faction, from, to, tiles);
            }
            Action::Give(continent) => {
                self.log_for_seat(seat, |game| {
                    format!("gives {} to {}", point(), game.commander(seat.at(continent)).name)
                });
                let giver = self.player_mut(seat);
                giver.resources[0] -= 1;
                giver.this_turn.gave = true;
                let friend = self.player_mut(seat.at(continent));
                friend.gain(0, 1);
                friend.this_turn.received = true;
                friend.this_turn.is_done = false;
            }
            _ => {
                self.log_for_seat(seat, |_| format!("takes {} from a neutral continent", point()));
                self.credit[seat.faction as usize] -= 1;
                let player = self.player_mut(seat);
                player.gain(0, 1);
                player.this_turn.borrowed = true;
            }
        }
    }
}
