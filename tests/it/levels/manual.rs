//! The manual says what is so. `UPDATE_DOCS=1` rewrites the parts of it that are made by a program.

use std::path::{Path, PathBuf};
use std::{env, fs};

use ironfan::check::{CARRIED_LIMIT, ENEMY_LIMIT, RATE_LIMIT, SHOT_LIMIT, SIDE_LIMIT};
use ironfan::content::{MAX_TABLES, MAX_TOKENS};
use ironfan::run::{Run, Setup};
use ironfan::sim::Command;

use super::loaded;
use super::reference::reference;

fn path(page: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs")
        .join(page)
}

fn read(page: &str) -> String {
    fs::read_to_string(path(page))
        .unwrap()
        .replace("\r\n", "\n")
}

/// The fenced blocks of a page: the words after the fence, and the text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.split_once('\n'))
}

fn block<'p>(page: &'p str, language: &str) -> &'p str {
    blocks(page).find(|block| block.0 == language).unwrap().1
}

#[track_caller]
fn assert_current(page: &str, current: &str) {
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path(page), current).unwrap();
    }
    let kept = read(page);
    let stale = kept
        .lines()
        .zip(current.lines())
        .find(|(kept, current)| kept != current);
    let advice = "UPDATE_DOCS=1 cargo test --test it levels::manual";
    assert!(
        kept == current,
        "{page} is out of date: run `{advice}`\n{stale:#?}"
    );
}

#[test]
fn every_example_of_a_level_loads_and_plays() {
    let (page, mut file, mut examples) = (read("levels.md"), String::new(), 0);
    for (language, text) in blocks(&page) {
        match language {
            "toml" => file = text.into(),
            "toml continued" => file += text,
            _ => continue,
        }
        let mut run = Run::new(Setup::of_level(loaded(&file), 0)).unwrap();
        for _ in 0..120 {
            run.step(Command::default());
        }
        assert_eq!(run.ticks(), 120, "{file}");
        examples += 1;
    }
    assert!(examples >= 9);
}

#[test]
fn the_reference_has_every_key() {
    let page = read("levels.md");
    let (written, _) = page.split_once("-->\n").unwrap();
    assert_current("levels.md", &format!("{written}-->\n{}", reference()));
}

#[test]
fn the_stated_limits_are_the_real_ones() {
    let page = read("levels.md").replace(',', "");
    let rows = [
        format!("| The map | {SIDE_LIMIT} "),
        format!("summon | {ENEMY_LIMIT} "),
        format!("at once | {SHOT_LIMIT} "),
        format!("a second | {RATE_LIMIT} "),
        format!("begins with | {CARRIED_LIMIT} "),
        format!("{MAX_TABLES} tables and {MAX_TOKENS} words"),
    ];
    assert_eq!(rows.iter().find(|row| !page.contains(*row)), None);
}

#[test]
fn the_example_of_a_snapshot_is_the_test_that_runs() {
    let page = read("testing.md");
    assert!(
        block(&page, "rust")
            .lines()
            .eq(include_str!("ring.rs").lines())
    );
    assert!(
        block(&page, "toml")
            .lines()
            .eq(include_str!("ring.toml").lines())
    );
}

#[cfg(unix)]
#[test]
fn each_command_prints_what_the_manual_shows() {
    let (page, folder) = (read("testing.md"), tempfile::TempDir::new().unwrap());
    fs::write(folder.path().join("ring.toml"), block(&page, "toml")).unwrap();
    fs::write(folder.path().join("bot.py"), block(&page, "python")).unwrap();
    let own = Path::new(env!("CARGO_BIN_EXE_ironfan")).parent().unwrap();
    let search = format!("{}:{}", own.display(), env::var("PATH").unwrap());
    let shell = |line: &str| {
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", line])
            .current_dir(&folder)
            .env("PATH", &search);
        shell.env("IRONFAN_HOME", folder.path()).output().unwrap()
    };

    let mut current = page.clone();
    for (_, session) in blocks(&page).filter(|block| block.0 == "console") {
        let line = session.lines().next().unwrap().strip_prefix("$ ").unwrap();
        if line.starts_with("python3") && !crate::pty::is_installed("python3") {
            continue;
        }
        let output = shell(line);
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
        let printed = String::from_utf8(output.stdout).unwrap();
        let printed = printed.lines().flat_map(|line| [line.trim_end(), "\n"]);
        current = current.replace(
            session,
            &format!("$ {line}\n{}", String::from_iter(printed)),
        );
    }
    assert!(current.contains("\nwon with a score of"));
    assert_current("testing.md", &current);
}
