//! Keys as terminals send them, byte for byte, against the real program.

use std::time::{Duration, Instant};

use ironfan::app::Settings;
use ironfan::input::Control;
use tempfile::TempDir;

use crate::pty::{Answers, CTRL_C, Emulator, Launch, Pty};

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
        Self::with("", "")
    }

    /// With a config file, and more in its level. The terminal claims the kitty protocol.
    fn with(config: &str, more: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let level = folder.path().join("field.toml");
        let ground = "size = [76, 40]\nhero = { at = [6, 37] }";
        std::fs::write(&level, format!("{ground}\n{more}")).unwrap();
        std::fs::write(folder.path().join("config.toml"), config).unwrap();
        let launch = Launch::ironfan(&["play", "--ascii", "--level", level.to_str().unwrap()]);
        let pty = launch
            .answers(Answers::Kitty)
            .env("IRONFAN_HOME", folder.path())
            .start();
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
        self.rest().0 - self.start.0
    }

    /// Waits until the hero has come to rest, and gives where.
    fn rest(&self) -> (usize, usize) {
        let (mut last, mut since) = (None, Instant::now());
        self.pty.wait_until("the hero stops", |screen| {
            if screen.hero() != last {
                (last, since) = (screen.hero(), Instant::now());
            }
            since.elapsed() > Duration::from_millis(700)
        });
        last.unwrap()
    }

    /// Sees that the hero is as far up as to the right, a row being two columns high.
    #[track_caller]
    fn assert_walks_diagonally(&self) {
        self.row_at(5);
        let (column, row) = self.pty.screen().hero().unwrap();
        let (right, up) = (column - self.start.0, 2 * (self.start.1 - row));
        assert!(right.abs_diff(up) <= 2, "{right} to the right and {up} up");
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
    assert!(game.travel() <= 5);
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
    for attack in ["j", "k"] {
        let game = Game::start();
        // A double tap, in the same read as the attack that ends its repeats.
        game.pty.send(format!("dd{attack}"));
        game.row_at(13);
    }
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

#[test]
fn the_very_first_hold_is_true_and_its_release_ends_it() {
    let game = Game::start();
    game.pty.send(D_DOWN);
    // An inferred hold would wait for a repeat within 5 columns.
    game.row_at(7);
    game.pty.send("\x1b[100;1:3u");
    assert!(game.travel() < 60);
}

#[test]
fn a_terminal_that_spells_letters_but_sends_no_release_is_believed_only_once() {
    let game = Game::start();
    game.pty.send(D_DOWN);
    let first = game.travel();
    game.pty.send(D_DOWN);
    game.row_at(first + 1);
    assert!(first <= 22 && game.travel() <= first + 5);
}

#[test]
fn two_keys_together_and_a_diagonal_key_walk_diagonally() {
    // With releases; then a double tap with a second direction; then a double tap of U.
    for keys in [&*format!("{RELEASES}{D_DOWN}\x1b[119u"), "ddw", "uu"] {
        let game = Game::start();
        game.pty.send(keys);
        game.assert_walks_diagonally();
    }
}

#[test]
fn a_held_key_runs_for_as_long_as_it_repeats() {
    let game = Game::start();
    game.pty.wait_until("the hero crosses the field", |screen| {
        game.pty.send("d");
        screen.hero().is_some_and(|(column, _)| column > 40)
    });
    assert_eq!(game.rest().1, game.start.1);
}

#[test]
fn a_dash_does_not_end_a_run() {
    let game = Game::start();
    game.pty.send("dd ");
    // The dash itself is 10 long.
    game.row_at(15);
}

#[test]
fn the_stop_key_and_another_direction_each_override_a_carried_run() {
    let (stopped, turned) = (Game::start(), Game::start());
    stopped.pty.send("ddjfw");
    turned.pty.send("ddja");
    stopped.pty.wait_until("the hero steps up", |screen| {
        screen.hero().is_some_and(|(_, row)| row < stopped.start.1)
    });
    assert_eq!(stopped.rest().0, stopped.start.0);
    turned.pty.wait_until("the hero steps left", |screen| {
        screen
            .hero()
            .is_some_and(|(column, _)| column < turned.start.0)
    });
}

#[test]
fn steering_goes_on_after_one_press() {
    let game = Game::with("scheme = 'steer'", "");
    game.pty.send("d");
    assert_eq!(game.row_at(30), game.start.1);
}

#[test]
fn a_held_button_walks_to_the_pointer_and_stops_there() {
    let game = Game::with("scheme = 'mouse'", "");
    let (column, row) = (game.start.0 + 20, game.start.1 - 4);
    game.pty
        .send(format!("\x1b[<0;{};{}M", column + 1, row + 1));
    game.row_at(18);
    let rest = game.rest();
    assert!(rest.0.abs_diff(column) <= 1 && rest.1.abs_diff(row) <= 1);
}

#[test]
fn auto_fire_wins_with_no_key() {
    let prey = "goal = 'clear'\nenemies.prey = { hp = 1, attack = 'front' }";
    let spawn = "spawn = [{ enemy = 'prey', at = [26, 37] }]";
    let game = Game::with("auto_fire = true", &format!("{prey}\n{spawn}"));
    game.pty.wait_for("Victory");
}

#[test]
fn with_stillness_time_waits_for_the_player() {
    let game = Game::with(
        "stillness = true",
        "goal = { kind = 'survive', seconds = 0.1 }",
    );
    game.rest();
    game.pty.send("p");
    game.pty.wait_for_pause();
    game.pty.send("\r");
    game.pty.wait_until("time passes", |screen| {
        game.pty.send("f");
        screen.text().contains("Victory")
    });
}

#[test]
fn each_preset_and_a_key_from_the_config_file_walk_up() {
    for (config, up) in [
        ("preset = 'vi'", "k"),
        ("preset = 'azerty'", "z"),
        ("keys.up = 'i'", "i"),
    ] {
        let game = Game::with(config, "");
        game.pty.send(up);
        game.pty.wait_until("the hero walks up", |screen| {
            screen.hero().is_some_and(|(_, row)| row < game.start.1)
        });
    }
}

#[test]
fn a_key_rebound_in_the_game_is_saved() {
    let mut game = Game::start();
    for (key, shown) in [
        ("?", "change keys"),
        ("k", "Walk up"),
        ("\r", "Press a key"),
        ("i", "add a key"),
    ] {
        game.pty.send(key);
        game.pty.wait_for(shown);
    }
    game.pty.send(CTRL_C);
    assert!(game.pty.wait_exit().success());
    let config = std::fs::read_to_string(game.folder.path().join("config.toml")).unwrap();
    let keys = Settings::parse(&config).unwrap().handling.bindings;
    assert_eq!(keys.keys(Control::Up), ['i'.into()]);
}

#[test]
fn esc_never_quits() {
    let game = Game::start();
    game.pty.send("\x1b");
    game.pty.wait_for_pause();
    game.pty.send(format!("t{}o", "\x1b[27u".repeat(9)));
    game.pty.wait_for("Key preset");
}
