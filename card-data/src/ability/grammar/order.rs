//! A verb, then the cards that it is done to: "Lock one enemy unit".

use super::{
    Cursor,
    effect::{Effects, chained, one_of},
    joining::either,
    target::filter_of,
};
use crate::ability::tree::*;

impl Cursor<'_> {
    /// If `own`, cards whose owner is not given are those of `who`.
    pub(super) fn order(&mut self, who: Who, own: bool) -> Effects {
        let owner = own.then_some(who);
        if !self.eat("choose and") && self.eat("choose|target|select|pick") {
            return Some(vec![Effect::Choose(self.target_in(Zone::Play, who)?)]);
        }
        if self.eat("give") {
            let target = self.target_in(Zone::Play, who)?;
            return self.bonuses_for(target, |p| p.grant_object(false));
        }
        if self.eat("search your deck for") {
            return Some(vec![Effect::Choose(self.target_in(Zone::Deck, who)?)]);
        }
        if self.eat("shuffle your deck") {
            // A deck is shuffled whenever a card is taken out of it; at other times its order is unknown anyway.
            return Some(Vec::new());
        }
        if let Some(count) =
            self.attempt(|p| p.need("infiltrate").and_then(|()| p.top_of_deck()).filter(|top| top.0 == Who::You))
        {
            return Some(vec![Effect::InfiltrateFromDeck(count.1)]);
        }
        if let Some(effects) = self.attempt(|p| p.choice_of_verbs().filter(|_| !own)) {
            return Some(effects);
        }
        let mut changes = self.separated(&["and"], Self::verb)?;
        let start = self.at;
        let mut targets = self.separated(&[",? and"], |p| p.object(who))?;
        let mut alternatives = self.further_options(&targets, own);
        let is_choice = !alternatives.is_empty();
        targets.append(&mut alternatives);
        self.context.several = targets.len() > 1 && !is_choice;

        let mut hand = None;
        if changes.contains(&Change::ToHand) {
            self.need("to|into|in")?;
            let owners = [
                ("its|their owner 's", None),
                ("their", None),
                ("your enemy 's", Some(Who::Enemy)),
                ("your", Some(Who::You)),
            ];
            hand = self.pick(&owners)?;
            self.need("command? hand")?;
        } else if changes.contains(&Change::Infiltrate) {
            self.eat_any(&["to|at|into this|the current? sector", "to|into your fleet"]);
            changes.extend(self.attempt(Self::arrival));
        }
        let mut effects = Vec::new();
        for mut target in targets {
            if let Some(filter) = filter_of(&mut target) {
                filter.owner = filter.owner.or(hand).or(owner);
                if hand.is_some() && filter.owner != hand {
                    return self.refuse(start, "a card can go only to its owner's hand");
                }
                // What follows an infiltration is done to a card in play.
                let checked = if changes[0] == Change::Infiltrate { &changes[..1] } else { &changes };
                if let Err(reason) = checked.iter().try_for_each(|change| suits(change, filter)) {
                    return self.refuse(start, reason);
                }
            }
            effects.push(chained(target, changes.iter().cloned()));
        }
        if is_choice { either(effects) } else { Some(effects.concat()) }
    }

    fn verb(&mut self) -> Option<Change> {
        self.pick(&[
            ("destroy", Change::Destroy),
            ("lock", Change::Lock),
            ("rally|ready|unlock", Change::Rally),
            ("charge with?", Change::Charge),
            ("infiltrate|move", Change::Infiltrate),
            ("return|put|add", Change::ToHand),
        ])
    }

    /// `Lock or rally any unit`.
    fn choice_of_verbs(&mut self) -> Effects {
        let in_place = |change: &Change| !matches!(change, Change::Infiltrate | Change::ToHand);
        let changes = self.separated(&[",? or", ","], |p| p.verb().filter(in_place)).filter(|all| all.len() > 1)?;
        let mut target = self.target()?;
        filter_of(&mut target).is_none_or(|filter| filter.zone == Zone::Play).then_some(())?;
        Some(one_of(target, changes.into_iter().map(|change| vec![change])))
    }

    /// What "or" offers in place of a single target: other cards, or the same from another place.
    fn further_options(&mut self, targets: &[Target], own: bool) -> Vec<Target> {
        let ([first], false) = (targets, own) else { return Vec::new() };
        let elsewhere = self.attempt(|p| {
            let places = [
                ("or from? your? command? hand", Zone::Hand),
                ("or from? your? discard pile", Zone::DiscardPile),
                ("or from? your? deck", Zone::Deck),
            ];
            let mut other = first.clone();
            let filter = filter_of(&mut other).filter(|it| it.zone != Zone::Play && it.owner == Some(Who::You))?;
            filter.zone = p.pick(&places)?;
            Some(vec![other])
        });
        let others = |p: &mut Self| p.eat(",? or").then(|| p.separated(&[",? or"], |p| p.object(Who::You)))?;
        elsewhere.or_else(|| self.attempt(others)).unwrap_or_default()
    }

    /// The position in which an infiltrated card arrives, if it is not ready.
    fn arrival(&mut self) -> Option<Change> {
        self.eat(",? in? the|a?");
        let change = self.pick(&[("charging", Change::Charge), ("locked", Change::Lock)])?;
        (self.eat("position") || self.sees(Self::full_stop)).then_some(change)
    }

    /// A target that is not the subject of a next clause, as it is in "…and your units get +1 armor".
    fn object(&mut self, who: Who) -> Option<Target> {
        let target = self.target_in(Zone::Play, who)?;
        (!self.sees(|p| p.need("get|gain|lose|cannot|is|take|charge|rally"))).then_some(target)
    }
}

/// Why a change cannot be made to cards in the filter's zone.
fn suits(change: &Change, filter: &Filter) -> Result<(), &'static str> {
    match (change, filter.zone) {
        (Change::Infiltrate, Zone::Play) => Err("say where the card comes from, as in \"from your discard pile\""),
        (Change::Infiltrate, _) if filter.owner != Some(Who::You) => Err("you can infiltrate only your own cards"),
        (Change::ToHand, Zone::Hand) => Err("the card is in the hand already"),
        (Change::Infiltrate | Change::ToHand, _) | (_, Zone::Play) => Ok(()),
        _ => Err("this can be done only to cards at this sector or in a fleet"),
    }
}
