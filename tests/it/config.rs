//! The config file, as people write it and as the game saves it.

use std::fs;

use ironfan::app::{Change, Setting, Settings};
use ironfan::host::config::ConfigFile;
use ironfan::host::home::Home;
use ironfan::input::{Control, Preset, Scheme};
use strum::IntoEnumIterator;
use tempfile::TempDir;

const CLEAN: &str = "\
# Mine.
scheme = \"steer\"   # for the train
preset = \"vi\"
speed = 80

[keys]
# Thumb.
swing = [\"space\", \"left click\"]
dash = \"a\"
";

struct Folder(TempDir);

impl Folder {
    fn with(text: impl AsRef<[u8]>) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path(), text).unwrap();
        folder
    }

    /// Why the file does not load, with the report of its mistakes.
    fn refusal(&self) -> String {
        format!("{:#}", anyhow::Error::from(self.file().load().unwrap_err()))
    }

    fn path(&self) -> std::path::PathBuf {
        self.0.path().join("config.toml")
    }

    fn file(&self) -> ConfigFile {
        let (config, data) = (self.0.path().into(), self.0.path().into());
        ConfigFile::new(&Home { config, data })
    }

    fn text(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }
}

fn change(from: &Settings, edit: impl FnOnce(&mut Settings)) -> Change {
    let (from, mut to) = (from.clone(), from.clone());
    edit(&mut to);
    Change { from, to }
}

#[test]
fn a_file_changes_what_it_names_and_no_more() {
    let settings = Settings::parse(CLEAN).unwrap();
    let keys = &settings.handling.bindings;
    assert_eq!(
        (settings.handling.scheme, settings.speed),
        (Scheme::Steer, 80)
    );
    assert_eq!(keys.preset(), Preset::Vi);
    let controls = [' ', 'a', 'h', 'f'].map(|key| keys.control(key.into()));
    assert_eq!(
        controls,
        [
            Some(Control::Swing),
            Some(Control::Dash),
            Some(Control::Left),
            None
        ]
    );
}

#[test]
fn a_file_as_people_save_it_gives_the_same_settings() {
    let shouted = CLEAN
        .replace("steer", "Steer")
        .replace("vi", "VI")
        .replace("space", "SPACE")
        .replace("dash", "Dash");
    let numbers = CLEAN.replace("80", "80.0");
    let windows = format!("\u{feff}{}", CLEAN.replace('\n', "  \r\n").trim_end());
    for text in [shouted, numbers, windows] {
        assert_eq!(
            Folder::with(&text).file().load().unwrap(),
            Settings::parse(CLEAN).unwrap()
        );
    }
}

#[test]
fn every_mistake_is_shown_in_its_line_with_the_cure() {
    let text = "sceme = \"hold\"\nspeed = 7\n[keys]\nfire = \"ctrl\"\ndash = \"g\"\nuse = \"G\"\n";
    let message = Folder::with(text).refusal();
    for part in [
        "config.toml:1:1",
        "did you mean `scheme`?",
        "config.toml:2:9",
        "the choices are `50`, `60`",
        "no key is called \"ctrl\"",
        "G is already the key for `dash`",
    ] {
        assert!(message.contains(part), "{part} is not in {message}");
    }
}

#[test]
fn a_file_that_is_not_utf8_or_holds_escapes_is_named_in_plain_text() {
    let message = Folder::with(b"\xff\xfes\0").refusal();
    assert!(
        message.contains("config.toml") && message.contains("UTF-8"),
        "{message}"
    );
    for text in [
        "scheme = \"\x1b[2J\"",
        "[keys]\nup = \"\\u001b[2J\"",
        "speed = ",
        "keys = 1",
        "\u{9b}2J = 1",
    ] {
        let message = Folder::with(text).refusal();
        assert!(!message.contains(['\x1b', '\u{9b}']), "{message:?}");
    }
}

#[test]
fn a_character_that_passes_for_another_is_named() {
    let error = Folder::with("speed\u{a0}= 80").refusal();
    assert!(error.contains("no-break"), "{error}");
}

#[test]
fn saving_changes_one_value_and_keeps_comments_and_line_ends() {
    for text in [CLEAN.to_owned(), CLEAN.replace('\n', "\r\n")] {
        let folder = Folder::with(&text);
        // As `--ascii` does: it is in force, but the player did not choose it in the game.
        let flagged = Settings {
            ascii: Some(true),
            ..folder.file().load().unwrap()
        };
        folder
            .file()
            .save(&change(&flagged, |to| to.handling.scheme = Scheme::Mouse))
            .unwrap();
        assert_eq!(folder.text(), text.replace("steer", "mouse"));
    }
}

#[test]
fn whatever_the_game_saves_it_reads_back() {
    for start in ["", CLEAN, "\u{feff}keys.Dash = 'a'\nSPEED = 50"] {
        let folder = Folder::with(start);
        let mut settings = folder.file().load().unwrap();
        for (setting, control) in Setting::iter().cycle().zip(Control::iter()) {
            let change = change(&settings, |to| {
                setting.turn(to, 1);
                to.handling.bindings.set(control, &['a'.into(), '"'.into()]);
            });
            folder.file().save(&change).unwrap();
            settings = change.to;
            assert_eq!(folder.file().load().unwrap(), settings, "{}", folder.text());
        }
        assert_eq!(folder.text().contains("# Thumb."), start == CLEAN);
    }
}

#[test]
fn saving_leaves_a_broken_file_as_it_is() {
    let change = change(&Settings::default(), |to| to.speed = 50);
    for text in ["speed = [", "sped = 60"] {
        let folder = Folder::with(text);
        assert!(folder.file().save(&change).is_err());
        assert_eq!(folder.text(), text);
    }
}

#[cfg(unix)]
#[test]
fn saving_writes_through_a_link() {
    let (dotfiles, folder) = (
        Folder::with("speed = 60\n"),
        Folder(TempDir::new().unwrap()),
    );
    std::os::unix::fs::symlink(dotfiles.path(), folder.path()).unwrap();
    folder
        .file()
        .save(&change(&Settings::default(), |to| to.speed = 50))
        .unwrap();
    assert_eq!(dotfiles.text(), "speed = 50\n");
}

#[test]
fn the_manual_names_every_setting_and_control_and_its_example_loads() {
    let manual = include_str!("../../docs/controls.md");
    let names = Setting::iter()
        .map(|s| s.to_string())
        .chain(Control::iter().map(|c| c.to_string()));
    for name in names {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
    let example = manual
        .split("```toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    assert_eq!(Settings::parse(example).unwrap().speed, 80);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let error = Folder::with("#".repeat(257 << 10)).refusal();
    assert!(error.contains("limit of 256 KiB"), "{error}");
}
