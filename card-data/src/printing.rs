//! One printing of a card, and how other programs name it.

use crate::{
    Card, Value, id_type,
    text::{field_key, fold},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use uuid::Uuid;

id_type!(
    /// Identifies a printing within its card.
    PrintingId
);

/// The values that say which printing this is.
pub(crate) const IDENTIFYING_KEYS: [&str; 4] = ["guid", "set", "number", "imagefile"];
/// The ids that Muster makes up for other programs start like this, so that they are not taken for a source's own.
const DERIVED_GUID: &str = "6d757374";
const DERIVED_IMAGE: &str = "muster_";

/// One edition of a card, such as number 12 of the base set, with the copies of it that the player owns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Printing {
    pub id: PrintingId,
    /// Set, number and rarity, and the columns that the game does not declare, under their own headers.
    pub values: BTreeMap<String, Value>,
    /// Copies in the player's collection.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub owned: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

impl Default for Printing {
    /// Makes a printing that belongs to no card yet.
    fn default() -> Self {
        Self {
            id: PrintingId::new(""),
            values: BTreeMap::new(),
            owned: 0,
        }
    }
}

impl Printing {
    pub const MAX_OWNED: u32 = 9_999;

    /// A printing as a deck file describes it. Empty values are left out.
    pub fn described<'a>(values: impl IntoIterator<Item = (&'a str, &'a str)>) -> Option<Self> {
        let values = values.into_iter().filter(|(_, text)| !text.trim().is_empty());
        let values: BTreeMap<_, _> = values
            .map(|(key, text)| (key.to_owned(), Value::Text(text.trim().to_owned())))
            .collect();
        if values.is_empty() {
            None
        } else {
            Some(Self {
                values,
                ..Self::default()
            })
        }
    }

    /// A value and the header that it is kept under, however `header` is spelt.
    pub(crate) fn entry(&self, header: &str) -> Option<(&String, &Value)> {
        self.values.get_key_value(header).or_else(|| {
            let key = field_key(header);
            self.values
                .iter()
                .find(|(known, _)| known.len() >= key.len() && field_key(known) == key)
        })
    }

    pub fn text(&self, header: &str) -> Option<&str> {
        match self.entry(header)? {
            (_, Value::Text(text)) => Some(text),
            _ => None,
        }
    }

    /// Returns the set and number, such as `Base Set 12`. It is empty if the printing has neither.
    pub fn label(&self) -> String {
        ["set", "number"]
            .into_iter()
            .filter_map(|key| self.text(key))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Returns the text under `key` in the form in which it is compared.
    pub(crate) fn comparable_text(&self, key: &str) -> Option<String> {
        let text = self.text(key)?;
        Some(fold(if key == "number" { bare_number(text) } else { text }))
    }

    /// Whether both printings have the same value for `key`. Returns `None` if either has no value for it.
    pub(crate) fn agrees_on(&self, other: &Self, key: &str) -> Option<bool> {
        Some(self.comparable_text(key)? == other.comparable_text(key)?)
    }

    pub(crate) fn has_identifying_value(&self) -> bool {
        IDENTIFYING_KEYS.iter().any(|key| self.text(key).is_some())
    }

    /// Whether no identifying value shows them to be different printings.
    pub(crate) fn could_be(&self, other: &Self) -> bool {
        IDENTIFYING_KEYS
            .iter()
            .all(|key| self.agrees_on(other, key) != Some(false))
    }

    /// Whether they are surely the same printing: by their GUID, or by their set with their image file or number.
    pub(crate) fn is_surely_same_as(&self, other: &Self) -> bool {
        let in_set = |key| self.agrees_on(other, "set") != Some(false) && self.agrees_on(other, key) == Some(true);
        self.agrees_on(other, "guid")
            .unwrap_or_else(|| in_set("imagefile") || in_set("number") && self.could_be(other))
    }

    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        other.values.keys().all(|key| self.agrees_on(other, key) != Some(false))
    }

    /// Returns its id in OCTGN: the one that it was imported with, or else one derived from its own ids.
    pub fn guid(&self, card: &Card) -> String {
        let own = self.text("guid").filter(|guid| Uuid::try_parse(guid).is_ok());
        own.map_or_else(
            || derived_guid(&format!("{}/{}/{}", card.game, card.id, self.id)),
            str::to_owned,
        )
    }

    /// Returns its image file in Lackey: the one that it was imported with, or else one derived from its own ids.
    pub fn image_file(&self, card: &Card) -> String {
        self.text("imagefile")
            .map_or_else(|| format!("{DERIVED_IMAGE}{}_{}", card.id, self.id), str::to_owned)
    }

    /// Whether a deck file's description means this printing of `card`.
    pub(crate) fn matches_description(&self, card: &Card, described: &Self) -> bool {
        match (described.text("guid"), described.text("imagefile")) {
            (Some(guid), _) => self.guid(card).eq_ignore_ascii_case(guid),
            (_, Some(image)) => {
                self.agrees_on(described, "set") != Some(false) && self.image_file(card).eq_ignore_ascii_case(image)
            }
            _ => described
                .values
                .keys()
                .all(|key| self.agrees_on(described, key) == Some(true)),
        }
    }
}

/// Strips the padding and the set's size from a collector's number, so that `#012` and `12/204` both give `12`.
fn bare_number(number: &str) -> &str {
    let is_size = |size: &str| size.len() > 1 && size.bytes().all(|byte| byte.is_ascii_digit());
    let own = number
        .split_once('/')
        .filter(|(_, size)| is_size(size))
        .map_or(number, |(own, _)| own);
    own.trim_start_matches(['#', '0'])
}

/// A GUID that is always the same for `name`.
pub fn derived_guid(name: &str) -> String {
    let guid = Uuid::new_v5(&Uuid::NAMESPACE_OID, name.as_bytes()).to_string();
    format!("{DERIVED_GUID}{}", &guid[DERIVED_GUID.len()..])
}

/// Whether Muster made this GUID or image file name up.
pub fn is_derived_id(id: &str) -> bool {
    id.starts_with(DERIVED_GUID) && Uuid::try_parse(id).is_ok() || id.starts_with(DERIVED_IMAGE)
}
