//! Checks that the fields and values which a query names exist in the games that are searched.

use super::{
    fields,
    query::{Invalid, UnknownField, Validator},
    scope::Scope,
    words::stems,
};
use muster_card_data::{
    ability::When,
    text::{field_key, nearest},
};

/// Scryfall's one-letter names for fields, which players may type from habit.
const ABBREVIATIONS: [(&str, &str); 2] = [("t", "type"), ("o", "text")];

impl Scope<'_> {
    pub fn check_field(&self, field: &str) -> Result<(), UnknownField> {
        if self.fields.contains(field) {
            return Ok(());
        }
        Err(match self.likely_field(field) {
            Some(likely) => UnknownField::Misspelt {
                field: field.to_owned(),
                likely: likely.to_owned(),
            },
            None => UnknownField::Unrecognised {
                field: field.to_owned(),
                known: self.fields.iter().copied().map(str::to_owned).collect(),
            },
        })
    }

    /// Returns the field that an unknown name was probably meant to be.
    fn likely_field(&self, written: &str) -> Option<&str> {
        for (short, long) in ABBREVIATIONS {
            if short == written && self.fields.contains(long) {
                return Some(long);
            }
        }
        if written.len() <= 2 {
            return None;
        }
        nearest(written, self.fields.iter().copied(), 1).first().copied()
    }
}

impl Validator for Scope<'_> {
    fn field(&self, written: &str) -> Result<String, Invalid> {
        let american = field_key(written).replace("armour", "armor");
        let key = if self.fields.contains(american.as_str()) {
            american
        } else {
            field_key(written)
        };
        match self.check_field(&key) {
            Ok(()) => Ok(key),
            Err(error @ UnknownField::Misspelt { .. }) => Err(Invalid::MisspeltField(error)),
            Err(error @ UnknownField::Unrecognised { .. }) => Err(Invalid::FieldOrText(error)),
        }
    }

    fn value(&self, field: &str, written: String) -> Result<String, Invalid> {
        if !fields::TRAITS.contains(&field) {
            return Ok(written);
        }
        let Some(allowed) = fields::trait_words(field) else {
            return Ok(written);
        };
        // A player's own table may have a column of the same name, with any values.
        let typed = stems(&written);
        if !typed.is_empty()
            && self
                .with_words(field, &typed, None)
                .is_ok_and(|own| !own.is_disjoint(&self.live))
        {
            return Ok(written);
        }
        if field.ends_with("timing")
            && let Some(timing) = When::named(&written)
        {
            return Ok(timing.word().to_owned());
        }
        match allowed.iter().find(|word| stems(word) == typed) {
            Some(word) => Ok(word.clone()),
            None => Err(Invalid::Value {
                field: field.to_owned(),
                allowed,
                written,
            }),
        }
    }
}
