//! Named values, which are written like the query of a URL.

use muster_model::Failure;
use std::{collections::BTreeMap, fmt, str::FromStr};

#[derive(Clone, Debug, Default)]
pub struct Fields(pub BTreeMap<String, String>);

impl Fields {
    pub fn read(text: &str) -> Self {
        Self(form_urlencoded::parse(text.as_bytes()).into_owned().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// It is empty if there is no such field.
    pub fn text(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        !self.text(name).is_empty()
    }

    /// It is `None` if the field is missing, empty or not a `T`.
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        Some(self.text(name)).filter(|text| !text.is_empty())?.parse().ok()
    }

    /// A number that the player has typed.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<T, Failure> {
        let text = self.text(name).trim();
        text.parse()
            .map_err(|_| Failure::bad_input(format!("“{text}” is not a number that can be used here")))
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.0.insert(name.to_owned(), value.to_string());
        self
    }

    /// With `None`, the field is left out.
    pub fn with_some(mut self, name: &str, value: Option<impl ToString>) -> Self {
        self.0.remove(name);
        value.into_iter().fold(self, |fields, value| fields.with(name, value))
    }

    /// These fields, with those of `other` in place of any of the same name.
    pub fn under(mut self, other: &Self) -> Self {
        self.0.extend(other.0.clone());
        self
    }

    /// The URL of `path` with these fields as its query.
    pub fn at(&self, path: &str) -> String {
        if self.is_empty() {
            path.to_owned()
        } else {
            format!("{path}?{self}")
        }
    }
}

/// Makes fields that hold one value.
pub fn field(name: &str, value: impl ToString) -> Fields {
    Fields::default().with(name, value)
}

impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &form_urlencoded::Serializer::new(String::new())
                .extend_pairs(&self.0)
                .finish(),
        )
    }
}
