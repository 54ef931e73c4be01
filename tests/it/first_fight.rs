//! From the first key to a verified recording, through the real program on a pty.

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

use crate::pty::{Emulator, IRONFAN, Launch};

const LEVEL: &str = r#"
size = [76, 40]
hero = { at = [50, 21] }
enemies.straw = { hp = 1, sprite = { ascii = "Q" }, move = { kind = "fixed" } }
spawn = [{ enemy = "straw", at = [73, 21] }]
"#;

#[test]
fn keys_walk_the_hero_to_an_enemy_and_kill_it_and_the_recording_verifies() {
    let folder = TempDir::new().unwrap();
    let [level, recording] =
        ["level.toml", "fight.replay"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&level, LEVEL).unwrap();
    let mut game =
        Launch::ironfan(&["play", "--ascii", "--level", &level, "--record", &recording]).play();

    let enemy_lives = |screen: &Emulator| screen.text().contains('Q');
    game.wait_until("both are shown", |screen| {
        screen.hero().is_some() && enemy_lives(screen)
    });
    let start = game.screen().hero().unwrap().0;
    game.wait_until("the hero walks up to it", |screen| {
        game.send("d");
        screen.hero().is_some_and(|(x, _)| x >= start + 19)
    });
    game.wait_until("the enemy dies", |screen| {
        game.send("j");
        !enemy_lives(screen)
    });
    game.send("p");
    game.wait_for_pause();
    game.send("q");
    assert!(game.wait_exit().success());
    game.assert_restored();

    let verified = Command::new(IRONFAN)
        .args(["replay", &recording, "--verify"])
        .assert()
        .success();
    let result: Value = serde_json::from_slice(&verified.get_output().stdout).unwrap();
    assert_eq!(result["outcome"], "playing");
    assert!(result["score"].as_u64() > Some(0), "{result}");
}
