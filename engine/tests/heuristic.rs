//! The heuristic agent plays an ability when it helps, and leaves it when it harms.

use muster_card_data::{Deck, DeckEntry, GameId, Pool, Row, merge, packs};
use muster_engine::{
    Progress, Runner,
    horus_heresy::{
        Simulation,
        log::{Deed, Entry, Piece, Zone},
    },
    lab::{Experiment, Findings, Plan, Settings, Sought, Study},
};

/// The values of a card that differ from [`PLAIN`]'s, by field.
type Values<'a> = &'a [(&'a str, &'a str)];

/// Its shot just destroys another like it.
const PLAIN: Values = &[
    ("type", "unit"),
    ("side", "unaligned"),
    ("keywords", "Infantry"),
    ("flags", "1"),
    ("firepower", "3"),
    ("assault", "0"),
    ("speed", "0"),
    ("armor", "3"),
    ("die", "3"),
];
const HARMLESS: Values = &[("flags", "0"), ("firepower", "0")];

struct Games {
    result: Simulation,
    log: Vec<Entry>,
}

impl Games {
    /// Each deck has equally many copies of each of its cards, and 60 in all. The heuristic plays both.
    fn play(mine: &[Values], theirs: &[Values], games: u64) -> Self {
        let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
        let mut rows = Vec::new();
        for name in ["Left", "Middle", "Right"] {
            let sector = [
                ("name", name),
                ("type", "sector"),
                ("planet", "Planet"),
                ("requirement", "3"),
            ];
            rows.push(Row::read(game, 1, sector).unwrap());
        }
        let mut deck_of = |deck_name: &str, cards: &[Values]| {
            let mut deck = Deck::new(deck_name, GameId::horus_heresy());
            for (place, values) in cards.iter().enumerate() {
                let name = format!("{deck_name} {place}");
                let unchanged = PLAIN
                    .iter()
                    .filter(|(field, _)| values.iter().all(|(given, _)| given != field));
                let fields = unchanged.chain(*values).copied().chain([("name", name.as_str())]);
                rows.push(Row::read(game, 1, fields).unwrap());
                deck.entries
                    .push(DeckEntry::named(name, 60 / cards.len() as u32, "main"));
            }
            deck
        };
        let mut deck = deck_of("Mine", mine);
        let mut opponent = deck_of("Theirs", theirs);
        let pool = Pool::new(game.clone(), merge(game, &[], &rows).cards);
        pool.resolve(&mut deck);
        pool.resolve(&mut opponent);

        let plan = Plan::new(&pool, Study::Sim { deck, opponent }, Settings::new(games, 1));
        let mut log = Vec::new();
        let progress = Progress::default();
        let findings =
            Experiment::new(plan)
                .unwrap()
                .run_logged(&Runner::new(Some(1), &progress).unwrap(), |entries| {
                    log.extend_from_slice(entries);
                    Ok(())
                });
        let Ok(Findings::Simulation(result)) = findings else {
            panic!("no simulation")
        };
        assert_eq!(result.ignored_abilities, []);
        Self { result, log }
    }

    fn count(&self, is_wanted: impl Fn(&Entry) -> bool) -> usize {
        self.log.iter().filter(|entry| is_wanted(entry)).count()
    }

    fn my_plays(&self) -> usize {
        self.count(|entry| matches!(entry, Entry::Play { player: 0, .. }))
    }

    fn name_of(&self, card: Piece) -> &str {
        let Entry::Run { cards, .. } = &self.log[0] else {
            panic!("the log has no first line")
        };
        &cards.iter().find(|printed| printed.id == card).unwrap().name
    }
}

/// A command that only one deck has, and the command that it answers, which both have.
const GOOD_COMMANDS: &[(&str, &str)] = &[
    ("BA: Take 4 more BAs.", ""),
    ("BA: Your enemy skips their next 3 BAs.", ""),
    ("BA: Shoot with one of your locked units.", ""),
    ("BA: Move one enemy unit to another sector.", ""),
    ("BA: Destroy one enemy unit unless your enemy discards 9 cards.", ""),
    ("BA: Your enemy must destroy one of their units or lose 2 flags.", ""),
    ("BA: Divide 6 damage among enemy units.", ""),
    (
        "BA: Your enemy rolls for each of their units. On a 1-3, destroy it.",
        "",
    ),
    ("BA: Put one enemy unit on the bottom of its owner's deck.", ""),
    ("BA: Search your deck for a unit and infiltrate it.", ""),
    ("BA: Enemy units cannot shoot for the rest of the battle.", ""),
    ("BA: Lock 2 enemy units. At the end of this BA, destroy them.", ""),
    ("T: Reduce any unit's firepower to 0.", ""),
    ("T: Any unit gets -2 firepower, to a minimum of 1.", ""),
    ("T: Swap any unit's firepower and assault.", ""),
    ("T: Double any unit's armor.", ""),
    ("T: End the attack.", ""),
    ("R: When one of your units would be destroyed, lock it instead.", ""),
    (
        "R: When your enemy plays a BA card, cancel it.",
        "BA: Destroy 2 enemy units.",
    ),
    (
        "M: Before you roll, set the roll to 6.",
        "BA (6+): Destroy 3 enemy units.",
    ),
    ("M: Add or subtract 2 from any roll.", "BA (5+): Destroy 3 enemy units."),
    (
        "BA: Look at the top 5 cards of your deck. Put one into your hand and discard the rest.",
        "E: Gain 2 flags.",
    ),
];

#[test]
fn a_deck_with_a_good_command_beats_the_same_deck_without_it() {
    let mut failures = Vec::new();
    for &(good, shared) in GOOD_COMMANDS {
        let shared: Values = &[("command", shared)];
        let record = Games::play(&[shared, &[("command", good)]], &[shared, &[]], 400)
            .result
            .overall;
        // Between equal decks the difference has a standard deviation of at most √400 = 20.
        if record.wins < record.losses + 60 {
            failures.push(format!("{good} won {} and lost {}", record.wins, record.losses));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_command_that_only_harms_is_never_played() {
    let harmful = [
        "BA: Your enemy takes 3 more BAs.",
        "BA: Skip your next 2 BAs.",
        "BA: Put one of your units on the bottom of your deck.",
        "BA: Divide 6 damage among your units.",
        "BA: Roll for each of your units. On a 1-3, destroy it.",
        "BA: Your units cannot shoot for the rest of the battle.",
        "BA: Destroy one of your face-up units at another sector.",
        "BA: Destroy one of your units unless your enemy discards 9 cards.",
        "T: Reduce one of your units' armor to 0.",
        "T: Double any enemy unit's armor.",
        "R: When an enemy unit would be destroyed, rally it instead.",
    ];
    let is_played = |command: &&str| Games::play(&[&[("command", command)]], &[&[]], 30).my_plays() > 0;
    assert_eq!(harmful.into_iter().filter(is_played).collect::<Vec<_>>(), [""; 0]);
}

/// The first shot decides the mirror matches of plain cards, so this gain does not show in their wins.
#[test]
fn enemy_cards_at_other_sectors_are_destroyed_and_ones_own_are_spared() {
    let mine: Values = &[
        ("firepower", "0"),
        ("command", "BA: Destroy up to 3 face-up units at another sector."),
    ];
    let games = Games::play(&[mine], &[&[("firepower", "0")]], 20);
    let losses_of = |seat| games.count(|entry| matches!(entry, Entry::Destroy { card } if card % 2 == seat));
    assert_eq!(losses_of(0), 0);
    assert!(losses_of(1) >= 20, "{}", losses_of(1));
}

#[test]
fn a_bonus_goes_only_to_a_unit_in_the_attack() {
    let card: Values = &[("armor", "5"), ("command", "T: Any unit gets +1 firepower.")];
    let games = Games::play(&[card], &[card], 50);
    let mut shooter = None;
    let mut bonuses = 0;
    for entry in &games.log {
        match entry {
            Entry::Attack { attacker, .. } => shooter = Some(*attacker),
            Entry::Bonus { cards, .. } => {
                assert_eq!(cards.first().copied(), shooter);
                bonuses += 1;
            }
            _ => {}
        }
    }
    assert!(bonuses > 100, "{bonuses}");
}

#[test]
fn a_unit_is_kept_ready_for_the_events_that_need_one() {
    let mine: Values = &[("flags", "0"), ("command", "E: Gain 2 flags if you have a ready unit.")];
    let games = Games::play(&[mine], &[HARMLESS], 50);
    let mut battles = 0;
    for entry in &games.log {
        // Seat 0 owns the cards with even numbers.
        if let Entry::Count { cards, flags, .. } = entry
            && cards.iter().any(|(card, _)| card % 2 == 0)
        {
            assert!(flags[0] > 0, "{entry:?}");
            battles += 1;
        }
    }
    assert!(battles >= 100, "{battles}");
}

#[test]
fn flags_are_infiltrated_once_the_fighting_is_over() {
    let event = ("command", "E: Infiltrate a unit from your discard pile.");
    let with_flags: Values = &[("flags", "2"), ("firepower", "0"), ("armor", "1"), event];
    let with_firepower: Values = &[("flags", "0"), ("firepower", "9"), ("armor", "1"), event];
    let games = Games::play(&[with_flags, with_firepower], &[&[("flags", "2")]], 50);
    let mut discarded: Vec<Piece> = Vec::new();
    let mut choices = 0;
    for entry in &games.log {
        match entry {
            Entry::Game { .. } => discarded.clear(),
            Entry::Move {
                card,
                to: Zone::Discard,
                ..
            } => discarded.push(*card),
            Entry::Move {
                card,
                from: Zone::Discard,
                ..
            } => discarded.retain(|other| other != card),
            Entry::Pick { player: 0, card } if discarded.iter().any(|&it| games.name_of(it) == "Mine 0") => {
                assert_eq!(games.name_of(*card), "Mine 0");
                choices += 1;
            }
            _ => {}
        }
    }
    assert!(choices > 100, "{choices}");
}

#[test]
fn only_tactics_that_the_shooter_can_be_given_are_counted_on() {
    let shots_of = |keywords: &str| {
        let mine: Values = &[
            ("keywords", keywords),
            ("firepower", "2"),
            ("command", "T: Any vehicle unit gets +3 firepower."),
        ];
        let theirs: Values = &[("keywords", "Vehicle"), ("firepower", "0"), ("armor", "4")];
        let games = Games::play(&[mine], &[theirs], 20);
        games.count(|entry| {
            matches!(
                entry,
                Entry::Action {
                    player: 0,
                    action: Deed::Shoot,
                    ..
                }
            )
        })
    };
    assert_eq!(shots_of("Infantry"), 0);
    assert!(shots_of("Vehicle") > 20);
}

#[test]
fn the_role_is_chosen_that_suits_the_deck() {
    let roles_with = |event: &str| {
        // The lower die number always wins the opening reveal.
        let result = Games::play(&[&[("die", "1"), ("command", event)]], &[&[]], 20).result;
        [result.as_attacker.games, result.as_defender.games]
    };
    assert_eq!(roles_with("E: If you are the attacker, lose 1 flag."), [0, 20]);
    assert_eq!(roles_with("E: If you are the defender, lose 1 flag."), [20, 0]);
}

#[test]
fn the_defender_chooses_the_planet_that_suits_its_deck() {
    // Each planet is its name, its sectors' requirement and their ability.
    let chosen = |flags: &str, planets: [[&str; 3]; 2]| {
        let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
        let unit = PLAIN.iter().copied().filter(|(field, _)| *field != "flags");
        let mut rows = vec![Row::read(game, 1, unit.chain([("name", "Unit"), ("flags", flags)])).unwrap()];
        for [planet, requirement, ability] in planets {
            for number in 1..=3 {
                let name = format!("{planet} {number}");
                let values = [
                    ("name", name.as_str()),
                    ("type", "sector"),
                    ("planet", planet),
                    ("requirement", requirement),
                    ("ability", ability),
                ];
                rows.push(Row::read(game, 1, values).unwrap());
            }
        }
        let pool = Pool::new(game.clone(), merge(game, &[], &rows).cards);
        let mut deck = Deck::new("Mine", GameId::horus_heresy());
        deck.add(DeckEntry::of(pool.named("Unit").next().unwrap(), 60, "main"));
        let plan = Plan::new(
            &pool,
            Study::Sim {
                deck: deck.clone(),
                opponent: deck,
            },
            Settings::new(1, 1),
        );
        let lines = plan.retell(0, Sought::Game(1)).unwrap();
        let named = lines
            .iter()
            .find_map(|line| line.text.strip_prefix("The planet is ")?.split(':').next());
        named.unwrap().to_owned()
    };
    let by_requirement = [["High", "9", ""], ["Low", "3", ""]];
    assert_eq!(
        [chosen("3", by_requirement), chosen("0", by_requirement)],
        ["High", "Low"]
    );
    let by_bonus = [
        ["Plains", "5", "Vehicle units get +1 armor."],
        ["Woods", "5", "Infantry units get +1 armor."],
    ];
    assert_eq!(chosen("1", by_bonus), "Woods");
}
