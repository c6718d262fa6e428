//! Parses what is said of a card after its noun or after "is": "with armor 3 or less", "not charging".

use super::{cursor::is_among, mention::MentionedCards, target::Defaults, *};
use crate::language::{Label, token::joined};

pub(super) fn has_flags() -> Quality {
    Quality::Stat(Stat::Flags, Comparison::AtLeast, Amount::fixed(1))
}

/// Makes the quality of being in the attack, against a card with that role.
pub(super) fn fighting(role: Role) -> Quality {
    Quality::Fighting(Box::new(Filter::having(Quality::Role(role))))
}

impl Cursor<'_, '_> {
    /// A position, or a part in an attack.
    pub(super) fn state(&mut self) -> Option<Quality> {
        if self.eat("counterattacking") {
            return Some(Quality::All(vec![
                Quality::Role(Role::Defending),
                Quality::Label(LabelId::COUNTERATTACK),
            ]));
        }
        if let Some(role) = self.being_attacked() {
            return Some(Quality::All(vec![Quality::Role(Role::Defending), fighting(role)]));
        }
        if self.eat("unlocked") {
            return Some(Quality::Position(Position::Locked).negated());
        }
        let positions = [
            ("ready", Position::Ready),
            ("charging", Position::Charging),
            ("locked", Position::Locked),
        ];
        if let Some(position) = self.pick(&positions) {
            return Some(Quality::Position(position));
        }
        let role = self.pick(&[
            ("attacking", Role::Attacking),
            ("shooting", Role::Shooting),
            ("assaulting", Role::Assaulting),
            ("defending", Role::Defending),
            ("being attacked", Role::Defending),
            ("the target of a attack", Role::Defending),
            ("blocking", Role::Blocking),
        ])?;
        Some(Quality::Role(role))
    }

    /// The attacker's role in `being shot at` or `being assaulted`.
    pub(super) fn being_attacked(&mut self) -> Option<Role> {
        self.pick(&[
            ("being shot at?", Role::Shooting),
            ("being assaulted", Role::Assaulting),
            ("the target of a shooting|shot attack?", Role::Shooting),
            ("the target of a assault", Role::Assaulting),
        ])
    }

    /// Reads words such as `charging`, `not attacking or blocking`.
    pub(super) fn bare_state(&mut self) -> Option<Quality> {
        let negated = self.eat("not");
        let states = Quality::Any(self.separated(&["or"], Self::state)?);
        Some(if negated { states.negated() } else { states })
    }

    pub(super) fn trailing_quality(&mut self) -> Option<Quality> {
        if self.eat_any(&[
            "other than this unit|asset|ship|card|1",
            ",? except for? this unit|asset|ship|card|1",
            "( except for? this unit|asset|ship|card|1 )",
            "( other than this unit|asset|ship|card|1 )",
        ]) {
            return Some(Quality::Other);
        }
        if self.eat_any(&[",? except for?", "other than"]) {
            let excepted = self
                .attempt(Self::reference)
                .map(Quality::Is)
                .or_else(|| self.description())?;
            return Some(excepted.negated());
        }
        if self.eat("named|called") {
            let name = self.name(".|,|:|from|in|get|gain|is")?;
            return Some(Quality::Label(self.label(Label::Name(name))));
        }
        if let Some(quality) = self
            .after("that|which is", Self::in_attack)
            .or_else(|| self.attempt(Self::in_attack))
        {
            return Some(quality);
        }
        let speeds = [
            ("that|which? is? faster than", Comparison::More),
            ("that|which? is? slower than", Comparison::Less),
        ];
        if let Some(comparison) = self.pick(&speeds) {
            return Some(Quality::Stat(
                Stat::Speed,
                comparison,
                Amount::of(Quantity::Stat(self.referent()?, Stat::Speed)),
            ));
        }
        if self.eat("that|which is") {
            return self.description();
        }
        if self.eat("whose") {
            let stat = self.stat()?;
            require(self.eat("is|equal") || self.next_is("match"))?;
            let (comparison, amount) = self.comparison()?;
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

    /// Reads words such as `shooting at a vehicle`, `being assaulted`.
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

    /// Reads words such as `this unit`, `one of your vehicles`, `infantry`: the cards that another card may meet in an
    /// attack.
    pub(super) fn party_or_kind(&mut self) -> Option<Filter> {
        if let Some(attackers) = self.attempt(Self::makers_of_attacks) {
            return Some(attackers);
        }
        let start = self.at;
        if self.eat("this unit|asset|card") {
            return self.this(start).map(|this| Filter::having(Quality::Is(this)));
        }
        self.eat("a|any|all|1? of?");
        let filter = self.filter(Zone::Play)?;
        require(filter.zone == Zone::Play)?;
        Some(filter)
    }

    /// Reads words such as `shooting attacks`, `this unit's assaults`: the units that make them.
    pub(super) fn makers_of_attacks(&mut self) -> Option<Filter> {
        let start = self.at;
        self.eat("a|all|any of?");
        let mut is_own = self.eat("this unit 's");
        let owner = self
            .attempt(Self::possessive)
            .or_else(|| self.pick(&[("enemy", Who::Enemy)]));
        let roles = [
            ("shooting|shot attack?", Role::Shooting),
            ("assault attack?", Role::Assaulting),
            ("attack", Role::Attacking),
        ];
        let mut filter = Filter {
            owner,
            ..Filter::having(Quality::Role(self.pick(&roles)?))
        };
        require(!self.sees(|p| p.phrase(&mut None)))?;
        is_own |= self.eat("made? by|from this unit");
        if is_own {
            filter.qualities.push(Quality::Is(self.this(start)?));
        }
        Some(filter)
    }

    /// Reads what follows "is": `not charging`, `ready or charging`, `not a vehicle or a walker`.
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
        let quality = if options.len() == 1 {
            options.remove(0)
        } else {
            Quality::Any(options)
        };
        Some(if negated { quality.negated() } else { quality })
    }

    fn kind_of_card(&mut self) -> Option<Quality> {
        self.eat("a");
        self.first(&[
            |p| p.phrase(&mut Some(Who::You)).map(filter::Phrase::quality),
            |p| p.separated(&["or"], Self::adjective).map(Quality::Any),
        ])
    }

    /// Reads what follows "with" or "has": stats and keywords.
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
                Self::stat_then_card,
                Self::odd_or_even,
                Self::stat_beside_another,
                Self::number_then_stat,
                Self::same_as_another,
                Self::beside_last_card,
                Self::part_of_name,
                |p| p.need("any? flag").map(|()| has_flags()),
                |p| {
                    require(!p.next_is("assault") || p.next_is("assault keyword"))?;
                    p.granted_keyword().map(Quality::Label)
                },
            ])
        })
    }

    /// Reads words such as `a firepower or assault of 4 or more`.
    fn stat_then_number(&mut self) -> Option<Quality> {
        let stat = self.after("a?", Self::stat)?;
        let or = self.after("or", Self::stat);
        let and = if or.is_none() {
            self.after("and", Self::stat)
        } else {
            None
        };
        if or.is_none()
            && and.is_none()
            && let Some(range) = self.after("of?", |p| p.stat_range(stat))
        {
            return Some(range);
        }
        let (comparison, amount) = self.after("of?", Self::comparison)?;
        let of = |stat| Quality::Stat(stat, comparison, amount.clone());
        Some(match (or, and) {
            (Some(other), _) => Quality::Any(vec![of(stat), of(other)]),
            (_, Some(other)) => Quality::All(vec![of(stat), of(other)]),
            _ => self.further_values(of(stat)),
        })
    }

    /// Reads words such as `1-3`, `between 1 and 3`.
    fn stat_range(&mut self, stat: Stat) -> Option<Quality> {
        let joint = if self.eat("between") { "and" } else { "-" };
        let least = Amount::fixed(self.number()?);
        let most = Amount::fixed(self.after(joint, Self::number)?);
        Some(Quality::All(vec![
            Quality::Stat(stat, Comparison::AtLeast, least),
            Quality::Stat(stat, Comparison::AtMost, most),
        ]))
    }

    /// The "or 2" of "speed 1 or 2".
    fn further_values(&mut self, first: Quality) -> Quality {
        let Quality::Stat(stat, Comparison::Equal, _) = first else {
            return first;
        };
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
        if values.len() == 1 {
            values.remove(0)
        } else {
            Quality::Any(values)
        }
    }

    /// Reads words such as `more speed than this unit`. With no "than", the card is compared with the one that it
    /// fights.
    fn stat_beside_another(&mut self) -> Option<Quality> {
        let comparison = self.after("a?", Self::more_or_less)?;
        let stat = self.stat()?;
        if !self.eat("than") {
            require(self.follows_attack_word())?;
            return Some(Quality::ComparedToOpponent(stat, comparison));
        }
        let other = match self.attempt(Self::value_without_roll) {
            Some(value) => value,
            None => Amount::of(Quantity::Stat(self.referent()?, stat)),
        };
        Some(Quality::Stat(stat, comparison, other))
    }

    /// Whether the last few words have set one card against another in an attack.
    pub(super) fn follows_attack_word(&self) -> bool {
        let clause = self.tokens[..self.at]
            .iter()
            .rev()
            .take(8)
            .take_while(|token| !is_among(&token.stem, ".|,|:"));
        clause.into_iter().any(|token| {
            is_among(
                &token.stem,
                "shooting|assaulting|attacking|blocking|shoot|attack|blocked|vs",
            )
        })
    }

    /// Reads words such as `a speed lower than this unit's`.
    fn stat_then_card(&mut self) -> Option<Quality> {
        let stat = self.after("a?", Self::stat)?;
        let comparison = self.before(Self::more_or_less, "than")?;
        let other = self
            .after("that of", Self::referent)
            .or_else(|| self.before(Self::referent, "'s?"))?;
        Some(Quality::Stat(stat, comparison, Amount::of(Quantity::Stat(other, stat))))
    }

    /// Reads words such as `an odd die number`.
    fn odd_or_even(&mut self) -> Option<Quality> {
        let faces = self.pick(&[("a? odd die number?", [1, 3, 5]), ("a? even die number?", [2, 4, 6])])?;
        Some(Quality::Any(
            faces
                .map(|face| Quality::Stat(Stat::Die, Comparison::Equal, Amount::fixed(face)))
                .into(),
        ))
    }

    /// Reads words such as `3 or less armor`, `that die number`.
    fn number_then_stat(&mut self) -> Option<Quality> {
        if let Some(stat) = self.after("that", Self::stat) {
            return Some(Quality::Stat(stat, Comparison::Equal, Amount::of(self.that_number()?)));
        }
        if let Some(values) = self.attempt(Self::values_then_stat) {
            return Some(values);
        }
        let has_article = self.next_is("a|any");
        let (comparison, amount) = self.how_many()?;
        let stat = self.stat()?;
        // "With an assault" says how something is done.
        require(!has_article || stat == Stat::Flags || self.word_before(2) == "any")?;
        Some(Quality::Stat(
            stat,
            self.attempt(Self::or_more).unwrap_or(comparison),
            amount,
        ))
    }

    /// Reads words such as `a 5 or 6 die number`, `a 3+ die`.
    fn values_then_stat(&mut self) -> Option<Quality> {
        require(self.eat("a") || self.next_is("0|1|2|3|4|5 or|, 1|2|3|4|5|6"))?;
        require(self.peek()?.number.is_some())?;
        let values = self.separated(&[",? or", ","], Self::comparison)?;
        let stat = self.stat()?;
        let mut options: Vec<Quality> = values
            .into_iter()
            .map(|(comparison, amount)| Quality::Stat(stat, comparison, amount))
            .collect();
        Some(if options.len() == 1 {
            options.remove(0)
        } else {
            Quality::Any(options)
        })
    }

    /// Reads words such as `the same speed as this unit`, `the same name as that card`.
    fn same_as_another(&mut self) -> Option<Quality> {
        self.need("the same")?;
        let stat = if self.eat("name") { None } else { Some(self.stat()?) };
        let other = self.after("as", |p| p.one_card(Defaults::in_play(Who::You)))?;
        Some(match stat {
            Some(stat) => Quality::Stat(stat, Comparison::Equal, Amount::of(Quantity::Stat(other, stat))),
            None => Quality::CopyOf(other),
        })
    }

    /// Reads words such as `the same die number`, `equal or lower armor`, beside the one card that the ability has
    /// spoken of.
    fn beside_last_card(&mut self) -> Option<Quality> {
        let comparison = self.pick(&[
            ("a? equal or lower|less|lesser", Comparison::AtMost),
            ("a? equal or higher|greater|more", Comparison::AtLeast),
            ("the same", Comparison::Equal),
        ])?;
        let start = self.at;
        let stat = self.stat()?;
        require(!self.next_is("as|than|to"))?;
        let is_other = |mentioned: &&MentionedCards| mentioned.referent != Referent::This && !mentioned.is_implied();
        let cards: Vec<&MentionedCards> = self.context.mentions.latest_first().filter(is_other).collect();
        let [card] = cards[..] else { return None };
        // "Two units with the same speed" are compared with each other.
        let description = self.tokens[..start]
            .iter()
            .rev()
            .take_while(|token| !is_among(&token.stem, ".|:|,|and"));
        require(
            !card.plural
                && !description
                    .into_iter()
                    .any(|token| is_among(&token.stem, "2|3|4|number")),
        )?;
        Some(Quality::Stat(
            stat,
            comparison,
            Amount::of(Quantity::Stat(card.referent, stat)),
        ))
    }

    /// Reads words such as `the word "Squad" in its name`.
    fn part_of_name(&mut self) -> Option<Quality> {
        require(self.eat("the word") || self.next_is("\""))?;
        let words = self.name("in|.")?;
        self.need("in the|its|their card? 's? name|title")?;
        Some(Quality::Label(self.label(Label::PartOfName(words))))
    }
}
