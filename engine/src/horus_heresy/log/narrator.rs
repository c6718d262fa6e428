//! A log in plain words.

use super::*;
use muster_card_data::text::{counted, listed};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The start or the end of a game or a turn.
    Turn,
    Battle,
    Detail,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    pub level: Level,
    /// Whose doing it is.
    pub player: Option<Seat>,
    pub text: String,
}

/// Cards of one player that moved alike, to be told together.
struct Moves {
    way: (Seat, Zone, Zone, bool),
    /// `None` for one that the listener cannot see.
    cards: Vec<Option<Piece>>,
}

/// Is given a log's entries in order.
#[derive(Default)]
pub struct Narrator {
    /// Who is told only what they can see.
    listener: Option<Seat>,
    names: [String; 2],
    cards: HashMap<Piece, String>,
    sectors: Vec<String>,
    secrets: Secrets,
    moves: Option<Moves>,
    /// The card that has just attacked or blocked, whose lock goes without saying.
    told: Option<Piece>,
    in_battle: bool,
    last_die: i32,
    lines: Vec<Line>,
}

impl Narrator {
    /// With no `listener`, it tells everything.
    pub fn new(listener: Option<Seat>) -> Self {
        Self { listener, ..Self::default() }
    }

    /// The lines since it was last asked.
    pub fn take(&mut self) -> Vec<Line> {
        self.tell_moves();
        std::mem::take(&mut self.lines)
    }

    pub fn hear(&mut self, entry: &Entry) {
        self.secrets.follow(entry);
        if let Entry::Move { card, from, to, face_down } = *entry {
            return self.gather(card, (owner_of(card), from, to, face_down));
        }
        self.tell_moves();
        match entry {
            Entry::Run { players, cards, .. } => {
                self.names = players.clone().map(|player| player.name);
                self.cards = cards.iter().map(|card| (card.id, card.name.clone())).collect();
            }
            Entry::Planet { sectors, .. } => self.sectors = sectors.iter().map(|it| it.name.clone()).collect(),
            Entry::Battle { .. } | Entry::Count { .. } => self.in_battle = matches!(entry, Entry::Battle { .. }),
            Entry::Roll { die, .. } => self.last_die = *die,
            _ => {}
        }
        let milestone = self.milestone(entry).map(|(level, text)| Line { level, player: None, text });
        let line = milestone.or_else(|| self.detail(entry).map(|(player, text)| self.said_of(player, &text)));
        self.lines.extend(line);
        self.told = match *entry {
            Entry::Attack { attacker: card, .. } | Entry::Block { blocker: card, .. } => Some(card),
            _ => None,
        };
    }

    fn name(&self, player: Seat) -> &str {
        &self.names[usize::from(player % 2)]
    }

    fn card(&self, card: Piece) -> &str {
        self.cards.get(&card).map_or("a card", String::as_str)
    }

    fn all(&self, cards: impl IntoIterator<Item = Piece>) -> String {
        listed(&cards.into_iter().map(|card| self.card(card)).collect::<Vec<_>>(), "and")
    }

    fn sector(&self, zone: Zone) -> &str {
        self.sectors.get(zone as usize).map_or("a sector", String::as_str)
    }

    /// `text` follows the player's name.
    fn said_of(&self, player: Seat, text: &str) -> Line {
        Line { level: Level::Detail, player: Some(player), text: format!("{}{text}", self.name(player)) }
    }

    fn gather(&mut self, card: Piece, way: (Seat, Zone, Zone, bool)) {
        if self.moves.as_ref().is_some_and(|moves| moves.way != way) {
            self.tell_moves();
        }
        let is_seen = self.listener.is_none_or(|listener| listener == way.0) || self.secrets.is_shown(card);
        self.moves.get_or_insert(Moves { way, cards: Vec::new() }).cards.push(is_seen.then_some(card));
    }

    fn tell_moves(&mut self) {
        let Some(Moves { way: (player, from, to, face_down), cards }) = self.moves.take() else { return };
        let what = match cards.iter().copied().collect::<Option<Vec<_>>>() {
            Some(seen) => self.all(seen),
            None => counted(cards.len() as u64, "card"),
        };
        let text = match (from, to) {
            (_, Zone::Deck) => " shuffles the discard pile into a new deck.".to_owned(),
            (Zone::Deck, Zone::Hand) => format!(" draws {what}."),
            (_, Zone::Hand) => format!(" takes {what} into hand."),
            (Zone::Hand, Zone::Discard) => format!(" discards {what}."),
            (Zone::Deck, Zone::Table) if self.in_battle => format!(" turns over {what}."),
            // A roll, a play, a destruction or the taking of a sector says why.
            (_, Zone::Discard | Zone::Table) => return,
            (_, Zone::Fleet) => format!(" adds {what} to the fleet."),
            _ if face_down => format!(" deploys {what} face down to {}.", self.sector(to)),
            _ if self.in_battle => format!(" infiltrates {what}."),
            _ => format!(" sends {what} to {}.", self.sector(to)),
        };
        self.lines.push(self.said_of(player, &text));
    }

    fn milestone(&self, entry: &Entry) -> Option<(Level, String)> {
        Some(match entry {
            Entry::Game { number } => {
                (Level::Turn, format!("Game {number}: {} against {}", self.name(0), self.name(1)))
            }
            Entry::Turn { turn } => (Level::Turn, format!("Turn {turn}")),
            Entry::End { winner: Some(winner) } => (Level::Turn, format!("{} wins.", self.name(*winner))),
            Entry::End { winner: None } => (Level::Turn, "Neither side wins.".to_owned()),
            Entry::Battle { sector, chooser, .. } => {
                (Level::Battle, format!("{} starts a battle at {}", self.name(*chooser), self.sector(*sector)))
            }
            Entry::Reveal { cards } if !cards.is_empty() => {
                (Level::Detail, format!("The decks show {} on top.", self.all(cards.iter().copied())))
            }
            Entry::Planet { name, sectors } if sectors.len() > 1 => {
                let sectors: Vec<_> = sectors.iter().map(|it| format!("{} ({})", it.name, it.requirement)).collect();
                (Level::Detail, format!("The planet is {name}: {}.", listed(&sectors, "and")))
            }
            Entry::Requirement { change } => {
                (Level::Detail, format!("The sector's requirement changes by {change:+}."))
            }
            Entry::Count { sector, flags: [first, second], requirement, winner, .. } => {
                let taker = winner.map_or("Nobody", |winner| self.name(winner));
                let flags = format!("{} {first}, {} {second}, with {requirement} needed", self.name(0), self.name(1));
                (Level::Detail, format!("Flags: {flags}. {taker} takes {}.", self.sector(*sector)))
            }
            _ => return None,
        })
    }

    fn detail(&self, entry: &Entry) -> Option<(Seat, String)> {
        let of = |card: Piece, text: &str| (owner_of(card), format!(": {} {text}.", self.card(card)));
        Some(match *entry {
            Entry::Roles { attacker } => (attacker, " is the attacker.".to_owned()),
            Entry::Action { player, action: Deed::Pass, .. } => (player, " passes.".to_owned()),
            Entry::Action { player, action: Deed::Withdraw, .. } => (player, " withdraws.".to_owned()),
            Entry::Position { card, position: Stance::Charging } => of(card, "charges"),
            Entry::Position { card, position: Stance::Locked } if self.told != Some(card) => of(card, "is locked"),
            Entry::Position { card, position: Stance::Ready } if self.in_battle => of(card, "is ready again"),
            Entry::Attack { attacker, target: None, .. } => of(attacker, "makes its special assault"),
            Entry::Attack { kind, attacker, target: Some(target), sweep } => {
                let verb = match kind {
                    _ if sweep => "sweeps on into",
                    Strike::Shot => "shoots at",
                    Strike::Assault => "assaults",
                };
                of(attacker, &format!("{verb} {}", self.card(target)))
            }
            Entry::Block { blocker, attacker, .. } => of(blocker, &format!("blocks {}", self.card(attacker))),
            Entry::Play { player, card, field, ref text, .. } => {
                let verb = if field == muster_card_data::ability::Place::Command { "plays" } else { "uses" };
                (player, format!(" {verb} {}: {text}", card.map_or("the sector", |card| self.card(card))))
            }
            Entry::Pick { player, card } => {
                let is_seen = self.listener.is_none_or(|it| it == owner_of(card)) || self.secrets.is_shown(card);
                (player, format!(" chooses {}.", if is_seen { self.card(card) } else { "a card" }))
            }
            Entry::X { player, x } => (player, format!(" makes X {x}.")),
            Entry::Bonus { ref cards, ref text, for_battle, .. } => {
                let (verb, until) =
                    (if cards.len() == 1 { "gets" } else { "get" }, if for_battle { " for the battle" } else { "" });
                (owner_of(*cards.first()?), format!(": {} {verb} {text}{until}.", self.all(cards.iter().copied())))
            }
            Entry::Roll { player, card, die } => {
                (player, format!(" rolls {die}, discarding {}.", card.map_or("nothing", |card| self.card(card))))
            }
            Entry::Result { player, value, needed: Some(needed), passed } => {
                (player, format!(" {} the test: {value} against {needed}+.", if passed { "passes" } else { "fails" }))
            }
            Entry::Result { player, value, .. } if value != self.last_die => {
                (player, format!(" ends with a roll of {value}."))
            }
            Entry::Damage { target, damage, armor, counterattack, .. } => {
                let cause = if counterattack { " from a counterattack" } else { "" };
                of(target, &format!("takes {damage} damage{cause}, with armor {armor}"))
            }
            Entry::Destroy { card } => of(card, "is destroyed"),
            Entry::Flags { player, change } => {
                let verb = if change < 0 { "loses" } else { "gains" };
                (player, format!(" {verb} {}.", counted(change.unsigned_abs(), "flag")))
            }
            _ => return None,
        })
    }
}
