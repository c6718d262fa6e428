//! The web server. This module starts it, makes the daily backup while it runs, and stops it.

mod address;
mod api;
mod assets;
mod attempts;
mod backups;
mod downloads;
mod guard;
mod limits;
mod log;
mod pages;
mod refusal;
mod router;
mod seats;
mod sign_in;
mod work;

use crate::password::Password;
use anyhow::{Context, Result};
use log::Log;
use muster_service::Muster;
use std::{io::Write, net::SocketAddr, path::Path, sync::Arc, time::Duration};
use tokio::{sync::oneshot, time::timeout};

/// How long requests may take to finish once the server is told to stop. A change that is cut off then is saved whole
/// or not at all.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);
/// More threads would only queue for the database and the cores, and each would take memory.
const MAX_BLOCKING_THREADS: usize = 16;

#[derive(clap::Args, Default)]
pub struct Serve {
    /// An address and port; port 0 takes any that is free. 0.0.0.0:4030 lets in other devices, and needs
    /// `muster password` first [default: 127.0.0.1:4030]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Open the web app in your browser
    #[arg(long)]
    pub open: bool,
    /// Ask for the password even on this computer's own address
    #[arg(long)]
    require_password: bool,
    /// Log only the requests that the server fails
    #[arg(long)]
    quiet: bool,
}

pub fn serve(muster: Muster, folder: &Path, options: Serve) -> Result<()> {
    let address = address::parse(options.listen.as_deref())?;
    let password = if options.require_password || !address.ip().is_loopback() {
        let missing =
            || format!("listening on {address} needs a password, and none is set. Run `muster password` first");
        Some(Password::read(folder)?.with_context(missing)?)
    } else {
        None
    };
    let muster = Arc::new(muster);
    let log = Log::start(options.quiet);
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    // Rendering a page recurses deeply in an unoptimised build.
    let runtime = builder
        .thread_stack_size(8 << 20)
        .max_blocking_threads(MAX_BLOCKING_THREADS)
        .enable_all()
        .build()?;
    let served = runtime.block_on(async {
        let listener = address::listen(address).await?;
        let told_to_stop = stop_signal()?;
        let address = listener.local_addr()?;
        let (stop, stopping) = oneshot::channel();
        let pages = pages::Pages::new(muster.clone(), address);
        let service = router::router(muster.clone(), &pages, address, password, log.clone());
        let server = axum::serve(listener, service.into_make_service_with_connect_info::<SocketAddr>());
        let server = tokio::spawn(
            server
                .with_graceful_shutdown(async { drop(stopping.await) })
                .into_future(),
        );
        announce(address, options.open, &log);
        tokio::spawn(warn_of_damage(muster.clone(), log.clone()));
        tokio::spawn(back_up_daily(muster.clone(), log));
        told_to_stop.await;
        muster.cancel_tests();
        pages.stop();
        let _ = stop.send(());
        let _ = timeout(SHUTDOWN_TIMEOUT, server).await;
        Ok(())
    });
    runtime.shutdown_timeout(Duration::from_secs(1));
    if served.is_ok() {
        print_line("Muster has stopped.");
    }
    served
}

fn print_line(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn announce(address: SocketAddr, open_browser: bool, log: &Log) {
    let local_url = address::local_url(address);
    print_line(&format!("Muster is at {local_url}"));
    for url in address::network_urls(address) {
        print_line(&format!("Other devices can open {url}"));
    }
    print_line("Press Ctrl-C to stop it.");
    if open_browser && let Err(error) = open::that_detached(&local_url) {
        log.write(format_args!(
            "warning: no browser could be started ({error}); open the address yourself"
        ));
    }
}

/// Returns a future that ends at Ctrl-C or `SIGTERM`. It also sees a signal that comes before it is awaited.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// The first check for damage reads every record, so it starts here, before any page has to wait for it.
async fn warn_of_damage(muster: Arc<Muster>, log: Log) {
    let sentences = work::blocking(muster, Muster::damage)
        .await
        .unwrap_or_else(|failure| vec![failure.message]);
    for sentence in sentences {
        log.write(format_args!("warning: {sentence}"));
    }
}

/// Every command makes the day's backup as it starts, but a server may run for weeks without starting again.
async fn back_up_daily(muster: Arc<Muster>, log: Log) {
    loop {
        tokio::time::sleep(Duration::from_secs(15 * 60)).await;
        if let Err(failure) = work::blocking(muster.clone(), Muster::back_up_daily).await {
            log.write(format_args!("warning: {failure}"));
        }
    }
}
