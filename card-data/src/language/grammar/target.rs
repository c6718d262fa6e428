//! Parses which cards an effect applies to: this one, that one, all of a kind, or a choice.

use super::{
    mention::{DRAWN, MentionedCards, Source},
    *,
};

enum Quantifier {
    All,
    Some(HowMany),
    /// "A number of…", whose number follows the cards.
    Deferred,
    /// "All but two".
    AllBut(i32),
}

struct HowMany {
    count: Amount,
    up_to: bool,
    limit: Option<Limit>,
}

impl HowMany {
    fn up_to(most: i32, limit: Option<Limit>) -> Self {
        Self {
            count: Amount::fixed(most),
            up_to: true,
            limit,
        }
    }
}

/// What is assumed of cards where their description does not say.
#[derive(Clone, Copy)]
pub(super) struct Defaults {
    pub zone: Zone,
    pub owner: Option<Who>,
    pub chooser: Who,
}

impl Defaults {
    pub fn in_play(chooser: Who) -> Self {
        Self {
            zone: Zone::Play,
            owner: None,
            chooser,
        }
    }

    pub fn own(zone: Zone, who: Who) -> Self {
        Self {
            zone,
            owner: Some(who),
            chooser: who,
        }
    }
}

impl Cursor<'_, '_> {
    pub(super) fn target(&mut self) -> Option<Target> {
        self.target_with(Defaults::in_play(Who::You))
    }

    pub(super) fn target_with(&mut self, defaults: Defaults) -> Option<Target> {
        self.expect("which cards, such as \"one enemy unit\"", |p| {
            if let Some(referent) = p
                .after("each|all|both of", Self::reference)
                .or_else(|| p.attempt(Self::reference))
            {
                p.attempt(|p| p.pile_of(referent));
                return Some(Target::Known(referent));
            }
            p.attempt(|p| p.combatant(defaults))
                .or_else(|| p.attempt(|p| p.described(defaults)))
                .or_else(|| p.attempt(|p| p.part_of_group(defaults)))
        })
    }

    /// Reads words such as `from your discard pile`, said of a card that is known to have gone there.
    fn pile_of(&mut self, card: Referent) -> Option<()> {
        let owner = self.after("from", |p| p.before(Self::possessive, "discard pile"))?;
        let mentioned = self.context.mentions.get(card)?;
        let has_gone = mentioned.done.contains(Verb::Destroy) || mentioned.done.contains(Verb::Discard);
        require(has_gone && mentioned.filter.owner == Some(owner))
    }

    /// Reads words such as `the attacking unit`, `the blocker`.
    fn combatant(&mut self, defaults: Defaults) -> Option<Target> {
        let start = self.at;
        if self.eat("both unit") {
            self.during_attack(start)?;
            // After two units have been named, "both" means those.
            require(
                self.context
                    .mentions
                    .latest_first()
                    .all(|mentioned| mentioned.source != Source::Choice),
            )?;
            let in_attack = Quality::Any(vec![Quality::Role(Role::Attacking), Quality::Role(Role::Defending)]);
            return self.all(
                Filter {
                    kinds: Kind::Unit.into(),
                    ..Filter::having(in_attack)
                },
                start,
            );
        }
        let roles = [
            ("the attacker", Role::Attacking),
            ("the shooter", Role::Shooting),
            (
                "the target of the|this attack|shooting|assault attack?",
                Role::Defending,
            ),
            ("the defender|target unit|card?", Role::Defending),
            ("the blocker", Role::Blocking),
        ];
        let filter = match self.pick(&roles) {
            Some(role) => Filter::having(Quality::Role(role)),
            None => {
                require(self.eat("the") || self.next_is("your"))?;
                let filter = self.filter(Zone::Play)?;
                require(!self.has_read_plural(start))?;
                let is_role = |quality: &Quality| quality.any_part(&|part| matches!(part, Quality::Role(_)));
                require(filter.qualities.iter().any(is_role))?;
                filter
            }
        };
        self.during_attack(start)?;
        if self.context.in_static {
            return self.all(filter, start);
        }
        self.chosen(Choice::one(defaults.chooser, filter), start)
    }

    fn has_read_plural(&self, start: usize) -> bool {
        self.tokens[start..self.at]
            .iter()
            .any(|token| token.plural || token.stem == "infantry")
    }

    fn described(&mut self, defaults: Defaults) -> Option<Target> {
        let start = self.at;
        let other = self.next_is("another");
        let quantifier = self.attempt(Self::quantifier);
        let definite = quantifier.is_none() && !self.next_is("the enemy 's") && self.eat("the");
        let description = self.at;
        let mut filter = self.filter(defaults.zone)?;
        let plural = self.has_read_plural(description);
        if other {
            filter.qualities.insert(0, Quality::Other);
        }
        let same_name = self.eat_any(&[
            "with|of 1|a single? name",
            "with|sharing the same name",
            "that share a name",
        ]);
        let names_one_card = same_name && self.word_before(2) == "same";
        if same_name {
            self.noun_modifiers(&mut filter);
        }
        self.fill_in_defaults(&mut filter, defaults);
        let is_extreme = matches!(filter.qualities.last(), Some(Quality::Highest(_) | Quality::Lowest(_)));
        let is_subset = matches!(filter.zone, Zone::Among(_));
        let mut how_many = match quantifier {
            Some(Quantifier::Some(_)) if is_subset && plural && self.word(description - 1) == "any" => None,
            Some(Quantifier::Some(how_many)) => Some(how_many),
            Some(Quantifier::Deferred) => Some(self.deferred_count()?),
            Some(Quantifier::AllBut(kept)) => {
                let count = Amount::of(Quantity::Excess(Box::new([
                    Amount::count(filter.clone()),
                    Amount::fixed(kept),
                ])));
                Some(HowMany {
                    count,
                    up_to: false,
                    limit: None,
                })
            }
            Some(Quantifier::All) => None,
            None if is_extreme && !plural && !self.context.in_static => Some(HowMany {
                count: Amount::fixed(1),
                up_to: false,
                limit: None,
            }),
            None if definite && (is_extreme || is_subset) => None,
            None if definite => return None,
            None if plural => None,
            None => return self.refuse(description, "say how many, as in \"one\", \"up to two\" or \"all\""),
        };
        if same_name {
            let known = self
                .context
                .mentions
                .latest_first()
                .find(|mentioned| !mentioned.is_implied() && !mentioned.plural);
            let known = known.filter(|mentioned| mentioned.referent != Referent::This);
            match (known.map(|mentioned| mentioned.referent), &mut how_many) {
                (_, Some(how_many)) if plural => how_many.limit = Some(Limit::SameName),
                (Some(known), _) if names_one_card => filter.qualities.push(Quality::CopyOf(known)),
                (_, Some(_)) => return None,
                (_, None) => {
                    let sample = self.chosen(Choice::one(defaults.chooser, filter.clone()), start)?;
                    filter.qualities.push(Quality::CopyOf(self.choose_first(sample)?));
                }
            }
        }
        if filter.zone == Zone::OtherSectors && self.names_one_sector(description, how_many.is_none()) {
            require(!self.context.in_static)?;
            self.context
                .pending_choices
                .push(Effect::ChooseSector(defaults.chooser));
            self.context.has_chosen_sector = true;
            filter.zone = Zone::ChosenSector;
        }
        match how_many {
            Some(how_many) => self.choice(how_many, filter, defaults.chooser, start),
            None => self.all(filter, start),
        }
    }

    /// Whether the cards described since `start` are all at one sector, as "all units at another sector" are.
    fn names_one_sector(&self, start: usize, is_all: bool) -> bool {
        let sector = (start..self.at).find(|&at| self.word(at) == "sector" && !self.tokens[at].plural);
        let Some(sector) = sector else { return false };
        match (self.word(sector.wrapping_sub(2)), self.word(sector - 1)) {
            ("1", _) => true,
            ("each" | "every", _) => false,
            _ => is_all,
        }
    }

    /// Fills in whose the cards are, and which cards "other" leaves out.
    fn fill_in_defaults(&mut self, filter: &mut Filter, defaults: Defaults) {
        if !matches!(filter.zone, Zone::Among(_)) {
            filter.owner = filter.owner.or(defaults.owner);
        }
        if matches!(filter.zone, Zone::Hand | Zone::Deck | Zone::DiscardPile) {
            filter.owner.get_or_insert(defaults.chooser);
        }
        if let Some(place) = filter.qualities.iter().position(|quality| *quality == Quality::Other) {
            let left_out = self.left_out(filter);
            filter.qualities.retain(|quality| *quality != Quality::Other);
            filter.qualities.splice(place..place, left_out);
        }
    }

    /// Works out what "other" excludes: the cards that were chosen or reacted to if they could fit, and otherwise this
    /// card.
    fn left_out(&mut self, filter: &Filter) -> Vec<Quality> {
        let mentions = &self.context.mentions;
        let candidates = || {
            mentions
                .latest_first()
                .filter(|mentioned| mentioned.referent != Referent::This && mentioned.overlaps(filter))
        };
        let is_chosen = |mentioned: &&MentionedCards| {
            mentioned.source == Source::Choice && (!mentioned.done.contains(Verb::Discard) || filter.zone != Zone::Play)
        };
        let chosen: Vec<&MentionedCards> = candidates().filter(is_chosen).collect();
        // Where this card is in the event, "other" is said in contrast to it.
        let has_this = mentions
            .get(Referent::This)
            .is_some_and(|mentioned| mentioned.source == Source::Event);
        let has_event =
            !has_this && candidates().any(|mentioned| mentioned.source == Source::Event && !mentioned.is_implied());
        let has_unnamed_doer =
            candidates().any(|mentioned| mentioned.source == Source::Event && mentioned.is_implied());
        match chosen[..] {
            [] if has_event => vec![Quality::Another],
            [] => vec![Quality::Other],
            // "Lock one of your units to rally another" does not rule out the unit whose deed is reacted to.
            [only] if has_unnamed_doer && !only.plural => vec![Quality::Is(only.referent).negated()],
            // A card that has only just come into play may not be the one that "other" is said in contrast to.
            [latest, ..]
                if self.place == Place::Ability && !self.on_sector && latest.done.contains(Verb::Infiltrate) =>
            {
                let words = self.typed_as(&self.tokens[latest.words.clone()]);
                self.remark_other_reading(format!(
                    "\"Other\" was taken to leave out both this card and \"{words}\". It could also mean only one of them."
                ));
                vec![Quality::Other, Quality::Another]
            }
            _ => vec![Quality::Another],
        }
    }

    fn choice(&mut self, how_many: HowMany, filter: Filter, chooser: Who, start: usize) -> Option<Target> {
        let HowMany {
            mut count,
            up_to,
            mut limit,
        } = how_many;
        if let Some(total) = self.attempt(Self::total_limit) {
            require(limit.replace(total).is_none())?;
        }
        let choosers = [
            ("of your? enemy 's choice|choosing", Who::Enemy),
            ("of your choice|choosing", Who::You),
            ("( your|you choice|choose )", Who::You),
            ("( their|they choice|choose )", self.context.they.unwrap_or(Who::Enemy)),
            ("( your? enemy 's? choice|choose )", Who::Enemy),
            ("of their choice|choosing", self.context.they.unwrap_or(Who::Enemy)),
        ];
        let chooser = self.pick(&choosers).unwrap_or(chooser);
        if count.of == Quantity::Nothing && count.plus != Choice::ANY_NUMBER && self.context.receiver.is_none() {
            count = self.scaled(count)?;
        }
        self.chosen(
            Choice {
                count,
                up_to,
                chooser,
                filter,
                limit,
            },
            start,
        )
    }

    /// Reads words such as `whose total speed is 4 or less`.
    fn total_limit(&mut self) -> Option<Limit> {
        let stat = self.after("whose|with a? total|combined", Self::stat)?;
        let (comparison, amount) = self.after("is|equal|of?", Self::comparison)?;
        require(comparison == Comparison::AtMost)?;
        Some(Limit::TotalAtMost(stat, amount))
    }

    /// Reads what follows the cards of "a number of…".
    fn deferred_count(&mut self) -> Option<HowMany> {
        let up_to = self.pick(&[("equal to", false), ("up to", true)])?;
        Some(HowMany {
            count: self.value()?,
            up_to,
            limit: None,
        })
    }

    /// Reads words such as `one of them`, `two`, `the rest`: some of the cards that were last spoken of together.
    fn part_of_group(&mut self, defaults: Defaults) -> Option<Target> {
        let start = self.at;
        let suits_hand = cursor::is_among(self.word_before(1), "discard|put|infiltrate|reveal|shuffle");
        let is_group = |mentioned: &&MentionedCards| mentioned.plural && (suits_hand || mentioned.referent != DRAWN);
        let groups = self.context.mentions.latest_first().filter(is_group);
        let group = groups
            .min_by_key(|mentioned| matches!(mentioned.filter.zone, Zone::Among(_)))?
            .clone();
        let mut filter = Filter::cards(Zone::Among(group.referent), None);
        let parts = self
            .context
            .mentions
            .latest_first()
            .filter(|mentioned| mentioned.filter.zone == filter.zone);
        let parts: Vec<MentionedCards> = parts.cloned().collect();
        for part in &parts {
            let outside = outside_part(part, &group)?;
            if !filter.qualities.contains(&outside) {
                filter.qualities.push(outside);
            }
        }
        if group.referent == DRAWN {
            self.changed(Verb::Draw, start)?;
        }
        let target = if self.eat_any(&["the rest", "the other|remaining 1|2|3|one? card?"]) {
            require(!parts.is_empty())?;
            self.all(filter, start)?
        } else {
            let Quantifier::Some(how_many) = self.quantifier()? else {
                return None;
            };
            if self.word_before(1) == "of" {
                self.need_any(&["them", "those|these card|unit?"])?;
            } else {
                require(self.next_is("to|into|in|on|and|,|.") && self.word_before(1) != "a")?;
            }
            self.choice(how_many, filter, defaults.chooser, start)?
        };
        self.context.mentions.get_mut(target.referent())?.in_play = group.in_play;
        Some(target)
    }

    fn quantifier(&mut self) -> Option<Quantifier> {
        if self.next_is("each of up|2|3|4|x") {
            self.eat("each of");
        }
        if let Some(kept) = self.after("all but|except", |p| p.before(Self::number, "of?")) {
            return Some(Quantifier::AllBut(kept));
        }
        if self.eat("all|each|every of? the?") || self.context.in_static && self.eat("any of?") {
            return Some(Quantifier::All);
        }
        if self.eat("a number|amount of") {
            return Some(Quantifier::Deferred);
        }
        let how_many = self.first(&[
            |p| p.need("any number").map(|()| HowMany::up_to(Choice::ANY_NUMBER, None)),
            |p| {
                p.need("1 or more")
                    .map(|()| HowMany::up_to(Choice::ANY_NUMBER, Some(Limit::AtLeast(1))))
            },
            |p| {
                let least = p.after("either?", Self::number)?;
                let most = p.after("or", Self::number)?;
                require(most == least + 1)?;
                Some(HowMany::up_to(most, Some(Limit::AtLeast(u8::try_from(least).ok()?))))
            },
            |p| {
                let up_to = p.eat("up to");
                let any = p.eat("any|another|target");
                let count = p.attempt(Self::count).or(any.then_some(Amount::fixed(1)))?;
                Some(HowMany {
                    count,
                    up_to,
                    limit: None,
                })
            },
        ])?;
        self.eat("target? of? the?");
        Some(Quantifier::Some(how_many))
    }

    pub(super) fn all(&mut self, filter: Filter, start: usize) -> Option<Target> {
        let mention = self.mention(Source::Description, &filter, true, start)?;
        Some(Target::All(filter, mention))
    }

    pub(super) fn chosen(&mut self, choice: Choice, start: usize) -> Option<Target> {
        let mention = self.mention(Source::Choice, &choice.filter, choice.count != Amount::fixed(1), start)?;
        Some(Target::Chosen(choice, mention))
    }

    /// Has one card chosen before the effect that is being read.
    fn choose_first(&mut self, target: Target) -> Option<Referent> {
        require(!self.context.in_static)?;
        require(matches!(&target, Target::Chosen(choice, _) if choice.count == Amount::fixed(1)))?;
        let referent = target.referent();
        self.context.pending_choices.push(Effect::Choose(target));
        Some(referent)
    }

    /// One card that is known, or that is chosen first: the `an enemy unit` of "all copies of an enemy unit".
    pub(super) fn one_card(&mut self, defaults: Defaults) -> Option<Referent> {
        if let Some(referent) = self.attempt(Self::referent) {
            return Some(referent);
        }
        let target = self.target_with(defaults)?;
        self.choose_first(target)
    }
}

/// What sets the rest of a group apart from a part of it that has been spoken of.
fn outside_part(part: &MentionedCards, group: &MentionedCards) -> Option<Quality> {
    if part.source == Source::Description {
        let description = [vec![Quality::Kind(part.filter.kinds)], part.filter.qualities.clone()].concat();
        require(!description.contains(&Quality::Another))?;
        return Some(Quality::All(description).negated());
    }
    // If the whole group was chosen, "not chosen before" would leave none of it.
    if group.source == Source::Choice {
        require(!part.plural)?;
        return Some(Quality::Is(part.referent).negated());
    }
    Some(Quality::Another)
}

pub(super) fn filter_of(target: &mut Target) -> Option<&mut Filter> {
    match target {
        Target::All(filter, _) | Target::Chosen(Choice { filter, .. }, _) => Some(filter),
        Target::Known(_) => None,
    }
}
