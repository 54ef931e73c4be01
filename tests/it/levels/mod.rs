//! Level files: their loading, their mistakes, their limits, the lab and the manual.

mod built_in;
mod commands;
mod dreamer;
mod forms;
mod lab;
mod limits;
mod manual;
mod mistakes;
mod reference;
mod ring;
pub mod robustness;

use ironfan::check;
use ironfan::content::Level;

/// The level of a file that must have no mistake.
#[track_caller]
fn loaded(text: impl AsRef<[u8]>) -> Level {
    check::load(text).unwrap_or_else(|report| panic!("\n{report}"))
}

/// Each mistake of a file, as `line:column message (help)`.
#[track_caller]
fn mistakes(text: impl AsRef<[u8]>) -> Vec<String> {
    let report = check::load(text).expect_err("the file was accepted");
    let findings = report.findings().iter();
    findings
        .map(|finding| {
            let (line, column) = finding.position().unwrap_or_default();
            let help = finding
                .help
                .as_ref()
                .map_or(String::new(), |it| format!(" ({it})"));
            format!("{line}:{column} {}{help}", finding.message)
        })
        .collect()
}

/// Asserts that a file has one mistake, whose line from [`mistakes`] begins with `start`.
#[track_caller]
fn assert_mistake(text: impl AsRef<[u8]>, start: &str) {
    let found = mistakes(text);
    assert!(
        matches!(&found[..], [one] if one.starts_with(start)),
        "{found:#?}"
    );
}
