//! The game master's corrections. They ignore costs and turns, and each is logged.

use super::state::*;
use crate::{
    Level, Line,
    map_game::SpaceId,
    wargame::{
        orders::{Correction, Quantity, Selection, StateId, UnitList},
        reading::{Words, for_each_sentence},
        scenario::MAX_TURNS,
        unit::Class,
    },
};
use muster_card_data::text::one_line;

impl Game<'_> {
    /// After a fault, some of the corrections may have been made, so the game must be thrown away.
    pub fn correct(&mut self, text: &str) -> Result<(), Vec<String>> {
        let vocabulary = &self.setup.scenario.vocabulary;
        for_each_sentence(vocabulary, text, |sentence| {
            let correction = Words::new(vocabulary, sentence).correction()?;
            let secret_to = match correction {
                Correction::Set {
                    quantity: Quantity::VictoryPoints,
                    ..
                } => None,
                Correction::Set { state, .. } | Correction::Research { state, .. } => Some(state),
                _ => None,
            };
            self.make_correction(correction)?;
            let line = format!("{}{}.", Line::BY_HAND, one_line(sentence).trim_end_matches('.'));
            match (self.log, secret_to) {
                (Some(log), Some(state)) => log.tell_only(&[state], line),
                (Some(log), None) => log.tell(Level::Detail, None, line),
                (None, _) => {}
            }
            Ok(())
        })?;
        self.advance();
        Ok(())
    }

    fn make_correction(&mut self, correction: Correction) -> Result<(), String> {
        match correction {
            Correction::Set { state, quantity, value } => self.set_quantity(state, quantity, value)?,
            Correction::Units { state, units, from, to } => self.change_units(state, units, from, to)?,
            Correction::Control { territory, .. } if self.is_sea(territory) => {
                return Err("nobody controls a sea".to_owned());
            }
            Correction::Control { territory, state } => self.controllers[usize::from(territory)] = state,
            Correction::Research {
                state,
                technology,
                points,
            } => {
                let cost = self.catalogue().technology(technology).cost;
                let points = points.map_or(cost, |points| points.min(cost.into()) as u8);
                let nation = self.nation_mut(state);
                nation.progress[usize::from(technology)] = points;
                nation.known = if points == cost {
                    nation.known.with(technology)
                } else {
                    nation.known.without(technology)
                };
            }
            Correction::Reopen(_) if !self.is_taking_orders() => {
                return Err("a turn can be reopened only while orders are taken".to_owned());
            }
            Correction::Reopen(state) => self.nation_mut(state).this_turn.is_done = false,
            Correction::LastTurn(turn) if (self.turn.into()..=MAX_TURNS.into()).contains(&turn) => {
                self.last_turn = turn as u8
            }
            Correction::LastTurn(_) => return Err(format!("the last turn is from {} to {MAX_TURNS}", self.turn)),
            Correction::Note => {}
        }
        Ok(())
    }

    fn set_quantity(&mut self, state: StateId, quantity: Quantity, value: i32) -> Result<(), String> {
        let nation = self.nation_mut(state);
        let amount = u32::try_from(value).map_err(|_| "only Victory Points can be below 0");
        match quantity {
            Quantity::VictoryPoints => nation.victory_points = value,
            Quantity::Resource(resource) => nation.stock[resource] = amount?,
            Quantity::Warheads => nation.warheads = amount?,
            Quantity::ResearchPoints => nation.research_points = amount?,
        }
        Ok(())
    }

    fn change_units(
        &mut self,
        state: StateId,
        units: UnitList,
        from: Option<SpaceId>,
        to: Option<SpaceId>,
    ) -> Result<(), String> {
        for &(kind, _) in &units {
            let kind = self.kind(kind);
            match kind.unit.class {
                Class::Warhead => {
                    return Err(format!(
                        "warheads are not on the map; write “Set {}'s warheads to 1”",
                        self.state_name(state)
                    ));
                }
                Class::Sea if to.is_some_and(|to| !self.is_sea(to)) => {
                    return Err(format!("{} cannot stand on land", kind.plural));
                }
                _ => {}
            }
        }
        match (from, to) {
            (Some(from), _) => {
                let chosen = self.select(state, &Selection::Listed(units), from, |_| None)?;
                if let Some(to) = to {
                    for place in chosen {
                        let piece = &mut self.nation_mut(state).pieces[place];
                        piece.at = to;
                        piece.came_from = None;
                    }
                } else {
                    self.remove_pieces(state, |place, _| chosen.contains(&place));
                }
            }
            (None, Some(to)) => {
                self.check_piece_limit(state, units.iter().map(|&(_, count)| count as usize).sum())?;
                for (kind, count) in units {
                    self.nation_mut(state)
                        .pieces
                        .extend(std::iter::repeat_n(Piece::new(kind, to), count as usize));
                }
            }
            (None, None) => {}
        }
        let mut seas = from.into_iter().chain(to).filter(|&space| self.is_sea(space));
        seas.try_for_each(|sea| {
            self.catalogue()
                .check_room(&self.counts(state, sea), self.space_name(sea))
        })
    }
}
