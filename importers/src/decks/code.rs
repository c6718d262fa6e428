//! Deck codes, which share a whole deck as one word: `muster1.`, then zlib-compressed JSON in URL-safe Base64.

use super::MAX_BYTES;
use crate::{CardFormat, File, ReadError, write_cards};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{
    Compression,
    read::{ZlibDecoder, ZlibEncoder},
};
use muster_card_data::{Card, Deck, GameId, Pool};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::io::Read;

/// A deck that is shared as one word of text, with any of its cards that did not come with Muster.
#[derive(Debug, Serialize, Deserialize)]
pub struct DeckCode {
    pub(super) deck: Value,
    /// A card table of the deck's cards that did not come with Muster.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    cards: Value,
}

impl DeckCode {
    pub fn write(pool: &Pool, deck: &Deck, carried: &[Card]) -> String {
        let table = (!carried.is_empty()).then(|| write_cards(pool.game(), carried, CardFormat::Json, false));
        let cards = table
            .and_then(|table| serde_json::from_str(&table).ok())
            .unwrap_or_default();
        let json = serde_json::to_vec(&Self {
            deck: super::json::value(pool, deck),
            cards,
        })
        .expect("it is plain data");
        let mut packed = Vec::new();
        ZlibEncoder::new(&*json, Compression::best())
            .read_to_end(&mut packed)
            .expect("packing in memory cannot fail");
        format!("muster1.{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
    }

    /// Reads a code, or a link that has one, even if a mail program has broken it into lines. Returns `None` for any
    /// other text.
    pub fn read(text: &str) -> Option<Result<Self, ReadError>> {
        pattern!(START = r"^\s*(?:https?://[^#\s]*#)?muster([0-9]+)\.");
        let parts = START.captures(&text[..START.find(text)?.end()])?;
        if &parts[1] != "1" {
            return Some(Err(ReadError::whole(
                "this deck code was made by a newer Muster; upgrade to open it",
            )));
        }
        Some(Self::unpack(&text[parts[0].len()..]))
    }

    fn unpack(base64: &str) -> Result<Self, ReadError> {
        let damaged = || ReadError::whole("this deck code is damaged or cut short; ask for it again");
        let packed = BASE64_URL_SAFE_NO_PAD.decode(base64.split_whitespace().collect::<String>());
        let packed = packed.map_err(|_| damaged())?;
        let mut json = Vec::new();
        ZlibDecoder::new(&*packed)
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut json)
            .map_err(|_| damaged())?;
        if json.len() > MAX_BYTES {
            return Err(ReadError::whole(format!(
                "this deck code unpacks to more than {} MB",
                MAX_BYTES >> 20
            )));
        }
        let json = String::from_utf8(json).map_err(|_| damaged())?;
        crate::json::check_size(&json)?;
        serde_json::from_str::<Self>(&json)
            .ok()
            .filter(|code| code.deck["game"].is_string())
            .ok_or_else(damaged)
    }

    pub fn game(&self) -> GameId {
        GameId::new(self.deck["game"].as_str().unwrap_or_default())
    }

    /// Returns the game's name, if the code carries the manifest of a player's own game.
    pub fn game_name(&self) -> Option<&str> {
        self.cards["manifest"]["name"].as_str()
    }

    /// The cards that it carries, as a file to import.
    pub fn cards(&self) -> Option<File> {
        (!self.cards.is_null()).then(|| File::new("the cards of a shared deck", self.cards.to_string()))
    }
}
