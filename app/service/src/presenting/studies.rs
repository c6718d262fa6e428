//! Lays out the findings of each kind of study. Each function adds its headline, tables and charts to a presentation.

use super::{advice::second_opinion, chart, sheet};
use muster_card_data::text::counted;
use muster_engine::iron_sky::IronSkyReport;
use muster_engine::{Mean, Record, Share, horus_heresy::*, lab::*};
use muster_model::{chart, sheet::*};

pub(super) fn simulation(found: &Simulation, shown: &mut Presentation) {
    shown.headline = win_rate(found.overall);
    shown.sheets = vec![record_sheet(
        "By role",
        "Role",
        [
            ("Overall", found.overall),
            ("As attacker", found.as_attacker),
            ("As defender", found.as_defender),
        ],
    )];
    shown.charts = vec![chart(
        "When games end",
        "Games won and lost on each turn.",
        &["Won", "Lost"],
        chart::endings(found),
    )];
}

pub(super) fn goldfish(found: &Goldfish, shown: &mut Presentation) {
    const ON_TABLE: &str = "The mean after deployment, in games still going.";
    let turn = |turn: &GoldfishTurn| {
        let means = [turn.flags, turn.firepower].map(|mean| mean.map_or(Cell::text("–"), Cell::mean));
        [Cell::text(turn.turn), Cell::tinted(turn.won.share, turn.won.ci95)]
            .into_iter()
            .chain(means)
            .collect()
    };
    let sector = |sector: &GoldfishSector| {
        let name = Cell::text(format!(
            "{} ({}), needs {}",
            sector.name, sector.planet, sector.requirement
        ));
        std::iter::once(name)
            .chain(sector.met_by_turn.iter().map(|met| Cell::tinted(met.share, met.ci95)))
            .collect()
    };
    let by_turn =
        std::iter::once("Sector".to_owned()).chain(found.turns.iter().map(|turn| format!("Turn {}", turn.turn)));
    let note = format!(
        "{}. Flags and firepower are on the table after deployment, in games still going.",
        counted(found.games, "game")
    );
    shown.sheets = vec![
        sheet(
            "By turn",
            &note,
            ["Turn", "Won by", "Flags", "Firepower"],
            found.turns.iter().map(turn),
        ),
        sheet("Requirement met by turn", "", by_turn, found.sectors.iter().map(sector)),
    ];
    shown.charts = vec![
        chart(
            "Games won by turn",
            "Whiskers show 95% intervals.",
            &[],
            chart::won_by_turn(found),
        ),
        chart(
            "Flags on the table",
            ON_TABLE,
            &[],
            chart::mean_by_turn(found, |turn| turn.flags),
        ),
        chart(
            "Firepower on the table",
            ON_TABLE,
            &[],
            chart::mean_by_turn(found, |turn| turn.firepower),
        ),
    ];
}

pub(super) fn iron_sky_report(found: &IronSkyReport, opponent: &str, shown: &mut Presentation) {
    const NOTE: &str = "The mean score if the game ended there, in games still going.";
    let sides = [found.faction, !found.faction].map(|faction| faction.to_string());
    let row = |label: String, games: u64, points: [Mean; 2]| {
        [Cell::text(label), Cell::text(games)]
            .into_iter()
            .chain(points.map(Cell::mean))
            .collect()
    };
    let rounds = found
        .rounds
        .iter()
        .zip(1..)
        .map(|(round, number)| row(number.to_string(), round.games, round.points));
    let rows = rounds.chain([row("At the end".to_owned(), found.overall.games, found.points)]);
    shown.headline = win_rate(found.overall);
    shown.sheets = vec![
        record_sheet("Games", "Opponent", [(opponent, found.overall)]),
        sheet(
            "Victory Points by round",
            NOTE,
            ["Round", "Games", &sides[0], &sides[1]],
            rows,
        ),
    ];
    shown.charts = vec![chart(
        "Points by round",
        NOTE,
        &[&sides[0], &sides[1]],
        chart::points_by_round(found),
    )];
}

pub(super) fn gauntlet(found: &Gauntlet, shown: &mut Presentation) {
    shown.headline = win_rate(found.overall);
    shown.sheets = vec![record_sheet(
        "By opponent",
        "Opponent",
        found
            .opponents
            .iter()
            .map(|pairing| (pairing.opponent.as_str(), pairing.record)),
    )];
}

pub(super) fn matrix(found: &Matrix, shown: &mut Presentation) {
    let row = |(place, deck): (usize, &Standing)| {
        let mut cells: Vec<Cell> = deck
            .opponents
            .iter()
            .map(|pairing| Cell::tinted(pairing.record.win_rate, pairing.record.ci95))
            .collect();
        cells.insert(place, Cell::text("–"));
        [
            Cell::text(&deck.name),
            Cell::rate(deck.overall.win_rate, deck.overall.ci95),
        ]
        .into_iter()
        .chain(cells)
        .collect()
    };
    let columns = ["Deck", "Overall"]
        .into_iter()
        .chain(found.decks.iter().map(|deck| deck.name.as_str()));
    shown.sheets = vec![sheet(
        "Win rates",
        "Of the deck in each row, against the deck in each column.",
        columns,
        found.decks.iter().enumerate().map(row),
    )];
}

pub(super) fn comparison(found: &Comparison, deck: &str, shown: &mut Presentation) {
    let games = format!("{} of each", counted(found.games, "game"));
    let early = if found.stopped_early {
        ", so it stopped early"
    } else {
        ""
    };
    let verdict = match found.verdict {
        Verdict::Better => format!("{deck} is better. That was clear after {games}{early}."),
        Verdict::Worse => format!("{deck} is worse. That was clear after {games}{early}."),
        Verdict::Unclear => format!("No clear difference after {games}: the interval includes 0."),
    };
    let difference = Cell::points(found.difference, scale([found.difference]));
    let mut versions = record_sheet(
        "Each version",
        "Version",
        [(deck, found.deck_record), ("The baseline", found.baseline_record)],
    );
    versions.columns.push("Difference".to_owned());
    for (row, cell) in versions.rows.iter_mut().zip([difference.clone(), Cell::text("–")]) {
        row.push(cell);
    }
    shown.headline = Some(("Difference in points".to_owned(), difference, verdict));
    shown.sheets = vec![versions];
}

pub(super) fn impact(found: &Impact, shown: &mut Presentation) {
    let scale = scale(found.cards.iter().map(|card| card.impact));
    let row = |card: &CardImpact| {
        let uses = [card.deployed, card.commanded, card.dead_in_hand].map(Cell::mean);
        [
            Cell::text(&card.name),
            Cell::text(card.copies),
            Cell::points(card.impact, scale),
        ]
        .into_iter()
        .chain(uses)
        .collect()
    };
    let note = format!(
        "Impact is the points of win rate that the deck loses without all its copies of a card, over {} each: below 0, it \
         does better without. About one interval in twenty misses. The other figures are copies a game.",
        counted(found.overall.games, "game")
    );
    shown.headline = win_rate(found.overall);
    shown.sheets = vec![sheet(
        "By card",
        &note,
        [
            "Card",
            "Copies",
            "Impact",
            "Deployed",
            "Played as a command",
            "Dead in hand",
        ],
        found.cards.iter().map(row),
    )];
}

pub(super) fn suggestion(found: &Suggestion, shown: &mut Presentation) {
    let tried = counted(found.tried, "swap");
    let Some((gain, after)) = found.gain.zip(found.after) else {
        let verdict = match found.tried {
            0 => "There is no swap to try: no other card is legal, fully known and, if you asked for that, owned."
                .to_owned(),
            _ => format!(
                "Of {tried} tried, none gave a gain that fresh games bore out. More games can find smaller gains."
            ),
        };
        shown.headline = Some(("Confirmed gain".to_owned(), Cell::text("none"), verdict));
        return shown
            .sheets
            .push(record_sheet("On fresh seeds", "Deck", [("As it is", found.before)]));
    };
    let verdict = format!(
        "The best of {tried} tried, played again over {} that the search never saw.",
        counted(after.games, "game")
    );
    let gain = Cell::points(gain, scale([gain]));
    let row = |(place, swap): (usize, &Swap)| {
        vec![
            Cell::text(&swap.remove),
            Cell::text(&swap.add),
            Cell::text(swap.copies),
            if place == 0 { gain.clone() } else { Cell::text("") },
        ]
    };
    shown.sheets = vec![
        sheet(
            "Swaps",
            "",
            ["Take out", "Put in", "Copies", "Gain from all together"],
            found.swaps.iter().enumerate().map(row),
        ),
        record_sheet(
            "On fresh seeds",
            "Deck",
            [("As it is", found.before), ("With the swaps", after)],
        ),
    ];
    if let Some(opinion) = &found.second_opinion {
        let figure = Cell::points(opinion.figure, 1.0);
        let claim = format!("the swaps gain {} points ({})", figure.text, figure.interval);
        shown.notes.push(second_opinion(opinion, &claim, &gain.text));
    }
    shown.headline = Some(("Confirmed gain in points".to_owned(), gain, verdict));
    shown.has_deck = true;
}

pub(super) fn battle(BattleOdds { overall, cards, .. }: &BattleOdds, shown: &mut Presentation) {
    let outcome = |(label, count): (&str, u64)| {
        let Share { share, ci95, .. } = Share::of(count, overall.games);
        vec![Cell::text(label), Cell::rate(share, ci95), Cell::text(count)]
    };
    let outcomes = [
        ("You take it", overall.wins),
        ("The enemy takes it", overall.losses),
        ("Nobody does", overall.draws),
    ];
    let card = |survival: &Survival| {
        let side = if survival.is_opponents { "Enemy" } else { "Yours" };
        vec![
            Cell::text(&survival.name),
            Cell::text(side),
            Cell::text(survival.copies),
            Cell::rate(survival.chance.share, survival.chance.ci95),
        ]
    };
    let over = format!("Over {}.", counted(overall.games, "battle"));
    shown.headline = Some((
        "Chance to take the sector".to_owned(),
        Cell::rate(overall.win_rate, overall.ci95),
        over,
    ));
    shown.sheets = vec![
        sheet(
            "Survival",
            "The chance that a copy is still in play when flags are counted.",
            ["Card", "Side", "Copies", "Survives"],
            cards.iter().map(card),
        ),
        sheet(
            "The sector",
            "",
            ["Outcome", "Chance", "Battles"],
            outcomes.map(outcome),
        ),
    ];
}

fn record_sheet<'a>(title: &str, first: &str, records: impl IntoIterator<Item = (&'a str, Record)>) -> Sheet {
    let row = |(label, record): (&str, Record)| {
        [Cell::text(label), Cell::rate(record.win_rate, record.ci95)]
            .into_iter()
            .chain([record.games, record.wins, record.losses, record.draws].map(Cell::text))
            .collect()
    };
    sheet(
        title,
        "",
        [first, "Win rate", "Games", "Wins", "Losses", "Draws"],
        records.into_iter().filter(|(_, record)| record.games > 0).map(row),
    )
}

pub(super) fn win_rate(record: Record) -> Option<(String, Cell, String)> {
    let verdict = match record.ci95 {
        [low, _] if low > 0.5 => "Wins more often than not.",
        [_, high] if high < 0.5 => "Wins less than half the time.",
        _ => "Too close to call: the interval includes 50%.",
    };
    Some((
        "Win rate".to_owned(),
        Cell::rate(record.win_rate, record.ci95),
        verdict.to_owned(),
    ))
}

/// Returns the size of a scale on which the intervals of all the `differences` fit.
fn scale(differences: impl IntoIterator<Item = Mean>) -> f64 {
    1.1 * differences
        .into_iter()
        .flat_map(|difference| difference.ci95)
        .map(f64::abs)
        .fold(0.02, f64::max)
}
