//! What one seat is shown of a table.

use super::{
    Access, Coaching, MapTable, Pace, Preferences, SeatLink, dealing::sample_decks, handles::renumber, saved::Contents,
    seats::OpenTable,
};
use crate::{Muster, horus_heresy::lesson, reopening::playable_record};
use muster_card_data::{Card, ScanId};
use muster_engine::{
    log::Seat,
    playtest::PlaytestView,
    table::{Hint, PastAction, Sight},
};
use muster_model::{Failure, FailureKind, table::Tabletop};

/// What the viewer has asked to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Looking {
    /// The last of the board's steps that they have seen. The actions since are shown first.
    pub seen: Option<usize>,
    /// It is granted only to the owner, and not in a game with a friend elsewhere.
    pub at_all_cards: bool,
    pub through_own_deck: bool,
    pub for_hint: bool,
    /// The team at which a game master looks.
    pub as_seat: Option<Seat>,
}

#[derive(Clone, Debug)]
pub struct TableView {
    pub id: u32,
    pub revision: u32,
    /// A move is sent with this.
    pub step: u32,
    pub seat: Seat,
    pub is_owner: bool,
    pub company: Company,
    /// For the holder of a link it names no seed.
    pub title: String,
    pub notes: Vec<String>,
    pub preferences: Preferences,
    pub undo_asked_by: Option<Seat>,
    /// Whether this seat has agreed to that, and others have yet to.
    pub has_allowed_undo: bool,
    /// Only the owner is given these.
    pub links: Vec<SeatLink>,
    pub scene: Scene,
}

/// Who else is at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    /// The computer, or nobody.
    NoPerson,
    AtThisScreen,
    Elsewhere,
}

#[derive(Clone, Debug)]
pub enum Scene {
    Waiting(WaitingScene),
    Ruled(Box<RuledScene>),
    Map(Box<MapTable>),
    Playtest(Box<PlaytestView>),
}

#[derive(Clone, Debug)]
pub struct WaitingScene {
    pub game_name: String,
    pub needs_own_deck: bool,
    pub sample_decks: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct RuledScene {
    /// Its cards have handles in place of their numbers.
    pub tabletop: Tabletop,
    /// `None` once the game is over.
    pub to_act: Option<Seat>,
    pub winners: Vec<Seat>,
    pub past_action: Option<PastAction>,
    pub hint: Option<Hint>,
    pub coaching: Option<Coaching>,
    /// Why a game from an earlier version no longer follows its log.
    pub warning: Option<String>,
}

impl TableView {
    pub fn cards_on_show(&self) -> &[Card] {
        match &self.scene {
            Scene::Waiting(_) | Scene::Map(_) => &[],
            Scene::Ruled(scene) => &scene.tabletop.board.cards,
            Scene::Playtest(view) => &view.cards,
        }
    }
}

impl OpenTable {
    pub fn company(&self) -> Company {
        if self.saved.seating.is_remote {
            Company::Elsewhere
        } else if self.saved.is_at_one_screen() {
            Company::AtThisScreen
        } else {
            Company::NoPerson
        }
    }

    /// Whether the viewer may know both deck lists and the seed, and may uncover all the cards.
    pub fn may_know_all(&self) -> bool {
        self.is_owner && !self.saved.seating.is_remote
    }

    pub fn sight(&self, is_searching: bool) -> Sight {
        let mut sight = Sight::default();
        sight.hides_lists = !self.may_know_all();
        sight.is_searching = is_searching;
        sight
    }
}

impl Muster {
    pub fn table_view(&self, access: &Access, looking: Looking) -> Result<TableView, Failure> {
        self.view_of(&self.open_seat(access)?, looking)
    }

    pub(super) fn view_of(&self, table: &OpenTable, looking: Looking) -> Result<TableView, Failure> {
        let OpenTable {
            id,
            revision,
            ref saved,
            mut seat,
            is_owner,
        } = *table;
        let mut notes = if is_owner || saved.seating.is_remote {
            saved.notes.clone()
        } else {
            Vec::new()
        };
        let mut title = saved.title.clone();
        let mut always_asks = false;
        let scene = match &saved.contents {
            Contents::Waiting(waiting) => Scene::Waiting(WaitingScene {
                game_name: self.game(&waiting.game)?.name,
                needs_own_deck: matches!(waiting.decks.get(usize::from(seat)), Some(None)),
                sample_decks: sample_decks(&waiting.game).map(|deck| deck.name.clone()).collect(),
            }),
            Contents::Map(record) => {
                seat = table.seat_or(looking.as_seat);
                Scene::Map(Box::new(table.map_table(record, seat, looking)?))
            }
            Contents::Playtest(playtest) => Scene::Playtest(Box::new(playtest.view(seat).map_err(Failure::bad_input)?)),
            Contents::Ruled(record) => {
                let scene = self.ruled_scene(table, looking)?;
                always_asks = !record.passes_when_idle(seat);
                if is_owner && !scene.tabletop.notes.is_empty() {
                    notes = scene.tabletop.other_notes();
                }
                if !is_owner {
                    let [first, second] = &scene.tabletop.board.sides;
                    title = format!("{} against {}", first.name, second.name);
                }
                Scene::Ruled(Box::new(scene))
            }
        };
        let company = table.company();
        let has_links = is_owner && company != Company::AtThisScreen && saved.seating.lesson.is_none();
        Ok(TableView {
            id,
            revision,
            step: saved.seating.step,
            seat,
            is_owner,
            company,
            title,
            notes,
            preferences: Preferences {
                pace: saved.seating.of(seat).pace,
                always_asks,
            },
            undo_asked_by: saved.seating.undo_asked_by,
            has_allowed_undo: saved.seating.undo_allowed_by.contains(&seat),
            links: if has_links { saved.links(id) } else { Vec::new() },
            scene,
        })
    }

    fn ruled_scene(&self, table: &OpenTable, looking: Looking) -> Result<RuledScene, Failure> {
        let saved = &table.saved;
        let reopened = self.reopened.reopen(saved.record()?, &saved.log);
        let has_changed = !reopened.as_ref().is_ok_and(|reopened| reopened.divergence.is_none());
        let is_uncovered = looking.at_all_cards || !saved.people().contains(&true);
        let mut scene = if table.may_know_all() && (has_changed || is_uncovered) {
            let tabletop = self.tabletop(table.id, is_uncovered)?;
            let to_act = tabletop.board.prompt.as_ref().map(|prompt| prompt.player);
            RuledScene {
                tabletop,
                to_act,
                winners: Vec::new(),
                past_action: None,
                hint: None,
                coaching: None,
                warning: None,
            }
        } else {
            let record = playable_record(&*reopened?).map_err(Failure::bad_input)?;
            let watches = saved.seating.of(table.seat).pace != Pace::Skip && table.company() != Company::AtThisScreen;
            let seen = if watches { looking.seen } else { None };
            let view = record.seat_view(table.seat, table.sight(looking.through_own_deck), seen);
            let view = view.map_err(Failure::bad_input)?;
            let tabletop = Tabletop {
                id: table.id,
                revision: table.revision,
                title: String::new(),
                notes: Vec::new(),
                game: record.plan().game().clone(),
                board: view.board,
            };
            RuledScene {
                tabletop,
                to_act: view.to_act,
                winners: view.winners,
                past_action: view.past_action,
                hint: None,
                coaching: None,
                warning: None,
            }
        };
        if has_changed {
            scene.warning = scene.tabletop.notes.first().cloned();
        }
        let board = &mut scene.tabletop.board;
        // A hint weighs the enemy's hidden cards by their deck list.
        if looking.for_hint && board.prompt.is_some() && table.company() != Company::Elsewhere {
            scene.hint = Some(self.playable(saved)?.hint_with_reasons().map_err(Failure::bad_input)?);
        }
        if let Some(next) = saved.seating.lesson {
            scene.coaching = Some(lesson::coaching(next, board.prompt.as_ref()));
        }
        renumber(board);
        Ok(scene)
    }

    /// The picture of a card that a seat can see, with its media type.
    pub fn picture_at_seat(&self, token: String, picture: &ScanId) -> Result<(&'static str, Vec<u8>), Failure> {
        let view = self.table_view(&Access::Seat(token), Looking::default())?;
        if !view
            .cards_on_show()
            .iter()
            .any(|card| card.scan.as_ref() == Some(picture))
        {
            return Err(Failure::new(
                FailureKind::NotFound,
                "no card that you can see has that picture",
            ));
        }
        self.scan(picture)
    }
}
