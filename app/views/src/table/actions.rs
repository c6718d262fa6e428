//! The actions that change a table: how a control writes one, and how it is carried out.

use crate::fields::{Fields, field};
use muster_engine::{log::Edit, playtest::Move};
use muster_model::Failure;
use muster_service::{
    Muster,
    tables::{Access, MapMove, Pace, Preferences, TableMove},
};
use strum::{Display, EnumString};

/// An action that is completed by other fields, which the player has typed, chosen or dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
pub enum Form {
    Preferences,
    RenewLink,
    WithdrawLink,
    BringDeck,
    Stat,
    Note,
    PlaytestNote,
    /// Its `verb` is one of those that take a number.
    PlaytestNumber,
    Drop,
    /// Orders or dice, on a map.
    Write,
    Correct,
}

impl Form {
    pub fn action(self) -> Fields {
        field("form", self)
    }
}

pub const PACES: [(Pace, &str, &str); 5] = [
    (Pace::Manual, "manual", "Until I go on"),
    (Pace::Slow, "slow", "Slowly"),
    (Pace::Normal, "normal", "At a normal pace"),
    (Pace::Fast, "fast", "Quickly"),
    (Pace::Skip, "skip", "Only in the log"),
];

pub fn of_move(made: &TableMove) -> Fields {
    field("move", serde_json::to_string(made).unwrap_or_default())
}

/// Does nothing if `fields` hold no such action.
pub fn carry_out(muster: &Muster, access: &Access, fields: &Fields) -> Result<(), Failure> {
    let made = match (fields.get("form"), access) {
        (None, _) if !fields.has("move") => return Ok(()),
        (None, _) => serde_json::from_str(fields.text("move")).map_err(Failure::bad_input)?,
        (Some(Form::Preferences), _) => {
            let pace = PACES
                .iter()
                .find(|(_, key, _)| *key == fields.text("pace"))
                .map(|(pace, ..)| *pace);
            let preferences = Preferences {
                pace: pace.unwrap_or_default(),
                always_asks: fields.has("asks"),
            };
            return muster.set_table_preferences(access, preferences);
        }
        (Some(Form::RenewLink), &Access::Owner(id)) => return muster.renew_seat_link(id, fields.number("seat")?),
        (Some(Form::WithdrawLink), &Access::Owner(id)) => return muster.withdraw_seat_link(id, fields.number("seat")?),
        (Some(form), _) => move_of(form, fields)?,
    };
    muster.move_at_table(access, fields.number("step")?, &made)
}

fn move_of(form: Form, fields: &Fields) -> Result<TableMove, Failure> {
    let text = fields.text("text").to_owned();
    Ok(match form {
        Form::BringDeck => TableMove::BringDeck(text),
        Form::Write => TableMove::OnMap(fields.get("team"), MapMove::Write(text)),
        Form::Correct => TableMove::OnMap(None, MapMove::Correct(text)),
        Form::Note => TableMove::ByHand(Edit::Note { text }),
        Form::Stat => TableMove::ByHand(Edit::Stat {
            card: fields.number("card")?,
            stat: fields.text("stat").to_owned(),
            change: fields.number("change")?,
            for_battle: fields.has("lasts"),
        }),
        Form::PlaytestNote => TableMove::Playtest(Move::Note { text }),
        Form::PlaytestNumber => TableMove::Playtest(move_with_number(fields)?),
        Form::Drop => TableMove::Playtest(Move::Put {
            card: fields.text("card").parse().map_err(Failure::bad_input)?,
            to: fields.text("to").parse().map_err(Failure::bad_input)?,
        }),
        Form::Preferences | Form::RenewLink | Form::WithdrawLink => {
            return Err(Failure::bad_input("only the host can do that"));
        }
    })
}

fn move_with_number(fields: &Fields) -> Result<Move, Failure> {
    Ok(match fields.text("verb") {
        "mulligan" => Move::Mulligan {
            count: fields.number("number")?,
        },
        "look" => Move::Look {
            pile: fields.number("pile")?,
            top: Some(fields.number("number")?),
        },
        "roll" => Move::Roll {
            sides: fields.number("number")?,
        },
        "score" => Move::Score {
            change: fields.number("number")?,
        },
        _ => Move::Draw {
            pile: fields.number("pile")?,
            count: fields.number("number")?,
        },
    })
}
