//! The calculator for the odds of one combat in Iron Sky.

use super::{Answer, DeckLookup, exact_presentation, refusal};
use crate::presenting::sheet;
use clap::Args;
use muster_card_data::{Deck, GameId, Pool, text::counted};
use muster_engine::iron_sky::{
    Faction,
    odds::{
        Advice, Laid, Odds, Outcome, Swap, {self},
    },
};
use muster_model::sheet::*;
use serde_json::json;

#[derive(Args)]
pub struct Combat {
    /// Attacking units, besides any Black Ops
    #[arg(long, value_name = "N", help_heading = "Attacker")]
    attackers: u32,
    /// The Combat cards that the attacker has
    #[arg(long, value_name = "DECK", help_heading = "Attacker")]
    attack_deck: Option<String>,
    /// The card laid, if known: green, red, yellow, a name, or three of H (hit), D (double hit), R (repel) and . (empty)
    #[arg(long, value_name = "CARD", help_heading = "Attacker")]
    attack: Option<String>,
    /// Faction, if no deck or card says so
    #[arg(long, value_name = "reich|uwc", help_heading = "Attacker")]
    attacker: Option<Faction>,
    /// Elite Operation
    #[arg(long, help_heading = "Attacker")]
    elite: bool,
    /// Initiative
    #[arg(long, help_heading = "Attacker")]
    initiative: bool,
    /// Defending units, besides any Black Ops
    #[arg(long, value_name = "N", help_heading = "Defender")]
    defenders: u32,
    /// The Combat cards that the defender has
    #[arg(long, alias = "defense-deck", value_name = "DECK", help_heading = "Defender")]
    defence_deck: Option<String>,
    /// The card laid, if known
    #[arg(long, alias = "defense", value_name = "CARD", help_heading = "Defender")]
    defence: Option<String>,
    /// Fortifications
    #[arg(long, help_heading = "Defender")]
    fortifications: bool,
    /// Black Ops, with whichever side is the UWC
    #[arg(long, help_heading = "Defender")]
    black_ops: bool,
}

impl Combat {
    pub(super) fn answer(&self, pool: &Pool, open: DeckLookup) -> Answer {
        let deck = |name: &Option<String>| name.as_ref().map(|name| open(&pool.game().id, name)).transpose();
        let mut combat = odds::Combat::new([self.attackers, self.defenders]);
        combat.laid = [&self.attack, &self.defence].map(|card| Laid::read(card.as_deref().unwrap_or_default()));
        combat.attacker = self.attacker;
        combat.decks = [deck(&self.attack_deck)?, deck(&self.defence_deck)?];
        combat.elite = self.elite;
        combat.fortifications = self.fortifications;
        combat.initiative = self.initiative;
        combat.black_ops = self.black_ops;
        let odds = odds::odds(pool, &combat).map_err(refusal)?;
        Ok((present(&combat, &odds), json!(odds)))
    }
}

fn present(combat: &odds::Combat, odds: &Odds) -> Presentation {
    let factions = [odds.attacker, !odds.attacker];
    let army = |role: usize, units: u32, black_ops: bool| {
        let more = if black_ops && factions[role] == Faction::Uwc {
            " and Black Ops"
        } else {
            ""
        };
        counted(units, "unit") + more
    };
    let outcome = |outcome: &Outcome| {
        let [attackers, defenders] = [(0, outcome.attackers), (1, outcome.defenders)]
            .map(|(role, units)| Cell::text(army(role, units, outcome.black_ops)));
        vec![attackers, defenders, Cell::chance(outcome.probability)]
    };
    let ends = [
        ("Only the attacker", odds.attacker_wins),
        ("Only the defender", odds.defender_wins),
        ("Both", odds.both_survive),
        ("Neither", odds.both_destroyed),
    ];
    let [attackers, defenders] = [0, 1].map(|role| army(role, combat.units[role], combat.black_ops));
    let mut shown = exact_presentation(format!(
        "The {} attacks with {attackers} against {defenders}",
        odds.attacker
    ));
    shown.is_practice = odds.practice_data;
    if shown.is_practice {
        shown
            .notes
            .push("This rests on practice Combat cards, which are our own invention.".to_owned());
    }
    shown.headline = Some((
        "Chance that only the attacker is left".to_owned(),
        Cell::chance(odds.attacker_wins),
        String::new(),
    ));
    shown.sheets = vec![
        sheet(
            "Who is left",
            "",
            ["Army", "Chance"],
            ends.map(|(who, chance)| vec![Cell::text(who), Cell::chance(chance)]),
        ),
        sheet(
            "Every outcome",
            "",
            ["Attackers left", "Defenders left", "Chance"],
            odds.outcomes.iter().map(outcome),
        ),
    ];
    shown.sheets.extend(odds.advice.iter().map(advice));
    shown
}

fn advice(
    Advice {
        for_attack,
        by_colour,
        before,
        swaps,
        ..
    }: &Advice,
) -> Sheet {
    let (role, aim) = if *for_attack {
        ("attack", "Only the attacker is left")
    } else {
        ("defence", "The defender survives, unfortified")
    };
    let (how, note) = match by_colour {
        true => (
            "by colour",
            "As at the table, where you see only the backs of the cards.",
        ),
        false => ("by card", "For building a deck, when you can see their faces."),
    };
    let note = format!(
        "{note} {}",
        if swaps.is_empty() {
            "No swap helps."
        } else {
            "Each row includes those above it."
        }
    );
    let row = |(swap, count): (&Swap, u32)| {
        vec![
            Cell::text(count),
            Cell::text(&swap.remove),
            Cell::text(&swap.add),
            Cell::chance(swap.after),
        ]
    };
    let unchanged = vec![Cell::text(0), Cell::text("–"), Cell::text("–"), Cell::chance(*before)];
    let rows = std::iter::once(unchanged).chain(swaps.iter().zip(1..).map(row));
    sheet(
        &format!("Change of Strategy for {role}, {how}"),
        &note,
        ["Swaps", "Give up", "Take", aim],
        rows,
    )
}

/// The Iron Sky decks among `decks`, for a form's menu: each one's name, and a label that adds its faction.
pub(super) fn deck_choices<'d>(
    catalog: &muster_db::Catalog,
    decks: impl Iterator<Item = &'d Deck>,
) -> Vec<(String, String)> {
    let choice = |deck: &Deck| {
        let faction = catalog.pool(&deck.game).and_then(|pool| Faction::of(pool, deck));
        (
            deck.name.clone(),
            faction.map_or(deck.name.clone(), |faction| format!("{} ({faction})", deck.name)),
        )
    };
    decks
        .filter(|deck| deck.game == GameId::iron_sky())
        .map(choice)
        .collect()
}
