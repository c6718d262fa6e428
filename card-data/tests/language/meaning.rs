//! Who "it" and "their" refer to, how far "if", "not", "or" and "for each" reach, and when a value is read.

use crate::read;
use muster_card_data::language::tree::*;

const FIRST: Referent = Referent::Named(Mention(2));
const SECOND: Referent = Referent::Named(Mention(3));

#[track_caller]
fn timed(text: &str) -> Timed {
    let reading = read(text);
    match reading.abilities.as_slice() {
        [Ability::Timed(timed)] if reading.unheard_keywords.is_empty() => timed.clone(),
        _ => panic!("{text}: {reading:?}"),
    }
}

#[track_caller]
fn effects(text: &str) -> Vec<Effect> {
    timed(text).effects
}

#[track_caller]
fn trigger(text: &str) -> Trigger {
    match timed(text).timing {
        Timing::Reaction { trigger, .. } => trigger,
        other => panic!("{text}: {other:?}"),
    }
}

#[track_caller]
fn choice(effect: &Effect) -> &Choice {
    match effect.target() {
        Some(Target::Chosen(choice, _)) => choice,
        _ => panic!("{effect:?}"),
    }
}

#[track_caller]
fn condition(effect: &Effect) -> &Condition {
    match effect {
        Effect::If { condition, .. } => condition,
        _ => panic!("{effect:?}"),
    }
}

#[track_caller]
fn payment(text: &str) -> Effect {
    timed(text).payments().next().unwrap().clone()
}

fn stat(card: Referent, stat: Stat) -> Amount {
    Amount::of(Quantity::Stat(card, stat))
}

/// Whether a card of a type, which has only the keywords that `has_keyword` says, fits a description.
fn fits(filter: &Filter, kind: Kind, has_keyword: &dyn Fn(LabelId) -> bool) -> bool {
    fn holds(quality: &Quality, kind: Kind, has_keyword: &dyn Fn(LabelId) -> bool) -> bool {
        match quality {
            Quality::Kind(kinds) => kinds.contains(kind),
            Quality::Label(label) => has_keyword(*label),
            Quality::Not(inner) => !holds(inner, kind, has_keyword),
            Quality::All(parts) => parts.iter().all(|part| holds(part, kind, has_keyword)),
            Quality::Any(parts) => parts.iter().any(|part| holds(part, kind, has_keyword)),
            other => panic!("{other:?}"),
        }
    }
    filter.kinds.contains(kind) && filter.qualities.iter().all(|quality| holds(quality, kind, has_keyword))
}

#[test]
fn costs_keep_their_printed_order() {
    let ability = timed("BA (3+), lock 2 of your ships: Draw 1 card.");
    assert!(matches!(
        ability.costs[..],
        [Cost::Test(_), Cost::Pay(Effect::Change(_, Change::Lock))]
    ));
}

#[test]
fn that_enemy_unit_is_never_one_of_yours() {
    let effects = effects("R: When an enemy unit charges, rally one of your units and lock that enemy unit.");
    assert_eq!(
        effects[1],
        Effect::Change(Target::Known(Referent::Named(Mention::SUBJECT)), Change::Lock)
    );
}

#[test]
fn their_is_the_enemys() {
    let effects = effects("BA: Destroy one enemy ship and lock one of their units.");
    assert_eq!(choice(&effects[1]).filter.owner, Some(Who::Enemy));
    assert_eq!(choice(&effects[1]).chooser, Who::You);
}

#[test]
fn its_is_the_only_card_named_so_far() {
    let effects = effects("BA Lock one of your units: Deal damage equal to its speed to one enemy unit.");
    assert_eq!(effects[0].amount(), Some(&stat(FIRST, Stat::Speed)));
    assert_eq!(effects[0].target().unwrap().referent(), SECOND);
}

#[test]
fn it_is_the_card_that_was_just_discarded() {
    for (text, card) in [
        (
            "BA Lock: Your enemy discards 1 card at random. If it is a ship, gain 1 flag.",
            FIRST,
        ),
        ("BA Discard 1 card, lock: If it is a ship, gain 1 flag.", FIRST),
        (
            "BA: Rally one unit. Discard the top card of your deck. If it is a ship, gain 1 flag.",
            SECOND,
        ),
    ] {
        let effects = effects(text);
        assert!(
            matches!(condition(effects.last().unwrap()), Condition::Is(it, _) if *it == card),
            "{text}"
        );
    }
}

#[test]
fn that_card_is_one_card_rather_than_a_later_group() {
    let effects = effects("BA: Choose one unit. Lock all copies of it. Destroy that unit.");
    assert_eq!(effects[2], Effect::Change(Target::Known(FIRST), Change::Destroy));
}

#[test]
fn a_keyword_that_stands_for_a_noun_does_not_describe_the_next_noun() {
    let effects = effects("BA: Lock one enemy walker or asset.");
    let filter = &choice(&effects[0]).filter;
    assert!(fits(filter, Kind::Asset, &|_| false));
    assert!(fits(filter, Kind::Unit, &|_| true));
    assert!(!fits(filter, Kind::Unit, &|_| false));
}

#[test]
fn not_reaches_over_or() {
    let effects = effects("BA: Lock one enemy unit that is not a psyker or a walker.");
    let filter = &choice(&effects[0]).filter;
    assert!(fits(filter, Kind::Unit, &|_| false));
    // The reader numbers keywords as it meets them, after Unique and Counterattack.
    assert!(!fits(filter, Kind::Unit, &|keyword| keyword.index() == 2));
    assert!(!fits(filter, Kind::Unit, &|keyword| keyword.index() == 3));
}

#[test]
fn a_comma_keeps_a_condition_to_the_second_half() {
    let effects = effects("BA: Gain 1 flag, and draw 2 cards if you have a ship.");
    assert_eq!(effects[0], Effect::Flags(Who::You, Amount::fixed(1)));
    assert!(matches!(&effects[1], Effect::If { then, .. } if then.len() == 1));
}

#[test]
fn of_your_choice_makes_you_the_chooser() {
    for text in [
        "BA: Your enemy locks one ship of your choice.",
        "BA: Your enemy discards 2 cards of your choice.",
    ] {
        let effects = effects(text);
        assert_eq!(choice(&effects[0]).chooser, Who::You, "{text}");
        assert_eq!(choice(&effects[0]).filter.owner, Some(Who::Enemy), "{text}");
    }
}

#[test]
fn was_asks_about_the_card_before_the_change() {
    for verb in ["Lock", "Rally", "Destroy"] {
        let effects = effects(&format!("BA: {verb} one unit. If it was charging, gain 1 flag."));
        assert!(matches!(condition(&effects[1]), Condition::Was(FIRST, _)), "{verb}");
    }
}

#[test]
fn each_card_takes_its_own_value() {
    for text in [
        "BA Lock: Deal damage to each walker equal to its assault.",
        "BA: Deal damage equal to its assault to each walker.",
        "T: Each walker gets armor equal to its assault.",
        "T: All walkers get +X armor, where X is their assault.",
    ] {
        let effects = effects(text);
        assert!(
            matches!(effects[0].target(), Some(Target::All(_, Mention(2)))),
            "{text}"
        );
        assert_eq!(effects[0].amount(), Some(&stat(FIRST, Stat::Assault)), "{text}");
    }
}

#[test]
fn other_leaves_out_the_card_that_gets_the_bonus() {
    let effects = effects("T: Any unit gets +1 speed for each of your other units.");
    let Quantity::Count(counted) = &effects[0].amount().unwrap().of else {
        panic!("{effects:?}")
    };
    assert_eq!(counted.qualities, [Quality::Is(FIRST).negated()]);
}

#[test]
fn another_does_not_leave_out_a_card_that_no_words_name() {
    let effects = effects("R: After you assault, lock one of your units and rally another of your units.");
    assert_eq!(choice(&effects[1]).filter.qualities, [Quality::Is(FIRST).negated()]);
}

#[test]
fn that_many_is_the_cards_and_not_the_test() {
    let effects = effects("BA (3+): Discard your hand, then gain that many flags.");
    let discarded = Filter::cards(Zone::Among(Referent::Changed(Verb::Discard)), None);
    assert_eq!(effects[1], Effect::Flags(Who::You, Amount::count(discarded)));
}

#[test]
fn a_card_is_played_from_the_hand_and_an_ability_from_play() {
    for kind in ["BA", "tactic"] {
        assert_eq!(
            trigger(&format!("R: After you play a {kind} card, gain 1 flag.")).only,
            Manner::FromHand
        );
        assert_eq!(
            trigger(&format!("R: After you play a {kind} ability, gain 1 flag.")).except,
            Manner::FromHand
        );
    }
    assert_eq!(trigger("R: After you play a BA, gain 1 flag.").deeds, Deed::TakeAction);
}

#[test]
fn any_sector_includes_this_one() {
    let effects = effects("BA: Draw 1 card for each of your walkers at any sector.");
    assert!(matches!(&effects[0].amount().unwrap().of, Quantity::Count(cards) if cards.zone == Zone::AllSectors));
}

#[test]
fn if_you_do_asks_about_every_part() {
    let optional = effects("BA: You may lock one of your ships and discard 2 cards. If you do, gain 1 flag.");
    assert!(matches!(&optional[0], Effect::Either(Who::You, both, _) if both.len() == 2));
    assert_eq!(*condition(&optional[1]), Condition::Did(1));
    let plain = effects("BA: Lock one of your ships and discard 2 cards. If you do, gain 1 flag.");
    assert_eq!(*condition(&plain[2]), Condition::Did(2));
}

#[test]
fn only_a_card_that_is_named_or_called_locked_charges_from_the_locked_position() {
    let change = |cards| match &effects(&format!("BA: Charge {cards}."))[0] {
        Effect::Change(_, change) => change.clone(),
        other => panic!("{other:?}"),
    };
    assert_eq!(change("all of your locked walkers"), Change::ChargeEvenIfLocked);
    assert_eq!(change("this unit"), Change::ChargeEvenIfLocked);
    assert_eq!(change("one of your walkers"), Change::Charge);
}

#[test]
fn a_counterattacking_unit_is_the_defender_with_counterattack() {
    let effects = effects("T: Any counterattacking unit gets +3 speed.");
    let both = Quality::All(vec![
        Quality::Role(Role::Defending),
        Quality::Label(LabelId::COUNTERATTACK),
    ]);
    assert_eq!(choice(&effects[0]).filter.qualities, [both]);
}

#[test]
fn a_command_card_is_any_card_in_the_hand() {
    let discard = payment("BA Discard 2 command cards: Gain 1 flag.");
    assert_eq!(choice(&discard).filter, Filter::cards(Zone::Hand, Some(Who::You)));
}

#[test]
fn a_cost_is_paid_with_your_own_cards_unless_it_says_any() {
    assert_eq!(
        choice(&payment("BA Lock a ship: Gain 1 flag.")).filter.owner,
        Some(Who::You)
    );
    assert_eq!(choice(&payment("BA Lock any ship: Gain 1 flag.")).filter.owner, None);
}

#[test]
fn after_an_attack_waits_for_its_damage_unless_it_only_changes_the_attack() {
    assert_eq!(
        trigger("R: After this unit shoots, shuffle it into your deck.").deeds,
        Deed::HaveShot
    );
    assert_eq!(
        trigger("R: When this unit shoots, shuffle it into your deck.").deeds,
        Deed::Shoot
    );
    assert_eq!(
        trigger("R: After this unit locks to shoot, draw 1 card.").deeds,
        Deed::Shoot
    );
    assert_eq!(
        trigger("R: After this unit shoots, it gets +2 firepower.").deeds,
        Deed::Shoot
    );
}

#[test]
fn for_each_multiplies_every_bonus_before_it() {
    let effects = effects("T: Any unit gets +2 speed and +1 assault for each of your ships.");
    let ships = Filter {
        kinds: Kind::Ship.into(),
        ..Filter::cards(Zone::Play, Some(Who::You))
    };
    assert_eq!(
        effects[0].amount(),
        Some(&Amount {
            times: 2,
            ..Amount::count(ships.clone())
        })
    );
    assert_eq!(effects[1].amount(), Some(&Amount::count(ships)));
}

#[test]
fn with_an_assault_is_a_manner_and_not_a_stat() {
    let trigger = trigger("R: After you destroy a ship with an assault, gain 1 flag.");
    assert_eq!(trigger.only, Manner::Assaulting);
    assert!(matches!(trigger.victim, Some(Party::Any(ships)) if ships.qualities.is_empty()));
}

#[test]
fn a_sentence_about_a_number_that_fails_the_test_holds_when_it_fails() {
    assert_eq!(
        timed("BA (4+): Gain 1 flag. If you roll a 1, lock this unit.")
            .on_failure
            .len(),
        1
    );
    assert_eq!(
        timed("BA (4+): Gain 1 flag. If you roll a 6, lock this unit.").on_failure,
        []
    );
}

#[test]
fn must_do_one_or_the_other_lets_the_player_pay_to_avert_the_second() {
    let effects = effects("BA: Your enemy must lock one of their ships or lose 1 flag.");
    let loss = [Effect::Flags(Who::Enemy, Amount::fixed(-1))];
    assert!(matches!(&effects[..], [Effect::Unless { payer: Who::Enemy, then, .. }] if *then == loss));
}
