//! The first steps of a script: the choices that are made when the ability is announced.

use super::{Inputs, Step, writer::Writer};
use muster_card_data::language::tree::*;

/// By its place among the costs or the effects, whether each has had its cards picked.
pub(super) struct Picked {
    pub costs: Vec<bool>,
    pub effects: Vec<bool>,
}

impl Writer<'_> {
    pub(super) fn announce(&mut self) -> Picked {
        let ability = self.ability;
        let mut picked = Picked {
            costs: vec![false; ability.costs.len()],
            effects: vec![false; ability.effects.len()],
        };
        self.pick_costs(&mut picked.costs);
        if ability.x == X::Free {
            self.steps.push(Step::ChooseX);
            self.x_is_set = true;
        }
        self.set_x_if_known();
        for (index, effect) in ability.effects.iter().enumerate() {
            if self.is_chosen_early(effect, &ability.effects[..index]) {
                self.pick(&ability.effects[index..], self.is_optional, false);
                picked.effects[index] = true;
                self.set_x_if_known();
            }
        }
        self.pick_costs(&mut picked.costs);
        if self.is_optional && ability.payments().chain(&ability.effects).any(chooses_sector) {
            self.steps.push(Step::NeedSector);
        }
        self.mark_binding_picks();
        picked
    }

    fn pick_costs(&mut self, picked: &mut [bool]) {
        for (cost, is_picked) in self.ability.costs.iter().zip(picked) {
            if let Cost::Pay(effect) = cost
                && !*is_picked
                && choice_of(effect).is_some_and(|choice| self.is_known(Inputs::of_choice(choice)))
            {
                self.pick(std::slice::from_ref(effect), true, true);
                *is_picked = true;
            }
        }
    }

    fn set_x_if_known(&mut self) {
        if let X::Defined(x) = &self.ability.x
            && !self.x_is_set
            && (x.of == Quantity::D6 || self.is_known(Inputs::of_amount(x)))
        {
            self.roll_for(x);
            self.steps.push(Step::SetX(x.clone()));
            self.x_is_set = true;
        }
    }

    fn is_known(&self, inputs: Inputs) -> bool {
        let x_is_rolled = matches!(&self.ability.x, X::Defined(x) if x.of == Quantity::D6);
        let waits_for_x = inputs.x && (x_is_rolled || !self.x_is_set);
        let waits_for_cards = inputs.mentions & !self.named != 0 || inputs.changed.is_some();
        !waits_for_x && !waits_for_cards && !inputs.roll && !inputs.sector
    }

    /// The other choices are made as they resolve: the enemy's, discards, those among hidden cards, and those that
    /// hang on a roll or on what `earlier` effects have yet to do.
    fn is_chosen_early(&self, effect: &Effect, earlier: &[Effect]) -> bool {
        let Some(choice) = choice_of(effect) else { return false };
        let is_discard = effect.verb() == Some(Verb::Discard) && choice.filter.zone == Zone::Hand;
        let changes_cards = |earlier: &Effect| earlier.any_part(&|part| part.verb().is_some());
        let number_may_change = Inputs::of_amount(&choice.count).counts_cards && earlier.iter().any(changes_cards);
        choice.chooser == Who::You
            && !number_may_change
            && !is_discard
            && !is_among_hidden_cards(choice)
            && self.is_known(Inputs::of_choice(choice))
            && !earlier
                .iter()
                .any(|earlier| changes_candidates(earlier, effect, &choice.filter))
    }

    fn mark_binding_picks(&mut self) {
        let x_hangs_on_cards = matches!(&self.ability.x, X::Defined(x) if Inputs::of_amount(x).mentions != 0);
        let mut later: Vec<LaterPick> = Vec::new();
        for step in self.steps.iter_mut().rev() {
            let Step::Pick(pick) = step else { continue };
            let zone = pick.choice.filter.zone;
            let competes = |other: &LaterPick| other.zone == zone && (zone != Zone::Play || other.cost && pick.cost);
            pick.binds = later.iter().any(|other| other.depends_on_cards || competes(other));
            let inputs = Inputs::of_choice(&pick.choice);
            let depends_on_cards = inputs.mentions != 0 || inputs.x && x_hangs_on_cards || pick.apart;
            later.push(LaterPick {
                cost: pick.cost,
                zone,
                depends_on_cards,
            });
        }
    }
}

struct LaterPick {
    cost: bool,
    zone: Zone,
    depends_on_cards: bool,
}

fn choice_of(effect: &Effect) -> Option<&Choice> {
    match effect.target()? {
        Target::Chosen(choice, _) => Some(choice),
        _ => None,
    }
}

fn chooses_sector(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::ChooseSector(_)
            | Effect::Change(
                _,
                Change::Move {
                    to: Destination::Another(_),
                    ..
                }
            )
    )
}

pub(super) fn is_among_hidden_cards(choice: &Choice) -> bool {
    matches!(choice.filter.zone, Zone::Hand | Zone::Deck) && choice.filter.owner != Some(choice.chooser)
}

/// Whether `earlier` may bring about cards that `effect` could then choose.
fn changes_candidates(earlier: &Effect, effect: &Effect, filter: &Filter) -> bool {
    if filter.zone != Zone::Play {
        let moves_cards = matches!(
            earlier.verb(),
            Some(Verb::Draw | Verb::Discard | Verb::Return | Verb::Move)
        );
        return moves_cards && !matches!(earlier, Effect::DiscardAtRandom(..))
            || matches!(earlier, Effect::Change(_, Change::Turn { .. }));
    }
    let is_same_side = earlier
        .target()
        .and_then(Target::filter)
        .is_some_and(|other| other.owner == filter.owner);
    is_same_side && earlier.verb() == Some(Verb::Lock) && effect.verb() == Some(Verb::Rally)
}
