//! Reads each card of a matchup once, and indexes its numbers and abilities.

use super::{face::STATS, unread::opening_of, *};
use crate::run::scrambled;
use muster_card_data::{
    Card, PrintedStat,
    language::{
        Label, RemarkKind,
        tree::{Ability, MAX_ABILITIES, Stat, Timed, Timing},
        {self},
    },
    text::fold,
};
use std::{borrow::Cow, collections::HashMap};

/// A stat printed as an X that the card does not define is the player's to pick, and more is never worse.
const FREE_X: u8 = 6;

pub(super) struct Builder<'a> {
    matchup: Matchup,
    reading: &'a Reading,
    already_read: &'a ReadCards,
    faces: Vec<(&'a Card, Face)>,
    /// A Dummy's cards are told apart, because their command lines are blank.
    face_ids: HashMap<(&'a CardId, bool), usize>,
    names: HashMap<String, u16>,
    /// Each physical card, with the place of its face.
    placed: Vec<(CardRef, usize)>,
    sectors: Vec<&'a Card>,
}

impl<'a> Builder<'a> {
    pub fn new(already_read: &'a ReadCards, role: Option<Role>, passive: bool, reading: &'a Reading) -> Self {
        let matchup = Matchup {
            deck_sizes: ByPlayer::default(),
            shuffle_keys: ByPlayer::default(),
            command_mixes: ByPlayer::default(),
            cards: Box::new(std::array::from_fn(|_| Face::blank())),
            scripts: Vec::new(),
            statics: Vec::new(),
            rules: Vec::new(),
            payments: Vec::new(),
            stat_roll: ScriptId::default(),
            planets: Vec::new(),
            role,
            passive,
            ignored: Vec::new(),
            plays_by_hand: ByPlayer([0, 1].map(|seat| reading.by_hand.get(seat) == Some(&true))),
            lone_battle: None,
            ids: Vec::new(),
            wordings: Vec::new(),
            reader: already_read.reader.clone(),
            is_from_release_1: reading.first_tree_only,
            kinds: Default::default(),
            labelled: Vec::new(),
            timed: Default::default(),
            own_statics: Default::default(),
            own_bans: Default::default(),
            statics_on_others: Default::default(),
            reaches: Vec::new(),
            versus_opponents: Vec::new(),
            changeable_labels: Vec::new(),
            bans: EnumSet::empty(),
            awaiting: Default::default(),
            awaited: EnumSet::empty(),
            rule_sources: CardSet::EMPTY,
            restricting: CardSet::EMPTY,
            with_rolled_stats: CardSet::EMPTY,
            shared: CardSet::EMPTY,
            mechanisms: EnumSet::empty(),
        };
        Self {
            matchup,
            reading,
            already_read,
            faces: Vec::new(),
            face_ids: HashMap::new(),
            names: HashMap::new(),
            placed: Vec::new(),
            sectors: Vec::new(),
        }
    }

    pub fn add_deck(&mut self, player: Player, cards: &[&'a Card]) {
        let passive = self.matchup.passive && player == Player::Second;
        self.matchup.deck_sizes[player] = cards.len() as u8;
        for copies in cards.chunk_by(|one, other| one.id == other.id) {
            let key = copies[0]
                .id
                .as_str()
                .bytes()
                .fold(0, |key, byte| scrambled(key ^ u64::from(byte)));
            self.matchup.shuffle_keys[player].extend((0..copies.len() as u64).map(|copy| scrambled(key ^ copy)));
        }
        for (&card, number) in cards.iter().zip(0..) {
            let face = self
                .face_ids
                .get(&(&card.id, passive))
                .copied()
                .unwrap_or_else(|| self.add_face(card, passive));
            self.placed.push((CardRef::new(player, number), face));
        }
    }

    pub fn add_planet(&mut self, name: &str, cards: [&'a Card; 3]) {
        self.sectors.extend(cards);
        let sectors = cards.map(|card| Sector {
            card: card.id.clone(),
            name: card.name.clone(),
            wording: Place::Ability.text_of(card).unwrap_or_default().to_owned(),
            requirement: clamp_to_u8(card.number("requirement").unwrap_or(0)),
            labels: Vec::new(),
            text: self.text(card, &[Place::Ability]).text,
            reach: Reach::default(),
        });
        self.matchup.planets.push(Planet {
            name: name.to_owned(),
            sectors,
        });
    }

    fn add_face(&mut self, card: &'a Card, passive: bool) -> usize {
        let kind = match card.kind() {
            Some("asset") => Kind::Asset,
            Some("ship") => Kind::Ship,
            _ => Kind::Unit,
        };
        let name = fold(&card.name);
        let unique_name = match card.text("unique_name") {
            Some(given) => fold(given),
            None => name.split(" and ").next().unwrap_or_default().to_owned(),
        };
        let places = if passive { &Place::BOTH[..1] } else { &Place::BOTH };
        let IndexedBox { text, may_define_x } = self.text(card, places);
        let id = self.faces.len();
        let mut face = Face {
            id: id as u16,
            name: self.number_of(name),
            unique_name: self.number_of(unique_name),
            kind,
            text,
            ..Face::blank()
        };
        for stat in STATS.into_iter().filter(|&stat| has_stat(kind, stat)) {
            face.stats[stat as usize] = match PrintedStat::of(card, stat.field()) {
                Some(PrintedStat::Number(number)) => clamp_to_u8(number),
                Some(PrintedStat::Roll { plus }) => {
                    face.rolls[stat as usize] = Some(plus as i8);
                    clamp_to_u8(i64::from(LIKELY_D6) + plus)
                }
                Some(PrintedStat::X) if !may_define_x => FREE_X,
                _ => 0,
            };
        }
        self.matchup.ids.push(card.id.clone());
        self.face_ids.insert((&card.id, passive), id);
        self.faces.push((card, face));
        id
    }

    fn number_of(&mut self, name: String) -> u16 {
        let next = self.names.len() as u16;
        *self.names.entry(name).or_insert(next)
    }

    fn text(&mut self, card: &Card, places: &[Place]) -> IndexedBox {
        let mut text = Text::default();
        let mut may_define_x = false;
        let first_static = self.matchup.statics.len() as u16;
        let first_rule = self.matchup.rules.len() as u16;
        for &place in places {
            let reading = match self.already_read.get(card, place) {
                Some(reading) => Cow::Borrowed(reading),
                None => Cow::Owned(self.matchup.reader.read(card, place)),
            };
            let first_script = self.matchup.scripts.len();
            if place == Place::Ability {
                may_define_x = !reading.misread.is_empty()
                    || reading
                        .abilities
                        .iter()
                        .any(|ability| matches!(ability, Ability::StatX(_)));
            }
            let unplayed = self.index_box(card, place, &reading);
            if self.matchup.plays_by_hand.0.contains(&true) {
                let room = MAX_ABILITIES.saturating_sub(self.matchup.scripts.len() - first_script);
                unplayed
                    .iter()
                    .take(room)
                    .for_each(|words| self.offer_by_hand(card, place, words));
            }
            text.set_scripts(place, &self.matchup.scripts, first_script);
        }
        text.statics = first_static..self.matchup.statics.len() as u16;
        text.rules = first_rule..self.matchup.rules.len() as u16;
        text.has_abilities = !text.moments.is_empty() || !text.statics.is_empty() || !text.rules.is_empty();
        IndexedBox { text, may_define_x }
    }

    /// Returns the text of each ability that is not played.
    fn index_box(&mut self, card: &Card, place: Place, reading: &language::Reading) -> Vec<String> {
        let mut unplayed = Vec::new();
        let printed = place.text_of(card).unwrap_or_default();
        let is_too_new = |index| self.is_too_new(reading, index) && !self.reading.keeps(card, place, index);
        let too_new: Vec<bool> = (0..reading.abilities.len()).map(is_too_new).collect();
        for (index, ability) in reading.abilities.iter().enumerate() {
            let own_words = &printed[reading.spans[index].clone()];
            if self.reading.leaves_out(card, place, index) || too_new[index] {
                self.ignore(card, place, own_words, "The game began without it.");
                unplayed.push(own_words.to_owned());
            } else if !self.matchup.has_room_for_grants_of(ability) {
                let message = format!("The cards of one game can grant {MAX_GRANTED} different abilities at most.");
                self.ignore(card, place, own_words, &message);
                unplayed.push(own_words.to_owned());
            } else if let Ability::Timed(timed) = ability {
                let first = if self.reading.first_tree_only {
                    self.first_wording(printed, reading, index)
                } else {
                    None
                };
                let wording = first.unwrap_or_else(|| own_words.to_owned());
                self.matchup.add_script(Script::new(timed.clone(), place), wording);
            } else {
                self.index_always_on(card, ability);
            }
        }
        for misread in &reading.misread {
            self.ignore(card, place, &misread.text, &misread.message);
            unplayed.push(misread.text.clone());
        }
        if card.is_unknown(place.field()) && place.text_of(card).is_none() {
            self.ignore(
                card,
                place,
                "?",
                "The text is unknown, so the card was played without it.",
            );
        }
        unplayed
    }

    fn offer_by_hand(&mut self, card: &Card, place: Place, text: &str) {
        if let Some(opening) = opening_of(&mut self.matchup.reader, text, place, card.kind() == Some("sector")) {
            self.matchup
                .add_script(Script::by_hand(opening, place), text.to_owned());
        }
    }

    fn index_always_on(&mut self, card: &Card, ability: &Ability) {
        let ability = match ability {
            Ability::Keyword(_) | Ability::Timed(_) => return,
            Ability::Rule(rule) => return self.matchup.rules.push(rule.clone()),
            Ability::Static(ability) => ability.clone(),
            Ability::StatX(amount) => {
                let is_x = |stat: &Stat| PrintedStat::of(card, stat.field()) == Some(PrintedStat::X);
                let set = |stat| Grant::Set {
                    stat,
                    amount: amount.clone(),
                    only_lowers: false,
                };
                let grants = STATS.into_iter().filter(is_x).map(set).collect();
                Static {
                    subject: None,
                    grants,
                    condition: None,
                    x: None,
                }
            }
        };
        self.matchup.statics.push(IndexedStatic {
            aspects: Aspect::bits(&ability.grants),
            ability,
            fixed_subjects: None,
            fixed: None,
        });
    }

    /// Whether the game is one of release 1, which cannot have read this ability.
    fn is_too_new(&self, reading: &language::Reading, index: usize) -> bool {
        if !self.reading.first_tree_only {
            return false;
        }
        let is_corrected = reading
            .remarks
            .iter()
            .any(|remark| remark.ability == index && remark.kind == RemarkKind::Correction);
        is_corrected || !self.matchup.reader.fits_first_tree(&reading.abilities[index])
    }

    /// Release 1 quoted the whole box if it held one ability to play and nothing unread, and else gave its read-back.
    fn first_wording(&self, printed: &str, reading: &language::Reading, index: usize) -> Option<String> {
        let counts =
            |other: &usize| matches!(reading.abilities[*other], Ability::Timed(_)) || self.is_too_new(reading, *other);
        if (0..reading.abilities.len()).filter(counts).count() + reading.misread.len() == 1 {
            return Some(printed.to_owned());
        }
        self.matchup.reader.first_description(&reading.abilities[index])
    }

    fn ignore(&mut self, card: &Card, field: Place, text: &str, message: &str) {
        let ignored = IgnoredAbility {
            name: card.name.clone(),
            field,
            text: text.to_owned(),
            message: message.to_owned(),
        };
        if !self.matchup.ignored.contains(&ignored) {
            self.matchup.ignored.push(ignored);
        }
    }

    /// Fills in the sets that let the rules skip cards without a relevant ability.
    pub fn finish(self) -> Matchup {
        let Self {
            mut matchup,
            mut faces,
            placed,
            sectors,
            ..
        } = self;
        matchup.add_derived_scripts(faces.iter_mut().map(|(_, face)| &mut face.text));

        let labels_on = |card: &Card| -> Vec<usize> {
            let own = Label::all_on(card);
            let known = matchup.reader.labels().iter().enumerate();
            known
                .filter(|(_, label)| label.is_among(&own))
                .map(|(index, _)| index)
                .collect()
        };
        let face_labels: Vec<_> = faces.iter().map(|(card, _)| labels_on(card)).collect();
        let sector_labels: Vec<_> = sectors.into_iter().map(labels_on).collect();
        for (sector, labels) in matchup
            .planets
            .iter_mut()
            .flat_map(|planet| &mut planet.sectors)
            .zip(sector_labels)
        {
            sector.labels = labels;
        }
        matchup.labelled = vec![CardSet::EMPTY; matchup.reader.labels().len()];
        for &(card, face) in &placed {
            face_labels[face]
                .iter()
                .for_each(|&label| matchup.labelled[label].insert(card));
            matchup.place(card, faces[face].1.clone());
        }
        matchup.find_mechanisms();
        matchup.command_mixes = ByPlayer(Player::BOTH.map(|player| matchup.find_command_mix(player)));
        matchup.precompute(placed.iter().map(|(card, _)| card.index() + 1).max().unwrap_or(0));
        matchup
    }
}

struct IndexedBox {
    text: Text,
    /// The ability box defines X, or holds text that is not understood and so might.
    may_define_x: bool,
}

impl Matchup {
    fn place(&mut self, card: CardRef, face: Face) {
        for (bits, cards) in (0..8).zip(&mut self.kinds) {
            if EnumSet::<Kind>::from_u8(bits).contains(face.kind) {
                cards.insert(card);
            }
        }
        for script in face
            .text
            .scripts
            .iter()
            .cloned()
            .flatten()
            .map(|id| &self.scripts[usize::from(id)])
        {
            let Timed {
                timing,
                for_either_player,
                ..
            } = &script.ability;
            self.timed[script.moment as usize][script.place as usize].insert(card);
            if let Timing::Reaction { trigger, .. } = timing {
                trigger
                    .deeds
                    .iter()
                    .for_each(|deed| self.awaiting[deed as usize][script.place as usize].insert(card));
            }
            if *for_either_player && script.place == Place::Ability {
                self.shared.insert(card);
            }
        }
        for ability in face
            .text
            .statics
            .clone()
            .map(|id| &self.statics[usize::from(id)].ability)
        {
            let sources = if ability.subject.is_some() {
                &mut self.statics_on_others
            } else {
                &mut self.own_statics
            };
            ability
                .grants
                .iter()
                .flat_map(Aspect::all_of)
                .for_each(|aspect| sources[aspect.index()].insert(card));
            for grant in &ability.grants {
                if let Grant::Forbid(bans) = grant
                    && ability.subject.is_none()
                {
                    bans.iter().for_each(|ban| self.own_bans[ban as usize].insert(card));
                }
            }
        }
        // A rolled stat, like one that the card's own ability changes, cannot be read off its face.
        for stat in STATS.into_iter().filter(|&stat| face.roll(stat).is_some()) {
            self.own_statics[Aspect::Stat(stat).index()].insert(card);
            self.with_rolled_stats.insert(card);
        }
        if face.text.has_rules() {
            self.rule_sources.insert(card);
        }
        if self.may_restrict(&face.text) {
            self.restricting.insert(card);
        }
        self.cards[card.index()] = face;
    }
}

fn has_stat(kind: Kind, stat: Stat) -> bool {
    match kind {
        Kind::Unit => true,
        Kind::Asset => matches!(stat, Stat::Flags | Stat::Armor | Stat::Die),
        Kind::Ship => stat == Stat::Die,
    }
}

/// The manifest keeps these numbers below 100.
fn clamp_to_u8(number: i64) -> u8 {
    number.clamp(0, u8::MAX.into()) as u8
}
