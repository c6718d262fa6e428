//! Numbers the cards of a board afresh. The engine's own numbers are places in the deck lists, which would tell a player
//! about cards that they have not seen.

use muster_engine::{
    log::{Edit, Piece},
    table::Board,
};

/// Replaces each card's number with a handle, and returns the numbers by half of their handles. Like a number, a handle
/// is even for the first seat's cards. It holds only for this step of the game.
pub(super) fn renumber(board: &mut Board) -> Vec<Piece> {
    let mut on_table = Vec::new();
    let mut searched = Vec::new();
    for side in &mut board.sides {
        on_table.extend([&mut side.hand, &mut side.fleet, &mut side.discard]);
        searched.push(&mut side.searched);
    }
    on_table.extend(board.fronts.iter_mut().flat_map(|front| &mut front.armies));
    on_table.push(&mut board.table);

    let mut pieces: Vec<Piece> = Vec::new();
    let mut handle_of = |piece: Piece| {
        let place = pieces.iter().position(|known| *known == piece).unwrap_or(pieces.len());
        if place == pieces.len() {
            pieces.push(piece);
        }
        2 * place as Piece + piece % 2
    };
    // A deck that is being searched comes last, so that the other handles do not depend on it.
    for (piece, _) in on_table.into_iter().flatten().filter_map(|token| token.seen.as_mut()) {
        *piece = handle_of(*piece);
    }
    for piece in board
        .prompt
        .iter_mut()
        .flat_map(|prompt| &mut prompt.choices)
        .filter_map(|choice| choice.card.as_mut())
    {
        *piece = handle_of(*piece);
    }
    for (piece, _) in searched.into_iter().flatten().filter_map(|token| token.seen.as_mut()) {
        *piece = handle_of(*piece);
    }
    pieces
}

/// Turns the handle in an edit back into its card's number. It is `None` if no card has that handle.
pub(super) fn with_own_number(mut edit: Edit, pieces: &[Piece]) -> Option<Edit> {
    if let Some(card) = edit.card_mut() {
        *card = *pieces.get(usize::from(*card / 2))?;
    }
    Some(edit)
}
