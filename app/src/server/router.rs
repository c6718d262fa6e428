//! Puts all the routes together, with the middleware that every request passes through.

use super::{
    api, assets, backups, downloads,
    guard::{self, AllowedHosts},
    limits,
    log::{self, Log},
    pages::Pages,
    sign_in::{self, Authenticator},
    work::blocking,
};
use crate::password::Password;
use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State},
    http::{StatusCode, header},
    middleware::{from_fn, from_fn_with_state},
    routing::get,
};
use leptos::{nonce::use_nonce, prelude::*};
use leptos_axum::{LeptosRoutes, ResponseOptions, generate_route_list, render_app_async_with_context};
use muster_model::Failure;
use muster_service::Muster;
use serde_json::{Value, json};
use std::{net::SocketAddr, sync::Arc};

pub fn router(muster: Arc<Muster>, pages: &Pages, address: SocketAddr, password: Option<Password>, log: Log) -> Router {
    let asset_folder = assets::folder();
    let options = LeptosOptions::builder()
        .output_name("muster")
        .site_pkg_dir(asset_folder.as_str())
        .build();
    let non_page_routes = downloads::routes()
        .merge(backups::routes())
        .merge(api::routes())
        .merge(pages.routes())
        .route("/health", get(health));
    let non_page_routes = non_page_routes.with_state(muster.clone());
    let drawer = pages.drawer();
    let context = move || {
        provide_context(muster.clone());
        provide_context(drawer.clone());
    };
    let shell = {
        let options = options.clone();
        move || {
            if let Some(response) = use_context::<ResponseOptions>() {
                response.insert_header(
                    header::CONTENT_SECURITY_POLICY,
                    guard::content_security_policy(use_nonce().as_deref()),
                );
            }
            muster_ui::shell(options.clone())
        }
    };
    let render = render_app_async_with_context(context.clone(), shell.clone());
    let mut router = assets::routes(&asset_folder)
        .merge(non_page_routes)
        .leptos_routes_with_context(&options, generate_route_list(muster_ui::App), context, shell)
        .fallback(move |request| async move { (StatusCode::NOT_FOUND, render(request).await) })
        .with_state(options)
        // The last layer is the first that a request meets.
        .layer(DefaultBodyLimit::disable())
        .layer(from_fn(limits::enforce));
    let allowed_hosts = if password.is_some() {
        AllowedHosts::Network
    } else {
        AllowedHosts::ThisComputer
    };
    if let Some(password) = password {
        let authenticator = Arc::new(Authenticator::new(password, address.port(), asset_folder));
        router = router.layer(from_fn_with_state(authenticator, sign_in::require_session));
    }
    router
        .layer(from_fn_with_state(allowed_hosts, guard::refuse_other_sites))
        .layer(from_fn_with_state(log, log::log_request))
}

/// Answers `/health`. That route needs no password, so the answer names no record and no file.
async fn health(State(muster): State<Arc<Muster>>) -> (StatusCode, Json<Value>) {
    let (code, status) = match blocking(muster, has_damaged_records).await {
        Ok(false) => (StatusCode::OK, "ok"),
        Ok(true) => (StatusCode::OK, "some records are damaged"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read"),
    };
    (
        code,
        Json(json!({ "status": status, "version": env!("CARGO_PKG_VERSION") })),
    )
}

/// Fails if the database cannot be read, or if the next start would not open it.
fn has_damaged_records(muster: &Muster) -> Result<bool, Failure> {
    muster.check_database()?;
    muster.folder_id()?;
    Ok(!muster.damage()?.is_empty())
}
