//! The files of maps, and the wargame's written orders.

use muster_card_data::{GameId, packs};
use muster_engine::{
    Agent,
    map_game::{MapPlan, MapRecord, MapSeat},
};
use std::sync::LazyLock;

fn plan(game: &str, agent: Option<Agent>) -> MapPlan {
    let mut plan = MapPlan::new(&packs::of(&GameId::new(game)).expect("it is bundled").pool, 0);
    plan.seats = vec![MapSeat { agent, deck: None }; 2];
    plan
}

/// A map that is accepted can be played to the end, and drawn.
pub fn map(bytes: &[u8]) -> bool {
    let is_played = |game: &str| {
        let mut plan = plan(game, Some(Agent::Heuristic));
        plan.seats[1].agent = Some(Agent::Random);
        plan.map = String::from_utf8_lossy(bytes).into_owned();
        if plan.offer().is_err() {
            return false;
        }
        let record = MapRecord::new(plan).expect("its map has no fault");
        assert!(record.review(record.steps()).expect("it has just been played").is_over);
        true
    };
    is_played("spheres") || is_played("wargame")
}

/// Text that is refused changes nothing, and text that is accepted is accepted again when the game is opened.
pub fn orders(bytes: &[u8]) -> bool {
    static START: LazyLock<MapRecord> = LazyLock::new(|| MapRecord::new(plan("wargame", None)).expect("it is bundled"));
    let text = String::from_utf8_lossy(bytes);
    let mut record = START.clone();
    let is_accepted = record.write(0, &text).is_ok() || record.correct(&text).is_ok();
    assert_eq!(record.steps(), usize::from(is_accepted));
    record.log_and_stage().expect("it has just been played");
    is_accepted
}
