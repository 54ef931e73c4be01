//! Each mistake is found, placed and explained.

use ironfan::check;

use super::{assert_mistake, loaded, mistakes};

/// Two halls, and the column of tiles that parts them.
fn halls(door: [char; 3], rest: &str) -> String {
    let rows = door.map(|tile| format!("......{tile}......\n"));
    format!("map = '''\n{}'''\nhero.at = [2, 3]\n{rest}", rows.concat())
}

#[test]
fn a_report_reads_as_a_compilers_does() {
    let report = check::load("[hero]\nhpp = 6 # hearts\n").unwrap_err();
    let expected = "\
error: unknown key `hpp`
 --> first.toml:2:1
  |
2 | hpp = 6 # hearts
  | ^^^
  |
  = help: did you mean `hp`?";
    assert_eq!(report.in_file("first.toml").to_string(), expected);
}

#[test]
fn every_mistake_of_form_and_of_meaning_is_found_in_one_go_and_once() {
    let found = mistakes(
        "exit = [100, 3]
[hero]
at = [40, nan]
[enemies.a]
hp = '6'
speed = 0
move = { kind = 'path', points = [[1, 2]] }
attack = { kind = 'orbt', evry = 2, count = 6, speed = inf }
[enemies.b]
like = 'a'
[enemies.c]
like = 'c'
attack = [{ kind = 'front', gap = 3, every = 0 }]
[[spawn]]
enemy = 'lantrn'
at = [-1, 10]
[[spawn]]
enmy = 'a'
at = [9, 9]
[[zone]]
enemy = 'a'
at = [20, 22]
spawn_radius = 30
roam_radius = 3",
    );
    let expected = [
        "1:8 the exit is off the map, at [100, 3] (the map runs from [0, 0] to [80, 44])",
        "3:11 this part of `at` must be a finite number, not nan or inf",
        "5:6 `hp` must be a number, not text in quotes",
        "6:9 at a `speed` of 0 it never gets along its path",
        "8:19 unknown kind `orbt` (did you mean `orbit`?)",
        "8:27 unknown key `evry` (did you mean `every`?)",
        "8:56 `speed` must be a finite number, not nan or inf",
        "12:8 `c` inherits from itself",
        "13:29 unknown key `gap` (it is a key of kind `wave`)",
        "13:46 `every` must be at least 0.001",
        "15:9 unknown enemy `lantrn` (did you mean `lantern`?)",
        "16:6 this spawn is off the map, at [-1, 10]",
        "18:1 unknown key `enmy` (did you mean `enemy`?)",
        "23:16 the radii are out of order: `spawn_radius` is 30, but `roam_radius` is only 3",
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_value_of_the_wrong_form_says_what_is_wanted() {
    assert_mistake("hero.hp = 2.5", "1:11 `hp` must be a whole number");
    assert_mistake("hero.at = 3", "1:11 `at` must be two numbers");
    assert_mistake("hero.at = [1, 2, 3]", "1:11 `at` must have 2 parts, not 3");
    assert_mistake(
        "hero.hp = 99999999999999999999",
        "1:11 `hp` must be at most",
    );
    assert_mistake(
        "[spawn]\nenemy = 'a'",
        "1:1 `spawn` must be a list of tables",
    );
    assert_mistake(
        "[[spawn]]\nenemy = 'lantern'",
        "1:1 the key `at` is missing",
    );
    assert_mistake("goal = 'wards'", "1:1 the key `count` is missing");
    assert_mistake(
        "enemies.a.attack = { every = 1 }",
        "1:11 the key `kind` is missing",
    );
    assert_mistake(
        "enemies.a.face = 'hreo'",
        "1:18 unknown `face` value `hreo` (did you mean `hero`?)",
    );
    assert_mistake(
        "enemies.a.sprite.colours.ab = 1",
        "1:26 `ab` must be a single character",
    );
    assert_mistake("name = first", "1:8 this is not valid TOML");
}

#[test]
fn a_misspelt_size_does_not_put_everything_off_the_map() {
    assert_mistake(
        "sise = [200, 200]\nhero.at = [150, 150]",
        "1:1 unknown key `sise`",
    );
}

#[test]
fn every_name_must_name_something() {
    let spawn = "enemy = 'lantern', at = [9, 9]";
    assert_mistake(
        "hero.items = ['iron-fun']",
        "1:15 unknown item `iron-fun` (did you mean `iron-fan`?)",
    );
    assert_mistake(
        "enemies.a.like = 'lamtern'",
        "1:18 unknown enemy `lamtern` (did you mean `lantern`?)",
    );
    assert_mistake("enemies.a.drop = 'x'", "1:18 unknown item `x`");
    assert_mistake(
        "enemies.a.on_death = { kind = 'summon', enemy = 'x' }",
        "1:49 unknown enemy `x`",
    );
    assert_mistake(
        "prize = [{ at = [9, 9], item = 'x' }]",
        "1:32 unknown item `x`",
    );
    assert_mistake(
        format!("spawn = [{{ elite = 'x', {spawn} }}]"),
        "1:20 unknown elite `x`",
    );
    assert_mistake(
        format!("spawn = [{{ after_death = 'x', {spawn} }}]"),
        "1:26 unknown tag `x`",
    );
}

#[test]
fn circles_of_kinds_and_of_waits_are_found() {
    let kinds = "enemies.a.like = 'b'\nenemies.b.like = 'a'\nenemies.c.like = 'a'";
    assert_mistake(kinds, "1:18 `a` inherits from itself, through `b`");
    let spawn = |tag, awaited| {
        format!("[[spawn]]\ntag = '{tag}'\n{awaited}\nenemy = 'lantern'\nat = [9, 9]\n")
    };
    let first = spawn("a", "");
    loaded(first.clone() + &spawn("b", "after_death = 'a'") + &spawn("c", "after_death = 'b'"));
    assert_mistake(
        first + &spawn("a", "after_death = 'a'"),
        "8:15 this never appears",
    );
}

#[test]
fn nothing_that_walks_may_begin_in_a_wall() {
    let spawn = |keys| {
        halls(
            ['#'; 3],
            &format!("[enemies.a]\n[[spawn]]\nenemy = 'a'\n{keys}"),
        )
    };
    loaded(spawn("at = [5.9, 3]"));
    assert_mistake(spawn("at = [6.5, 3]"), "10:6 this spawn is in a wall");
    assert_mistake(
        spawn("at = [2, 3]\ncount = 4\nspacing = [2, 0]"),
        "12:11 enemy 3 of this spawn is in a wall",
    );
    assert_mistake(
        "map = '####'\nhero.at = [1, 1]",
        "2:11 the hero is in a wall",
    );
}

#[test]
fn the_exit_must_be_within_a_walk_or_behind_a_cracked_wall() {
    loaded(halls(['#', '.', '#'], "exit = [11, 3]"));
    loaded(halls(['#', '%', '#'], "exit = [11, 3]"));
    assert_mistake(
        halls(['#'; 3], "exit = [11, 3]"),
        "7:8 the exit cannot be reached",
    );
    assert_mistake(
        halls(['#', '~', '#'], "exit = [11, 3]"),
        "7:8 the exit cannot be reached",
    );
    let slit = "map = '''\n......\n###.##\n......\n......'''\nhero.at = [1, 1]\nexit = [1, 7]";
    assert_mistake(slit, "7:8 the exit cannot be reached");
}

#[test]
fn a_wave_must_appear_inside_its_room() {
    let room = "[[room]]\nat = [20, 20]\nsize = [20, 20]\n[[room.wave]]\n";
    let text = format!("{room}spawn = [{{ at = [50, 20], enemy = 'lantern' }}]");
    assert_mistake(text, "5:17 this spawn is outside its sealed room");
}

#[test]
fn a_strange_character_is_shown_where_it_stands_in_the_map() {
    assert_mistake("map = '''\n  ....\n  ..X.\n'''", "3:5 `X` is not a tile");
    assert_mistake("map = '''\n\t....\n\t.\t..\n'''", "3:3 a tab is not a tile");
    assert_mistake(
        "size = [9, 9]\nmap = '....'",
        "1:8 as it is drawn the map is 4 by 2",
    );
}

#[test]
fn a_goal_must_be_one_that_can_be_met() {
    assert_mistake("goal = 'boss'", "1:8 the goal is a boss");
    assert_mistake(
        "goal = { kind = 'wards', count = 1 }",
        "1:8 the goal is to break 1",
    );
    let phases = "enemies.a.phases = [{}, { at = 0.3 }, { at = 0.6 }]";
    assert_mistake(phases, "1:46 this phase's `at` must be below the 0.3");
}

#[test]
fn a_long_line_is_clipped_and_keeps_its_column() {
    for length in [300, 100_000] {
        let filler = "é".repeat(length);
        let text = format!("sign = [{{ text = '{filler}', att = 1 }}] # {filler}");
        let shown = check::load(text).unwrap_err().to_string();
        assert!(
            shown.contains(&format!("level:1:{}", length + 22)),
            "{shown}"
        );
        assert!(shown.contains("att = 1"), "{shown}");
        assert!(
            shown.lines().all(|line| line.chars().count() < 160),
            "{shown}"
        );
    }
}

#[test]
fn no_control_character_reaches_a_report() {
    let texts = [
        "\"\\u001b[2J\\u009b\" = 1 # \u{9b}\u{202e}",
        "name = '\u{1b}]0;x\u{7}'",
        "enemies.a.like = \"\\u001b\\n[2J\"",
        "goal = \"\\u001b[2J\"\r\nhero = 1\r",
    ];
    for text in texts {
        let shown = check::load(text)
            .unwrap_err()
            .in_file("\u{1b}c")
            .to_string();
        let acts = |it: char| it.is_control() && it != '\n' || it == '\u{202e}';
        assert!(!shown.contains(acts), "{shown:?}");
    }
}

#[test]
fn a_key_in_the_wrong_place_is_told_where_it_belongs() {
    let help = "2:1 unknown key `every` (it belongs inside `attack` or `on_death`)";
    assert_mistake("[enemies.a]\nevery = 2", help);
    let help = "3:1 unknown key `size` (if it is for the whole file, move it above";
    assert_mistake("[hero]\nat = [150, 150]\nsize = [200, 200]", help);
    let boss = "[enemies.a]\nface = 'hero'\nphases = [{ patterns = [{}] }]";
    assert_mistake(boss, "2:1 this `face` is never used");
}

#[test]
fn a_character_that_passes_for_another_is_named() {
    let cases = [
        ("name =\u{a0}'a'", "no-break"),
        ("name = “a”", "curly"),
        ("a = 1\rb = 2", "bare CR"),
        ("exit = [−1, 2]", "long dash"),
        ("exit = [1，2]", "full-width"),
        ("```toml\nname = 'a'\n```", "Markdown"),
    ];
    for (text, cause) in cases {
        assert!(mistakes(text)[0].contains(cause), "{:?}", mistakes(text));
    }
}

#[test]
fn a_number_out_of_range_is_told_what_its_key_means() {
    let report = ironfan::check::load("enemies.a.drop_chance = 50").unwrap_err();
    assert!(
        report
            .to_string()
            .contains("it means: The chance, from 0 to 1"),
        "{report}"
    );
}
