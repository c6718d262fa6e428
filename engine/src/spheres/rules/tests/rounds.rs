use super::scene::*;
use crate::{
    map_game::{MapRules, Viewer},
    rules::Rules,
    run::Chance,
    spheres::{Companion, chart::Totals, companion::Action as Tap, rounds::Rounds},
};

const WEST_AFRICA: [&str; 3] = ["Guinea Coast", "Nigeria", "Congo"];
const OCEANIA: [&str; 3] = ["Western Australia", "Eastern Australia", "New Zealand"];

fn turn_cards(game: &Game, faction: FactionId) -> usize {
    game.rounds.turn_deck.iter().filter(|&&card| card == faction).count()
}

#[test]
fn the_number_of_players_sets_the_factions_and_the_rounds() {
    let counts = [2, 3, 4, 5, 6, 7, 8]
        .map(|players| setup(players, &[]))
        .map(|setup| (setup.factions().len(), setup.rounds()));
    assert_eq!(counts, [(6, 6), (6, 6), (8, 5), (5, 6), (6, 6), (7, 6), (8, 5)]);
    assert_eq!(setup(2, &["four-factions"]).factions().len(), 8);
}

#[test]
fn example_each_faction_keeps_one_of_two_start_cards_and_begins_with_three_units_and_two_turns() {
    let setup = setup(3, &[]);
    let mut game = Game::new(&setup, Chance::of_game(0, 0).stream(), None);
    let japan = game.space("Japan");
    game.start_deck.sort_by_key(|&card| card != japan);
    let returned = game.start_deck[1];
    game.take(Action::Keep(japan));
    assert_eq!(game.start_deck.last(), Some(&returned));
    let mut choosers = vec![0];
    while game.stage == Stage::Start {
        assert!(game.units.iter().all(|&units| units == 0) && game.actions().len() == 2);
        choosers.push(game.to_act());
        game.take(game.actions()[1]);
    }
    assert_eq!(choosers, [0, 1, 2, 0, 1, 2]);
    assert_eq!(
        (game.army("Japan"), game.units.iter().sum::<u16>()),
        ((Some(RED), 3), 18)
    );
    // The first card has been turned over, and nobody has placed units.
    assert_eq!((game.stage, game.rounds.turn_deck.len()), (Stage::Act, 11));
}

#[test]
fn example_a_sphere_needs_all_its_territories_and_friends_do_not_share_one() {
    let mut game = scene(3, &[]);
    game.give_all(RED, &WEST_AFRICA);
    game.give_all(BLUE, &["Algeria", "Libya", "Egypt"]);
    game.give_all(RED, &["Morocco"]);
    assert_eq!([game.totals()[0].spheres, game.totals()[1].spheres], [1, 0]);
}

#[test]
fn example_taking_a_capital_moves_both_factions_on_the_chart_and_takes_its_start_card() {
    let mut game = scene(5, &[(RED, "Western Australia", 1)]);
    game.give_all(BLUE, &OCEANIA);
    game.give_all(RED, &["Arafura Sea"]);
    game.kept_starts.push((BLUE, game.space("Eastern Australia")));
    assert_eq!(
        game.totals()[1],
        Totals {
            production: 5,
            spheres: 1,
            capitals: 1,
            starts: 1,
            oil: 1
        }
    );
    game.fight("Arafura Sea", "Eastern Australia", &[6], &[1], &[1, 1]);
    game.take(Action::Occupy(1));
    assert_eq!(
        game.totals()[0],
        Totals {
            production: 3,
            spheres: 0,
            capitals: 1,
            starts: 1,
            oil: 0
        }
    );
    assert_eq!(
        game.totals()[1],
        Totals {
            production: 2,
            spheres: 0,
            capitals: 0,
            starts: 0,
            oil: 1
        }
    );
}

#[test]
fn example_each_oil_field_adds_a_turn_card_up_to_seven() {
    let mut game = scene(8, &[]);
    let oil = [
        "Alaska",
        "Prairies",
        "Texas",
        "Mexico",
        "Venezuela",
        "Brazil",
        "Norway",
        "Volga",
        "Iraq",
        "Iran",
        "Arabia",
        "Libya",
        "Algeria",
        "Angola",
    ];
    game.give_all(RED, &["France"]);
    game.give_all(BLUE, &oil[..1]);
    game.give_all(YELLOW, &oil[1..3]);
    game.give_all(3, &oil[3..6]);
    game.give_all(4, &oil[6..]);
    game.end_round();
    assert_eq!(
        [0, 1, 2, 3, 4].map(|faction| turn_cards(&game, faction)),
        [2, 3, 4, 5, 9]
    );
}

#[test]
fn example_production_of_three_gives_two_units_and_of_six_three() {
    let mut game = scene(5, &[(RED, "France", 1), (BLUE, "India", 1), (YELLOW, "North Sea", 2)]);
    game.end_round();
    assert_eq!((game.active, game.stage), (BLUE, Stage::Place { left: 3 }));
    game.take(Action::Place {
        at: game.space("India"),
        units: 3,
    });
    assert_eq!((game.active, game.stage), (RED, Stage::Place { left: 2 }));
    game.take(Action::Place {
        at: game.space("France"),
        units: 2,
    });
    assert_eq!(
        (game.stage, game.army("India").1, game.army("North Sea").1),
        (Stage::Act, 4, 2)
    );
}

/// The rulebook gives the order and the units. The totals are ones that fit its picture.
#[test]
fn example_six_factions_place_by_production_then_spheres_then_oil() {
    let setup = setup(6, &[]);
    let totals =
        [(26, 0, 0), (24, 2, 0), (15, 1, 2), (15, 1, 1), (12, 0, 0), (24, 1, 3)].map(|(production, spheres, oil)| {
            Totals {
                production,
                spheres,
                capitals: spheres,
                starts: 0,
                oil,
            }
        });
    let mut rounds = Rounds::default();
    for _ in 0..2 {
        rounds.begin_next(&setup, &totals, &mut Chance::of_game(0, 0).stream(), None);
    }
    // Red, Blue, White, Yellow, Purple and Green.
    assert_eq!(rounds.placings[..], [(0, 9), (1, 11), (5, 10), (2, 7), (3, 7), (4, 5)]);
}

#[test]
fn example_draft_adds_two_units_for_one_faction_and_a_discarded_card_adds_one() {
    let mut game = scene(3, &[(RED, "France", 1), (BLUE, "Iceland", 1), (RED, "North Sea", 1)]);
    game.hands[0] = vec![Special::Draft, Special::Sniper];
    game.end_round();
    game.take(Action::Play(Special::Draft));
    game.take(Action::Discard(Special::Sniper));
    let france = game.space("France");
    assert_eq!(
        game.actions(),
        [5, 4, 3, 2, 1].map(|units| Action::Place { at: france, units })
    );
    game.take(game.actions()[0]);
    assert_eq!((game.active, game.stage), (BLUE, Stage::Place { left: 1 }));
}

fn after_the_last_round(players: usize, holdings: &[(FactionId, &[&str])], starts: &[&str]) -> Game<'static> {
    let mut game = scene(players, &[]);
    for (faction, names) in holdings {
        game.give_all(*faction, names);
    }
    for name in starts {
        game.kept_starts.push((RED, game.space(name)));
    }
    game.rounds.number = 6;
    game.end_round();
    game
}

#[test]
fn spheres_win_and_then_capitals_and_then_start_locations() {
    let winner = |holdings: &[(FactionId, &[&str])], starts| {
        after_the_last_round(5, holdings, starts).rounds.ending.unwrap().winner
    };
    assert_eq!(winner(&[(RED, &["India", "Japan"]), (BLUE, &OCEANIA)], &[]), Some(1));
    assert_eq!(
        winner(
            &[(RED, &WEST_AFRICA), (BLUE, &OCEANIA), (BLUE, &["Japan"])],
            &["Nigeria"]
        ),
        Some(1)
    );
    assert_eq!(
        winner(&[(YELLOW, &WEST_AFRICA), (BLUE, &OCEANIA)], &["Nigeria"]),
        Some(2)
    );
}

#[test]
fn a_tie_gives_a_bonus_round_with_three_more_units_unless_one_player_owns_both() {
    let tied: [(FactionId, &[&str]); 3] = [(RED, &WEST_AFRICA), (BLUE, &OCEANIA), (YELLOW, &["France"])];
    let game = after_the_last_round(5, &tied, &[]);
    assert_eq!((game.rounds.ending, game.rounds.number), (None, 7));
    assert_eq!(
        game.rounds.placings[..3],
        [(BLUE, 2 + 1 + 3), (RED, 2 + 1 + 3), (YELLOW, 2)]
    );
    assert_eq!(
        after_the_last_round(3, &tied, &[]).rounds.ending.unwrap().winner,
        Some(0)
    );
    let with_tiebreaker = setup(5, &["tiebreaker"]);
    let mut rounds = Rounds::default();
    rounds.number = 6;
    rounds.end(&with_tiebreaker, &game.totals(), None);
    assert_eq!(rounds.ending.unwrap().winner, Some(1));
}

#[test]
fn the_companion_keeps_the_chart_deals_the_turns_and_names_the_winner() {
    let names = scene(5, &[]);
    let mut game = Companion::new_game(names.setup, &mut Chance::of_game(0, 0), None);
    for capital in ["Nigeria", "India", "Japan", "Britain", "Brazil"] {
        Companion::apply(&mut game, Tap::Start(names.space(capital)));
    }
    for territory in ["Guinea Coast", "Congo"] {
        Companion::apply(
            &mut game,
            Tap::Take {
                territory: names.space(territory),
                by: Some(RED),
            },
        );
    }
    assert_eq!(
        Companion::lay_out(&game, Viewer::All).chart.rows[0],
        ["Red", "1", "1", "1", "4", "1", "4", "2"]
    );
    for _ in 0..=10 {
        Companion::apply(&mut game, Tap::Next);
    }
    let notes = Companion::prompt(&game, &[]).notes;
    assert_eq!(
        notes[..3],
        [
            "1. Blue places 4 units.",
            "2. Red places 4 units.",
            "3. Green places 3 units."
        ]
    );
    // Red and Green have an oil field each, so five more rounds have 12 turns and an end.
    for _ in 0..5 * 13 {
        assert!(Companion::ending(&game).is_none());
        Companion::apply(&mut game, Tap::Next);
    }
    assert_eq!(Companion::ending(&game).unwrap().winner, Some(0));
}

#[test]
fn capitals_break_a_tie_for_placing_first_only_between_factions_that_have_a_sphere() {
    let rank = |spheres, capitals, oil| {
        let totals = Totals {
            production: 10,
            spheres,
            capitals,
            starts: 0,
            oil,
        };
        totals.placing_rank()
    };
    assert!(rank(1, 3, 0) > rank(1, 2, 4));
    assert!(rank(0, 3, 0) < rank(0, 2, 4));
}

#[test]
fn the_optional_tiebreaker_can_be_taken_up_as_the_last_round_begins() {
    let names = scene(5, &[]);
    let mut game = Companion::new_game(names.setup, &mut Chance::of_game(0, 0), None);
    for capital in ["Nigeria", "India", "Japan", "Britain", "Brazil"] {
        Companion::apply(&mut game, Tap::Start(names.space(capital)));
    }
    let extra = Tap::Take {
        territory: names.space("France"),
        by: Some(BLUE),
    };
    Companion::apply(&mut game, extra);
    let mut offered_at = Vec::new();
    let mut actions = Vec::new();
    while Companion::ending(&game).is_none() {
        Companion::list_actions(&game, &mut actions);
        if actions.contains(&Tap::UseTiebreaker) {
            offered_at.push(Companion::lay_out(&game, Viewer::All).stage);
            Companion::apply(&mut game, Tap::UseTiebreaker);
        }
        Companion::apply(&mut game, Tap::Next);
    }
    assert_eq!(offered_at, ["Round 6 of 6 · Mobilisation"]);
    let ending = Companion::ending(&game).unwrap();
    assert_eq!((ending.winner, ending.turn), (Some(1), 6));
}
