//! Descriptions of cards: "your charging infantry units with armor 3 or less".

use super::Cursor;
use crate::ability::{Label, token::joined, tree::*};
use enumset::EnumSet;

/// Words that are never taken for a keyword that no card has: the language's own, and those that suggest a rule
/// which it does not have.
const RESERVED: &str = "a active add adjacent after all also and another any armor as assault asset at attack attacked \
    be before best block blocked both but by cannot card charge charged choose chosen closest command damage damaged \
    deal deck deployed destroy destroyed die different discard discarded do down draw each either else enemy equal \
    every except extra face fastest fewer fewest firepower first flag fleet for friendly from gain get give greater \
    greatest hand have here highest if in infiltrate infiltrated into is it its largest last least less lock lose \
    lowest may more most must named nearest new next no non not of on only or other otherwise own per pile play \
    played player put rallied rally random remaining return roll same sector ship shoot shot slowest smallest speed \
    strongest surviving take target targeted than that the their them then they this those to top toughest \
    unblocked unit unless unlimited unlocked until up vs weakest when where which while who with without worst \
    wounded x you your";

const MAX_KEYWORD_WORDS: usize = 5;

/// The adjectives before a noun, and the noun.
struct Phrase {
    kinds: EnumSet<Kind>,
    qualities: Vec<Quality>,
}

impl Cursor<'_> {
    pub(super) fn filter(&mut self, zone: Zone) -> Option<Filter> {
        let mut filter = Filter::cards(zone, self.attempt(Self::possessive));
        let first = self.phrase(&mut filter.owner)?;
        let mut others = Vec::new();
        while let Some(phrase) = self.attempt(Self::further_phrase) {
            others.push(phrase);
        }
        let named = others.iter().fold(first.kinds, |kinds, phrase| kinds | phrase.kinds);
        if others.iter().all(|phrase| phrase.qualities.is_empty()) {
            filter.qualities = first.qualities;
        } else {
            let option = |phrase: Phrase| {
                let kinds = if phrase.kinds.is_empty() { EnumSet::all() } else { phrase.kinds };
                Quality::All([vec![Quality::Kind(kinds)], phrase.qualities].concat())
            };
            filter.qualities.push(Quality::Any(std::iter::once(first).chain(others).map(option).collect()));
        }
        while self.attempt(|p| p.afterword(&mut filter)).is_some() {}
        // "Card" in play leaves ships out: only what names them affects them.
        filter.kinds = match filter.zone {
            _ if !named.is_empty() => named,
            Zone::Play if filter.kinds != Kind::Ship => Kind::Unit | Kind::Asset,
            _ => filter.kinds,
        };
        Some(filter)
    }

    pub(super) fn possessive(&mut self) -> Option<Who> {
        let who = self.pick(&[("your|the? enemy 's", Who::Enemy), ("your own?", Who::You)]);
        who.or_else(|| {
            self.eat_any(&["their or their own?", "their own?"]).then(|| self.context.they.unwrap_or(Who::You))
        })
    }

    /// The second half of "units or assets".
    fn further_phrase(&mut self) -> Option<Phrase> {
        self.eat_any(&[",? or|and", ","]).then_some(())?;
        // A phrase with an owner of its own is a second target, not more of this one.
        self.phrase(&mut Some(Who::You))
    }

    fn phrase(&mut self, owner: &mut Option<Who>) -> Option<Phrase> {
        let mut qualities = Vec::new();
        let mut last_keyword = None;
        loop {
            if owner.is_none() {
                *owner = self.pick(&[("enemy", Who::Enemy), ("friendly", Who::You)]);
            }
            let start = self.at;
            let Some(options) = self.separated(&[",? or|and", ",", "/"], Self::adjective) else { break };
            last_keyword = options.iter().map(|option| self.keyword_kinds(option)).collect::<Option<Vec<_>>>();
            let only_commas =
                self.tokens[start..self.at].iter().all(|token| !matches!(token.stem.as_str(), "or" | "and" | "/"));
            let all_negative = options.iter().all(|option| matches!(option, Quality::Not(_)));
            if only_commas || all_negative { qualities.extend(options) } else { qualities.push(Quality::Any(options)) }
        }
        let noun = self.expect("unit, asset, ship or card", |p| {
            p.pick(&[
                ("unit card?", Kind::Unit.into()),
                ("asset card?", Kind::Asset.into()),
                ("ship card?", Kind::Ship.into()),
                ("card", EnumSet::empty()),
            ])
        });
        // A keyword that some card has may stand in for the noun: "an enemy dreadnought".
        let kinds = noun.or_else(|| {
            let kinds: EnumSet<Kind> = last_keyword?.into_iter().collect();
            Some(if kinds == Kind::Ship { kinds } else { Kind::Unit | Kind::Asset })
        })?;
        Some(Phrase { kinds, qualities })
    }

    /// The types of card that have a quality, if it is a keyword in use.
    fn keyword_kinds(&self, quality: &Quality) -> Option<EnumSet<Kind>> {
        match quality {
            Quality::Not(inner) => self.keyword_kinds(inner),
            Quality::Label(id) => match self.reader.label(*id) {
                Label::Keyword(keyword) => self.reader.keywords.get(keyword).copied(),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn adjective(&mut self) -> Option<Quality> {
        if self.eat("non -?") {
            return self.attempt(Self::adjective).map(Quality::negated);
        }
        self.first(&[
            |p| p.keyword_of_length(2).map(Quality::Label),
            Self::state,
            |p| p.pick(&[("other", Quality::Other), ("flag", has_flags())]),
            |p| {
                let side = ["loyalist", "traitor", "unaligned"].into_iter().find(|side| p.eat(side))?;
                Some(Quality::Label(p.reader.intern(Label::Side(side.to_owned()))))
            },
            |p| p.known_keyword().map(Quality::Label),
            |p| p.unheard_keyword("unit|asset|ship|card|or|and|,").map(Quality::Label),
        ])
    }

    /// A position, or a part in an attack.
    pub(super) fn state(&mut self) -> Option<Quality> {
        self.pick(&[
            ("ready", Quality::Position(Position::Ready)),
            ("charging", Quality::Position(Position::Charging)),
            ("locked", Quality::Position(Position::Locked)),
            ("unlocked", Quality::Position(Position::Locked).negated()),
            ("attacking", Quality::Role(Role::Attacking)),
            ("shooting", Quality::Role(Role::Shooting)),
            ("assaulting", Quality::Role(Role::Assaulting)),
            ("defending", Quality::Role(Role::Defending)),
            ("being attacked", Quality::Role(Role::Defending)),
            ("blocking", Quality::Role(Role::Blocking)),
        ])
    }

    pub(super) fn known_keyword(&mut self) -> Option<LabelId> {
        // A card may well carry the keyword "Ship", but here the word is the noun.
        let is_noun = self.sees(|p| p.need("unit|asset|ship|card|enemy"));
        self.keyword_of_length(if is_noun { 2 } else { 1 })
    }

    /// The longest keyword in use that comes next and has at least `least` words.
    fn keyword_of_length(&mut self, least: usize) -> Option<LabelId> {
        let ahead = &self.tokens[self.at..];
        let lengths = (least..=MAX_KEYWORD_WORDS.min(ahead.len())).rev();
        let (length, keyword) = lengths
            .map(|length| (length, joined(&ahead[..length])))
            .find(|(_, words)| self.reader.keywords.contains_key(words))?;
        self.at += length;
        Some(self.reader.intern(Label::Keyword(keyword)))
    }

    /// Words that no card has as a keyword, taken for one because of what follows them.
    fn unheard_keyword(&mut self, followed_by: &str) -> Option<LabelId> {
        let start = self.at;
        while self.peek().is_some_and(|token| token.is_word() && !RESERVED.split(' ').any(|word| word == token.stem))
            && self.at - start < 3
            && (self.at == start || !self.sees(Self::state))
        {
            self.at += 1;
        }
        // "assault" is a stat, but "assault unit" can only be a keyword.
        let _ = self.at == start && self.eat("assault|command");
        if self.at == start || !self.sees(|p| p.need(followed_by).or_else(|| p.state().map(drop))) {
            self.at = start;
            return None;
        }
        let keyword = joined(&self.tokens[start..self.at]);
        self.context.unheard.push(keyword.clone());
        Some(self.reader.intern(Label::Keyword(keyword)))
    }

    /// A keyword on its own. One that no card has must be called a keyword: "the Veteran keyword".
    pub(super) fn granted_keyword(&mut self) -> Option<LabelId> {
        self.first(&[
            |p| p.need("the? keyword? \"?").and_then(|()| p.known_keyword()).filter(|_| p.eat("\"? keyword|ability?")),
            |p| p.need("the? \"?").and_then(|()| p.any_words("keyword")).filter(|_| p.eat("\"? keyword")),
            |p| p.need("the? keyword \"?").and_then(|()| p.any_words("until")).filter(|_| p.eat("\"?")),
        ])
    }

    fn any_words(&mut self, until: &str) -> Option<LabelId> {
        let ahead = &self.tokens[self.at..];
        let length = ahead.iter().take_while(|token| token.is_word() && token.stem != until).count();
        let plain = ahead[..length].iter().all(|token| !RESERVED.split(' ').any(|word| word == token.stem));
        self.at += length;
        (plain && (1..=3).contains(&length)).then(|| self.reader.intern(Label::Keyword(joined(&ahead[..length]))))
    }

    /// What may follow the noun.
    fn afterword(&mut self, filter: &mut Filter) -> Option<()> {
        if self.eat_any(&["at|in|on this|the current? sector", "in|at this|the battle", "here", "in play"]) {
            return Some(());
        }
        if let Some(owner) = self.pick(&[("that? you control", Who::You), ("that? your|the enemy control", Who::Enemy)])
        {
            filter.owner = Some(owner);
        } else if self.eat("from|at another|any|a|other other|different? sector") {
            filter.zone = Zone::OtherSectors;
        } else if self.eat("from|in") {
            let owner = self.attempt(Self::possessive);
            let places = [
                ("command? hand", Zone::Hand),
                ("discard pile?", Zone::DiscardPile),
                ("deck", Zone::Deck),
                ("fleet area?", Zone::Play),
            ];
            filter.zone = self.pick(&places)?;
            filter.owner = owner.or(filter.owner);
            if filter.zone == Zone::Play {
                filter.kinds = Kind::Ship.into();
            }
        } else {
            filter.qualities.push(self.trailing_quality()?);
        }
        Some(())
    }

    fn trailing_quality(&mut self) -> Option<Quality> {
        if self.eat("other than this unit|asset|ship|card") {
            return Some(Quality::Other);
        }
        if self.eat_any(&[",? except for?", "other than"]) {
            return self.description().map(Quality::negated);
        }
        if self.eat("named|called \"?") {
            let ahead = &self.tokens[self.at..];
            let quoted = self.tokens[self.at - 1].stem == "\"";
            let ends = |stem: &str| {
                if quoted { stem == "\"" } else { [".", ",", ":", "from", "in", "get", "gain", "is"].contains(&stem) }
            };
            let length = ahead.iter().take_while(|token| !ends(&token.stem)).count();
            self.at += length;
            self.eat("\"");
            return (length > 0).then(|| Quality::Label(self.reader.intern(Label::Name(joined(&ahead[..length])))));
        }
        if self.eat("that|which is") {
            return self.description();
        }
        if self.eat("whose") {
            let stat = self.stat()?;
            let (comparison, amount) = self.need("is").and_then(|()| self.comparison())?;
            return Some(Quality::Stat(stat, comparison, amount));
        }
        let without = self.pick(&[
            ("with", false),
            ("that|which have", false),
            ("without", true),
            ("that|which do not have", true),
        ])?;
        let quality = self.possessions()?;
        Some(if without { quality.negated() } else { quality })
    }

    /// What follows "is": `not charging`, `ready or charging`, `an infantry unit`.
    pub(super) fn description(&mut self) -> Option<Quality> {
        let negated = self.eat("not");
        self.eat("a");
        let quality = self.first(&[
            |p| {
                p.phrase(&mut Some(Who::You)).map(|Phrase { kinds, qualities }| {
                    Quality::All(
                        qualities.into_iter().chain((!kinds.is_empty()).then_some(Quality::Kind(kinds))).collect(),
                    )
                })
            },
            |p| p.separated(&["or"], Self::adjective).map(Quality::Any),
        ])?;
        Some(if negated { quality.negated() } else { quality })
    }

    /// What follows "with" or "has": stats and keywords.
    pub(super) fn possessions(&mut self) -> Option<Quality> {
        let options = self.separated(&["or"], |p| p.separated(&["and"], Self::possession).map(Quality::All))?;
        Some(Quality::Any(options))
    }

    /// The "or 2" of "speed 1 or 2".
    fn further_values(&mut self, first: Quality) -> Quality {
        let Quality::Stat(stat, Comparison::Equal, _) = first else { return first };
        let mut values = vec![first];
        while let Some(value) = self.attempt(|p| {
            let value = p.eat_any(&[",? or", ","]).then(|| p.number())??;
            let starts_phrase = p.sees(|p| {
                p.first(&[
                    |p| p.stat().map(drop),
                    |p| p.or_more().map(drop),
                    |p| p.need("of"),
                    |p| p.filter(Zone::Play).map(drop),
                ])
            });
            (!starts_phrase).then_some(value)
        }) {
            values.push(Quality::Stat(stat, Comparison::Equal, Amount::fixed(value)));
        }
        if values.len() == 1 { values.remove(0) } else { Quality::Any(values) }
    }

    fn possession(&mut self) -> Option<Quality> {
        self.expect("a stat with a number, or a keyword", |p| {
            p.first(&[
                |p| {
                    let stat = p.need("a?").and_then(|()| p.stat())?;
                    let second = p.attempt(|p| Some((p.pick(&[("or", true), ("and", false)])?, p.stat()?)));
                    let (comparison, amount) = p.need("value? of?").and_then(|()| p.comparison())?;
                    let first = Quality::Stat(stat, comparison, amount.clone());
                    Some(match second {
                        Some((true, other)) => Quality::Any(vec![first, Quality::Stat(other, comparison, amount)]),
                        Some((false, other)) => Quality::All(vec![first, Quality::Stat(other, comparison, amount)]),
                        None => p.further_values(first),
                    })
                },
                |p| {
                    let comparison = p.need("a?").and_then(|()| p.more_or_less())?;
                    let stat = p.stat()?;
                    let other = p.need("than").and_then(|()| {
                        p.attempt(Self::undiced_value).or_else(|| Some(Amount::of(Quantity::Stat(p.referent()?, stat))))
                    })?;
                    Some(Quality::Stat(stat, comparison, other))
                },
                |p| {
                    let (comparison, amount) = p.how_many()?;
                    let stat = p.stat()?;
                    Some(Quality::Stat(stat, p.attempt(Self::or_more).unwrap_or(comparison), amount))
                },
                |p| p.need("any? flag").map(|()| has_flags()),
                |p| p.granted_keyword().map(Quality::Label),
            ])
        })
    }
}

fn has_flags() -> Quality {
    Quality::Stat(Stat::Flags, Comparison::AtLeast, Amount::fixed(1))
}
