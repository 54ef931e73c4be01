//! The other programs that some tests drive, and that a machine may lack.

use std::io::{self, Write};
use std::process::Command;

/// Whether a program can be run. If not, it says which test is left out for want of it.
pub fn is_installed(program: &str) -> bool {
    let found = Command::new(program).arg("--help").output().is_ok();
    if !found {
        // Past the harness, which hides what a test that passes prints.
        let test = std::thread::current();
        let test = test.name().unwrap_or_default();
        writeln!(
            io::stderr(),
            "left out, since {program} is not installed: {test}"
        )
        .ok();
    }
    found
}
