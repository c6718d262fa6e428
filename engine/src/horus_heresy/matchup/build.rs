//! Turns cards and decks into a [`Matchup`], or into the whole list of what is missing.

use super::{table::*, *};
use crate::Unplayable;
use crate::{
    horus_heresy::cards::{MAX_DECK, Player},
    run::scrambled,
};
use muster_card_data::{
    Card, CardId, Deck, Pool,
    ability::{
        Label, Reader,
        tree::{Ability, Timing},
    },
    text::{fold, listed},
};
use std::collections::HashMap;

const STATS: [&str; 6] = ["flags", "firepower", "assault", "speed", "armor", "die"];

impl Matchup {
    /// `deck` and any opposing deck must have been resolved against `pool`.
    pub fn new(
        pool: &Pool,
        deck: &Deck,
        opponent: Opponent,
        table: &Table,
        reading: &Reading,
    ) -> Result<Self, Unplayable> {
        let mut faults = Vec::new();
        let (theirs, passive) = match opponent {
            Opponent::Nobody => (None, true),
            Opponent::Dummy(deck) => (Some(deck), true),
            Opponent::Deck(deck) => (Some(deck), false),
        };
        let decks =
            [Some(deck), theirs].map(|deck| deck.map(|deck| cards_of(pool, deck, &mut faults)).unwrap_or_default());
        let planets = chosen_planets(pool, table.planet.as_deref()).unwrap_or_else(|fault| {
            faults.push(fault);
            Vec::new()
        });
        if !faults.is_empty() {
            return Err(Unplayable(faults));
        }

        let mut builder = Builder::new(pool, table.role, passive, reading);
        for (player, cards) in Player::BOTH.into_iter().zip(&decks) {
            builder.add_deck(player, cards);
        }
        for (name, sectors) in planets {
            let sectors = [0, 1, 2].map(|index| builder.sector(sectors[index]));
            builder.matchup.planets.push(Planet { name: name.to_owned(), sectors });
        }
        Ok(builder.finish())
    }

    /// A card of a force is taken out of the deck behind it, if that has a copy left.
    pub fn of_battle(
        pool: &Pool,
        battle: &SectorBattle<Deck>,
        role: Option<Role>,
        reading: &Reading,
    ) -> Result<Self, Unplayable> {
        let mut faults = Vec::new();
        let forces = battle.forces.each_ref().map(|force| cards_of(pool, force, &mut faults));
        let mut decks = battle
            .decks
            .each_ref()
            .map(|deck| if deck.size() == 0 { Vec::new() } else { cards_of(pool, deck, &mut faults) });
        let sector = lone_sector(pool, &battle.sector).map_err(|fault| faults.push(fault));
        let mut placed = CardSet::EMPTY;
        for ((player, force), deck) in Player::BOTH.into_iter().zip(&forces).zip(&mut decks) {
            for copies in force.chunk_by(|one, other| one.id == other.id) {
                let start = deck.partition_point(|card| card.id < copies[0].id);
                let held = deck[start..].iter().take_while(|card| card.id == copies[0].id).count();
                deck.splice(start..start, copies.iter().skip(held).copied());
                placed |= (start..start + copies.len())
                    .take_while(|&place| place < MAX_DECK)
                    .map(|place| CardRef::new(player, place as u8))
                    .collect();
            }
            faults.extend(
                (deck.len() > MAX_DECK).then(|| format!("a side may have {MAX_DECK} cards in all, with its deck")),
            );
        }
        let (Ok(sector), true) = (sector, faults.is_empty()) else { return Err(Unplayable(faults)) };

        let mut builder = Builder::new(pool, role, false, reading);
        Player::BOTH.into_iter().zip(&decks).for_each(|(player, cards)| builder.add_deck(player, cards));
        let sectors = [(); 3].map(|()| builder.sector(sector));
        builder.matchup.planets.push(Planet { name: sector.text("planet").unwrap_or_default().to_owned(), sectors });
        let first = if battle.opponent_starts { Player::Second } else { Player::First };
        builder.matchup.lone_battle = Some(LoneBattle { placed, first });
        Ok(builder.finish())
    }
}

/// One item a copy, in an order that does not depend on how the list was written.
fn cards_of<'a>(pool: &'a Pool, deck: &Deck, faults: &mut Vec<String>) -> Vec<&'a Card> {
    let mut report = |fault: String| {
        if !faults.contains(&fault) {
            faults.push(fault);
        }
    };
    match deck.size() as usize {
        0 => report(format!("{} has no cards", deck.name)),
        1..=MAX_DECK => {}
        size => report(format!("{} has {size} cards, and the simulator takes {MAX_DECK} at most", deck.name)),
    }
    let mut cards = Vec::new();
    for entry in deck.counted() {
        let Some(card) = pool.card_of(entry) else {
            let near = pool.near(&entry.name);
            let hint =
                if near.is_empty() { String::new() } else { format!(" (did you mean {}?)", listed(&near, "or")) };
            let mend = if entry.card.is_some() {
                "it was deleted, and can be brought back with undo"
            } else {
                "import it or correct the name"
            };
            report(format!("{}: unknown card in {}; {mend}{hint}", entry.name, deck.name));
            continue;
        };
        let needed = std::iter::once("type").chain(STATS);
        let missing: Vec<&str> = needed.filter(|field| card.is_unknown(field)).collect();
        if card.kind() == Some("sector") {
            report(format!("{}: a sector cannot be played from a deck; remove it", card.name));
        } else if !missing.is_empty() {
            report(format!("{}: fill in its {}", card.name, listed(&missing, "and")));
        }
        cards.extend(std::iter::repeat_n(card, (entry.count as usize).min(MAX_DECK)));
    }
    cards.sort_by_key(|card| &card.id);
    cards
}

fn chosen_planets<'a>(pool: &'a Pool, wanted: Option<&str>) -> Result<Vec<(&'a str, Vec<&'a Card>)>, String> {
    let mut all = sectors_by_planet(pool).into_iter();
    let Some(wanted) = wanted else {
        let complete: Vec<_> =
            all.filter(|(name, sectors)| planet_fault(name, sectors).is_none()).take(u8::MAX.into()).collect();
        return if complete.is_empty() {
            Err("there is no planet: import three sectors that name one".to_owned())
        } else {
            Ok(complete)
        };
    };
    let unknown = || format!("no planet is called \"{wanted}\"; choose {}", listed(&planets(pool), "or"));
    let (name, sectors) = all.find(|(name, _)| same_name(name, wanted)).ok_or_else(unknown)?;
    planet_fault(name, &sectors).map_or(Ok(vec![(name, sectors)]), Err)
}

struct Builder<'a> {
    matchup: Matchup,
    reading: &'a Reading,
    /// A Dummy's cards are told apart, because their command lines are blank.
    faces: HashMap<(&'a CardId, bool), Face>,
    unique_names: Vec<String>,
    placed: Vec<(CardRef, &'a Card, Face)>,
}

impl<'a> Builder<'a> {
    fn new(pool: &Pool, role: Option<Role>, passive: bool, reading: &'a Reading) -> Self {
        let blank = |_| Face {
            id: usize::MAX,
            unique_name: usize::MAX,
            kind: Kind::Unit,
            stats: [0; 6],
            text: Text::default(),
        };
        let matchup = Matchup {
            deck_sizes: ByPlayer::default(),
            shuffle_keys: ByPlayer::default(),
            cards: Box::new(std::array::from_fn(blank)),
            scripts: Vec::new(),
            statics: Vec::new(),
            planets: Vec::new(),
            role,
            passive,
            ignored: Vec::new(),
            lone_battle: None,
            ids: Vec::new(),
            wordings: Vec::new(),
            reader: Reader::new(pool),
            kinds: Default::default(),
            labelled: Vec::new(),
            timed: Default::default(),
            own_statics: Default::default(),
            auras: Default::default(),
            reaches: Vec::new(),
            bans: EnumSet::empty(),
            awaiting: Default::default(),
        };
        Self { matchup, reading, faces: HashMap::new(), unique_names: Vec::new(), placed: Vec::new() }
    }

    fn add_deck(&mut self, player: Player, cards: &[&'a Card]) {
        let passive = self.matchup.passive && player == Player::Second;
        self.matchup.deck_sizes[player] = cards.len() as u8;
        for copies in cards.chunk_by(|one, other| one.id == other.id) {
            let key = copies[0].id.as_str().bytes().fold(0, |key, byte| scrambled(key ^ u64::from(byte)));
            self.matchup.shuffle_keys[player].extend((0..copies.len() as u64).map(|copy| scrambled(key ^ copy)));
        }
        for (&card, number) in cards.iter().zip(0..) {
            let face = self.faces.get(&(&card.id, passive)).cloned().unwrap_or_else(|| self.face(card, passive));
            self.faces.insert((&card.id, passive), face.clone());
            self.placed.push((CardRef::new(player, number), card, face));
        }
    }

    fn face(&mut self, card: &Card, passive: bool) -> Face {
        let kind = match card.kind() {
            Some("asset") => Kind::Asset,
            Some("ship") => Kind::Ship,
            _ => Kind::Unit,
        };
        let has = |field: &str| {
            kind == Kind::Unit || field == "die" || kind == Kind::Asset && matches!(field, "flags" | "armor")
        };
        let stats = STATS.map(|field| if has(field) { small(card.number(field)) } else { 0 });

        let name = fold(card.text("unique_name").unwrap_or(&card.name));
        let name = if card.text("unique_name").is_some() { &name } else { name.split(" and ").next().unwrap_or(&name) };
        let unique_name = self.unique_names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.unique_names.push(name.to_owned());
            self.unique_names.len() - 1
        });
        let places = if passive { &Place::BOTH[..1] } else { &Place::BOTH };
        self.matchup.ids.push(card.id.clone());
        Face { id: self.faces.len(), unique_name, kind, stats, text: self.text(card, places) }
    }

    fn sector(&mut self, card: &Card) -> Sector {
        Sector {
            card: card.id.clone(),
            name: card.name.clone(),
            wording: Place::Ability.text_of(card).unwrap_or_default().to_owned(),
            requirement: small(card.number("requirement")),
            text: self.text(card, &[Place::Ability]),
            reach: Reach::default(),
        }
    }

    fn text(&mut self, card: &Card, places: &[Place]) -> Text {
        let mut text = Text::default();
        let first_static = self.matchup.statics.len() as u16;
        for &place in places {
            let reading = self.matchup.reader.read(card, place);
            let first_script = self.matchup.scripts.len() as u16;
            // A box with several abilities to play does not say which of its words are whose.
            let timed = reading.abilities.iter().filter(|it| matches!(it, Ability::Timed(_))).count();
            let whole = place.text_of(card).filter(|_| timed + reading.misread.len() == 1);
            for (index, ability) in reading.abilities.into_iter().enumerate() {
                if self.reading.leaves_out(card, place, index) {
                    let text = whole.map_or_else(|| self.matchup.reader.describe(&ability), str::to_owned);
                    let message = "The game began without it.".to_owned();
                    let ignored = IgnoredAbility { name: card.name.clone(), field: place, text, message };
                    if !self.matchup.ignored.contains(&ignored) {
                        self.matchup.ignored.push(ignored);
                    }
                    continue;
                }
                if matches!(ability, Ability::Timed(_)) {
                    self.matchup
                        .wordings
                        .push(whole.map_or_else(|| self.matchup.reader.describe(&ability), str::to_owned));
                }
                match ability {
                    Ability::Keyword(_) => {}
                    Ability::Static(ability) => self.matchup.statics.push(Standing {
                        aspects: Aspect::bits(&ability.grants),
                        ability,
                        sure: None,
                    }),
                    Ability::Timed(ability) => self.matchup.scripts.push(Script::new(ability, place)),
                }
            }
            text.scripts[place as usize] = first_script..self.matchup.scripts.len() as u16;
            for (offset, script) in self.matchup.scripts[first_script.into()..].iter().enumerate() {
                text.by_moment[place as usize][script.moment as usize] |= 1 << offset;
            }

            let unknown = (card.is_unknown(place.field()) && place.text_of(card).is_none())
                .then(|| ("?".to_owned(), "The text is unknown, so the card was played without it.".to_owned()));
            for (text, message) in
                reading.misread.into_iter().map(|misread| (misread.text, misread.message)).chain(unknown)
            {
                let ignored = IgnoredAbility { name: card.name.clone(), field: place, text, message };
                if !self.matchup.ignored.contains(&ignored) {
                    self.matchup.ignored.push(ignored);
                }
            }
        }
        text.moments = text.scripts[Place::Ability as usize]
            .clone()
            .map(|id| self.matchup.scripts[usize::from(id)].moment)
            .collect();
        text.statics = first_static..self.matchup.statics.len() as u16;
        text
    }

    /// Fills in the sets that let the rules skip the cards that have nothing to say.
    fn finish(self) -> Matchup {
        let Self { mut matchup, placed, .. } = self;
        let used = placed.iter().map(|(card, ..)| card.index() + 1).max().unwrap_or(0);
        matchup.labelled = vec![CardSet::EMPTY; matchup.reader.labels().len()];
        let mut labels: HashMap<usize, Vec<Label>> = HashMap::new();
        for (card, printed, face) in placed {
            let with_its_kind =
                (0..8).zip(&mut matchup.kinds).filter(|(bits, _)| EnumSet::<Kind>::from_u8(*bits).contains(face.kind));
            with_its_kind.for_each(|(_, cards)| cards.insert(card));
            let own = labels.entry(face.id).or_insert_with(|| Label::all_on(printed));
            let sets = matchup.labelled.iter_mut().zip(matchup.reader.labels());
            sets.filter(|(_, label)| own.contains(label)).for_each(|(set, _)| set.insert(card));
            for script in face.text.scripts.iter().cloned().flatten().map(|id| &matchup.scripts[usize::from(id)]) {
                matchup.timed[script.moment as usize][script.place as usize].insert(card);
                if let Timing::Reaction { trigger, .. } = &script.ability.timing {
                    trigger
                        .deeds
                        .iter()
                        .for_each(|deed| matchup.awaiting[deed as usize][script.place as usize].insert(card));
                }
            }
            for ability in face.text.statics.clone().map(|id| &matchup.statics[usize::from(id)].ability) {
                let sources = if ability.subject.is_some() { &mut matchup.auras } else { &mut matchup.own_statics };
                ability.grants.iter().flat_map(Aspect::all_of).for_each(|aspect| sources[aspect.index()].insert(card));
            }
            matchup.cards[card.index()] = face;
        }
        matchup.foresee(used);
        matchup
    }
}

/// The manifest keeps these numbers below 100.
fn small(number: Option<i64>) -> u8 {
    number.unwrap_or(0).clamp(0, u8::MAX.into()) as u8
}
