//! Finds the cards in a photograph, recognises those that are known, and reads the others.
//!
//! No layout is built in. An [`Example`] is a picture of a card with its true values, and a [`Layout`] is learnt from the
//! examples of one type of card. A [`Scanner`] puts those together with the reading [`Model`] and the game's cards.
//!
//! This crate is internal to Muster.

mod area;
mod finding;
mod flavour;
mod layout;
mod lines;
mod model;
mod numbers;
mod picture;
mod reading;
mod recognising;
mod scanner;
mod symbols;
mod thumbnail;
mod words;

pub use area::Area;
pub use layout::{Example, Layout};
pub use model::Model;
pub use picture::{CardPicture, Photograph};
pub use reading::Reading;
pub use scanner::{Found, Grammar, Scanned, Scanner};
pub use thumbnail::Thumbnail;

/// A card's name and fields as text, by their keys.
pub type Values = std::collections::BTreeMap<String, String>;

/// The key of a card's name among its [`Values`].
pub const NAME: &str = "name";
const TYPE: &str = "type";

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(
        "it is a HEIC picture, which Muster cannot read. Export it as JPEG, or set the camera to “Most Compatible”"
    )]
    Heic,
    #[error("it is not a whole JPEG, PNG or WebP picture ({0}). Save it in one of those formats")]
    NotAPicture(String),
    #[error("it is larger than {} MB or {} megapixels. Send a smaller copy", Photograph::MAX_BYTES >> 20, Photograph::MAX_MEGAPIXELS)]
    TooLarge,
    #[error(
        "no card was found in it. Lay the cards apart on a plain surface, and photograph them whole and from above"
    )]
    NoCard,
    #[error("the reading model cannot be used: {0}")]
    Model(String),
}
