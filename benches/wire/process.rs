//! The real program on a pty: launch, memory, CPU, key to frame, and idling. It reads Linux's `/proc`.

use std::io::stdout;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::termios::OptionalActions;

use crate::pty::{Emulator, Launch, Pty, eventually};
use crate::{STORM, percentile};

/// The argument that makes this program the [`metronome`].
pub const METRONOME: &str = "metronome";
/// The bytes of a frame with a hundred shots in it.
const FRAME: usize = 600;
/// A load is watched for this many spells, each of which has one save in it.
const SPELLS: usize = 11;
const SPELL: Duration = Duration::from_secs(3);

pub fn report() {
    println!("| What | Figure |\n| --- | --- |");
    launch("the title", &[]);
    launch("a run", &["play", "--seed", "1"]);
    load(
        "100 shots at 80×24",
        Launch::ironfan(&["play", "--level", STORM]).play(),
    );
    let idler = Launch::command(std::env::current_exe().unwrap(), &[METRONOME]);
    load(
        "a program that only sleeps and writes as much",
        idler.start(),
    );
    let run = Launch::ironfan(&["play", "--seed", "1", "--bot", "expert"]);
    load("a bot's run at 400×100", run.size(400, 100).play());
    key_to_frame();
    let paused = Launch::ironfan(&["play", "--seed", "1"]).play();
    paused.send("p");
    paused.wait_for_pause();
    idle("Paused", &paused);
}

fn launch(what: &str, arguments: &[&str]) {
    let (mut resident, mut busy) = (0, Vec::new());
    let times = [(); 21].map(|()| {
        let launch = Launch::ironfan(arguments);
        let start = Instant::now();
        let game = launch.start();
        let shown = eventually(|| first_frame(&game.screen())).unwrap();
        busy.push(cpu(&game));
        resident = resident.max(game.status("VmHWM"));
        shown - start
    });
    let (median, megabytes) = (percentile(&times, 50), resident as f64 / 1024.0);
    println!(
        "| Launch to {what}, median of {} | {median:.1?}, with {:.1?} of CPU and {megabytes:.1} MB resident |",
        times.len(),
        percentile(&busy, 50)
    );
}

/// Writes a frame's bytes sixty times a second: what the system charges any game, however quick.
pub fn metronome() {
    rustix::termios::tcgetattr(stdout())
        .and_then(|mut settings| {
            settings.make_raw();
            rustix::termios::tcsetattr(stdout(), OptionalActions::Now, &settings)
        })
        .unwrap();
    while rustix::io::write(stdout(), &[b'x'; FRAME]).is_ok() {
        sleep(Duration::from_secs(1) / 60);
    }
}

fn load(what: &str, game: Pty) {
    sleep(SPELL);
    let spells = [(); SPELLS].map(|()| {
        let before = cpu(&game);
        sleep(SPELL);
        cpu(&game) - before
    });
    let [least, median, most] = [1, 50, 100]
        .map(|hundredths| 100.0 * percentile(&spells, hundredths).div_duration_f64(SPELL));
    println!(
        "| CPU, system calls included: {what} | median {median:.2}% of a core, from {least:.2} to {most:.2}% |"
    );
}

/// Swings in an empty field, where nothing else draws, at uneven times so as to meet every phase of a tick.
fn key_to_frame() {
    let game = Launch::field().play();
    let times: Vec<_> = (0..40)
        .map(|press| {
            sleep(Duration::from_micros(900_000 + 1_700 * press));
            let (before, start) = (game.screen().reads.len(), Instant::now());
            game.send("j");
            sleep(Duration::from_millis(50));
            eventually(|| game.screen().reads.get(before).copied())
                .unwrap()
                .0
                - start
        })
        .collect();
    let (median, most) = (percentile(&times, 50), percentile(&times, 95));
    println!(
        "| Key press to frame read, {} presses | median {median:.2?}, 95% within {most:.2?} |",
        times.len()
    );
}

fn idle(what: &str, game: &Pty) {
    const WATCHED: Duration = Duration::from_secs(4);
    let count = || (game.screen().bytes.len(), scheduled(game, 2));
    sleep(Duration::from_secs(1));
    let before = count();
    sleep(WATCHED);
    let after = count();
    println!(
        "| {what} for {WATCHED:?} | {} bytes, {} wake-ups |",
        after.0 - before.0,
        after.1 - before.1
    );
}

fn cpu(game: &Pty) -> Duration {
    Duration::from_nanos(scheduled(game, 0))
}

/// A column of `schedstat`, summed over all threads: nanoseconds run, or waited, or turns taken.
fn scheduled(game: &Pty, column: usize) -> u64 {
    let threads = std::fs::read_dir(format!("/proc/{}/task", game.pid().as_raw_nonzero())).unwrap();
    let figures = threads
        .map(|thread| std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap());
    figures
        .map(|figures| {
            figures
                .split_whitespace()
                .nth(column)
                .unwrap()
                .parse::<u64>()
                .unwrap()
        })
        .sum()
}

/// When the read came that ended the first frame.
fn first_frame(screen: &Emulator) -> Option<Instant> {
    const END_UPDATE: &[u8] = b"\x1b[?2026l";
    let end = screen
        .bytes
        .windows(END_UPDATE.len())
        .position(|bytes| bytes == END_UPDATE)?;
    screen
        .reads
        .iter()
        .find(|&&(_, total)| total > end)
        .map(|&(at, _)| at)
}
