//! The config file on disk.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use crossterm::event::Event;
use ratatui::buffer::Buffer;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::home::Home;
use crate::app::{Change, ConfigError, Notice, Program, Request, Settings};

/// `config.toml`, which need not exist.
#[derive(Clone, Debug)]
pub struct ConfigFile {
    path: PathBuf,
}

/// Why the config file cannot be read or changed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused, or the file is not UTF-8.
    #[error("{}: {cause}", .path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file has mistakes, each shown in its line.
    #[error("the config file has a mistake\n{0}")]
    Mistaken(String),
}

impl ConfigFile {
    /// The file in a home.
    pub fn new(home: &Home) -> Self {
        let path = home.config.join("config.toml");
        Self { path }
    }

    /// The settings in it.
    pub fn load(&self) -> Result<Settings, Error> {
        let text = self.read()?;
        Settings::parse(&text).map_err(|error| self.mistaken(&text, &error))
    }

    /// Makes a change to what is in the file now. On any failure the file stays as it was.
    pub fn save(&self, change: &Change) -> Result<(), Error> {
        let text = self.read()?;
        let changed = change
            .apply(&text)
            .map_err(|error| self.mistaken(&text, &error))?;
        replace(&self.path, &changed).map_err(|cause| self.refused(cause))
    }

    fn read(&self) -> Result<String, Error> {
        match fs::read_to_string(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            read => read.map_err(|cause| self.refused(cause)),
        }
    }

    fn refused(&self, cause: io::Error) -> Error {
        let path = self.path.clone();
        Error::Io { path, cause }
    }

    fn mistaken(&self, text: &str, error: &ConfigError) -> Error {
        let groups = error.0.iter().map(|(span, message)| {
            let snippet = Snippet::source(text).path(self.path.to_string_lossy());
            let marked = snippet.annotation(AnnotationKind::Primary.span(span.clone()));
            Level::ERROR.primary_title(message).element(marked)
        });
        let reports = groups.map(|group| Renderer::plain().render(&[group]));
        Error::Mistaken(reports.collect::<Vec<_>>().join("\n"))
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

impl<P: Program> Program for Configured<P> {
    fn event(&mut self, event: &Event, now: Duration) {
        self.now = now;
        self.program.event(event, now);
    }

    fn notice(&mut self, notice: Notice, now: Duration) {
        self.program.notice(notice, now);
    }

    fn advance(&mut self, now: Duration) {
        self.program.advance(now);
    }

    fn wake_at(&self) -> Option<Duration> {
        self.program.wake_at()
    }

    fn changed(&self) -> bool {
        self.program.changed()
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        self.program.draw(buffer);
    }

    fn request(&mut self) -> Option<Request> {
        loop {
            let change = match self.program.request()? {
                Request::SaveSettings(change) => change,
                other => return Some(other),
            };
            if let Err(error) = self.file.save(&change) {
                let error = error.to_string();
                let cause = error.lines().next().unwrap_or_default();
                let message = format!("This setting lasts only until you quit: {cause}");
                self.program.notice(Notice::Message(message), self.now);
            }
        }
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
