//! Serves the pages, their calls to the service, and the files built into the binary.

mod api;
mod assets;
mod downloads;
mod guard;
mod work;

use anyhow::{Context, Result, ensure};
use axum::{Router, extract::DefaultBodyLimit, http::StatusCode, middleware};
use leptos::prelude::{LeptosOptions, provide_context};
use leptos_axum::{LeptosRoutes, generate_route_list, render_app_async_with_context};
use muster_service::{File, Muster};
use std::{
    io::{ErrorKind, Write},
    net::SocketAddr,
    sync::Arc,
};
use tokio::net::TcpListener;

const DEFAULT_ADDRESS: &str = "127.0.0.1:4030";

pub fn serve(muster: Muster, address: Option<&str>) -> Result<()> {
    let address = loopback(address.unwrap_or(DEFAULT_ADDRESS))?;
    // Rendering a page recurses deeply in an unoptimised build.
    let runtime = tokio::runtime::Builder::new_multi_thread().thread_stack_size(8 << 20).enable_all().build()?;
    runtime.block_on(async {
        let listener = TcpListener::bind(address).await.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow::anyhow!(
                "{address} is in use, perhaps by another Muster; try `muster serve --listen 127.0.0.1:0`"
            ),
            _ => anyhow::anyhow!("cannot listen on {address}: {error}"),
        })?;
        let _ = writeln!(std::io::stdout(), "Muster is at http://{}", listener.local_addr()?);
        let interrupted = async { drop(tokio::signal::ctrl_c().await) };
        Ok(axum::serve(listener, router(Arc::new(muster))).with_graceful_shutdown(interrupted).await?)
    })
}

fn loopback(text: &str) -> Result<SocketAddr> {
    let address = text.replace("localhost", "127.0.0.1").parse::<SocketAddr>().ok();
    let address =
        address.with_context(|| format!("\"{text}\" is not an address with a port, such as {DEFAULT_ADDRESS}"))?;
    ensure!(
        address.ip().is_loopback(),
        "Muster has no passwords, so it listens only on this computer: use 127.0.0.1, not {}",
        address.ip()
    );
    Ok(address)
}

fn router(muster: Arc<Muster>) -> Router {
    let folder = assets::folder();
    let options = LeptosOptions::builder().output_name("muster").site_pkg_dir(folder.as_str()).build();
    let others = downloads::routes().merge(api::routes()).with_state(muster.clone());
    let context = move || provide_context(muster.clone());
    let shell = {
        let options = options.clone();
        move || muster_ui::shell(options.clone())
    };
    let render = render_app_async_with_context(context.clone(), shell.clone());
    assets::routes(&folder)
        .merge(others)
        .leptos_routes_with_context(&options, generate_route_list(muster_ui::App), context, shell)
        .fallback(move |request| async move { (StatusCode::NOT_FOUND, render(request).await) })
        .layer(DefaultBodyLimit::max(2 * File::MAX_BYTES))
        .layer(middleware::from_fn(guard::same_site_only))
        .with_state(options)
}
