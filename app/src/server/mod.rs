//! Starts the server, keeps it backed up, and stops it.

mod address;
mod api;
mod assets;
mod attempts;
mod backups;
mod downloads;
mod guard;
mod limits;
mod log;
mod refusal;
mod router;
mod sign_in;
mod work;

use crate::password::Password;
use anyhow::{Context, Result};
use log::Log;
use muster_service::Muster;
use std::{io::Write, net::SocketAddr, path::Path, sync::Arc, time::Duration};
use tokio::{sync::oneshot, time::timeout};

/// For the requests under way, once the server is told to stop. Whatever is cut off then is saved whole or not at all.
const GRACE: Duration = Duration::from_secs(5);
/// More would only queue for the database and the cores, each with memory of its own.
const WORKERS: usize = 16;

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
    let password = (options.require_password || !address.ip().is_loopback()).then(|| {
        Password::read(folder)?.with_context(|| {
            format!("listening on {address} needs a password, and none is set. Run `muster password` first")
        })
    });
    let (password, muster, log) = (password.transpose()?, Arc::new(muster), Log::start(options.quiet));
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    // Rendering a page recurses deeply in an unoptimised build.
    let runtime = builder.thread_stack_size(8 << 20).max_blocking_threads(WORKERS).enable_all().build()?;
    let served = runtime.block_on(async {
        let (listener, told_to_stop) = (address::listen(address).await?, stop_signal()?);
        let (address, (stop, stopping)) = (listener.local_addr()?, oneshot::channel());
        let service = router::router(muster.clone(), address, password, log.clone());
        let server = axum::serve(listener, service.into_make_service_with_connect_info::<SocketAddr>());
        let server = tokio::spawn(server.with_graceful_shutdown(async { drop(stopping.await) }).into_future());
        announce(address, options.open, &log);
        tokio::spawn(warn_of_damage(muster.clone(), log.clone()));
        tokio::spawn(back_up_daily(muster.clone(), log));
        told_to_stop.await;
        muster.cancel_tests();
        let _ = stop.send(());
        let _ = timeout(GRACE, server).await;
        Ok(())
    });
    runtime.shutdown_timeout(Duration::from_secs(1));
    served.inspect(|()| say("Muster has stopped."))
}

fn say(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn announce(address: SocketAddr, open: bool, log: &Log) {
    let here = address::on_this_computer(address);
    say(&format!("Muster is at {here}"));
    address::on_the_network(address).iter().for_each(|there| say(&format!("Other devices can open {there}")));
    say("Press Ctrl-C to stop it.");
    if let Some(Err(error)) = open.then(|| open::that_detached(&here)) {
        log.say(format_args!("warning: no browser could be started ({error}); open the address yourself"));
    }
}

/// Ctrl-C, or the system's request to end. It listens from when it is called, not from when it is awaited.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// The first search for damage reads every record, so it is begun before any page asks for it.
async fn warn_of_damage(muster: Arc<Muster>, log: Log) {
    let sentences = work::blocking(muster, Muster::damage).await.unwrap_or_else(|failure| vec![failure.message]);
    for sentence in sentences {
        log.say(format_args!("warning: {sentence}"));
    }
}

/// Every command sees to the day's backup as it starts, but a server may run for weeks.
async fn back_up_daily(muster: Arc<Muster>, log: Log) {
    loop {
        tokio::time::sleep(Duration::from_secs(15 * 60)).await;
        if let Err(failure) = work::blocking(muster.clone(), Muster::back_up_daily).await {
            log.say(format_args!("warning: {failure}"));
        }
    }
}
