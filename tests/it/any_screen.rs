//! The real program suits whatever terminal it is given, and whatever that terminal sends.

use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempDir};

use crate::pty::{Answers, CTRL_C, Emulator, FIELD, IRONFAN, Launch, Pty, eventually};
use crate::wire::color_codes;

const ORBIT: &str = "levels/drills/orbit.toml";

/// Plays into a fight, opens the pause menu, quits, and gives all that was written.
fn tour(arguments: &[&str], variables: &[(&str, &str)]) -> Vec<u8> {
    let launch = Launch::ironfan(&[&["play", "--level", ORBIT], arguments].concat());
    let mut game = variables
        .iter()
        .fold(launch, |launch, (name, value)| launch.env(name, value))
        .play();
    game.send("j");
    let frames = game.screen().reads.len();
    game.wait_until("the swing is drawn", |screen| {
        screen.reads.len() > frames + 3
    });
    game.send("p");
    game.wait_for_pause();
    game.send(CTRL_C);
    assert!(game.wait_exit().success());
    std::mem::take(&mut game.screen().bytes)
}

fn cells(screen: &Emulator) -> impl Iterator<Item = &avt::Cell> {
    screen
        .terminal
        .screen()
        .visible_rows()
        .flat_map(|row| row.cells())
}

#[test]
fn by_default_it_draws_blocks_in_256_colours_and_never_clears_the_screen_in_play() {
    let bytes = tour(&[], &[]);
    let text = str::from_utf8(&bytes).unwrap();
    assert!(text.contains('▀') && text.contains("38;5;") && !text.contains("38;2;"));
    let play = &text[..text.rfind("\x1b[<u").unwrap()];
    assert!(!play.contains("[J") && !play.contains("[2J"));
}

#[test]
fn a_sixteen_colour_terminal_gets_only_those() {
    for bytes in [
        tour(&[], &[("TERM", "linux")]),
        tour(&["--colours", "16"], &[]),
    ] {
        let codes = color_codes(&bytes);
        assert!(!codes.is_empty());
        assert_eq!(codes.iter().find(|code| code.contains("8;5;")), None);
    }
}

#[test]
fn no_color_sends_no_colour_code_at_all() {
    assert_eq!(color_codes(&tour(&[], &[("NO_COLOR", "1")])), [""; 0]);
}

#[test]
fn with_no_colour_the_hero_and_the_shots_are_still_told_apart() {
    let game = Launch::ironfan(&["play", "--level", ORBIT])
        .env("NO_COLOR", "1")
        .play();
    game.wait_until("a ring flies at the hero", |screen| {
        let world = screen.rows()[1..23].concat();
        world.contains('@') && world.matches('o').count() > 10
    });
}

#[test]
fn ascii_is_seven_bit_whether_asked_for_or_chosen_by_the_locale() {
    assert!(tour(&["--ascii"], &[]).is_ascii());
    assert!(tour(&[], &[("LC_ALL", "en_US.ISO-8859-1")]).is_ascii());
}

#[test]
fn no_cell_shows_a_light_theme_through() {
    let is_painted = |screen: &Emulator| {
        cells(screen).all(|cell| {
            cell.pen().background().is_some()
                && (cell.char() == ' ' || cell.pen().foreground().is_some())
        })
    };
    for term in ["xterm-256color", "linux"] {
        let game = Launch::field().env("TERM", term).size(121, 47).play();
        game.wait_until("play has its own colours", is_painted);
        game.send("p");
        game.wait_for_pause();
        game.wait_until("the menu has its own colours", is_painted);
    }
}

#[test]
fn too_small_a_window_pauses_and_says_what_it_needs() {
    let game = Launch::field().play();
    game.resize(60, 20);
    game.wait_for("needs 80x22");
    game.wait_for("60x20");
    game.resize(80, 22);
    game.wait_for_pause();
    game.send("p");
    game.wait_for_play();
}

#[test]
fn a_flurry_of_resizes_ends_in_the_same_picture_as_none() {
    let game = Launch::field().play();
    game.send("p");
    game.wait_for("Quit");
    game.wait_for("resume");
    let picture = |screen: &Emulator| {
        screen
            .text()
            .replace(['▀', '▄', '█'], " ")
            .split_whitespace()
            .collect::<String>()
    };
    let before = picture(&game.screen());

    for (columns, rows) in [(1, 1), (300, 90), (79, 60), (152, 42), (2, 200), (80, 24)] {
        game.resize(columns, rows);
    }
    game.wait_until("it is painted afresh", |screen| picture(screen) == before);
}

#[test]
fn a_window_of_152_by_42_zooms_in() {
    const FOUR_PINK_PIXELS: &str = r#"
        size = [76, 40]
        spawn = [{ enemy = "tile", at = [20, 20] }]
        [enemies.tile]
        move = { kind = "fixed" }
        sprite = { frames = ["pp\npp"], colours = { p = 201 } }
    "#;
    let pink_pixels = |screen: &Emulator| -> usize {
        let is_pink = |color| usize::from(color == Some(avt::Color::Indexed(201)));
        let pixels = cells(screen).map(|cell| {
            let (fg, bg) = (
                is_pink(cell.pen().foreground()),
                is_pink(cell.pen().background()),
            );
            match cell.char() {
                '█' => 2 * fg,
                '▀' | '▄' => fg + bg,
                _ => 2 * bg,
            }
        });
        pixels.sum()
    };
    let level = NamedTempFile::new().unwrap();
    std::fs::write(&level, FOUR_PINK_PIXELS).unwrap();
    let game = Launch::ironfan(&["play", "--level", level.path().to_str().unwrap()])
        .size(151, 42)
        .play();
    game.wait_until("a unit is one pixel", |screen| pink_pixels(screen) == 4);
    game.resize(152, 42);
    game.wait_until("a unit is two by two", |screen| pink_pixels(screen) == 16);
}

#[test]
fn it_plays_inside_tmux_and_screen() {
    for multiplexer in ["tmux", "screen"] {
        let Some(launch) =
            Launch::inside(multiplexer, &[IRONFAN, "play", "--ascii", "--level", FIELD])
        else {
            continue;
        };
        let mut game = launch.play();
        walk_right(&game, "\x1b[C");
        game.send(CTRL_C);
        game.wait_exit();
        game.assert_restored();
    }
}

/// Presses the key again and again, until the hero is seen to have walked right.
#[track_caller]
fn walk_right(game: &Pty, key: &str) {
    game.wait_until("the hero is shown", |screen| screen.hero().is_some());
    let start = game.screen().hero().unwrap().0;
    game.wait_until("the hero walks right", |screen| {
        game.send(key);
        screen.hero().is_some_and(|(x, _)| x > start)
    });
}

fn ascii_field() -> Launch {
    Launch::field().env("LC_ALL", "C")
}

#[test]
fn no_unknown_or_unfinished_sequence_freezes_the_game() {
    let games = [
        "\x1b[?2026;2$y",
        "\x1b[1;",
        "\x1b]11;rgb",
        "\x1bP>|",
        "\x1b[200~",
        "\x1b[<0;1",
    ]
    .map(|noise| {
        let game = ascii_field().play();
        game.send(noise);
        game
    });
    games.iter().for_each(|game| walk_right(game, "d"));
}

#[test]
fn an_arrow_split_across_reads_is_still_an_arrow() {
    // If a busy machine keeps this test from typing in time, the Esc really is alone: try again.
    let typed_in_time = eventually(|| {
        let game = ascii_field()
            .env("SSH_TTY", "/dev/pts/9")
            .answers(Answers::Nothing)
            .play();
        game.wait_until("the hero is shown", |screen| screen.hero().is_some());
        let (start, began) = (game.screen().hero().unwrap().0, Instant::now());
        for byte in b"\x1b[C" {
            game.send([*byte]);
            game.wait_until_read();
        }
        (began.elapsed() < Duration::from_millis(50)).then_some((game, start))
    });
    let (game, start) = typed_in_time.unwrap();
    game.wait_until("the hero walks right", |screen| {
        screen.hero().is_some_and(|(x, _)| x > start)
    });
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_sequence_grows_no_memory() {
    let game = ascii_field().answers(Answers::Nothing).play();
    let before = game.status("VmRSS");
    for (opening, end) in [
        ("\x1b[", "~"),
        ("\x1b]0;", "\x07"),
        ("\x1b[200~", "\x1b[201~"),
    ] {
        game.send([opening, &"1".repeat(1 << 20), end].concat());
    }
    walk_right(&game, "d");
    assert!(game.status("VmHWM") < before + 900, "{before} kB at first");
}

#[test]
fn without_a_terminal_play_says_so() {
    let home = TempDir::new().unwrap();
    let output = Command::new(IRONFAN)
        .arg("play")
        .env("IRONFAN_HOME", home.path())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("standard output is not one"));
    assert_eq!(output.stdout, b"");

    let mut dumb = Launch::field().env("TERM", "dumb").start();
    assert_eq!(dumb.wait_exit().exit_code(), 1);
    assert!(dumb.screen().text().contains("dumb"));
}
