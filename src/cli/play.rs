//! `ironfan` and `ironfan play`: the game, on this terminal.

use anyhow::{Context, Result};
use rand::TryRng;

use super::game::GameArgs;
use crate::app::{App, Opening, Seeding};
use crate::host::config::{ConfigFile, Configured};
use crate::host::environment::Environment;
use crate::host::home::Home;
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

/// Opens the title screen.
pub(super) fn title(screen: &ScreenArgs) -> Result<()> {
    open(screen, |_| {})
}

/// Goes straight into a game.
pub(super) fn run(args: &Args) -> Result<()> {
    let run = Run::new(args.game.setup(entropy()?)?)?;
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
    open(&args.screen, |app| app.play(run, seeding, bot))
}

fn open(screen: &ScreenArgs, start: impl FnOnce(&mut App)) -> Result<()> {
    let config = ConfigFile::new(&Home::find()?);
    let mut settings = config.load()?;
    settings.ascii = screen.ascii.then_some(true).or(settings.ascii);
    settings.colours = screen.colours.or(settings.colours);
    terminal::check()?;

    let Environment { depth, ascii, .. } = Environment::detect();
    let mut app = App::new(Opening {
        settings,
        look: Look {
            depth,
            ascii,
            ..Look::default()
        },
        entropy: entropy()?,
        time: jiff::Timestamp::now(),
        ..Opening::default()
    });
    start(&mut app);
    Ok(terminal::run(&mut Configured::new(app, config))?)
}

fn entropy() -> Result<u64> {
    Ok(rand::rngs::SysRng.try_next_u64()?)
}
