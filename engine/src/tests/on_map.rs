//! What the table and matches give to every game on a map.

use super::{plan_on_map, plans_on_maps, simulations};
use crate::{
    Agent, Level, Line, Progress, Runner,
    lab::{Plan, Settings, Sought, Study},
    log::Entry,
    map_game::{MapPlan, MapRecord, MapView, Onlooker},
    matches::Match,
    run::Chance,
    table::TableError,
};
use muster_card_data::{GameId, packs};
use rand::RngExt;

fn view_of(record: &MapRecord, seat: u8) -> MapView {
    record
        .view(Onlooker {
            seat: Some(seat),
            ..Onlooker::default()
        })
        .unwrap()
}

/// For each game, a plan of its usual size with a person in the second seat.
fn plans_with_a_person() -> Vec<MapPlan> {
    let mut plans = plans_on_maps(Agent::Heuristic);
    plans.retain(|plan| plan.seats.len() == plan.offer().unwrap().usual_seat_count);
    for plan in &mut plans {
        plan.seats[1].agent = None;
    }
    assert_eq!(plans.len(), 3);
    plans
}

fn after_random_choices(plan: MapPlan, count: usize) -> MapRecord {
    let mut record = MapRecord::new(plan).unwrap();
    let mut random = Chance::of_game(4, 0).stream();
    for _ in 0..count {
        let choices = view_of(&record, 1).prompt.unwrap().choices.len();
        record.choose(1, random.random_range(0..choices)).unwrap();
    }
    record
}

#[test]
fn any_choice_can_be_undone_and_a_stored_game_opens_as_it_was() {
    for plan in plans_with_a_person() {
        let mut record = MapRecord::new(plan).unwrap();
        assert_eq!(record.undo(None), Err(TableError::NothingToUndo));
        let mut random = Chance::of_game(3, 0).stream();
        for _ in 0..15 {
            let before = view_of(&record, 1);
            let choices = &before.prompt.as_ref().unwrap().choices;
            let spaces = before.scene.map.spaces.len();
            assert!(
                choices
                    .iter()
                    .all(|choice| !choice.text.is_empty() && choice.spaces.iter().all(|&space| space < spaces))
            );
            assert_eq!(record.clone().choose(1, choices.len()), Err(TableError::Illegal));
            record.choose(1, random.random_range(0..choices.len())).unwrap();
            let mut undone = record.clone();
            undone.undo(Some(1)).unwrap();
            assert_eq!(view_of(&undone, 1), before);
        }
        let stored: MapRecord = serde_json::from_str(&serde_json::to_string(&record).unwrap()).unwrap();
        assert_eq!(view_of(&stored, 1), view_of(&record, 1));
    }
}

#[test]
fn a_seat_sees_no_other_sheet_and_no_line_that_is_kept_from_it() {
    for plan in plans_with_a_person() {
        let record = after_random_choices(plan, 22);
        let is_kept_from_it = |line: &Line| line.secret_to.as_ref().is_some_and(|seats| !seats.contains(&1));
        let own = view_of(&record, 1);
        assert_eq!(own.scene.sheets.iter().map(|sheet| sheet.seat).collect::<Vec<_>>(), [1]);
        assert!(!own.log.iter().any(is_kept_from_it));
        assert!(own.correcting.is_none());
        let all = record.review(record.steps()).unwrap();
        assert_eq!(all.scene.sheets.len(), all.seat_names.len());
        assert!(all.log.iter().any(is_kept_from_it), "{}", all.scene.stage);
    }
}

#[test]
fn a_game_whose_log_no_longer_follows_from_its_steps_stops_before_the_difference() {
    for plan in plans_with_a_person() {
        let early = after_random_choices(plan.clone(), 5);
        let late = after_random_choices(plan, 12);
        let mut log = late.log_and_stage().unwrap().0;
        assert!(late.part_that_agrees(&log).unwrap().is_none());
        let agreed = early.log_and_stage().unwrap().0.len();
        log[agreed].text.push_str(" And more.");
        let part = late.part_that_agrees(&log).unwrap().unwrap();
        assert!((early.steps()..late.steps()).contains(&part.steps()));
        assert!(view_of(&part, 1).prompt.is_some());
    }
}

#[test]
fn a_replay_asks_each_question_again_and_can_be_taken_over() {
    for mut plan in plans_with_a_person() {
        plan.seats[1].agent = Some(Agent::Random);
        let record = MapRecord::new(plan).unwrap();
        for step in (0..record.steps()).step_by(23) {
            let view = record.review(step).unwrap();
            assert!(view.pointed.unwrap() < view.prompt.unwrap().choices.len());
        }
        let end = record.review(usize::MAX).unwrap();
        assert!(end.is_over && end.step == record.steps());
        let rounds = end.log.iter().filter(|line| line.level == Level::Turn).count();
        assert_eq!(end.marks.iter().filter(|mark| mark.is_turn).count(), rounds);
        let taken = record.taken_over(record.steps() / 3, 0).unwrap();
        assert_eq!(view_of(&taken, 0).waiting_for, [0]);
        assert!(matches!(record.taken_over(record.steps(), 0), Err(TableError::Over)));
    }
}

#[test]
fn a_simulated_game_is_the_same_on_the_map_as_in_words() {
    let pack = packs::of(&GameId::iron_sky()).unwrap();
    let goldfish = Plan::new(
        &pack.pool,
        Study::Goldfish {
            deck: pack.decks[0].clone(),
            dummy: None,
        },
        Settings::new(3, 9),
    );
    let mut plans = simulations(&GameId::iron_sky(), Agent::Heuristic);
    plans.push(goldfish);
    for (mut plan, players) in plans.into_iter().zip([2, 4, 6].into_iter().cycle()) {
        plan.settings.games = 3;
        plan.settings.opposing_agent = Agent::Random;
        plan.settings.options.as_mut().unwrap().players = players;
        let mut told = plan.retell(0, Sought::Game(3)).unwrap();
        let mut on_map = MapRecord::new(plan.replay_on_map(0, Sought::Game(3)).unwrap().0)
            .unwrap()
            .log_and_stage()
            .unwrap()
            .0;
        // The first line gives the game's number, and the last calls the winner by its deck and not its faction.
        told.remove(0);
        told.pop();
        on_map.pop();
        assert_eq!(on_map, told);
    }
}

#[test]
fn a_match_moves_each_agent_one_seat_on_and_counts_the_wins_that_its_log_shows() {
    for game in ["iron-sky", "spheres", "wargame"] {
        let mut plan = plan_on_map(&GameId::new(game), 4, Agent::Random);
        plan.seats[1].agent = Some(Agent::Heuristic);
        let games = Match::on_map(&plan, 8).unwrap();
        let progress = Progress::default();
        let mut log = Vec::new();
        let keep = |entries: &[Entry]| {
            log.extend_from_slice(entries);
            Ok(())
        };
        let result = games
            .run_logged(&Runner::new(Some(2), &progress).unwrap(), keep)
            .unwrap();
        assert_eq!(games.run(&Runner::new(Some(1), &progress).unwrap()).unwrap(), result);
        let mut seats = Vec::new();
        let mut wins = 0;
        for entry in log {
            match entry {
                Entry::Seats { agents, .. } => {
                    seats.push(agents.iter().position(|agent| agent == "heuristic").unwrap())
                }
                Entry::End { winner: Some(team) } => {
                    let teams = if game == "iron-sky" { 2 } else { 4 };
                    wins += u64::from(usize::from(team) == seats[seats.len() - 1] % teams);
                }
                _ => {}
            }
        }
        assert_eq!(seats, [1, 2, 3, 0, 1, 2, 3, 0]);
        assert_eq!(result.seats[1].wins, wins);
    }
}

#[test]
fn one_heuristic_among_random_agents_wins_at_least_four_games_in_five() {
    for mut plan in plans_on_maps(Agent::Random)
        .into_iter()
        .filter(|plan| plan.seats.len() == 6)
    {
        plan.seats[0].agent = Some(Agent::Heuristic);
        let result = Match::on_map(&plan, 120)
            .unwrap()
            .run(&Runner::new(None, &Progress::default()).unwrap())
            .unwrap();
        assert!(result.seats[0].win_rate >= 0.8, "{}: {result:?}", plan.game().id);
    }
}
