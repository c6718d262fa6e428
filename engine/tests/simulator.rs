//! The simulator's reports, from outside the crate.

use muster_card_data::{Deck, DeckEntry, GameId, Pool, Row, merge, packs};
use muster_engine::{
    Progress, RunError, RunSettings,
    horus_heresy::{Agent::*, *},
};

fn samples() -> &'static packs::Pack {
    packs::of(&GameId::horus_heresy()).unwrap()
}

fn sample_matchup(first: usize, second: usize, table: &Table) -> Matchup {
    Matchup::new(&samples().pool, &samples().decks[first], Opponent::Deck(&samples().decks[second]), table).unwrap()
}

fn simulated(matchup: &Matchup, agents: [Agent; 2], games: u64, seed: u64, threads: usize) -> Simulation {
    let mut settings = RunSettings::new(games, seed);
    settings.threads = Some(threads);
    simulate(matchup, agents, settings, &Progress::default()).unwrap()
}

/// Three sectors that each require `requirement` flags, and cards given as `name,flags,firepower,die,ability,command`.
fn pool(requirement: u32, cards: &[&str]) -> Pool {
    let game = samples().pool.game();
    let requirement = requirement.to_string();
    let sectors = ["A", "B", "C"].map(|name| {
        Row::read(game, 1, [("name", name), ("type", "sector"), ("planet", "P"), ("requirement", &requirement)])
    });
    let units = cards.iter().map(|card| {
        let given = ["name", "flags", "firepower", "die", "ability", "command"].into_iter().zip(card.split(','));
        Row::read(game, 1, given.chain([("type", "unit"), ("assault", "0"), ("speed", "0"), ("armor", "1")]))
    });
    let rows: Vec<Row> = sectors.into_iter().chain(units).map(Result::unwrap).collect();
    Pool::new(game.clone(), merge(game, &[], &rows).cards)
}

fn deck(pool: &Pool, lines: &[(u32, &str)]) -> Deck {
    let mut deck = Deck::new("Test", GameId::horus_heresy());
    deck.entries.extend(lines.iter().map(|&(count, name)| DeckEntry::named(name, count, "main")));
    pool.resolve(&mut deck);
    deck
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let matchup = sample_matchup(0, 3, &Table::default());
    for agents in [[Random; 2], [Heuristic; 2]] {
        let one = simulated(&matchup, agents, 150, 9, 1);
        assert_eq!(one, simulated(&matchup, agents, 150, 9, 5));
        assert_ne!(one, simulated(&matchup, agents, 150, 10, 1));
        assert_eq!(one.overall.games, one.as_attacker.games + one.as_defender.games);
    }
}

#[test]
fn a_longer_run_begins_with_the_games_of_a_shorter_one() {
    let matchup = sample_matchup(1, 2, &Table::default());
    let wins: Vec<u64> = (30..40).map(|games| simulated(&matchup, [Random; 2], games, 4, 2).overall.wins).collect();
    assert!(wins.windows(2).all(|pair| pair[1] == pair[0] || pair[1] == pair[0] + 1), "{wins:?}");
}

#[test]
fn the_order_of_a_deck_list_does_not_matter() {
    let (pack, table) = (samples(), Table::default());
    let mut reversed = pack.decks[0].clone();
    reversed.entries.reverse();
    let matchup = Matchup::new(&pack.pool, &reversed, Opponent::Deck(&pack.decks[1]), &table).unwrap();
    assert_eq!(
        simulated(&matchup, [Random; 2], 50, 1, 1),
        simulated(&sample_matchup(0, 1, &table), [Random; 2], 50, 1, 1)
    );
}

#[test]
fn neither_seat_is_favoured_in_a_mirror_match() {
    let record = simulated(&sample_matchup(2, 2, &Table::default()), [Heuristic; 2], 2_000, 1, 2).overall;
    // The difference has a standard deviation of at most √2,000 = 45.
    assert!(record.wins.abs_diff(record.losses) < 160, "{record:?}");
}

#[test]
fn the_heuristic_beats_random_play_with_every_sample_deck() {
    for index in 0..6 {
        let record =
            simulated(&sample_matchup(index, index, &Table::default()), [Heuristic, Random], 200, 1, 2).overall;
        assert!(record.win_rate > 0.9, "{}: {record:?}", samples().decks[index].name);
    }
}

#[test]
fn a_role_can_be_fixed() {
    let mut table = Table::default();
    table.role = Some(Role::Defender);
    let result = simulated(&sample_matchup(0, 1, &table), [Random; 2], 20, 1, 1);
    assert_eq!((result.as_attacker.games, result.as_defender.games), (0, 20));
}

#[test]
fn decks_without_flags_draw_and_the_limit_is_counted() {
    let pool = pool(1, &["Blank,0,0,1"]);
    let blanks = deck(&pool, &[(60, "Blank")]);
    let result = simulated(
        &Matchup::new(&pool, &blanks, Opponent::Deck(&blanks), &Table::default()).unwrap(),
        [Heuristic; 2],
        5,
        1,
        1,
    );
    assert_eq!((result.overall.draws, result.overall.win_rate, result.limits_reached.turns), (5, 0.0, 5));
}

#[test]
fn goldfishing_against_nobody_takes_one_sector_a_turn() {
    let pool = pool(1, &["Flag,1,2,1"]);
    let matchup = Matchup::new(&pool, &deck(&pool, &[(60, "Flag")]), Opponent::Nobody, &Table::default()).unwrap();
    let report = goldfish(&matchup, Heuristic, RunSettings::new(40, 1), &Progress::default()).unwrap();
    assert_eq!(report.won_by_turn, [0.0, 1.0, 1.0, 1.0]);
    // Three cards in the first wave and six from the hand.
    assert_eq!((report.turns[0].flags.unwrap().mean, report.turns[0].firepower.unwrap().mean), (9.0, 18.0));
    assert_eq!((report.turns[1].games, report.turns[2].games, report.turns[2].flags), (40, 0, None));
    assert!(report.sectors.len() == 3 && report.sectors.iter().all(|sector| sector.met_by_turn[0].share == 1.0));
}

#[test]
fn a_requirement_above_one_turns_cards_is_never_met_on_turn_1() {
    let pool = pool(8, &["Flag,1,0,1"]);
    let matchup = Matchup::new(&pool, &deck(&pool, &[(60, "Flag")]), Opponent::Nobody, &Table::default()).unwrap();
    let report = goldfish(&matchup, Heuristic, RunSettings::new(40, 1), &Progress::default()).unwrap();
    // A sector gets one card of the first wave and six from the hand at most.
    assert!(report.sectors.iter().all(|sector| sector.met_by_turn[0].share == 0.0));
    assert_eq!(report.won_by_turn[3], 1.0);
}

#[test]
fn a_dummy_holds_flags_but_never_shoots_or_plays_a_card() {
    let pool = pool(1, &["Flag,1,0,1", "Killer,0,9,1,,E: Gain 99 flags.", "Horde,50,0,1"]);
    let won = |dummy| {
        let dummy = deck(&pool, &[(60, dummy)]);
        let matchup =
            Matchup::new(&pool, &deck(&pool, &[(60, "Flag")]), Opponent::Dummy(&dummy), &Table::default()).unwrap();
        goldfish(&matchup, Heuristic, RunSettings::new(20, 1), &Progress::default()).unwrap().won_by_turn[0]
    };
    assert_eq!([won("Killer"), won("Horde")], [1.0, 0.0]);
}

#[test]
fn text_that_is_not_understood_or_not_known_is_listed_once() {
    let pool = pool(1, &["Odd,1,0,1,BA: Sing.,?"]);
    let odd = deck(&pool, &[(60, "Odd")]);
    let result =
        simulated(&Matchup::new(&pool, &odd, Opponent::Deck(&odd), &Table::default()).unwrap(), [Random; 2], 1, 1, 1);
    let listed: Vec<_> =
        result.ignored_abilities.iter().map(|ignored| (ignored.name.as_str(), ignored.text.as_str())).collect();
    assert_eq!(listed, [("Odd", "BA: Sing."), ("Odd", "?")]);
}

#[test]
fn everything_that_stops_play_is_listed_together() {
    let pool = pool(1, &["Vague,,1,", "Flag,1,0,1"]);
    let mut table = Table::default();
    table.planet = Some("Q".to_owned());
    let faults = Matchup::new(
        &pool,
        &deck(&pool, &[(1, "Vague"), (1, "Flags"), (1, "A"), (250, "Flag")]),
        Opponent::Nobody,
        &table,
    )
    .unwrap_err()
    .to_string();
    for expected in [
        "253 cards",
        "Vague: fill in its flags and die",
        "Flags: unknown card",
        "did you mean Flag?",
        "A: a sector",
        "choose P",
    ] {
        assert!(faults.contains(expected), "{expected} is not in {faults}");
    }
}

#[test]
fn a_run_reports_its_progress_and_can_be_cancelled() {
    let (matchup, progress) = (sample_matchup(0, 1, &Table::default()), Progress::default());
    simulate(&matchup, [Random; 2], RunSettings::new(70, 1), &progress).unwrap();
    assert_eq!(progress.played(), 70);
    progress.cancel();
    assert!(matches!(
        simulate(&matchup, [Random; 2], RunSettings::new(u64::from(u32::MAX), 1), &progress),
        Err(RunError::Cancelled)
    ));
}
