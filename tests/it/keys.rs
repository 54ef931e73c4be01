//! Keys as terminals send them, byte for byte, against the real program.

use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::pty::{CTRL_C, Emulator, Launch, Pty};

/// Enter going down and coming up, which shows that the terminal sends releases.
const RELEASES: &str = "\x1b[13u\x1b[13;1:3u";
const D_DOWN: &str = "\x1b[100u";

/// A game on one screen of open ground, in ASCII, where the hero is an `@`.
struct Game {
    pty: Pty,
    start: (usize, usize),
    folder: TempDir,
}

impl Game {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let level = folder.path().join("field.toml");
        std::fs::write(&level, "size = [76, 40]\nhero = { at = [6, 37] }").unwrap();
        let launch = Launch::ironfan(&["play", "--ascii", "--level", level.to_str().unwrap()]);
        let pty = launch.env("IRONFAN_HOME", folder.path()).start();
        pty.wait_until("the hero is shown", |screen| screen.hero().is_some());
        let start = pty.screen().hero().unwrap();
        Self { pty, start, folder }
    }

    /// Waits until the hero is so many columns to the right of the start, and gives their row.
    #[track_caller]
    fn row_at(&self, columns: usize) -> usize {
        let mut row = 0;
        self.pty.wait_until("the hero walks right", |screen| {
            let place = screen
                .hero()
                .filter(|&(column, _)| column >= self.start.0 + columns);
            place.inspect(|place| row = place.1).is_some()
        });
        row
    }

    /// Holds W until the hero is seen to walk up.
    fn hold_up(&self) {
        self.pty.send(format!("{RELEASES}\x1b[119u"));
        let higher = |screen: &Emulator| screen.hero().is_some_and(|(_, row)| row < self.start.1);
        self.pty.wait_until("the hero walks up", higher);
    }

    /// Holds D, and sees that nothing else is held.
    #[track_caller]
    fn assert_walks_straight(&self) {
        self.pty.send(D_DOWN);
        let row = self.row_at(1);
        assert!(row > 2, "the hero has gone up to the wall");
        assert_eq!(self.row_at(10), row);
    }

    /// Waits until the hero has moved and come to rest, and gives how many columns that was.
    fn travel(&self) -> usize {
        self.row_at(1);
        let (mut last, mut since) = (None, Instant::now());
        self.pty.wait_until("the hero stops", |screen| {
            if screen.hero() != last {
                (last, since) = (screen.hero(), Instant::now());
            }
            since.elapsed() > Duration::from_millis(700)
        });
        last.unwrap().0 - self.start.0
    }
}

#[test]
fn a_release_in_another_case_lets_go_of_the_key() {
    let game = Game::start();
    game.hold_up();
    game.pty.send("\x1b[119:87;2:3u");
    game.assert_walks_straight();
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_key() {
    let game = Game::start();
    game.hold_up();
    game.pty.send("\x1b[O");
    game.pty.wait_for("Paused");
    game.pty.send("\x1b[I\x1b[27u\x1b[27;1:3u");
    game.assert_walks_straight();
}

#[test]
fn a_bare_key_after_releases_does_not_stick() {
    let game = Game::start();
    game.pty.send(format!("{RELEASES}d"));
    assert!(game.travel() <= 22);
}

#[test]
fn a_tap_is_a_short_step_in_any_case_or_layout() {
    let games = ["d", "D", "в", "δ", "\x1b[C"].map(|key| (key, Game::start()));
    games.iter().for_each(|(key, game)| game.pty.send(key));
    for (key, game) in games {
        assert!(game.travel() <= 5, "{key:?}");
    }
}

#[test]
fn a_run_goes_on_through_an_attack() {
    let game = Game::start();
    // Two repeats, the second of them in the same read as the swing that ends them.
    game.pty.send("ddj");
    game.row_at(13);
}

#[test]
fn a_paste_does_nothing_and_an_input_method_gets_a_hint() {
    let game = Game::start();
    game.pty.send("\x1b[200~ddd www p\x1b[201~あ");
    game.pty.wait_for("input method");
    assert!(!game.pty.screen().text().contains("Paused"));
    game.pty.send(RELEASES);
    game.assert_walks_straight();
    assert_eq!(game.row_at(10), game.start.1);
}

#[test]
fn esc_pauses_and_a_scheme_chosen_there_is_saved() {
    let mut game = Game::start();
    game.pty.send("\x1b");
    game.pty.wait_for("Paused");
    game.pty.send("\x1b[B\x1b[C");
    game.pty.wait_for("Steer");
    game.pty.send(CTRL_C);
    assert!(game.pty.wait_exit().success());
    let config = std::fs::read_to_string(game.folder.path().join("config.toml"));
    assert_eq!(config.unwrap(), "scheme = \"steer\"\n");
    assert!(game.pty.screen().bytes.is_ascii());
}
