//! What one player can see. Agents get this and never the game, so decks' order and hidden cards stay hidden.

mod abilities;

use super::{Attack, AttackKind, Game, Scope, SectorRef, amounts::MAX_AMOUNT, task::Task};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, Player},
        matchup::{Aspect, Face, Planet},
        script::{Moment, Pick, Script, Step},
    },
    run::Random,
};
use enumset::EnumSet;
use muster_card_data::{
    ability::Place,
    language::tree::{Ban, Effect, Kind, LabelId, Position, Stat},
};

#[derive(Clone, Copy)]
pub struct View<'g, 'm, const W: usize> {
    game: &'g Game<'m, W>,
    pub me: Player,
}

/// What is being decided.
#[derive(Clone, Copy, Debug)]
pub enum Decision<'m> {
    Role,
    Planet,
    Deploy,
    Battle,
    KeepUnique,
    /// Which event or set-up ability resolves next.
    Order,
    BattleAction,
    /// Which attack a unit makes, that an ability has told to make one.
    FurtherAttack,
    Target,
    Block,
    /// Whether to sweep, with this much of the assault spent.
    Aftermath(i16),
    /// A tactic, reaction or modifier, or a pass.
    Response,
    X(&'m Script),
    Pick(&'m Script, &'m Pick),
    Offer(&'m Script, &'m [Vec<Effect>; 2]),
    Sector(&'m Script),
    /// Which of several cards the ability deals with next.
    NextCard,
    /// Whether an ability that Muster cannot read has been carried out, or has had no effect.
    ByHand(&'m Script),
}

impl<'m, const W: usize> Game<'m, W> {
    pub fn view(&self, me: Player) -> View<'_, 'm, W> {
        View { game: self, me }
    }
}

impl<'g, 'm, const W: usize> View<'g, 'm, W> {
    pub fn decision(&self) -> Decision<'m> {
        match self.game.tasks.last() {
            Some(Task::ChooseRole(_)) => Decision::Role,
            Some(Task::ChoosePlanet) => Decision::Planet,
            Some(Task::PlaceFirstWave(..) | Task::Deploy(_)) => Decision::Deploy,
            Some(Task::ChooseBattle(_)) => Decision::Battle,
            Some(Task::KeepUnique(_)) => Decision::KeepUnique,
            Some(Task::ResolveDue(..)) => Decision::Order,
            Some(Task::BattleAction(_)) => Decision::BattleAction,
            Some(Task::FurtherAttack(..)) => Decision::FurtherAttack,
            Some(Task::ChooseTarget) => Decision::Target,
            Some(Task::Block) => Decision::Block,
            Some(Task::Aftermath { spent, .. }) => Decision::Aftermath(self.game.spent_before_sweep(*spent)),
            Some(Task::Run) => {
                let play = self.game.play();
                match play.current() {
                    Some(Step::Pick(pick)) => Decision::Pick(play.script, pick),
                    Some(Step::Offer(offer)) => Decision::Offer(play.script, &offer.options),
                    Some(Step::PickSector { .. }) => Decision::Sector(play.script),
                    Some(Step::NextCard { .. }) => Decision::NextCard,
                    Some(Step::ByHand) => Decision::ByHand(play.script),
                    _ => Decision::X(play.script),
                }
            }
            _ => Decision::Response,
        }
    }

    fn hidden(&self) -> CardSet<W> {
        self.game.hidden_from(self.me)
    }

    pub fn can_see(&self, card: CardRef) -> bool {
        !self.hidden().contains(card)
    }

    fn asking(&self, attack: Option<&Attack>) -> Scope {
        Scope {
            viewer: Some(self.me),
            hypothetical_attack: attack.copied(),
            ..Scope::new(self.me, None)
        }
    }

    /// A whole game that agrees with all that I can see.
    pub fn redealt(&self, random: &mut Random) -> Game<'m, W> {
        self.game.redealt(self.me, random)
    }

    pub fn face(&self, card: CardRef) -> &'m Face {
        debug_assert!(!self.hidden().contains(card), "{card:?} is hidden from {:?}", self.me);
        self.game.matchup.face(card)
    }

    /// Whether I can see that two cards are copies in the same place and position, neither of them in an attack.
    pub fn are_identical_copies(&self, one: CardRef, other: CardRef) -> bool {
        let game = self.game;
        let both = [one, other].into_iter().collect::<CardSet<W>>();
        let fighting = game.attack.map_or(CardSet::EMPTY, |attack| {
            CardSet::from(Some(attack.attacker)) | attack.defender.into()
        });
        let shown = |card: CardRef| {
            (
                card.owner(),
                self.face(card).id,
                game.is_in_play(card),
                game.position(card),
            )
        };
        one == other || (both & (self.hidden() | fighting)).is_empty() && shown(one) == shown(other)
    }

    /// Whether I am a Dummy, or Nobody.
    pub fn is_passive(&self) -> bool {
        self.game.matchup.passive && self.me == Player::Second
    }

    pub fn turn(&self) -> u8 {
        self.game.turn
    }

    pub fn planet(&self) -> &'m Planet {
        self.game.planet
    }

    /// The planets that the defender chooses among.
    pub fn planets(&self) -> &'m [Planet] {
        &self.game.matchup.planets
    }

    pub fn taken_by(&self, sector: SectorRef) -> Option<Player> {
        self.game.taken_by[sector]
    }

    /// My cards at a sector, and the enemy's that are face up.
    pub fn seen_at(&self, sector: SectorRef) -> CardSet<W> {
        self.game.sectors[sector] - self.hidden()
    }

    /// The cards that I can see at all sectors, in my hand and on the table.
    pub fn all_seen(&self) -> CardSet<W> {
        SectorRef::ALL
            .into_iter()
            .fold(self.hand() | self.game.table, |cards, sector| {
                cards | self.seen_at(sector)
            })
    }

    pub fn unseen_at(&self, sector: SectorRef) -> usize {
        (self.game.sectors[sector] & self.hidden()).len()
    }

    pub fn fleet(&self) -> CardSet<W> {
        self.game.fleet
    }

    pub fn hand(&self) -> CardSet<W> {
        self.game.hand.of(self.me)
    }

    pub fn hand_size(&self, player: Player) -> usize {
        self.game.hand.of(player).len()
    }

    /// The chance of each roll from 1 to 6. A player knows what is left in their own deck, and nothing of the enemy's.
    pub fn roll_chances(&self, roller: Player) -> [f32; 6] {
        let game = self.game;
        let counts = match game.decks[self.me].as_slice() {
            _ if roller != self.me => [1; 6],
            [] => self.dice_on(game.discard.of(self.me).into_iter()),
            deck => self.dice_on(deck.iter().map(|&number| CardRef::new(self.me, number))),
        };
        let total = f32::from(counts.iter().sum::<u8>().max(1));
        counts.map(|count| f32::from(count) / total)
    }

    fn dice_on(&self, cards: impl Iterator<Item = CardRef>) -> [u8; 6] {
        // A byte for each number: no deck has 256 cards.
        let counts = cards
            .map(|card| 1_u64 << (8 * (self.game.matchup.face(card).stat(Stat::Die) & 7)))
            .sum::<u64>()
            .to_le_bytes();
        std::array::from_fn(|index| counts[index + 1])
    }

    /// The total of a stat over my cards at a sector, with the static abilities that a battle there would bring.
    pub fn total_at(&self, sector: SectorRef, stat: Stat) -> i32 {
        let mut game = self.game.clone();
        game.set_battle_sector(sector);
        game.sectors[sector] = self.seen_at(sector);
        game.here()
            .of(self.me)
            .into_iter()
            .map(|card| game.view(self.me).stat(None, card, stat))
            .sum()
    }

    pub fn here(&self) -> CardSet<W> {
        self.game.here() - self.hidden()
    }

    pub fn is_fighting(&self) -> bool {
        self.game.battle.fighting
    }

    /// Whether the fighting is over, and flags are about to be counted.
    pub fn is_victory_step(&self) -> bool {
        !self.game.battle.fighting && self.game.tasks.contains(&Task::Victory)
    }

    /// The number of actions that both players have taken in this battle.
    pub fn actions_so_far(&self) -> u8 {
        self.game.battle.actions
    }

    /// The battle actions that a player has coming before the other acts again, besides their next.
    pub fn actions_ahead(&self, player: Player) -> i32 {
        i32::from(self.game.battle.extra_actions[player]) + i32::from(self.game.battle.skips[!player])
    }

    pub fn unlocked_units(&self, player: Player) -> CardSet<W> {
        self.game.units(player) - self.game.locked
    }

    pub fn is_in_hand(&self, card: CardRef) -> bool {
        self.game.hand.contains(card)
    }

    pub fn is_in_play(&self, card: CardRef) -> bool {
        self.game.is_in_play(card)
    }

    /// The open sectors, less the one being fought over.
    pub fn other_sectors(&self) -> impl Iterator<Item = SectorRef> {
        self.game.other_sectors()
    }

    pub fn is_at_other_sector(&self, card: CardRef) -> bool {
        self.game.elsewhere().contains(card)
    }

    pub fn flags(&self, player: Player) -> i32 {
        self.game.flags(player)
    }

    pub fn requirement(&self) -> i32 {
        self.game.requirement()
    }

    pub fn position(&self, card: CardRef) -> Position {
        self.game.position(card)
    }

    /// A d6 that is yet to be rolled has its likely value.
    pub fn stat(&self, attack: Option<&Attack>, card: CardRef, stat: Stat) -> i32 {
        let is_in_sweep = || {
            attack
                .or(self.game.attack.as_ref())
                .is_some_and(|attack| attack.spent.is_some())
        };
        if stat == Stat::Assault && is_in_sweep() || self.game.possibly_changed(Aspect::Stat(stat)).contains(card) {
            self.changed_stat(attack, card, stat)
        } else {
            self.game.matchup.face(card).stat(stat)
        }
    }

    #[inline(never)]
    fn changed_stat(&self, attack: Option<&Attack>, card: CardRef, stat: Stat) -> i32 {
        self.game
            .stat_sum(card, stat, &self.asking(attack))
            .clamp(0, MAX_AMOUNT)
    }

    pub fn is_unrolled(&self, card: CardRef, stat: Stat) -> bool {
        self.game.awaits_roll(card, stat)
    }

    /// Gives one stat of any card, as it would be in `attack`.
    pub fn stat_of(&self, stat: Stat) -> impl Fn(&Attack, CardRef) -> i32 + use<'g, 'm, W> {
        let view = *self;
        let possibly_changed = self.game.possibly_changed(Aspect::Stat(stat));
        move |attack, card| {
            let is_plain = !possibly_changed.contains(card) && attack.spent.is_none();
            if is_plain {
                view.game.matchup.face(card).stat(stat)
            } else {
                view.changed_stat(Some(attack), card, stat)
            }
        }
    }

    /// The cards whose stats may depend on whom they fight.
    pub fn with_versus_bonuses(&self) -> CardSet<W> {
        self.game.possibly_changed(Aspect::Versus)
    }

    /// The cards against which the stats of `card` may differ.
    pub fn versus_opponents(&self, card: CardRef) -> CardSet<W> {
        self.game.versus_opponents(card)
    }

    pub fn with_label(&self, cards: CardSet<W>, label: LabelId) -> CardSet<W> {
        self.game.labelled(cards, label, &Scope::new(self.me, None))
    }

    pub fn of_kind(&self, kind: Kind) -> CardSet<W> {
        self.game.matchup.of_kind::<W>(kind) - self.hidden()
    }

    /// Whether a pass now would end the battle.
    pub fn enemy_has_passed(&self) -> bool {
        self.game.battle.passes == 1
    }

    pub fn has_label(&self, card: CardRef, label: LabelId) -> bool {
        self.game.has_label(card, label)
    }

    /// Whether the defender of `attack` would have counterattack in it.
    pub fn meets_counterattack(&self, attack: &Attack) -> bool {
        !self
            .game
            .labelled(
                attack.defender.into(),
                LabelId::COUNTERATTACK,
                &self.asking(Some(attack)),
            )
            .is_empty()
    }

    pub fn bans(&self, card: CardRef) -> EnumSet<Ban> {
        self.game.bans(card)
    }

    pub fn has_special_assault(&self, unit: CardRef) -> bool {
        let mut scripts = self.face(unit).text.scripts_for(Place::Ability, Moment::SpecialAssault);
        scripts.any(|script| self.game.has_ability(unit, script))
    }

    /// Whether a card in my hand has a command line for `moment`.
    pub fn has_command(&self, card: CardRef, moment: Moment) -> bool {
        (self.hand() & self.game.matchup.timed(moment, Place::Command)).contains(card)
    }

    /// The attack under way, if its damage is yet to be dealt.
    pub fn pending_attack(&self) -> Option<Attack> {
        self.game.pending_attack()
    }

    pub fn may_yet_be_blocked(&self) -> bool {
        self.game.tasks.contains(&Task::Block) && !self.game.blockers().is_empty()
    }

    pub fn attack(&self) -> Option<Attack> {
        self.game.attack
    }

    pub fn targets(&self, kind: AttackKind) -> CardSet<W> {
        self.game.targets(self.me, kind)
    }

    pub fn targets_of(&self, unit: CardRef, kind: AttackKind) -> CardSet<W> {
        self.game.targets_of(unit, kind)
    }
}
