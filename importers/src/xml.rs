//! Reading and writing XML.

use crate::{
    ReadError,
    file::line_of,
    limits::{MAX_CELLS, MAX_COLUMNS, MAX_DEPTH, too_many},
};
use quick_xml::events::Event;
use roxmltree::{Document, Node};

pub(crate) fn is_xml(text: &str) -> bool {
    text.trim_start()
        .strip_prefix('<')
        .is_some_and(|tag| tag.starts_with(|first: char| first.is_alphabetic() || "?!".contains(first)))
}

/// A parsed file, which can say on which line a node is.
pub(crate) struct Xml<'a> {
    pub document: Document<'a>,
    line_ends: Vec<usize>,
    skipped_lines: u64,
}

impl<'a> Xml<'a> {
    pub fn parse(whole: &'a str) -> Result<Self, ReadError> {
        let text = whole.trim_start();
        let skipped_lines = line_of(whole, whole.len() - text.len()) - 1;
        check_size(whole)?;
        let malformed = |error: roxmltree::Error| {
            ReadError::at(
                skipped_lines + u64::from(error.pos().row),
                format!("the XML is not well formed: {error}"),
            )
        };
        Ok(Self {
            document: Document::parse(text).map_err(malformed)?,
            line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
            skipped_lines,
        })
    }

    pub fn line(&self, node: Node) -> u64 {
        self.skipped_lines + 1 + self.line_ends.partition_point(|&end| end < node.range().start) as u64
    }
}

/// Refuses XML that would cost too much to parse. The parser recurses, sets memory aside for every `<` and `=`, and
/// compares each attribute with all the others.
fn check_size(text: &str) -> Result<(), ReadError> {
    if text
        .bytes()
        .filter(|byte| matches!(byte, b'<' | b'=' | b'\n'))
        .nth(2 * MAX_CELLS)
        .is_some()
    {
        return Err(too_many(2 * MAX_CELLS, "tags, attributes and lines"));
    }
    let mut reader = quick_xml::Reader::from_str(text);
    let mut depth = 0_usize;
    reader.config_mut().expand_empty_elements = true;
    let fault = |at: u64, message: String| Err(ReadError::at(line_of(text, text.len().min(at as usize)), message));
    loop {
        let at = reader.buffer_position();
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                return fault(at, format!("the XML nests more than {MAX_DEPTH} deep"));
            }
            Ok(Event::Start(tag)) if tag.attributes().with_checks(false).nth(MAX_COLUMNS).is_some() => {
                return fault(at, format!("an XML tag has {MAX_COLUMNS} attributes at most"));
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            Err(error) => return fault(reader.error_position(), format!("the XML is not well formed: {error}")),
        }
    }
}

pub(crate) fn is(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

pub(crate) fn children<'a, 'input>(node: Node<'a, 'input>, name: &'a str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| is(*child, name))
}

/// An attribute's value, trimmed, or nothing.
pub(crate) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    node.attributes()
        .find(|attribute| attribute.name().eq_ignore_ascii_case(name))
        .map_or("", |attribute| attribute.value().trim())
}

/// All the text inside a node, whatever markup is mixed in.
pub(crate) fn text(node: Node) -> String {
    node.descendants()
        .filter(Node::is_text)
        .filter_map(|part| part.text())
        .collect::<String>()
        .trim()
        .to_owned()
}

pub(crate) fn child_text(node: Node, name: &str) -> String {
    children(node, name).next().map(text).unwrap_or_default()
}

/// Escapes text so that it is safe both between tags and in a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' => escaped += "&#10;",
            '\t' => escaped += "&#9;",
            '\0'..'\u{20}' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            other => escaped.push(other),
        }
    }
    escaped
}
