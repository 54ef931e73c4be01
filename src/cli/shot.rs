//! `ironfan shot`: one frame of a game, printed.

use std::io::{self, Write};

use anyhow::Result;
use clap::ValueEnum;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::game::GameArgs;
use super::screen::ScreenArgs;
use super::{one_of, pilot};
use crate::host::environment::Environment;
use crate::input::Bindings;
use crate::view::{self, Depth, Look, Theme, View};
use crate::wire;

/// The most columns, and the most rows, that can be asked for.
const LARGEST: u16 = 1000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The tick to show, of which a second has 60. A game that ends sooner shows its end
    #[arg(long, value_name = "N")]
    tick: u64,
    /// The columns and rows of the screen
    #[arg(long, value_name = "WxH", default_value = "80x24", value_parser = size)]
    size: Size,
    /// How to print it
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// The colours of --format ansi
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Theme>())]
    theme: Theme,
    /// Show the map of what has been seen
    #[arg(long)]
    map: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Plain ASCII, a line for each row
    Text,
    /// Blocks and 256 colours in any locale, unless NO_COLOR or a flag asks for less
    Ansi,
}

pub(super) fn run(args: &Args, screen: &ScreenArgs) -> Result<()> {
    let mut run = args.game.begin(0)?;
    let mut view = View::new(args.look(screen));
    let keys = Bindings::default();
    view.name_keys(move |text| keys.fill_in(text));

    pilot::play(&mut run, args.tick, &args.game, |run| {
        view.observe(run.world());
        Ok(())
    })?;

    let mut frame = Buffer::empty(Rect::from(args.size));
    let draw = if args.map { View::draw_map } else { View::draw };
    draw(&mut view, run.world(), frame.area, &mut frame);
    let bytes = match args.format {
        Format::Text => view::symbols(&frame).into_bytes(),
        Format::Ansi => wire::still(&frame),
    };
    Ok(io::stdout().write_all(&bytes)?)
}

impl Args {
    fn look(&self, screen: &ScreenArgs) -> Look {
        let mut look = Look {
            theme: self.theme,
            ..Look::default()
        };
        if Environment::detect().depth == Depth::None {
            look.depth = Depth::None;
        }
        let look = screen.over(look);
        Look {
            ascii: look.ascii || self.format == Format::Text,
            ..look
        }
    }
}

fn size(text: &str) -> Result<Size, String> {
    let side = |number: &str| number.trim().parse().ok().filter(|&side| side <= LARGEST);
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)))
        .ok_or(format!(
            "give columns and rows, such as 80x24, up to {LARGEST} of each"
        ))
}
