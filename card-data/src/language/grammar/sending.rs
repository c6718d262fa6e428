//! Parses sending cards elsewhere: to a hand, a deck, a discard pile or another sector.

use super::{target::Defaults, *};

/// Where cards are sent, and whose hand, deck or pile the words call it.
struct Sending {
    change: Change,
    owner: Option<Who>,
}

impl Cursor<'_, '_> {
    /// Reads words such as `Return it to your hand`, `Move one of your units to another sector`.
    pub(super) fn sending(&mut self, defaults: Defaults) -> Effects {
        let verb = self.word(self.at);
        self.need("return|put|add|send|move|deploy|place|shuffle|take")?;
        let mut effects = self.cards_sent(verb, defaults)?;
        // "Put one into your hand and the rest on the bottom of your deck" has its verb only once.
        while let Some(more) = self.after(",? and", |p| p.cards_sent(verb, defaults)) {
            effects.extend(more);
        }
        Some(effects)
    }

    fn cards_sent(&mut self, verb: &str, defaults: Defaults) -> Effects {
        let start = self.at;
        let seen = self.cards_just_seen().filter(|seen| seen.zone != Zone::Hand);
        let (targets, is_choice) = match self.attempt(|p| p.own_top_cards(defaults.chooser)) {
            Some(cards) => (vec![cards], false),
            None => self.objects(seen.unwrap_or(defaults))?,
        };
        let arrives = targets[0].filter().is_some_and(|filter| filter.zone != Zone::Play);
        let sending = match self.attempt(|p| p.destination(verb, defaults.chooser, targets.len())) {
            Some(sending) => sending,
            None if verb == "move" && arrives => Sending {
                change: Change::Infiltrate,
                owner: None,
            },
            None => return None,
        };
        if let Change::Move {
            to: Destination::Another(_),
            ..
        } = sending.change
            && self.eat_any(&["or sector", "or to? different sector"])
        {
            let [cards] = <[Target; 1]>::try_from(targets).ok()?;
            return self.moved_apart(cards, sending.change, defaults.chooser);
        }
        let mut changes = vec![sending.change];
        let mut owner = sending.owner;
        if changes[0] == Change::Infiltrate {
            changes.extend(self.attempt(Self::arrival));
            owner = targets[0]
                .filter()
                .and_then(|filter| filter.owner)
                .or(Some(defaults.chooser));
        }
        if changes[0] == Change::Discard && targets.iter().any(|target| self.is_in_play(target)) {
            return self.refuse(start, "cards in play are destroyed, not discarded");
        }
        let mut effects = self.applied(targets, is_choice, &changes, owner, start)?;
        // Cards that are moved by one verb all go to one sector.
        for effect in effects.iter_mut().skip(1) {
            if let Effect::Change(_, Change::Move { to, .. }) = effect {
                *to = Destination::Chosen;
            }
        }
        Some(effects)
    }

    /// Each of the cards goes to a sector of its own.
    fn moved_apart(&mut self, cards: Target, change: Change, order: Who) -> Effects {
        let filter = cards.filter()?.clone();
        let card = self.mention(mention::Source::Description, &filter, false, self.at)?;
        let effects = vec![Effect::Change(Target::Known(Referent::Named(card)), change)];
        Some(vec![Effect::ForEach {
            cards,
            card,
            order,
            effects,
        }])
    }

    /// Reads words such as `the top card of your deck`. You see it as it is taken.
    fn own_top_cards(&mut self, who: Who) -> Option<Target> {
        let start = self.at;
        let (owner, count) = self.top_of_deck()?;
        require(who == Who::You && owner == Who::You)?;
        let mention = self.hidden_mention(Zone::Deck, owner, &count, start)?;
        self.context
            .pending_choices
            .push(Effect::LookAtDeck(owner, count, mention));
        Some(Target::Known(Referent::Named(mention)))
    }

    /// The `your discard pile` of "shuffle your discard pile into your deck".
    pub(super) fn whole_pile(&mut self) -> Option<Target> {
        let start = self.at;
        let owner = self.possessive()?;
        let zone = self.after("entire|whole?", Self::pile)?;
        require(matches!(zone, Zone::Hand | Zone::DiscardPile) && self.next_is("back? into|in|on|to"))?;
        self.all(Filter::cards(zone, Some(owner)), start)
    }

    fn is_in_play(&self, target: &Target) -> bool {
        self.context
            .mentions
            .get(target.referent())
            .is_none_or(|mentioned| mentioned.in_play)
    }

    fn destination(&mut self, verb: &str, chooser: Who, objects: usize) -> Option<Sending> {
        if verb == "shuffle" {
            self.need("back? in|into")?;
            let owner = self.before(Self::owner_of_pile, "deck")?;
            return Some(Sending {
                change: Change::ToDeck(DeckPlace::Shuffled),
                owner,
            });
        }
        if let Some(change) = self.attempt(|p| p.other_sector(chooser, objects)) {
            return Some(Sending { change, owner: None });
        }
        if self.eat_any(&["to|at|into this|the current? sector", "here", "into play"]) {
            return Some(Sending {
                change: Change::Infiltrate,
                owner: None,
            });
        }
        let places = [
            ("back? on|to|at|onto the? top", DeckPlace::Top),
            ("back? on|to|at the? bottom", DeckPlace::Bottom),
        ];
        if let Some(place) = self.pick(&places) {
            let owner = self.after("of", |p| p.before(Self::owner_of_pile, "deck")).flatten();
            return Some(Sending {
                change: Change::ToDeck(place),
                owner,
            });
        }
        let owner = self.after("back? to|into|in", Self::owner_of_pile)?;
        let change = self.pick(&[("command? hand", Change::ToHand), ("discard pile", Change::Discard)])?;
        Some(Sending { change, owner })
    }

    /// Whose hand or deck it is. `None` is the card's owner, whoever that may be.
    fn owner_of_pile(&mut self) -> Option<Option<Who>> {
        self.pick(&[
            ("its|their|the owner|controller 's?", None),
            ("your enemy 's", Some(Who::Enemy)),
            ("your", Some(Who::You)),
            ("their|its|the|that", None),
        ])
    }

    /// Reads words such as `face down to another sector`, `to the same sector`.
    fn other_sector(&mut self, chooser: Who, objects: usize) -> Option<Change> {
        let faces = [(",? faceup", false), (",? facedown", true)];
        let face_down = self.pick(&faces);
        let leaves = self.eat("out of this sector");
        require(leaves || self.eat("to|at"))?;
        let to =
            if leaves || self.eat_any(&["another sector", "any|a|1 other|different sector"]) || self.names_any_sector()
            {
                let choosers = [
                    ("of your? enemy 's choice", Who::Enemy),
                    ("( your enemy choose the? sector? )", Who::Enemy),
                    ("of your choice", Who::You),
                ];
                Destination::Another(self.pick(&choosers).unwrap_or(chooser))
            } else if objects > 1 && !self.context.has_chosen_sector && self.eat("the same other? sector") {
                Destination::Another(chooser)
            } else {
                require(self.context.has_chosen_sector)?;
                self.need_any(&["that same? sector", "the same|chosen sector"])?;
                Destination::Chosen
            };
        self.context.has_chosen_sector = true;
        Some(Change::Move {
            to,
            face_down: face_down.or_else(|| self.pick(&faces)).unwrap_or(false),
        })
    }

    /// Reads words such as `any sector`. For a card that is here, that can only be another one.
    fn names_any_sector(&mut self) -> bool {
        let is_here = self
            .context
            .mentions
            .latest_first()
            .next()
            .is_some_and(|mentioned| mentioned.in_play);
        is_here && self.eat("any|a sector")
    }

    /// Reads words such as `Put them back in any order`. You put each on top in turn.
    pub(super) fn reordering(&mut self) -> Effects {
        let start = self.at;
        let cards = self.after("put|return|place|replace|rearrange|reorder|arrange", Self::target)?;
        let is_from_pile = cards
            .filter()
            .is_some_and(|filter| matches!(filter.zone, Zone::Hand | Zone::DiscardPile));
        let is_off_deck = self
            .context
            .seen
            .is_some_and(|seen| matches!(seen.zone, Zone::Among(_)));
        require(is_off_deck || is_from_pile && self.next_is("on|to|at the? top|bottom"))?;
        let at_bottom = self.eat("back? on|to|at the? bottom");
        self.eat("back? on|to? the? top?");
        self.after("of", |p| p.before(Self::owner_of_pile, "deck"));
        require(self.eat("in any order") || matches!(self.word(start), "rearrange" | "reorder"))?;
        let card = self.mention(
            mention::Source::Description,
            &Filter::cards(Zone::Deck, None),
            false,
            start,
        )?;
        let place = if at_bottom { DeckPlace::Bottom } else { DeckPlace::Top };
        let effects = vec![Effect::Change(
            Target::Known(Referent::Named(card)),
            Change::ToDeck(place),
        )];
        Some(vec![Effect::ForEach {
            cards,
            card,
            order: Who::You,
            effects,
        }])
    }
}
