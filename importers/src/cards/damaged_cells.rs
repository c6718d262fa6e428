//! Detects cells that a spreadsheet program has damaged, by turning what was typed into an error, a date or a rounded
//! number.

use super::headers;
use muster_card_data::{Game, text::whole_number};
use std::collections::{BTreeMap, BTreeSet};

/// The error values of Excel, LibreOffice and Google Sheets, and the commonest ones in German, French, Spanish and
/// Italian.
const ERRORS: &str = "#NAME? #VALUE! #REF! #N/A #DIV/0! #ERROR! #NUM! #NULL! #SPILL! #CALC! #FIELD! #BLOCKED! \
    #CONNECT! #BUSY! #UNKNOWN! #PYTHON! #EXTERNAL! #TIMEOUT! #GETTING_DATA #DATA! #FMT! #NV #WERT! #BEZUG! #ZAHL! \
    #NOM? #VALEUR! #NOMBRE! #¿NOMBRE? #¡VALOR! #¡REF! #¡DIV/0! #¡NUM! #N/D #NOME? #VALORE! #RIF!";

pub(super) fn is_error(cell: &str) -> bool {
    if cell.starts_with('#') {
        // A column that is too narrow shows only hashes, and a paste keeps them.
        return ERRORS.split(' ').any(|error| error == cell) || cell.len() > 4 && cell.bytes().all(|byte| byte == b'#');
    }
    let code = ["Err:", "Err :", "Fehler:"]
        .iter()
        .find_map(|start| cell.strip_prefix(start));
    code.is_some_and(|code| code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The cells that a workbook holds as dates or times, by column and then by line.
pub(super) type Dates = BTreeMap<usize, BTreeMap<u64, String>>;

/// Checks the cells of one column for such damage.
pub(super) struct ColumnCheck<'a> {
    key: &'a str,
    /// Whether a date here must have been typed as something else.
    refuses_dates: bool,
    dates: Option<&'a BTreeMap<u64, String>>,
}

impl<'a> ColumnCheck<'a> {
    pub fn new(game: &Game, key: &'a str, dates: Option<&'a BTreeMap<u64, String>>) -> Self {
        // A spreadsheet gives this year to all that it mistakes for a day and a month.
        let years: BTreeSet<_> = dates
            .into_iter()
            .flat_map(BTreeMap::values)
            .map(|date| date.get(..4))
            .collect();
        let is_gameplay_field = game.field(key).is_some_and(|field| !field.per_printing);
        let refuses_dates = matches!(key, "name" | "number" | "owned")
            || (is_gameplay_field || key == "set") && !headers::is_for_dates(key) && years.len() < 2;
        Self {
            key,
            refuses_dates,
            dates,
        }
    }

    pub fn fault(&self, line: u64, cell: &str) -> Option<String> {
        let key = self.key;
        let cause = if key.is_empty() {
            return None;
        } else if is_error(cell) {
            "took the text for a formula"
        } else if self.refuses_dates && self.is_date(line, cell) {
            if key == "number" {
                "made a date of the number"
            } else {
                "made a date or a time of what was typed"
            }
        } else if key == "number" && is_rounded(cell) {
            "rounded the number, or took its E for a power of ten"
        } else {
            return None;
        };
        Some(format!(
            "{key} is {cell}: the spreadsheet {cause}. Type it again after an apostrophe"
        ))
    }

    /// In a text file, only the look of a cell can tell.
    fn is_date(&self, line: u64, cell: &str) -> bool {
        pattern!(DAY_AND_MONTH = r"^[0-9]{1,2}(-|\. )(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)$");
        pattern!(
            WITH_YEAR = r"(?x)^( (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)-[0-9]{2}
                | 20[0-9]{2}-[01][0-9]-[0-3][0-9] (\ 00:00:00)?
                | [0-3]?[0-9][/.][0-3]?[0-9][/.]20[0-9]{2} )$"
        );
        self.dates.is_some_and(|dates| dates.contains_key(&line))
            || matches!(cell.as_bytes(), [b'0'..=b'9', .., b'A'..=b'S', _, _]) && DAY_AND_MONTH.is_match(cell)
            || self.key == "number" && cell.len() > 5 && WITH_YEAR.is_match(cell)
    }
}

/// `1.20E+01` is just 12, but `1.00E+05` was typed as 1E5, and `1.23E+11` has lost digits.
fn is_rounded(cell: &str) -> bool {
    cell.contains("E+")
        && cell.replace(',', ".").parse::<f64>().is_ok()
        && whole_number(cell).is_none_or(|number| number >= 1_000)
}
