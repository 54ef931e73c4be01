//! `ironfan check`, and the reading of level files that every command shares.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::content::{Level, MAX_FILE_BYTES, Report, decode, printable};
use crate::host::file;
use crate::{check, replay};

/// Which files to check.
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Level files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (mut mistakes, mut bad_files) = (0, 0);
    // A closed pipe must not end the check early, or a bad file further on would pass.
    let mut written = Ok(());
    for path in &args.files {
        match read_level(path) {
            Ok(_) => {
                let name = printable(&path.to_string_lossy());
                written = written.and(writeln!(io::stdout(), "{name}: ok"));
            }
            Err(report) => {
                anstream::eprintln!("{}\n", report.coloured());
                mistakes += report.count();
                bad_files += 1;
            }
        }
    }
    if bad_files > 0 {
        bail!(
            "{} in {}",
            counted(mistakes, "mistake"),
            counted(bad_files, "file")
        );
    }
    Ok(written?)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Reads and checks a level file.
pub(super) fn read_level(path: &Path) -> Result<Level, Report> {
    level_from(path, &read_bytes(path))
}

/// The bytes of a level file, or enough of them to refuse it.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, Report> {
    file::read_past(path, MAX_FILE_BYTES)
        .map_err(|error| Report::of_file(format!("cannot read the file: {error}")))
}

/// Checks what was read from `path`.
pub(super) fn level_from(path: &Path, read: &Result<Vec<u8>, Report>) -> Result<Level, Report> {
    let level = match read {
        Err(report) => Err(report.clone()),
        // No key is needed, but a file with nothing in it is a save that failed.
        Ok(bytes) if decode(bytes).is_ok_and(|text| text.trim().is_empty()) => Err(
            Report::of_file("the file is empty: `ironfan new` writes one to start from"),
        ),
        Ok(bytes) if bytes.starts_with(replay::MAGIC) => Err(Report::of_file(
            "the file is a replay, not a level: `ironfan replay` opens it",
        )),
        Ok(bytes) => check::load(bytes),
    };
    level.map_err(|report| report.in_file(&path.to_string_lossy()))
}
