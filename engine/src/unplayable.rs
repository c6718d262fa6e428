//! The error for decks that cannot be played yet.

/// Everything that must be put right before the decks can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot play yet:\n  {}", .0.join("\n  "))]
pub struct Unplayable(pub(crate) Vec<String>);

impl Unplayable {
    pub(crate) fn because(fault: impl Into<String>) -> Self {
        Self(vec![fault.into()])
    }

    /// Refuses if there is any fault.
    pub(crate) fn if_any(faults: Vec<String>) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }

    /// Refuses with each fault whose check is true, if any is.
    pub(crate) fn of(checks: impl IntoIterator<Item = (bool, String)>) -> Result<(), Self> {
        Self::if_any(
            checks
                .into_iter()
                .filter(|(is_found, _)| *is_found)
                .map(|(_, fault)| fault)
                .collect(),
        )
    }

    pub fn faults(&self) -> &[String] {
        &self.0
    }
}
