//! The calculators for Spheres of Influence: the odds of an attack, and the turn order, mobilisation and winner of a
//! game.

use super::{Answer, exact_presentation, items, refusal};
use crate::presenting::{chart, sheet};
use clap::Args;
use muster_card_data::{
    Pool,
    text::{counted, listed},
};
use muster_engine::spheres::*;
use muster_model::{Failure, chart::distribution, sheet::*};
use serde_json::json;

/// How many army sizes each axis of the heat map shows.
const HEAT_MAP_SIZES: usize = 10;

#[derive(Args)]
pub struct Attack {
    /// Units in the attacking space, the one that stays behind too
    #[arg(long, value_name = "N", help_heading = "Attacker")]
    attackers: usize,
    /// Attacking from
    #[arg(
        long,
        default_value = "territory",
        value_name = "territory|sea",
        help_heading = "Attacker"
    )]
    from: Ground,
    /// Stop when down to this many units
    #[arg(long, value_name = "N", help_heading = "Attacker")]
    stop_at: Option<usize>,
    /// Defending units
    #[arg(long, value_name = "N", help_heading = "Defender")]
    defenders: usize,
    /// Defending in
    #[arg(
        long,
        default_value = "territory",
        value_name = "territory|sea",
        help_heading = "Defender"
    )]
    to: Ground,
    /// The spaces to attack next, such as: 3 territory, 2 sea
    #[arg(long, value_name = "LIST", help_heading = "Defender")]
    then: Option<String>,
    /// Special cards in the order played, each with its round if not the first: attacker sniper, defender heavy armor, defender desperate 2
    #[arg(long, value_name = "LIST", help_heading = "More")]
    cards: Option<String>,
    /// Find the fewest units for this chance, in percent
    #[arg(long, value_name = "PERCENT", help_heading = "More")]
    chance: Option<f64>,
}

/// Evenly spaced sizes from `least` to about half as many again as `own`, with `own` among them.
fn sizes(least: usize, own: usize) -> Vec<usize> {
    let step = (3 * own).div_ceil(2 * HEAT_MAP_SIZES).max(1);
    (least + (own - least) % step..=Battle::MAX_UNITS)
        .step_by(step)
        .take(HEAT_MAP_SIZES)
        .collect()
}

impl Attack {
    pub(super) fn answer(&self) -> Answer {
        if self.chance.is_some_and(|chance| !(chance > 0.0 && chance < 100.0)) {
            return Err(Failure::bad_input("the chance must be above 0 and below 100 percent"));
        }
        let spaces = [
            vec![Defence {
                units: self.defenders,
                ground: self.to,
            }],
            items(&self.then, &[',', ';'])?,
        ]
        .concat();
        let mut battle = Battle::new(self.attackers, self.from, spaces);
        battle.stop_at = self.stop_at.unwrap_or(0);
        battle.plays = items(&self.cards, &[',', ';'])?;
        let odds = battle.odds().map_err(refusal)?;
        let fewest = self
            .chance
            .map(|chance| battle.fewest(chance / 100.0))
            .transpose()
            .map_err(refusal)?;
        let mut shown = present(&battle, &odds);
        shown.sheets.push(heat_map(&battle)?);
        if let Some(((.., verdict), (chance, fewest))) = shown.headline.as_mut().zip(self.chance.zip(fewest)) {
            *verdict = match fewest {
                Some(units) => format!("A chance of {chance}% takes {}.", counted(units as u64, "unit")),
                None => format!("Not even {} units have a chance of {chance}%.", Battle::MAX_UNITS),
            };
        }
        let mut json = json!(odds);
        json["fewest"] = json!(fewest);
        Ok((shown, json))
    }
}

fn present(battle: &Battle, odds: &BattleOdds) -> Presentation {
    let first = &odds.spaces[0];
    let last = &odds.spaces[odds.spaces.len() - 1];
    let is_chain = odds.spaces.len() > 1;
    let defenders: Vec<String> = battle.spaces.iter().map(|space| space.units.to_string()).collect();
    let mut shown = exact_presentation(format!(
        "{} against {}",
        counted(battle.attackers as u64, "unit"),
        defenders.join(", then ")
    ));
    let ends = [
        ("Conquered", first.conquer),
        ("Held: no attacker is left", first.repelled),
        ("Held: the attacker stops", first.stopped),
        ("Held by local resistance", first.local_resistance),
        ("Left empty", first.empty),
    ];
    let ends = ends
        .into_iter()
        .filter(|(_, chance)| *chance > 0.0)
        .map(|(end, chance)| vec![Cell::text(end), Cell::chance(chance)]);
    let stage = |(stage, number): (&Stage, u8)| {
        let means = [stage.rounds, stage.losses[0], stage.losses[1]].map(|mean| Cell::text(format!("{mean:.2}")));
        [Cell::text(number), Cell::chance(stage.conquer)]
            .into_iter()
            .chain(means)
            .collect()
    };
    let (label, note) = if is_chain {
        ("Chance to take every space", "Of the first space.")
    } else {
        ("Chance to conquer", "")
    };
    shown.headline = Some((label.to_owned(), Cell::chance(last.conquer), String::new()));
    shown.sheets = vec![
        sheet("Outcomes", note, ["Outcome", "Chance"], ends),
        sheet(
            "On average",
            "",
            ["Space", "Conquered", "Rounds", "Attackers lost", "Defenders lost"],
            odds.spaces.iter().zip(1..).map(stage),
        ),
    ];
    shown.charts = ["Attackers left", "Defenders left"]
        .into_iter()
        .zip(&first.survivors)
        .map(|(title, chances)| chart(title, note, &[], distribution(chances)))
        .collect();
    shown
}

fn heat_map(battle: &Battle) -> Result<Sheet, Failure> {
    let rows = sizes(1 + usize::from(battle.from == Ground::Territory), battle.attackers);
    let columns = sizes(1, battle.spaces[0].units);
    let chances = battle
        .chances(rows[rows.len() - 1], columns[columns.len() - 1])
        .map_err(refusal)?;
    let row = |&own: &usize| {
        std::iter::once(Cell::text(own))
            .chain(columns.iter().map(|&other| Cell::tinted_chance(chances[own][other])))
            .collect()
    };
    let header = std::iter::once("Attackers".to_owned()).chain(columns.iter().map(ToString::to_string));
    Ok(sheet(
        "By army size",
        "The same chance for other numbers of attackers, down, and of defenders, across.",
        header,
        rows.iter().map(row),
    ))
}

#[derive(Args)]
pub struct Totals {
    /// A faction a line, or with ; between. After its name and a colon come any of its production, spheres, capitals, starts (location cards), oil, discards, drafts and owner
    #[arg(long, value_name = "LINES", help_heading = "Factions")]
    factions: String,
    /// It is the first round
    #[arg(long, help_heading = "Rules")]
    first_round: bool,
    /// It is a bonus round, after a tie
    #[arg(long, help_heading = "Rules")]
    bonus_round: bool,
    /// Use the optional tiebreaker
    #[arg(long, help_heading = "Rules")]
    tiebreaker: bool,
}

impl Totals {
    pub(super) fn answer(&self, pool: &Pool) -> Answer {
        let mut table = Table::default();
        table.factions = items(&Some(self.factions.clone()), &[';', '\n'])?;
        table.is_first_round = self.first_round;
        table.is_bonus_round = self.bonus_round;
        table.optional_tiebreaker = self.tiebreaker;
        let report = table.report(pool).map_err(refusal)?;
        let (label, verdict) = match report.verdict {
            Verdict::Spheres => ("Winner", "On spheres."),
            Verdict::Capitals => ("Winner", "Level on spheres, and ahead on capitals."),
            Verdict::StartLocations => ("Winner", "Level on spheres and capitals, and ahead on start locations."),
            Verdict::Production => ("Winner", "By the optional tiebreaker, on production."),
            Verdict::Oil => ("Winner", "By the optional tiebreaker, on oil fields."),
            Verdict::OneOwner => ("Winners", "They are level, and their one owner wins."),
            Verdict::BonusRound => (
                "Tied",
                "A bonus round follows, in which each of them places 3 more units.",
            ),
        };
        let seats = &report.factions;
        let mut shown = exact_presentation(format!(
            "A table of {}",
            counted(report.factions.len() as u64, "faction")
        ));
        let placing = |own: &Seat| {
            let tie = if seats.iter().filter(|other| other.place == own.place).count() > 1 {
                " (roll a die)"
            } else {
                ""
            };
            vec![
                Cell::text(&own.name),
                Cell::text(format!("{}{tie}", own.place)),
                Cell::text(own.units),
            ]
        };
        let turns = |own: &Seat| {
            let before = own
                .before
                .iter()
                .map(|chance| chance.map_or(Cell::text("–"), Cell::tinted_chance));
            [Cell::text(&own.name), Cell::text(own.turn_cards)]
                .into_iter()
                .chain([own.first, own.twice_running].map(Cell::tinted_chance))
                .chain(before)
                .collect()
        };
        let header = ["Faction", "Turn cards", "First", "Twice running"]
            .map(str::to_owned)
            .into_iter()
            .chain(seats.iter().map(|seat| format!("Before {}", seat.name)));
        shown.headline = Some((
            format!("{label}, if the game ended now"),
            Cell::text(listed(&report.leaders, "and")),
            verdict.to_owned(),
        ));
        shown.sheets = vec![
            sheet(
                "Mobilisation",
                "Units from production go by the card Production Chart, which is unchecked against the printed one.",
                ["Faction", "Places", "Units"],
                seats.iter().map(placing),
            ),
            sheet(
                "Turn order",
                "The chance of the round's first turn, of two in a row at any point, and of a turn before a rival's first.",
                header,
                seats.iter().map(turns),
            ),
        ];
        Ok((shown, json!(report)))
    }
}
