//! `--record`, and `ironfan replay` with no terminal.

use std::fs;

use super::{Recorded, SIEGE};
use crate::store::Folder;

const SIM: [&str; 7] = [
    "sim",
    "--level",
    "siege.toml",
    "--bot",
    "expert",
    "--ticks",
    "400",
];

fn recorded(more: &[&str]) -> (Folder, String) {
    let folder = Folder::new();
    let printed = folder.output(&[&SIM[..], &["--record", "game.replay"], more].concat());
    (folder, printed)
}

#[test]
fn a_replay_traces_and_verifies_as_its_game_did_with_its_level_file_gone() {
    let (folder, printed) = recorded(&["--trace", "--seed", "18446744073709551615"]);
    fs::remove_file(folder.path("siege.toml")).unwrap();
    assert_eq!(printed.lines().count(), 402);
    assert!(folder.output(&["replay", "game.replay", "--trace"]) == printed);

    let verified = folder.output(&["replay", "game.replay", "--verify"]);
    assert_eq!(verified.lines().last(), printed.lines().last());
    assert!(verified.contains(r#""seed":"18446744073709551615""#));
    assert!(!folder.home().exists(), "nothing is stored");
}

#[test]
fn under_other_rules_verify_fails_and_trace_says_so_and_ends_truly() {
    let (folder, recorded) = (Folder::new(), Recorded::under_other_rules());
    fs::write(folder.path("old.replay"), &recorded.bytes).unwrap();
    let complaint = folder.complaint(&["replay", "old.replay", "--verify"]);
    assert!(
        complaint.contains("tick 100 is the first that differs"),
        "{complaint}"
    );

    let traced = folder
        .ironfan(&["replay", "old.replay", "--trace"])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&traced.stderr).contains("other rules"));
    let result = serde_json::to_string(&recorded.end.summary()).unwrap();
    assert_eq!(
        String::from_utf8_lossy(&traced.stdout).lines().last(),
        Some(&*result)
    );
}

#[test]
fn a_file_that_cannot_be_played_is_named_with_the_cause() {
    let (folder, _) = recorded(&[]);
    let bytes = fs::read(folder.path("game.replay")).unwrap();
    fs::write(folder.path("cut.replay"), &bytes[..900]).unwrap();
    for (file, cause) in [
        ("cut.replay", "cut short, after 900 bytes"),
        ("siege.toml", "not an ironfan replay"),
        ("missing.replay", "cannot read"),
    ] {
        let complaint = folder.complaint(&["replay", file, "--verify"]);
        assert!(
            complaint.contains(file) && complaint.contains(cause),
            "{complaint}"
        );
    }
    assert!(
        folder
            .complaint(&["replay", "game.replay"])
            .contains("needs a terminal")
    );
}

#[test]
fn no_output_is_written_over_an_input() {
    let (folder, _) = recorded(&[]);
    folder.complaint(&[&SIM[..], &["--record", "./siege.toml"]].concat());
    assert_eq!(
        fs::read_to_string(folder.path("siege.toml")).unwrap(),
        SIEGE
    );
    folder.complaint(&["replay", "game.replay", "--cast", "game.replay"]);
    folder.output(&["replay", "game.replay", "--verify"]);
}

#[test]
fn what_a_bot_played_before_a_bad_line_is_recorded() {
    let folder = Folder::new();
    let mut sim = folder.ironfan(&[
        "sim",
        "--level",
        "siege.toml",
        "--bot",
        "stdin",
        "--record",
        "r",
    ]);
    sim.write_stdin("{}\n{\"swing\":true}\nnonsense\n")
        .assert()
        .code(1);
    assert!(
        folder
            .output(&["replay", "r", "--verify"])
            .contains(r#""ticks":2,"#)
    );
}

#[test]
#[cfg(unix)]
fn a_cast_shows_the_game_in_an_independent_terminal() {
    let (folder, _) = recorded(&[]);
    folder.output(&["replay", "game.replay", "--cast", "game.cast"]);
    let cast = fs::read_to_string(folder.path("game.cast")).unwrap();
    let mut lines = cast
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let header = lines.next().unwrap();
    assert_eq!(
        [&header["version"], &header["width"], &header["height"]],
        [2, 80, 24]
    );

    let mut screen = crate::pty::Emulator::new(80, 24, crate::pty::Answers::Nothing);
    let mut times = Vec::new();
    for frame in lines {
        assert_eq!(frame[1], "o");
        times.push(frame[0].as_f64().unwrap());
        screen.feed(frame[2].as_str().unwrap().as_bytes());
    }
    assert!(times.is_sorted() && times.len() > 100);
    assert_eq!((times[0], times[times.len() - 1]), (0.0, 6.666));
    assert!(screen.text().contains("59:53"), "{}", screen.text());
}
