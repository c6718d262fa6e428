//! A refusal to play.

/// Everything that must be put right before the decks can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot play yet:\n  {}", .0.join("\n  "))]
pub struct Unplayable(pub(crate) Vec<String>);

impl Unplayable {
    pub fn faults(&self) -> &[String] {
        &self.0
    }
}
