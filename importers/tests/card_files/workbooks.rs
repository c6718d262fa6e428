use super::{assert_refused, notices, places};
use crate::{common::*, zipped};

/// A cell is text, unless it is written as XML.
type Rows<'a> = &'a [&'a [&'a str]];

fn laid_out(rows: Rows, row_tag: &str, text_cell: fn(&str) -> String) -> String {
    let cell = |text: &&str| {
        if text.starts_with('<') {
            text.to_string()
        } else {
            text_cell(text)
        }
    };
    rows.iter()
        .map(|row| format!("<{row_tag}>{}</{row_tag}>", row.iter().map(cell).collect::<String>()))
        .collect()
}

/// With a hidden sheet called Drafts.
pub fn ods(rows: Rows) -> Vec<u8> {
    let sheet = |rows| {
        laid_out(rows, "table-row", |text| {
            format!("<table-cell><p>{text}</p></table-cell>")
        })
    };
    let content = format!(
        "<document><style:style style:name='ta2'><style:table-properties table:display='false'/></style:style>
        <table name='Cards'>{}</table><table name='Drafts' style-name='ta2'>{}</table></document>",
        sheet(rows),
        sheet(&[&["Name"], &["Scrapped Idea"]])
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", &content),
    ])
}

/// Likewise. Style 1 is a date.
fn xlsx(rows: Rows, after: &str) -> Vec<u8> {
    let sheet = |rows, after| {
        let rows = laid_out(rows, "row", |text| {
            format!("<c t='inlineStr'><is><t>{text}</t></is></c>")
        });
        format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>")
    };
    let relation = |id: &str, kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!("<Relationship Id='{id}' Type='{kind}' Target='{target}'/>")
    };
    let sheets = relation("a", "worksheet", "worksheets/a.xml") + &relation("b", "worksheet", "worksheets/b.xml");
    zipped(&[
        (
            "_rels/.rels",
            &format!(
                "<Relationships>{}</Relationships>",
                relation("a", "officeDocument", "xl/workbook.xml")
            ),
        ),
        (
            "xl/workbook.xml",
            "<workbook><sheets><sheet name='Cards' r:id='a'/><sheet name='Drafts' state='hidden' r:id='b'/></sheets></workbook>",
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &format!("<Relationships>{sheets}</Relationships>"),
        ),
        (
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='16'/></cellXfs></styleSheet>",
        ),
        ("xl/worksheets/a.xml", &sheet(rows, after)),
        ("xl/worksheets/b.xml", &sheet(&[&["Name"], &["Scrapped Idea"]], "")),
    ])
}

#[test]
fn a_hidden_sheet_is_passed_over_and_named() {
    let rows: Rows = &[&["Name"], &["Imp"]];
    for workbook in [xlsx(rows, ""), ods(rows)] {
        assert_eq!(places(&import(&own_game(), workbook.clone())), ["Imp: "]);
        assert_eq!(
            notices(workbook),
            ["cards: the sheet Drafts is hidden, and was passed over"]
        );
    }
}

#[test]
fn a_cell_that_is_merged_down_gives_its_value_to_each_row() {
    let merge = "<mergeCells><mergeCell ref='B2:B3'/></mergeCells>";
    let spanning = "<table-cell number-rows-spanned='2'><p>FEN</p></table-cell>";
    for workbook in [
        xlsx(&[&["Name", "Set"], &["Imp", "FEN"], &["Monk"], &["Wind"]], merge),
        ods(&[
            &["Name", "Set"],
            &["Imp", spanning],
            &["Monk", "<covered-table-cell/>"],
            &["Wind"],
        ]),
    ] {
        assert_eq!(
            places(&import(&own_game(), workbook)),
            ["Imp: FEN", "Monk: FEN", "Wind: "]
        );
    }
}

#[test]
fn a_drawing_or_a_comment_is_no_part_of_a_cell() {
    for tag in ["draw:frame", "draw:rect", "draw:g", "office:annotation"] {
        let cell =
            format!("<table-cell><{tag}><text:p>check the art</text:p></{tag}><text:p>Imp</text:p></table-cell>");
        assert_eq!(places(&import(&own_game(), ods(&[&["Name"], &[&cell]]))), ["Imp: "]);
    }
}

#[test]
fn a_date_is_refused_unless_its_column_is_for_dates() {
    let workbooks = |header| {
        [
            xlsx(&[&["Name", header], &["Imp", "<c s='1'><v>45669</v></c>"]], ""),
            ods(&[&["Name", header], &["Imp", "<table-cell date-value='2025-01-12'/>"]]),
        ]
    };
    for workbook in workbooks("Number") {
        assert_refused(workbook, 2, "the spreadsheet made a date of the number");
    }
    for workbook in workbooks("P/T") {
        assert_refused(workbook, 2, "made a date");
    }
    for workbook in workbooks("Released") {
        assert_eq!(
            import(&own_game(), workbook).cards()[0].text("released"),
            Some("2025-01-12")
        );
    }
    for cell in ["12-Jan", "Jan-12", "2025-01-12", "1/12/2025"] {
        assert_refused(format!("Name,Number\nImp,{cell}"), 2, "made a date of the number");
    }
    assert_refused("Name,Number\nImp,1.00E+05", 2, "power of ten");
    assert_eq!(
        places(&import(&own_game(), "Name,Number\nA,1-12\nB,MAR-12\nC,1.20E+01")),
        ["A: 1-12", "B: MAR-12", "C: 12"]
    );
}

#[test]
fn an_error_value_makes_a_bad_row() {
    for error in ["Err:509", "#SPILL!", "#WERT!", "########"] {
        assert_refused(format!("name,ability\nImp,{error}"), 2, "took the text for a formula");
    }
    assert_refused(
        ods(&[
            &["Name", "Cost"],
            &["Imp", "<table-cell value='0'><p>Err:502</p></table-cell>"],
        ]),
        2,
        "Err:502",
    );
    assert_refused(
        xlsx(&[&["Name", "Cost"], &["Imp", "<c t='e'><v>#CALC!</v></c>"]], ""),
        2,
        "#CALC!",
    );
}
