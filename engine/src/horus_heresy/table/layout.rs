//! Lays a game out as a [`Board`].

use super::{Situation, chances::chance_of, prompt};
use crate::{
    horus_heresy::{
        Role,
        cards::{CardRef, CardSet, Player},
        rules::{AttackKind, Decision, SectorRef},
    },
    log::{Entry, Zone},
    table::{Board, Front, Side, Token},
};
use muster_card_data::{Card, language::tree::Stat};

const STATS: [(&str, Stat); 5] = [
    ("flags", Stat::Flags),
    ("firepower", Stat::Firepower),
    ("assault", Stat::Assault),
    ("speed", Stat::Speed),
    ("armor", Stat::Armor),
];

struct Layout<'h> {
    situation: &'h Situation<'h>,
    hidden: CardSet,
    cards: Vec<Card>,
}

pub(super) fn board(situation: &Situation, viewer: Option<Player>) -> Board {
    let game = situation.game;
    let hidden = viewer.map_or(CardSet::EMPTY, |player| {
        (game.cards_in(Zone::Hand) | game.face_down()).of(!player) - game.shown()
    });
    let mut layout = Layout {
        situation,
        hidden,
        cards: Vec::new(),
    };
    let has_happened = |is_it: fn(&Entry) -> bool| situation.entries.iter().flatten().any(is_it);
    let sides = Player::BOTH.map(|player| {
        let [hand, fleet, discard] =
            [Zone::Hand, Zone::Fleet, Zone::Discard].map(|zone| layout.tokens(game.cards_in(zone).of(player)));
        let role = if game.attacker() == player {
            Role::Attacker
        } else {
            Role::Defender
        };
        let dice = game.battle_under_way().and_then(|_| situation.dice(player, viewer));
        let mut searched = Vec::new();
        if situation.sight.is_searching && viewer == Some(player) {
            let mut deck = Vec::from_iter(game.cards_in(Zone::Deck).of(player));
            deck.sort_by_key(|&card| &situation.card(card).name);
            searched.extend(deck.into_iter().map(|card| layout.token(card)));
        }
        Side {
            role: has_happened(|entry| matches!(entry, Entry::Roles { .. })).then_some(role),
            deck: game.cards_in(Zone::Deck).of(player).len(),
            dice: dice.map(|dice| [2, 3, 4, 5, 6].map(|needed| chance_of(needed, &dice))),
            searched,
            hand,
            fleet,
            discard,
            ..Side::default()
        }
    });
    let mut fronts = Vec::new();
    if has_happened(|entry| matches!(entry, Entry::Planet { .. })) {
        fronts.extend(game.matchup().sectors().map(|sector| layout.front(sector)));
    }
    let table = layout.tokens(game.cards_in(Zone::Table));

    Board {
        stage: stage(situation),
        sides,
        fronts,
        table,
        prompt: prompt::prompt(situation, viewer),
        cards: layout.cards,
        ..Board::default()
    }
}

fn stage(situation: &Situation) -> String {
    let game = situation.game;
    let view = situation.game.view(Player::First);
    let phase = match (game.battle_under_way(), view.decision()) {
        _ if game.outcome().is_some() => "Game over".to_owned(),
        (Some(sector), _) => format!("Battle at {}", view.planet().sectors[sector as usize].name),
        (_, Decision::Role | Decision::Planet) => return "Opening".to_owned(),
        (_, Decision::Deploy) => "Deployment".to_owned(),
        _ => "Choosing a battle".to_owned(),
    };
    if game.matchup().lone_battle.is_some() {
        phase
    } else {
        format!("Turn {} · {phase}", game.turn())
    }
}

impl Layout<'_> {
    fn place_of(&mut self, card: &Card) -> usize {
        self.cards
            .iter()
            .position(|known| known.id == card.id)
            .unwrap_or_else(|| {
                self.cards.push(card.clone());
                self.cards.len() - 1
            })
    }

    /// Hidden cards come last, so that their order tells nothing.
    fn tokens(&mut self, cards: CardSet) -> Vec<Token> {
        let mut tokens: Vec<Token> = (cards - self.hidden).into_iter().map(|card| self.token(card)).collect();
        tokens.resize(cards.len(), Token::default());
        tokens
    }

    fn token(&mut self, card: CardRef) -> Token {
        let game = self.situation.game;
        let view = self.situation.game.view(card.owner());
        let seen = Some((card.piece(), self.place_of(self.situation.card(card))));
        let mut token = Token {
            seen,
            face_down: game.face_down().contains(card),
            ..Token::default()
        };
        let is_in_fleet = game.cards_in(Zone::Fleet).contains(card);
        let is_fighting = game
            .battle_under_way()
            .is_some_and(|sector| game.cards_in(sector.into()).contains(card));
        if is_in_fleet || is_fighting {
            token.stance = game.stance(card);
        }
        if is_fighting {
            for (field, stat) in STATS {
                let now = view.stat(None, card, stat);
                let face = view.face(card);
                let is_changed = if face.roll(stat).is_some() {
                    !view.is_unrolled(card, stat)
                } else {
                    now != face.stat(stat)
                };
                if is_changed {
                    token.changed.push((field.to_owned(), now));
                }
            }
            let part = view.attack().and_then(|attack| match attack.kind {
                AttackKind::Shot if attack.attacker == card => Some("shooting"),
                AttackKind::Assault if attack.attacker == card => Some("assaulting"),
                _ => (attack.defender == Some(card)).then_some(if attack.blocked { "blocking" } else { "target" }),
            });
            token.part = part.unwrap_or_default().to_owned();
        }
        token
    }

    fn front(&mut self, sector: SectorRef) -> Front {
        let game = self.situation.game;
        let view = self.situation.game.view(Player::First);
        let ground = &view.planet().sectors[sector as usize];
        let cards = game.cards_in(sector.into());
        let is_battle = game.battle_under_way() == Some(sector);
        let printed = |player| {
            (cards.of(player) - self.hidden)
                .into_iter()
                .map(|card| game.matchup().face(card).stat(Stat::Flags))
                .sum()
        };
        let flags = Player::BOTH.map(|player| if is_battle { view.flags(player) } else { printed(player) });
        Front {
            card: self.place_of(
                self.situation
                    .experiment
                    .pool
                    .get(&ground.card)
                    .expect("a matchup is made of its pool's cards"),
            ),
            requirement: if is_battle {
                view.requirement()
            } else {
                ground.requirement.into()
            },
            taken_by: view.taken_by(sector).map(Player::seat),
            is_battle,
            armies: Player::BOTH.map(|player| self.tokens(cards.of(player))),
            flags,
        }
    }
}
