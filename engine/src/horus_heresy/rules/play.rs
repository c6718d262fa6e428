//! An ability under way: what it keeps track of, and how it begins and ends.

use super::{Game, Scope, Use, events::Event, playable::Picks, rolls::PendingRoll, task::Task, windows::Window};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, Player},
        script::{Moment, Script, Step},
    },
    log::Zone,
};
use arrayvec::ArrayVec;
use enumset::EnumSet;
use muster_card_data::{
    ability::Place,
    language::tree::{Deed, Frequency, Manner, Mention, Position, Stat},
};

const MAX_SNAPSHOTS: usize = 12;
/// The step of a play that has been broken off.
const ABANDONED: usize = usize::MAX;

#[derive(Clone, Debug)]
pub struct Play<'m, const W: usize> {
    pub script: &'m Script,
    pub used: Use,
    pub player: Player,
    pub purpose: Purpose,
    pub step: usize,
    pub scope: Scope,
    pub picks: Picks<W>,
    pub roll: PendingRoll,
    /// By mention, its cards and how many were asked for.
    slots: [CardSet<W>; Mention::COUNT],
    asked: [u16; Mention::COUNT],
    /// Cards that something else has moved since the ability named them. It changes those no more.
    pub gone: CardSet<W>,
    /// Changed "this way".
    pub changed: CardSet<W>,
    /// The cards that the current loop has yet to visit.
    pub looping: CardSet<W>,
    /// The cards whose taxes for the current step have already been demanded.
    pub taxed: CardSet<W>,
    pub earlier: ArrayVec<Snapshot, MAX_SNAPSHOTS>,
    /// Where it goes on if the payment that it is making cannot be made in full.
    pub on_unpaid: Option<u16>,
    pub has_failed: bool,
    /// Players have had their chance to cancel it.
    pub is_announced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// An ability that was played, or that resolves by itself.
    Ability,
    /// Effects that were delayed or copied.
    Part,
    /// `source` is the card that demands it, or `None` for the sector.
    Tax {
        source: Option<CardRef>,
    },
    StatRoll(Stat),
}

/// A card as it stood before the ability changed it.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot {
    pub card: CardRef,
    pub position: Position,
    pub face_down: bool,
    pub stats: [i16; 6],
}

impl<'m, const W: usize> Play<'m, W> {
    pub fn current(&self) -> Option<&'m Step> {
        self.script.steps.get(self.step)
    }

    pub fn cards_of(&self, mention: Mention) -> CardSet<W> {
        self.slots[mention.index()]
    }

    /// How many cards a change to a mention must reach to be done in full.
    pub fn asked_of(&self, mention: Mention) -> usize {
        self.asked[mention.index()].into()
    }

    pub fn name(&mut self, mention: Mention, cards: CardSet<W>) {
        self.name_some_of(mention, cards, 0);
    }

    pub fn name_some_of(&mut self, mention: Mention, cards: CardSet<W>, asked: u16) {
        self.slots[mention.index()] = cards;
        self.asked[mention.index()] = asked;
        self.scope.named[mention.index()] = cards.first();
        self.gone -= cards;
    }

    /// A card that it chose has no values once it has gone. The cards of an event keep theirs.
    pub fn forget(&mut self, cards: CardSet<W>) {
        self.gone |= cards;
        for named in &mut self.scope.named[Mention::FIRST.index()..] {
            named.take_if(|card| cards.contains(*card));
        }
    }

    /// Makes the play end without running another step.
    pub fn abandon(&mut self) {
        self.step = ABANDONED;
        self.has_failed = true;
    }

    pub fn fail_to_pay(&mut self) {
        match self.on_unpaid.take() {
            Some(step) => self.step = step.into(),
            None => self.abandon(),
        }
    }

    /// The event that this ability has been announced, or played.
    fn event(&self, deed: Deed) -> Event {
        let mut manners = match self.script.moment {
            Moment::BattleAction => Manner::BattleAction.into(),
            Moment::Tactic => Manner::Tactic.into(),
            Moment::Reaction => Manner::Reaction.into(),
            Moment::Modifier => Manner::Modifier.into(),
            _ => EnumSet::empty(),
        };
        if self.script.place == Place::Command {
            manners |= Manner::FromHand;
        }
        if self.script.gives_actions {
            manners |= Manner::GivingActions;
        }
        Event {
            doer: self.used.card,
            victim: self.used.card,
            manners,
            ..Event::of_player(deed, self.player)
        }
    }
}

impl<'m, const W: usize> Game<'m, W> {
    pub(super) fn start_play(&mut self, you: Player, used: Use, event: Option<&Event>) {
        let script = self.matchup.script(used.script);
        self.note(|| self.play_entry(you, used));
        if let Some(card) = used
            .card
            .filter(|&card| script.place == Place::Command && self.hand.contains(card))
        {
            self.hand.remove(card);
            self.forget_moved_cards(Some(card).into());
            self.table.insert(card);
            self.note_move(Some(card).into(), Zone::Table);
            self.usage_of_cards.commanded.insert(card);
        }
        if let Frequency::OncePer(period) = script.ability.frequency {
            self.spend(you, used, period);
        }
        self.start_part(used, Purpose::Ability, self.scope_of(you, used, event));
        if let Some(event) = event {
            let gone = self.gone_from(event);
            let play = self.play_mut();
            play.gone = gone;
            play.picks = Picks::new(script, used.card, Some(event));
        }
    }

    #[inline(always)]
    pub(super) fn start_part(&mut self, used: Use, purpose: Purpose, scope: Scope) {
        let script = self.matchup.script(used.script);
        let place = Some(self.plays.len() as u8);
        self.plays.push(Play {
            script,
            used,
            player: scope.you,
            purpose,
            step: 0,
            scope: Scope { play: place, ..scope },
            picks: Picks::new(script, used.card, None),
            roll: PendingRoll::new(scope.you, None),
            slots: [CardSet::EMPTY; Mention::COUNT],
            asked: [0; Mention::COUNT],
            gone: CardSet::EMPTY,
            changed: CardSet::EMPTY,
            looping: CardSet::EMPTY,
            taxed: CardSet::EMPTY,
            earlier: ArrayVec::new(),
            on_unpaid: None,
            has_failed: false,
            is_announced: false,
        });
        self.then([Task::Run]);
    }

    pub(super) fn play(&self) -> &Play<'m, W> {
        self.plays.last().expect("an ability is under way")
    }

    pub(super) fn play_mut(&mut self) -> &mut Play<'m, W> {
        self.plays.last_mut().expect("an ability is under way")
    }

    pub(super) fn play_of(&self, scope: &Scope) -> Option<&Play<'m, W>> {
        self.plays.get(usize::from(scope.play?))
    }

    /// Lets players answer the announcement of the play on top, once. Returns whether they may.
    pub(super) fn awaits_cancelling(&mut self) -> bool {
        let play = self.play();
        if !self.matchup.awaits(Deed::Announce) || play.is_announced || !play.script.is_optional {
            return false;
        }
        let event = play.event(Deed::Announce);
        self.play_mut().is_announced = true;
        self.then([Task::Run]);
        self.announce(event);
        true
    }

    pub(super) fn commit(&mut self) {
        let Play {
            script, player, used, ..
        } = *self.play();
        self.play_mut().picks.release();
        self.play_mut().on_unpaid = None;
        match (script.moment, used.card.filter(|&card| self.is_in_play(card))) {
            (Moment::SpecialAssault, Some(unit)) => self.begin_special_assault(unit),
            (Moment::SpecialAssault, None) if !script.spends_itself => self.play_mut().abandon(),
            // A unit that gave itself up as the cost leaves nothing to block.
            (Moment::SpecialAssault | Moment::BattleAction, _) => self.then([Task::Window(Window::tactics(player))]),
            _ => {}
        }
    }

    pub(super) fn finish_play(&mut self) {
        let play = self.play();
        let Play {
            script,
            player,
            used,
            purpose,
            has_failed,
            ..
        } = *play;
        let rolled = play.scope.rolled;
        let deed = match script.moment {
            Moment::Tactic => Some(Deed::PlayTactic),
            Moment::BattleAction => Some(Deed::PlayBattleAction),
            Moment::Reaction if script.is_optional => Some(Deed::PlayReaction),
            Moment::Modifier => Some(Deed::PlayModifier),
            Moment::SpecialAssault => Some(Deed::PlaySpecialAssault),
            _ => None,
        };
        let played = deed
            .filter(|&deed| self.matchup.awaits(deed) && !has_failed)
            .map(|deed| play.event(deed));
        self.plays.truncate(self.plays.len() - 1);
        match purpose {
            Purpose::Ability => {
                // Events are discarded together, once all have resolved.
                if let Some(card) = used
                    .card
                    .filter(|&card| self.table.contains(card) && script.moment != Moment::Event)
                {
                    self.table.remove(card);
                    self.discard.insert(card);
                    self.note_move(Some(card).into(), Zone::Discard);
                }
                if let Some(event) = played {
                    self.announce(event);
                }
            }
            Purpose::Tax { .. } if has_failed => self.leave_unpaid(player, used.card),
            Purpose::StatRoll(stat) => used
                .card
                .into_iter()
                .for_each(|card| self.keep_stat_roll(card, stat, rolled)),
            Purpose::Tax { .. } | Purpose::Part => {}
        }
    }
}
