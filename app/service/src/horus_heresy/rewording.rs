//! Saves a rewording, which is text that the simulator plays in place of a card's printed text.

use crate::{
    Muster, card_in,
    horus_heresy::reading::{Detail, Explainer},
};
use muster_card_data::{Card, GameId, Pool};
use muster_db::Edit;
use muster_model::{
    Failure, FailureKind,
    reading::{Reword, Reworded},
};

impl Muster {
    /// Saves a rewording. Sending the same request twice changes the card only once.
    pub fn reword(&self, request: &Reword) -> Result<Reworded, Failure> {
        let (change, (summary, card)) = self.edit(&GameId::horus_heresy(), |pool| {
            let mut explainer = Explainer::new(pool);
            let card = reworded(pool, &mut explainer, request)?;
            let summary = match card.text(request.place.plays_as_field()) {
                Some(_) => format!("Reworded {}", card.name),
                None => format!("Went back to the printed text of {}", card.name),
            };
            let reading = explainer.card(&card, card.owned(), Detail::Meanings);
            Ok((Edit::new(&summary, pool.game(), vec![card]), (summary, reading)))
        })?;
        Ok(Reworded::new(change, summary, card))
    }
}

fn reworded(pool: &Pool, explainer: &mut Explainer, request: &Reword) -> Result<Card, Failure> {
    let place = request.place;
    let card = card_in(pool, &request.card)?;
    let typed = request.plays_as.trim();
    let plays_as = if card.text(place.field()) == Some(typed) {
        ""
    } else {
        typed
    };
    let cells = vec![(place.plays_as_field().to_owned(), plays_as.to_owned())];
    let edited = card
        .with_values(pool.game(), &card.name, &cells)
        .map_err(|faults| Failure::bad_input(faults.join("\n")))?;

    let played = place.text_of(card).unwrap_or_default();
    if edited != *card && played != request.before {
        let message = "the card's text was changed somewhere else in the meantime; look at it again";
        return Err(Failure::new(FailureKind::Conflict, message));
    }
    let is_repeat = edited == *card && played != request.before;
    let is_removal = plays_as.is_empty() && edited != *card;
    if is_repeat || is_removal {
        return Ok(edited);
    }
    let on_sector = card.kind() == Some("sector");
    let before = explainer.text(played, place, on_sector, Detail::Concerns).misread;
    let after = explainer.text(typed, place, on_sector, Detail::Concerns).misread;
    // A box with two unread sentences may be mended one at a time.
    match after.first() {
        Some(misread) if after.len() >= before.len() => Err(Failure::bad_input(format!(
            "those words are not understood. {}",
            misread.message
        ))),
        _ => Ok(edited),
    }
}
