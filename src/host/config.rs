//! The config file on disk.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::file;
use super::home::Home;
use crate::app::{Change, Notice, Program, Request, Settings, Wrapper};
use crate::content::{Report, Source};

/// The largest config file that is read, in bytes.
const LIMIT: usize = 256 << 10;

/// `config.toml`, which need not exist.
#[derive(Clone, Debug)]
pub struct ConfigFile {
    path: PathBuf,
}

/// Why the config file cannot be read or changed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused.
    #[error("cannot use {path:?}: {cause}")]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file has mistakes, each shown in its line.
    #[error("the config file has a mistake")]
    Mistaken(#[source] Report),
}

impl ConfigFile {
    /// The file in a home.
    pub fn new(home: &Home) -> Self {
        let path = home.config.join("config.toml");
        Self { path }
    }

    /// The settings in it.
    pub fn load(&self) -> Result<Settings, Error> {
        self.read(Settings::parse)
    }

    /// Makes a change to what is in the file now. On any failure the file stays as it was.
    pub fn save(&self, change: &Change) -> Result<(), Error> {
        let changed = self.read(|text| change.apply(text))?;
        replace(&self.path, &changed).map_err(|cause| self.refused(cause))
    }

    fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T, Report>) -> Result<T, Error> {
        let parsed = match file::read_past(&self.path, LIMIT) {
            // A home that cannot hold files has no config file either, and the game still plays.
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => parse(""),
            Err(cause) => return Err(self.refused(cause)),
            Ok(bytes) if bytes.len() > LIMIT => Err(Report::of_file(format!(
                "the file is larger than the limit of {} KiB",
                LIMIT >> 10
            ))),
            // Errors of syntax are explained as those of a level are.
            Ok(bytes) => Source::parse(&bytes).and_then(|source| parse(source.text())),
        };
        parsed.map_err(|report| Error::Mistaken(report.in_file(&self.path.to_string_lossy())))
    }

    fn refused(&self, cause: io::Error) -> Error {
        let path = self.path.clone();
        Error::Io { path, cause }
    }
}

/// A program whose changes of settings go to a config file.
pub struct Configured<P> {
    program: P,
    file: ConfigFile,
    now: Duration,
}

impl<P> Configured<P> {
    /// Wraps a program.
    pub fn new(program: P, file: ConfigFile) -> Self {
        Self {
            program,
            file,
            now: Duration::ZERO,
        }
    }
}

impl<P: Program> Wrapper for Configured<P> {
    fn inner(&self) -> &dyn Program {
        &self.program
    }

    fn inner_mut(&mut self) -> &mut dyn Program {
        &mut self.program
    }

    fn work(&mut self, now: Duration) {
        self.now = now;
    }

    fn serve(&mut self, request: Request) -> Option<Request> {
        let Request::SaveSettings(change) = request else {
            return Some(request);
        };
        if let Err(error) = self.file.save(&change) {
            let message = format!("This setting lasts only until you quit: {error}");
            self.program.notice(Notice::Message(message), self.now);
        }
        None
    }
}

/// Swaps a whole new file in, behind any link and with the old one's permissions.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_extension(format!("{}.new", std::process::id()));
    fs::write(&draft, text)
        .and_then(|()| permissions.map_or(Ok(()), |old| fs::set_permissions(&draft, old)))
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}
