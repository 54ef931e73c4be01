//! No file panics the loader, and no level that it accepts panics or hangs the game.
//!
//! `IRONFAN_CASES=0..5000` tries other seeds than the suite's own.

use std::ops::Range;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use glam::Vec2;
use ironfan::check;
use ironfan::content::{Level, built_in_files};
use ironfan::replay::snapshot;
use ironfan::run::{Difficulty, Run, Setup};
use ironfan::sim::{Action, Aim, Buttons, Command, Walk, World};
use ironfan::view::{Look, View};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::dreamer::Dreamer;

/// A case that takes this long has hung. Nearly all take under a tenth of a second.
const PATIENCE: Duration = Duration::from_secs(120);
const TICKS: u32 = 300;
/// A game is left early once it has moved this many shots, so that a crowded one costs no more.
const MOST_SHOT_MOVES: usize = 200_000;
/// Nor is one with more shots than this saved.
const MOST_SHOTS_SAVED: usize = 5_000;

fn seeds(usual: u64) -> Range<u64> {
    let Ok(cases) = env::var("IRONFAN_CASES") else {
        return 0..usual;
    };
    let (first, end) = cases.split_once("..").expect("a range, such as 0..5000");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Runs a case on a thread of its own, and fails with its text if it panics or hangs.
pub fn survive<T: Send + 'static>(
    seed: u64,
    text: &[u8],
    case: impl FnOnce() -> T + Send + 'static,
) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(case()));
    receiver.recv_timeout(PATIENCE).unwrap_or_else(|error| {
        panic!(
            "{}\nseed {seed} panicked or hung: {error}",
            String::from_utf8_lossy(text)
        )
    })
}

fn mash(dice: &mut Xoshiro256PlusPlus) -> Command {
    let mut axis = || dice.random_range(-1.0..1.0);
    let walk = Walk::new(Vec2::new(axis(), axis()) * 2.0);
    let mut press = |chance| dice.random_bool(chance);
    Command {
        walk,
        buttons: Buttons {
            swing: press(0.5),
            fire: press(0.5),
            dash: press(0.2),
            gale: press(0.1),
        },
        action: press(0.2).then_some(Action::Use),
        aim: press(0.3).then(|| Aim::degrees(dice.random_range(0.0..360.0))),
    }
}

/// Plays a level, and saves and loads it.
fn play(level: Level, seed: u64) {
    let difficulties = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
    let mut run = Run::new(Setup {
        difficulty: difficulties[seed as usize % 3],
        ..Setup::of_level(level, seed)
    })
    .unwrap();
    run.world_mut().rules.unhurtable = seed.is_multiple_of(2);
    let run = play_on(run, seed, TICKS, |world| {
        let bodies = world.enemies.iter().map(|enemy| enemy.at);
        let shots = world.shots.iter().map(|shot| shot.at);
        let mut places = bodies.chain(shots).chain([world.hero.at]);
        assert!(places.all(Vec2::is_finite));
    });
    if run.world().shots.iter().count() + run.world().shells.len() <= MOST_SHOTS_SAVED {
        let loaded = snapshot::unpack(&snapshot::pack(&run).unwrap()).unwrap();
        assert_eq!(loaded.checksum(), run.checksum());
    }
}

/// Plays a game on with random keys, inspects each tick, and draws it with every overlay.
pub fn play_on(mut run: Run, seed: u64, ticks: u32, inspect: impl Fn(&World)) -> Run {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut view = View::new(Look {
        ascii: dice.random_bool(0.3),
        ..Look::default()
    });
    view.overlays = enum_map::EnumMap::from_fn(|_| true);
    let mut screen = Buffer::empty(Rect::new(0, 0, 80, 24));
    let (mut command, mut moves) = (Command::default(), 0);
    for tick in 0..ticks {
        if tick % 8 == 0 {
            command = mash(&mut dice);
        }
        run.step(command);
        let world = run.world();
        view.observe(world);
        if tick % 59 == 0 {
            view.draw(world, screen.area, &mut screen);
        }
        inspect(world);
        moves += world.shots.iter().count() + world.shells.len() + world.enemies.len() * 10;
        if moves > MOST_SHOT_MOVES {
            break;
        }
    }
    run
}

#[test]
fn a_level_that_is_accepted_never_panics_or_hangs_the_game() {
    let seeds = seeds(160);
    let mut accepted = 0;
    for seed in seeds.clone() {
        let text = Dreamer::level(seed);
        let file = text.clone();
        let case = move || check::load(file).map(|level| play(level, seed));
        accepted += u64::from(survive(seed, text.as_bytes(), case).is_ok());
    }
    println!("{accepted} levels of {seeds:?} were accepted and played");
    assert!(
        accepted * 5 >= seeds.end - seeds.start,
        "only {accepted} were played"
    );
}

/// What a mutation puts into a file.
const SCRAPS: [&str; 24] = [
    "[",
    "]",
    "[[",
    "{",
    "}",
    "=",
    ",",
    ".",
    "\"",
    "'''",
    "\n",
    "\r",
    "\t",
    "#",
    "-",
    "0",
    "nan",
    "1e39",
    "99999999999999999999",
    "灯",
    "\\u001b",
    "\u{9b}",
    "\nlike = 'lantern'\n",
    "\nkind = 3\n",
];

fn mutate(file: &mut Vec<u8>, dice: &mut Xoshiro256PlusPlus) {
    let start = dice.random_range(0..=file.len());
    let end = (start + dice.random_range(0..12)).min(file.len());
    let mut lines: Vec<&[u8]> = file.split(|&byte| byte == b'\n').collect();
    let [one, other] = [(); 2].map(|()| dice.random_range(0..lines.len()));
    let key_of = |line: &[u8]| line.iter().position(|&byte| byte == b'=').unwrap_or(0);
    let crossed = [
        &lines[one][..key_of(lines[one])],
        &lines[other][key_of(lines[other])..],
    ]
    .concat();
    match dice.random_range(0..8) {
        0 => drop(file.splice(start..end, [dice.random()])),
        1 | 2 => drop(file.splice(start..start, SCRAPS.choose(dice).unwrap().bytes())),
        3 => drop(file.drain(start..end)),
        // The rest leave the syntax sound more often than not, and so reach further in.
        choice => {
            match choice {
                4 => lines.swap(one, other),
                5 => lines[one] = b"",
                _ => lines[one] = &crossed,
            }
            *file = lines.join(&b'\n');
        }
    }
}

#[test]
fn a_mangled_file_is_loaded_or_refused_in_printable_words() {
    let samples = built_in_files("drills").chain(built_in_files("bosses"));
    let samples: Vec<_> = samples.map(|(_, text)| text).collect();
    for seed in seeds(1_200) {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut file = samples.choose(&mut dice).unwrap().as_bytes().to_vec();
        for _ in 0..dice.random_range(1..4) {
            mutate(&mut file, &mut dice);
        }
        let bytes = file.clone();
        let shown = survive(seed, &file, move || match check::load(bytes) {
            Ok(level) => Run::new(Setup::of_level(level, seed))
                .map(|_| "ok".into())
                .unwrap(),
            Err(report) => report.to_string(),
        });
        let acts = |it: char| it.is_control() && it != '\n';
        assert!(
            !shown.is_empty() && !shown.contains(acts),
            "seed {seed}: {shown:?}"
        );
    }
}
