//! What must hold of any game's rules, checked over seeded random games. A game's own tests check its own invariants.

use super::{games_with_rules, plans_on_maps, simulations};
use crate::{
    Agent, Features,
    lab::{Counts, Experiment},
    log::{Entry, EventLog},
    rules::{Ending, Rules},
    run::Chance,
    table::GameRecord,
};
use rand::RngExt;

const MAX_STEPS: usize = 100_000;

/// Plays one game at random, and checks each promise that [`Rules`] makes. `watch` is shown the game at its start, and
/// after each action with that action.
pub(crate) fn play_at_random<'p, R: Rules>(
    pairing: &'p R::Pairing,
    mut chance: Chance,
    log: Option<&'p EventLog>,
    mut watch: impl FnMut(&R::State<'p>, Option<R::Action>),
) -> Ending {
    let mut state = R::new_game(pairing, &mut chance, log);
    R::start(&mut state, &mut chance);
    watch(&state, None);
    let teams = R::teams(pairing);
    let mut random = chance.stream();
    let mut actions = R::Actions::default();
    for _ in 0..MAX_STEPS {
        R::list_actions(&state, &mut actions);
        if let Some(ending) = R::ending(&state) {
            assert!(actions.is_empty(), "a game that is over has no actions");
            assert!(ending.turn >= 1 && ending.winner.is_none_or(|winner| teams.contains(&winner)));
            return ending;
        }
        assert!(!actions.is_empty(), "a game that is not over has an action");
        assert!(usize::from(R::to_act(&state)) < teams.len());
        let action = actions[random.random_range(0..actions.len())];
        R::apply(&mut state, action);
        watch(&state, Some(action));
    }
    panic!("the game did not end");
}

/// As [`play_at_random`], and checks that the log ends with the winner.
pub(crate) fn check_one_game<R: Rules>(pairing: &R::Pairing, chance: Chance) {
    let log = EventLog::default();
    let ending = play_at_random::<R>(pairing, chance, Some(&log), |_, _| {});
    assert_eq!(log.take().last(), Some(&Entry::End { winner: ending.winner }));
}

/// Checks that something which has this chance happened about as often as it should, within four standard errors.
#[track_caller]
pub(crate) fn assert_agrees(hits: u32, trials: u32, chance: f64) {
    let share = f64::from(hits) / f64::from(trials);
    let error = (chance * (1.0 - chance) / f64::from(trials)).abs().sqrt();
    assert!(
        (share - chance).abs() <= 4.0 * error + 1e-9,
        "{share} of {trials} trials, where the chance is {chance}"
    );
}

fn experiments(agent: Agent) -> impl Iterator<Item = Experiment> {
    games_with_rules()
        .flat_map(move |game| simulations(&game, agent))
        .map(|plan| Experiment::new(plan).unwrap())
}

#[test]
fn every_game_has_an_action_until_it_ends_and_then_logs_its_winner() {
    for experiment in experiments(Agent::Random) {
        for number in 0..10 {
            experiment.pairings.check_random_game(Chance::of_game(1, number));
        }
    }
    for plan in plans_on_maps(Agent::Random) {
        let pairing = plan.pairing().unwrap();
        for number in 0..5 {
            pairing.check_random_game(Chance::of_game(1, number));
        }
    }
}

#[test]
fn a_game_goes_the_same_with_a_log_as_without() {
    for experiment in experiments(Agent::Heuristic).chain(experiments(Agent::Random)) {
        let agents = experiment.plan().settings.agents();
        let mut unlogged = Counts::default();
        let mut logged = Counts::default();
        for number in 0..3 {
            unlogged.add_game(0, &experiment.pairings.play(agents, Chance::of_game(2, number)));
            experiment
                .pairings
                .play_logged(agents, Chance::of_game(2, number), &EventLog::default(), &mut logged);
        }
        assert_eq!(
            logged.record(0).simulation(Default::default()),
            unlogged.record(0).simulation(Default::default())
        );
    }
}

#[test]
fn a_game_has_a_table_just_if_its_features_say_so_and_any_choice_there_can_be_undone() {
    for game in games_with_rules() {
        let started = GameRecord::new(simulations(&game, Agent::Random).remove(0), &[true]);
        assert_eq!(started.is_ok(), Features::of(&game).has_table, "{game}");
        let Ok(mut record) = started else { continue };
        let mut random = Chance::of_game(3, 0).stream();
        for _ in 0..20 {
            let before = record.board(false).unwrap();
            let Some(prompt) = &before.prompt else { break };
            let choice = random.random_range(0..prompt.choices.len());
            record.choose(choice).unwrap();
            let mut undone = record.clone();
            undone.undo().unwrap();
            assert_eq!(undone.board(false).unwrap(), before);
        }
        assert!(record.steps() > 1);
    }
}
