//! The real program on a terminal: leaving in every way, continuing, and a disk that refuses.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use ironfan::host::store::Player;
use rustix::process::Signal;

use super::Folder;
use crate::pty::{CTRL_C, Emulator, IRONFAN, Launch, Pty, eventually};

/// The siege's goal, in seconds.
const SIEGE_TIME: u64 = 3599;

/// The whole seconds of the siege that have been played, by the countdown on the screen.
pub(super) fn seconds_shown(screen: &Emulator) -> Option<u64> {
    let text = screen.text();
    let (minutes, seconds) = text.split_once("survive ")?.1.get(..5)?.split_once(':')?;
    Some(SIEGE_TIME - minutes.parse::<u64>().ok()? * 60 - seconds.parse::<u64>().ok()?)
}

fn wait_for_second(game: &Pty, second: u64) {
    game.wait_until("the game goes on", |screen| {
        seconds_shown(screen) >= Some(second)
    });
}

impl Folder {
    /// Starts the program by way of a command, such as one that limits it.
    fn start_under(&self, wrapper: &[&str], arguments: &[&str]) -> Pty {
        let words = [wrapper, &[IRONFAN], arguments].concat();
        Launch::command(words[0], &words[1..])
            .env("IRONFAN_HOME", self.home())
            .start()
    }

    pub(super) fn start(&self, arguments: &[&str]) -> Pty {
        self.start_under(&[], arguments)
    }

    pub(super) fn start_level(&self, level: &str, more: &[&str]) -> Pty {
        self.start(
            &[
                &["play", "--level", self.path(level).to_str().unwrap()],
                more,
            ]
            .concat(),
        )
    }

    /// Continues a save under a limit, and checks that the game goes on and says what is wrong.
    fn play_without_saving(&self, wrapper: &[&str], cause: &str) {
        let before = fs::read(self.file()).unwrap();
        let mut game = self.start_under(wrapper, &["play", "--resume"]);
        unpause(&game);
        wait_for_second(&game, 1);
        game.send("p");
        game.wait_for("Cannot save");
        game.wait_for(cause);
        unpause(&game);
        wait_for_second(&game, 2);
        game.send(CTRL_C);
        assert!(game.wait_exit().success());
        game.wait_for("the game was not saved");
        assert_eq!(self.newest_save().run.ticks(), 50);
        assert!(fs::read(self.file()).unwrap() == before);
    }
}

pub(super) fn unpause(game: &Pty) {
    game.wait_for("Paused");
    game.send("\r");
}

#[test]
fn quitting_a_signal_and_a_hang_up_each_save_the_last_tick() {
    let ways: [fn(&mut Pty); 3] = [
        |game| game.send(CTRL_C),
        |game| game.signal(Signal::TERM),
        Pty::hang_up,
    ];
    for leave in ways {
        let folder = Folder::new();
        let record = folder.path("game.replay");
        let mut game = folder.start_level("siege.toml", &["--record", record.to_str().unwrap()]);
        wait_for_second(&game, 1);
        leave(&mut game);
        game.wait_status();
        assert!(folder.newest_save().run.ticks() >= 60);
        let resumed = folder.output(&["sim", "--resume", "--ticks", "0"]);
        assert_eq!(
            resumed,
            folder.output(&["replay", "game.replay", "--verify"])
        );
    }
}

#[test]
fn continue_brings_the_game_back_paused_and_a_pause_saves_it() {
    let folder = Folder::new();
    folder.save_a_siege(1, 650);
    let game = folder.start(&[]);
    game.wait_for("Continue");
    game.send("c");
    game.wait_for("Paused");
    game.wait_until("it is as it was left", |screen| {
        seconds_shown(screen) == Some(10)
    });
    unpause(&game);
    wait_for_second(&game, 11);
    game.send("p");
    assert!(eventually(|| (folder.newest_save().run.ticks() >= 660).then_some(())).is_some());
    folder.assert_replays_lead_to_saves();
}

#[test]
fn a_death_can_be_watched_again_and_exported_from_the_scores() {
    let folder = Folder::new();
    let game = folder.start_level("ambush.toml", &[]);
    let steps = [
        ("Killed by", "v"),
        ("|| died", "q"),
        ("Killed by", "t"),
        ("Scores", "t"),
        ("killed by Ringer", "\r"),
        ("0-9 jump", "q"),
        ("killed by Ringer", "e"),
        ("Exported to", ""),
    ];
    for (shown, keys) in steps {
        game.wait_for(shown);
        game.send(keys);
    }
    let exported = fs::read_dir(folder.home().join("replays"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let verified = folder.output(&["replay", exported.path().to_str().unwrap(), "--verify"]);
    assert!(verified.contains(r#""outcome":"died""#));
    assert_eq!(folder.store().profile(&Player::local()).unwrap().saves, []);
}

#[test]
fn on_a_full_disk_the_game_goes_on_and_the_earlier_save_is_intact() {
    let folder = Folder::new();
    folder.save_a_siege(1, 50);
    // No file may grow past the store's present size, so a write fails half way through.
    let blocks = fs::metadata(folder.file()).unwrap().len() / 512;
    let script = format!("ulimit -f {blocks}; exec \"$@\"");
    folder.play_without_saving(
        &["env", "POSIXLY_CORRECT=1", "sh", "-c", &script, "sh"],
        "full",
    );
}

#[test]
fn in_a_read_only_folder_the_game_goes_on_and_the_earlier_save_is_intact() {
    let folder = Folder::new();
    folder.save_a_siege(1, 50);
    fs::set_permissions(folder.home(), Permissions::from_mode(0o555)).unwrap();
    // Root is bound by permissions only once it gives up the right to override them.
    let bound = [
        "setpriv",
        "--bounding-set=-dac_override",
        "--inh-caps=-dac_override",
    ];
    let is_bound = fs::write(folder.home().join("probe"), "").is_err();
    folder.play_without_saving(if is_bound { &[] } else { &bound }, "read-only");
    fs::set_permissions(folder.home(), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn with_a_damaged_store_the_game_names_it_and_can_still_be_played() {
    let folder = Folder::with_store(b"not what it was");
    let mut game = folder.start_level("siege.toml", &[]);
    game.wait_for("the store is damaged");
    wait_for_second(&game, 1);
    game.send(CTRL_C);
    game.wait_exit();
    assert!(
        game.screen()
            .text()
            .replace('\n', "")
            .contains("ironfan.db")
    );
    assert_eq!(fs::read(folder.file()).unwrap(), b"not what it was");
}

#[test]
fn a_store_that_another_program_holds_locked_stalls_no_frame() {
    let folder = Folder::new();
    folder.save_a_siege(1, 50);
    let mut game = folder.start(&["play", "--resume"]);
    game.wait_for("Paused");
    let lock = rusqlite::Connection::open(folder.file()).unwrap();
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    for second in [1, 2] {
        unpause(&game);
        wait_for_second(&game, second);
        game.send("p");
    }
    game.wait_for("Paused");
    assert!(
        !game.screen().text().contains("Cannot save"),
        "the write is still waiting"
    );

    drop(lock);
    game.send(CTRL_C);
    game.wait_exit();
    assert!(folder.newest_save().run.ticks() >= 120);
}
