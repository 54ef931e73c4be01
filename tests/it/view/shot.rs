//! `ironfan shot`, through the real binary.

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;

const ORBIT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/drills/orbit.toml");

fn shot(arguments: &str) -> Command {
    let mut command = cargo_bin_cmd!("ironfan");
    command
        .env_remove("NO_COLOR")
        .args(["shot", "--level", ORBIT])
        .args(arguments.split(' '));
    command
}

fn printed(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn text_is_a_full_ascii_line_for_each_row() {
    for (size, width, height) in [
        ("", 80, 24),
        (" --size 100X30", 100, 30),
        (" --size 0x0", 0, 0),
    ] {
        let text = printed(&mut shot(&format!("--tick 180{size}")));
        assert_eq!(
            text.lines().map(str::len).collect::<Vec<_>>(),
            vec![width; height]
        );
        assert!(
            text.chars()
                .all(|letter| letter == '\n' || (' '..='~').contains(&letter))
        );
        assert!(
            height == 0 || text.contains('@') && text.contains("ooo") && text.contains("J fan")
        );
    }
}

#[test]
fn ansi_shows_the_frame_on_a_terminal_and_leaves_its_pen_plain() {
    let mut terminal = avt::Terminal::new(80, 26).unwrap();
    terminal.feed(&*printed(&mut shot("--tick 180 --format ansi")).replace('\n', "\r\n"));
    terminal.feed("$");
    let rows: Vec<_> = terminal.screen().visible_rows().collect();
    let cell = |x: usize, y: usize| &rows[y].cells()[x];
    let world = (1..23).flat_map(|y| (0..80).map(move |x| cell(x, y)));
    assert!(
        world
            .clone()
            .all(|cell| "▀ ".contains(cell.char()) && cell.pen().background().is_some())
    );
    assert!(
        world
            .clone()
            .any(|cell| cell.pen().background() == Some(avt::Color::Indexed(214)))
    );
    assert!(cell(0, 24).char() == '$' && cell(0, 24).pen().is_default());
}

#[test]
fn ansi_has_no_colour_under_no_color() {
    let text = printed(shot("--tick 180 --format ansi").env("NO_COLOR", "1"));
    let styles = text
        .split("\x1b[")
        .skip(1)
        .filter_map(|rest| rest.split('m').next());
    assert!(
        styles
            .flat_map(|style| style.split(';'))
            .all(|code| code.parse().unwrap_or(0) < 30)
    );
    assert!(text.contains('o') && text.contains('█'));
}

#[test]
fn a_size_that_is_not_one_is_bad_usage() {
    for size in ["80", "80x", "ax24", "80x24x2", "1001x24", "99999999999x1"] {
        let refusal = shot(&format!("--tick 0 --size {size}")).assert().code(2);
        assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("such as 80x24"));
    }
}
