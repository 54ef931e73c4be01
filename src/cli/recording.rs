//! Replay files, and the other files that commands write.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::replay::{LARGEST_FILE, Replay, Writer};
use crate::run::Run;
use crate::sim::Command;

/// Reads a replay file.
pub(super) fn read(path: &Path) -> Result<Replay> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {path:?}"))?;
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

/// The file of `--record`, for a game with no terminal. Without that option it does nothing.
pub(super) struct Recording(pub Option<(Writer<File>, PathBuf)>);

impl Recording {
    /// Steps a game, and records the step.
    pub fn step(&mut self, run: &mut Run, command: Command) -> Result<()> {
        run.step(command);
        self.0.as_mut().map_or(Ok(()), |(writer, path)| {
            writer
                .step(run, command)
                .with_context(|| cannot_write(path))
        })
    }

    pub fn finish(self, run: &Run) -> Result<()> {
        self.0.map_or(Ok(()), |(writer, path)| {
            writer
                .finish(run)
                .map(drop)
                .with_context(|| cannot_write(&path))
        })
    }
}
