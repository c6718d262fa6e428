//! The API routes that open a table, and that play one of its seats.

use super::{Body, Path, Refusal, Reply, Service, decks::AnyDeck, reply};
use muster_card_data::{Card, GameId};
use muster_engine::{
    log::{Edit, Seat},
    playtest::Move,
};
use muster_model::Failure;
use muster_service::{
    Muster,
    tables::{Access, Looking, MapMove, NewMapTable, NewSeat, NewTable, Scene, Sitter, TableMove, TableView},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TableRequest {
    /// `horus-heresy` if left out.
    game: Option<String>,
    /// By default, a secret one.
    seed: Option<u64>,
    seats: Vec<SeatRequest>,
    /// For a game on a map, the keys of its optional rules that are on. By default, the usual ones.
    options: Option<Vec<String>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatRequest {
    /// A person may leave it out, and bring one as their first move. In a game on a map, it is then dealt or not needed.
    deck: Option<AnyDeck>,
    /// `person`, `random`, `heuristic`, `search` or `search:N`.
    player: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct OpenedTable {
    id: u32,
    seats: Vec<OpenedSeat>,
}

#[derive(Serialize, ToSchema)]
struct OpenedSeat {
    /// Only a person's seat has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct SeatAnswer {
    /// It goes up whenever the game changes.
    step: u32,
    /// This seat's number, from 0.
    seat: Seat,
    over: bool,
    winners: Vec<Seat>,
    /// It is empty when it is not this seat's move.
    choices: Vec<SeatChoice>,
    /// The seat that is asking to take back its last move.
    undo_asked_by: Option<Seat>,
    /// What this seat can see.
    #[schema(value_type = Object)]
    view: Value,
}

#[derive(Serialize, ToSchema)]
struct SeatChoice {
    id: usize,
    text: String,
    /// What it costs, or what it will do as things stand.
    detail: String,
}

/// It has `step`, and one of the other keys.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MoveRequest {
    step: u32,
    /// The `id` of one of the choices.
    choice: Option<usize>,
    /// A deck code, for a seat that has no deck yet.
    deck: Option<String>,
    undo: Option<Undo>,
    /// A move by hand in a game with rules.
    #[schema(value_type = Option<Object>)]
    by_hand: Option<Edit>,
    /// Written orders, or typed dice, in a game that takes them.
    orders: Option<String>,
    /// A move at a playtest table.
    #[schema(value_type = Option<Object>)]
    playtest: Option<Move>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Undo {
    Ask,
    Allow,
    Refuse,
}

impl SeatRequest {
    fn resolve(self, muster: &Muster) -> Result<NewSeat, Failure> {
        let sitter = self.player.parse::<Sitter>().map_err(Failure::bad_input)?;
        let deck = self.deck.map(|deck| deck.find(muster)).transpose()?;
        Ok(NewSeat {
            deck: deck.map(|entrant| entrant.deck),
            sitter,
        })
    }
}

impl MoveRequest {
    fn into_move(self) -> Result<TableMove, Failure> {
        let undo = self.undo.map(|undo| match undo {
            Undo::Ask => TableMove::Undo,
            Undo::Allow => TableMove::AllowUndo,
            Undo::Refuse => TableMove::RefuseUndo,
        });
        let given = [
            self.choice.map(TableMove::Listed),
            self.deck.map(TableMove::BringDeck),
            undo,
            self.by_hand.map(TableMove::ByHand),
            self.orders.map(|text| TableMove::OnMap(None, MapMove::Write(text))),
            self.playtest.map(TableMove::Playtest),
        ];
        let mut given = given.into_iter().flatten();
        match (given.next(), given.next()) {
            (Some(made), None) => Ok(made),
            _ => Err(Failure::bad_input(
                "give one of \"choice\", \"deck\", \"undo\", \"by_hand\", \"orders\" and \"playtest\"",
            )),
        }
    }
}

impl From<TableView> for SeatAnswer {
    fn from(table: TableView) -> Self {
        let choice = |(id, choice): (usize, muster_service::tables::ListedChoice)| SeatChoice {
            id,
            text: choice.text,
            detail: choice.detail,
        };
        let card = |card: &Card| json!({ "name": card.name, "fields": card.values });
        let cards: Vec<Value> = table.cards_on_show().iter().map(card).collect();
        let (over, winners, view) = match &table.scene {
            Scene::Waiting(scene) => (
                false,
                Vec::new(),
                json!({ "kind": "waiting", "needs_deck": scene.needs_own_deck }),
            ),
            Scene::Playtest(scene) => (
                false,
                Vec::new(),
                json!({ "kind": "playtest", "seats": scene.seats, "cards": cards, "log": scene.log }),
            ),
            Scene::Map(scene) => (
                scene.view.is_over,
                scene.view.winners.clone(),
                crate::reports::map_view(scene),
            ),
            Scene::Ruled(scene) => {
                let board = &scene.tabletop.board;
                let view = json!({
                    "kind": "board",
                    "stage": board.stage,
                    "to_act": scene.to_act,
                    "question": board.prompt.as_ref().map(|prompt| &prompt.question),
                    "sides": board.sides,
                    "fronts": board.fronts,
                    "table": board.table,
                    "cards": cards,
                    "log": board.log,
                });
                (scene.to_act.is_none(), scene.winners.clone(), view)
            }
        };
        Self {
            step: table.step,
            seat: table.seat,
            over,
            winners,
            choices: table.choices().into_iter().enumerate().map(choice).collect(),
            undo_asked_by: table.undo_asked_by,
            view,
        }
    }
}

/// Open a table.
#[utoipa::path(post, path = "/tables", request_body = TableRequest, responses((status = OK, body = OpenedTable, description = "The table, with a token for each person"), Refusal))]
pub(super) async fn open(service: Service, Body(request): Body<TableRequest>) -> Reply<OpenedTable> {
    reply(service, move |muster| {
        let seats = request
            .seats
            .into_iter()
            .map(|seat| seat.resolve(muster))
            .collect::<Result<Vec<_>, _>>()?;
        let mut opened: Vec<OpenedSeat> = seats.iter().map(|_| OpenedSeat { token: None }).collect();
        let game = request.game.map_or_else(GameId::main, GameId::new);
        let new = NewTable {
            game,
            seed: request.seed,
            seats,
        };
        let id = match request.options {
            None => muster.open_table(new)?,
            options => muster.open_map_table(NewMapTable { options, ..new.into() })?,
        };
        for link in muster.seat_links(id)? {
            opened[usize::from(link.seat)].token = link.token;
        }
        Ok(OpenedTable { id, seats: opened })
    })
    .await
}

/// See a table from one seat. The token takes the place of the password.
#[utoipa::path(get, path = "/seats/{token}", params(("token" = String, Path)), responses((status = OK, body = SeatAnswer, description = "What the seat can see and do"), Refusal))]
pub(super) async fn seat(service: Service, Path(token): Path<String>) -> Reply<SeatAnswer> {
    reply(service, move |muster| {
        Ok(muster.table_view(&Access::Seat(token), Looking::default())?.into())
    })
    .await
}

/// Make a seat's move. If `step` is not the present one, nothing changes and the status is 409.
#[utoipa::path(post, path = "/seats/{token}/moves", params(("token" = String, Path)), request_body = MoveRequest, responses((status = OK, body = SeatAnswer, description = "What the seat can see and do after the move"), Refusal))]
pub(super) async fn make_move(
    service: Service,
    Path(token): Path<String>,
    Body(request): Body<MoveRequest>,
) -> Reply<SeatAnswer> {
    reply(service, move |muster| {
        let access = Access::Seat(token);
        muster.move_at_table(&access, request.step, &request.into_move()?)?;
        Ok(muster.table_view(&access, Looking::default())?.into())
    })
    .await
}
