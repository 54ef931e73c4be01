//! What a player costs `ironfan serve`, measured on the real program over loopback.
//!
//! - `cargo bench --bench serve -- load [PLAYERS...]` holds so many in fights, and then paused.
//! - `cargo bench --bench serve -- soak [SECONDS]` connects and drops, and follows the memory.
//! - `cargo bench --bench serve -- nuisance` has clients flood, or stop reading.
//!
//! Each prints a Markdown table. They read Linux's `/proc`.

#[cfg(target_os = "linux")]
mod client;
#[cfg(target_os = "linux")]
#[path = "../../tests/it/serve/host.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod host;
#[cfg(target_os = "linux")]
mod load;
#[cfg(target_os = "linux")]
mod nuisance;
#[cfg(target_os = "linux")]
#[path = "../../tests/it/pty/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod pty;
#[cfg(target_os = "linux")]
#[path = "../wire/scenes.rs"]
mod scenes;
#[cfg(target_os = "linux")]
mod soak;
#[cfg(target_os = "linux")]
mod stage;

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    part: Option<Part>,
    /// Cargo passes this to every benchmark.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Debug, clap::Subcommand)]
enum Part {
    Load {
        #[arg(default_value = "100", value_parser = clap::value_parser!(u16).range(1..=900))]
        players: Vec<u16>,
    },
    Nuisance,
    Soak {
        #[arg(default_value = "600")]
        seconds: u16,
    },
}

// One thread, so that the clients leave the server as much of the machine as they can.
#[tokio::main(flavor = "current_thread")]
async fn main() {
    match Arguments::parse()
        .part
        .unwrap_or(Part::Load { players: vec![100] })
    {
        #[cfg(target_os = "linux")]
        Part::Load { players } => load::report(&players).await,
        #[cfg(target_os = "linux")]
        Part::Nuisance => nuisance::report().await,
        #[cfg(target_os = "linux")]
        Part::Soak { seconds } => soak::report(seconds).await,
        #[cfg(not(target_os = "linux"))]
        part => eprintln!("{part:?} needs Linux"),
    }
}
