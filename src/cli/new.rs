//! `ironfan new` and `ironfan schema`: what a maker of levels starts from.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::content::{Level, printable};

const STARTER: &str = include_str!("../../levels/starter.toml");

/// Where to write the starter.
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The file to make. One that exists is left alone
    file: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let name = printable(&args.file.to_string_lossy());
    match File::create_new(&args.file) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{name} already exists, and was left as it is")
        }
        file => file
            .and_then(|mut file| file.write_all(STARTER.as_bytes()))
            .with_context(|| format!("cannot write {name}"))?,
    }
    let advice = "Open it in an editor. To watch each save take effect:";
    Ok(writeln!(
        io::stdout(),
        "Wrote {name}. {advice}\n  ironfan lab {name}"
    )?)
}

/// Prints the JSON Schema of level files.
pub(super) fn schema() -> Result<()> {
    Ok(writeln!(
        io::stdout(),
        "{:#}",
        Level::shape().json_schema()
    )?)
}
