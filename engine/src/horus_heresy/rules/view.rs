//! What one player can see. Agents get this and never the game, so decks' order and hidden cards stay hidden.

use super::{Attack, AttackKind, Game, Scope, SectorRef, Use, play::PendingRoll, task::Task, windows::Occasion};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::{Aspect, Face, Planet},
    script::{Moment, Pick, Script, Step},
};
use crate::run::Random;
use enumset::EnumSet;
use muster_card_data::ability::{
    Place,
    tree::{Amount, Ban, Change, Condition, Effect, Filter, Kind, LabelId, Position, Referent, Stat, Zone},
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
    Target,
    Block,
    /// Whether to sweep, with this much of the assault spent.
    Aftermath(i16),
    /// A tactic, reaction or modifier, or a pass.
    Response,
    X(&'m Script),
    Pick(&'m Script, &'m Pick),
    Offer(&'m Script, &'m [Vec<Effect>; 2]),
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
            Some(Task::ChooseTarget) => Decision::Target,
            Some(Task::Block) => Decision::Block,
            Some(Task::Aftermath { spent, .. }) => Decision::Aftermath(*spent),
            Some(Task::Run) => {
                let play = self.game.play();
                match play.current() {
                    Some(Step::Pick(pick)) => Decision::Pick(play.script, pick),
                    Some(Step::Offer { options, .. }) => Decision::Offer(play.script, options),
                    _ => Decision::X(play.script),
                }
            }
            _ => Decision::Response,
        }
    }

    fn hidden(&self) -> CardSet<W> {
        (self.game.hand | self.game.face_down).of(!self.me)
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
    pub fn are_twins(&self, one: CardRef, other: CardRef) -> bool {
        let (game, both) = (self.game, [one, other].into_iter().collect::<CardSet<W>>());
        let fighting = game.attack.map_or(CardSet::EMPTY, |it| CardSet::from(Some(it.attacker)) | it.defender.into());
        let shown = |card: CardRef| (card.owner(), self.face(card).id, game.is_in_play(card), game.position(card));
        one == other || (both & (self.hidden() | fighting)).is_empty() && shown(one) == shown(other)
    }

    pub fn script(&self, used: Use) -> &'m Script {
        self.game.matchup.script(used.script)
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

    pub fn taken_by(&self, sector: SectorRef) -> Option<Player> {
        self.game.taken_by[sector]
    }

    /// My cards at a sector, and the enemy's that are face up.
    pub fn seen_at(&self, sector: SectorRef) -> CardSet<W> {
        self.game.sectors[sector] - self.hidden()
    }

    /// The same at all sectors, with my hand and any card laid on the table.
    pub fn all_seen(&self) -> CardSet<W> {
        SectorRef::ALL.into_iter().fold(self.hand() | self.game.table, |cards, sector| cards | self.seen_at(sector))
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
        game.turn_to(sector);
        game.sectors[sector] = self.seen_at(sector);
        game.here().of(self.me).into_iter().map(|card| game.stat(card, stat)).sum()
    }

    pub fn here(&self) -> CardSet<W> {
        self.game.here() - self.hidden()
    }

    pub fn is_fighting(&self) -> bool {
        self.game.battle.fighting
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

    pub fn stat(&self, attack: Option<&Attack>, card: CardRef, stat: Stat) -> i32 {
        self.game.stat_in(attack, card, stat)
    }

    /// Gives one stat of any card, as it would be in `attack`.
    pub fn stat_of(&self, stat: Stat) -> impl Fn(&Attack, CardRef) -> i32 + use<'g, 'm, W> {
        let (game, touched) = (self.game, self.game.touched(Aspect::Stat(stat)));
        move |attack, card| {
            let is_plain = !touched.contains(card) && attack.spent.is_none();
            if is_plain { game.matchup.face(card).stat(stat) } else { game.stat_in(Some(attack), card, stat) }
        }
    }

    /// The cards whose stats may depend on whom they fight.
    pub fn with_versus_bonuses(&self) -> CardSet<W> {
        self.game.touched(Aspect::Versus)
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

    pub fn bans(&self, card: CardRef) -> EnumSet<Ban> {
        self.game.bans(card)
    }

    pub fn has_special_assault(&self, unit: CardRef) -> bool {
        self.face(unit).text.moments.contains(Moment::SpecialAssault)
    }

    /// Whether a card in my hand has a command line for `moment`.
    pub fn has_command(&self, card: CardRef, moment: Moment) -> bool {
        (self.hand() & self.game.matchup.timed(moment, Place::Command)).contains(card)
    }

    /// The attack under way, if its damage is yet to be dealt.
    pub fn pending_attack(&self) -> Option<Attack> {
        self.game.attack.filter(|_| self.game.tasks.contains(&Task::Damage) && !self.game.attack_is_broken())
    }

    pub fn attack(&self) -> Option<Attack> {
        self.game.attack
    }

    pub fn targets(&self, kind: AttackKind) -> CardSet<W> {
        self.game.targets(self.me, kind)
    }

    /// The roll that a modifier is, or would be, played on, and whose it is.
    pub fn pending_roll(&self) -> Option<(Player, PendingRoll)> {
        let on_offer = matches!(self.game.tasks.last(), Some(Task::Window(window)) if matches!(window.occasion, Occasion::Roll { .. }));
        let play = if on_offer {
            self.game.plays.last()
        } else {
            self.game.plays.last().and_then(|_| self.game.modified()).map(|index| &self.game.plays[index])
        };
        play.map(|play| (play.you, play.roll))
    }

    /// My abilities for a moment, whether or not they can be played just now.
    pub fn uses(&self, moment: Moment) -> impl Iterator<Item = Use> + use<'m, W> {
        self.game.uses(self.me, moment, CardSet::EMPTY)
    }

    /// What an ability's words would refer to if I played it now.
    pub fn scope_of(&self, used: Use) -> Scope {
        let cause = match self.game.tasks.last() {
            Some(Task::Window(window)) => window.cause(&self.script(used).ability.timing),
            _ => None,
        };
        self.game.scope_of(self.me, used, cause)
    }

    /// What the words of the ability under way refer to.
    pub fn scope(&self) -> Scope {
        self.game.scope()
    }

    pub fn referent(&self, referent: Referent, scope: &Scope) -> Option<CardRef> {
        self.game.referent(referent, scope)
    }

    /// The cards that fit, of those I can see or know to be in my deck.
    pub fn select(&self, filter: &Filter, scope: &Scope) -> CardSet<W> {
        let cards = self.game.select(filter, scope) - self.hidden();
        if filter.zone == Zone::Deck { cards.of(self.me) } else { cards }
    }

    pub fn fits(&self, filter: &Filter, card: CardRef, scope: &Scope) -> bool {
        self.game.fits(filter, card, scope)
    }

    pub fn changeable(&self, cards: CardSet<W>, change: &Change) -> CardSet<W> {
        self.game.changeable(cards, change)
    }

    pub fn amount(&self, amount: &Amount, scope: &Scope) -> i32 {
        self.game.amount(amount, scope)
    }

    pub fn holds(&self, condition: &Condition, scope: &Scope) -> bool {
        self.game.holds(condition, scope)
    }
}
