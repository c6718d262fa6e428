//! The words of a prompt in which an ability has a player choose cards.

use super::prompt::PromptWriter;
use crate::{
    horus_heresy::{cards::CardRef, rules::SectorRef, script::Pick},
    log::Zone,
};
use muster_card_data::{
    ability::Place,
    language::tree::{
        Change, DeckPlace, Effect, Target, {self},
    },
};

const DIVIDING: &str = "Each takes 1 damage. Muster shares out the rest, so as to destroy as many as it can.";

impl PromptWriter<'_> {
    /// The question to ask, and the rule that applies to it.
    pub(super) fn pick_question(&self, pick: &Pick) -> (String, &'static str) {
        let change = change_made_to(pick);
        let purpose = match change.map(purpose_of) {
            Some(purpose) if pick.cost => format!("{purpose}, as a cost"),
            Some(purpose) => purpose.to_owned(),
            None if pick.cost => "to pay with".to_owned(),
            None => "for this ability".to_owned(),
        };
        let next = self.view.picked().len() + 1;
        let progress = match self.view.amount(&pick.choice.count, &self.view.scope()) {
            ..=1 | tree::Choice::ANY_NUMBER => String::new(),
            most if pick.choice.up_to => format!(" ({next} of up to {most})"),
            count => format!(" ({next} of {count})"),
        };
        let rule = if matches!(change, Some(Change::DividedDamage(_))) {
            DIVIDING
        } else {
            ""
        };
        (format!("Choose a card {purpose}{progress}."), rule)
    }

    /// Whose a card is and where. One in a deck is not on the table, so what is printed on it is given too.
    pub(super) fn about(&self, card: CardRef) -> String {
        let game = self.situation.game;
        let is_mine = card.owner() == self.view.me;
        let whose = if is_mine { "your" } else { "your enemy's" };
        let is_in = |zone: Zone| game.cards_in(zone).contains(card);
        if is_in(Zone::Deck) {
            let printed = if self.is_hidden(card) {
                String::new()
            } else {
                self.printed(card)
            };
            return format!("In {whose} deck{printed}");
        }
        if is_in(Zone::Hand) {
            return format!("In {whose} hand");
        }
        if is_in(Zone::Discard) {
            return format!("In {whose} discard pile");
        }
        let owner = if is_mine { "Yours" } else { "Your enemy's" };
        let is_there = |sector: &SectorRef| is_in((*sector).into()) && game.battle_under_way() != Some(*sector);
        if let Some(sector) = SectorRef::ALL.into_iter().find(is_there) {
            return format!("{owner}, at {}", self.view.planet().sectors[sector as usize].name);
        }
        match self.view.pending_attack() {
            Some(attack) if attack.attacker == card => format!("{owner}, attacking"),
            Some(attack) if attack.defender == Some(card) => format!("{owner}, under attack"),
            _ => owner.to_owned(),
        }
    }

    /// What is printed on a card, with a separator before each part.
    fn printed(&self, card: CardRef) -> String {
        let card = self.situation.card(card);
        let fields = ["flags", "firepower", "assault", "speed", "armor", "die"];
        let numbers = fields
            .into_iter()
            .filter_map(|field| Some(format!("{field} {}", card.values.get(field)?)));
        let ability = Place::Ability.text_of(card).map(str::to_owned);
        let command = Place::Command.text_of(card).map(|text| format!("Command: {text}"));
        numbers
            .chain(ability)
            .chain(command)
            .map(|part| format!(" · {part}"))
            .collect()
    }
}

/// The first thing that is done to the cards, which a plain "choose" leaves to a later effect.
fn change_made_to(pick: &Pick) -> Option<&Change> {
    let same_cards = Target::Known(pick.purpose[0].target()?.referent());
    pick.change().or_else(|| match pick.purpose.get(1)? {
        Effect::Change(target, change) if *target == same_cards => Some(change),
        _ => None,
    })
}

fn purpose_of(change: &Change) -> &'static str {
    match change {
        Change::Destroy => "to destroy",
        Change::Lock => "to lock",
        Change::Rally => "to rally",
        Change::Charge | Change::ChargeEvenIfLocked => "to charge",
        Change::Discard => "to discard",
        Change::ToHand => "to put into the hand",
        Change::ToDeck(DeckPlace::Top) => "to put on top of the deck",
        Change::ToDeck(DeckPlace::Bottom) => "to put at the bottom of the deck",
        Change::ToDeck(DeckPlace::Shuffled) => "to shuffle into the deck",
        Change::Infiltrate => "to infiltrate",
        Change::Move { .. } => "to move",
        Change::Turn { face_down: true } => "to turn face down",
        Change::Turn { face_down: false } => "to turn face up",
        Change::Show => "to reveal",
        Change::Damage(_) | Change::DividedDamage(_) => "to damage",
        Change::Shoot => "to shoot with",
        Change::Assault => "to assault with",
        Change::Block => "to block with",
        Change::Copy(_) => "to copy",
        Change::Grant(..) => "for this ability",
    }
}
