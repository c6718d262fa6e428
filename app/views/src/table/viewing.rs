//! What a player has opened or selected at a table. The browser keeps it, and sends it with each action.

use crate::{
    controls::Button,
    fields::{Fields, field},
};
use muster_engine::log::Seat;
use muster_service::tables::{Looking, Scene, TableView};
use strum::{Display, EnumString};

/// What is open beside the board, in place of the latest lines of the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Panel {
    Log,
    Settings,
    Links,
    Notes,
    ByHand,
    /// The discard piles.
    Piles,
    /// These three are for a game on a map.
    Standings,
    Sheet,
    Key,
    /// The moves by hand have been closed, although an ability waits for them.
    Closed,
}

#[derive(Clone, Debug, Default)]
pub struct Viewing {
    /// The table's step when the page was drawn.
    pub step: Option<u32>,
    /// The last step of the board that the player has been shown.
    pub seen: Option<usize>,
    pub panel: Option<Panel>,
    /// The selected card, by its handle, or by its spot at a playtest table.
    pub card: Option<String>,
    pub wants_hint: bool,
    pub is_searching: bool,
    pub shows_all: bool,
    /// Where people share a screen, the one who last said that they are looking.
    pub seated: Option<Seat>,
    /// Which of the server's URLs the seats' links use.
    pub host: usize,
    /// On a map, the spaces that have been tapped and the group of choices that has been opened.
    pub spaces: Vec<usize>,
    pub group: Option<String>,
    /// The team at which a game master looks.
    pub team: Option<Seat>,
}

impl Viewing {
    pub fn read(fields: &Fields) -> Self {
        Self {
            step: fields.get("step"),
            seen: fields.get("seen"),
            panel: fields.get("panel"),
            card: fields.get("card"),
            wants_hint: fields.has("hint"),
            is_searching: fields.has("search"),
            shows_all: fields.has("all"),
            seated: fields.get("seated"),
            host: fields.get("host").unwrap_or(0),
            spaces: fields
                .text("spaces")
                .split('-')
                .filter_map(|space| space.parse().ok())
                .take(2)
                .collect(),
            group: fields.get("group"),
            team: fields.get("team"),
        }
    }

    pub fn fields(&self) -> Fields {
        field("host", self.host)
            .with_some("step", self.step)
            .with_some("seen", self.seen)
            .with_some("panel", self.panel)
            .with_some("card", self.card.as_ref())
            .with_some("hint", self.wants_hint.then_some(1))
            .with_some("search", self.is_searching.then_some(1))
            .with_some("all", self.shows_all.then_some(1))
            .with_some("seated", self.seated)
            .with_some("group", self.group.as_ref())
            .with_some("team", self.team)
            .under(&select_spaces(&self.spaces))
    }

    pub fn looking(&self) -> Looking {
        Looking {
            seen: self.seen,
            at_all_cards: self.shows_all,
            through_own_deck: self.is_searching,
            for_hint: self.wants_hint,
            as_seat: self.team,
        }
    }

    /// Drops what held only for an earlier step.
    pub fn move_on(&mut self) {
        self.card = None;
        self.wants_hint = false;
        self.is_searching = false;
    }

    /// Notes what the player is about to be shown.
    pub fn note(&mut self, view: &TableView) {
        self.step = Some(view.step);
        if let Scene::Map(scene) = &view.scene {
            self.spaces.retain(|&space| space < scene.view.scene.map.spaces.len());
            self.team = scene.is_game_master.then_some(view.seat);
        }
        if let Scene::Ruled(scene) = &view.scene
            && scene.past_action.is_none()
        {
            self.seen = Some(scene.tabletop.board.step);
            let awaits_edits = scene
                .tabletop
                .board
                .prompt
                .as_ref()
                .is_some_and(|prompt| prompt.awaits_edits);
            self.panel.take_if(|panel| *panel == Panel::Closed && !awaits_edits);
        }
    }

    /// A button that opens a panel, or closes it if it is open.
    pub fn switch(&self, label: impl Into<String>, panel: Panel) -> Button {
        let is_open = self.panel == Some(panel);
        let wanted = if is_open { String::new() } else { panel.to_string() };
        Button::looking(label, field("panel", wanted).with("search", "")).pressed_if(is_open)
    }
}

/// The action that selects a card, or with `None` selects nothing.
pub fn select(card: Option<impl ToString>) -> Fields {
    field("card", card.map(|card| card.to_string()).unwrap_or_default()).with("hint", "")
}

/// The action that selects spaces on a map, in order.
pub fn select_spaces(spaces: &[usize]) -> Fields {
    field(
        "spaces",
        spaces.iter().map(usize::to_string).collect::<Vec<_>>().join("-"),
    )
}
