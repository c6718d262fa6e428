//! Parses comparisons of numbers: "3 or less", "greater than its speed".

use super::*;

impl Cursor<'_, '_> {
    pub(super) fn more_or_less(&mut self) -> Option<Comparison> {
        self.pick(&[
            ("more|greater|higher", Comparison::More),
            ("less|fewer|lower", Comparison::Less),
        ])
    }

    pub(super) fn or_more(&mut self) -> Option<Comparison> {
        self.pick(&[
            ("+", Comparison::AtLeast),
            ("or more|greater|higher|better|above|over|later", Comparison::AtLeast),
            ("or less|fewer|lower|worse|below|under|earlier", Comparison::AtMost),
        ])
    }

    /// Reads words such as `3`, `3 or less`, `4+`, `at least X`, `greater than this unit's speed`.
    pub(super) fn comparison(&mut self) -> Option<(Comparison, Amount)> {
        let leading = self.pick(&[
            ("at least", Comparison::AtLeast),
            ("at most", Comparison::AtMost),
            ("no more|greater|higher than", Comparison::AtMost),
            ("no less|fewer|lower than", Comparison::AtLeast),
            ("equal to or more|greater|higher than", Comparison::AtLeast),
            ("equal to or less|lower than", Comparison::AtMost),
            ("more|greater|higher than or equal to", Comparison::AtLeast),
            ("less|lower than or equal to", Comparison::AtMost),
            ("more|greater|higher than", Comparison::More),
            ("less|fewer|lower than", Comparison::Less),
            ("above|over", Comparison::More),
            ("below|under", Comparison::Less),
            ("equal to", Comparison::Equal),
            ("that|which? match|matching", Comparison::Equal),
            ("the same as", Comparison::Equal),
            ("exactly|=", Comparison::Equal),
            ("> =", Comparison::AtLeast),
            ("< =", Comparison::AtMost),
            ("≥", Comparison::AtLeast),
            ("≤", Comparison::AtMost),
            (">", Comparison::More),
            ("<", Comparison::Less),
        ]);
        let amount = self.value_without_roll()?;
        Some((leading.or_else(|| self.or_more()).unwrap_or(Comparison::Equal), amount))
    }

    /// A comparison before a noun, where "no" is none and "a" is at least one.
    pub(super) fn how_many(&mut self) -> Option<(Comparison, Amount)> {
        if self.eat("a|any") {
            return Some((Comparison::AtLeast, Amount::fixed(1)));
        }
        self.attempt(Self::comparison)
            .or_else(|| self.need("no more?").map(|()| (Comparison::Equal, Amount::fixed(0))))
    }
}
