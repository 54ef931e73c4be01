//! However the game ends or stops, the terminal is left as it was found.

use std::time::Duration;

use crossterm::event::Event;
use ironfan::app::{Notice, Program, Request};
use ironfan::view::Surface;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use rustix::termios::Action;

use crate::pty::{Answers, CTRL_C, IRONFAN, Launch, Pty, eventually};

const CTRL_Z: &str = "\x1a";
const PROMPT: &str = "ready>";

#[test]
fn ctrl_c_restores_the_terminal_whether_or_not_it_answers_questions() {
    for answers in [Answers::Nothing, Answers::Legacy, Answers::Kitty] {
        let mut game = Launch::field().answers(answers).play();
        assert_eq!(game.screen().changed_modes().len(), 8);
        game.send(if answers == Answers::Kitty {
            "\x1b[99;5u"
        } else {
            CTRL_C
        });
        assert!(game.wait_exit().success());
        game.assert_restored();
    }
}

#[test]
fn each_ending_signal_restores_the_terminal() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT] {
        let mut game = Launch::field().play();
        game.signal(signal);
        assert!(game.wait_exit().success(), "{signal:?}");
        game.assert_restored();
    }
}

#[test]
fn the_game_ends_when_its_terminal_goes_away() {
    let mut game = Launch::field().play();
    game.hang_up();
    assert_eq!(game.wait_exit().signal(), None);
}

#[test]
fn the_game_ends_when_its_terminal_goes_away_and_no_signal_says_so() {
    // The signal goes to the shell, which leads the session, ignores it and waits for the game.
    let script = "trap '' HUP; \"$0\" play; exit 7";
    let mut game = Launch::command("sh", &["-c", script, IRONFAN]).play();
    game.hang_up();
    assert_eq!(game.wait_exit().exit_code(), 7);
}

#[test]
fn a_terminal_that_has_stopped_reading_cannot_keep_the_game_from_ending() {
    let mut game = Launch::field().play();
    game.flow(Action::OOff);
    game.send(CTRL_C);
    assert!(game.wait_status().success());
}

/// Starts the game from an interactive shell, which has job control.
fn in_a_shell() -> Pty {
    let shell = Launch::command("sh", &["-i"])
        .env("PS1", PROMPT)
        .env("GAME", IRONFAN)
        .start();
    shell.wait_for(PROMPT);
    shell.send("\"$GAME\" play\n");
    shell.wait_for_play();
    shell
}

fn wait_for_prompts(shell: &Pty, count: usize) {
    shell.wait_until("the shell is back", |screen| {
        screen.text().matches(PROMPT).count() >= count
    });
}

#[test]
fn ctrl_z_hands_back_a_clean_shell_and_fg_repaints_the_game_paused() {
    let shell = in_a_shell();
    shell.send(CTRL_Z);
    wait_for_prompts(&shell, 2);
    shell.assert_restored();

    shell.send("fg\n");
    shell.wait_for_pause();
    shell.send(CTRL_C);
    wait_for_prompts(&shell, 3);
    shell.assert_restored();
}

#[test]
fn a_game_sent_to_the_background_does_not_take_the_shell_s_settings_for_the_usual_ones() {
    let shell = in_a_shell();
    shell.send(CTRL_Z);
    wait_for_prompts(&shell, 2);
    // The loop lasts until the job has stopped again.
    shell.send("stty -echo; bg; until jobs >\"$HOME/jobs\"; grep -q Stopped \"$HOME/jobs\"; do :; done; stty echo; fg\n");
    shell.wait_for_pause();
    shell.send(CTRL_C);
    wait_for_prompts(&shell, 3);
    shell.assert_restored();
}

#[test]
fn after_a_stop_that_cannot_be_caught_the_game_repaints_paused() {
    let mut game = Launch::field().answers(Answers::Kitty).play();
    game.signal(Signal::STOP);
    game.screen().terminal.feed("\x1b[2J");
    game.signal(Signal::CONT);
    game.wait_for_pause();
    game.wait_for("gale");
    game.send(CTRL_C);
    assert!(game.wait_exit().success());
    game.assert_restored();
}

#[test]
fn a_stop_from_outside_is_as_clean_and_a_stopped_game_can_be_killed() {
    let shell = in_a_shell();
    let game = shell.foreground();
    kill_process(game, Signal::TSTP).unwrap();
    wait_for_prompts(&shell, 2);
    shell.assert_restored();

    kill_stopped(game, &shell);
}

/// Does as `kill %1` does, and checks that the game ends and leaves the screen as it found it.
fn kill_stopped(game: Pid, shell: &Pty) {
    kill_process(game, Signal::TERM).unwrap();
    kill_process(game, Signal::CONT).unwrap();
    wait_for_end(game, shell);
}

fn wait_for_end(game: Pid, shell: &Pty) {
    let ended = eventually(|| {
        shell.send("jobs\n");
        test_kill_process(game).err()
    });
    assert!(ended.is_some(), "{}", shell.screen().text());
    shell.wait_until("the modes are back", |screen| {
        screen.changed_modes().is_empty()
    });
}

#[test]
fn a_game_that_was_stopped_with_no_warning_can_be_killed() {
    let shell = in_a_shell();
    let game = shell.foreground();
    kill_process(game, Signal::STOP).unwrap();
    assert!(eventually(|| (shell.foreground() != game).then_some(())).is_some());
    kill_stopped(game, &shell);
}

#[test]
fn a_game_that_is_killed_on_its_way_to_a_stop_ends_instead() {
    let shell = in_a_shell();
    let game = shell.foreground();
    // With the output stopped the goodbye cannot end before the second signal comes.
    shell.flow(Action::OOff);
    shell.send(CTRL_Z);
    shell.wait_until_read();
    kill_process(game, Signal::TERM).unwrap();
    shell.flow(Action::OOn);
    wait_for_prompts(&shell, 2);
    wait_for_end(game, &shell);
}

#[cfg(target_os = "linux")]
#[test]
fn only_the_thread_that_has_the_terminal_can_catch_an_ending_signal() {
    let folder = tempfile::TempDir::new().unwrap();
    let tape = folder.path().join("game.replay");
    let game = Launch::ironfan(&["play", "--record", tape.to_str().unwrap()]).play();
    let threads = std::fs::read_dir(format!("/proc/{}/task", game.pid())).unwrap();
    let listens = |thread: std::fs::DirEntry| {
        let status = std::fs::read_to_string(thread.path().join("status")).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigBlk:"));
        u64::from_str_radix(mask.unwrap().trim(), 16).unwrap() & 1 << (Signal::TERM.as_raw() - 1)
            == 0
    };
    let listening: Vec<_> = threads.flatten().map(listens).collect();
    assert_eq!(listening[..3], [true, false, false]);
}

#[test]
fn ctrl_z_with_no_shell_behind_the_game_only_pauses_it() {
    let mut game = Launch::field().play();
    game.send(CTRL_Z);
    game.wait_for_pause();
    game.send(CTRL_C);
    assert!(game.wait_exit().success());
}

#[test]
fn a_panic_restores_the_terminal_and_its_message_can_be_read() {
    let this_program = std::env::current_exe().unwrap();
    let arguments = [
        "--exact",
        "exit::a_program_that_panics",
        "--ignored",
        "--nocapture",
    ];
    let mut child = Launch::command(this_program, &arguments)
        .env(FRAGILE, "1")
        .start();
    child.wait_for(FRAGILE);
    child.send("x");
    assert!(!child.wait_exit().success());
    child.assert_restored();
    assert!(
        child.screen().rows().contains(&"the fan broke".into()),
        "{}",
        child.screen().text()
    );
}

const FRAGILE: &str = "FRAGILE";

#[test]
#[ignore = "the child process of the test above"]
fn a_program_that_panics() {
    struct Fragile;

    impl Program for Fragile {
        fn event(&mut self, event: &Event, _: Duration) {
            assert!(!event.is_key(), "the fan broke");
        }

        fn notice(&mut self, _: Notice, _: Duration) {}

        fn advance(&mut self, _: Duration) {}

        fn wake_at(&self) -> Option<Duration> {
            None
        }

        fn changed(&self) -> bool {
            false
        }

        fn draw(&mut self, surface: &mut dyn Surface) {
            let buffer = surface.buffer();
            buffer.set_string(0, 0, FRAGILE, ratatui::style::Color::Red);
        }

        fn request(&mut self) -> Option<Request> {
            None
        }
    }

    if std::env::var_os(FRAGILE).is_some() {
        ironfan::host::terminal::run(&mut Fragile).unwrap();
    }
}
