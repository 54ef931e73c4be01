//! SIGKILL, at random moments and in the middle of writes.

use std::time::Duration;
use std::{hint, thread};

use ironfan::host::store::{Access, Store};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;

use super::Folder;
use super::terminal::{seconds_shown, unpause};
use crate::pty::eventually;

/// What one kill cost.
struct Kill {
    /// At most this many ticks. The countdown on the screen shows only whole seconds.
    lost: u64,
    left_half_a_write: bool,
}

/// Continues one game and kills it, again and again. Every other kill waits for a write to begin.
fn kill_repeatedly(seed: u64, kills: u64) -> Vec<Kill> {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let folder = Folder::new();
    folder.save_a_siege(seed, 1);
    let journal = folder.home().join("ironfan.db-journal");
    let stamp = || journal.metadata().and_then(|file| file.modified()).ok();

    let kills = (seed..seed + kills).map(|count| {
        let before = folder.newest_save().run.ticks();
        // A journal that a kill left empty stays until the next write.
        let stale = stamp();
        let is_writing = || stamp().is_some_and(|now| Some(now) != stale);
        let mut game = folder.start(&["play", "--resume"]);
        unpause(&game);
        if count.is_multiple_of(2) {
            thread::sleep(Duration::from_millis(dice.random_range(0..7000)));
        } else {
            eventually(|| is_writing().then_some(())).expect("it saves");
            (0..dice.random_range(0..20_000)).for_each(|_| hint::spin_loop());
        }
        game.signal(Signal::KILL);
        game.wait_exit();
        let played = (seconds_shown(&game.screen()).expect("the countdown is shown") + 1) * 60;
        let left_half_a_write = is_writing();

        let saved = folder.newest_save().run.ticks();
        assert!(saved >= before);
        let lost = played.saturating_sub(saved);
        assert!(lost <= 5 * 60, "{lost} ticks were lost");
        Kill {
            lost,
            left_half_a_write,
        }
    });
    let kills = kills.collect();
    Store::open(&folder.file(), Access::Write).expect("every page is sound");
    folder.assert_replays_lead_to_saves();
    kills
}

fn kill_side_by_side(games: u64, kills_each: u64) {
    let kills: Vec<Kill> = thread::scope(|scope| {
        let start = |seed| scope.spawn(move || kill_repeatedly(seed, kills_each));
        let threads: Vec<_> = (0..games).map(start).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap())
            .collect()
    });
    let worst = kills.iter().map(|kill| kill.lost).max().unwrap();
    let mid_write = kills.iter().filter(|kill| kill.left_half_a_write).count();
    println!(
        "{} kills, {mid_write} in a write; none lost over {worst} ticks",
        kills.len()
    );
}

#[test]
fn a_few_kills_each_leave_a_store_that_opens_and_has_lost_at_most_five_seconds() {
    kill_side_by_side(4, 1);
}

#[test]
#[ignore = "takes three minutes"]
fn two_hundred_kills_each_leave_a_store_that_opens_and_has_lost_at_most_five_seconds() {
    kill_side_by_side(4, 50);
}
