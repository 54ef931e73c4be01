//! `ironfan replay`: watch a recorded game, check it, trace it, or film it.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use ratatui::layout::Rect;
use serde_json::json;

use super::recording::{self, cannot_play, cannot_write};
use super::screen::ScreenArgs;
use super::sim::print_line;
use crate::app::Viewer;
use crate::content::TICKS_PER_SECOND;
use crate::host::terminal;
use crate::input::Bindings;
use crate::replay::Playback;
use crate::view::{Frame, Look, View};
use crate::wire::Encoder;

const CAST_SCREEN: Rect = Rect::new(0, 0, 80, 24);
/// A cast has half the game's frames, which halves its size and is as many as players show well.
const TICKS_PER_FRAME: u64 = 2;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A file from --record, or exported from the scores
    file: PathBuf,
    /// Play its commands afresh: print the result, or name the first tick that differs
    #[arg(long, group = "output")]
    verify: bool,
    /// Print a line of JSON for each tick, and then the result, as `sim --trace` does
    #[arg(long, group = "output")]
    trace: bool,
    /// Write it as an asciicast, for `asciinema play`
    #[arg(long, group = "output", value_name = "OUT")]
    cast: Option<PathBuf>,
}

pub(super) fn run(args: &Args, screen: &ScreenArgs) -> Result<()> {
    let replay = recording::read(&args.file)?;
    if args.verify {
        let run = replay
            .verify()
            .with_context(|| format!("{:?} fails", args.file))?;
        return print_line(&run.summary());
    }

    let mut playback = Playback::new(replay).with_context(|| cannot_play(&args.file))?;
    if args.trace {
        print_line(&playback.run().trace())?;
        while !playback.is_over() {
            playback.step().with_context(|| cannot_play(&args.file))?;
            print_line(&playback.run().trace())?;
        }
        print_line(&playback.run().summary())?;
    } else if let Some(path) = &args.cast {
        let file = recording::create(path, std::slice::from_ref(&args.file))?;
        let look = screen.over(Look::default());
        cast(&mut playback, look, BufWriter::new(file)).with_context(|| cannot_write(path))?;
    } else {
        return watch(playback, screen);
    }
    if let Some(tick) = playback.first_drift() {
        anstream::eprintln!(
            "note: it was made under other rules, and first differs at tick {tick}; \
             it was put right at each snapshot, so it ends as it did"
        );
    }
    Ok(())
}

/// Opens the viewer on this terminal.
pub(super) fn watch(playback: Playback, screen: &ScreenArgs) -> Result<()> {
    let (_, settings, detected) = screen.prepare()?;
    let mut viewer = Viewer::new(
        playback,
        settings.look(detected),
        settings.handling.bindings,
    );
    Ok(terminal::run(&mut viewer)?)
}

/// Writes version 2 of the asciicast format: a header, and then a line for each frame.
fn cast(playback: &mut Playback, look: Look, mut out: impl Write) -> io::Result<()> {
    let (first, last) = playback.replay().ticks().into_inner();
    let seconds = |tick: u64| ((tick - first) * 1000 / u64::from(TICKS_PER_SECOND)) as f64 / 1000.0;
    let header = json!({
        "version": 2,
        "width": CAST_SCREEN.width,
        "height": CAST_SCREEN.height,
        "duration": seconds(last),
        "title": "ironfan",
        "env": { "TERM": "xterm-256color" },
    });
    writeln!(out, "{header}")?;

    let (mut view, mut encoder) = (View::new(look), Encoder::default());
    view.name_keys(|text| Bindings::default().fill_in(text));
    let mut picture = Frame::new(CAST_SCREEN);
    let mut bytes = b"\x1b[?25l".to_vec();
    let bar = ProgressBar::new(last - first);
    loop {
        let (tick, world) = (playback.tick(), playback.run().world());
        view.observe(world);
        if (tick - first).is_multiple_of(TICKS_PER_FRAME) || tick == last {
            view.draw(world, CAST_SCREEN, &mut picture);
            encoder.encode(&picture, &mut bytes);
        }
        if tick == last {
            write!(bytes, "\x1b[m\x1b[?7h\x1b[?25h\x1b[{}H", CAST_SCREEN.height)?;
        }
        if !bytes.is_empty() {
            writeln!(
                out,
                "{}",
                json!([seconds(tick), "o", String::from_utf8_lossy(&bytes)])
            )?;
            bytes.clear();
        }
        if tick == last {
            bar.finish_and_clear();
            return out.flush();
        }
        playback.step().map_err(io::Error::other)?;
        bar.inc(1);
    }
}
