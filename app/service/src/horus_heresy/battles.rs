//! Describes how a stored sector battle was set up, and fills in the form that would set it up again.

use crate::{Muster, database_failure, pool_of};
use muster_card_data::{
    Deck, DeckEntry, GameId,
    text::{counted, listed},
};
use muster_engine::{
    horus_heresy::Role,
    lab::{Plan, Study},
};
use muster_model::{Failure, decks::DeckKey, play::PlayForm};

/// How many of a force's cards a title names.
const MAX_NAMED_CARDS: usize = 2;

fn lines(force: &Deck, name: impl Fn(&DeckEntry) -> String) -> Vec<String> {
    force
        .counted()
        .map(|entry| format!("{} {}", entry.count, name(entry)))
        .collect()
}

/// Summarises a force, such as `2 Hive Mob, 1 Minefield and 3 more cards`.
pub(crate) fn force_summary(force: &Deck) -> String {
    let mut parts = lines(force, |entry| entry.name.clone());
    parts.truncate(MAX_NAMED_CARDS);
    let more: u32 = force.counted().skip(MAX_NAMED_CARDS).map(|entry| entry.count).sum();
    if more > 0 {
        parts.push(counted(more, "more card"));
    }
    listed(&parts, "and")
}

fn is_defending(plan: &Plan) -> bool {
    plan.settings.table.role == Some(Role::Defender)
}

/// Lists each part of a sector battle's set-up with its label. The list is empty for any other kind of plan.
pub(crate) fn set_up(plan: &Plan) -> Vec<(String, String)> {
    let Study::Battle(battle) = &plan.study else {
        return Vec::new();
    };
    let force = |seat: usize| lines(&battle.forces[seat], |entry| entry.name.clone()).join(", ");
    let deck = |seat: usize| battle.decks[seat].name.clone();
    let parts = [
        ("Sector", battle.sector.clone()),
        ("Your force", force(0)),
        ("Your deck", deck(0)),
        ("The enemy force", force(1)),
        ("The enemy's deck", deck(1)),
        (
            "Your role",
            if is_defending(plan) { "Defender" } else { "Attacker" }.to_owned(),
        ),
        (
            "First action",
            if battle.opponent_starts { "The enemy's" } else { "Yours" }.to_owned(),
        ),
    ];
    parts.map(|(label, part)| (label.to_owned(), part)).into()
}

impl Muster {
    /// The form that sets a stored sector battle up again, with today's versions of its decks.
    pub fn battle_form(&self, result: u32) -> Result<PlayForm, Failure> {
        let plan: Plan = self.store.result_plan(result).map_err(database_failure)?;
        let Study::Battle(battle) = &plan.study else {
            return Err(Failure::bad_input("that result is not of a sector battle"));
        };
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &GameId::horus_heresy())?;
        let name = |entry: &DeckEntry| {
            pool.card_of(entry)
                .map_or(entry.name.clone(), |card| pool.unambiguous_name(card))
        };

        // The heading's versions are in the order of the study's decks.
        let versions = self.result(result)?.heading.versions;
        let key = |deck: &Deck| {
            let place = plan.study.decks().iter().position(|other| std::ptr::eq(*other, deck));
            match place.and_then(|place| versions.get(place)?.clone()) {
                Some(DeckKey::Version(id, _)) => id.to_string(),
                Some(key) => key.to_string(),
                None => String::new(),
            }
        };
        Ok(PlayForm {
            decks: battle.decks.each_ref().map(key),
            opponent: plan.settings.opposing_agent.to_string(),
            planet: String::new(),
            role: if is_defending(&plan) { "defender" } else { "" }.to_owned(),
            seed: plan.settings.seed.to_string(),
            sector: battle.sector.clone(),
            forces: battle.forces.each_ref().map(|force| lines(force, name).join("\n")),
            opponent_starts: battle.opponent_starts,
            games: plan.settings.games.to_string(),
        })
    }
}
