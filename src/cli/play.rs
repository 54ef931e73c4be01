//! `ironfan` and `ironfan play`: the game, on this terminal.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use rand::TryRng;

use super::game::GameArgs;
use super::recording::cannot_write;
use crate::app::{App, Notice, Opening, Program, Seeding, Settings};
use crate::host::config::{ConfigFile, Configured};
use crate::host::environment::Environment;
use crate::host::home::Home;
use crate::host::store::{Access, Keeper, Player, Seat, Store, Stored, Tape};
use crate::host::terminal;
use crate::run::Run;
use crate::view::{Depth, Look};

const NO_STDIN_BOT: &str = "`play` reads keys from standard input: run `--bot stdin` with `sim`";

/// How to draw, whatever the config file says.
#[derive(Debug, Default, clap::Args)]
pub(super) struct ScreenArgs {
    /// Draw with 7-bit characters only [default: in a locale that is not UTF-8]
    #[arg(long)]
    ascii: bool,
    /// How many colours to use: 256, 16 or none [default: by TERM and NO_COLOR]
    #[arg(long, alias = "colors", value_name = "DEPTH")]
    colours: Option<Depth>,
}

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    screen: ScreenArgs,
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

/// Opens the title screen.
pub(super) fn title(screen: &ScreenArgs) -> Result<()> {
    play(&mut open(screen, |_| {})?)
}

/// Goes straight into a game.
pub(super) fn run(args: &Args) -> Result<()> {
    let saved = args.game.saved()?;
    let run = match &saved {
        Some(saved) => saved.run.clone(),
        None => Run::new(args.game.setup(entropy()?)?)?,
    };
    let seeding = if args.game.seed.is_some() {
        Seeding::Chosen
    } else {
        Seeding::Fresh
    };
    let bot = args
        .game
        .bot
        .map(|name| name.skill().context(NO_STDIN_BOT))
        .transpose()?;
    let mut game = open(&args.screen, |app| match saved {
        Some(saved) => app.resume(saved, bot),
        None => app.play(run.clone(), seeding, bot),
    })?;

    let Some((file, path)) = args.game.record_file()? else {
        return play(&mut game);
    };
    game.tape = Some(Tape::start(file, run)?);
    let played = play(&mut game);
    let recorded = game.tape.map_or(Ok(()), Tape::finish);
    played.and(recorded.with_context(|| cannot_write(path)))
}

#[cfg(feature = "sound")]
type Game = crate::host::sound::Sounded<App>;
#[cfg(not(feature = "sound"))]
type Game = App;

fn open(screen: &ScreenArgs, start: impl FnOnce(&mut App)) -> Result<Stored<Configured<Game>>> {
    let (home, settings, look) = screen.prepare()?;
    let (path, player) = (Store::path_in(&home), Player::local());
    let profile = Store::open(&path, Access::Read).and_then(|store| store.profile(&player));
    let trouble = profile
        .as_ref()
        .err()
        .map(|error| format!("Cannot save: {error}"));
    let mut app = App::new(Opening {
        settings,
        look,
        profile: profile.unwrap_or_default(),
        entropy: entropy()?,
        time: jiff::Timestamp::now(),
    });
    start(&mut app);
    if let Some(trouble) = trouble {
        app.notice(Notice::Message(trouble), Duration::ZERO);
    }
    #[cfg(feature = "sound")]
    let app = Game::new(app);
    let game = Configured::new(app, ConfigFile::new(&home));
    let seat = Seat::Local(home.data.join("replays"));
    Ok(Stored::new(game, Keeper::start(path)?, player, seat))
}

fn play(game: &mut Stored<impl Program>) -> Result<()> {
    let played = terminal::run(game);
    if let Err(error) = game.settle() {
        // The terminal may be gone, and then there is nobody to tell.
        writeln!(io::stderr(), "warning: the game was not saved: {error}").ok();
    }
    Ok(played?)
}

fn entropy() -> Result<u64> {
    Ok(rand::rngs::SysRng.try_next_u64()?)
}
