//! When the table passes for a person, and what it says of an attack beforehand.

use super::*;
use muster_engine::log::{Edit, Stance};
use std::collections::BTreeSet;

const CARDS: [&str; 5] = [
    "Guard,1,0,1",
    "Gunner,1,1,1",
    "Cannon,1,2,1",
    "Plate,0,0,1,,T: Any unit gets +1 armor.",
    "Spur,0,0,1,,T: Any unit gets +1 assault.",
];

/// The enemy, who holds `hand`, is shot at. Every card has 1 armor.
fn shot_by(shooter: &str, hand: &[(u32, &str)], passes: bool) -> GameRecord {
    let mut record = battle(&CARDS, [&[(1, shooter), (1, "Guard")], &[(2, "Guard")]], [&[], hand]);
    record.set_passes_when_idle(1, passes);
    take(&mut record, &format!("Shoot with {shooter}"));
    take(&mut record, "Guard");
    record
}

fn is_asked_for_a_tactic(record: &GameRecord) -> bool {
    board(record).prompt.is_some_and(|prompt| prompt.is_response)
}

#[test]
fn a_player_is_asked_only_if_their_tactics_can_change_the_result() {
    assert!(is_asked_for_a_tactic(&shot_by("Gunner", &[(1, "Plate")], true)));
    assert!(!is_asked_for_a_tactic(&shot_by("Gunner", &[(1, "Spur")], true)));
    assert!(!is_asked_for_a_tactic(&shot_by("Cannon", &[(1, "Plate")], true)));
    assert!(is_asked_for_a_tactic(&shot_by("Cannon", &[(2, "Plate")], true)));
    assert!(is_asked_for_a_tactic(&shot_by("Gunner", &[(1, "Spur")], false)));
}

#[test]
fn passing_until_an_action_ends_lasts_for_that_action_alone() {
    let hand: &[_] = &[(3, "Spur")];
    let mut record = battle(&CARDS, [&[(2, "Gunner")], &[(3, "Gunner")]], [hand, hand]);
    (0..2).for_each(|seat| record.set_passes_when_idle(seat, false));
    take(&mut record, "Charge with Gunner");
    let passer = board(&record).prompt.unwrap().player;
    record.pass_until_action_ends().unwrap();
    take(&mut record, "Play Spur");
    record.choose(0).unwrap();
    assert_ne!(board(&record).prompt.unwrap().player, passer);
    take(&mut record, "Pass");
    take(&mut record, "Charge with Gunner");
    let mut asked = BTreeSet::new();
    while is_asked_for_a_tactic(&record) {
        asked.insert(board(&record).prompt.unwrap().player);
        take(&mut record, "Pass");
    }
    assert_eq!(asked, BTreeSet::from([0, 1]));
}

#[test]
fn an_unread_tactic_stops_the_game_until_the_player_has_had_enough_of_it() {
    let cards = [&CARDS[..], &["Bard,0,0,1,,T: Sing a song."]].concat();
    let mut record = battle(&cards, [&[(3, "Gunner")], &[(3, "Gunner")]], [&[(1, "Bard")], &[]]);
    take(&mut record, "Charge with Gunner");
    record.pass_and_ignore_unread().unwrap();
    take(&mut record, "Charge with Gunner");
    assert!(!is_asked_for_a_tactic(&record));
    record.set_passes_when_idle(0, false);
    record.set_passes_when_idle(0, true);
    take(&mut record, "Charge with Gunner");
    assert!(is_asked_for_a_tactic(&record));
}

#[test]
fn an_undo_goes_back_past_the_passes_that_were_made_for_a_player() {
    let mut record = shot_by("Gunner", &[(1, "Spur")], true);
    record.undo().unwrap();
    assert_eq!(board(&record).prompt.unwrap().question, "What does Gunner attack?");
}

#[test]
fn an_attack_is_forecast_and_a_hint_gives_its_reason() {
    let record = battle(&CARDS, [&[(1, "Cannon"), (1, "Guard")], &[(1, "Gunner")]], [&[]; 2]);
    let choices = board(&record).prompt.unwrap().choices;
    let place = choices
        .iter()
        .position(|choice| choice.label == "Shoot with Cannon")
        .unwrap();
    assert_eq!(
        choices[place].detail,
        "At Gunner: 2 damage against armor 1 destroys it."
    );
    let hint = record.hint_with_reasons().unwrap();
    assert_eq!((hint.choice, &hint.reasons[0]), (place, &choices[place].detail));
    assert!(hint.reasons[1].contains("100% chance to win"), "{hint:?}");
}

/// Whether `with` shows anything in favour of the first seat that `without` does not.
fn is_better(with: &Board, without: &Board) -> bool {
    let in_play = |board: &Board, seat: usize| -> Vec<Token> {
        board
            .fronts
            .iter()
            .flat_map(|front| &front.armies[seat])
            .chain(&board.sides[seat].fleet)
            .cloned()
            .collect()
    };
    let piece = |token: &Token| token.seen.unwrap().0;
    let rank = |token: &Token| {
        [Stance::Locked, Stance::Ready, Stance::Charging]
            .iter()
            .position(|own| *own == token.stance)
    };
    let has_more = |more: &[Token], fewer: &[Token]| {
        let is_matched = |token: &Token| {
            fewer
                .iter()
                .any(|old| piece(old) == piece(token) && rank(old) >= rank(token) && old.changed == token.changed)
        };
        !more.iter().all(is_matched)
    };
    let lead = |board: &Board| {
        board
            .fronts
            .iter()
            .map(|front| front.flags[0] - front.flags[1])
            .sum::<i32>()
    };
    let next = |board: &Board| {
        board
            .prompt
            .as_ref()
            .map(|prompt| (prompt.player, prompt.question.clone()))
    };
    has_more(&in_play(with, 0), &in_play(without, 0))
        || has_more(&in_play(without, 1), &in_play(with, 1))
        || has_more(&with.sides[0].hand, &without.sides[0].hand)
        || with.sides[1].hand.len() < without.sides[1].hand.len()
        || with
            .fronts
            .iter()
            .zip(&without.fronts)
            .any(|(new, old)| new.armies[0].len() > old.armies[0].len())
        || lead(with) > lead(without)
        || next(with) != next(without)
}

fn after(record: &GameRecord, choice: usize) -> GameRecord {
    let mut record = record.clone();
    record.choose(choice).unwrap();
    record
}

/// The board once both players have passed at every response.
fn settled(mut record: GameRecord) -> Board {
    while board(&record).prompt.is_some_and(|prompt| prompt.is_response) {
        record = after(&record, labels(&record).len() - 1);
    }
    board(&record)
}

/// Tries the first seat's plays through the table's own prompts, with the decks as they lie and the enemy passing.
fn can_gain(record: &GameRecord, passed: &Board, choices_left: usize) -> bool {
    let Some(prompt) = board(record).prompt else {
        return passed.prompt.is_some();
    };
    let is_over = prompt.question == "Your battle action." || prompt.question == "Where will you fight?";
    if prompt.awaits_edits
        || ((is_over || prompt.is_response || prompt.player == 1) && is_better(&settled(record.clone()), passed))
    {
        return true;
    }
    if prompt.player == 1 {
        return prompt.is_response && can_gain(&after(record, prompt.choices.len() - 1), passed, choices_left);
    }
    let mut tried = BTreeSet::new();
    let mut plays = prompt.choices.iter().enumerate().filter(|(_, choice)| !choice.is_pass);
    !is_over
        && choices_left > 0
        && plays.any(|(place, choice)| {
            (!prompt.is_response || tried.insert((&choice.label, &choice.detail)))
                && can_gain(&after(record, place), passed, choices_left - 1)
        })
}

/// A play with a test or a roll is useful if it works after any of some shuffles.
fn can_gain_with_some_luck(mut record: GameRecord) -> bool {
    const SHUFFLES: usize = 20;
    (0..SHUFFLES).any(|_| {
        let can_gain = can_gain(&record, &settled(record.clone()), 4);
        record.edit(Edit::Shuffle { player: 0 }).unwrap();
        can_gain
    })
}

/// Plays a game in which the person keeps their tactics. Returns how many prompts they got, and how many were useless.
fn count_prompts(mut record: GameRecord, seed: u64) -> [usize; 2] {
    let mut random = Random::seed_from_u64(seed);
    let [mut all, mut useless] = [0; 2];
    while let Some(prompt) = board(&record).prompt {
        all += 1;
        if prompt.is_response {
            let mut trial = record.clone();
            trial.set_passes_when_idle(0, false);
            trial.set_passes_when_idle(1, false);
            let trial = trial.taken_over(trial.steps(), &[true; 2]).unwrap();
            useless += usize::from(!can_gain_with_some_luck(trial));
            record.choose(prompt.choices.len() - 1).unwrap();
        } else {
            useless += usize::from(prompt.choices.iter().all(|choice| choice.is_pass || choice.is_grave));
            record.choose(random_choice(&prompt, &mut random)).unwrap();
        }
    }
    [all, useless]
}

/// With `--nocapture` it prints the figures of `docs/benchmarks.md`.
fn assert_few_useless_prompts(deal: impl Fn(u64) -> GameRecord) {
    let games = std::env::var("MUSTER_REAL_GAMES").map_or(6, |games| games.parse().unwrap());
    let counts = (0..games).map(|seed| count_prompts(deal(seed), seed));
    let [all, useless] = counts.fold([0; 2], |sum, count| [sum[0] + count[0], sum[1] + count[1]]);
    println!("{useless} of {all} prompts in {games} games offered nothing useful");
    assert!(20 * useless < all);
}

#[test]
fn fewer_than_one_prompt_in_twenty_offers_nothing_useful() {
    assert_few_useless_prompts(|seed| sample_game(seed, [true, false]));
}

#[test]
fn the_count_of_useless_prompts_finds_them_when_the_player_is_always_asked() {
    let mut record = sample_game(1, [true, false]);
    record.set_passes_when_idle(0, false);
    let [all, useless] = count_prompts(record, 1);
    assert!(10 * useless > all, "{useless} of {all}");
}

mod real_cards {
    use super::*;

    #[test]
    #[ignore = "needs MUSTER_REAL_FILES"]
    fn fewer_than_one_prompt_in_twenty_offers_nothing_useful() {
        let pool = crate::real_cards::pool();
        assert_few_useless_prompts(|seed| real_game(&pool, seed, [true, false]));
    }
}
