//! What things cost, and the ways to pay.

use super::{Target, state::*};
use crate::iron_sky::pieces::*;
use arrayvec::ArrayVec;
use muster_card_data::text::{counted, listed};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payment {
    /// Command or Money Points, and then Political Points.
    pub points: [u8; 2],
    /// The continent whose player pays the Political Point for a crossing, if not the active one.
    pub(super) host: Option<u8>,
    /// It is the first Command in the Time token's sector.
    pub(super) meets_event: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Price {
    pub points: u8,
    pub currency: Currency,
    /// Each point may be paid in a different coin.
    pub mixes: bool,
    /// Political Points that the card gives before it is resolved.
    pub bonus: u8,
}

impl Price {
    pub fn of(card: &CommandCard) -> Self {
        Self {
            points: card.cost,
            currency: card.currency,
            mixes: false,
            bonus: card.political_bonus,
        }
    }
}

pub(super) fn in_words(faction: Faction, points: [u8; 2]) -> String {
    let names = [
        if faction == Faction::Reich {
            "Command Point"
        } else {
            "Money Point"
        },
        "Political Point",
    ];
    let parts: Vec<String> = points
        .into_iter()
        .zip(names)
        .filter(|(count, _)| *count > 0)
        .map(|(count, name)| counted(count, name))
        .collect();
    if parts.is_empty() {
        "nothing".to_owned()
    } else {
        listed(&parts, "and")
    }
}

impl Game<'_> {
    /// What the Time token adds to the price of a Command.
    fn event_change(&self, target: Target) -> i8 {
        let Some(event) = self.event else { return 0 };
        if self.player(self.active).this_turn.met_event {
            return 0;
        }
        let is_there = |place: Place| self.setup.world.site(place).sector == event.sector;
        let applies = match target {
            Target::None => false,
            Target::At(place)
            | Target::BlackOps(place)
            | Target::Move { from: place, .. }
            | Target::Help { to: place, .. } => is_there(place),
            Target::Units(parts) if event.change < 0 => {
                parts.iter().all(|&(place, units)| units == 0 || is_there(place))
            }
            Target::Units(parts) => parts.iter().any(|&(place, units)| units > 0 && is_there(place)),
        };
        if applies { event.change } else { 0 }
    }

    /// Each different way in which the active player can pay.
    pub(super) fn payments(&self, price: Price, target: Target) -> ArrayVec<Payment, 64> {
        let seat = self.active;
        let change = self.event_change(target);
        let mut ways = ArrayVec::new();
        let [first, political] = self.player(seat).resources;
        let crossing = match target {
            Target::Move { from, to, .. } if seat.faction == Faction::Uwc && from.continent() != to.continent() => {
                Some(to.continent())
            }
            _ => None,
        };
        let host = crossing.filter(|&to| to != seat.continent && self.player(seat.at(to)).resources[1] > 0);
        let may_substitute = seat.faction == Faction::Uwc && self.improvements(seat, CommandKind::MartialLaw) > 0;
        for host in [None].into_iter().chain(host.map(Some)) {
            let toll = u8::from(crossing.is_some() && host.is_none());
            let total = price.points + toll;
            // The Political Points paid for the card and the toll together. Money makes up the rest.
            for paid in (0..=total.min(political + price.bonus.min(toll))).filter(|&paid| match price.currency {
                _ if paid < toll => may_substitute,
                Currency::Money | Currency::Command => paid == toll,
                Currency::Either => paid == toll || paid == total || price.mixes || may_substitute,
                Currency::Political => paid == total || may_substitute,
            }) {
                let due = (total - paid).saturating_add_signed(change);
                if due <= first {
                    ways.push(Payment {
                        points: [due, paid],
                        host,
                        meets_event: change != 0,
                    });
                }
            }
        }
        ways
    }

    pub(super) fn pay(&mut self, payment: Payment, bonus: u8) {
        let seat = self.active;
        let player = &mut self.players[self.active.index()];
        player.resources = [
            player.resources[0] - payment.points[0],
            (player.resources[1] + bonus - payment.points[1]).min(MAX_RESOURCE),
        ];
        player.this_turn.met_event |= payment.meets_event;
        if let Some(host) = payment.host {
            self.player_mut(seat.at(host)).resources[1] -= 1;
            self.log_for_seat(seat.at(host), |_| "pays 1 Political Point for the crossing".to_owned());
        }
    }
}
