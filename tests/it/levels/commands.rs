//! `ironfan check`, `new` and `schema`, as a shell sees them.

use std::fs;
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

fn ironfan(folder: &TempDir, arguments: &str) -> (Option<i32>, String, String) {
    let mut command = cargo_bin_cmd!("ironfan");
    command
        .current_dir(folder)
        .env("IRONFAN_HOME", folder.path());
    let Output {
        status,
        stdout,
        stderr,
    } = command.args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (status.code(), text(stdout), text(stderr))
}

#[test]
fn check_reports_on_every_file_and_fails_if_any_is_bad() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("good.toml"), "name = 'a'").unwrap();
    fs::write(folder.path().join("bad.toml"), "nmae = 'a'\ntempo = 0").unwrap();
    assert_eq!(
        ironfan(&folder, "check good.toml"),
        (Some(0), "good.toml: ok\n".into(), "".into())
    );

    let (status, out, err) = ironfan(&folder, "check bad.toml gone.toml good.toml");
    assert_eq!((status, &*out), (Some(1), "good.toml: ok\n"));
    for part in [
        "bad.toml:1:1",
        "bad.toml:2:9",
        "cannot read",
        "gone.toml",
        "3 mistakes in 2 files",
    ] {
        assert!(err.contains(part), "{err}");
    }
    assert_eq!(ironfan(&folder, "check").0, Some(2));
}

#[test]
fn every_command_refuses_a_file_in_the_same_words() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("bad.toml"), "nmae = 'a'\nexit = [-1, 0]").unwrap();
    let (_, _, checked) = ironfan(&folder, "check bad.toml");
    for command in [
        "play --level",
        "sim --level",
        "shot --tick 0 --level",
        "lab",
    ] {
        let (status, out, err) = ironfan(&folder, &format!("{command} bad.toml"));
        assert_eq!((status, &*out), (Some(1), ""), "{command}");
        assert_eq!(checked, format!("{err}\nerror: 2 mistakes in 1 file\n"));
    }
}

#[test]
fn new_writes_a_starter_that_can_be_won_and_never_overwrites() {
    let folder = TempDir::new().unwrap();
    assert_eq!(ironfan(&folder, "new my.toml").0, Some(0));
    let (_, result, _) = ironfan(&folder, "sim --level my.toml --bot expert --ticks 20000");
    assert!(result.contains(r#""outcome":"won""#), "{result}");

    let file = folder.path().join("my.toml");
    fs::write(&file, "my work").unwrap();
    let (status, _, err) = ironfan(&folder, "new my.toml");
    assert!(status == Some(1) && err.contains("already exists"), "{err}");
    assert_eq!(fs::read_to_string(file).unwrap(), "my work");
}

#[test]
fn the_schema_describes_each_key_and_forbids_all_others() {
    let (_, out, _) = ironfan(&TempDir::new().unwrap(), "schema");
    let schema: Value = serde_json::from_str(&out).unwrap();
    let definitions = &schema["definitions"];
    let attacks = definitions["Attack"]["anyOf"].as_array().unwrap();
    let orbit = attacks
        .iter()
        .find(|it| it["properties"]["kind"]["const"] == "orbit")
        .unwrap();
    assert_eq!(orbit["properties"]["count"]["default"], 60);
    assert_eq!(orbit["properties"]["shot_radius"]["default"], 0.4);
    assert_eq!(
        orbit["properties"]["count"]["description"],
        "Shots in the ring."
    );
    assert!(attacks.iter().any(|it| it["const"] == "orbit"));
    for table in [&schema, orbit, &definitions["Spawn"]] {
        assert_eq!(table["additionalProperties"], false);
    }
    for reference in out.split("\"#").skip(1) {
        let pointer = reference.split('"').next().unwrap();
        assert!(schema.pointer(pointer).is_some(), "{pointer}");
    }
}
