//! Preserves what an OCTGN card holds besides its plain values: rich text, its size and its other faces.
//!
//! These are kept in one cell of the printing, as a `<card>` element that holds nothing else.

use crate::xml::{self, Xml, attribute, children, escape};
use roxmltree::Node;

/// The cell for a card of a set. It is empty if the card is plain.
pub(super) fn of(card: Node) -> String {
    let mut rich: Vec<Node> = children(card, "property")
        .filter(|property| is_rich(*property))
        .collect();
    rich.sort_by_key(|property| attribute(*property, "name"));
    let inside: String = rich
        .into_iter()
        .chain(children(card, "alternate"))
        .map(element)
        .collect();
    let size = size(card);
    if inside.is_empty() && size.is_empty() {
        String::new()
    } else {
        format!("<card{size}>{inside}</card>")
    }
}

/// A cell, ready to be written into a set. Anybody may have edited it, so it is parsed and written afresh.
#[derive(Default)]
pub(super) struct Markup {
    /// The attribute with a space before it, or nothing.
    pub size: String,
    pub properties: Vec<RichProperty>,
    pub alternates: Vec<String>,
}

pub(super) struct RichProperty {
    pub name: String,
    pub plain: String,
    pub element: String,
}

impl Markup {
    pub fn read(cell: &str) -> Option<Self> {
        let xml = Xml::parse(cell).ok()?;
        let card = xml.document.root_element();
        let property = |property| RichProperty {
            name: attribute(property, "name").to_owned(),
            plain: xml::text(property),
            element: element(property),
        };
        Some(Self {
            size: size(card),
            properties: children(card, "property").map(property).collect(),
            alternates: children(card, "alternate").map(element).collect(),
        })
    }
}

fn is_rich(property: Node) -> bool {
    attribute(property, "value").is_empty() && property.children().any(|child| child.is_element())
}

fn size(card: Node) -> String {
    match attribute(card, "size") {
        "" => String::new(),
        size => format!(" size=\"{}\"", escape(size)),
    }
}

fn element(node: Node) -> String {
    let tag = node.tag_name().name();
    let mut text = format!("<{tag}");
    for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
        text += &format!(" {}=\"{}\"", attribute.name(), escape(attribute.value()));
    }
    let mut inside = String::new();
    for child in node.children() {
        if child.is_element() {
            inside += &element(child);
        } else if child.is_text() && !xml::is(node, "alternate") {
            inside += &escape(child.text().unwrap_or_default());
        }
    }
    if inside.is_empty() {
        format!("{text} />")
    } else {
        format!("{text}>{inside}</{tag}>")
    }
}
