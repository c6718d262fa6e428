//! The moves that a seat can make, as a numbered list for programs.

use super::{MapMove, Scene, TableMove, TableView};
use muster_engine::playtest::{Area, Move, Place, PlaytestView, ShownSeat};

#[derive(Clone, Debug)]
pub struct ListedChoice {
    pub text: String,
    pub detail: String,
    pub(super) made: TableMove,
}

fn listed(text: String, made: TableMove) -> ListedChoice {
    ListedChoice {
        text,
        detail: String::new(),
        made,
    }
}

impl TableView {
    /// It is empty when it is not this seat's move. At a playtest table it has only the commonest moves.
    pub fn choices(&self) -> Vec<ListedChoice> {
        match &self.scene {
            Scene::Waiting(waiting) if waiting.needs_own_deck => {
                let take = |name: &String| listed(format!("Play {name}"), TableMove::BringDeck(name.clone()));
                waiting.sample_decks.iter().map(take).collect()
            }
            Scene::Waiting(_) => Vec::new(),
            Scene::Ruled(scene) => {
                let choices = scene.tabletop.board.prompt.iter().flat_map(|prompt| &prompt.choices);
                let each = choices.enumerate().map(|(place, choice)| ListedChoice {
                    text: choice.label.clone(),
                    detail: choice.detail.clone(),
                    made: TableMove::Choose(place),
                });
                each.collect()
            }
            Scene::Map(table) => {
                let choices = table.view.prompt.iter().flat_map(|prompt| &prompt.choices);
                let each = choices.enumerate().map(|(place, choice)| ListedChoice {
                    text: choice.text.clone(),
                    detail: choice.detail.clone(),
                    made: TableMove::OnMap(None, MapMove::Choose(place)),
                });
                each.collect()
            }
            Scene::Playtest(view) => {
                let moves = playtest_moves(view, &view.seats[usize::from(self.seat)]).into_iter();
                moves
                    .map(|(text, made)| listed(text, TableMove::Playtest(made)))
                    .collect()
            }
        }
    }
}

fn playtest_moves(view: &PlaytestView, own: &ShownSeat) -> Vec<(String, Move)> {
    let mut moves = Vec::new();
    for (pile, shown) in own.piles().filter(|(_, shown)| shown.size > 0) {
        moves.push((
            format!("Draw a card from {}", shown.title),
            Move::Draw { pile, count: 1 },
        ));
        moves.push((format!("Shuffle {}", shown.title), Move::Shuffle { pile }));
    }
    for shown in own.areas.iter().flat_map(|area| &area.cards) {
        let card = shown.spot;
        let Some(name) = shown.card.map(|place| &view.cards[place].name) else {
            continue;
        };
        if card.place.area == Area::Hand {
            let to = Place {
                area: Area::Front,
                ..card.place
            };
            moves.push((format!("Play {name}"), Move::Put { card, to }));
        }
        if card.place.area.is_in_play() {
            moves.push((format!("Turn {name}"), Move::Turn { card }));
        }
        if card.place.area == Area::Hand || card.place.area.is_in_play() {
            let to = Place {
                seat: shown.owner,
                area: Area::Discard,
            };
            moves.push((format!("Discard {name}"), Move::Put { card, to }));
        }
    }
    moves.push(("Roll a d6".to_owned(), Move::Roll { sides: 6 }));
    moves
}
