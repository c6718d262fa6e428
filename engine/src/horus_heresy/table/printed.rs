//! Describes the cards of a game for the first entry of its log.

use super::card_in;
use crate::{
    horus_heresy::{
        Matchup,
        cards::{CardRef, Player},
    },
    log::Printed,
};
use muster_card_data::{Pool, PrintedStat, ability::Place, language::tree::Stat};

/// Every physical card of both decks.
pub(in crate::horus_heresy) fn printed_cards(pool: &Pool, matchup: &Matchup) -> Vec<Printed> {
    let printed = |own: CardRef| {
        let card = card_in(pool, matchup, own);
        let face = matchup.face(own);
        let [ability, command] = Place::BOTH.map(|place| place.text_of(card).unwrap_or_default().to_owned());
        let variable = |stat: Stat| match PrintedStat::of(card, stat.field())? {
            PrintedStat::Number(_) => None,
            printed => Some((stat.field().to_owned(), printed.to_string())),
        };
        let number = |stat| if variable(stat).is_some() { 0 } else { face.stat(stat) };
        Printed {
            id: own.piece(),
            owner: own.owner().seat(),
            name: card.name.clone(),
            kind: card.kind().unwrap_or_default().to_owned(),
            flags: face.stat(Stat::Flags),
            firepower: number(Stat::Firepower),
            assault: number(Stat::Assault),
            speed: number(Stat::Speed),
            armor: number(Stat::Armor),
            die: face.stat(Stat::Die),
            keywords: card.list("keywords").map(str::to_owned).collect(),
            ability,
            command,
            variable: [Stat::Firepower, Stat::Assault, Stat::Speed, Stat::Armor]
                .into_iter()
                .filter_map(variable)
                .collect(),
        }
    };
    Player::BOTH
        .into_iter()
        .flat_map(|player| matchup.cards_of(player))
        .map(printed)
        .collect()
}
