//! The JSON API under `/api/v1`. Its OpenAPI document is made from the handlers and their types.

mod cards;
mod decks;
mod tables;
mod testing;

use super::work::{blocking, status_of};
use axum::{
    Router,
    extract::{FromRequest, FromRequestParts, State, rejection},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{any, get},
};
use muster_model::{Failure, FailureKind};
use muster_service::Muster;
use serde::Serialize;
use std::{collections::BTreeMap, sync::Arc};
use utoipa::{
    IntoResponses, OpenApi, ToSchema,
    openapi::{self, Ref, RefOr, ResponseBuilder},
};
use utoipa_axum::{router::OpenApiRouter, routes};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Muster",
        version = "1",
        description = "Cards, search, decks, checking, simulation and tables."
    ),
    components(schemas(Refusal))
)]
struct Document;

pub fn routes() -> Router<Arc<Muster>> {
    let handlers = OpenApiRouter::new()
        .routes(routes!(cards::games))
        .routes(routes!(cards::search))
        .routes(routes!(cards::card))
        .routes(routes!(decks::list, decks::create))
        .routes(routes!(decks::read, decks::update, decks::delete))
        .routes(routes!(decks::check))
        .routes(routes!(testing::odds))
        .routes(routes!(testing::sim))
        .routes(routes!(testing::goldfish))
        .routes(routes!(tables::open))
        .routes(routes!(tables::seat))
        .routes(routes!(tables::make_move));
    let (router, document) = OpenApiRouter::with_openapi(Document::openapi())
        .nest("/api/v1", handlers)
        .split_for_parts();
    let unknown = async || {
        Refusal::from(Failure::new(
            FailureKind::NotFound,
            "there is no such route; /api/v1/openapi.json lists them",
        ))
    };
    router
        .route("/api/v1/openapi.json", get(axum::Json(document)))
        .route("/api/{*rest}", any(unknown))
}

type Service = State<Arc<Muster>>;
type Reply<T> = Result<axum::Json<T>, Refusal>;

async fn reply<T: Send + 'static>(
    State(muster): Service,
    work: impl FnOnce(&Muster) -> Result<T, Failure> + Send + 'static,
) -> Reply<T> {
    Ok(axum::Json(blocking(muster, work).await?))
}

/// Why a request was not carried out.
#[derive(Serialize, ToSchema)]
struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    /// Where in a query the fault lies, in characters from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<usize>,
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, axum::Json(self)).into_response()
    }
}

impl IntoResponses for Refusal {
    fn responses() -> BTreeMap<String, RefOr<openapi::Response>> {
        let response = |(status, description): (&str, &str)| {
            let content = openapi::Content::new(Some(Ref::from_schema_name("Refusal")));
            let response = ResponseBuilder::new()
                .description(description)
                .content("application/json", content);
            (status.to_owned(), response.build().into())
        };
        let statuses = [
            ("4XX", "The request was refused"),
            ("503", "The server is too busy, or cannot use its data"),
        ];
        statuses.map(response).into()
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self {
            status: status_of(&failure),
            error: failure.message,
            at: failure.at,
        }
    }
}

macro_rules! refusal_from {
    ($($rejection:ident),*) => {$(
        impl From<rejection::$rejection> for Refusal {
            fn from(rejection: rejection::$rejection) -> Self {
                Self { status: rejection.status(), error: rejection.body_text(), at: None }
            }
        }
    )*};
}
refusal_from!(JsonRejection, QueryRejection, PathRejection);

/// `Body`, `Query` and `Path` wrap axum's extractors, so that a bad request is refused in JSON.
#[derive(FromRequest)]
#[from_request(via(axum::Json), rejection(Refusal))]
struct Body<T>(T);

#[derive(FromRequestParts)]
#[from_request(via(axum::extract::Query), rejection(Refusal))]
struct Query<T>(T);

#[derive(FromRequestParts)]
#[from_request(via(axum::extract::Path), rejection(Refusal))]
struct Path<T>(T);
