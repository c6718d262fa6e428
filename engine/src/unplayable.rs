//! A refusal to play.

/// Everything that must be put right before the decks can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot play yet:\n  {}", .0.join("\n  "))]
pub struct Unplayable(pub(crate) Vec<String>);

impl Unplayable {
    /// A refusal with the faults that are found, if any is.
    pub(crate) fn of(checks: impl IntoIterator<Item = (bool, String)>) -> Result<(), Self> {
        let faults: Vec<String> =
            checks.into_iter().filter(|(is_found, _)| *is_found).map(|(_, fault)| fault).collect();
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }

    pub fn faults(&self) -> &[String] {
        &self.0
    }
}
