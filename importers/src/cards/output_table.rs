//! Cards laid out as rows of text, which the writer of each format starts from.

/// One row for each printing. Every row has a cell for every header.
pub(super) struct OutputTable {
    pub headers: Vec<String>,
    pub rows: Vec<Vec<String>>,
}
