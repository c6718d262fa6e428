//! Parses descriptions of cards: "your charging infantry units at another sector".

use super::{target::Defaults, *};
use crate::language::Label;
use enumset::EnumSet;

/// Reminders that cards with no owner given are both players'.
const BOTH_SIDES: [&str; 7] = [
    ", including yours",
    ", including your own",
    ", both yours and your enemy 's",
    "( including yours )",
    "( including your own? unit|asset|card? )",
    "( including your? enemy 's? unit|asset|card? )",
    "( yours and your enemy 's )",
];

/// The adjectives before a noun, and the noun.
pub(super) struct Phrase {
    /// Empty for "card".
    pub kinds: EnumSet<Kind>,
    pub qualities: Vec<Quality>,
    noun: Noun,
}

#[derive(Clone, Copy, PartialEq)]
enum Noun {
    Plain,
    /// The last keyword stands for the noun: "an enemy dreadnought".
    Keyword,
    CommandCard,
}

impl Phrase {
    /// The phrase as one quality.
    pub fn quality(mut self) -> Quality {
        if !self.kinds.is_empty() {
            self.qualities.push(Quality::Kind(self.kinds));
        }
        Quality::All(self.qualities)
    }
}

/// The same cards as one player's, unless they have been called the other's.
pub(super) fn owned_by(filter: Filter, owner: Who) -> Option<Filter> {
    require(filter.owner != Some(owner.other()))?;
    Some(Filter {
        owner: Some(owner),
        ..filter
    })
}

/// Whether a quality clearly applies to every noun in a list, as "locked" does in "another locked unit or asset".
fn applies_to_every_noun(quality: &Quality) -> bool {
    matches!(
        quality,
        Quality::Position(_) | Quality::Role(_) | Quality::FaceUp | Quality::Other | Quality::Another
    )
}

impl Cursor<'_, '_> {
    /// Cards in `zone`, unless the words name another.
    pub(super) fn filter(&mut self, zone: Zone) -> Option<Filter> {
        let start = self.at;
        let mut filter = Filter::cards(zone, self.attempt(Self::possessive));
        if self.word_before(1) == "the" && self.next_is("discarded|destroyed|drawn") {
            let verb = self.participle()?;
            filter.zone = Zone::Among(self.changed(verb, start)?);
        }
        let has_copies = self.tokens[self.at..].iter().take(4).any(|token| token.stem == "copy");
        let copies = if has_copies {
            self.attempt(|p| p.copies(&filter))
        } else {
            None
        };
        let named = match copies {
            Some(copies) => {
                filter = copies;
                EnumSet::empty()
            }
            None => self.phrases(&mut filter)?,
        };
        self.noun_modifiers(&mut filter);
        let has_position = filter
            .qualities
            .iter()
            .any(|quality| matches!(quality, Quality::Position(_) | Quality::Role(_)));
        if has_position && matches!(filter.zone, Zone::Hand | Zone::Deck | Zone::DiscardPile) {
            return self.refuse(start, "only a card in play is ready, charging, locked or in an attack");
        }
        // "Card" in play leaves ships out: only what names them affects them.
        filter.kinds = match filter.zone {
            _ if !named.is_empty() => named,
            Zone::Play if filter.kinds != Kind::Ship => Kind::Unit | Kind::Asset,
            _ => filter.kinds,
        };
        Some(filter)
    }

    /// Reads words such as `ready copies of that unit`, `copies of an infantry unit from your hand`.
    fn copies(&mut self, outer: &Filter) -> Option<Filter> {
        let mut filter = outer.clone();
        filter.qualities = self.adjectives(&mut filter.owner).0;
        self.need("copy of")?;
        let owner = self
            .context
            .seen
            .filter(|seen| seen.zone == outer.zone)
            .and_then(|seen| seen.owner);
        let pending_before = self.context.pending_choices.len();
        let is_in_play = self.next_is("1|any of your");
        let original = self.one_card(Defaults {
            zone: outer.zone,
            owner,
            chooser: Who::You,
        })?;
        if let Some(source) = self.context.mentions.get(original).map(|mentioned| &mentioned.filter) {
            if self.context.pending_choices.len() > pending_before && source.zone != Zone::Play {
                filter.zone = source.zone;
                filter.owner = source.owner;
            }
            if source.kinds == Kind::Ship {
                filter.kinds = source.kinds;
            }
        }
        // In "a copy of one of your units from your hand", only the copy is in the hand.
        if is_in_play && let Some(Effect::Choose(chosen)) = self.context.pending_choices.last_mut() {
            target::filter_of(chosen)?.zone = Zone::Play;
        }
        filter.qualities.push(Quality::CopyOf(original));
        Some(filter)
    }

    /// Reads the nouns and their adjectives into `filter`, and gives the types of card that they name.
    fn phrases(&mut self, filter: &mut Filter) -> Option<EnumSet<Kind>> {
        let start = self.at;
        let mut first = self.phrase(&mut filter.owner)?;
        if first.noun == Noun::CommandCard {
            filter.zone = Zone::Hand;
        }
        let others = self.attempt(Self::further_phrases).unwrap_or_default();
        let other_kinds: EnumSet<Kind> = others.iter().map(|phrase| phrase.kinds).collect();
        let named = first.kinds | other_kinds;
        if others.iter().all(|phrase| phrase.qualities.is_empty()) {
            let keyword = first
                .qualities
                .last()
                .filter(|quality| matches!(quality, Quality::Label(_)));
            let keyword_kinds = keyword.and_then(|keyword| self.keyword_kinds(keyword));
            let suits_others = keyword_kinds.is_none_or(|kinds| !kinds.is_disjoint(other_kinds));
            if others.is_empty() || first.noun != Noun::Keyword && suits_others {
                if !others.is_empty() && !first.qualities.iter().all(applies_to_every_noun) {
                    self.remark_other_reading(format!(
                        "In \"{}\", the description was taken to hold for each type of card. It could hold for the first only.",
                        self.typed(start)
                    ));
                }
                filter.qualities = first.qualities;
                return Some(named);
            }
            // In "locked vehicle or asset" both are locked, but only the first is a vehicle.
            let own = first.qualities.pop()?;
            filter.qualities = std::mem::replace(&mut first.qualities, vec![own]);
        } else if let Some(place) = first.qualities.iter().position(|quality| *quality == Quality::Other) {
            filter.qualities.push(first.qualities.remove(place));
        }
        let option = |phrase: Phrase| {
            let kinds = if phrase.kinds.is_empty() {
                EnumSet::all()
            } else {
                phrase.kinds
            };
            Quality::All([vec![Quality::Kind(kinds)], phrase.qualities].concat())
        };
        filter
            .qualities
            .push(Quality::Any(std::iter::once(first).chain(others).map(option).collect()));
        Some(named)
    }

    /// The rest of "units, assets or ships". A list ends with "or" or "and", never with a bare comma.
    fn further_phrases(&mut self) -> Option<Vec<Phrase>> {
        // A phrase with an owner of its own is a second target, not more of this one.
        let phrase = |p: &mut Self| p.phrase(&mut Some(Who::You));
        let mut phrases = Vec::new();
        while let Some(listed) = self.after(",", phrase) {
            phrases.push(listed);
        }
        phrases.push(self.after(",? or|and /? or?", phrase)?);
        phrases.extend(self.attempt(Self::further_phrases).unwrap_or_default());
        Some(phrases)
    }

    pub(super) fn possessive(&mut self) -> Option<Who> {
        if let Some(who) = self.pick(&[("your|the|a? enemy 's", Who::Enemy), ("your own?", Who::You)]) {
            return Some(who);
        }
        self.need_any(&["their or their own?", "their own?"])?;
        Some(self.context.they.unwrap_or(Who::Enemy))
    }

    /// The adjectives before a noun, and the types of card that the last of them can stand for.
    fn adjectives(&mut self, owner: &mut Option<Who>) -> (Vec<Quality>, Option<EnumSet<Kind>>) {
        let mut qualities = Vec::new();
        let mut stands_for = None;
        loop {
            if owner.is_none() {
                *owner = self.pick(&[("enemy", Who::Enemy), ("friendly", Who::You)]);
            }
            // In "any vehicle being shot at", the keyword is the noun and the rest comes after it.
            if stands_for.is_some() && self.sees(Self::state) && !self.sees(|p| p.phrase(&mut Some(Who::You))) {
                break;
            }
            let start = self.at;
            let Some(options) = self.separated(&[",? or|and", ",", "/"], Self::adjective) else {
                break;
            };
            stands_for = options.iter().map(|option| self.keyword_kinds(option)).collect();
            let all_negative = options.iter().all(|option| matches!(option, Quality::Not(_)));
            let is_choice = self.tokens[start..self.at]
                .iter()
                .any(|token| matches!(token.stem.as_str(), "or" | "and" | "/"));
            if is_choice && !all_negative {
                qualities.push(Quality::Any(options));
            } else {
                qualities.extend(options);
            }
        }
        (qualities, stands_for)
    }

    pub(super) fn phrase(&mut self, owner: &mut Option<Who>) -> Option<Phrase> {
        let (qualities, stands_for) = self.adjectives(owner);
        let noun = self.expect("unit, asset, ship or card", |p| {
            p.pick(&[
                ("unit card?", (Kind::Unit.into(), Noun::Plain)),
                ("asset card?", (Kind::Asset.into(), Noun::Plain)),
                ("ship card?", (Kind::Ship.into(), Noun::Plain)),
                ("card", (EnumSet::empty(), Noun::Plain)),
                ("command card", (EnumSet::empty(), Noun::CommandCard)),
            ])
        });
        let (kinds, noun) = match noun {
            Some(noun) => noun,
            None if stands_for? == Kind::Ship => (Kind::Ship.into(), Noun::Keyword),
            None => (Kind::Unit | Kind::Asset, Noun::Keyword),
        };
        Some(Phrase { kinds, qualities, noun })
    }

    pub(super) fn adjective(&mut self) -> Option<Quality> {
        if self.eat("non -?") {
            return self.attempt(Self::adjective).map(Quality::negated);
        }
        self.first(&[
            |p| p.keyword_of_length(2).map(Quality::Label),
            Self::state,
            |p| p.need("other|remaining").map(|()| Quality::Other),
            |p| p.need("flag").map(|()| quality::has_flags()),
            Self::relative_speed,
            |p| {
                let is_blocked = p.pick(&[("blocked", true), ("unblocked", false)])?;
                require(p.sees(|p| p.phrase(&mut None)))?;
                let blocked = quality::fighting(Role::Blocking);
                Some(Quality::All(vec![
                    Quality::Role(Role::Attacking),
                    if is_blocked { blocked } else { blocked.negated() },
                ]))
            },
            |p| p.need("faceup").map(|()| Quality::FaceUp),
            |p| p.need("facedown").map(|()| Quality::FaceUp.negated()),
            |p| {
                let side = ["loyalist", "traitor", "unaligned"]
                    .into_iter()
                    .find(|side| p.eat(side))?;
                Some(Quality::Label(p.label(Label::Side(side.to_owned()))))
            },
            |p| p.known_keyword().map(Quality::Label),
            |p| p.attempt_quietly(Self::unknown_keyword).map(Quality::Label),
        ])
    }

    /// The `fastest` of all, or `faster` than the card that it fights.
    fn relative_speed(&mut self) -> Option<Quality> {
        if self.word_before(1) == "the" || self.word_before(1) == "'s" || self.word_before(1) == "your" {
            return self.pick(&[
                ("fastest", Quality::Highest(Stat::Speed)),
                ("slowest", Quality::Lowest(Stat::Speed)),
            ]);
        }
        require(self.follows_attack_word())?;
        let comparison = self.pick(&[("faster", Comparison::More), ("slower", Comparison::Less)])?;
        Some(Quality::ComparedToOpponent(Stat::Speed, comparison))
    }

    /// All that follows the noun.
    pub(super) fn noun_modifiers(&mut self, filter: &mut Filter) {
        while let Some(longer) = self.attempt(|p| p.noun_modifier(filter.clone())) {
            *filter = longer;
        }
        filter
            .qualities
            .sort_by_key(|quality| matches!(quality, Quality::Highest(_) | Quality::Lowest(_)));
    }

    fn noun_modifier(&mut self, mut filter: Filter) -> Option<Filter> {
        let start = self.at;
        let here = [
            "at|in|on this|the current? sector",
            "in|at this|the battle",
            "here",
            "in play",
        ];
        if self.eat_any(&here) || filter.owner.is_none() && self.eat_any(&BOTH_SIDES) {
            return Some(filter);
        }
        if let Some(owner) = self.after("that?", |p| p.before(Self::player, "control")) {
            filter = owned_by(filter, owner)?;
        } else if let Some(zone) = self.attempt(Self::sectors) {
            filter.zone = zone;
        } else if let Some(verb) = self.attempt(Self::done_this_way) {
            filter.zone = Zone::Among(self.changed(verb, start)?);
        } else if self.eat_any(&[
            "revealed|seen in? this|that way",
            "you? revealed",
            "from|in it",
            "from? among them",
        ]) {
            let seen = self.context.seen?;
            filter.zone = seen.zone;
            filter.owner = seen.owner;
        } else if self.eat("remaining|left? from|in") {
            if let Some(owner) = self.attempt(Self::possessive) {
                filter = owned_by(filter, owner)?;
            }
            filter.zone = self.pile()?;
            if filter.zone == Zone::Play {
                filter.kinds = Kind::Ship.into();
            }
        } else {
            filter.qualities.push(self.trailing_quality()?);
        }
        Some(filter)
    }

    pub(super) fn pile(&mut self) -> Option<Zone> {
        self.pick(&[
            ("command? hand", Zone::Hand),
            ("discard pile?", Zone::DiscardPile),
            ("deck", Zone::Deck),
            ("fleet area?", Zone::Play),
        ])
    }

    /// Reads words such as `at another sector`, `at any sector`, `there`.
    fn sectors(&mut self) -> Option<Zone> {
        let zone = self.pick(&[
            ("from|at|in another sector", Zone::OtherSectors),
            (
                "from|at|in any|a|1|all|each|every|the? other|different sector",
                Zone::OtherSectors,
            ),
            ("from any|a sector", Zone::OtherSectors),
            ("from|at|in any|a|all|each|every sector", Zone::AllSectors),
            ("from|at|in that sector", Zone::ChosenSector),
            ("from|at|in the same|chosen sector", Zone::ChosenSector),
            ("there", Zone::ChosenSector),
        ])?;
        require(zone != Zone::ChosenSector || self.context.has_chosen_sector)?;
        Some(zone)
    }
}
