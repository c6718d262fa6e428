//! The grammar of the game master's corrections. `docs/wargame.md` lists its sentences.

use super::Words;
use crate::{map_game::SpaceId, wargame::orders::Correction};

/// A note runs to the end of its line, whatever it holds.
pub fn is_note(line: &str) -> bool {
    line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("note:"))
}

impl Words<'_> {
    pub fn correction(&mut self) -> Result<Correction, String> {
        let correction = if self.take(&["note"]) {
            return Ok(Correction::Note);
        } else if self.take(&["set the last turn to", "set last turn to"]) {
            Correction::LastTurn(self.number()?)
        } else if self.take(&["set"]) {
            self.setting()?
        } else if self.take(&["add"]) {
            self.change_of_units(false, true)?
        } else if self.take(&["remove"]) {
            self.change_of_units(true, false)?
        } else if self.take(&["move"]) {
            self.change_of_units(true, true)?
        } else if self.take(&["give"]) {
            self.grant()?
        } else if self.take(&["reopen"]) {
            let state = self.name(&self.vocabulary.states)?;
            self.take(&["turn"]);
            Correction::Reopen(state)
        } else {
            return Err("a correction begins with Set, Add, Remove, Move, Give, Reopen or Note".to_owned());
        };
        self.finish(correction)
    }

    fn setting(&mut self) -> Result<Correction, String> {
        let state = self.name(&self.vocabulary.states)?;
        if let Some(quantity) = self.take_name(&self.vocabulary.quantities) {
            self.expect(&["to"])?;
            let sign = if self.take(&["−", "minus"]) { -1 } else { 1 };
            let value = sign * self.number()? as i32;
            return Ok(Correction::Set { state, quantity, value });
        }
        let Some(technology) = self.take_name(&self.vocabulary.technologies) else {
            let names = self
                .vocabulary
                .quantities
                .entries
                .iter()
                .map(|entry| entry.name.as_str());
            return Err(self.unknown("resource or technology", names));
        };
        self.expect(&["to"])?;
        let points = Some(self.number()?);
        Ok(Correction::Research {
            state,
            technology,
            points,
        })
    }

    fn space_after(&mut self, words: &[&str]) -> Result<SpaceId, String> {
        self.expect(words)?;
        self.name(&self.vocabulary.spaces)
    }

    fn change_of_units(&mut self, has_origin: bool, has_destination: bool) -> Result<Correction, String> {
        let units = self.units()?;
        self.expect(&["of", "for"])?;
        let state = self.name(&self.vocabulary.states)?;
        let mut from = None;
        let mut to = None;
        if has_origin {
            from = Some(self.space_after(&["from", "in"])?);
        }
        if has_destination {
            to = Some(self.space_after(&["to", "in"])?);
        }
        Ok(Correction::Units { state, units, from, to })
    }

    fn grant(&mut self) -> Result<Correction, String> {
        let vocabulary = self.vocabulary;
        if let Some(territory) = self.take_name(&vocabulary.spaces) {
            self.expect(&["to"])?;
            let state = if self.take(&["nobody"]) {
                None
            } else {
                Some(self.name(&vocabulary.states)?)
            };
            return Ok(Correction::Control { territory, state });
        }
        let technology = self
            .take_name(&vocabulary.technologies)
            .ok_or_else(|| self.unknown_technology_or_territory())?;
        self.expect(&["to"])?;
        let state = self.name(&vocabulary.states)?;
        Ok(Correction::Research {
            state,
            technology,
            points: None,
        })
    }
}
