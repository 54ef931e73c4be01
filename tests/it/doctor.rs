//! `ironfan doctor` tells each terminal's story.

use crate::pty::{Answers, Launch};

fn doctor() -> Launch {
    Launch::ironfan(&["doctor"])
}

#[test]
fn a_plain_terminal_is_told_its_scheme_and_how_to_get_better() {
    let mut doctor = doctor().env("TMUX", "/tmp/tmux-0/default,1,0").start();
    doctor.wait_for("Key test");
    doctor.send("d\x1b[<0;11;6M");
    doctor.wait_for("Left click at 10:5, D down");
    doctor.send("\x1b");
    assert!(doctor.wait_exit().success());
    doctor.assert_restored();

    let report = doctor.screen().text();
    for finding in [
        "Terminal xterm-256color, 80x24",
        "Colours  256",
        "Blocks   one column wide",
        "Scheme   inferred holds",
        "Mouse    works",
        "* Play outside tmux",
        "kitty keyboard protocol",
    ] {
        assert!(report.contains(finding), "no {finding:?} in\n{report}");
    }
}

#[test]
fn releases_are_believed_once_one_has_come() {
    let doctor = doctor().answers(Answers::Kitty).start();
    doctor.wait_for("releases are promised");
    doctor.send("\x1b[100u\x1b[100;1:3u\x1b[119u");
    doctor.wait_for("Keys     presses and releases");
    doctor.wait_for("Held     W");
    doctor.wait_for("all that the game can use");
}

#[test]
fn double_width_blocks_are_found_out() {
    let doctor = doctor().answers(Answers::Nothing).start();
    doctor.wait_until("it asks", |screen| screen.bytes.ends_with(b"\x1b[c"));
    doctor.send("\x1b[1;9R\x1b[?62c");
    doctor.wait_for("Blocks   double width");
    doctor.wait_for("--ascii");
}

#[test]
fn a_small_silent_terminal_in_the_c_locale_gets_a_report_in_ascii() {
    let doctor = doctor()
        .answers(Answers::Nothing)
        .env("LC_ALL", "C")
        .size(79, 24)
        .start();
    for finding in ["lag cannot be measured", "at least 80x22", "LANG=C.UTF-8"] {
        doctor.wait_for(finding);
    }
    assert!(doctor.screen().bytes.is_ascii());
}

#[test]
fn its_screen_and_its_report_are_as_they_were() {
    // With no answers there is no round trip, which would differ each time.
    let mut doctor = doctor().answers(Answers::Nothing).start();
    doctor.wait_for("Key test");
    doctor.send("d\x1b[<0;11;6M");
    doctor.wait_for("Left click at 10:5, D down");
    insta::assert_snapshot!("screen", doctor.screen().text());
    doctor.send("\x1b");
    assert!(doctor.wait_exit().success());
    insta::assert_snapshot!("report", doctor.screen().text().trim_end());
}
