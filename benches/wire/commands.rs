//! Everything else that a player waits for, on small inputs and large ones.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use ironfan::content::TICKS_PER_SECOND;
use ironfan::replay::{Playback, Replay, snapshot};
use ironfan::run::{Course, Setup};
use tempfile::TempDir;

use crate::percentile;

/// Each command's time is the least of this many.
const REPEATS: usize = 3;
const WHOLE_RUN: &str = "sim --bot expert --difficulty easy --seed 77";

pub fn report() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("large.toml"), large_level()).unwrap();
    std::fs::copy(crate::STORM, folder.path().join("small.toml")).unwrap();

    println!("| What | Time |\n| --- | --- |");
    let time = |arguments: &str| {
        let least = [(); REPEATS]
            .map(|()| run(arguments, &folder))
            .into_iter()
            .min()
            .unwrap();
        println!("| `ironfan {arguments}` | {least:.1?} |");
        least
    };
    let playing = time(WHOLE_RUN);
    for arguments in [
        &format!("{WHOLE_RUN} --record run.replay"),
        "replay run.replay --verify",
        "replay run.replay --trace",
        "replay run.replay --cast run.cast",
        "shot --seed 77 --tick 0",
        "shot --seed 77 --tick 3600 --bot expert --size 400x100 --format ansi",
        "check small.toml",
        "check large.toml",
        "sim --level large.toml --ticks 600",
        "scores",
    ] {
        time(arguments);
    }

    let replay = Replay::read(std::fs::read(folder.path().join("run.replay")).unwrap()).unwrap();
    let played = Duration::from_secs(replay.last_tick()) / TICKS_PER_SECOND;
    report_library(replay);
    println!(
        "\nThat run is {:.0} minutes of play: the bot plays {:.0} times as fast as real time.",
        played.as_secs_f64() / 60.0,
        played.div_duration_f64(playing),
    );
}

fn run(arguments: &str, folder: &TempDir) -> Duration {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ironfan"));
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("IRONFAN_HOME", folder.path());
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let (status, time) = timed(|| command.status().unwrap());
    assert!(status.success(), "ironfan {arguments} failed");
    time
}

/// A map of 1,000 by 1,000 units with pillars, and 2,000 enemies that hunt and shoot.
fn large_level() -> String {
    let cell = |x: usize, y: usize| {
        if x % 20 >= 18 && y % 10 == 9 {
            '#'
        } else {
            '.'
        }
    };
    let map: String = (0..500)
        .flat_map(|y| (0..1000).map(move |x| cell(x, y)).chain(['\n']))
        .collect();
    let spawns: String = (0..40)
        .map(|row| {
            format!(
                "{{ enemy = 'hunter', at = [8, {}], count = 50, spacing = [20, 0] }},",
                8 + 20 * row
            )
        })
        .collect();
    format!(
        "map = '''{map}'''
        hero = {{ at = [505, 905], hp = 99 }}
        enemies.hunter = {{ move.kind = 'rush', attack.kind = 'target' }}
        spawn = [{spawns}]"
    )
}

/// What has no command of its own, at a hundred places in the run.
fn report_library(replay: Replay) {
    let last_tick = replay.last_tick();
    let mut playback = Playback::new(replay).unwrap();
    let samples: Vec<_> = (0..100)
        .map(|sample| {
            let setup = Setup::new(Course::Mountain, sample);
            let (_, generating) = timed(|| setup.floor(1 + sample as u32 % 13));
            let ((), seeking) = timed(|| {
                playback
                    .seek(last_tick * (sample * 37 % 100) / 100)
                    .unwrap()
            });
            let (saved, saving) = timed(|| snapshot::pack(playback.run()).unwrap());
            let (_, loading) = timed(|| snapshot::unpack(&saved).unwrap());
            [generating, seeking, saving, loading]
        })
        .collect();

    let names = [
        "Generating a floor",
        "Seeking in the replay",
        "Packing a save",
        "Unpacking a save",
    ];
    for (column, name) in names.into_iter().enumerate() {
        let times: Vec<_> = samples.iter().map(|sample| sample[column]).collect();
        println!(
            "| {name} | median {:.1?}, 95% within {:.1?} |",
            percentile(&times, 50),
            percentile(&times, 95)
        );
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}
