//! Bytes and CPU for a frame, against stock ratatui on the same pictures in the same run.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use ironfan::run::Run;
use ironfan::view::{Frame, View};
use ironfan::wire::Encoder;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};

use crate::scenes::{self, Clip, Counted};

const SIZES: [(u16, u16); 2] = [(80, 24), (160, 48)];
/// Each frame's time is the least of this many, which leaves out what other programs took.
const REPEATS: usize = 3;
/// The time from one frame to the next in a real game.
const PERIOD: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Draws a frame, and says how many bytes it took.
type Backend = Box<dyn FnMut(&mut View, &Run) -> usize>;

fn ours(area: Rect) -> Backend {
    let (mut encoder, mut picture, mut bytes) = (Encoder::default(), Frame::new(area), Vec::new());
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

/// The bytes and the time of each frame of the scene, the first full paint apart. A frame is played
/// only when it is asked for.
fn play(clip: &Clip, mut backend: Backend) -> impl Iterator<Item = (usize, Duration)> {
    let (mut run, mut view) = (clip.start.clone(), View::default());
    view.observe(run.world());
    backend(&mut view, &run);
    clip.ticks.iter().filter_map(move |&(command, counted)| {
        let start = Instant::now();
        run.step(command);
        view.observe(run.world());
        let bytes = backend(&mut view, &run);
        (counted == Counted::Yes).then(|| (bytes, start.elapsed()))
    })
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

/// The same frames at 80×24 as a game meets them: each after a sleep, which leaves the caches cold.
pub fn report_paced() {
    println!("| Scene | Stock | Ours |\n| --- | --- | --- |");
    let area = Rect::new(0, 0, SIZES[0].0, SIZES[0].1);
    for scene in scenes::all() {
        let [clip, ..] = &scene.clips();
        // The two take turns, so that they meet the same machine.
        let mut games = [stock, ours].map(|backend| (play(clip, backend(area)), Duration::ZERO));
        for _ in 0..scenes::FRAMES {
            for (frames, busy) in &mut games {
                std::thread::sleep(PERIOD);
                *busy += frames.next().unwrap().1;
            }
        }
        let whole = PERIOD * scenes::FRAMES as u32;
        let [stock, ours] = games.map(|(_, busy)| 100.0 * busy.div_duration_f64(whole));
        println!("| {} | {stock:.2}% | {ours:.2}% |", scene.name);
    }
}
