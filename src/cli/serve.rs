//! `ironfan serve`: the game over SSH.

use std::io;
use std::net::SocketAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::host::home::Home;
use crate::host::server::{Admission, Limits, Server};
use crate::host::store::Quota;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Where to listen; 0.0.0.0:2222 lets other machines in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222")]
    listen: SocketAddr,
    /// Admit only the keys in this file, and no guests
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// The most connections in all
    #[arg(long, value_name = "N", default_value = "256")]
    max_connections: NonZeroUsize,
    /// The most connections from one address
    #[arg(long, value_name = "N", default_value = "8")]
    max_per_address: NonZeroUsize,
    /// How long a client may take to log in
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    login_timeout: NonZeroU32,
    /// How long a player may press no key
    #[arg(long, value_name = "SECONDS", default_value = "900")]
    idle_timeout: NonZeroU32,
    /// The most that the store grows to; new games are not saved past nine tenths of it
    #[arg(long, value_name = "MiB", default_value = "4096")]
    max_store: NonZeroU32,
    /// The most saved runs of one player; another is not saved until one ends or is given up
    #[arg(long, value_name = "N", default_value = "100")]
    max_saves: NonZeroU32,
    /// How much to log to standard error: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
}

#[tokio::main]
pub(super) async fn run(args: &Args) -> Result<()> {
    start_logging(args.log);
    let admission = match &args.authorized_keys {
        Some(path) => Admission::from_file(path)?,
        None => Admission::Open,
    };
    let limits = Limits {
        connections: args.max_connections.get(),
        per_address: args.max_per_address.get(),
        login: Duration::from_secs(args.login_timeout.get().into()),
        idle: Duration::from_secs(args.idle_timeout.get().into()),
    };
    let quota = Quota {
        mebibytes: args.max_store.get(),
        saves: args.max_saves.get(),
    };
    let stop = stop_signal()?;
    let server = Server::bind(args.listen, &Home::find()?, admission, limits, quota).await?;
    server.run(stop).await;
    Ok(())
}

/// Only this program's own lines are logged, since russh's may quote a client unescaped.
fn start_logging(level: LevelFilter) {
    let lines = tracing_subscriber::fmt::layer()
        .with_target(false)
        .with_writer(anstream::stderr)
        .log_internal_errors(false);
    let own = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    tracing_subscriber::registry().with(lines).with(own).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
