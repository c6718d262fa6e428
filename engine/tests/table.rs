//! Games at the table, replays and sector battles.

mod common;

use common::*;
use muster_card_data::{Deck, Pool};
use muster_engine::{horus_heresy::*, lab::*, table::*};

fn sample_game(seed: u64, people: [bool; 2]) -> GameRecord {
    let decks = &samples().decks;
    let study = Study::Sim {
        deck: decks[seed as usize % 6].clone(),
        opponent: decks[(seed as usize + 5) % 6].clone(),
    };
    GameRecord::new(Plan::new(&samples().pool, study, Settings::new(1, seed)), &people).unwrap()
}

fn prompt(record: &GameRecord) -> Prompt {
    record.board(false).unwrap().prompt.unwrap()
}

fn take(record: &mut GameRecord, label: &str) {
    let choices = prompt(record).choices;
    let place = choices.iter().position(|choice| choice.label == label);
    record
        .choose(place.unwrap_or_else(|| panic!("{label} is not among {choices:?}")))
        .unwrap();
}

fn battle(pool: &Pool, forces: [&[(u32, &str)]; 2], decks: [&[(u32, &str)]; 2], settings: Settings) -> Plan {
    let [forces, decks]: [[Deck; 2]; 2] = [forces, decks].map(|pair| pair.map(|lines| deck(pool, lines)));
    Plan::new(
        pool,
        Study::Battle(SectorBattle::new("A".to_owned(), forces, decks)),
        settings,
    )
}

const DICE: [&str; 6] = [
    "One,0,0,1",
    "Two,0,0,2",
    "Three,0,0,3",
    "Four,0,0,4",
    "Five,0,0,5",
    "Six,0,0,6",
];
const EVEN_DICE: &[(u32, &str)] = &[
    (2, "One"),
    (2, "Two"),
    (2, "Three"),
    (2, "Four"),
    (2, "Five"),
    (2, "Six"),
];

#[test]
fn a_sector_battle_has_the_odds_of_its_two_rolls() {
    let cards = [
        "Herald,1,0,1,E (4+): Gain 1 flag.",
        "Sniper,0,0,1,E (5+): Destroy one enemy unit.",
    ];
    let pool = pool(2, &[&DICE[..], &cards].concat());
    let plan = battle(
        &pool,
        [&[(1, "Herald")], &[(2, "Sniper")]],
        [EVEN_DICE; 2],
        Settings::new(8_000, 1),
    );
    let Findings::Battle(odds) = run(plan, 2) else { panic!() };
    // Both of the enemy's rolls, from twelve cards, must be among the eight below 5.
    let lives = 8.0 / 12.0 * 7.0 / 11.0;
    assert!(
        (odds.overall.win_rate - lives / 2.0).abs() < 0.015 && odds.overall.losses == 0,
        "{odds:?}"
    );
    let [herald, sniper] = &odds.cards[..] else { panic!() };
    assert!(
        (herald.chance.share - lives).abs() < 0.018 && !herald.is_opponents,
        "{herald:?}"
    );
    assert_eq!(
        (sniper.copies, sniper.chance.share, sniper.is_opponents),
        (2, 1.0, true)
    );
}

#[test]
fn a_force_comes_out_of_its_deck_and_a_battle_is_refused_with_all_its_faults() {
    let pool = pool(2, &DICE);
    let plan = battle(
        &pool,
        [&[(3, "One")], &[(1, "Two")]],
        [EVEN_DICE, &[]],
        Settings::new(1, 1),
    );
    let board = GameRecord::new(plan, &[true; 2]).unwrap().board(true).unwrap();
    let sizes = [0, 1].map(|seat| {
        (
            board.fronts[0].armies[seat].len(),
            board.sides[seat].hand.len(),
            board.sides[seat].deck,
        )
    });
    assert_eq!(sizes, [(3, 6, 4), (1, 0, 0)]);

    let forces = [deck(&pool, &[(1, "Nonesuch")]), deck(&pool, &[(250, "One")])];
    let study = Study::Battle(SectorBattle::new(
        "Z".to_owned(),
        forces,
        [(); 2].map(|()| deck(&pool, EVEN_DICE)),
    ));
    let refusal = GameRecord::new(Plan::new(&pool, study, Settings::new(1, 1)), &[true; 2])
        .unwrap_err()
        .to_string();
    assert!(
        ["Nonesuch", "no sector called \"Z\"", "250 cards in all"]
            .iter()
            .all(|it| refusal.contains(it)),
        "{refusal}"
    );
}

#[test]
fn a_tests_chance_counts_the_cards_that_the_viewer_has_not_seen() {
    let cards = ["Seer,0,0,1,BA (4+): Gain 1 flag.", "Witch,0,0,1,BA (X+): Gain X flags."];
    let pool = pool(9, &[&DICE[..], &cards].concat());
    for seed in 0..8 {
        let forces: [&[_]; 2] = [&[(1, "Seer"), (1, "Witch")], &[(1, "Seer")]];
        let mut record = GameRecord::new(
            battle(&pool, forces, [EVEN_DICE; 2], Settings::new(1, seed)),
            &[true; 2],
        )
        .unwrap();
        let at_least = |needed: i64, board: &Board, tokens: &[Token]| {
            tokens
                .iter()
                .filter(|it| board.cards[it.seen.unwrap().1].number("die").unwrap() >= needed)
                .count() as f64
        };
        let board = record.board(false).unwrap();
        let own = |needed: i64| ((14 - 2 * needed) as f64 - at_least(needed, &board, &board.sides[0].hand)) / 6.0;
        assert_eq!(
            prompt(&record)
                .choices
                .iter()
                .find(|it| it.label == "Use Seer")
                .unwrap()
                .test,
            Some((4, own(4)))
        );
        // The enemy's hand is as unknown as their deck.
        assert_eq!(board.sides[1].dice.unwrap()[2], 0.5);

        take(&mut record, "Use Witch");
        let tests: Vec<_> = prompt(&record).choices.iter().map(|it| it.test).collect();
        assert_eq!(tests, (1..=6).map(|x| Some((x as i32, own(x)))).collect::<Vec<_>>());
        take(&mut record, "X = 1");
        for roll in 1..=7 {
            take(&mut record, "Use Seer");
            let seen = record.board(false).unwrap();
            let all = record.board(true).unwrap();
            let rolled = at_least(4, &seen, &seen.sides[1].discard);
            let expected = match roll {
                1..=5 => (6.0 - rolled) / f64::from(12 - roll),
                // The deck is empty, and the next roll will come from the pile.
                6 => rolled / 6.0,
                // The new deck is the old pile, which was seen, and the hand is no part of it.
                _ => (6.0 - at_least(4, &all, &all.sides[1].hand) - rolled) / 5.0,
            };
            assert_eq!(seen.sides[1].dice.unwrap()[2], expected, "seed {seed}, roll {roll}");
            take(&mut record, "Pass");
        }
    }
}

#[test]
fn nothing_on_a_board_names_a_card_that_its_viewer_has_never_seen() {
    let cards: Vec<String> = (100..160)
        .map(|number| format!("N{number},1,1,3,,BA: Draw 1 card."))
        .collect();
    let pool = pool(3, &cards.iter().map(String::as_str).collect::<Vec<_>>());
    let [deck, opponent] = [0, 30].map(|start| {
        deck(
            &pool,
            &cards[start..start + 30]
                .iter()
                .map(|it| (1, &it[..4]))
                .collect::<Vec<_>>(),
        )
    });
    let plan = Plan::new(&pool, Study::Sim { deck, opponent }, Settings::new(1, 4));
    let mut record = GameRecord::new(plan, &[true; 2]).unwrap();
    let mut secrets = 0;
    // The first turn's deployment and the start of its battle, before any card can have been reshuffled.
    for step in 0..26 {
        let seen = record.board(false).unwrap();
        let all = record.board(true).unwrap();
        let enemy = 1 - usize::from(seen.viewer.unwrap());
        let shown = format!("{seen:?}");
        let face_down = all
            .fronts
            .iter()
            .flat_map(|front| &front.armies[enemy])
            .filter(|it| it.face_down);
        for token in all.sides[enemy].hand.iter().chain(face_down) {
            assert!(!shown.contains(&all.cards[token.seen.unwrap().1].name), "step {step}");
            secrets += 1;
        }
        assert_eq!(
            seen.sides[enemy].hand,
            vec![Token::default(); all.sides[enemy].hand.len()]
        );
        record.choose(step % seen.prompt.unwrap().choices.len()).unwrap();
    }
    assert!(secrets > 100);
}

#[test]
fn a_person_is_asked_only_real_questions_and_undo_takes_back_the_last_answer() {
    let mut record = sample_game(3, [true, false]);
    assert_eq!(record.undo(), Err(TableError::NothingToUndo));
    for step in 0..25 {
        let before = record.clone();
        let asked = prompt(&record);
        assert!(asked.player == 0 && asked.choices.len() > 1, "{asked:?}");
        assert_eq!(
            (record.choose(asked.choices.len()), &record),
            (Err(TableError::Illegal), &before)
        );
        record.choose(step % asked.choices.len()).unwrap();
        let mut undone = record.clone();
        undone.undo().unwrap();
        assert_eq!(undone, before);
    }
}

#[test]
fn a_hint_takes_the_shot_that_wins() {
    let pool = pool(1, &["Gun,1,1,1", "Runner,2,0,1", "Blank,0,0,1"]);
    let plan = battle(
        &pool,
        [&[(1, "Gun")], &[(1, "Blank"), (1, "Runner")]],
        [&[], &[]],
        Settings::new(1, 1),
    );
    let mut record = GameRecord::new(plan, &[true, false]).unwrap();
    take(&mut record, "Shoot with Gun");
    let hinted = &prompt(&record).choices[record.hint().unwrap()];
    assert_eq!(
        (&*hinted.label, &*hinted.detail),
        ("Runner", "1 damage against armor 1 destroys it.")
    );
}

#[test]
fn the_replays_of_a_study_are_the_games_that_it_counted() {
    let deck = samples().decks[0].clone();
    let field = samples().decks[1..3].to_vec();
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
            baseline: field[0].clone(),
            field: field.clone(),
        },
    ];
    for (study, games) in studies.into_iter().zip([12, 6, 3]) {
        let plan = Plan::new(&samples().pool, study, Settings::new(12, 5));
        let (counted, pairings) = match run(plan.clone(), 1) {
            Findings::Gauntlet(found) => (found.overall.wins, 2),
            Findings::Impact(found) => (found.overall.wins, 2),
            Findings::Comparison(found) => (found.deck_record.wins, 4),
            _ => panic!(),
        };
        let is_win = |pairing, game| {
            let last = plan
                .replay_game(pairing, Sought::Game(game))
                .unwrap()
                .0
                .board(true)
                .unwrap()
                .log
                .pop()
                .unwrap();
            last.text == format!("{} wins.", deck.name)
        };
        let wins: Vec<Vec<u64>> = (0..pairings)
            .map(|pairing| (1..=games).filter(|&game| is_win(pairing, game)).collect())
            .collect();
        assert_eq!(wins.concat().len() as u64, counted);
        assert_eq!(
            plan.replay_game(0, Sought::Win(1)).ok().map(|found| found.1),
            wins[0].first().copied()
        );
        assert_eq!(
            plan.replay_game(0, Sought::Loss(2)).ok().map(|found| found.1),
            (2..=games).find(|it| !wins[0].contains(it))
        );
        assert!(
            plan.replay_game(0, Sought::Game(games + 1))
                .unwrap_err()
                .to_string()
                .contains(&format!("from 1 to {games}"))
        );
    }
}

#[test]
fn a_game_taken_over_goes_on_from_that_very_position() {
    let finished = sample_game(2, [false; 2]);
    let battle = finished
        .review(0)
        .unwrap()
        .marks
        .into_iter()
        .find(|mark| !mark.is_turn)
        .unwrap();
    let review = finished.review(battle.step + 3).unwrap();
    let live = finished.taken_over(battle.step + 3, &[true; 2]).unwrap();
    let board = live.board(true).unwrap();
    assert!(review.stage.contains("Battle at") && review.chosen.is_some());
    assert_eq!(
        (board.fronts, board.prompt, board.log),
        (review.fronts, review.prompt, review.log)
    );
    assert_eq!(finished.taken_over(finished.steps(), &[true; 2]), Err(TableError::Over));
}

#[test]
fn a_forecast_counts_the_attacker_as_locked_and_no_longer_charging() {
    // With a printed assault of 0, the bonus decides whether armor 1 holds.
    for (who, damage, end) in [("charging", 0, "does nothing"), ("assaulting", 1, "destroys it")] {
        let altar = format!("Altar,0,0,1,Your {who} units get +1 assault.");
        let pool = pool(9, &[&altar, "Wall,0,0,1", "Gate,0,0,1"]);
        let plan = battle(
            &pool,
            [&[(1, "Altar")], &[(1, "Wall"), (1, "Gate")]],
            [&[], &[]],
            Settings::new(1, 1),
        );
        let mut record = GameRecord::new(plan, &[true; 2]).unwrap();
        let detail = |record: &GameRecord, label| {
            prompt(record)
                .choices
                .into_iter()
                .find(|it| it.label == label)
                .unwrap()
                .detail
        };
        ["Charge with Altar", "Pass"]
            .into_iter()
            .for_each(|label| take(&mut record, label));
        assert!(detail(&record, "Assault with Altar").starts_with(&format!("Assault {damage} ")));
        take(&mut record, "Assault with Altar");
        assert_eq!(
            detail(&record, "Wall"),
            format!("{damage} damage against armor 1 {end}.")
        );
        take(&mut record, "Wall");
        assert_eq!(record.board(true).unwrap().fronts[0].armies[1].len(), 2 - damage);
    }
}

/// A battle of one card a side, in which both decks hold only Sixes.
fn duel(mine: &str, theirs: &str) -> GameRecord {
    let pool = pool(
        9,
        &[
            &format!("Mine,0,0,1,{mine}"),
            &format!("Theirs,0,0,1,{theirs}"),
            DICE[5],
        ],
    );
    let plan = battle(
        &pool,
        [&[(1, "Mine")], &[(1, "Theirs")]],
        [&[(12, "Six")]; 2],
        Settings::new(1, 1),
    );
    GameRecord::new(plan, &[true; 2]).unwrap()
}

#[test]
fn a_choice_of_cards_says_what_it_is_for_and_describes_those_in_the_deck() {
    let mut record = duel(
        "BA: Look at the top 3 cards of your deck. Put 2 into your hand and discard the rest.",
        "",
    );
    take(&mut record, "Use Mine");
    let asked = prompt(&record);
    assert_eq!(asked.question, "Choose a card to put into the hand (1 of 2).");
    assert_eq!(
        asked.choices[0].detail,
        "In your deck · flags 0 · firepower 0 · assault 0 · speed 0 · armor 1 · die 6"
    );
    take(&mut record, "Six");
    assert_eq!(prompt(&record).question, "Choose a card to put into the hand (2 of 2).");
}

#[test]
fn a_tax_names_the_card_that_demands_it() {
    let mut record = duel(
        "T: This unit gets +1 armor.",
        "Your enemy must discard a card to charge a unit.",
    );
    take(&mut record, "Charge with Mine");
    assert_eq!(
        prompt(&record).notes,
        ["Theirs makes you pay for Mine: discard one card in your hand."]
    );
    take(&mut record, "Six");
    assert_eq!(prompt(&record).notes[0], "Mine charges.");
}
