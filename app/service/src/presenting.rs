//! Each kind of finding, as figures and tables.

use muster_card_data::text::{counted, listed};
use muster_engine::iron_sky::IronSkyReport;
use muster_engine::{Mean, Record, Share, horus_heresy::*, lab::*};
use muster_model::{chart, decks::DeckKey, sheet::*, testing::TestReport};

pub fn present(
    TestReport {
        id,
        heading,
        settings,
        seconds,
        findings,
    }: &TestReport,
) -> Presentation {
    let mut shown = Presentation::default();
    match findings {
        Findings::Simulation(found) => simulation(found, &mut shown),
        Findings::Goldfish(found) => goldfish(found, &mut shown),
        Findings::Gauntlet(found) => gauntlet(found, &mut shown),
        Findings::Matrix(found) => matrix(found, &mut shown),
        Findings::Comparison(found) => comparison(found, &heading.deck, &mut shown),
        Findings::Impact(found) => impact(found, &mut shown),
        Findings::Suggestion(found) => suggestion(found, &mut shown),
        Findings::Battle(found) => battle(found, &mut shown),
        Findings::Invasion(found) => iron_sky_report(found, &heading.opponent, &mut shown),
        _ => {}
    }
    let Caveats {
        limits_reached: limits,
        ignored_abilities: ignored,
        practice_data,
        ..
    } = findings.caveats();
    let version = if let Some(Some(DeckKey::Version(_, revision))) = heading.versions.first() {
        format!("version {revision}, ")
    } else {
        String::new()
    };
    let role = settings
        .table
        .role
        .map(|role| format!(", as {}", role.name()))
        .unwrap_or_default();
    let planet = settings
        .table
        .planet
        .as_ref()
        .map(|planet| format!(", on {planet}"))
        .unwrap_or_default();
    let options = settings
        .options
        .map(|options| format!(", {options}"))
        .unwrap_or_default();
    let players = if matches!(findings, Findings::Goldfish(_)) || heading.versions.len() == 1 {
        settings.agent.to_string()
    } else {
        format!("{} against {}", settings.agent, settings.opposing_agent)
    };
    shown.run = format!(
        "{version}{players}{role}{planet}{options}, seed {}, {seconds:.1} s",
        settings.seed
    );
    shown.id = *id;
    shown.title = heading.title.clone();
    shown.notes = [heading.warnings.clone(), limits_reached(limits)].concat();
    shown.is_practice = !practice_data.is_empty();
    if shown.is_practice {
        shown.notes.push({
            format!(
                "This rests on practice data, our own invention, on these types of card: {}.",
                listed(&practice_data, "and")
            )
        });
    }
    shown.ignored = ignored
        .iter()
        .map(|it| (format!("{}: {}", it.name, it.text), it.message.clone()))
        .collect();
    shown.deck = match heading.versions.first().cloned().flatten() {
        Some(DeckKey::Version(id, _)) => Some(DeckKey::Saved(id)),
        other => other,
    };
    shown
}

fn limits_reached(
    Limits {
        turns,
        battle_actions,
        tactics,
        responses,
        bonuses,
        ..
    }: Limits,
) -> Vec<String> {
    let limits = [
        (turns, "game", "ended in a draw after turn 12"),
        (battle_actions, "battle", "ended after 200 battle actions"),
        (tactics, "tactics step", "ended after 50 tactics"),
        (responses, "chain", "of reactions or modifiers had to be cut short"),
        (bonuses, "effect", "had to be left out because 32 bonuses were in force"),
    ];
    limits
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, noun, what)| format!("{} {what}.", counted(count, noun)))
        .collect()
}

pub(crate) fn sheet(
    title: &str,
    note: &str,
    columns: impl IntoIterator<Item = impl ToString>,
    rows: impl IntoIterator<Item = Vec<Cell>>,
) -> Sheet {
    let columns = columns.into_iter().map(|column| column.to_string()).collect();
    Sheet {
        title: title.to_owned(),
        note: note.to_owned(),
        columns,
        rows: rows.into_iter().collect(),
    }
}

fn records<'a>(title: &str, first: &str, records: impl IntoIterator<Item = (&'a str, Record)>) -> Sheet {
    let row = |(label, it): (&str, Record)| {
        [Cell::text(label), Cell::rate(it.win_rate, it.ci95)]
            .into_iter()
            .chain([it.games, it.wins, it.losses, it.draws].map(Cell::text))
            .collect()
    };
    sheet(
        title,
        "",
        [first, "Win rate", "Games", "Wins", "Losses", "Draws"],
        records.into_iter().filter(|(_, it)| it.games > 0).map(row),
    )
}

fn win_rate(record: Record) -> Option<(String, Cell, String)> {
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

/// A scale on which all of `differences` fit.
fn scale(differences: impl IntoIterator<Item = Mean>) -> f64 {
    1.1 * differences
        .into_iter()
        .flat_map(|it| it.ci95)
        .map(f64::abs)
        .fold(0.02, f64::max)
}

pub(crate) fn chart(title: &str, note: &str, series: &[&str], columns: Vec<chart::Column>) -> Chart {
    Chart {
        title: title.to_owned(),
        note: note.to_owned(),
        series: series.iter().map(|&it| it.to_owned()).collect(),
        columns,
    }
}

fn simulation(found: &Simulation, shown: &mut Presentation) {
    shown.headline = win_rate(found.overall);
    shown.sheets = vec![records(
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

fn goldfish(found: &Goldfish, shown: &mut Presentation) {
    const ON_TABLE: &str = "The mean after deployment, in games still going.";
    let turn = |it: &GoldfishTurn| {
        let means = [it.flags, it.firepower].map(|mean| mean.map_or(Cell::text("–"), Cell::mean));
        [Cell::text(it.turn), Cell::tinted(it.won.share, it.won.ci95)]
            .into_iter()
            .chain(means)
            .collect()
    };
    let sector = |it: &GoldfishSector| {
        let name = Cell::text(format!("{} ({}), needs {}", it.name, it.planet, it.requirement));
        std::iter::once(name)
            .chain(it.met_by_turn.iter().map(|met| Cell::tinted(met.share, met.ci95)))
            .collect()
    };
    let by_turn = std::iter::once("Sector".to_owned()).chain(found.turns.iter().map(|it| format!("Turn {}", it.turn)));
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

fn iron_sky_report(found: &IronSkyReport, opponent: &str, shown: &mut Presentation) {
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
        records("Games", "Opponent", [(opponent, found.overall)]),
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

fn gauntlet(found: &Gauntlet, shown: &mut Presentation) {
    shown.headline = win_rate(found.overall);
    shown.sheets = vec![records(
        "By opponent",
        "Opponent",
        found.opponents.iter().map(|it| (it.opponent.as_str(), it.record)),
    )];
}

fn matrix(found: &Matrix, shown: &mut Presentation) {
    let row = |(place, deck): (usize, &Standing)| {
        let mut cells: Vec<Cell> = deck
            .opponents
            .iter()
            .map(|it| Cell::tinted(it.record.win_rate, it.record.ci95))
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

fn comparison(found: &Comparison, deck: &str, shown: &mut Presentation) {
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
    let mut versions = records(
        "Each version",
        "Version",
        [(deck, found.deck_record), ("The baseline", found.baseline_record)],
    );
    versions.columns.push("Difference".to_owned());
    versions
        .rows
        .iter_mut()
        .zip([difference.clone(), Cell::text("–")])
        .for_each(|(row, cell)| row.push(cell));
    shown.headline = Some(("Difference in points".to_owned(), difference, verdict));
    shown.sheets = vec![versions];
}

fn impact(found: &Impact, shown: &mut Presentation) {
    let scale = scale(found.cards.iter().map(|card| card.impact));
    let row = |it: &CardImpact| {
        let uses = [it.deployed, it.commanded, it.dead_in_hand].map(Cell::mean);
        [
            Cell::text(&it.name),
            Cell::text(it.copies),
            Cell::points(it.impact, scale),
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

fn suggestion(found: &Suggestion, shown: &mut Presentation) {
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
            .push(records("On fresh seeds", "Deck", [("As it is", found.before)]));
    };
    let verdict = format!(
        "The best of {tried} tried, played again over {} that the search never saw.",
        counted(after.games, "game")
    );
    let gain = Cell::points(gain, scale([gain]));
    let row = |(place, it): (usize, &Swap)| {
        vec![
            Cell::text(&it.remove),
            Cell::text(&it.add),
            Cell::text(it.copies),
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
        records(
            "On fresh seeds",
            "Deck",
            [("As it is", found.before), ("With the swaps", after)],
        ),
    ];
    shown.headline = Some(("Confirmed gain in points".to_owned(), gain, verdict));
    shown.has_deck = true;
}

fn battle(BattleOdds { overall, cards, .. }: &BattleOdds, shown: &mut Presentation) {
    let outcome = |(label, count): (&str, u64)| {
        let Share { share, ci95, .. } = Share::of(count, overall.games);
        vec![Cell::text(label), Cell::rate(share, ci95), Cell::text(count)]
    };
    let outcomes = [
        ("You take it", overall.wins),
        ("The enemy takes it", overall.losses),
        ("Nobody does", overall.draws),
    ];
    let card = |it: &Survival| {
        let side = if it.is_opponents { "Enemy" } else { "Yours" };
        vec![
            Cell::text(&it.name),
            Cell::text(side),
            Cell::text(it.copies),
            Cell::rate(it.chance.share, it.chance.ci95),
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
