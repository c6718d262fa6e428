//! Everything about a game that never changes during it: the world, the cards, and who commands.

mod forecast;
mod reading;
mod world;

pub use reading::CardReader;
#[cfg(test)]
pub use world::MeterStep;
pub use world::{TimeToken, World};

use super::{OptionalRule, Options, clash::CombatCard, pieces::*};
use crate::Unplayable;
use forecast::Forecast;
use muster_card_data::{Card, Deck, Pool, text::listed};

pub const COMBAT_DECK: usize = 10;
const COMMAND_DECK: u32 = 15;
const MAX_DECK: u32 = 250;

/// A place in one of a faction's lists.
pub type CardNumber = u16;

#[derive(Debug)]
pub struct Setup {
    pub(super) options: Options,
    pub(super) world: World,
    /// By faction.
    pub(super) teams: [Team; 2],
    /// By seat, 0 for the faction of the deck under test and 1 for the other.
    pub(super) seat_teams: Vec<crate::rules::Team>,
    /// The faction of the deck under test.
    pub(crate) tested: Faction,
    /// The other faction never acts, though it must defend.
    pub(super) passive: bool,
    pub(super) forecast: Forecast,
    /// The types of card whose practice values it uses.
    pub(crate) practice: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Team {
    pub commands: Vec<CommandCard>,
    pub combat: Vec<CombatCard>,
    pub operations: Vec<SecretOperation>,
    /// The Special Commands that are there to be dealt.
    pub specials: Vec<CardNumber>,
    pub commanders: Vec<Commander>,
    /// So many of the first Commanders are those of players' own decks.
    pub own_decks: usize,
    pub places: Vec<TeamPlace>,
}

/// One seat of a faction.
#[derive(Debug)]
pub struct TeamPlace {
    pub seat: crate::log::Seat,
    /// With `None`, one is drawn.
    pub commander: Option<usize>,
}

/// A seat's number, and the deck that its player has brought.
type SeatDeck<'d> = (crate::log::Seat, Option<&'d Deck>);

/// Whatever a deck leaves out is dealt, as the rulebook deals it.
#[derive(Debug, Default)]
pub struct Commander {
    pub name: String,
    pub start: [u8; 2],
    /// For three trophies: 0 for a Money Point, 1 for a Political Point.
    pub reward: usize,
    pub commands: Vec<CardNumber>,
    pub specials: Vec<CardNumber>,
    pub combat: Vec<CardNumber>,
    pub operation: Option<CardNumber>,
}

impl Setup {
    /// With no `opponent`, the other faction is passive. The decks must have been resolved against `pool`.
    pub fn new(pool: &Pool, deck: &Deck, opponent: Option<&Deck>, options: Options) -> Result<Self, Unplayable> {
        let tested = faction_of(pool, deck)?;
        if let Some(opponent) = opponent
            && faction_of(pool, opponent)? == tested
        {
            return Err(Unplayable::because(format!(
                "{} and {} are both of the {tested}; a deck is played against those of the {}",
                deck.name, opponent.name, !tested
            )));
        }
        Ok(Self {
            passive: opponent.is_none(),
            ..Self::seated(pool, &[Some(deck), opponent], options)?
        })
    }

    /// `decks` is by seat. A seat that it leaves out, or gives none, is dealt a Commander's deck as it comes in the box.
    pub fn seated(pool: &Pool, decks: &[Option<&Deck>], options: Options) -> Result<Self, Unplayable> {
        if ![2, 4, 6].contains(&options.players) {
            return Err(Unplayable::because("Iron Sky is for 2, 4 or 6 players"));
        }
        let mut decks = decks.to_vec();
        decks.resize(options.players as usize, None);
        let factions = factions_of_seats(pool, &decks)?;
        let tested = factions[0];
        let mut reading = CardReader::new(pool);
        let world = World::read(&mut reading, options.has(OptionalRule::EventfulTimes));
        let teams = Faction::BOTH.map(|faction| {
            let seats = (0..).zip(decks.iter().copied());
            let own: Vec<SeatDeck> = seats
                .filter(|(seat, _)| factions[usize::from(*seat)] == faction)
                .collect();
            Team::read(&mut reading, faction, &own, options)
        });
        if !reading.faults.is_empty() {
            return Err(Unplayable(reading.faults));
        }
        let forecast = Forecast::new(teams.each_ref().map(|team| &team.combat[..]));
        let practice = reading.practice.into_iter().collect();
        Ok(Self {
            options,
            world,
            teams,
            seat_teams: factions.iter().map(|&faction| (faction != tested).into()).collect(),
            tested,
            passive: false,
            forecast,
            practice,
        })
    }

    /// The number by which the log and the lab know a faction.
    pub(super) fn team_number(&self, faction: Faction) -> crate::rules::Team {
        (faction != self.tested).into()
    }

    pub(super) fn team(&self, faction: Faction) -> &Team {
        &self.teams[faction as usize]
    }
}

fn faction_of(pool: &Pool, deck: &Deck) -> Result<Faction, Unplayable> {
    Faction::of(pool, deck).ok_or_else(|| Unplayable::because(format!("{} has no card of either faction", deck.name)))
}

/// A seat with a deck plays that deck's faction. The others alternate, as far as each faction has room.
fn factions_of_seats(pool: &Pool, decks: &[Option<&Deck>]) -> Result<Vec<Faction>, Unplayable> {
    let mut given = Vec::new();
    for deck in decks {
        given.push(deck.map(|deck| faction_of(pool, deck)).transpose()?);
    }
    let half = decks.len() / 2;
    let count = |given: &[Option<Faction>], faction| given.iter().filter(|&&own| own == Some(faction)).count();
    if let Some(faction) = Faction::BOTH.into_iter().find(|&faction| count(&given, faction) > half) {
        return Err(Unplayable::because(format!(
            "there are too many decks of the {faction}: with {} players, each faction has {half}",
            decks.len()
        )));
    }
    let mut factions = Vec::new();
    for seat in 0..given.len() {
        let next = factions.last().map_or(Faction::Reich, |&last: &Faction| !last);
        let with_room = if count(&given, next) < half { next } else { !next };
        factions.push(*given[seat].get_or_insert(with_room));
    }
    Ok(factions)
}

/// The place of `item`, which is added if it is new.
fn number_in<T: PartialEq>(list: &mut Vec<T>, item: Option<T>) -> Option<CardNumber> {
    let item = item?;
    let place = list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    });
    Some(place as CardNumber)
}

impl Team {
    fn read(reading: &mut CardReader, faction: Faction, decks: &[SeatDeck], options: Options) -> Self {
        let mut team = Self::default();
        let seats = options.players as usize / 2;
        team.combat = reading
            .bank(faction)
            .into_iter()
            .filter_map(|card| reading.combat_card(card))
            .collect();
        // Each player holds ten, and two more in hand with Controlled Combat; the bank must have ten to give.
        let needed = COMBAT_DECK + seats * (COMBAT_DECK + 2);
        if reading.bank(faction).len() < needed {
            reading.refuse(format!(
                "{} players need {needed} Combat cards of the {faction}",
                options.players
            ));
        }
        if options.has(OptionalRule::SpecialCommands) {
            let cards = reading.of_faction("special command", faction).into_iter();
            team.specials = cards
                .filter_map(|card| number_in(&mut team.commands, reading.command_card(card, faction)))
                .collect();
        }
        if options.has(OptionalRule::SecretOperations) {
            team.operations = reading
                .of_faction("secret operation", faction)
                .into_iter()
                .filter_map(|card| reading.secret_operation(card))
                .collect();
            team.operations
                .retain(|operation| operation.objective != Objective::WorldPolice || seats > 1);
        }
        let mut names: Vec<&str> = reading
            .of_faction("commander", faction)
            .into_iter()
            .filter_map(|card| card.text("commander"))
            .collect();
        names.dedup();
        for &(seat, deck) in decks {
            let commander = deck.map(|_| team.commanders.len());
            team.places.push(TeamPlace { seat, commander });
            let Some(deck) = deck else { continue };
            let cards = cards_of(reading, deck, faction);
            let led_by = leader(&cards);
            names.retain(|name| Some(*name) != led_by);
            if !cards.iter().any(|card| card.kind() == Some("command")) {
                reading.refuse(format!("{} has no Command cards", deck.name));
            }
            if let Some(name) = led_by
                && team.commanders.iter().any(|earlier| earlier.name == name)
            {
                reading.refuse(format!(
                    "{}: another seat's deck is led by {name} too; choose another deck",
                    deck.name
                ));
            }
            team.add_commander(reading, faction, led_by, &cards, options);
        }
        team.own_decks = team.commanders.len();
        if team.own_decks < seats {
            for name in names {
                let cards = usual_commands(reading, faction, name);
                team.add_commander(reading, faction, Some(name), &cards, options);
            }
        }
        if team.commanders.len() < seats {
            reading.refuse(format!(
                "{} players need {seats} Commanders of the {faction}",
                options.players
            ));
        }
        team
    }

    fn add_commander(
        &mut self,
        reading: &mut CardReader,
        faction: Faction,
        name: Option<&str>,
        cards: &[&Card],
        options: Options,
    ) {
        let mut commander = Commander {
            name: name.unwrap_or_default().to_owned(),
            ..Commander::default()
        };
        let sheets = reading
            .of_faction("commander", faction)
            .into_iter()
            .filter(|card| card.text("commander") == name);
        match (sheets.min_by_key(|card| reading::is_bundled(card)), name) {
            (Some(sheet), _) if faction == Faction::Uwc => {
                commander.start = ["money", "political"].map(|field| reading.number(sheet, field));
                let currency = |text: &str| {
                    ["money", "political"]
                        .iter()
                        .position(|currency| currency.eq_ignore_ascii_case(text))
                };
                commander.reward = reading
                    .required(sheet, "reward", "money or political", currency)
                    .unwrap_or(0);
            }
            (None, Some(name)) => reading.refuse(format!("the {faction} has no Commander card for {name}")),
            _ => {}
        }
        for &card in cards {
            match card.kind() {
                Some("command") => {
                    reading.required(card, "commander", "", |_| Some(()));
                    commander
                        .commands
                        .extend(number_in(&mut self.commands, reading.command_card(card, faction)));
                }
                Some("special command") if options.has(OptionalRule::SpecialCommands) => {
                    commander
                        .specials
                        .extend(number_in(&mut self.commands, reading.command_card(card, faction)));
                }
                Some("combat") => {
                    let number = number_in(&mut self.combat, reading.combat_card(card));
                    // The box has each card once, so one that a friend's deck holds already is replaced from the bank.
                    if let Some(number) = number
                        && self.commanders.iter().all(|friend| !friend.combat.contains(&number))
                        && !commander.combat.contains(&number)
                        && commander.combat.len() < COMBAT_DECK
                    {
                        commander.combat.push(number);
                    }
                }
                Some("secret operation") if options.has(OptionalRule::SecretOperations) => {
                    commander.operation = number_in(&mut self.operations, reading.secret_operation(card));
                }
                Some("special command" | "secret operation" | "commander") => {}
                Some(kind) => reading.refuse(format!(
                    "{}: a {kind} cannot be played from a deck; remove it",
                    card.name
                )),
                None => reading.refuse(format!("{}: fill in its type", card.name)),
            }
        }
        self.commanders.push(commander);
    }
}

/// One item a copy, in an order that does not depend on how the list was written.
fn cards_of<'p>(reading: &mut CardReader<'p>, deck: &Deck, faction: Faction) -> Vec<&'p Card> {
    if deck.size() > MAX_DECK {
        reading.refuse(format!(
            "{} has {} cards, and the simulator takes {MAX_DECK} at most",
            deck.name,
            deck.size()
        ));
    }
    let mut cards = Vec::new();
    for entry in deck.counted() {
        match reading.pool.card_of(entry) {
            Some(card) if card.text("faction").and_then(named::<Faction>) == Some(!faction) => {
                reading.refuse(format!(
                    "{}: it is of the {}, and {} of the {faction}; remove it",
                    card.name, !faction, deck.name
                ));
            }
            Some(card) => cards.extend(std::iter::repeat_n(card, entry.count.min(MAX_DECK) as usize)),
            None => {
                let near = reading.pool.near(&entry.name);
                let hint = if near.is_empty() {
                    String::new()
                } else {
                    format!(" (did you mean {}?)", listed(&near, "or"))
                };
                reading.refuse(format!(
                    "{}: unknown card in {}; import it or correct the name{hint}",
                    entry.name, deck.name
                ));
            }
        }
    }
    cards.sort_by_key(|card| &card.id);
    cards
}

/// The Commander of most of the cards.
fn leader<'p>(cards: &[&'p Card]) -> Option<&'p str> {
    let names = || cards.iter().filter_map(|card| card.text("commander"));
    names().max_by_key(|name| names().filter(|other| other == name).count())
}

/// A Commander's deck as it comes in the box.
fn usual_commands<'p>(reading: &mut CardReader<'p>, faction: Faction, name: &str) -> Vec<&'p Card> {
    let size = |cards: &[&Card]| cards.iter().filter_map(|card| card.number("in_deck")).sum::<i64>();
    let mut cards = reading.of_faction("command", faction);
    cards.retain(|card| card.text("commander") == Some(name));
    let cards = CardReader::own_or_bundled(cards, |cards| size(cards) == i64::from(COMMAND_DECK));
    if size(&cards) != i64::from(COMMAND_DECK) {
        reading.refuse(format!(
            "{name} is to play too, but the in_deck values of their Command cards add up to {}, not {COMMAND_DECK}",
            size(&cards)
        ));
    }
    cards
        .into_iter()
        .flat_map(|card| std::iter::repeat_n(card, reading.number(card, "in_deck").into()))
        .collect()
}
