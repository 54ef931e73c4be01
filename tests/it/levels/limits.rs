//! Levels up to the limits load, and those past them are refused at little cost.

use ironfan::check::{self, ENEMY_LIMIT, SIDE_LIMIT};
use ironfan::content::{MAX_FILE_BYTES, MAX_TABLES, MAX_TOKENS};

use super::{assert_mistake, loaded};

fn gunners(attack: &str, count: usize) -> String {
    format!(
        "enemies.a.attack = {{ {attack} }}\n[[spawn]]\nenemy = 'a'\nat = [9, 9]\ncount = {count}"
    )
}

/// Asserts the refusal, and that it never had more than 64 MB in use.
#[track_caller]
fn assert_refused(text: &str, start: &str) {
    let memory = allocation_counter::measure(|| assert_mistake(text, start));
    assert!(memory.bytes_max < 64 << 20, "{}", memory.bytes_max);
}

#[test]
fn the_limits_are_far_above_real_use() {
    loaded("size = [2000, 2000]");
    loaded(gunners("kind = 'target'", ENEMY_LIMIT));
    loaded(gunners("kind = 'orbit', count = 100000, every = 6", 1));
    loaded(gunners("kind = 'orbit', count = 10, every = 3", 5_000));
}

#[test]
fn a_huge_count_is_refused() {
    let ring = |count: u64| gunners(&format!("kind = 'orbit', count = {count}"), 1);
    assert_refused(&ring(4_000_000_000), "1:46 `count` must be at most");
    assert_refused(&ring(40_000_000), "1:20 this attack makes up to");
    let crowd = gunners("kind = 'ram'", ENEMY_LIMIT + 1);
    assert_refused(
        &crowd,
        "5:9 with this, the level has up to 10001 enemies, and the limit is 10000",
    );
    assert_refused(&gunners("kind = 'ram'", 1_000_000_000), "5:9 with this");
    assert_refused(&gunners("kind = 'orbit'", 5_000), "5:9 with this");
    assert_refused(
        "zone = [{ count = 1e9, enemy = 'lantern', at = [9, 9] }]",
        "1:19 with this",
    );
}

#[test]
fn a_long_list_of_attacks_or_of_items_is_refused() {
    let beams = "{ kind = 'laser', every = 1e9 },".repeat(1000);
    let text = gunners("", 5_000).replace("{  }", &format!("[{beams}]"));
    assert_refused(
        &text,
        "5:9 with this, the level has up to 5000000 shots and blows",
    );
    let items = format!("hero.items = [{}]", "'heart',".repeat(1001));
    assert_refused(&items, "1:14 the hero can begin with at most 1000 items");
}

#[test]
fn a_huge_map_is_refused() {
    assert_refused(
        "size = [1e6, 1e6]",
        "1:8 the map is 1000000 by 1000000 units, and the limit",
    );
    let ragged = format!(
        "map = '''{}{}'''",
        ".".repeat(SIDE_LIMIT),
        "\n.".repeat(100_000)
    );
    assert_refused(&ragged, "1:7 the map is 4096 by 200002 units");
}

#[test]
fn a_tiny_interval_with_a_long_lifetime_is_refused() {
    let stream = "kind = 'front', every = 0.001, lifetime = 1000";
    assert_refused(&gunners(stream, 1), "1:20 this attack makes up to");
    let shells = "kind = 'mortar', every = 0.01, fuse = 1e6";
    assert_refused(&gunners(shells, 1), "1:20 this attack makes up to");
    assert_refused(
        &gunners("kind = 'laser', every = 0.001", 9_000),
        "5:9 with this",
    );
    assert_refused(
        "[items.a]\nkind = 'weapon'\nlifetime = 1e6",
        "1:1 this fires up to",
    );
}

#[test]
fn summons_count_and_may_not_multiply_without_end() {
    let calls = |key, caller, called| {
        format!("enemies.{caller}.{key} = {{ kind = 'summon', enemy = '{called}', limit = 30 }}\n")
    };
    assert_refused(
        &calls("attack", "a", "a"),
        "1:9 what `a` summons multiplies without end",
    );
    let splitters = calls("on_death", "a", "b") + &calls("on_death", "b", "a");
    assert_refused(&splitters, "1:9 what `a` summons multiplies without end");
    let line = [("a", "b"), ("b", "c"), ("c", "d")]
        .map(|(a, b)| calls("attack", a, b))
        .concat();
    let placed =
        |id| format!("{line}enemies.d = {{}}\nspawn = [{{ enemy = '{id}', at = [9, 9] }}]");
    loaded(placed("b"));
    assert_refused(
        &placed("a"),
        "5:10 with this, the level has up to 27931 enemies",
    );
}

#[test]
fn a_huge_file_is_refused() {
    assert_refused(
        &" ".repeat(MAX_FILE_BYTES + 1),
        "0:0 the file is larger than the limit of 16 MiB",
    );
    assert_refused(
        &"1,".repeat(MAX_TOKENS),
        "1:1000001 the file passes the limit",
    );
    for table in ["{},", "\n[a]", "a.", "1."] {
        let shown = check::load(table.repeat(MAX_TABLES + 2))
            .unwrap_err()
            .to_string();
        assert!(shown.contains("limit of 70000 tables"), "{table}: {shown}");
    }
    assert!(check::load(format!("a = {}", "[".repeat(10_000))).is_err());
    assert!(check::load(format!("{}b = 1", "a.".repeat(10_000))).is_err());
}

#[test]
fn a_small_file_cannot_inherit_its_way_to_a_huge_one() {
    let heirs: String = (0..2_000)
        .map(|id| format!("enemies.e{id}.like = 'a'\n"))
        .collect();
    let text = format!("enemies.a.about = '{}'\n{heirs}", "x".repeat(1 << 20));
    let shown = check::load(text).unwrap_err().to_string();
    assert!(
        shown.contains("what `like` copies passes the limit"),
        "{shown}"
    );
}

#[test]
fn memory_grows_in_step_with_the_level() {
    let cost = |spawns: usize| {
        let kind = |id| format!("enemies.e{id}.attack = 'front'\n");
        let spawn = |id| format!("[[spawn]]\nenemy = 'e{id}'\nat = [9, 9]\n");
        let text: String = (0..spawns)
            .map(kind)
            .chain((0..spawns).map(spawn))
            .collect();
        allocation_counter::measure(|| drop(loaded(text))).bytes_total
    };
    loaded("");
    let (small, large) = (cost(200), cost(2_000));
    assert!(large < small * 12, "{small} and {large}");
}
