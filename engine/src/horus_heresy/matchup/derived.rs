//! Adds the scripts that are not printed as abilities: granted abilities, copied effects, tax payments and stat rolls.

use super::{MAX_GRANTED, Matchup, ScriptId, Text};
use crate::horus_heresy::script::Script;
use muster_card_data::{ability::Place, language::tree::*};

impl Matchup {
    pub(super) fn add_script(&mut self, script: Script, wording: String) -> ScriptId {
        self.scripts.push(script);
        self.wordings.push(wording);
        ScriptId(self.scripts.len() as u16 - 1)
    }

    pub(super) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.scripts.iter().flat_map(|script| script.ability.all_effects())
    }

    pub(super) fn all_grants(&self) -> impl Iterator<Item = &Grant> {
        self.all_effects()
            .filter_map(grant_of)
            .chain(self.statics.iter().flat_map(|indexed| &indexed.ability.grants))
    }

    pub(super) fn all_demands(&self) -> impl Iterator<Item = &Demand> {
        let imposed = self.all_effects().filter_map(|effect| match effect {
            Effect::Impose(rule, _) => Some(rule),
            _ => None,
        });
        imposed
            .chain(self.rules.iter().map(|static_rule| &static_rule.rule))
            .map(|rule| &rule.demand)
    }

    pub(super) fn all_conditions(&self) -> impl Iterator<Item = &Condition> {
        let in_effects = self.all_effects().filter_map(|effect| match effect {
            Effect::If { condition, .. } => Some(condition),
            _ => None,
        });
        let required = self.scripts.iter().flat_map(|script| &script.ability.requires);
        in_effects.chain(required).chain(
            self.statics
                .iter()
                .filter_map(|indexed| indexed.ability.condition.as_ref()),
        )
    }

    pub(super) fn has_room_for_grants_of(&self, ability: &Ability) -> bool {
        let mut grants: Vec<&Grant> = match ability {
            Ability::Static(ability) => ability.grants.iter().collect(),
            Ability::Timed(ability) => ability.all_effects().into_iter().filter_map(grant_of).collect(),
            _ => Vec::new(),
        };
        grants.retain(|grant| matches!(grant, Grant::Ability(_)));
        grants.is_empty() || granted_abilities(self.all_grants().chain(grants)).len() <= MAX_GRANTED
    }

    pub(super) fn add_derived_scripts<'t>(&mut self, texts: impl Iterator<Item = &'t mut Text>) {
        let granted = granted_abilities(self.all_grants());
        if !granted.is_empty() {
            texts.for_each(|text| self.add_granted(text, &granted));
        }
        if self.all_effects().any(copies) {
            self.add_copies();
        }
        self.add_payments();
        let roll = Script::of_effects(vec![Effect::Roll(Who::You)], X::Unused);
        self.stat_roll = self.add_script(roll, "Roll for its d6.".to_owned());
    }

    /// Every card holds every ability that can be granted, and can play it only while it has been.
    fn add_granted(&mut self, text: &mut Text, granted: &[Timed]) {
        let first = self.scripts.len();
        for own in text.scripts[Place::Ability as usize].clone().map(usize::from) {
            let ability = self.scripts[own].ability.clone();
            let script = if self.scripts[own].is_by_hand() {
                Script::by_hand(ability, Place::Ability)
            } else {
                Script::new(ability, Place::Ability)
            };
            self.add_script(script, self.wordings[own].clone());
        }
        for ability in granted {
            let script = Script {
                is_granted: true,
                ..Script::new(ability.clone(), Place::Ability)
            };
            self.add_script(script, self.reader.describe(&Ability::Timed(ability.clone())));
        }
        text.set_scripts(Place::Ability, &self.scripts, first);
    }

    /// The scripts that a card has only while they are granted. They are in the same order for every card.
    pub fn grantable(&self, text: &Text) -> impl Iterator<Item = ScriptId> {
        text.scripts[Place::Ability as usize]
            .clone()
            .map(ScriptId)
            .filter(|&script| self.script(script).is_granted)
    }

    fn add_copies(&mut self) {
        for index in 0..self.scripts.len() {
            let Script {
                ability, is_granted, ..
            } = &self.scripts[index];
            if !is_granted && !ability.all_effects().into_iter().any(copies) {
                let script = Script::of_effects(ability.effects.clone(), ability.x.clone());
                self.scripts[index].copy = Some(self.add_script(script, self.wordings[index].clone()));
            }
        }
    }

    fn add_payments(&mut self) {
        let taxes = self.all_demands().filter_map(|demand| match demand {
            Demand::Tax { payment, .. } => Some(payment.clone()),
            _ => None,
        });
        for payment in taxes.collect::<Vec<_>>() {
            let script = self.add_script(Script::of_payment(&payment), self.reader.describe_effects(&payment));
            self.payments.push((payment, script));
        }
    }
}

fn grant_of(effect: &Effect) -> Option<&Grant> {
    if let Effect::Change(_, Change::Grant(grant, _)) = effect {
        Some(grant)
    } else {
        None
    }
}

fn copies(effect: &Effect) -> bool {
    matches!(effect, Effect::Change(_, Change::Copy(_)))
}

/// The abilities that can be granted, without duplicates.
fn granted_abilities<'g>(grants: impl Iterator<Item = &'g Grant>) -> Vec<Timed> {
    let mut abilities = Vec::new();
    for grant in grants {
        if let Grant::Ability(ability) = grant
            && !abilities.contains(&**ability)
        {
            abilities.push((**ability).clone());
        }
    }
    abilities
}
