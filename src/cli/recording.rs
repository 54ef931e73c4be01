//! Replay files, and the other files that commands write.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::host::file;
use crate::replay::{LARGEST_FILE, Replay};

/// Reads a replay file.
pub(super) fn read(path: &Path) -> Result<Replay> {
    let bytes =
        file::read_past(path, LARGEST_FILE).with_context(|| format!("cannot read {path:?}"))?;
    Replay::read(bytes).with_context(|| cannot_play(path))
}

pub(super) fn cannot_play(path: &Path) -> String {
    format!("cannot play {path:?}")
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {path:?}")
}

/// Makes or empties a file, unless it is one of those that the command reads.
pub(super) fn create(path: &Path, inputs: &[PathBuf]) -> Result<File> {
    if let Ok(existing) = fs::canonicalize(path) {
        let is_input = inputs
            .iter()
            .flat_map(fs::canonicalize)
            .any(|input| input == existing);
        ensure!(
            !is_input,
            "will not write over {path:?}, which this command reads"
        );
    }
    File::create(path).with_context(|| cannot_write(path))
}
