//! Carries out a player's move by hand, and lets the rules go on from there.

use super::{
    Decision, Game, Occasion, Scope, SectorRef,
    destruction::{Cause, Destruction},
    logging::pieces,
};
use crate::{
    horus_heresy::cards::{CardRef, CardSet, Player},
    log::{Edit, Entry, Piece, Seat, Stance, Zone},
    table::EditError,
};
use muster_card_data::language::tree::{Amount, DeckPlace, Duration, Grant, Kind, Stat, Timing};
use rand::RngExt;

const fn bonus_to(stat: Stat) -> Grant {
    Grant::Bonus {
        stat,
        amount: Amount::fixed(0),
        versus: None,
        minimum: None,
    }
}

/// A bonus refers to its grant, and keeps its amount apart.
static GRANTS: [Grant; 5] = [
    bonus_to(Stat::Flags),
    bonus_to(Stat::Firepower),
    bonus_to(Stat::Assault),
    bonus_to(Stat::Speed),
    bonus_to(Stat::Armor),
];

/// The most that one move changes a number by.
const MAX_CHANGE: i32 = 99;

impl Game<'_> {
    /// Whether the rules can go on from any change that is made now. They cannot in the middle of a choice of cards.
    pub fn takes_edits(&self) -> bool {
        self.to_act().is_some_and(|player| {
            matches!(
                self.view(player).decision(),
                Decision::Deploy
                    | Decision::Battle
                    | Decision::BattleAction
                    | Decision::Block
                    | Decision::Aftermath(_)
                    | Decision::Response
                    | Decision::ByHand(_)
            )
        })
    }

    /// The place among the plays of the one whose roll is being modified.
    pub fn roll_within_reach(&self) -> Option<usize> {
        match self.view(self.to_act()?).decision() {
            Decision::ByHand(script) if matches!(script.ability.timing, Timing::Modifier(_)) => {
                self.play().scope.answered.map(usize::from)
            }
            _ if matches!(self.occasion(), Some(Occasion::Roll { .. })) => self.plays.len().checked_sub(1),
            _ => None,
        }
    }

    /// Makes a move for the player who is to choose. If it is refused, the game and its log must be thrown away.
    pub fn edit(&mut self, mover: Player, edit: &Edit) -> Result<(), EditError> {
        let is_note = matches!(edit, Edit::Note { .. });
        if !is_note && !self.takes_edits() {
            return Err(EditError::MidChoice);
        }
        self.note(|| Entry::ByHand {
            player: mover.seat(),
            edit: edit.clone(),
        });
        match edit.card() {
            Some(piece) => self.edit_card(mover, self.card_within_reach(mover, piece)?, edit)?,
            None => self.edit_table(edit)?,
        }
        self.note(|| Entry::ByHandEnd);
        if !is_note {
            self.advance();
            self.note_positions();
        }
        Ok(())
    }

    /// A player can reach their own cards and those of the enemy that they can see, but none that is being played.
    fn card_within_reach(&self, mover: Player, piece: Piece) -> Result<CardRef, EditError> {
        let mut all = Player::BOTH
            .into_iter()
            .flat_map(|player| self.matchup.cards_of(player));
        let card = all.find(|card| card.piece() == piece).ok_or(EditError::NoSuchCard)?;
        if (self.hidden_from(mover) | self.deck(!mover)).contains(card) {
            Err(EditError::NoSuchCard)
        } else if self.table.contains(card) {
            Err(EditError::BeingPlayed)
        } else {
            Ok(card)
        }
    }

    fn edit_card(&mut self, mover: Player, card: CardRef, edit: &Edit) -> Result<(), EditError> {
        let cards: CardSet = Some(card).into();
        match *edit {
            Edit::Move { to, .. } => return self.move_by_hand(card, to),
            Edit::ToBottom { .. } => self.move_to_deck(cards, DeckPlace::Bottom),
            Edit::Turn { face_down, .. } => return self.turn_by_hand(card, face_down),
            _ if self.battle_under_way().is_none() || !self.is_in_play(card) => return Err(EditError::NotInBattle),
            Edit::Destroy { .. } => self.destroy(&[Destruction {
                cards,
                cause: Cause::rule(mover),
            }]),
            Edit::Position { position, .. } => {
                self.make_ready(cards);
                match position {
                    Stance::Ready => {}
                    Stance::Charging => self.charging |= cards,
                    Stance::Locked => self.lock(cards),
                }
            }
            Edit::Stat {
                ref stat,
                change,
                for_battle,
                ..
            } => {
                let is_its = |grant: &&Grant| matches!(grant, Grant::Bonus { stat: own, .. } if own.field() == stat);
                let grant = GRANTS.iter().find(is_its).ok_or(EditError::NoSuchStat)?;
                if self.bonuses.is_full() {
                    return Err(EditError::TooManyBonuses);
                }
                let duration = if for_battle { Duration::Battle } else { Duration::Action };
                self.grant(cards, grant, checked(change)?, duration, &Scope::new(mover, None));
            }
            _ => {}
        }
        Ok(())
    }

    fn move_by_hand(&mut self, card: CardRef, to: Zone) -> Result<(), EditError> {
        let cards: CardSet = Some(card).into();
        let is_ship = self.matchup.face(card).kind == Kind::Ship;
        if to != Zone::Deck && self.cards_in(to).contains(card) {
            return Err(EditError::AlreadyThere);
        }
        match to {
            Zone::Hand => self.move_to_hand(cards),
            Zone::Discard => self.move_to_discard(cards),
            Zone::Deck => self.move_to_deck(cards, DeckPlace::Top),
            Zone::Fleet if is_ship => {
                self.take_from_zones(cards, Zone::Fleet);
                self.make_ready(cards);
                self.fleet |= cards;
            }
            Zone::Fleet | Zone::Table => return Err(EditError::WrongPlace),
            Zone::Left | Zone::Middle | Zone::Right => {
                let is_open = |sector: &SectorRef| Zone::from(*sector) == to && self.taken_by[*sector].is_none();
                let sector = self.matchup.sectors().find(is_open).ok_or(EditError::WrongPlace)?;
                let is_battle = self.battle_under_way() == Some(sector);
                if is_ship && is_battle {
                    return Err(EditError::WrongPlace);
                }
                // A card that the enemy has not seen stays hidden until there is a battle at its sector.
                let is_secret = (self.hand | self.face_down | self.deck(card.owner())).contains(card);
                self.face_down -= cards;
                if is_secret && !is_battle {
                    self.face_down |= cards;
                }
                self.take_from_zones_unturned(cards, to);
                self.make_ready(cards);
                self.sectors[sector] |= cards;
            }
        }
        Ok(())
    }

    fn turn_by_hand(&mut self, card: CardRef, face_down: bool) -> Result<(), EditError> {
        let holds_it = |sector: &SectorRef| self.sectors[*sector].contains(card);
        let sector = SectorRef::ALL.into_iter().find(holds_it);
        if sector.is_none() || sector == self.battle_under_way() {
            return Err(EditError::CannotTurn);
        }
        self.shown.remove(card);
        self.face_down.remove(card);
        if face_down {
            self.face_down.insert(card);
        }
        self.note(|| Entry::Turned {
            card: card.piece(),
            face_down,
        });
        Ok(())
    }

    fn edit_table(&mut self, edit: &Edit) -> Result<(), EditError> {
        match *edit {
            Edit::Flags { .. } | Edit::Requirement { .. } if self.battle_under_way().is_none() => {
                return Err(EditError::NoBattle);
            }
            Edit::Flags { player, change } => self.battle.extra_flags[player_at(player)?] += checked(change)?,
            Edit::Requirement { change } => self.battle.extra_requirement += checked(change)?,
            Edit::Draw { player } if self.draw(player_at(player)?, 1).is_empty() => return Err(EditError::NoCardLeft),
            Edit::DiscardAtRandom { player } => {
                let player = player_at(player)?;
                let hand = self.hand.of(player);
                if hand.is_empty() {
                    return Err(EditError::NoCardLeft);
                }
                let place = self.shufflers[player].random_range(0..hand.len() as u32);
                self.move_to_discard(hand.into_iter().nth(place as usize).into());
            }
            Edit::Roll { player } => {
                let card = self
                    .take_top(player_at(player)?, Zone::Discard)
                    .ok_or(EditError::NoCardLeft)?;
                self.discard.insert(card);
                let die = self.matchup.face(card).stat(Stat::Die);
                self.note(|| Entry::Roll {
                    player,
                    card: Some(card.piece()),
                    die,
                });
            }
            Edit::SetRoll { value } => {
                let place = self.roll_within_reach().ok_or(EditError::NoRoll)?;
                self.plays[place].roll.settled = None;
                if self.plays[place].roll.turned_over {
                    self.set_roll(place, value.into());
                } else {
                    self.plays[place].roll.fixed = Some(value.into());
                }
            }
            Edit::Shuffle { player } => self.shuffle(player_at(player)?),
            Edit::ShowHand { player } => {
                let hand = self.hand.of(player_at(player)?);
                if hand.is_empty() {
                    return Err(EditError::NoCardLeft);
                }
                self.shown |= hand;
                self.note(|| Entry::Show {
                    player,
                    cards: pieces(hand),
                });
            }
            Edit::Note { ref text } if text.trim().is_empty() || text.chars().count() > Edit::MAX_NOTE => {
                return Err(EditError::NoteLength);
            }
            _ => {}
        }
        Ok(())
    }
}

fn player_at(seat: Seat) -> Result<Player, EditError> {
    Player::BOTH
        .get(usize::from(seat))
        .copied()
        .ok_or(EditError::NoSuchPlayer)
}

fn checked(change: i32) -> Result<i32, EditError> {
    if change != 0 && (-MAX_CHANGE..=MAX_CHANGE).contains(&change) {
        Ok(change)
    } else {
        Err(EditError::BadChange(MAX_CHANGE))
    }
}
