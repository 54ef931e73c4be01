//! Bytes and CPU for a frame, against stock ratatui on the same pictures in the same run.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use ironfan::run::Run;
use ironfan::view::View;
use ironfan::wire::Encoder;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};

use crate::scenes::{self, Clip, Counted};

const SIZES: [(u16, u16); 2] = [(80, 24), (160, 48)];
/// Each frame's time is the least of this many, which leaves out what other programs took.
const REPEATS: usize = 3;

/// Draws a frame, and says how many bytes it took.
type Backend = Box<dyn FnMut(&mut View, &Run) -> usize>;

fn ours(area: Rect) -> Backend {
    let (mut encoder, mut picture, mut bytes) =
        (Encoder::default(), Buffer::empty(area), Vec::new());
    Box::new(move |view, run| {
        view.draw(run.world(), area, &mut picture);
        bytes.clear();
        encoder.encode(&picture, &mut bytes);
        bytes.len()
    })
}

fn stock(area: Rect) -> Backend {
    let count = Rc::new(Cell::new(0));
    let options = TerminalOptions {
        viewport: Viewport::Fixed(area),
    };
    let mut terminal =
        Terminal::with_options(CrosstermBackend::new(Counter(count.clone())), options).unwrap();
    Box::new(move |view, run| {
        terminal
            .draw(|frame| view.draw(run.world(), area, frame.buffer_mut()))
            .unwrap();
        count.take()
    })
}

struct Counter(Rc<Cell<usize>>);

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(|count| count + bytes.len());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The bytes and the time of each frame of the scene, the first full paint apart.
fn play(clip: &Clip, mut backend: Backend) -> Vec<(usize, Duration)> {
    let (mut run, mut view) = (clip.start.clone(), View::default());
    view.observe(run.world());
    backend(&mut view, &run);
    let frames = clip.ticks.iter().filter_map(|&(command, counted)| {
        let start = Instant::now();
        run.step(command);
        view.observe(run.world());
        let bytes = backend(&mut view, &run);
        (counted == Counted::Yes).then(|| (bytes, start.elapsed()))
    });
    frames.collect()
}

/// The mean bytes and microseconds of a frame.
fn measure(clips: &[Clip], area: Rect, backend: fn(Rect) -> Backend) -> (f64, f64) {
    let play_all = || clips.iter().flat_map(|clip| play(clip, backend(area)));
    let mut frames: Vec<_> = play_all().collect();
    for _ in 1..REPEATS {
        frames
            .iter_mut()
            .zip(play_all())
            .for_each(|(least, again)| *least = again.min(*least));
    }
    let bytes: usize = frames.iter().map(|frame| frame.0).sum();
    let time: Duration = frames.iter().map(|frame| frame.1).sum();
    let count = frames.len() as f64;
    (bytes as f64 / count, 1e6 * time.as_secs_f64() / count)
}

pub fn report() {
    println!("| Scene | Size | Stock bytes | Our bytes | Times fewer | Stock µs | Our µs |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let mut ratios = Vec::new();
    for scene in scenes::all() {
        let clips = scene.clips();
        for (width, height) in SIZES {
            let area = Rect::new(0, 0, width, height);
            let (stock_bytes, stock_time) = measure(&clips, area, stock);
            let (bytes, time) = measure(&clips, area, ours);
            let ratio = stock_bytes / bytes;
            ratios.push(ratio);
            println!(
                "| {} | {width}×{height} | {stock_bytes:.0} | {bytes:.0} | {ratio:.2} | {stock_time:.0} | {time:.0} |",
                scene.name
            );
        }
    }
    let mean = ratios
        .iter()
        .product::<f64>()
        .powf(1.0 / ratios.len() as f64);
    println!("\nGeometric mean: {mean:.2} times fewer bytes.");
}
