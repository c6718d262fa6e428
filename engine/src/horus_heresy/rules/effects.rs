//! Carries out the effects that have no target card. `changes` carries out the others.

use super::{Game, Scope, clamp_amount, demands::Attempt, events::Event, logging::pieces};
use crate::{
    horus_heresy::{
        cards::{CardSet, Player},
        matchup::Mechanism,
    },
    log::{Entry, Zone},
};
use muster_card_data::language::tree::{Deed, Effect, Manner, Mention};
use rand::RngExt;

impl<'m, const W: usize> Game<'m, W> {
    /// Does as much of `effect` as can be done, and returns whether that was all of it.
    pub(super) fn apply_effect(&mut self, effect: &'m Effect, scope: &Scope) -> bool {
        let amount = effect.amount().map_or(0, |amount| self.amount(amount, scope));
        let cards = match effect {
            Effect::Draw(who, _) => self.draw_by_ability(scope.player(*who), amount),
            Effect::DiscardAtRandom(who, ..) => self.discard_at_random(scope.player(*who), amount),
            Effect::DiscardFromDeck(who, ..) => self.discard_from_deck(scope.player(*who), amount),
            Effect::InfiltrateFromDeck(..) => self.infiltrate_from_deck(scope.you, amount),
            Effect::LookAtDeck(who, ..) => self.look_at_deck(scope.you, scope.player(*who), amount),
            _ => return self.apply_untargeted_effect(effect, amount, scope),
        };
        if let Some(mention) = effect.mention() {
            self.play_mut().name(mention, cards);
        }
        self.count_changed(effect, cards);
        cards.has_at_least(amount.max(1) as usize)
    }

    fn apply_untargeted_effect(&mut self, effect: &'m Effect, amount: i32, scope: &Scope) -> bool {
        let count = amount.clamp(0, u8::MAX.into()) as u8;
        match effect {
            Effect::Flags(who, _) => {
                let player = scope.player(*who);
                let is_whole = amount >= 0 || self.flags(player) >= -amount;
                self.battle.extra_flags[player] = self.battle.extra_flags[player].saturating_add(amount);
                self.note(|| Entry::Flags {
                    player: player.seat(),
                    change: amount,
                });
                return is_whole;
            }
            Effect::Requirement(_) => {
                self.battle.extra_requirement = self.battle.extra_requirement.saturating_add(amount);
                self.note(|| Entry::Requirement { change: amount });
            }
            Effect::AddToRoll(_) | Effect::SetRoll(_) | Effect::Reroll | Effect::SettleTest { .. } => {
                return self.modify_roll(effect, amount, scope);
            }
            Effect::ExtraActions(who, _) => {
                let player = scope.player(*who);
                self.battle.extra_actions[player] = self.battle.extra_actions[player].saturating_add(count);
                self.note(|| Entry::ExtraActions {
                    player: player.seat(),
                    count,
                });
            }
            Effect::SkipActions(who, _) => {
                let player = scope.player(*who);
                self.battle.skips[player] = self.battle.skips[player].saturating_add(count);
                self.note(|| Entry::SkipActions {
                    player: player.seat(),
                    count,
                });
            }
            Effect::ShowHand(who) => self.show(self.hand.of(scope.player(*who))),
            Effect::Shuffle(who) => self.shuffle(scope.player(*who)),
            Effect::Impose(rule, duration) => self.impose(rule, *duration, scope),
            Effect::NoFurtherUse(period) => self.spend(self.play().player, self.play().used, *period),
            Effect::Cancel => return self.cancel(scope),
            Effect::EndAttack => return self.end_attack(),
            Effect::PreventDestruction => {
                return scope.named[Mention::OBJECT.index()].is_some_and(|card| self.spare(card));
            }
            _ => unreachable!("a script turns {effect:?} into steps of its own"),
        }
        true
    }

    pub(super) fn draw_by_ability(&mut self, player: Player, count: i32) -> CardSet<W> {
        if self.is_forbidden(player, Attempt::Draw) {
            return CardSet::EMPTY;
        }
        let drawn = self.draw(player, count);
        self.announce_draw(player, drawn, None);
        drawn
    }

    pub(super) fn announce_draw(&mut self, player: Player, drawn: CardSet<W>, manner: Option<Manner>) {
        if self.matchup.awaits(Deed::Draw) && !drawn.is_empty() {
            self.announce(
                Event {
                    number: clamp_amount(drawn.len() as i32),
                    ..Event::of_player(Deed::Draw, player)
                }
                .with(manner),
            );
        }
    }

    fn discard_at_random(&mut self, player: Player, count: i32) -> CardSet<W> {
        let mut discarded = CardSet::EMPTY;
        for _ in 0..self.hand.of(player).len().min(count.max(0) as usize) {
            let hand = self.hand.of(player);
            let index = self.shufflers[player].random_range(0..hand.len() as u32);
            let card = hand.into_iter().nth(index as usize).into();
            self.move_to_discard(card);
            discarded |= card;
        }
        self.announce_discards(discarded, discarded);
        discarded
    }

    fn discard_from_deck(&mut self, player: Player, count: i32) -> CardSet<W> {
        // Together, so that a reshuffle on the way cannot bring the same cards up again.
        let cards: CardSet<W> = (0..count).map_while(|_| self.take_top(player, Zone::Table)).collect();
        self.note_move(cards, Zone::Discard);
        self.discard |= cards;
        self.announce_discards(cards, CardSet::EMPTY);
        cards
    }

    fn infiltrate_from_deck(&mut self, player: Player, count: i32) -> CardSet<W> {
        if self.matchup.has_any(Mechanism::Taxes | Mechanism::Prohibitions) {
            let is_forbidden = |card| self.is_forbidden(player, Attempt::Infiltrate(card));
            let is_barred = self.top_of_deck(player, count).into_iter().any(is_forbidden);
            if !self.take_unpaid().is_empty() || is_barred {
                return CardSet::EMPTY;
            }
        }
        let cards: CardSet<W> = (0..count).map_while(|_| self.take_top(player, Zone::Table)).collect();
        cards.into_iter().for_each(|card| self.infiltrate(card, false));
        cards
    }

    fn look_at_deck(&mut self, looker: Player, owner: Player, count: i32) -> CardSet<W> {
        if count > 0 {
            self.renew_empty_deck(owner);
        }
        let cards = self.top_of_deck(owner, count);
        self.note(|| Entry::Look {
            player: looker.seat(),
            cards: pieces(cards),
        });
        self.shown |= cards.of(!looker);
        cards
    }

    /// Lets each card's owner's enemy see it.
    pub(super) fn show(&mut self, cards: CardSet<W>) {
        for owner in Player::BOTH.into_iter().filter(|&owner| !cards.of(owner).is_empty()) {
            self.note(|| Entry::Show {
                player: owner.seat(),
                cards: pieces(cards.of(owner)),
            });
        }
        self.shown |= cards;
    }

    fn cancel(&mut self, scope: &Scope) -> bool {
        let Some(place) = scope.answered.map(usize::from) else {
            return false;
        };
        let play = &self.plays[place];
        if play.has_failed {
            return false;
        }
        self.note(|| Entry::Cancel {
            player: play.player.seat(),
            card: play.used.card.map(|card| card.piece()),
        });
        self.plays[place].abandon();
        true
    }
}
