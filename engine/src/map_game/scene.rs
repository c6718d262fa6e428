//! A game on a map as one viewer may see it, with all that a page needs to draw it.

use crate::log::Seat;
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MapScene {
    /// Such as `Round 2 of 6 · Mobilization`.
    pub stage: String,
    pub map: Drawing,
    pub parties: Vec<Party>,
    pub chart: Chart,
    /// Only those that the viewer may read.
    pub sheets: Vec<Sheet>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Drawing {
    pub spaces: Vec<ShownSpace>,
    pub routes: Vec<Route>,
    /// The names of the groups of spaces.
    pub regions: Vec<String>,
    /// Whether the left and right edges are joined.
    pub wraps: bool,
    /// What the symbols mean, and where the map's values come from.
    pub key: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ShownSpace {
    pub name: String,
    /// Across and down. Neighbours lie about 100 apart.
    pub at: [i32; 2],
    pub shape: Shape,
    /// Its place in [`Drawing::regions`].
    pub region: Option<usize>,
    /// The party that controls it, by its place in [`MapScene::parties`].
    pub holder: Option<usize>,
    /// The few signs that are written under it.
    pub symbols: String,
    /// The same in words.
    pub notes: Vec<String>,
    pub forces: Vec<ShownForce>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    #[default]
    Land,
    /// A sea zone or an orbit.
    Open,
    /// Nothing can enter it.
    Closed,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownForce {
    pub party: usize,
    /// Its number of units, as it is written on the map.
    pub count: String,
    /// Such as `2 Infantry and 1 Tank`.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Route {
    /// Places in [`Drawing::spaces`].
    pub ends: [usize; 2],
}

/// A faction or a state.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Party {
    pub name: String,
    /// A letter or two, so that it is never known by its colour alone.
    pub mark: String,
    pub colour: Colour,
    /// How it stands, in a few words.
    pub summary: String,
    /// The seats that play it.
    pub seats: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Red,
    Blue,
    Yellow,
    Purple,
    Green,
    White,
    Black,
    Grey,
}

/// The standings. The first cell of a row names it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Chart {
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

/// What one seat holds and knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sheet {
    pub seat: Seat,
    pub title: String,
    /// The one line of it that is shown beside every question.
    pub summary: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Section {
    pub title: &'static str,
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MapPrompt {
    pub question: String,
    pub notes: Vec<String>,
    /// The space to bring into view.
    pub focus: Option<usize>,
    /// One for each legal action, in order.
    pub choices: Vec<MapChoice>,
    /// What may be typed in answer to this question alone.
    pub writing: Option<Writing>,
    /// Whether the seat's box for written orders can be sent now.
    pub takes_orders: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MapChoice {
    pub text: String,
    /// What it costs, or its odds.
    pub detail: String,
    /// A heading that it shares with similar choices, such as the card that they play.
    pub group: Option<String>,
    /// The spaces to tap for it, in order.
    pub spaces: Vec<usize>,
    /// It declines, or ends a turn.
    pub is_pass: bool,
}

/// A box for typed text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Writing {
    pub label: &'static str,
    pub button: &'static str,
    pub examples: Vec<String>,
}

impl MapChoice {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub(crate) fn pass(text: impl Into<String>) -> Self {
        Self {
            is_pass: true,
            ..Self::new(text)
        }
    }

    pub(crate) fn detail(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }

    pub(crate) fn group(self, group: impl Into<String>) -> Self {
        Self {
            group: Some(group.into()),
            ..self
        }
    }

    pub(crate) fn at<Space: Into<usize>>(self, spaces: impl IntoIterator<Item = Space>) -> Self {
        Self {
            spaces: spaces.into_iter().map(Into::into).collect(),
            ..self
        }
    }
}

/// A chance as a percentage, which is 0% or 100% only if the outcome is certain.
pub(crate) fn percent(chance: f64) -> String {
    const CERTAIN: f64 = 1e-12;
    if (CERTAIN..0.001).contains(&chance) {
        "under 0.1%".to_owned()
    } else if (CERTAIN..0.001).contains(&(1.0 - chance)) {
        "over 99.9%".to_owned()
    } else {
        format!("{:.1}%", 100.0 * chance.abs())
    }
}
