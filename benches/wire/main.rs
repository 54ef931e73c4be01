//! What the game costs on the wire and how soon it answers. Each part prints a Markdown table.
//!
//! `cargo bench --bench wire -- [frames] [paced] [commands] [process] [ssh]` runs the parts named, or else all.

mod commands;
mod frames;
#[cfg(target_os = "linux")]
mod process;
#[cfg(target_os = "linux")]
#[path = "../../tests/it/pty/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod pty;
#[cfg(target_os = "linux")]
mod relay;
mod scenes;
#[cfg(target_os = "linux")]
mod ssh;

use std::time::Duration;

/// A level that keeps about a hundred shots in the air.
const STORM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/wire/storm.toml");

const PARTS: &[(&str, fn())] = &[
    ("frames", frames::report),
    ("paced", frames::report_paced),
    ("commands", commands::report),
    #[cfg(target_os = "linux")]
    ("process", process::report),
    #[cfg(target_os = "linux")]
    ("ssh", ssh::report),
];

fn main() {
    let named: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    #[cfg(target_os = "linux")]
    if named == [process::METRONOME] {
        return process::metronome();
    }
    for (name, report) in PARTS {
        if named.is_empty() || named.iter().any(|named| named == name) {
            println!("\n## {name}\n");
            report();
        }
    }
}

/// The least time that this many in a hundred stay within.
fn percentile(times: &[Duration], hundredths: usize) -> Duration {
    let mut sorted = times.to_vec();
    sorted.sort();
    sorted[(sorted.len() * hundredths).div_ceil(100) - 1]
}
