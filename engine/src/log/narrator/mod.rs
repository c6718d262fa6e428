//! A log in plain words.

mod by_hand;
mod effects;

use super::*;
use crate::{Level, Line, horus_heresy::destroys};
use muster_card_data::{
    ability::Place,
    text::{counted, listed},
};
use std::collections::HashMap;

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
    /// By team.
    names: Vec<String>,
    /// Each card's name and die number.
    cards: HashMap<Piece, (String, i32)>,
    sectors: Vec<Ground>,
    secrets: Secrets,
    moves: Vec<Moves>,
    /// The sectors that each player has taken.
    taken: [Vec<Zone>; 2],
    /// The card that has just attacked or blocked, whose lock goes without saying.
    told: Option<Piece>,
    /// The sector of the battle under way.
    battle: Option<Zone>,
    /// The card that an ability is putting into its deck, whose move has been told.
    returning: Option<Piece>,
    last_die: i32,
    /// The entries at hand are those of a move by hand that has been told in full.
    is_silent: bool,
    lines: Vec<Line>,
}

impl Narrator {
    /// With no `listener`, it tells everything.
    pub fn new(listener: Option<Seat>) -> Self {
        Self {
            listener,
            ..Self::default()
        }
    }

    /// The lines since it was last asked.
    pub fn take(&mut self) -> Vec<Line> {
        self.tell_moves();
        std::mem::take(&mut self.lines)
    }

    /// Hears some entries, and returns their lines.
    pub(crate) fn lines_of(&mut self, entries: &[Entry]) -> Vec<Line> {
        for entry in entries {
            self.hear(entry);
        }
        self.take()
    }

    pub fn hear(&mut self, entry: &Entry) {
        self.secrets.follow(entry);
        if self.hear_by_hand(entry) {
            return;
        }
        let returning = self.returning.take();
        if let Entry::Move {
            card,
            from,
            to,
            face_down,
        } = *entry
        {
            if returning == Some(card) {
                return;
            }
            return self.gather(card, (owner_of(card), from, to, face_down));
        }
        self.tell_moves();
        match entry {
            Entry::Run { players, cards, .. } => {
                self.names = players.iter().map(|player| player.name.clone()).collect();
                self.cards = cards
                    .iter()
                    .map(|card| (card.id, (card.name.clone(), card.die)))
                    .collect();
            }
            Entry::Seats { teams, .. } => self.names.clone_from(teams),
            Entry::Planet { sectors, .. } => {
                self.sectors = sectors.clone();
                self.taken = Default::default();
            }
            Entry::Battle { sector, .. } => self.battle = Some(*sector),
            Entry::ToDeck { card, .. } => self.returning = Some(*card),
            Entry::Count { sector, winner, .. } => {
                self.battle = None;
                winner
                    .iter()
                    .for_each(|winner| self.taken[usize::from(winner % 2)].push(*sector));
            }
            Entry::End { .. } if self.sectors.len() > 1 => self.lines.extend([0, 1].map(|it| self.holdings(it))),
            Entry::Line(line) => self.lines.push(line.clone()),
            Entry::Roll { die, .. } | Entry::FixedRoll { die, .. } => self.last_die = *die,
            _ => {}
        }
        let milestone = self.milestone(entry).map(|(level, text)| Line::new(level, None, text));
        let line = milestone.or_else(|| self.detail(entry).map(|(player, text)| self.said_of(player, &text)));
        self.lines.extend(line);
        if let Entry::Battle { turned_up, .. } = entry {
            self.lines.extend(
                [0, 1]
                    .map(|player| self.turning_up(player, turned_up))
                    .into_iter()
                    .flatten(),
            );
        }
        self.told = match *entry {
            Entry::Attack { attacker: card, .. } | Entry::Block { blocker: card, .. } => Some(card),
            _ => None,
        };
    }

    fn name(&self, player: Seat) -> &str {
        self.names.get(usize::from(player)).map_or("A player", String::as_str)
    }

    fn card(&self, card: Piece) -> &str {
        self.cards.get(&card).map_or("a card", |(name, _)| name)
    }

    fn is_seen(&self, card: Piece) -> bool {
        self.listener.is_none_or(|listener| listener == owner_of(card)) || self.secrets.is_shown(card)
    }

    fn card_if_seen(&self, card: Piece) -> &str {
        if self.is_seen(card) { self.card(card) } else { "a card" }
    }

    fn all(&self, cards: impl IntoIterator<Item = Piece>) -> String {
        listed(
            &cards.into_iter().map(|card| self.card(card)).collect::<Vec<_>>(),
            "and",
        )
    }

    fn sector(&self, zone: Zone) -> &str {
        self.sectors
            .get(zone as usize)
            .map_or("a sector", |ground| &ground.name)
    }

    /// `text` follows the player's name.
    fn said_of(&self, player: Seat, text: &str) -> Line {
        Line::new(Level::Detail, Some(player), format!("{}{text}", self.name(player)))
    }

    fn holdings(&self, player: Seat) -> Line {
        let grounds = self.taken[usize::from(player)]
            .iter()
            .filter_map(|&zone| self.sectors.get(zone as usize));
        let held: Vec<_> = grounds.map(with_requirement).collect();
        let held = if held.is_empty() {
            "no sector".to_owned()
        } else {
            listed(&held, "and")
        };
        self.said_of(player, &format!(" has taken {held}."))
    }

    fn turning_up(&self, player: Seat, cards: &[Piece]) -> Option<Line> {
        let own: Vec<Piece> = cards.iter().copied().filter(|&card| owner_of(card) == player).collect();
        (!own.is_empty()).then(|| self.said_of(player, &format!(" turns up {}.", self.all(own))))
    }

    fn gather(&mut self, card: Piece, way: (Seat, Zone, Zone, bool)) {
        // Both hands are discarded at one moment, with the two players' cards mixed.
        let is_discard = |(_, from, to, _)| (from, to) == (Zone::Hand, Zone::Discard);
        if self
            .moves
            .iter()
            .any(|moves| moves.way != way && !(is_discard(way) && is_discard(moves.way)))
        {
            self.tell_moves();
        }
        let is_seen = self.is_seen(card);
        match self.moves.iter_mut().find(|moves| moves.way == way) {
            Some(moves) => moves.cards.push(is_seen.then_some(card)),
            None => self.moves.push(Moves {
                way,
                cards: vec![is_seen.then_some(card)],
            }),
        }
    }

    fn tell_moves(&mut self) {
        std::mem::take(&mut self.moves)
            .into_iter()
            .for_each(|moves| self.tell(moves));
    }

    fn tell(
        &mut self,
        Moves {
            way: (player, from, to, face_down),
            cards,
        }: Moves,
    ) {
        let what = match cards.iter().copied().collect::<Option<Vec<_>>>() {
            Some(seen) => self.all(seen),
            None => counted(cards.len() as u64, "card"),
        };
        let text = match (from, to) {
            (_, Zone::Deck) => " shuffles the discard pile into a new deck.".to_owned(),
            (Zone::Deck, Zone::Hand) => format!(" draws {what}."),
            (_, Zone::Hand) => format!(" takes {what} into hand."),
            (Zone::Hand, Zone::Discard) => format!(" discards {what}."),
            (Zone::Deck, Zone::Table) if self.battle.is_some() => format!(" turns over {what}."),
            // A roll, a play, a destruction or the taking of a sector says why.
            (_, Zone::Discard | Zone::Table) => return,
            (_, Zone::Fleet) => format!(" adds {what} to the fleet."),
            _ if face_down => format!(" deploys {what} face down to {}.", self.sector(to)),
            _ if self.battle == Some(to) => format!(" infiltrates {what}."),
            _ if self.battle.is_some() => {
                format!(
                    ": {what} {} moved to {}.",
                    if cards.len() == 1 { "is" } else { "are" },
                    self.sector(to)
                )
            }
            _ => format!(" sends {what} to {}.", self.sector(to)),
        };
        self.lines.push(self.said_of(player, &text));
    }

    fn milestone(&self, entry: &Entry) -> Option<(Level, String)> {
        Some(match entry {
            Entry::Game { number } => (
                Level::Turn,
                format!("Game {number}: {} against {}", self.name(0), self.name(1)),
            ),
            Entry::Turn { turn } => (Level::Turn, format!("Turn {turn}")),
            Entry::End { winner: Some(winner) } => (Level::Turn, format!("{} wins.", self.name(*winner))),
            Entry::End { winner: None } => (Level::Turn, "Neither side wins.".to_owned()),
            Entry::Battle { sector, chooser, .. } => (
                Level::Battle,
                format!("{} starts a battle at {}", self.name(*chooser), self.sector(*sector)),
            ),
            Entry::Reveal { cards } if !cards.is_empty() => {
                let shown = |&card: &Piece| {
                    let die = self.cards.get(&card).map_or(0, |(_, die)| *die);
                    format!("{} shows {} (die {die})", self.name(owner_of(card)), self.card(card))
                };
                (
                    Level::Detail,
                    listed(&cards.iter().map(shown).collect::<Vec<_>>(), "and") + ".",
                )
            }
            Entry::Planet { name, sectors } if sectors.len() > 1 => {
                let sectors: Vec<_> = sectors.iter().map(with_requirement).collect();
                (
                    Level::Detail,
                    format!("The planet is {name}: {}.", listed(&sectors, "and")),
                )
            }
            Entry::Requirement { change } => (
                Level::Detail,
                format!("The sector's requirement changes by {change:+}."),
            ),
            Entry::Count {
                sector,
                flags: [first, second],
                requirement,
                winner,
                ..
            } => {
                let taker = winner.map_or("Nobody", |winner| self.name(winner));
                let flags = format!(
                    "{} {first}, {} {second}, with {requirement} needed",
                    self.name(0),
                    self.name(1)
                );
                (
                    Level::Detail,
                    format!("Flags: {flags}. {taker} takes {}.", self.sector(*sector)),
                )
            }
            _ => return None,
        })
    }

    fn detail(&self, entry: &Entry) -> Option<(Seat, String)> {
        let of = |card: Piece, text: &str| (owner_of(card), format!(": {} {text}.", self.card(card)));
        Some(match *entry {
            Entry::Roles { attacker } => (attacker, " is the attacker.".to_owned()),
            Entry::Action {
                player,
                action: Deed::Pass,
                ..
            } => (player, " passes.".to_owned()),
            Entry::Action {
                player,
                action: Deed::Withdraw,
                ..
            } => (player, " withdraws.".to_owned()),
            Entry::Position {
                card,
                position: Stance::Charging,
            } => of(card, "charges"),
            Entry::Position {
                card,
                position: Stance::Locked,
            } if self.told != Some(card) => of(card, "is locked"),
            Entry::Position {
                card,
                position: Stance::Ready,
            } if self.battle.is_some() => of(card, "is ready again"),
            Entry::Attack {
                attacker, target: None, ..
            } => of(attacker, "makes its special assault"),
            Entry::Attack {
                kind,
                attacker,
                target: Some(target),
                sweep,
            } => {
                let verb = match kind {
                    _ if sweep => "sweeps on into",
                    Strike::Shot => "shoots at",
                    Strike::Assault => "assaults",
                };
                of(attacker, &format!("{verb} {}", self.card(target)))
            }
            Entry::Block { blocker, attacker, .. } => of(blocker, &format!("blocks {}", self.card(attacker))),
            Entry::Play {
                player,
                card,
                field,
                ref timing,
                ref text,
            } => {
                let verb = match field {
                    _ if timing == "event" => "resolves the event of",
                    Place::Command => "plays",
                    Place::Ability => "uses",
                };
                (
                    player,
                    format!(" {verb} {}: {text}", card.map_or("the sector", |card| self.card(card))),
                )
            }
            Entry::Pick { player, card } => (player, format!(" chooses {}.", self.card_if_seen(card))),
            Entry::X { player, x } => (player, format!(" makes X {x}.")),
            Entry::Bonus {
                ref cards,
                ref text,
                for_battle,
                ..
            } => {
                let verb = if cards.len() == 1 { "gets" } else { "get" };
                let until = if for_battle { " for the battle" } else { "" };
                (
                    owner_of(*cards.first()?),
                    format!(": {} {verb} {text}{until}.", self.all(cards.iter().copied())),
                )
            }
            Entry::Roll { player, card, die } => (
                player,
                format!(
                    " rolls {die}, discarding {}.",
                    card.map_or("nothing", |card| self.card(card))
                ),
            ),
            Entry::Result {
                player,
                value,
                needed: Some(needed),
                passed,
            } => (
                player,
                format!(
                    " {} the test: {value} against {needed}+.",
                    if passed { "passes" } else { "fails" }
                ),
            ),
            Entry::Result { player, value, .. } if value != self.last_die => {
                (player, format!(" ends with a roll of {value}."))
            }
            Entry::Damage {
                target,
                damage,
                armor,
                counterattack,
                ..
            } => {
                let cause = if counterattack { " from a counterattack" } else { "" };
                let end = if destroys(damage, armor) { "" } else { ", and survives" };
                of(
                    target,
                    &format!("takes {damage} damage{cause}, with armor {armor}{end}"),
                )
            }
            Entry::Destroy { card } => of(card, "is destroyed"),
            Entry::Flags { player, change } => {
                let verb = if change < 0 { "loses" } else { "gains" };
                (player, format!(" {verb} {}.", counted(change.unsigned_abs(), "flag")))
            }
            _ => return self.effect(entry),
        })
    }
}

fn with_requirement(sector: &Ground) -> String {
    format!("{} ({})", sector.name, sector.requirement)
}
