//! Reads games and cards from their rows, combining the bundled layer, the player's layer and the owned counts.

use crate::Error;
use muster_card_data::{Card, CardId, Game, GameId};
use rusqlite::{Row, Transaction};
use serde::de::Error as _;

/// What a row holds, or why it cannot be read.
pub(crate) type Parsed<T> = Result<T, serde_json::Error>;

// A card's bundled row comes before the player's.
const CARDS: &str = "SELECT id, card FROM cards WHERE game = ?1 ORDER BY id, layer";
const OWNED: &str = "SELECT card, printing, copies FROM owned WHERE game = ?1";
const ONE_CARD: &str = "SELECT id, card FROM cards WHERE game = ?1 AND id = ?2 ORDER BY layer";
const ONE_OWNED: &str = "SELECT card, printing, copies FROM owned WHERE game = ?1 AND card = ?2";

/// Reads every game's manifest, the bundled games first.
pub(crate) fn games(transaction: &Transaction) -> Result<Vec<(GameId, Parsed<Game>)>, Error> {
    // A player cannot change a bundled game's manifest, so a copy of one in their layer is only an older release's.
    let sql = "SELECT id, manifest FROM games AS own
        WHERE layer = (SELECT min(layer) FROM games WHERE id = own.id) ORDER BY layer, id";
    let mut statement = transaction.prepare_cached(sql)?;
    let games = statement.query_map([], |row| {
        let manifest = bytes(row, 1)?.unwrap_or_default();
        Ok((GameId::new(text(row, 0)?), serde_json::from_slice(manifest)))
    })?;
    Ok(games.collect::<Result<_, _>>()?)
}

/// Some cards of one game, in order of id.
#[derive(Default)]
pub(crate) struct Loaded {
    pub cards: Vec<Card>,
    pub damaged: Vec<(CardId, serde_json::Error)>,
}

pub(crate) fn all_cards(transaction: &Transaction, game: &GameId) -> Result<Loaded, Error> {
    load(transaction, CARDS, OWNED, &[game.as_str()])
}

/// Loads one card. The result is empty if there is no such card.
pub(crate) fn one_card(transaction: &Transaction, game: &GameId, id: &CardId) -> Result<Loaded, Error> {
    load(transaction, ONE_CARD, ONE_OWNED, &[game.as_str(), id.as_str()])
}

fn load(transaction: &Transaction, cards: &str, owned: &str, parameters: &[&str]) -> Result<Loaded, Error> {
    let mut loaded = Loaded::default();
    let mut statement = transaction.prepare_cached(cards)?;
    let mut rows = statement.query(rusqlite::params_from_iter(parameters))?;
    while let Some(row) = rows.next()? {
        let id = CardId::new(text(row, 0)?);
        // The player's row hides the bundled one, even if it is empty or damaged.
        loaded.cards.pop_if(|card| card.id == id);
        loaded.damaged.pop_if(|(damaged, _)| *damaged == id);
        match bytes(row, 1)?.map(|json| parse_card(json, &id)) {
            Some(Ok(card)) => loaded.cards.push(card),
            Some(Err(cause)) => loaded.damaged.push((id, cause)),
            None => {}
        }
    }
    loaded.cards.shrink_to_fit();

    let mut statement = transaction.prepare_cached(owned)?;
    let mut rows = statement.query(rusqlite::params_from_iter(parameters))?;
    while let Some(row) = rows.next()? {
        let id = CardId::new(text(row, 0)?);
        let printing = text(row, 1)?;
        let Ok(place) = loaded.cards.binary_search_by(|card| card.id.cmp(&id)) else {
            continue;
        };
        for own in loaded.cards[place]
            .printings
            .iter_mut()
            .filter(|own| own.id.as_str() == printing)
        {
            own.owned = row.get(2)?;
        }
    }
    Ok(loaded)
}

fn parse_card(json: &[u8], id: &CardId) -> Parsed<Card> {
    let card: Card = serde_json::from_str(str::from_utf8(json).map_err(serde_json::Error::custom)?)?;
    if card.id != *id {
        return Err(serde_json::Error::custom(format!(
            "the row of the card {id} holds the card {}",
            card.id
        )));
    }
    Ok(card)
}

/// Reads a column as bytes, because damaged text may not be UTF-8.
fn bytes<'a>(row: &'a Row, column: usize) -> rusqlite::Result<Option<&'a [u8]>> {
    Ok(row.get_ref(column)?.as_bytes_or_null()?)
}

fn text(row: &Row, column: usize) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(bytes(row, column)?.unwrap_or_default()).into_owned())
}
