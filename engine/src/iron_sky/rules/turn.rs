//! Setting up, and the phases of a turn.

use super::{Action, combat_deck::CombatDeck, state::*};
use crate::{
    Level,
    iron_sky::{
        OptionalRule::*,
        pieces::*,
        setup::{COMBAT_DECK, CardNumber, Commander, Setup},
    },
    log::{Entry, EventLog},
    run::Random,
};
use arrayvec::ArrayVec;
use rand::seq::SliceRandom;

const HAND: usize = 5;
/// By faction.
pub(super) const TILES: [u8; 2] = [20, 15];

impl<'s> Game<'s> {
    pub fn new(setup: &'s Setup, mut random: Random, log: Option<&'s EventLog>) -> Self {
        let mut boards = [0, 1, 2];
        boards.shuffle(&mut random);
        let mut continents: ArrayVec<u8, 3> = boards.into_iter().take(setup.options.players as usize / 2).collect();
        continents.sort_unstable();
        let active = Seat {
            continent: continents[0],
            faction: Faction::Reich,
        };
        let neutrals = 3 - continents.len() as u8;
        let mut game = Self {
            setup,
            random,
            round: 0,
            active,
            stage: Stage::Command,
            players: Default::default(),
            spaces: Default::default(),
            tokens: [0, 1, 2].map(|board| Tokens {
                can_help: !continents.contains(&board),
                ..Tokens::default()
            }),
            continents,
            banks: Default::default(),
            credit: [neutrals, 2 * neutrals],
            time: Vec::new(),
            event: None,
            fight: Fight {
                place: Place::territory(0, 0),
                seats: [active; 2],
                cards: [0; 2],
                is_elite: false,
                was_conquered: false,
            },
            aside: (Vec::new(), 0),
            standings: Vec::new(),
            log,
        };
        game.stack_time_tokens();
        for faction in Faction::BOTH {
            game.seat(faction);
        }
        game.begin_turn(Faction::Reich);
        game
    }

    fn stack_time_tokens(&mut self) {
        self.time = self.setup.world.time_tokens.iter().copied().map(Some).collect();
        self.time.shuffle(&mut self.random);
        self.time.truncate(if self.has(RandomLength) { 9 } else { 7 });
        self.time.insert(0, None);
        if self.has(RandomLength) {
            self.time[..4].shuffle(&mut self.random);
        }
    }

    fn seat(&mut self, faction: Faction) {
        let team = self.setup.team(faction);
        let mut seats = self.seats(faction).collect::<Vec<_>>();
        seats.shuffle(&mut self.random);
        let own = &team.commanders[..team.own_decks];
        // The decks' own Commanders play, and any others are drawn.
        let mut drawn = Vec::from_iter(own.len()..team.commanders.len());
        drawn.shuffle(&mut self.random);
        let mut drawn = drawn.into_iter();
        let taken = |cards: fn(&Commander) -> &[CardNumber]| own.iter().flat_map(cards).copied().collect::<Vec<_>>();
        let mut shuffled = |cards: Vec<CardNumber>, taken: &[CardNumber]| {
            let mut cards: Vec<CardNumber> = cards.into_iter().filter(|card| !taken.contains(card)).collect();
            cards.shuffle(&mut self.random);
            cards
        };
        let mut specials = shuffled(team.specials.clone(), &taken(|own| &own.specials));
        let mut operations = shuffled(
            (0..team.operations.len() as CardNumber).collect(),
            &taken(|own| own.operation.as_slice()),
        );
        let mut bank = shuffled(
            (0..team.combat.len() as CardNumber).collect(),
            &taken(|own| &own.combat),
        );
        for (seat, place) in seats.into_iter().zip(&team.places) {
            let number = place
                .commander
                .or_else(|| drawn.next())
                .expect("there is a Commander for each seat");
            let commander = &team.commanders[number];
            let dealt = if commander.specials.is_empty() {
                specials.split_off(specials.len().saturating_sub(2))
            } else {
                commander.specials.clone()
            };
            let mut deck = [commander.commands.clone(), dealt].concat();
            deck.shuffle(&mut self.random);
            let combat = [
                commander.combat.clone(),
                bank.split_off(bank.len() + commander.combat.len() - COMBAT_DECK),
            ]
            .concat();
            self.players[seat.index()] = Player {
                number: place.seat,
                commander: number,
                resources: commander.start.map(|points| points.min(MAX_RESOURCE)),
                deck,
                combat: CombatDeck::new(combat, self.has(ControlledCombat), &mut self.random),
                operation: commander.operation.or_else(|| operations.pop()),
                pool: TILES[faction as usize],
                has_black_ops: faction == Faction::Uwc && self.has(BlackOps),
                ..Player::default()
            };
            let flags = Place::territories(seat.continent).filter(|&place| self.setup.world.site(place).has_flag);
            let starts: Vec<Place> = if faction == Faction::Reich {
                Place::orbits(seat.continent).collect()
            } else {
                flags.collect()
            };
            let log = self.log.take();
            for place in starts {
                self.bring_in(seat, place, 1);
            }
            self.log = log;
            self.draw_up(seat);
            self.log_for_seat(seat, |_| {
                format!(
                    "commands for the {faction} in {}",
                    CONTINENTS[usize::from(seat.continent)]
                )
            });
        }
        self.banks[faction as usize] = bank;
    }

    fn draw_up(&mut self, seat: Seat) {
        let player = &mut self.players[seat.index()];
        while player.hand.len() < HAND {
            if player.deck.is_empty() {
                player.deck = std::mem::take(&mut player.discard);
                player.deck.shuffle(&mut self.random);
            }
            let Some(card) = player.deck.pop() else { break };
            player.hand.push(card);
        }
    }

    /// The Resource Phase.
    pub(super) fn begin_turn(&mut self, faction: Faction) {
        if faction == Faction::Reich {
            self.round += 1;
            self.log_sentence(Level::Turn, |game| format!("Round {}", game.round));
            if let Some(event) = self.event.filter(|event| event.change != 0) {
                self.log_sentence(Level::Detail, |_| {
                    format!(
                        "The first Command in sector {} costs 1 {}.",
                        event.sector + 1,
                        if event.change < 0 { "less" } else { "more" }
                    )
                });
            }
        }
        self.log_sentence(Level::Battle, |_| format!("The {faction}'s turn"));
        for seat in self.seats(faction) {
            let step = self.setup.world.meters[usize::from(seat.continent)]
                [usize::from(self.tokens(seat.continent).occupation)];
            let [first, political] = step.income[faction as usize];
            let [cadre, tax, conference] = [
                CommandKind::Cadre,
                CommandKind::TaxIncrease,
                CommandKind::EmergencyConference,
            ]
            .map(|command_kind| self.improvements(seat, command_kind));
            let player = self.player_mut(seat);
            let next_turn_points = std::mem::take(&mut player.next_turn_points);
            player.gain(0, (first + cadre + tax).saturating_add(next_turn_points));
            player.gain(1, political + conference);
            player.this_turn = ThisTurn::default();
            self.log_for_seat(seat, |game| {
                format!("has {}", super::paying::in_words(faction, game.player(seat).resources))
            });
        }
        self.active = Seat {
            continent: self.continents[0],
            faction,
        };
        self.stage = Stage::Command;
    }

    /// The next player who is not done goes on. Once all are, the End Phase begins.
    pub(super) fn finish_commands(&mut self) {
        let active = self.active;
        self.player_mut(active).this_turn.is_done = true;
        let waiting = self
            .seats(active.faction)
            .filter(|&seat| !self.player(seat).this_turn.is_done);
        match waiting.min_by_key(|seat| (seat.continent + 3 - active.continent) % 3) {
            Some(next) => self.active = next,
            None => {
                self.active = active.at(self.continents[0]);
                self.stage = Stage::Discard;
            }
        }
    }

    pub(super) fn end_phase(&mut self, action: Action) {
        let seat = self.active;
        if let Action::Discard(card) = action {
            self.take_from_hand(card);
            self.player_mut(seat).discard.push(card);
            self.log_for_seat(seat, |game| format!("discards {}", game.card(card).name));
        }
        if seat.faction == Faction::Reich {
            self.player_mut(seat).resources = [0; 2];
        }
        self.draw_up(seat);
        match (
            self.seats(seat.faction).find(|next| next.continent > seat.continent),
            seat.faction,
        ) {
            (Some(next), _) => self.active = next,
            (None, Faction::Reich) => self.begin_turn(Faction::Uwc),
            (None, Faction::Uwc) => self.end_round(),
        }
    }

    fn end_round(&mut self) {
        let [reich, uwc] = self.points();
        self.standings.push([reich, uwc]);
        // These totals would give the Secret Operations away.
        if let Some(log) = self.log {
            log.tell_only(&[], format!("Points so far: Reich {reich}, UWC {uwc}."));
        }
        self.event = self.time.pop().flatten();
        if self.event.is_some() {
            return self.begin_turn(Faction::Reich);
        }
        self.stage = Stage::Over;
        self.log_scores();
        if let Some(log) = self.log {
            log.push(Entry::End {
                winner: self.winning_team(),
            });
        }
    }

    pub(super) fn take_from_hand(&mut self, card: CardNumber) {
        let hand = &mut self.players[self.active.index()].hand;
        if let Some(place) = hand.iter().position(|held| *held == card) {
            hand.remove(place);
        }
    }
}
