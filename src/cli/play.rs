//! `ironfan` and `ironfan play`: the game, on this terminal.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use rand::TryRng;

use super::game::GameArgs;
use super::pilot::BotName;
use super::recording::cannot_write;
use super::screen::ScreenArgs;
use crate::app::{App, Notice, Opening, Program, Seeding};
use crate::host::config::{ConfigFile, Configured};
use crate::host::store::{Access, Keeper, Player, Seat, Store, Stored, Tape};
use crate::host::terminal;
use crate::run::Run;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
}

/// Opens the title screen.
pub(super) fn title(screen: &ScreenArgs) -> Result<()> {
    play(&mut open(screen, |_| {})?)
}

/// Goes straight into a game.
pub(super) fn run(args: &Args, screen: &ScreenArgs) -> Result<()> {
    let bot = args.game.bot.map(BotName::on_screen);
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
    let mut game = open(screen, |app| match saved {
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
