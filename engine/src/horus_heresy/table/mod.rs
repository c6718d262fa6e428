//! Horus Heresy at the table: its board, and its prompts in words that teach the game.

mod chances;
mod layout;
mod picking;
mod printed;
mod prompt;

pub(super) use printed::printed_cards;

use super::{
    HorusHeresy, Matchup,
    cards::{CardRef, Player},
    rules::{Action, Game},
};
use crate::{
    lab::Experiment,
    log::{Entry, Zone},
    table::{Board, TableRules, Viewpoint},
};
use muster_card_data::{Card, CardId, Pool};

/// A game as it stands, with all that is needed to put it into words.
struct Situation<'a> {
    game: &'a Game<'a>,
    legal: &'a [Action],
    experiment: &'a Experiment,
    /// What happened before the first choice, and after each.
    entries: &'a [Vec<Entry>],
}

impl<'a> Situation<'a> {
    fn card(&self, card: CardRef) -> &'a Card {
        card_in(&self.experiment.pool, self.game.matchup(), card)
    }
}

fn card_in<'p>(pool: &'p Pool, matchup: &Matchup, card: CardRef) -> &'p Card {
    pool.get(matchup.card_id(card))
        .expect("a matchup is made of its pool's cards")
}

impl TableRules for HorusHeresy {
    fn lay_out(game: &Game, legal: &[Action], viewpoint: &Viewpoint) -> Board {
        let situation = Situation {
            game,
            legal,
            experiment: viewpoint.experiment,
            entries: viewpoint.entries,
        };
        layout::board(&situation, viewpoint.viewer.map(Player::of_seat))
    }

    fn offered_cards(game: &Game, legal: &[Action]) -> Vec<CardId> {
        let played = legal.iter().filter_map(|action| match action {
            Action::Play(used) => used.card,
            _ => None,
        });
        played.map(|card| game.matchup().card_id(card).clone()).collect()
    }

    /// The sectors, and the cards outside the decks.
    fn cards_at_hand(game: &Game) -> Vec<CardId> {
        let planet = game.view(Player::First).planet();
        let mut cards: Vec<CardId> = planet.sectors.iter().map(|sector| sector.card.clone()).collect();
        for zone in [
            Zone::Left,
            Zone::Middle,
            Zone::Right,
            Zone::Fleet,
            Zone::Hand,
            Zone::Table,
            Zone::Discard,
        ] {
            cards.extend(
                game.cards_in(zone)
                    .into_iter()
                    .map(|card| game.matchup().card_id(card).clone()),
            );
        }
        cards
    }
}
