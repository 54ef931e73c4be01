//! The arguments that say how to draw, and what a command needs before it takes the terminal.

use anyhow::Result;

use super::one_of;
use crate::app::Settings;
use crate::host::config::ConfigFile;
use crate::host::environment::Environment;
use crate::host::home::Home;
use crate::host::terminal;
use crate::view::{Depth, Look};

/// How to draw, whatever the config file says. Every command takes these, so an alias can hold them.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "For commands that draw on this terminal")]
pub(super) struct ScreenArgs {
    /// Draw with 7-bit characters only [default: in a locale that is not UTF-8]
    #[arg(long, global = true)]
    ascii: bool,
    /// How many colours to use [default: by TERM and NO_COLOR]
    #[arg(long, global = true, alias = "colors", value_name = "DEPTH")]
    #[arg(ignore_case = true, value_parser = one_of::<Depth>())]
    colours: Option<Depth>,
}

impl ScreenArgs {
    /// The player's settings with these flags over them, and the look that suits this terminal.
    /// It fails if there is no terminal to play on.
    pub fn prepare(&self) -> Result<(Home, Settings, Look)> {
        let home = Home::find()?;
        let mut settings = ConfigFile::new(&home).load()?;
        settings.ascii = self.ascii.then_some(true).or(settings.ascii);
        settings.colours = self.colours.or(settings.colours);
        terminal::check()?;

        let Environment { depth, ascii, .. } = Environment::detect();
        let look = Look {
            depth,
            ascii,
            ..Look::default()
        };
        Ok((home, settings, look))
    }

    /// A look with these flags over it.
    pub fn over(&self, look: Look) -> Look {
        Look {
            depth: self.colours.unwrap_or(look.depth),
            ascii: self.ascii || look.ascii,
            ..look
        }
    }
}
