//! The grammar of a team's orders. `docs/wargame.md` lists its sentences.

use super::{Words, vocabulary::Names};
use crate::{
    map_game::SpaceId,
    wargame::orders::{Gift, Order, Route, Selection},
};
use muster_card_data::text::capitalized;

const MAX_GROUP_NAME: usize = 40;
const IN: [&str; 4] = ["in", "at", "from", "on"];
const MOVE: [&str; 24] = [
    "move to",
    "moves to",
    "move into",
    "moves into",
    "go to",
    "goes to",
    "sail to",
    "sails to",
    "fly to",
    "flies to",
    "land in",
    "lands in",
    "land on",
    "lands on",
    "land at",
    "lands at",
    "disembark in",
    "disembarks in",
    "invade",
    "invades",
    "attack",
    "attacks",
    "advance to",
    "advances to",
];
const STRIKE: [&str; 6] = ["strike", "strikes", "airstrike", "airstrikes", "bomb", "bombs"];

impl Words<'_> {
    /// Reads the sentence as an order. `groups` has the names of the state's battle groups.
    pub fn order(&mut self, groups: &[String]) -> Result<Order, String> {
        let vocabulary = self.vocabulary;
        let groups = Names::new("battle group", groups.iter().zip(0..));
        let order = if self.take(&["build", "produce"]) {
            self.build()?
        } else if self.take(&["disband"]) {
            let (units, at) = self.units_in(&groups)?;
            Order::Disband { units, at }
        } else if self.take(&["research"]) {
            Order::Research(self.list(&vocabulary.technologies)?)
        } else if self.take(&["develop", "peacetime development"]) {
            Order::Develop
        } else if self.take(&["give", "trade"]) {
            self.give()?
        } else if self.take(&["allow", "permit", "let"]) {
            self.permit(true)?
        } else if self.take(&["forbid", "do not allow"]) {
            self.permit(false)?
        } else if self.take(&["claim"]) {
            Order::Claim(self.name(&vocabulary.spaces)?)
        } else if self.take(&["end turn", "end the turn", "end our turn", "end my turn", "done"]) {
            Order::EndTurn
        } else if self.take(&["move"]) {
            let (units, from) = self.units_in(&groups)?;
            self.expect(&["to", "into"])?;
            Order::Move {
                units,
                route: self.route(from)?,
            }
        } else {
            self.order_for_units(&groups)?
        };
        self.finish(order)
    }

    fn list<T: Copy>(&mut self, names: &Names<T>) -> Result<Vec<T>, String> {
        let mut list = vec![self.name(names)?];
        while self.take_joint() {
            list.push(self.name(names)?);
        }
        Ok(list)
    }

    fn units_in(&mut self, groups: &Names<u8>) -> Result<(Selection, SpaceId), String> {
        let units = if let Some(group) = self.take_name(groups) {
            Selection::Group(group)
        } else if self.take(&["all units", "all ships", "everything"]) {
            Selection::All
        } else if self.take(&["all"]) {
            Selection::AllOfKind(self.name(&self.vocabulary.kinds)?)
        } else if self.take(&["battle group"]) {
            return Err(
                "there is no such battle group; first write, say, “2 destroyers in North Sea form Battle Group A”"
                    .to_owned(),
            );
        } else {
            Selection::Listed(self.units()?)
        };
        self.expect(&IN)?;
        Ok((units, self.name(&self.vocabulary.spaces)?))
    }

    /// The destination, and any spaces on the way.
    fn route(&mut self, from: SpaceId) -> Result<Route, String> {
        let mut route = Route::new(from, self.name(&self.vocabulary.spaces)?);
        if self.take(&["via", "through", "over", "flying over"]) {
            route.via = self.list(&self.vocabulary.spaces)?;
        }
        Ok(route)
    }

    fn order_for_units(&mut self, groups: &Names<u8>) -> Result<Order, String> {
        let (units, from) = self.units_in(groups)?;
        if self.take(&MOVE) {
            Ok(Order::Move {
                units,
                route: self.route(from)?,
            })
        } else if self.take(&["board", "boards"]) {
            self.take_number()?;
            self.take_name(&self.vocabulary.kinds);
            self.expect(&IN)?;
            Ok(Order::Move {
                units,
                route: self.route(from)?,
            })
        } else if self.take(&STRIKE) {
            self.strike(units, from)
        } else if self.take(&["form", "forms"]) {
            let words: Vec<String> = self.rest().iter().map(|word| capitalized(word)).collect();
            let name = words.join(" ");
            if !name.starts_with(char::is_alphabetic) || name.chars().count() > MAX_GROUP_NAME {
                return Err(format!(
                    "a battle group's name begins with a letter, and has {MAX_GROUP_NAME} characters at most"
                ));
            }
            self.take(&[&self.rest().join(" ")]);
            Ok(Order::FormGroup { units, at: from, name })
        } else {
            Err(self.lacks("“move to”, “board”, “land in”, “strike” or “form”"))
        }
    }

    fn strike(&mut self, units: Selection, from: SpaceId) -> Result<Order, String> {
        let route = self.route(from)?;
        let mut against = None;
        let mut has_warhead = false;
        loop {
            if self.take(&["against"]) {
                against = Some(self.name(&self.vocabulary.states)?);
            } else if self.take(&[
                "with a warhead",
                "with 1 warhead",
                "with a nuclear warhead",
                "with 1 nuclear warhead",
            ]) {
                has_warhead = true;
            } else {
                return Ok(Order::Strike {
                    units,
                    route,
                    against,
                    has_warhead,
                });
            }
        }
    }

    fn build(&mut self) -> Result<Order, String> {
        let units = self.units()?;
        let mut at = None;
        let mut centre = None;
        if self.take(&["in", "at"]) {
            at = Some(self.name(&self.vocabulary.spaces)?);
        }
        if self.take(&["from"]) {
            centre = Some(self.name(&self.vocabulary.spaces)?);
        }
        Ok(Order::Build { units, at, centre })
    }

    fn give(&mut self) -> Result<Order, String> {
        let mut gifts = vec![self.gift()?];
        while self.take_joint() {
            gifts.push(self.gift()?);
        }
        self.expect(&["to"])?;
        Ok(Order::Give {
            gifts,
            to: self.name(&self.vocabulary.states)?,
        })
    }

    fn gift(&mut self) -> Result<Gift, String> {
        let vocabulary = self.vocabulary;
        if let Some(territory) = self.take_name(&vocabulary.spaces) {
            Ok(Gift::Territory(territory))
        } else if let Some(technology) = self.take_name(&vocabulary.technologies) {
            Ok(Gift::Technology(technology))
        } else if let Some(amount) = self.take_number()? {
            Ok(Gift::Amount(self.name(&vocabulary.quantities)?, amount))
        } else if self.take_name(&vocabulary.quantities).is_some() {
            Err("say how much is given".to_owned())
        } else {
            Err(self.unknown_technology_or_territory())
        }
    }

    pub(super) fn unknown_technology_or_territory(&self) -> String {
        let technologies = self
            .vocabulary
            .technologies
            .entries
            .iter()
            .map(|entry| entry.name.as_str());
        let spaces = self.vocabulary.spaces.entries.iter().map(|entry| entry.name.as_str());
        self.unknown("technology or territory", technologies.chain(spaces))
    }

    fn permit(&mut self, may_pass: bool) -> Result<Order, String> {
        let state = self.name(&self.vocabulary.states)?;
        self.take(&["to pass", "pass", "passage"]);
        Ok(Order::Permit { state, may_pass })
    }
}
