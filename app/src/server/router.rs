//! The routes, and what every request passes through on its way to them.

use super::{
    api, assets, backups, downloads,
    guard::{self, Reach},
    limits,
    log::{self, Log},
    sign_in::{self, Door},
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

pub fn router(muster: Arc<Muster>, address: SocketAddr, password: Option<Password>, log: Log) -> Router {
    let folder = assets::folder();
    let options = LeptosOptions::builder().output_name("muster").site_pkg_dir(folder.as_str()).build();
    let others = downloads::routes().merge(backups::routes()).merge(api::routes()).route("/health", get(health));
    let others = others.with_state(muster.clone());
    let context = move || provide_context(muster.clone());
    let shell = {
        let options = options.clone();
        move || {
            if let Some(response) = use_context::<ResponseOptions>() {
                response.insert_header(header::CONTENT_SECURITY_POLICY, guard::content_policy(use_nonce().as_deref()));
            }
            muster_ui::shell(options.clone())
        }
    };
    let render = render_app_async_with_context(context.clone(), shell.clone());
    let mut router = assets::routes(&folder)
        .merge(others)
        .leptos_routes_with_context(&options, generate_route_list(muster_ui::App), context, shell)
        .fallback(move |request| async move { (StatusCode::NOT_FOUND, render(request).await) })
        .with_state(options)
        // The last layer is the first that a request meets.
        .layer(DefaultBodyLimit::disable())
        .layer(from_fn(limits::within_limits));
    let reach = if password.is_some() { Reach::Network } else { Reach::ThisComputer };
    if let Some(password) = password {
        router = router
            .layer(from_fn_with_state(Arc::new(Door::new(password, address.port(), folder)), sign_in::members_only));
    }
    router.layer(from_fn_with_state(reach, guard::own_pages_only)).layer(from_fn_with_state(log, log::each_request))
}

/// It needs no password, so it names no record and no file.
async fn health(State(muster): State<Arc<Muster>>) -> (StatusCode, Json<Value>) {
    let (code, status) = match blocking(muster, has_damaged_records).await {
        Ok(false) => (StatusCode::OK, "ok"),
        Ok(true) => (StatusCode::OK, "some records are damaged"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read"),
    };
    (code, Json(json!({ "status": status, "version": env!("CARGO_PKG_VERSION") })))
}

/// Fails if the database cannot be read, or if the next start would not open it.
fn has_damaged_records(muster: &Muster) -> Result<bool, Failure> {
    muster.check_database()?;
    muster.folder_id()?;
    Ok(!muster.damage()?.is_empty())
}
