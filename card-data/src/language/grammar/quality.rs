//! What is said of a card after its noun or after "is": "with armor 3 or less", "not charging".

use super::{cursor::is_among, target::Defaults, *};
use crate::language::{Label, token::joined};

pub(super) fn has_flags() -> Quality {
    Quality::Stat(Stat::Flags, Comparison::AtLeast, Amount::fixed(1))
}

/// Is in the attack, against a card with that role.
pub(super) fn fighting(role: Role) -> Quality {
    Quality::Fighting(Box::new(Filter::having(Quality::Role(role))))
}

impl Cursor<'_, '_> {
    /// A position, or a part in an attack.
    pub(super) fn state(&mut self) -> Option<Quality> {
        if self.eat("counterattacking") {
            return Some(Quality::All(vec![Quality::Role(Role::Defending), Quality::Label(LabelId::COUNTERATTACK)]));
        }
        if let Some(role) = self.being_attacked() {
            return Some(Quality::All(vec![Quality::Role(Role::Defending), fighting(role)]));
        }
        if self.eat("unlocked") {
            return Some(Quality::Position(Position::Locked).negated());
        }
        let positions = [("ready", Position::Ready), ("charging", Position::Charging), ("locked", Position::Locked)];
        if let Some(position) = self.pick(&positions) {
            return Some(Quality::Position(position));
        }
        let role = self.pick(&[
            ("attacking", Role::Attacking),
            ("shooting", Role::Shooting),
            ("assaulting", Role::Assaulting),
            ("defending", Role::Defending),
            ("being attacked", Role::Defending),
            ("blocking", Role::Blocking),
        ])?;
        Some(Quality::Role(role))
    }

    /// The attacker's role in `being shot at` or `being assaulted`.
    pub(super) fn being_attacked(&mut self) -> Option<Role> {
        self.pick(&[("being shot at?", Role::Shooting), ("being assaulted", Role::Assaulting)])
    }

    /// `charging`, `not attacking or blocking`.
    pub(super) fn bare_state(&mut self) -> Option<Quality> {
        let negated = self.eat("not");
        let states = Quality::Any(self.separated(&["or"], Self::state)?);
        Some(if negated { states.negated() } else { states })
    }

    pub(super) fn trailing_quality(&mut self) -> Option<Quality> {
        if self.eat_any(&["other than this unit|asset|ship|card", ",? except for? this unit|asset|ship|card"]) {
            return Some(Quality::Other);
        }
        if self.eat_any(&[",? except for?", "other than"]) {
            let excepted = self.attempt(Self::reference).map(Quality::Is).or_else(|| self.description())?;
            return Some(excepted.negated());
        }
        if self.eat("named|called") {
            let name = self.name(".|,|:|from|in|get|gain|is")?;
            return Some(Quality::Label(self.label(Label::Name(name))));
        }
        if let Some(quality) = self.after("that|which is", Self::in_attack).or_else(|| self.attempt(Self::in_attack)) {
            return Some(quality);
        }
        if self.eat("that|which is") {
            return self.description();
        }
        if self.eat("whose") {
            let stat = self.stat()?;
            let (comparison, amount) = self.after("is", Self::comparison)?;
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

    /// A name in quotes, or up to any of the words in `ends`.
    fn name(&mut self, ends: &str) -> Option<String> {
        let quoted = self.eat("\"");
        let ends = if quoted { "\"" } else { ends };
        let ahead = &self.tokens[self.at..];
        let length = ahead.iter().take_while(|token| !is_among(&token.stem, ends)).count();
        self.at += length;
        require(length > 0 && (!quoted || self.eat("\"")))?;
        Some(joined(&ahead[..length]))
    }

    /// `shooting at a vehicle`, `being assaulted`.
    fn in_attack(&mut self) -> Option<Quality> {
        let passive = self.next_is("being");
        require(passive || self.next_is("attacking|shooting|assaulting|blocking"))?;
        let state = self.state()?;
        let link = if passive { "by a|any?" } else { "at? a|any?" };
        let opponent = self.after(link, |p| p.party_or_kind());
        match opponent {
            Some(opponent) => Some(Quality::All(vec![state, Quality::Fighting(Box::new(opponent))])),
            None => passive.then_some(state),
        }
    }

    /// `this unit`, `one of your vehicles`, `infantry`: the cards that another card may meet in an attack.
    pub(super) fn party_or_kind(&mut self) -> Option<Filter> {
        let start = self.at;
        if self.eat("this unit|asset|card") {
            return self.this(start).map(|this| Filter::having(Quality::Is(this)));
        }
        self.eat("a|any|all|1? of?");
        let filter = self.filter(Zone::Play)?;
        require(filter.zone == Zone::Play)?;
        Some(filter)
    }

    /// What follows "is": `not charging`, `ready or charging`, `not a vehicle or a walker`.
    pub(super) fn description(&mut self) -> Option<Quality> {
        let negated = self.eat("not|neither");
        let mut options = vec![self.kind_of_card()?];
        let further = |p: &mut Self| {
            let option = p.kind_of_card()?;
            require(!p.next_is("is|have"))?;
            Some(option)
        };
        while let Some(option) = self.after("or|nor", further) {
            options.push(option);
        }
        let quality = if options.len() == 1 { options.remove(0) } else { Quality::Any(options) };
        Some(if negated { quality.negated() } else { quality })
    }

    fn kind_of_card(&mut self) -> Option<Quality> {
        self.eat("a");
        self.first(&[
            |p| p.phrase(&mut Some(Who::You)).map(filter::Phrase::quality),
            |p| p.separated(&["or"], Self::adjective).map(Quality::Any),
        ])
    }

    /// What follows "with" or "has": stats and keywords.
    pub(super) fn possessions(&mut self) -> Option<Quality> {
        if let Some(stat) = self.after("the highest|greatest|most", Self::stat) {
            return Some(Quality::Highest(stat));
        }
        if let Some(stat) = self.after("the lowest|least|fewest", Self::stat) {
            return Some(Quality::Lowest(stat));
        }
        let options = self.separated(&["or"], |p| p.separated(&["and"], Self::possession).map(Quality::All))?;
        Some(Quality::Any(options))
    }

    fn possession(&mut self) -> Option<Quality> {
        self.expect("a stat with a number, or a keyword", |p| {
            p.first(&[
                Self::stat_then_number,
                Self::stat_beside_another,
                Self::number_then_stat,
                Self::same_as_another,
                Self::part_of_name,
                |p| p.need("any? flag").map(|()| has_flags()),
                |p| p.granted_keyword().map(Quality::Label),
            ])
        })
    }

    /// `a firepower or assault of 4 or more`.
    fn stat_then_number(&mut self) -> Option<Quality> {
        let stat = self.after("a?", Self::stat)?;
        let or = self.after("or", Self::stat);
        let and = if or.is_none() { self.after("and", Self::stat) } else { None };
        let (comparison, amount) = self.after("of?", Self::comparison)?;
        let of = |stat| Quality::Stat(stat, comparison, amount.clone());
        Some(match (or, and) {
            (Some(other), _) => Quality::Any(vec![of(stat), of(other)]),
            (_, Some(other)) => Quality::All(vec![of(stat), of(other)]),
            _ => self.further_values(of(stat)),
        })
    }

    /// The "or 2" of "speed 1 or 2".
    fn further_values(&mut self, first: Quality) -> Quality {
        let Quality::Stat(stat, Comparison::Equal, _) = first else { return first };
        let further = |p: &mut Self| {
            let value = p.number()?;
            let starts_phrase =
                p.next_is("of") || p.sees(Self::stat) || p.sees(Self::or_more) || p.sees(|p| p.filter(Zone::Play));
            require(!starts_phrase)?;
            Some(value)
        };
        let mut values = vec![first];
        while let Some(value) = self.after(",? or", further).or_else(|| self.after(",", further)) {
            values.push(Quality::Stat(stat, Comparison::Equal, Amount::fixed(value)));
        }
        if values.len() == 1 { values.remove(0) } else { Quality::Any(values) }
    }

    /// `more speed than this unit`. With no "than", the card is compared with the one that it fights.
    fn stat_beside_another(&mut self) -> Option<Quality> {
        let comparison = self.after("a?", Self::more_or_less)?;
        let stat = self.stat()?;
        if !self.eat("than") {
            let fights = "shooting|assaulting|attacking|blocking|shoot|attack|blocked|vs";
            require(self.has_read(self.at.saturating_sub(8), fights))?;
            return Some(Quality::ComparedToOpponent(stat, comparison));
        }
        let other = match self.attempt(Self::undiced_value) {
            Some(value) => value,
            None => Amount::of(Quantity::Stat(self.referent()?, stat)),
        };
        Some(Quality::Stat(stat, comparison, other))
    }

    /// `3 or less armor`, `that die number`.
    fn number_then_stat(&mut self) -> Option<Quality> {
        if let Some(stat) = self.after("that", Self::stat) {
            return Some(Quality::Stat(stat, Comparison::Equal, Amount::of(self.that_number()?)));
        }
        let (comparison, amount) = self.how_many()?;
        let stat = self.stat()?;
        Some(Quality::Stat(stat, self.attempt(Self::or_more).unwrap_or(comparison), amount))
    }

    /// `the same speed as this unit`, `the same name as that card`.
    fn same_as_another(&mut self) -> Option<Quality> {
        self.need("the same")?;
        let stat = if self.eat("name") { None } else { Some(self.stat()?) };
        let other = self.after("as", |p| p.one_card(Defaults::in_play(Who::You)))?;
        Some(match stat {
            Some(stat) => Quality::Stat(stat, Comparison::Equal, Amount::of(Quantity::Stat(other, stat))),
            None => Quality::CopyOf(other),
        })
    }

    /// `the word "Squad" in its name`.
    fn part_of_name(&mut self) -> Option<Quality> {
        require(self.eat("the word") || self.next_is("\""))?;
        let words = self.name("in|.")?;
        self.need("in the|its|their card? 's? name|title")?;
        Some(Quality::Label(self.label(Label::PartOfName(words))))
    }
}
