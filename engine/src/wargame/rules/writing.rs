//! Carries out what a team has written: a set of orders, or the dice that it has rolled.

use super::state::*;
use crate::{
    map_game::SpaceId,
    wargame::{
        catalogue::KindId,
        orders::{Order, Selection, StateId},
        reading::{Words, for_each_sentence},
    },
};

const MAX_GROUPS: usize = 50;

impl Game<'_> {
    pub fn takes_writing(&self) -> bool {
        matches!(self.tasks.last(), Some(Task::Orders | Task::Roll(_)))
    }

    /// After a fault, some of the orders may have been carried out, so the game must be thrown away.
    pub fn write(&mut self, text: &str) -> Result<(), Vec<String>> {
        match self.tasks.last() {
            Some(Task::Orders) => self.write_orders(text)?,
            Some(Task::Roll(_)) => self.write_dice(text).map_err(|fault| vec![fault])?,
            _ => return Err(vec!["no orders are taken until this fight is over".to_owned()]),
        }
        self.advance();
        Ok(())
    }

    /// Each written set pays its own oil. The moves that are chosen one by one are a set of their own.
    fn write_orders(&mut self, text: &str) -> Result<(), Vec<String>> {
        let state = self.deciding;
        let vocabulary = &self.setup.scenario.vocabulary;
        let paid_for_chosen_moves = std::mem::take(&mut self.nation_mut(state).this_turn.paid);
        let earlier_raids = self.raids.len();
        for_each_sentence(vocabulary, text, |sentence| {
            let order = Words::new(vocabulary, sentence).order(&self.nation(state).groups)?;
            self.carry_out(state, order)
        })?;
        self.nation_mut(state).this_turn.paid = paid_for_chosen_moves;
        self.fly_raids_from(earlier_raids);
        Ok(())
    }

    /// An airstrike is only prepared here. The caller must have it flown.
    pub(super) fn carry_out(&mut self, state: StateId, order: Order) -> Result<(), String> {
        if self.nation(state).this_turn.is_done {
            return Err("it comes after the end of the turn".to_owned());
        }
        match order {
            Order::Move { units, route } => self.order_move(state, &units, &route),
            Order::Strike {
                units,
                route,
                against,
                has_warhead,
            } => self.order_strike(state, &units, &route, against, has_warhead),
            Order::Build { units, at, centre } => self.build(state, &units, at, centre),
            Order::Disband { units, at } => self.disband(state, &units, at),
            Order::FormGroup { units, at, name } => self.form_group(state, &units, at, name),
            Order::Research(technologies) => technologies
                .into_iter()
                .try_for_each(|technology| self.research(state, technology)),
            Order::Develop => self.develop(state),
            Order::Give { gifts, to } => self.give(state, &gifts, to),
            Order::Permit { state: other, may_pass } => self.permit(state, other, may_pass),
            Order::Claim(territory) => self.claim(state, territory),
            Order::EndTurn => {
                self.nation_mut(state).this_turn.is_done = true;
                self.tell(state, |_| "ends its turn".to_owned());
                Ok(())
            }
        }
    }

    /// Finds the pieces that an order names. `hindrance` says why a piece cannot carry it out, if it cannot.
    pub(super) fn select(
        &self,
        state: StateId,
        selection: &Selection,
        at: SpaceId,
        hindrance: impl Fn(&Piece) -> Option<&'static str>,
    ) -> Result<Vec<usize>, String> {
        let of_kind = |kind: KindId| self.find_pieces(state, |piece| piece.at == at && piece.kind == kind);
        let reason = |place: &usize| hindrance(&self.nation(state).pieces[*place]);
        let holder = self.state_name(state);
        let space = self.space_name(at);
        let there = match selection {
            Selection::All => self.find_pieces(state, |piece| piece.at == at),
            Selection::AllOfKind(kind) => of_kind(*kind),
            Selection::Group(group) => self.find_pieces(state, |piece| piece.at == at && piece.group == Some(*group)),
            Selection::Listed(units) => {
                let mut chosen = Vec::new();
                for &(kind, count) in units {
                    // Units that are in no battle group are taken first, and then those that have not moved.
                    let mut there = of_kind(kind);
                    let pieces = &self.nation(state).pieces;
                    there.sort_by_key(|&place| (pieces[place].group.is_some(), pieces[place].came_from.is_some()));
                    let have = self.kind(kind).counted(there.len() as u32);
                    if there.len() < count as usize {
                        return Err(format!("{holder} has {have} in {space}"));
                    }
                    let able: Vec<usize> = there.iter().copied().filter(|place| reason(place).is_none()).collect();
                    if able.len() < count as usize {
                        let why = there.iter().find_map(reason).unwrap_or_default();
                        return Err(format!(
                            "{} of the {have} in {space} can do that, because {why}",
                            able.len()
                        ));
                    }
                    chosen.extend(&able[..count as usize]);
                }
                return Ok(chosen);
            }
        };
        let able: Vec<usize> = there.iter().copied().filter(|place| reason(place).is_none()).collect();
        match there.iter().find_map(reason) {
            _ if !able.is_empty() => Ok(able),
            Some(why) => Err(format!("none of those units in {space} can do that, because {why}")),
            None => Err(format!("{holder} has no such units in {space}")),
        }
    }

    fn form_group(&mut self, state: StateId, units: &Selection, at: SpaceId, name: String) -> Result<(), String> {
        let members = self.select(state, units, at, |_| None)?;
        let counts = self.counts_of(state, &members);
        let nation = self.nation_mut(state);
        let group = nation
            .groups
            .iter()
            .position(|known| *known == name)
            .unwrap_or(nation.groups.len());
        if group == MAX_GROUPS {
            return Err(format!("a state has {MAX_GROUPS} battle groups at most"));
        }
        if group == nation.groups.len() {
            nation.groups.push(name.clone());
        }
        for (place, piece) in nation.pieces.iter_mut().enumerate() {
            if members.contains(&place) {
                piece.group = Some(group as u8);
            } else if piece.group == Some(group as u8) {
                piece.group = None;
            }
        }
        self.tell_only(&[state], |game| {
            format!("forms {name} from {}", game.catalogue().in_words(&counts))
        });
        Ok(())
    }
}
