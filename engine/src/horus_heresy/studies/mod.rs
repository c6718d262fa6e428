//! Horus Heresy in the lab: how its decks are paired, and the studies that only it has.

mod battle;
mod building;
mod explaining;
mod goldfish;
mod impact;
mod second_opinion;
mod suggest;
mod swaps;
mod trials;

pub(crate) use goldfish::GoldfishCounts;

use super::{DeckOdds, HorusHeresy, Matchup, interface::play, odds, planets, table::printed_cards};
use crate::{
    RunError, Unplayable,
    lab::{
        Caveats, Counts, Experiment, Findings, Plan, Reading, RunContext, Seating, Settings, Studies, Study, seating,
        studies,
    },
    log::Printed,
    rules::{Agents, Played},
    run::Chance,
};
use muster_card_data::{Card, Deck, Pool};
use std::collections::HashSet;

type Context<'a> = RunContext<'a, HorusHeresy>;

impl Studies for HorusHeresy {
    const VERSION: u32 = 2;

    fn pair(pool: &Pool, seating: &Seating, reading: &Reading) -> Result<Matchup, Unplayable> {
        Matchup::new(pool, seating.deck, seating.opponent, &seating.table, reading)
    }

    fn planets(pool: &Pool) -> Vec<String> {
        planets(pool)
    }

    fn deck_odds(pool: &Pool, deck: &Deck) -> Option<DeckOdds> {
        Some(odds(pool, deck))
    }

    fn cards_needed<'p>(pool: &'p Pool, study: &Study<Deck>) -> Vec<&'p Card> {
        if study.tries_other_cards() {
            return pool.cards().iter().collect();
        }
        let mut played = HashSet::new();
        // A refusal names the cards that an unknown name might mean.
        let mut near_names = Vec::new();
        for entry in study.decks().into_iter().flat_map(Deck::counted) {
            match pool.card_of(entry) {
                Some(card) => _ = played.insert(&card.id),
                None => near_names.extend(pool.near(&entry.name)),
            }
        }
        // How a text is read depends on which keywords there are, so one card with each keyword comes along.
        let mut keywords = HashSet::new();
        let mut needed = Vec::new();
        for card in pool.cards() {
            let mut has_a_new_keyword = false;
            for keyword in card.list("keywords") {
                has_a_new_keyword |= keywords.insert((keyword.to_lowercase(), card.kind() == Some("ship")));
            }
            let is_named = played.contains(&card.id) || near_names.contains(&card.name.as_str());
            if has_a_new_keyword || is_named || card.kind() == Some("sector") {
                needed.push(card);
            }
        }
        needed
    }

    fn pairings(pool: &Pool, plan: &Plan, reading: &Reading) -> Result<Vec<Matchup>, Unplayable> {
        match &plan.study {
            Study::Battle(battle) => {
                return Ok(vec![Matchup::of_battle(
                    pool,
                    battle,
                    plan.settings.table.role,
                    reading,
                )?]);
            }
            Study::Impact { deck, field } => return impact::matchups(pool, deck, field, &plan.settings, reading),
            Study::Suggest { deck, swapping, .. } => suggest::check(pool, deck, swapping)?,
            Study::Explain { .. } => explaining::check(&plan.settings)?,
            Study::Build { deck, field, building } => {
                let first = building::first_deck(pool, deck, building)?;
                return against(pool, &first, field, &plan.settings, reading);
            }
            Study::BuildField { deck, count, building } => {
                building::check_field_size(*count)?;
                let first = building::first_deck(pool, deck, building)?;
                return against(pool, &first, std::slice::from_ref(&first), &plan.settings, reading);
            }
            _ => {}
        }
        seating::pair_all::<Self>(pool, &seating::of_plan(plan), reading)
    }

    fn caveats(matchup: &Matchup) -> Caveats {
        Caveats {
            ignored_abilities: matchup.ignored.clone(),
            ..Caveats::default()
        }
    }

    fn printed_cards(pool: &Pool, matchup: &Matchup) -> Vec<Printed> {
        printed_cards(pool, matchup)
    }

    fn play(matchup: &Matchup, agents: Agents, chance: Chance) -> Played {
        play(matchup, agents, chance, &mut ())
    }

    fn run(context: &Context) -> Result<Findings, RunError> {
        match &context.experiment.plan().study {
            Study::Suggest { deck, field, swapping } => {
                suggest::run(context, deck, field, swapping).map(Findings::Suggestion)
            }
            Study::Explain { deck, field, swapping } => {
                explaining::run(context, deck, field, swapping).map(Findings::Explanation)
            }
            Study::Build { deck, field, building } => {
                building::build_decks(context, deck, field, building).map(Findings::Built)
            }
            Study::BuildField { deck, count, building } => {
                building::build_field(context, deck, *count, building).map(Findings::BuiltField)
            }
            _ => studies::run_as_one_shard(context),
        }
    }

    fn run_shard(context: &Context) -> Result<Counts, RunError> {
        match &context.experiment.plan().study {
            Study::Goldfish { .. } => goldfish::run(context),
            Study::Impact { deck, .. } => impact::run(context, deck),
            Study::Battle(_) => battle::run(context),
            _ => studies::run_shared_study(context),
        }
    }

    fn conclude(experiment: &Experiment, matchups: &[Matchup], counts: &Counts) -> Result<Findings, RunError> {
        let pool = &experiment.pool;
        let caveats = experiment.caveats(&counts.records);
        Ok(match &experiment.plan().study {
            Study::Goldfish { .. } => Findings::Goldfish(goldfish::conclude(counts, &matchups[0])),
            Study::Impact { deck, .. } => Findings::Impact(impact::conclude(counts, pool, deck, caveats)),
            Study::Battle(_) => Findings::Battle(battle::conclude(counts, pool, &matchups[0], caveats)),
            _ => studies::conclude_shared_study(experiment, counts)?,
        })
    }
}

/// One deck against each deck of a field.
fn against(
    pool: &Pool,
    deck: &Deck,
    field: &[Deck],
    settings: &Settings,
    reading: &Reading,
) -> Result<Vec<Matchup>, Unplayable> {
    seating::pair_all::<HorusHeresy>(pool, &seating::against(deck, field, settings), reading)
}
