//! Who is asking, and the links that let someone take a seat.

use super::{
    on_map::playable_part,
    saved::{Contents, SavedGame},
};
use crate::{Muster, database_failure};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use muster_engine::log::Seat;
use muster_model::{Failure, FailureKind};
use subtle::ConstantTimeEq;

/// Who a request comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Access {
    /// The player whose Muster this is, at the table with this id.
    Owner(u32),
    /// The holder of a seat's token, which is the table's id, a hyphen and a secret.
    Seat(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatLink {
    pub seat: Seat,
    /// `None` if the seat has no link, or it was withdrawn.
    pub token: Option<String>,
}

/// A table as it was loaded for one request.
pub(super) struct OpenTable {
    pub id: u32,
    pub revision: u32,
    pub saved: SavedGame,
    /// The seat whose cards are shown and whose moves are taken.
    pub seat: Seat,
    pub is_owner: bool,
}

fn no_such_seat() -> Failure {
    Failure::new(
        FailureKind::NotFound,
        "this link opens no seat. It may have been withdrawn: ask for a new one",
    )
}

pub(super) fn random_bytes<const N: usize>() -> Result<[u8; N], Failure> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| Failure::new(FailureKind::Unavailable, error))?;
    Ok(bytes)
}

pub(super) fn new_secret() -> Result<String, Failure> {
    Ok(BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<18>()?))
}

impl Access {
    fn table_id(&self) -> Result<u32, Failure> {
        match self {
            Self::Owner(id) => Ok(*id),
            Self::Seat(token) => token
                .split_once('-')
                .and_then(|(id, _)| id.parse().ok())
                .ok_or_else(no_such_seat),
        }
    }
}

impl SavedGame {
    pub(super) fn links(&self, id: u32) -> Vec<SeatLink> {
        let token = |seat| self.seating.of(seat).secret.map(|secret| format!("{id}-{secret}"));
        self.seats_of_people()
            .into_iter()
            .map(|seat| SeatLink {
                seat,
                token: token(seat),
            })
            .collect()
    }

    /// Gives each person a link to their seat.
    pub(super) fn give_links(&mut self) -> Result<(), Failure> {
        let people = self.seats_of_people();
        self.seating.is_remote = people.len() > 1;
        for seat in people {
            self.seating.of_mut(seat).secret = Some(new_secret()?);
        }
        Ok(())
    }

    pub(super) fn seats_of_people(&self) -> Vec<Seat> {
        let seats = self.people().into_iter().zip(0..);
        seats
            .filter(|(is_person, _)| *is_person)
            .map(|(_, seat)| seat)
            .collect()
    }

    /// Whether people take turns at the owner's screen.
    pub(super) fn is_at_one_screen(&self) -> bool {
        !self.seating.is_remote && self.seats_of_people().len() > 1
    }
}

impl Muster {
    pub(super) fn open_seat(&self, access: &Access) -> Result<OpenTable, Failure> {
        let id = access.table_id()?;
        let (revision, saved, seat) = match access {
            Access::Owner(_) => {
                let (revision, saved) = self.load_table(id)?;
                let seat = self.seat_of_owner(&saved);
                (revision, saved, seat)
            }
            Access::Seat(token) => {
                // The reason might tell a stranger of the owner's files.
                let (revision, saved) = self.load_table(id).map_err(|failure| match failure.kind {
                    FailureKind::NotFound => no_such_seat(),
                    kind => Failure::new(kind, "the host's Muster cannot open this game just now"),
                })?;
                let is_its = |link: &SeatLink| {
                    link.token
                        .as_ref()
                        .is_some_and(|own| own.as_bytes().ct_eq(token.as_bytes()).into())
                };
                let seat = saved.links(id).into_iter().find(is_its).ok_or_else(no_such_seat)?.seat;
                (revision, saved, seat)
            }
        };
        Ok(OpenTable {
            id,
            revision,
            saved,
            seat,
            is_owner: matches!(access, Access::Owner(_)),
        })
    }

    /// It is the first person's, unless people share the screen. Then it is that of whoever is to choose.
    fn seat_of_owner(&self, saved: &SavedGame) -> Seat {
        let first_person = saved.people().iter().position(|is_person| *is_person).unwrap_or(0) as Seat;
        let to_act = match &saved.contents {
            Contents::Ruled(_) if saved.is_at_one_screen() => {
                self.playable(saved).ok().and_then(|record| record.to_act().ok()?)
            }
            Contents::Map(record) if saved.is_at_one_screen() => playable_part(record, &saved.log)
                .ok()
                .and_then(|record| record.to_act().ok()?),
            _ => None,
        };
        to_act.unwrap_or(first_person)
    }

    /// Returns the id of the table that `access` opens.
    pub fn table_of(&self, access: &Access) -> Result<u32, Failure> {
        Ok(self.open_seat(access)?.id)
    }

    /// A number that changes whenever the table does. It is cheap to ask for.
    pub fn table_revision(&self, id: u32) -> Result<u32, Failure> {
        self.store.saved_game_revision(id).map_err(database_failure)
    }

    /// The link of each seat that a person takes.
    pub fn seat_links(&self, id: u32) -> Result<Vec<SeatLink>, Failure> {
        Ok(self.load_table(id)?.1.links(id))
    }

    /// Gives a seat a new link. Any old one stops working.
    pub fn renew_seat_link(&self, id: u32, seat: Seat) -> Result<(), Failure> {
        self.set_secret(id, seat, Some(new_secret()?))
    }

    pub fn withdraw_seat_link(&self, id: u32, seat: Seat) -> Result<(), Failure> {
        self.set_secret(id, seat, None)
    }

    fn set_secret(&self, id: u32, seat: Seat, secret: Option<String>) -> Result<(), Failure> {
        self.change_table(&Access::Owner(id), |table| {
            let saved = &mut table.saved;
            if saved.is_at_one_screen() || saved.people().get(usize::from(seat)) != Some(&true) {
                return Err(Failure::bad_input(
                    "a link is only for the seat of a person with a screen of their own",
                ));
            }
            saved.seating.of_mut(seat).secret.clone_from(&secret);
            Ok(())
        })
    }
}
