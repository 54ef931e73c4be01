//! The binary without a terminal: `sim`, the bot on standard input, errors and exit statuses.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const LEVEL: &str = r#"
name = "First light"
size = [80, 44]

[hero]
at = [40, 36]
hp = 6

[enemies.lantern]
hp = 6
radius = 1.5
speed = 10
move = { kind = "fixed" }
face = "front"
attack = { kind = "orbit", every = 1.0, count = 60, speed = 12 }

[[spawn]]
enemy = "lantern"
at = [40, 10]
facing = 90
"#;

/// A folder that holds `level.toml`, and serves as the game's home.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("level.toml"), LEVEL).unwrap();
        Self(folder)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ironfan"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("IRONFAN_HOME", self.0.path());
        command
    }

    fn spawn(&self, arguments: &str) -> Child {
        let mut command = self.command(arguments);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// The status, the output and the errors of a command that is given `input`.
    fn run(&self, arguments: &str, input: &str) -> (i32, String, String) {
        let output = assert_cmd::Command::from(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (
            output.status.code().unwrap(),
            text(output.stdout),
            text(output.stderr),
        )
    }

    fn json(&self, arguments: &str, input: &str) -> Vec<Value> {
        let (status, output, errors) = self.run(arguments, input);
        assert_eq!((status, errors.as_str()), (0, ""));
        output
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

#[test]
fn a_trace_has_a_line_for_tick_0_one_for_each_tick_and_then_the_result() {
    let folder = Folder::new();
    let lines = folder.json("sim --level level.toml --seed 7 --ticks 61 --trace", "");
    let lantern =
        json!({"id": 1, "kind": "lantern", "state": "idle", "x": 40.0, "y": 10.0, "hp": 6});
    let start = json!({"tick": 0, "player": {"x": 40.0, "y": 36.0, "hp": 6}, "enemies": [lantern], "shots": []});
    assert_eq!((lines.len(), &lines[0]), (63, &start));
    let shot = json!({"id": 2, "x": 40.0, "y": 13.2, "vx": 0.0, "vy": 12.0, "hostile": true});
    assert_eq!(
        (&lines[61]["tick"], &lines[61]["shots"][0]),
        (&json!(61), &shot)
    );
    let checksum = lines[62]["checksum"].as_str().unwrap();
    let result = json!({"outcome": "playing", "seed": "7", "ticks": 61, "floor": 1, "score": 0, "checksum": checksum});
    assert_eq!((&lines[62], checksum.len()), (&result, 16));
    assert_eq!(
        std::fs::read_dir(&folder.0).unwrap().count(),
        1,
        "sim stores nothing"
    );
}

#[test]
fn a_level_with_no_goal_goes_on_until_the_hero_dies() {
    assert_eq!(
        Folder::new().json("sim --level level.toml", "")[0]["outcome"],
        "died"
    );
}

#[test]
fn many_runs_come_out_in_order_and_match_single_ones() {
    let folder = Folder::new();
    let lines = folder.json("sim --seed 18446744073709551614 --ticks 30 --runs 3", "");
    let seeds: Vec<_> = lines.iter().map(|line| &line["seed"]).collect();
    assert_eq!(seeds, ["18446744073709551614", "18446744073709551615", "0"]);
    assert_eq!(lines[2], folder.json("sim --seed 0 --ticks 30", "")[0]);
}

#[test]
fn a_bot_on_standard_input_sees_each_tick_before_it_answers() {
    let folder = Folder::new();
    let mut game = folder.spawn("sim --level level.toml --bot stdin --trace");
    let (mut commands, trace) = (game.stdin.take().unwrap(), game.stdout.take().unwrap());
    let mut lines = BufReader::new(trace)
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    for tick in 0..30 {
        assert_eq!(lines.next().unwrap()["tick"], tick);
        writeln!(
            commands,
            r#"{{"move":[1,0],"aim":90,"swing":true,"fire":false,"dash":false}}"#
        )
        .unwrap();
    }
    drop(commands);
    let x = lines.next().unwrap()["player"]["x"].as_f64().unwrap();
    assert!((x - 53.0).abs() < 0.01, "{x}");
    assert_eq!(lines.next().unwrap()["ticks"], 30);
    assert!(game.wait().unwrap().success());
}

#[test]
fn a_bots_lines_may_be_saved_in_any_editor() {
    let play = |input| Folder::new().json("sim --level level.toml --bot stdin", input);
    assert_eq!(
        play("\u{feff}{\"dash\": true} \r\n\r\n{\"aim\":null}"),
        play("{\"dash\":true}\n{}\n{}\n")
    );
}

#[test]
fn a_mistake_gets_a_message_that_names_it_and_a_status() {
    let mistakes = [
        ("sim --level absent.toml", "", 1, "absent.toml"),
        (
            "sim --level level.toml --bot stdin",
            "{}\n{\"swng\":true}",
            1,
            "line 2",
        ),
        (
            "sim --level level.toml --bot stdin",
            "{\"swng\":true}",
            1,
            "swng",
        ),
        (
            "sim --level level.toml --bot stdin",
            "{\"move\":[1e99,0]}",
            1,
            "line 1",
        ),
        ("play --bot stdin", "", 2, "`sim`"),
        ("lab level.toml --bot stdin", "", 2, "`sim`"),
        ("--colours 8", "", 2, "256, 16, none"),
        ("shot --tick 0 --theme dark", "", 2, "high-contrast"),
        (
            "sim --level level.toml --bot stdin",
            r#"{"\u009b2J":1}"#,
            1,
            "\u{fffd}2J",
        ),
        ("sim --hero nobody", "", 2, "pilgrim"),
        ("sim --difficulty brutal", "", 2, "normal"),
        ("sim --seed 18446744073709551616", "", 2, "--seed"),
        ("sim --bot stdin --runs 2", "", 2, "--runs"),
    ];
    for (arguments, input, expected, cause) in mistakes {
        let (status, _, errors) = Folder::new().run(arguments, input);
        assert!(
            status == expected && errors.contains(cause),
            "{arguments}: {status}, {errors}"
        );
    }
}

#[test]
fn a_level_can_be_named_without_its_flag() {
    let folder = Folder::new();
    let [bare, flagged] =
        ["", "--level"].map(|flag| folder.run(&format!("sim {flag} level.toml --ticks 90"), ""));
    assert_eq!((bare.0, &bare.1), (0, &flagged.1));
}

#[test]
fn a_flag_for_drawing_goes_before_or_after_any_command() {
    let folder = Folder::new();
    let shot = "shot level.toml --tick 90 --format ansi";
    let [plain, before, after] = [
        shot.into(),
        format!("--ascii --colours 16 {shot}"),
        format!("{shot} --ascii --colours 16"),
    ]
    .map(|arguments| folder.run(&arguments, ""));
    assert_eq!(before, after);
    assert!(before.1.is_ascii() && !plain.1.is_ascii());
    assert_eq!(folder.run("--ascii check level.toml", "").0, 0);
}

#[test]
fn a_file_that_is_no_level_is_called_what_it_is() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("blank.toml"), "\u{feff}\r\n").unwrap();
    folder.run("sim --ticks 1 --record game.replay", "");
    for (file, cause) in [("blank.toml", "is empty"), ("game.replay", "is a replay")] {
        let (status, _, errors) = folder.run(&format!("check {file}"), "");
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_mistake_in_the_config_file_is_shown_line_by_line() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("config.toml"), "speed = 85").unwrap();
    let (status, _, errors) = folder.run("", "");
    assert_eq!(
        (status, errors.matches("error:").count()),
        (1, 1),
        "{errors}"
    );
    assert!(errors.contains("\n1 | speed = 85\n"), "{errors}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut game = folder.spawn("sim --level level.toml --trace");
    BufReader::new(game.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let output = game.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn with_nobody_reading_a_command_keeps_its_status() {
    for (arguments, status) in [
        ("man", 0),
        ("completions zsh", 0),
        ("schema", 0),
        ("scores", 0),
        ("shot --level level.toml --tick 0", 0),
        ("check level.toml", 0),
        ("check level.toml absent.toml", 1),
        ("replay absent", 1),
    ] {
        let (folder, (_, pipe)) = (Folder::new(), std::io::pipe().unwrap());
        let mut command = folder.command(arguments);
        command.stdout(pipe.try_clone().unwrap()).stderr(pipe);
        assert_eq!(
            command.status().unwrap().code(),
            Some(status),
            "{arguments}"
        );
    }
}

#[test]
fn a_hero_is_named_in_any_case() {
    let play = |hero| {
        Folder::new().json(
            &format!("sim --level level.toml --ticks 1 --hero {hero}"),
            "",
        )
    };
    assert_eq!(play("FOX"), play("fox"));
    assert_ne!(play("monk"), play("fox"));
}

#[test]
fn help_completions_and_the_man_page_know_options_values_and_examples() {
    let folder = Folder::new();
    for (arguments, parts) in [
        ("--help", &["ironfan lab boss.toml", "IRONFAN_HOME"][..]),
        ("play --help", &["ironfan play --resume", "monk"]),
        (
            "completions bash",
            &["--difficulty", "monk", "high-contrast"],
        ),
        ("man", &[".TH ironfan 1", r"\-\-difficulty", ".SH EXAMPLES"]),
    ] {
        let (_, output, _) = folder.run(arguments, "");
        for part in parts {
            assert!(output.contains(part), "no {part} in\n{output}");
        }
    }
}
