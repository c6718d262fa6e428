//! Parses and resolves words for cards that are already known: "this unit", "it", "the unit you locked".

use super::{
    cursor::is_among,
    mention::{DRAWN, MentionedCards, Source},
    *,
};
use enumset::EnumSet;

/// What the referring words say of their card.
#[derive(Default)]
struct ReferenceWords {
    /// "It" or "them".
    pronoun: bool,
    plural: bool,
    owner: Option<Who>,
    /// Empty for "card", and for a pronoun.
    kinds: EnumSet<Kind>,
    qualities: Vec<Quality>,
    done: Option<Verb>,
}

impl ReferenceWords {
    fn fits(&self, mentioned: &MentionedCards) -> bool {
        let has = |quality: &Quality| {
            let described = mentioned
                .filter
                .qualities
                .iter()
                .any(|own| own.any_part(&|part| part == quality));
            mentioned.parts.contains(quality) || described && !matches!(quality, Quality::Role(_))
        };
        self.owner
            .zip(mentioned.filter.owner)
            .is_none_or(|(wanted, own)| wanted == own)
            && (self.kinds.is_empty() || !self.kinds.is_disjoint(mentioned.filter.kinds))
            && self.done.is_none_or(|verb| mentioned.done.contains(verb))
            && self.qualities.iter().all(|quality| quality.any_part(&has))
    }
}

/// Keeps only the mentions that pass `test`, if there are any.
fn prefer(fitting: &mut Vec<MentionedCards>, test: impl Fn(&MentionedCards) -> bool) {
    if fitting.iter().any(&test) {
        fitting.retain(test);
    }
}

impl Cursor<'_, '_> {
    pub(super) fn participle(&mut self) -> Option<Verb> {
        self.pick(&[
            ("destroyed", Verb::Destroy),
            ("discarded", Verb::Discard),
            ("locked", Verb::Lock),
            ("rallied", Verb::Rally),
            ("charged", Verb::Charge),
            ("infiltrated", Verb::Infiltrate),
            ("moved|deployed", Verb::Move),
            ("returned", Verb::Return),
            ("drawn|drew", Verb::Draw),
        ])
    }

    pub(super) fn plain_verb(&mut self) -> Option<Verb> {
        self.pick(&[
            ("destroy", Verb::Destroy),
            ("discard", Verb::Discard),
            ("lock", Verb::Lock),
            ("rally", Verb::Rally),
            ("charge", Verb::Charge),
            ("infiltrate", Verb::Infiltrate),
            ("move|deploy", Verb::Move),
        ])
    }

    pub(super) fn reference(&mut self) -> Option<Referent> {
        let start = self.at;
        if self.eat_any(&["this unit|asset|ship|card", "itself"]) {
            if is_among(self.word(start.wrapping_sub(1)), "infiltrate|return|deploy") {
                self.eat("from your command? hand|discard pile?");
                return Some(self.note_this(start));
            }
            return self.this(start);
        }
        if self.context.mentions.several && self.next_is("them|those") {
            return self.refuse(start, "say what happens to each of the cards in turn");
        }
        if self.eat("it") {
            return self.it(start);
        }
        if self.eat("them") || self.context.they.is_none() && self.eat("they") {
            return self.resolve_or_refuse(
                &ReferenceWords {
                    pronoun: true,
                    plural: true,
                    ..ReferenceWords::default()
                },
                start,
            );
        }
        require(self.next_is("that|those|the|these|your"))?;
        self.first(&[Self::fighter_of_event, Self::destroyer, Self::definite_reference])
    }

    /// Reads words such as `the unit that destroyed it`.
    fn destroyer(&mut self) -> Option<Referent> {
        let start = self.at;
        require(self.context.event == Deed::Destroy)?;
        self.need("the unit|card that|which destroyed")?;
        self.need_any(&["it", "this unit|asset|card"])?;
        let doer = Referent::Named(Mention::SUBJECT);
        if self.context.mentions.get(doer).is_none() {
            self.context.mentions.note(MentionedCards::new(
                doer,
                Source::Event,
                Filter::cards(Zone::Play, None),
                start..self.at,
            ));
        }
        self.context.mentions.recall(doer);
        Some(doer)
    }

    /// Reads words such as `your shooter or assaulter`, in a reaction to what that unit has done.
    fn fighter_of_event(&mut self) -> Option<Referent> {
        let start = self.at;
        self.need("the|your|that")?;
        let names = [
            ("shooter", Role::Shooting),
            ("assaulter", Role::Assaulting),
            ("blocker", Role::Blocking),
            ("unit that shot", Role::Shooting),
            ("unit that assaulted", Role::Assaulting),
            ("unit that blocked", Role::Blocking),
        ];
        let roles = self.separated(&["or"], |p| p.pick(&names).map(Quality::Role))?;
        self.resolve(
            &ReferenceWords {
                qualities: vec![Quality::Any(roles)],
                ..ReferenceWords::default()
            },
            start,
        )
    }

    /// Reads words such as `that unit`, `the destroyed vehicle`, `the asset you rallied`, `your assaulting unit`.
    fn definite_reference(&mut self) -> Option<Referent> {
        let start = self.at;
        let mut wanted = ReferenceWords::default();
        let yours = self.eat("your");
        if yours {
            wanted.owner = Some(Who::You);
        } else {
            self.need("that|those|the|these chosen|same|target|targeted|revealed?")?;
            wanted.done = self.participle();
        }
        let phrase = self.phrase(&mut wanted.owner)?;
        wanted.plural = self.tokens[self.at - 1].plural && !self.sees(Self::stat);
        wanted.kinds = phrase.kinds;
        wanted.qualities = phrase.qualities;
        require(!yours || !wanted.plural && wanted.qualities.iter().any(|part| matches!(part, Quality::Role(_))))?;
        require(!self.next_is("with the highest|lowest|most|least|fewest|greatest"))?;
        if let Some(verb) = self.attempt(Self::done_this_way) {
            wanted.done = Some(verb);
        } else if let Some(verb) = self.after("that? you was trying to", Self::plain_verb) {
            wanted.done = Some(verb);
        } else {
            self.eat("that? you chose|targeted");
        }
        if let Some(verb) = wanted.done {
            return self.done_to(&wanted, verb, start);
        }
        if self.word(start) != "the" && !yours {
            return self.resolve_or_refuse(&wanted, start);
        }
        let known = self.resolve(&wanted, start);
        let plain = self.at == start + 2 && !yours && !wanted.plural && wanted.qualities.is_empty();
        if known.is_none() && plain && self.place == Place::Ability && self.next_is("is|have|get") {
            return self.this(start);
        }
        known
    }

    /// Reads words such as `you locked`, `destroyed this way`.
    pub(super) fn done_this_way(&mut self) -> Option<Verb> {
        if let Some(verb) = self.after("that? you|they have? just?", Self::participle) {
            self.eat("in? this|that way");
            return Some(verb);
        }
        self.eat("that|which was");
        let verb = self.participle()?;
        // Without "this way", the word must be about something that the ability has done, and end the description.
        require(self.eat("in? this|that way") || self.context.done.contains(verb) && self.next_is(".|,|to"))?;
        Some(verb)
    }

    /// The cards of "the destroyed unit" or "the cards drawn this way".
    fn done_to(&mut self, wanted: &ReferenceWords, verb: Verb, start: usize) -> Option<Referent> {
        if !wanted.plural
            && let Some(referent) = self.resolve(wanted, start)
        {
            return Some(referent);
        }
        // With a description, these words pick out only some of the cards, and are no mere reference.
        require(wanted.qualities.is_empty() && wanted.owner.is_none())?;
        require(wanted.kinds.is_empty() || !matches!(verb, Verb::Discard | Verb::Draw))?;
        self.changed(verb, start)
    }

    pub(super) fn it(&mut self, start: usize) -> Option<Referent> {
        self.resolve_or_refuse(
            &ReferenceWords {
                pronoun: true,
                ..ReferenceWords::default()
            },
            start,
        )
    }

    /// The last card to which this was done.
    pub(super) fn last_changed(&mut self, verb: Verb, start: usize) -> Option<Referent> {
        self.resolve_or_refuse(
            &ReferenceWords {
                done: Some(verb),
                ..ReferenceWords::default()
            },
            start,
        )
    }

    fn resolve_or_refuse(&mut self, wanted: &ReferenceWords, start: usize) -> Option<Referent> {
        self.resolve(wanted, start)
            .or_else(|| self.refuse(start, "no card has been mentioned that this could mean"))
    }

    /// The latest mention that fits the words read since `start`.
    fn resolve(&mut self, wanted: &ReferenceWords, start: usize) -> Option<Referent> {
        let mut fitting: Vec<MentionedCards> = self
            .context
            .mentions
            .latest_first()
            .filter(|mentioned| wanted.fits(mentioned))
            .cloned()
            .collect();
        if fitting.first().is_some_and(|mentioned| mentioned.referent == DRAWN)
            && self.suits_card_in_hand(wanted, start)
        {
            return self.changed(Verb::Draw, start);
        }
        fitting.retain(|mentioned| mentioned.referent != DRAWN);
        prefer(&mut fitting, |mentioned| {
            mentioned.referent != Referent::This || wanted.pronoun && !mentioned.is_implied()
        });
        if let Some(in_play) = self.needs_card_in_play(start) {
            prefer(&mut fitting, |mentioned| mentioned.in_play == in_play);
        }
        prefer(&mut fitting, |mentioned| !mentioned.is_implied());
        if wanted.plural {
            prefer(&mut fitting, |mentioned| mentioned.plural);
        } else if !wanted.pronoun {
            let is_each = |mentioned: &MentionedCards| is_among(self.word(mentioned.words.start), "each|every");
            prefer(&mut fitting, |mentioned| {
                !mentioned.plural || is_each(mentioned) || mentioned.referent == Referent::This
            });
        }
        if !wanted.pronoun {
            // "That card" prefers what was called a card, and "that unit" what was called a unit.
            prefer(&mut fitting, |mentioned| {
                (mentioned.filter.kinds == EnumSet::all()) == wanted.kinds.is_empty()
            });
        }
        if wanted.owner.is_some() {
            prefer(&mut fitting, |mentioned| mentioned.filter.owner == wanted.owner);
        }
        let referent = match fitting.as_slice() {
            [first, second, ..] if first.source == Source::Event && second.source == Source::Event => {
                self.one_of_event(first, second, wanted, start)
            }
            _ => fitting.first()?.referent,
        };
        self.context.mentions.recall(referent);
        Some(referent)
    }

    /// Whether the words around the reference at `start` suggest a card that has just been drawn.
    fn suits_card_in_hand(&mut self, wanted: &ReferenceWords, start: usize) -> bool {
        if self.needs_card_in_play(start) == Some(true) {
            return false;
        }
        let is_other_card =
            |mentioned: &MentionedCards| mentioned.referent != DRAWN && mentioned.referent != Referent::This;
        let has_other_card = self.context.mentions.latest_first().any(is_other_card);
        let has_this = self
            .context
            .mentions
            .get(Referent::This)
            .is_some_and(|mentioned| !mentioned.is_implied());
        is_among(self.word(start.wrapping_sub(1)), "reveal|show")
            || !has_other_card && !has_this
            || !has_other_card && (!wanted.pronoun && wanted.kinds.is_empty() || self.next_is("is|was not? a"))
            || self.context.asked_about == Some(Verb::Draw)
    }

    /// Picks which of an event's two cards a reference means. A helpful effect means yours, and a harmful one the
    /// other.
    fn one_of_event(
        &mut self,
        first: &MentionedCards,
        second: &MentionedCards,
        wanted: &ReferenceWords,
        start: usize,
    ) -> Referent {
        let mut likelier = [first, second];
        if first.is_yours() != second.is_yours() {
            likelier.sort_by_key(|mentioned| !mentioned.is_yours());
            let [yours, other] = likelier;
            match self.is_helped(start) {
                Some(true) => return yours.referent,
                Some(false) => return other.referent,
                None if wanted.pronoun && !other.in_play && !first.recalled => {}
                None => likelier = [first, second],
            }
        }
        let [taken, other] = likelier;
        if !taken.recalled {
            self.note_other_card(start, taken, other);
        }
        taken.referent
    }

    /// Tells the player that the words since `start` could mean another card.
    pub(super) fn note_other_card(&mut self, start: usize, taken: &MentionedCards, other: &MentionedCards) {
        let words_of = |mentioned: &MentionedCards| self.typed_as(&self.tokens[mentioned.words.clone()]);
        let message = format!(
            "\"{}\" was taken to speak of \"{}\". It could also speak of \"{}\".",
            self.typed(start),
            words_of(taken),
            words_of(other)
        );
        self.remark_other_reading(message);
    }

    /// Whether the words around the reference at `start` need a card in play, or one out of play.
    fn needs_card_in_play(&self, start: usize) -> Option<bool> {
        match (
            self.word(start.wrapping_sub(1)),
            self.word(self.at),
            self.word(self.at + 1),
        ) {
            ("infiltrate" | "discard", ..) => Some(false),
            ("destroy" | "lock" | "rally" | "charge" | "give", ..) => Some(true),
            ("with" | "to", ..) if is_among(self.word(start.wrapping_sub(2)), "shoot|assault|block|damage") => {
                Some(true)
            }
            (_, "get" | "gain" | "lose" | "take" | "cannot" | "rally" | "charge", _) => Some(true),
            (_, "is", next) if is_among(next, "ready|locked|charging|attacking|shooting|assaulting|blocking") => {
                Some(true)
            }
            _ => None,
        }
    }

    /// Whether the words around the reference at `start` do its card good or harm, if they do either.
    fn is_helped(&self, start: usize) -> Option<bool> {
        match (
            self.word(start.wrapping_sub(1)),
            self.word(self.at),
            self.word(self.at + 1),
        ) {
            ("destroy" | "lock" | "reduce", ..) | (_, "get", "-") | (_, "lose" | "take", _) => Some(false),
            (_, "is", "destroyed" | "locked") => Some(false),
            ("rally" | "charge" | "infiltrate" | "double", ..) => Some(true),
            (_, "get" | "gain" | "rally" | "charge", _) | (_, "to" | "into", "your") => Some(true),
            ("to", ..) if self.word(start.wrapping_sub(2)) == "damage" => Some(false),
            (_, "cannot", next) => Some(next == "be"),
            _ => None,
        }
    }

    /// The card that has the ability, where there is such a card in play.
    pub(super) fn this(&mut self, start: usize) -> Option<Referent> {
        if self.on_sector {
            return self.refuse(start, "a sector is not a unit; say which units are meant");
        }
        if self.place == Place::Command && self.context.mentions.get(Referent::This).is_none() {
            return self.refuse(
                start,
                "a command line is played from the hand, so say which card in play is meant",
            );
        }
        Some(self.note_this(start))
    }

    fn note_this(&mut self, start: usize) -> Referent {
        match self.context.mentions.get(Referent::This) {
            Some(mentioned) if !mentioned.is_implied() => self.context.mentions.recall(Referent::This),
            _ => self
                .context
                .mentions
                .note(MentionedCards::this(Source::Description, start..self.at)),
        }
        Referent::This
    }

    /// One card that a condition or an amount looks at.
    pub(super) fn referent(&mut self) -> Option<Referent> {
        if let Some(referent) = self.attempt(Self::reference) {
            return Some(referent);
        }
        let start = self.at;
        let combatant = self.pick(&[
            ("the attacking|shooting|assaulting unit|card", Referent::Attacker),
            ("the attacker|shooter", Referent::Attacker),
            ("the defending|target unit|card", Referent::Defender),
            (
                "the target of the|this attack|shooting|assault attack?",
                Referent::Defender,
            ),
            ("the defender|target", Referent::Defender),
        ])?;
        self.during_attack(start)?;
        Some(combatant)
    }

    pub(super) fn during_attack(&mut self, start: usize) -> Option<()> {
        if self.context.automatic {
            self.refuse(start, "no attack is under way at that time")
        } else {
            Some(())
        }
    }

    /// Reads words such as `its`, `that unit's`: the card whose stat or owner comes next.
    pub(super) fn possessor(&mut self) -> Option<Referent> {
        let start = self.at;
        if self.eat("its own?")
            || self.next_is("their own? firepower|assault|speed|armor|die") && self.eat("their own?")
        {
            return self.it(start);
        }
        let referent = self.referent()?;
        // "The units armor" has only lost its apostrophe.
        require(self.eat("'s") || self.tokens[self.at - 1].plural)?;
        Some(referent)
    }
}
