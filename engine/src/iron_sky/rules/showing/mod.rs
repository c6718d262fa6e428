//! Lays a game out for the table.

mod chances;
mod glossary;
mod map;
mod prompt;

use super::{paying::in_words, state::*};
use crate::{
    iron_sky::{OptionalRule, pieces::*, setup::CardNumber},
    map_game::{Chart, Colour, MapScene, Party, Section, Sheet, Viewer},
};
use enumset::EnumSet;
use muster_card_data::text::{counted, listed};

const COMBAT_SQUARES: &str =
    "A Combat card has three squares: H is a hit, D a double hit, R a repel, and a dot is empty.";

impl Game<'_> {
    /// The seats in order of their numbers.
    fn numbered_seats(&self) -> impl Iterator<Item = Seat> {
        (0..self.setup.options.players as u8).map(|number| self.seat_with_number(number))
    }

    fn seat_name(&self, seat: Seat) -> String {
        let continent = CONTINENTS[usize::from(seat.continent)];
        format!("{} ({}, {continent})", self.commander(seat).name, seat.faction)
    }

    pub fn seat_names(&self) -> Vec<String> {
        self.numbered_seats().map(|seat| self.seat_name(seat)).collect()
    }

    /// A seat's points without its Secret Operation, until the game is over.
    fn open_points(&self, seat: Seat) -> i32 {
        let [territories, meter, trophies, secret] = self.scores(seat);
        territories + meter + trophies + if self.stage == Stage::Over { secret } else { 0 }
    }

    pub fn scene(&self, viewer: Viewer) -> MapScene {
        let party = |faction: Faction| Party {
            name: faction.to_string(),
            mark: faction.to_string()[..1].to_owned(),
            colour: if faction == Faction::Reich {
                Colour::Red
            } else {
                Colour::Blue
            },
            summary: counted(
                self.seats(faction).map(|seat| self.open_points(seat)).sum::<i32>() as u32,
                "point",
            ),
            seats: self.seats(faction).map(|seat| self.number_of_seat(seat)).collect(),
        };
        let is_seen = |&seat: &Seat| viewer.sees_secrets_of(self.number_of_seat(seat));
        MapScene {
            stage: self.stage_in_words(),
            map: self.drawing(),
            parties: Faction::BOTH.map(party).to_vec(),
            chart: self.chart(),
            sheets: self
                .numbered_seats()
                .filter(is_seen)
                .map(|seat| self.sheet(seat))
                .collect(),
        }
    }

    fn stage_in_words(&self) -> String {
        let last = if self.has(OptionalRule::RandomLength) {
            "7 to 10"
        } else {
            "8"
        };
        match self.stage {
            Stage::Over => "The game is over".to_owned(),
            _ => format!("Round {} of {last} · The {}'s turn", self.round, self.active.faction),
        }
    }

    fn chart(&self) -> Chart {
        let row = |seat: Seat| {
            let player = self.player(seat);
            let tokens = self.tokens(seat.continent);
            let step = if seat.faction == Faction::Reich {
                tokens.destruction
            } else {
                tokens.occupation
            };
            vec![
                self.seat_name(seat),
                self.open_points(seat).to_string(),
                player.resources[0].to_string(),
                player.resources[1].to_string(),
                step.to_string(),
                player.pool.to_string(),
                player.trophies.to_string(),
                self.backs(seat),
            ]
        };
        Chart {
            columns: vec![
                "Commander",
                "Points",
                "Money or Command",
                "Political",
                "Blitz-meter",
                "Units to recruit",
                "Trophies",
                "Top card and Reserve",
            ],
            rows: self.numbered_seats().map(row).collect(),
        }
    }

    fn back_of(&self, faction: Faction, card: CardNumber) -> &'static str {
        self.combat_card(faction, card).tactic.colour()
    }

    /// The colours of a seat's top Combat card and its Reserve.
    fn backs(&self, seat: Seat) -> String {
        let own = &self.player(seat).combat;
        let cards = own.deck.last().into_iter().chain(&own.reserve);
        cards
            .map(|&card| self.back_of(seat.faction, card))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn sheet(&self, seat: Seat) -> Sheet {
        let player = self.player(seat);
        let command = |card: &CardNumber| &self.setup.team(seat.faction).commands[usize::from(*card)];
        let in_hand = |card: &CardNumber| {
            format!(
                "{} ({}): {}",
                command(card).name,
                price(command(card)),
                command(card).effect
            )
        };
        let names = |cards: &[CardNumber]| cards.iter().map(|card| command(card).name.clone()).collect::<Vec<_>>();
        let face = |&card: &CardNumber| {
            let card = self.combat_card(seat.faction, card);
            format!(
                "{}: attack [{}], defence [{}]",
                card.name, card.squares[0], card.squares[1]
            )
        };
        let operation = self.operation(seat).map(|operation| {
            let targets = operation
                .targets
                .iter()
                .filter(|target| target.continent() == seat.continent);
            let target: String = targets
                .map(|&target| format!(" Yours is {}.", self.name_of(target)))
                .collect();
            format!("{}: {}{target}", operation.name, operation.effect)
        });
        let kinds_in_hand: EnumSet<CommandKind> = player
            .hand
            .iter()
            .flat_map(|card| command(card).command_kinds)
            .collect();
        let explained = kinds_in_hand.iter().filter_map(glossary::explain).map(String::from);
        let section = |title, lines| Section { title, lines };
        Sheet {
            seat: self.number_of_seat(seat),
            title: self.seat_name(seat),
            summary: format!(
                "You command the {} in {}, and have {}. Hand: {}",
                seat.faction,
                CONTINENTS[usize::from(seat.continent)],
                in_words(seat.faction, player.resources),
                listed(&names(&player.hand), "and")
            ),
            sections: vec![
                section("Hand", player.hand.iter().map(in_hand).collect()),
                section("What those Commands do", explained.collect()),
                section("Secret Operation", Vec::from_iter(operation)),
                section("Combat cards in hand", player.combat.hand.iter().map(face).collect()),
                section("Combat cards used", player.combat.used.iter().map(face).collect()),
                section("Discard pile", names(&player.discard)),
            ],
        }
    }
}

fn price(card: &CommandCard) -> String {
    let coin = match card.currency {
        Currency::Money => "Money",
        Currency::Political => "Political",
        Currency::Either => "Money or Political",
        Currency::Command => "Command",
    };
    format!("{} {coin}", card.cost)
}
