use muster_card_data::{Deck, DeckEntry, GameId, Pool, Row, merge, packs};
use muster_engine::{
    Progress, Runner,
    lab::{Experiment, Findings, Plan},
};

pub fn samples() -> &'static packs::Pack {
    packs::of(&GameId::horus_heresy()).unwrap()
}

pub fn run(plan: Plan, threads: usize) -> Findings {
    Experiment::new(plan)
        .unwrap()
        .run(&Runner::new(Some(threads), &Progress::default()).unwrap())
        .unwrap()
}

/// Three sectors that each require `requirement` flags, and cards given as `name,flags,firepower,die,ability,command,owned`.
pub fn pool(requirement: u32, cards: &[&str]) -> Pool {
    let game = samples().pool.game();
    let requirement = requirement.to_string();
    let sectors = ["A", "B", "C"].map(|name| {
        Row::read(
            game,
            1,
            [
                ("name", name),
                ("type", "sector"),
                ("planet", "P"),
                ("requirement", &requirement),
            ],
        )
    });
    let units = cards.iter().map(|card| {
        let given = ["name", "flags", "firepower", "die", "ability", "command", "owned"]
            .into_iter()
            .zip(card.split(','));
        Row::read(
            game,
            1,
            given.chain([
                ("type", "unit"),
                ("side", "unaligned"),
                ("assault", "0"),
                ("speed", "0"),
                ("armor", "1"),
            ]),
        )
    });
    let rows: Vec<Row> = sectors.into_iter().chain(units).map(Result::unwrap).collect();
    Pool::new(game.clone(), merge(game, &[], &rows).cards)
}

pub fn deck(pool: &Pool, lines: &[(u32, &str)]) -> Deck {
    let mut deck = Deck::new("Test", GameId::horus_heresy());
    deck.entries
        .extend(lines.iter().map(|&(count, name)| DeckEntry::named(name, count, "main")));
    pool.resolve(&mut deck);
    deck
}
