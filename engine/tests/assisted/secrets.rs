//! What a seat is shown, and when.

use super::*;
use muster_engine::log::{Edit, Zone};

fn as_friend() -> Sight {
    let mut sight = Sight::default();
    sight.hides_lists = true;
    sight
}

#[test]
fn a_seat_is_never_told_of_a_card_that_has_not_been_face_up() {
    let names: Vec<String> = (0..120).map(|number| format!("Unit{number:03}")).collect();
    let cards: Vec<String> = names
        .iter()
        .map(|name| format!("{name},1,1,3,BA: Sing of {name}.,BA (3+): Draw 1 card."))
        .collect();
    let pool = pool(3, &Vec::from_iter(cards.iter().map(String::as_str)));
    let deck_of = |names: &[String]| deck(&pool, &Vec::from_iter(names.iter().map(|name| (1, name.as_str()))));
    let mut record = game(&pool, [deck_of(&names[..60]), deck_of(&names[60..])], 3, [true; 2]);
    let mut random = Random::seed_from_u64(3);
    let mut secret: Vec<&String> = names[60..].iter().collect();
    // Each player shows one card to settle who attacks.
    secret.retain(|name| !board(&record).log[0].text.contains(name.as_str()));
    let mut checks = 0;
    while let Some(prompt) = board(&record).prompt {
        let whole = board(&record);
        let is_hidden = |token: &Token| token.face_down || whole.sides[1].hand.contains(token);
        let face_up = tokens(&whole)
            .filter(|token| !is_hidden(token))
            .filter_map(|token| token.seen);
        for (_, place) in face_up {
            secret.retain(|name| **name != whole.cards[place].name);
        }
        // A card that is discarded and shuffled back within one step is never on a board.
        if log(&record).contains("shuffles") {
            break;
        }
        let told = serde_json::to_string(&record.seat_view(0, as_friend(), None).unwrap().board).unwrap();
        assert_eq!(secret.iter().find(|name| told.contains(name.as_str())), None);
        checks += 1;
        if let (1, Some((card, _))) = (prompt.player, whole.sides[1].hand.first().and_then(|token| token.seen))
            && prompt.takes_edits
            && checks % 5 == 0
        {
            record.edit(Edit::Move { card, to: Zone::Deck }).unwrap();
        } else {
            record.choose(random_choice(&prompt, &mut random)).unwrap();
        }
    }
    assert!(checks > 40 && secret.len() < 50, "{checks} {}", secret.len());
}

#[test]
fn the_chances_of_a_friends_roll_are_not_shown_because_they_tell_of_the_deck_list() {
    let record = battle(&["Guard,1,0,1"], [&[(1, "Guard")]; 2], [&[(10, "Guard")]; 2]);
    let shown = |sight| {
        record
            .seat_view(0, sight, None)
            .unwrap()
            .board
            .sides
            .map(|side| side.dice.is_some())
    };
    assert_eq!(
        [shown(Sight::default()), shown(as_friend())],
        [[true, true], [true, false]]
    );
}

#[test]
fn each_of_the_computers_actions_is_shown_once_and_in_order() {
    let mut record = sample_game(2, [true, false]);
    let mut random = Random::seed_from_u64(2);
    let mut seen = record.steps();
    let mut shown = Vec::new();
    loop {
        let view = record.seat_view(0, Sight::default(), Some(seen)).unwrap();
        if let Some(action) = view.past_action {
            assert!(view.board.prompt.is_none() && action.last_step > seen);
            seen = action.last_step;
            shown.extend(action.lines);
        } else if let Some(prompt) = view.board.prompt {
            seen = view.board.step;
            record.choose(random_choice(&prompt, &mut random)).unwrap();
        } else {
            break;
        }
    }
    let attacks = |lines: &[muster_engine::Line]| -> Vec<String> {
        let enemys = lines
            .iter()
            .filter(|line| line.player == Some(1))
            .map(|line| line.text.clone());
        enemys
            .filter(|text| text.contains(" shoots at ") || text.ends_with(" charges."))
            .collect()
    };
    assert!(attacks(&shown).len() > 3);
    assert_eq!(attacks(&shown), attacks(&board(&record).log));
}
