//! Horus Heresy at the table: its board, and its prompts in words that teach the game.

mod chances;
mod forecast;
mod layout;
mod picking;
mod printed;
mod prompt;
mod reasons;

pub(super) use printed::printed_cards;

use super::{
    HorusHeresy, Matchup,
    cards::{CardRef, Player},
    rules::{Action, Decision, Game},
};
use crate::{
    lab::Experiment,
    log::{Edit, Entry, Zone},
    run::Random,
    table::{Board, EditError, Sight, TableRules, Viewpoint},
};
use muster_card_data::{Card, CardId, Pool};

/// A game as it stands, with all that is needed to put it into words.
struct Situation<'a> {
    game: &'a Game<'a>,
    legal: &'a [Action],
    experiment: &'a Experiment,
    /// What happened before the first choice, and after each.
    entries: &'a [Vec<Entry>],
    sight: Sight,
}

impl<'a> Situation<'a> {
    fn new(game: &'a Game<'a>, legal: &'a [Action], viewpoint: &Viewpoint<'a>) -> Self {
        Self {
            game,
            legal,
            experiment: viewpoint.experiment,
            entries: viewpoint.entries,
            sight: viewpoint.sight,
        }
    }

    fn card(&self, card: CardRef) -> &'a Card {
        card_in(&self.experiment.pool, self.game.matchup(), card)
    }
}

fn card_in<'p>(pool: &'p Pool, matchup: &Matchup, card: CardRef) -> &'p Card {
    pool.get(matchup.card_id(card))
        .expect("a matchup is made of its pool's cards")
}

fn decision<'m>(game: &Game<'m>) -> Option<Decision<'m>> {
    Some(game.view(game.to_act()?).decision())
}

impl TableRules for HorusHeresy {
    fn lay_out(game: &Game, legal: &[Action], viewpoint: &Viewpoint) -> Board {
        layout::board(
            &Situation::new(game, legal, viewpoint),
            viewpoint.viewer.map(Player::of_seat),
        )
    }

    fn edit(game: &mut Game, edit: &Edit) -> Result<(), EditError> {
        game.edit(game.to_act().ok_or(EditError::MidChoice)?, edit)
    }

    fn needs_a_person(game: &Game, action: Action) -> bool {
        match action {
            Action::Play(used) => {
                let script = game.matchup().script(used.script);
                script.is_by_hand() && script.is_optional
            }
            Action::Accept => matches!(decision(game), Some(Decision::ByHand(_))),
            _ => false,
        }
    }

    fn pass_of_response(game: &Game, legal: &[Action]) -> Option<usize> {
        game.occasion()?;
        legal.iter().position(|action| *action == Action::Pass)
    }

    fn idle_pass(game: &Game, legal: &[Action], ignored: &[String]) -> Option<usize> {
        if legal == [Action::Withdraw, Action::Pass] {
            return Some(1);
        }
        let pass = Self::pass_of_response(game, legal)?;
        let is_ignored = |action: &Action| matches!(action, Action::Play(used) if ignored.iter().any(|wording| wording == game.matchup().wording(used.script)));
        let plays: Vec<Action> = legal[..pass]
            .iter()
            .copied()
            .filter(|action| !is_ignored(action))
            .collect();
        game.gain_from(&plays).is_none().then_some(pass)
    }

    fn is_within_action(game: &Game) -> bool {
        game.battle_under_way().is_some() && !matches!(decision(game), Some(Decision::BattleAction))
    }

    fn reasons(
        game: &Game,
        legal: &[Action],
        choice: usize,
        viewpoint: &Viewpoint,
        random: &mut Random,
    ) -> Vec<String> {
        reasons::reasons(&Situation::new(game, legal, viewpoint), choice, random)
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
