//! The routes of the pages that the server draws, and of the pictures on them.

use super::{
    address,
    work::{blocking, status_of},
};
use axum::{
    Json, Router,
    body::Bytes,
    extract::{MatchedPath, Path, Query, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use muster_card_data::{GameId, ScanId};
use muster_model::{Failure, FailureKind};
use muster_service::{File, Muster};
use muster_ui::internal::{Drawer, Drawn, PageRequest, route_of};
use muster_views::Reach;
use serde::Deserialize;
use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// How long a page may wait for its table to change, and how often that is checked meanwhile.
const MAX_WAIT: Duration = Duration::from_secs(15);
const CHECK_EVERY: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Pages {
    muster: Arc<Muster>,
    address: SocketAddr,
    is_stopping: Arc<AtomicBool>,
}

impl Pages {
    pub fn new(muster: Arc<Muster>, address: SocketAddr) -> Self {
        Self {
            muster,
            address,
            is_stopping: Arc::default(),
        }
    }

    /// Answers the pages that are waiting for a change, so that they do not hold up the server's end.
    pub fn stop(&self) {
        self.is_stopping.store(true, Ordering::Relaxed);
    }

    pub fn drawer(&self) -> Drawer {
        let Self { muster, address, .. } = self.clone();
        let reach = move || Reach {
            from_this_computer: address::local_url(address),
            from_other_devices: address::urls_for_other_devices(address),
        };
        Drawer(Arc::new(move |request| muster_views::draw(&muster, &reach, request)))
    }

    pub fn routes<State: Clone + Send + Sync + 'static>(&self) -> Router<State> {
        let routes = ["/", "/seat", "/odds"].map(route_of);
        routes
            .into_iter()
            .fold(Router::new(), |router, route| router.route(route, post(page)))
            .route("/seat/{token}/pictures/{id}", get(picture_at_seat))
            .route("/internal/send-photograph", post(send_photograph))
            .route("/internal/send-map", post(send_map))
            .route("/internal/batch-pictures/{id}", get(picture_in_batch))
            .route("/manual/pictures/{name}", get(picture_in_manual))
            .with_state(self.clone())
    }

    /// Returns the table's revision once it is not `known`. It is `None` if the table can no longer be opened.
    async fn next_revision(&self, path: String, known: u32) -> Result<Option<u32>, Failure> {
        let revision = async {
            let id = blocking(self.muster.clone(), move |muster| {
                muster.table_of(&muster_views::access_at(&path)?)
            })
            .await?;
            let deadline = Instant::now() + MAX_WAIT;
            loop {
                let revision = blocking(self.muster.clone(), move |muster| muster.table_revision(id)).await?;
                if revision != known || Instant::now() > deadline {
                    return Ok(revision);
                }
                if self.is_stopping.load(Ordering::Relaxed) {
                    return Err(Failure::new(
                        FailureKind::Unavailable,
                        "Muster has stopped. The game goes on when it is back",
                    ));
                }
                tokio::time::sleep(CHECK_EVERY).await;
            }
        };
        match revision.await {
            Err(failure) if failure.kind == FailureKind::Unavailable => Err(failure),
            revision => Ok(revision.ok()),
        }
    }
}

/// The browser sends a request's JSON as plain text.
async fn page(State(pages): State<Pages>, route: MatchedPath, body: String) -> Json<Result<Drawn, Failure>> {
    let request: PageRequest = match serde_json::from_str(&body) {
        Ok(request) => request,
        Err(fault) => return Json(Err(Failure::bad_input(fault))),
    };
    // This keeps the route that needs no password from drawing any page but a seat's.
    if route_of(&request.path) != route.as_str() || !request.path.starts_with('/') {
        return Json(Err(Failure::bad_input("that page is not drawn here")));
    }
    Json(match request.waits_past {
        Some(known) => pages.next_revision(request.path, known).await.map(|revision| Drawn {
            revision,
            ..Drawn::default()
        }),
        None => {
            let Drawer(draw) = pages.drawer();
            blocking(pages.muster, move |_| draw(&request)).await
        }
    })
}

async fn picture_at_seat(State(pages): State<Pages>, Path((token, id)): Path<(String, ScanId)>) -> Response {
    match blocking(pages.muster, move |muster| muster.picture_at_seat(token, &id)).await {
        Ok((kind, picture)) => (
            [
                (header::CONTENT_TYPE, kind),
                (header::CACHE_CONTROL, "private, max-age=86400"),
            ],
            picture,
        )
            .into_response(),
        Err(failure) => (status_of(&failure), failure.sentence()).into_response(),
    }
}

#[derive(Deserialize)]
struct Sending {
    game: GameId,
    name: String,
}

async fn send_photograph(
    State(pages): State<Pages>,
    Query(sending): Query<Sending>,
    body: Bytes,
) -> Json<Result<(), Failure>> {
    Json(
        blocking(pages.muster, move |muster| {
            muster.send_photograph(&sending.game, &File::new(sending.name, body))
        })
        .await,
    )
}

async fn send_map(
    State(pages): State<Pages>,
    Query(sending): Query<Sending>,
    body: Bytes,
) -> Json<Result<(), Failure>> {
    let import = move |muster: &Muster| {
        muster
            .import_map(&sending.game, &File::new(sending.name, body))
            .map(drop)
    };
    Json(blocking(pages.muster, import).await)
}

async fn picture_in_batch(State(pages): State<Pages>, Path(id): Path<u32>) -> Result<impl IntoResponse, StatusCode> {
    let picture = blocking(pages.muster, move |muster| muster.batch_picture(id)).await;
    Ok((
        [(header::CONTENT_TYPE, "image/jpeg")],
        picture.map_err(|failure| status_of(&failure))?,
    ))
}

async fn picture_in_manual(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let picture = muster_views::manual_picture(&name).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], picture))
}
