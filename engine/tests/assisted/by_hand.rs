//! Unread abilities, and moves by hand.

use super::*;
use muster_engine::log::{Edit, Stance, Zone};
use rand::RngExt;

const PLAIN: [&str; 3] = ["Guard,1,0,1", "Gunner,1,1,1", "Six,0,0,6"];

fn with_plain(card: &str) -> Vec<&str> {
    [&PLAIN[..], &[card]].concat()
}

#[test]
fn an_unread_battle_action_is_offered_paid_for_carried_out_and_undone() {
    let cards = with_plain("Bard,1,0,1,BA Lock: Sing an enemy unit to sleep.");
    let mut record = battle(
        &cards,
        [&[(1, "Bard"), (1, "Gunner")], &[(1, "Guard"), (1, "Gunner")]],
        [&[]; 2],
    );
    let before = board(&record);
    take(&mut record, "Use Bard by hand");
    assert!(board(&record).prompt.unwrap().awaits_edits);
    assert_eq!(board(&record).fronts[0].armies[0][0].stance, Stance::Locked);
    record
        .edit(Edit::Destroy {
            card: card_named(&record, "Guard"),
        })
        .unwrap();
    take(&mut record, "Done");

    let after = board(&record);
    assert_eq!(
        (after.prompt.as_ref().unwrap().player, after.fronts[0].flags),
        (1, [2, 1])
    );
    let by_hand: Vec<_> = after.log.iter().filter(|line| line.is_by_hand()).collect();
    assert!(
        matches!(&by_hand[..], [line] if line.text.ends_with("destroys Guard.")),
        "{by_hand:?}"
    );
    let stored: GameRecord = serde_json::from_str(&serde_json::to_string(&record).unwrap()).unwrap();
    assert_eq!(board(&stored), after);
    (0..3).for_each(|_| record.undo().unwrap());
    assert_eq!(board(&record), before);
}

#[test]
fn each_unread_ability_waits_for_its_own_timing() {
    let offered = |ability: &str| {
        let card = format!("Bard,1,0,1,{ability}");
        let mut record = battle(
            &with_plain(&card),
            [&[(1, "Bard"), (2, "Gunner")], &[(3, "Gunner")]],
            [&[]; 2],
        );
        let is_offered = |record: &GameRecord| labels(record).contains(&"Use Bard by hand".to_owned());
        let as_action = is_offered(&record);
        take(&mut record, "Shoot with Gunner");
        take(&mut record, "Gunner");
        (as_action, is_offered(&record), log(&record).contains("is destroyed"))
    };
    assert_eq!(offered("BA: Sing a song."), (true, false, true));
    assert_eq!(offered("T: Sing a song."), (false, true, false));
    assert_eq!(
        offered("R: After you destroy an enemy unit: sing a song."),
        (false, true, true)
    );
    assert_eq!(offered("R: When the moon is full: sing a song."), (false, true, true));
    assert_eq!(offered("Your units sing."), (false, false, true));
}

#[test]
fn an_unread_modifier_can_change_the_roll() {
    let cards = [
        &PLAIN[..],
        &[
            "Seer,1,0,1,M: Ask the stars for a number.",
            "Sniper,1,0,1,BA (4+): Destroy one enemy unit.",
        ],
    ]
    .concat();
    let mut record = battle(
        &cards,
        [&[(1, "Seer"), (1, "Sniper")], &[(1, "Gunner")]],
        [&[(10, "Guard")], &[]],
    );
    assert!(matches!(
        record.edit(Edit::SetRoll { value: 4 }),
        Err(TableError::Edit(EditError::NoRoll))
    ));
    take(&mut record, "Use Sniper");
    take(&mut record, "Use Seer by hand");
    record.edit(Edit::SetRoll { value: 4 }).unwrap();
    take(&mut record, "Done");
    assert!(
        log(&record).contains("passes the test: 4 against 4+"),
        "{}",
        log(&record)
    );
}

#[test]
fn the_computer_uses_no_unread_ability() {
    let pool = pool(2, &with_plain("Bard,1,1,1,BA: Sing a song.,T: Dance a jig."));
    let mut record = game(&pool, [(); 2].map(|()| deck(&pool, &[(60, "Bard")])), 1, [true, false]);
    let mut random = Random::seed_from_u64(1);
    while let Some(prompt) = board(&record).prompt {
        record.choose(random_choice(&prompt, &mut random)).unwrap();
    }
    let log = board(&record).log;
    let plays = |seat| {
        log.iter()
            .filter(|line| line.player == Some(seat) && line.text.contains("a song"))
            .count()
    };
    assert!(plays(0) > 0 && plays(1) == 0);
}

#[test]
fn the_rules_go_on_from_changed_numbers_and_flags() {
    let mut record = battle(&PLAIN, [&[(1, "Guard")], &[(2, "Gunner")]], [&[]; 2]);
    let card = card_named(&record, "Guard");
    let stat = "firepower".to_owned();
    record
        .edit(Edit::Stat {
            card,
            stat,
            change: 1,
            for_battle: false,
        })
        .unwrap();
    record.edit(Edit::Flags { player: 0, change: 1 }).unwrap();
    take(&mut record, "Shoot with Guard");
    take(&mut record, "Gunner");
    assert!(board(&record).fronts[0].armies[0][0].changed.is_empty());
    take(&mut record, "Pass");
    // One printed flag and one by hand meet the requirement of 2, against the one Gunner that is left.
    assert_eq!(record.seat_view(0, Sight::default(), None).unwrap().winners, [0]);
}

#[test]
fn a_move_that_cannot_be_made_says_why_and_changes_nothing() {
    let mut record = battle(&PLAIN, [&[(1, "Gunner")], &[(2, "Guard")]], [&[], &[(10, "Six")]]);
    let before = board(&record);
    let gunner = card_named(&record, "Gunner");
    for (edit, reason) in [
        (
            Edit::Destroy {
                card: card_named(&record, "Six"),
            },
            EditError::NoSuchCard,
        ),
        (
            Edit::Move {
                card: gunner,
                to: Zone::Fleet,
            },
            EditError::WrongPlace,
        ),
        (Edit::Draw { player: 0 }, EditError::NoCardLeft),
        (Edit::Roll { player: 2 }, EditError::NoSuchPlayer),
        (Edit::ShowHand { player: 1 }, EditError::NotYourHand),
        (Edit::Flags { player: 0, change: 100 }, EditError::BadChange(99)),
        (Edit::Note { text: " ".to_owned() }, EditError::NoteLength),
    ] {
        assert!(
            matches!(record.edit(edit), Err(TableError::Edit(own)) if own == reason),
            "{reason}"
        );
        assert_eq!(board(&record), before);
    }
}

fn random_edit(board: &Board, random: &mut Random) -> Edit {
    use Zone::*;
    let card = tokens(board)
        .filter_map(|token| token.seen)
        .choose(random)
        .map_or(0, |(card, _)| card);
    let player = random.random_range(0..2);
    let change = random.random_range(-3..4);
    let stat = ["flags", "firepower", "assault", "speed", "armor"]
        .into_iter()
        .choose(random)
        .unwrap()
        .to_owned();
    let position = [Stance::Ready, Stance::Charging, Stance::Locked]
        .into_iter()
        .choose(random)
        .unwrap();
    let moves = [Left, Middle, Right, Fleet, Deck, Hand, Discard].map(|to| Edit::Move { card, to });
    let others = [
        Edit::ToBottom { card },
        Edit::Destroy { card },
        Edit::Turn {
            card,
            face_down: random.random(),
        },
        Edit::Position { card, position },
        Edit::Stat {
            card,
            stat,
            change,
            for_battle: random.random(),
        },
        Edit::Flags { player, change },
        Edit::Requirement { change },
        Edit::Draw { player },
        Edit::DiscardAtRandom { player },
        Edit::Roll { player },
        Edit::SetRoll {
            value: random.random_range(0..8),
        },
        Edit::Shuffle { player },
        Edit::ShowHand { player },
    ];
    moves.into_iter().chain(others).choose(random).unwrap()
}

/// Plays to the end with a random move by hand for every second choice. Returns how many of those were taken.
fn play_with_random_edits(mut record: GameRecord, seed: u64) -> usize {
    let mut random = Random::seed_from_u64(seed);
    let mut taken = 0;
    loop {
        let board = board(&record);
        let mut pieces: Vec<Piece> = tokens(&board)
            .filter_map(|token| token.seen)
            .map(|(card, _)| card)
            .collect();
        let in_decks: usize = board.sides.iter().map(|side| side.deck).sum();
        assert_eq!(pieces.len() + in_decks, 120, "seed {seed}:\n{}", log(&record));
        pieces.sort_unstable();
        assert!(pieces.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}");
        let Some(prompt) = &board.prompt else { return taken };
        if random.random() {
            taken += usize::from(record.edit(random_edit(&board, &mut random)).is_ok());
        } else {
            record.choose(random_choice(prompt, &mut random)).unwrap();
        }
    }
}

fn games_with_edits() -> u64 {
    std::env::var("MUSTER_REAL_GAMES").map_or(8, |games| games.parse().unwrap())
}

#[test]
fn any_moves_by_hand_keep_every_card_in_one_place_and_let_the_game_end() {
    let play = |seed| play_with_random_edits(sample_game(seed, [true, seed % 2 == 0]), seed);
    assert!((0..games_with_edits()).map(play).sum::<usize>() > 200);
}

mod real_cards {
    use super::*;

    #[test]
    #[ignore = "needs MUSTER_REAL_FILES"]
    fn any_moves_by_hand_keep_every_card_in_one_place() {
        let pool = crate::real_cards::pool();
        let play = |seed| play_with_random_edits(real_game(&pool, seed, [true, seed % 2 == 0]), seed);
        assert!((0..games_with_edits()).map(play).sum::<usize>() > 200);
    }
}
