//! The calculators for the diplomacy wargame: the odds of a battle, the best force to buy, and the time that research
//! takes.

use super::{Answer, DeckLookup, exact_presentation, refusal};
use crate::presenting::{chart, sheet};
use clap::Args;
use muster_card_data::{
    CardId, Deck, DeckEntry, Pool,
    text::{counted, listed},
};
use muster_engine::wargame::*;
use muster_model::{Failure, FailureKind, chart::distribution, sheet::*};
use serde_json::json;

#[derive(Args)]
pub struct Fight {
    /// Attacking units and technologies, or a saved force
    #[arg(long, value_name = "FORCE", help_heading = "Attacker")]
    attacker: String,
    /// The units to lose first, if not the weakest
    #[arg(long, value_name = "LIST", help_heading = "Attacker")]
    attacker_losses: Option<String>,
    /// Retreat when down to this many units
    #[arg(long, alias = "retreat-at", value_name = "N", help_heading = "Attacker")]
    attacker_retreats_at: Option<u32>,
    /// Destroyers fire at aircraft
    #[arg(long, help_heading = "Attacker")]
    attacker_anti_air: bool,
    /// Defending units and technologies, or a saved force
    #[arg(long, value_name = "FORCE", help_heading = "Defender")]
    defender: String,
    /// The units to lose first, if not the weakest; or for an airstrike to hit first, if not the strongest
    #[arg(long, value_name = "LIST", help_heading = "Defender")]
    defender_losses: Option<String>,
    /// Retreat when down to this many units
    #[arg(long, value_name = "N", help_heading = "Defender")]
    defender_retreats_at: Option<u32>,
    /// Destroyers fire at aircraft
    #[arg(long, help_heading = "Defender")]
    defender_anti_air: bool,
    /// The kind of battle
    #[arg(long, value_name = "land|sea|airstrike", help_heading = "Battle")]
    battle: Option<Theatre>,
    /// Enemy units that an airstrike flies over on its way
    #[arg(long, value_name = "FORCE", help_heading = "Battle")]
    overflown: Option<String>,
}

/// Reads `text` as a list of units or as a deck's name. Words with no count, such as `Tanks`, mean a deck if one has
/// that name.
fn force(pool: &Pool, open: DeckLookup, name: &str, text: &str) -> Result<Deck, Failure> {
    let typed = read_force(pool, name, text).map_err(|fault| Failure::bad_input(format!("{name}: {fault}")));
    if typed.is_ok() && (text.is_empty() || text.contains(|letter: char| letter.is_ascii_digit())) {
        return typed;
    }
    match open(&pool.game().id, text) {
        Err(failure) if failure.kind == FailureKind::NotFound => typed,
        found => found,
    }
}

/// A deck as the list that a player would type for it. A technology has no count.
pub(super) fn typed_force(pool: &Pool, deck: &Deck) -> String {
    let item = |entry: &DeckEntry| match pool.card_of(entry) {
        Some(card) if card.kind() == Some("technology") => card.name.clone(),
        _ => format!("{} {}", entry.count, entry.name),
    };
    deck.counted().map(item).collect::<Vec<_>>().join(", ")
}

/// Looks up the cards in a typed list of technologies, or of units.
fn cards(pool: &Pool, list: &Option<String>, are_technologies: bool) -> Result<Vec<CardId>, Failure> {
    let (count, what) = if are_technologies {
        ("", "technology")
    } else {
        ("1", "unit")
    };
    let card = |name: &str| {
        let deck = read_force(pool, "", &format!("{count} {name}")).map_err(Failure::bad_input)?;
        let card = deck.entries.first().and_then(|entry| pool.card_of(entry));
        let card = card.filter(|card| (card.kind() == Some("technology")) == are_technologies);
        card.map(|card| card.id.clone())
            .ok_or_else(|| Failure::bad_input(format!("\"{}\" is not a {what}", name.trim())))
    };
    list.iter()
        .flat_map(|list| list.split(','))
        .filter(|name| !name.trim().is_empty())
        .map(card)
        .collect()
}

/// Returns a note for each technology that has no effect, because the force lacks the unit that it applies to.
fn unused_technology_notes(pool: &Pool, force: &Deck) -> Vec<String> {
    let units = pool
        .cards()
        .iter()
        .filter(|card| card.kind() != Some("technology") && force.copies(&card.id) == 0);
    let idle = units.filter_map(|unit| {
        Some((
            pool.named(unit.text("requires")?)
                .find(|technology| force.copies(&technology.id) > 0)?,
            unit,
        ))
    });
    idle.map(|(technology, unit)| {
        format!(
            "{} is taken as the technology. For the unit, write \"1 {}\".",
            technology.name, unit.name
        )
    })
    .collect()
}

impl Fight {
    pub(super) fn answer(&self, pool: &Pool, open: DeckLookup) -> Answer {
        let mut battle = Battle::new(
            force(pool, open, "the attacker", &self.attacker)?,
            force(pool, open, "the defender", &self.defender)?,
        );
        let orders = [
            (&self.attacker_losses, self.attacker_retreats_at, self.attacker_anti_air),
            (&self.defender_losses, self.defender_retreats_at, self.defender_anti_air),
        ];
        for (force, (losses, retreat_at, anti_air)) in battle.forces.iter_mut().zip(orders) {
            force.losses = cards(pool, losses, false)?;
            force.retreat_at = retreat_at.unwrap_or(0);
            force.aims_at_aircraft = anti_air;
        }
        battle.overflown = self
            .overflown
            .as_ref()
            .map(|text| force(pool, open, "the force overflown", text))
            .transpose()?;
        battle.theatre = self.battle;
        let odds = battle.odds(pool).map_err(refusal)?;
        let mut shown = present(&odds);
        shown.notes = battle
            .forces
            .iter()
            .flat_map(|force| unused_technology_notes(pool, &force.deck))
            .collect();
        Ok((shown, json!(odds)))
    }
}

fn present(odds: &BattleOdds) -> Presentation {
    let (title, label, names) = match odds.battle {
        Theatre::Land => (
            "A land battle",
            "Chance that the attacker wins",
            ["The attacker wins", "The defender wins"],
        ),
        Theatre::Sea => (
            "A sea battle",
            "Chance that the attacker wins",
            ["The attacker wins", "The defender wins"],
        ),
        Theatre::Airstrike => (
            "An airstrike",
            "Chance to destroy the whole target",
            ["The target is destroyed", "Some of it is left"],
        ),
    };
    let neither = match odds.battle {
        Theatre::Land => "Neither side has land units left",
        Theatre::Sea => "Neither side has ships left",
        Theatre::Airstrike => "Both are destroyed",
    };
    let ends = [
        (names[0], odds.attacker - odds.defender_retreats),
        ("The defender retreats", odds.defender_retreats),
        (names[1], odds.defender - odds.attacker_retreats),
        ("The attacker retreats", odds.attacker_retreats),
        (neither, odds.both_destroyed),
        ("Stalemate: neither can harm the other", odds.stalemate),
    ];
    let ends = ends
        .into_iter()
        .filter(|(_, chance)| *chance > 1e-12)
        .map(|(end, chance)| vec![Cell::text(end), Cell::chance(chance)]);
    let mut shown = exact_presentation(title.to_owned());
    shown.headline = Some((
        label.to_owned(),
        Cell::chance(odds.attacker),
        format!("It lasts {:.2} rounds on average.", odds.rounds),
    ));
    shown.sheets.push(sheet("Outcomes", "", ["Outcome", "Chance"], ends));
    for (
        side,
        Toll {
            survivors, units, cost, ..
        },
    ) in ["Attacker", "Defender"].into_iter().zip(&odds.sides)
    {
        let has_returns = units.iter().any(|loss| loss.returned > 0.0);
        let row = |loss: &Loss| {
            let means = [loss.lost, loss.returned].map(|mean| Cell::text(format!("{mean:.2}")));
            [Cell::text(&loss.name), Cell::text(loss.count)]
                .into_iter()
                .chain(means)
                .take(3 + usize::from(has_returns))
                .collect()
        };
        let spent: Vec<String> = cost
            .iter()
            .zip(["population", "steel", "uranium"])
            .filter(|(amount, _)| **amount > 0.0)
            .map(|(amount, name)| format!("{amount:.1} {name}"))
            .collect();
        let note = if spent.is_empty() {
            String::new()
        } else {
            format!("They cost {}.", listed(&spent, "and"))
        };
        let columns = &["Unit", "At the start", "Lost", "Sunk, but return"][..3 + usize::from(has_returns)];
        shown.sheets.push(sheet(
            &format!("{side}'s losses, on average"),
            &note,
            columns,
            units.iter().map(row),
        ));
        shown.charts.push(chart(
            &format!("{side}'s units left"),
            if has_returns { "Before submarines return." } else { "" },
            &[],
            distribution(survivors),
        ));
    }
    shown
}

#[derive(Args)]
pub struct BestForce {
    /// Population to spend
    #[arg(long, value_name = "N", help_heading = "Your side")]
    population: u32,
    /// Steel to spend
    #[arg(long, value_name = "N", help_heading = "Your side")]
    steel: u32,
    /// Uranium to spend
    #[arg(long, default_value_t = 0, value_name = "N", help_heading = "Your side")]
    uranium: u32,
    /// Technologies and units that you have already
    #[arg(long, value_name = "FORCE", help_heading = "Your side")]
    have: Option<String>,
    /// The enemy's units and technologies, or a saved force
    #[arg(long, value_name = "FORCE", help_heading = "The enemy")]
    against: String,
    /// The kind of battle
    #[arg(long, value_name = "land|sea|airstrike", help_heading = "The enemy")]
    battle: Option<Theatre>,
    /// The enemy attacks, and you defend
    #[arg(long, help_heading = "The enemy")]
    defend: bool,
}

impl BestForce {
    pub(super) fn answer(&self, pool: &Pool, open: DeckLookup) -> Answer {
        let own = force(pool, open, "your force", self.have.as_deref().unwrap_or_default())?;
        let mut battle = Battle::new(own, force(pool, open, "the enemy", &self.against)?);
        battle.theatre = self.battle;
        battle.forces.rotate_left(self.defend.into());
        let found = suggest(
            pool,
            &battle,
            self.defend.into(),
            [self.population, self.steel, self.uranium],
        )
        .map_err(refusal)?;
        let tried = counted(found.tried as u64, "force");
        let verdict = match found.exhaustive {
            true => format!("The best of all {tried} that use the budget up."),
            false => {
                format!("The best of {tried} tried. There are too many to try them all, so a better one may exist.")
            }
        };
        let row = |candidate: &Candidate| {
            [Cell::text(&candidate.units), Cell::chance(candidate.chance)]
                .into_iter()
                .chain(candidate.cost.map(Cell::text))
                .collect()
        };
        let mut shown = exact_presentation(format!(
            "What to buy for {}",
            if self.defend { "the defence" } else { "the attack" }
        ));
        shown.headline = found.forces.first().map(|best| {
            (
                format!("Chance to win with {}", best.units),
                Cell::chance(best.chance),
                verdict,
            )
        });
        shown.sheets = vec![sheet(
            "The best forces",
            "",
            ["Buy", "Wins", "Population", "Steel", "Uranium"],
            found.forces.iter().map(row),
        )];
        Ok((shown, json!(found)))
    }
}

#[derive(Args)]
pub struct Research {
    /// Research Points a turn
    #[arg(long, value_name = "N", help_heading = "Research")]
    income: u32,
    /// Technologies that you have already
    #[arg(long, value_name = "LIST", help_heading = "Research")]
    have: Option<String>,
}

impl Research {
    pub(super) fn answer(&self, pool: &Pool) -> Answer {
        let mut found = research(pool, self.income, &cards(pool, &self.have, true)?).map_err(refusal)?;
        found.sort_by_key(|discovery| (discovery.turn, discovery.name.clone()));
        let row = |discovery: &Discovery| {
            let turn = if discovery.turn == 0 {
                Cell::text("known")
            } else {
                Cell::text(discovery.turn)
            };
            vec![
                Cell::text(&discovery.name),
                turn,
                Cell::text(discovery.points),
                Cell::text(discovery.prerequisites.join(", ")),
            ]
        };
        let mut shown = exact_presentation(format!("Research at {} a turn", counted(self.income, "point")));
        let note = "Each is for research that goes toward it alone, counting this turn as 1.";
        shown.sheets = vec![sheet(
            "Earliest turns",
            note,
            ["Technology", "Turn", "Points", "By way of"],
            found.iter().map(row),
        )];
        Ok((shown, json!({ "technologies": found })))
    }
}
