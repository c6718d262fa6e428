//! Tests of building decks and explaining losses, on invented cards whose strengths and weaknesses are known.

#[expect(
    dead_code,
    reason = "these tests need cards with more values than the common ones have"
)]
mod common;

use common::{deck, run, samples};
use muster_card_data::{Deck, GameId, Pool, Row, check, merge};
use muster_engine::lab::*;

type Values = Vec<(&'static str, String)>;

/// A loyalist unit with plain numbers. Later values replace earlier ones.
fn unit(name: &str, values: &[(&'static str, &str)]) -> Values {
    let plain = [
        ("name", name),
        ("type", "unit"),
        ("side", "loyalist"),
        ("flags", "1"),
        ("firepower", "3"),
        ("assault", "2"),
        ("speed", "2"),
        ("armor", "3"),
        ("die", "4"),
    ];
    let mut all: Values = Vec::new();
    for (field, value) in plain.iter().chain(values) {
        all.retain(|(earlier, _)| earlier != field);
        all.push((field, (*value).to_owned()));
    }
    all
}

fn pool_of(cards: Vec<Values>) -> Pool {
    let game = samples().pool.game();
    let sector = |name| {
        Row::read(
            game,
            1,
            [
                ("name", name),
                ("type", "sector"),
                ("planet", "P"),
                ("requirement", "5"),
            ],
        )
    };
    let cards = cards
        .iter()
        .map(|card| Row::read(game, 1, card.iter().map(|(field, value)| (*field, value.as_str()))));
    let rows: Vec<Row> = ["A", "B", "C"]
        .map(sector)
        .into_iter()
        .chain(cards)
        .map(Result::unwrap)
        .collect();
    Pool::new(game.clone(), merge(game, &[], &rows).cards)
}

/// Fifteen units called `prefix` and a number, of middling strength. The first `changed` of them have `changes`.
fn middling_units(prefix: &str, changed: usize, changes: &[(&'static str, &str)]) -> Vec<Values> {
    let numbered = |number: usize| {
        let firepower = ["2", "3", "4"][number % 3];
        let mut values = vec![
            ("flags", "2"),
            ("firepower", firepower),
            ("die", ["4", "5", "6"][number % 3]),
        ];
        values.push(("command", "T: Any unit gets +1 firepower."));
        if number >= 12 {
            values.push(("ability", "BA (5+): Lock an enemy unit."));
        }
        if number < changed {
            values.extend(changes);
        }
        unit(&format!("{prefix} {number}"), &values)
    };
    (0..15).map(numbered).collect()
}

fn four_of_each(pool: &Pool, prefix: &str) -> Deck {
    let names: Vec<String> = (0..15).map(|number| format!("{prefix} {number}")).collect();
    deck(pool, &names.iter().map(|name| (4, name.as_str())).collect::<Vec<_>>())
}

/// Explains a copy of a sample deck, against all the samples. Three in four of its units have `changes`, and their
/// names start with `Changed`. The names of its other cards start with `Spared`.
fn explain(changes: &[(&str, &str)], games: u64) -> (Plan, Explanation) {
    let pack = samples();
    let original = pack.decks.iter().find(|deck| deck.name == "Iron Line").unwrap();
    let mut rows = Vec::new();
    let mut lines = Vec::new();
    for (place, entry) in original.entries.iter().enumerate() {
        let card = pack.pool.card_of(entry).unwrap();
        let is_changed = card.kind() == Some("unit") && place % 4 != 3;
        let name = format!("{} {}", if is_changed { "Changed" } else { "Spared" }, card.name);
        let mut values: Vec<(&str, String)> = card
            .all_values()
            .map(|(field, value)| (field, value.to_string()))
            .collect();
        values.retain(|(field, _)| *field != "name");
        values.push(("name", name.clone()));
        if is_changed {
            values.retain(|(field, _)| changes.iter().all(|(changed, _)| changed != field));
            values.extend(changes.iter().map(|(field, value)| (*field, (*value).to_owned())));
        }
        rows.push(
            Row::read(
                pack.pool.game(),
                1,
                values.iter().map(|(field, value)| (*field, value.as_str())),
            )
            .unwrap(),
        );
        lines.push((entry.count, name));
    }
    let copies = merge(pack.pool.game(), &[], &rows).cards;
    let pool = Pool::new(pack.pool.game().clone(), [pack.pool.cards().to_vec(), copies].concat());
    let study = Study::Explain {
        deck: deck(
            &pool,
            &lines
                .iter()
                .map(|(count, name)| (*count, name.as_str()))
                .collect::<Vec<_>>(),
        ),
        field: pack.decks.clone(),
        swapping: Swapping::default(),
    };
    let plan = Plan::new(&pool, study, Settings::new(games, 1));
    let Findings::Explanation(found) = run(plan.clone(), 2) else {
        panic!("not an explanation")
    };
    (plan, found)
}

fn messages(found: &Explanation) -> Vec<&str> {
    found.findings.iter().map(|finding| finding.message.as_str()).collect()
}

const AS_DEFENDER: (&str, &str) = ("ability", "E: If you are the defender, lose 2 flags.");

#[test]
fn each_planted_weakness_is_found_with_its_cards_and_the_same_deck_without_it_has_none() {
    let planted: [(WeaknessKind, &[(&str, &str)]); 7] = [
        (WeaknessKind::FewFlags, &[("flags", "0")]),
        (
            WeaknessKind::FailedTests,
            &[("die", "1"), ("command", "BA (4+): Destroy an enemy unit.")],
        ),
        (
            WeaknessKind::DeadCommands,
            &[("command", "BA: Destroy an enemy unit with armor 20 or more.")],
        ),
        (WeaknessKind::HeavyLosses, &[("armor", "1")]),
        (WeaknessKind::WeakAttacks, &[("firepower", "0"), ("assault", "0")]),
        (WeaknessKind::WeakRole, &[AS_DEFENDER]),
        (WeaknessKind::DuplicateUniques, &[("keywords", "Unique")]),
    ];
    let (_, sound) = explain(&[], 600);
    for (kind, changes) in planted {
        let (_, found) = explain(changes, 600);
        let finding = found.findings.iter().find(|finding| finding.kind == kind);
        let finding = finding.unwrap_or_else(|| panic!("{kind:?} is not among {:#?}", messages(&found)));
        assert!(
            finding.cards.iter().any(|card| card.starts_with("Changed")),
            "{finding:#?}"
        );
        assert!(finding.replay.is_some() && found.findings.len() <= 5, "{found:#?}");
        assert!(
            sound.findings.iter().all(|finding| finding.kind != kind),
            "{:#?}",
            messages(&sound)
        );
    }
}

#[test]
fn a_findings_figure_is_that_of_the_cards_and_its_swap_mends_it() {
    let (plan, found) = explain(&[("flags", "0")], 2_400);
    let finding = found
        .findings
        .iter()
        .find(|finding| finding.kind == WeaknessKind::FewFlags)
        .unwrap();
    let flags_of = |name: &str| match name.strip_prefix("Spared ") {
        Some(original) => samples()
            .pool
            .named(original)
            .next()
            .unwrap()
            .number("flags")
            .unwrap_or(0),
        None => 0,
    };
    let entries = &plan.study.decks()[0].entries;
    let flags: i64 = entries
        .iter()
        .map(|entry| i64::from(entry.count) * flags_of(&entry.name))
        .sum();
    // Two turns deploy 18 of the 60 cards, less one for each sector that is taken on turn 1.
    let of_one_card = flags as f64 / 60.0;
    assert!(
        (16.0 * of_one_card..18.3 * of_one_card).contains(&finding.size.mean),
        "{finding:#?}"
    );
    let remedy = finding.remedy.as_ref().unwrap();
    assert!(
        finding.cards.contains(&remedy.swap.remove) && remedy.gain.ci95[0] > 0.0,
        "{remedy:#?}"
    );
    assert_eq!(remedy.list.size(), 60);
}

#[test]
fn a_findings_replay_is_a_game_that_shows_it() {
    let (plan, found) = explain(&[AS_DEFENDER], 300);
    let finding = found
        .findings
        .iter()
        .find(|finding| finding.kind == WeaknessKind::WeakRole)
        .unwrap();
    let example = finding.replay.unwrap();
    let lines = plan
        .for_replays()
        .retell(example.pairing, Sought::Game(example.game))
        .unwrap();
    let opponent = &samples().decks[example.pairing].name;
    for sentence in [format!("{opponent} is the attacker."), format!("{opponent} wins.")] {
        assert!(lines.iter().any(|line| line.text == sentence), "{sentence}");
    }
}

fn build(pool: &Pool, kept: Deck, building: Building, games: u64, threads: usize) -> Built {
    let field = vec![four_of_each(pool, "Rival")];
    let plan = Plan::new(
        pool,
        Study::Build {
            deck: kept,
            field,
            building,
        },
        Settings::new(games, 1),
    );
    let Findings::Built(built) = run(plan, threads) else {
        panic!("not a build")
    };
    built
}

fn owned_only() -> Building {
    let mut building = Building::default();
    building.owned_only = true;
    building
}

fn nothing() -> Deck {
    Deck::new("New", GameId::horus_heresy())
}

fn copies(deck: &BuiltDeck, prefix: &str) -> u32 {
    deck.entries
        .iter()
        .filter(|entry| entry.name.starts_with(prefix))
        .map(|entry| entry.count)
        .sum()
}

/// The rivals, whom the player does not own, and `count` units with their plain numbers, of which the player owns four each.
fn rivals_and_fillers(count: usize) -> Vec<Values> {
    let filler = |number| unit(&format!("Filler {number}"), &[("flags", "2"), ("owned", "4")]);
    middling_units("Rival", 0, &[])
        .into_iter()
        .chain((0..count).map(filler))
        .collect()
}

#[test]
fn cards_that_are_good_only_together_are_found() {
    let mut cards = middling_units("Rival", 0, &[]);
    cards.extend((0..30).map(|number| unit(&format!("Filler {number}"), &[("firepower", "2"), ("owned", "4")])));
    let weak = [("flags", "0"), ("firepower", "0"), ("assault", "0"), ("owned", "4")];
    let banner = ("ability", "Your zealot units get +6 flags and +9 armor.");
    for number in 0..4 {
        cards.push(unit(
            &format!("Prophet {number}"),
            &[&weak[..], &[banner, ("armor", "9")]].concat(),
        ));
    }
    for number in 0..7 {
        cards.push(unit(
            &format!("Zealot {number}"),
            &[&weak[..], &[("keywords", "Zealot")]].concat(),
        ));
    }
    let pool = pool_of(cards);
    let win_rate = |together: &[&str]| {
        let fillers: Vec<String> = (together.len()..15).map(|number| format!("Filler {number}")).collect();
        let names = together.iter().copied().chain(fillers.iter().map(String::as_str));
        let study = Study::Sim {
            deck: deck(&pool, &names.map(|name| (4, name)).collect::<Vec<_>>()),
            opponent: four_of_each(&pool, "Rival"),
        };
        let Findings::Simulation(found) = run(Plan::new(&pool, study, Settings::new(1_000, 9)), 2) else {
            panic!()
        };
        found.overall.win_rate
    };
    let plain = win_rate(&[]);
    assert!(
        win_rate(&["Prophet 0"]) <= plain && win_rate(&["Zealot 0"]) <= plain,
        "one swap would find them"
    );

    let best = build(&pool, nothing(), owned_only(), 12_000, 2).best;
    assert!(
        copies(&best, "Prophet") >= 4 && copies(&best, "Zealot") >= 8,
        "{:?}",
        best.entries
    );
    assert!(best.ci95[0] > plain + 0.15, "{} against {plain}", best.win_rate);
    assert!(best.plan.contains("Zealot cards"), "{}", best.plan);
}

#[test]
fn built_decks_are_legal_keep_the_chosen_cards_use_only_owned_copies_and_differ() {
    let mut cards = rivals_and_fillers(20);
    cards.extend((0..20).map(|number| unit(&format!("Rare {number}"), &[("flags", "3"), ("owned", "1")])));
    cards.extend((0..20).map(|number| {
        unit(
            &format!("Traitor {number}"),
            &[("side", "traitor"), ("flags", "9"), ("owned", "4")],
        )
    }));
    cards.push(unit("Dud", &[("flags", "0"), ("firepower", "0"), ("owned", "3")]));
    let pool = pool_of(cards);
    let kept = deck(&pool, &[(2, "Dud")]);
    let built = build(&pool, kept.clone(), owned_only(), 3_000, 2);
    assert_eq!(
        built,
        build(&pool, kept, owned_only(), 3_000, 1),
        "threads change nothing"
    );

    let decks: Vec<&BuiltDeck> = std::iter::once(&built.best).chain(&built.alternatives).collect();
    assert_eq!(decks.len(), 3);
    for (place, deck) in decks.iter().enumerate() {
        assert!(deck.legal && check(&pool, &deck.list).legal && deck.list.size() == 60);
        assert!(copies(deck, "Dud") >= 2 && copies(deck, "Traitor") == 0);
        assert!(
            pool.cards()
                .iter()
                .all(|card| deck.list.copies(&card.id) <= card.owned())
        );
        for other in &decks[..place] {
            let shared: u32 = pool
                .cards()
                .iter()
                .map(|card| deck.list.copies(&card.id).min(other.list.copies(&card.id)))
                .sum();
            assert!(shared <= 36, "two decks share {shared} cards");
            assert!(
                deck.plan != other.plan && deck.list.name != other.list.name,
                "{}",
                deck.plan
            );
        }
    }
}

#[test]
fn the_stated_win_rate_is_that_of_the_plans_own_seed() {
    let pool = pool_of(rivals_and_fillers(20));
    let best = build(&pool, nothing(), owned_only(), 3_000, 2).best;
    let study = Study::Sim {
        deck: best.list,
        opponent: four_of_each(&pool, "Rival"),
    };
    let Findings::Simulation(again) = run(Plan::new(&pool, study, Settings::new(best.rated_games, 1)), 2) else {
        panic!()
    };
    assert_eq!(again.overall.win_rate, best.win_rate);
}

#[test]
fn a_collection_that_makes_no_legal_deck_is_told_what_is_short() {
    let mut cards = rivals_and_fillers(10);
    cards.push(unit("Hoard", &[("side", "unaligned"), ("owned", "30")]));
    cards.push(unit("Smudged", &[("armor", ""), ("owned", "4")]));
    let pool = pool_of(cards);
    let study = Study::Build {
        deck: nothing(),
        field: vec![four_of_each(&pool, "Rival")],
        building: owned_only(),
    };
    let refusal = Experiment::new(Plan::new(&pool, study, Settings::new(100, 1)))
        .err()
        .unwrap();
    assert_eq!(
        refusal.faults()[1..],
        [
            "a loyalist deck is 16 cards short: only 44 loyalist or unaligned cards can go in",
            "a traitor deck is 56 cards short: only 4 traitor or unaligned cards can go in",
            "these cannot go in until their unknown values are filled in: Smudged",
        ]
    );
}

#[test]
fn every_study_shares_its_games_by_the_fields_weights() {
    let pool = pool_of(
        [
            middling_units("Rival", 0, &[]),
            middling_units("Weak", 15, &[("flags", "0")]),
            middling_units("Strong", 15, &[("flags", "9"), ("armor", "9")]),
        ]
        .concat(),
    );
    let [deck, weak, strong] = ["Rival", "Weak", "Strong"].map(|prefix| four_of_each(&pool, prefix));
    let field = vec![weak, strong];
    let mut settings = Settings::new(200, 1);
    settings.weights = whole_weights(&[3.0, 1.0]);
    let studies = [
        Study::Gauntlet {
            deck: deck.clone(),
            field: field.clone(),
        },
        Study::Impact {
            deck: deck.clone(),
            field: field.clone(),
        },
        Study::Compare {
            deck: deck.clone(),
            baseline: deck.clone(),
            field: field.clone(),
        },
        Study::Explain {
            deck: deck.clone(),
            field: field.clone(),
            swapping: Swapping::default(),
        },
        Study::Suggest {
            deck,
            field,
            swapping: Swapping::default(),
        },
    ];
    for study in studies {
        let record = match run(Plan::new(&pool, study, settings.clone()), 2) {
            Findings::Gauntlet(found) => found.overall,
            Findings::Impact(found) => found.overall,
            Findings::Comparison(found) => found.deck_record,
            Findings::Explanation(found) => found.overall,
            Findings::Suggestion(found) => found.before,
            other => panic!("{other:?}"),
        };
        // The deck nearly always beats a deck with no flags, and nearly never one that it cannot hurt.
        assert!((record.win_rate - 0.75).abs() < 0.03, "{record:?}");
    }
}
