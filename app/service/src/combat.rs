//! The odds of one combat in Iron Sky.

use crate::{Muster, pool_of, presenting::sheet};
use muster_card_data::{GameId, text::counted};
use muster_engine::iron_sky::{
    Faction,
    odds::{Advice, Combat, Odds, Outcome, Swap, odds},
};
use muster_model::{Failure, combat::CombatForm, sheet::*};

impl Muster {
    pub fn combat_odds(&self, combat: &Combat) -> Result<Odds, Failure> {
        let found = odds(pool_of(&*self.catalog()?, &GameId::iron_sky())?, combat);
        found.map_err(|refusal| Failure::bad_input(refusal.faults().join("; ")))
    }

    pub fn present_combat(&self, form: &CombatForm) -> Result<Presentation, Failure> {
        let combat = form.combat(|key| self.open_deck(&key).map(|open| open.deck))?;
        Ok(present_combat(&combat, &self.combat_odds(&combat)?))
    }
}

pub fn present_combat(combat: &Combat, odds: &Odds) -> Presentation {
    let factions = [odds.attacker, !odds.attacker];
    let army = |role: usize, units: u32, black_ops: bool| {
        let more = if black_ops && factions[role] == Faction::Uwc { " and Black Ops" } else { "" };
        counted(units, "unit") + more
    };
    let outcome = |it: &Outcome| {
        let [attackers, defenders] =
            [(0, it.attackers), (1, it.defenders)].map(|(role, units)| Cell::text(army(role, units, it.black_ops)));
        vec![attackers, defenders, Cell::chance(it.probability)]
    };
    let ends = [
        ("Only the attacker", odds.attacker_wins),
        ("Only the defender", odds.defender_wins),
        ("Both", odds.both_survive),
        ("Neither", odds.both_destroyed),
    ];
    let [attackers, defenders] = [0, 1].map(|role| army(role, combat.units[role], combat.black_ops));
    let mut shown = Presentation::default();
    shown.title = format!("The {} attacks with {attackers} against {defenders}", odds.attacker);
    shown.run = "exact, for one combat".to_owned();
    shown.is_practice = odds.practice_data;
    shown.notes.extend(
        shown.is_practice.then(|| "This rests on practice Combat cards, which are our own invention.".to_owned()),
    );
    shown.headline =
        Some(("Chance that only the attacker is left".to_owned(), Cell::chance(odds.attacker_wins), String::new()));
    shown.sheets = vec![
        sheet(
            "Who is left",
            "",
            ["Army", "Chance"],
            ends.map(|(who, chance)| vec![Cell::text(who), Cell::chance(chance)]),
        ),
        sheet("Every outcome", "", ["Attackers left", "Defenders left", "Chance"], odds.outcomes.iter().map(outcome)),
    ];
    shown.sheets.extend(odds.advice.iter().map(advice));
    shown
}

fn advice(Advice { for_attack, by_colour, before, swaps, .. }: &Advice) -> Sheet {
    let (role, aim) = if *for_attack {
        ("attack", "Only the attacker is left")
    } else {
        ("defence", "The defender survives, unfortified")
    };
    let (how, note) = match by_colour {
        true => ("by colour", "As at the table, where you see only the backs of the cards."),
        false => ("by card", "For building a deck, when you can see their faces."),
    };
    let note =
        format!("{note} {}", if swaps.is_empty() { "No swap helps." } else { "Each row includes those above it." });
    let row = |(swap, count): (&Swap, u32)| {
        vec![Cell::text(count), Cell::text(&swap.remove), Cell::text(&swap.add), Cell::chance(swap.after)]
    };
    let unchanged = vec![Cell::text(0), Cell::text("–"), Cell::text("–"), Cell::chance(*before)];
    let rows = std::iter::once(unchanged).chain(swaps.iter().zip(1..).map(row));
    sheet(&format!("Change of Strategy for {role}, {how}"), &note, ["Swaps", "Give up", "Take", aim], rows)
}
