//! What fixed seeds generate. It must be the same on every platform, and change only on purpose.

use ironfan::content::{Level, Spawn};
use xxhash_rust::xxh3::xxh3_64;

use super::floors;

/// Kinds in the order of their first appearance, with their numbers: "2 wisp, 1 kasa+bursting".
fn roll_call(spawns: &[Spawn]) -> String {
    let mut counts = indexmap::IndexMap::<String, u32>::new();
    for Spawn { enemy, elite, .. } in spawns {
        let name = elite
            .iter()
            .fold(enemy.to_string(), |name, it| name + "+" + it);
        *counts.entry(name).or_default() += 1;
    }
    let counts = counts.iter().map(|(name, count)| format!("{count} {name}"));
    counts.collect::<Vec<_>>().join(", ")
}

fn entry(level: Level) -> String {
    let (name, size, prizes) = (&level.name, level.tiles().size(), level.prize.len());
    let map = xxh3_64(level.map.as_ref().unwrap().as_bytes());
    let mut lines = vec![format!("{name}: {size}, map {map:016x}, {prizes} prizes")];
    for zone in &level.zone {
        lines.push(format!("zone {}: {} {}", zone.at, zone.count, zone.enemy));
    }
    for room in &level.room {
        let waves: Vec<String> = room.wave.iter().map(|it| roll_call(&it.spawn)).collect();
        lines.push(format!("room {}: {}", room.at, waves.join(" / ")));
    }
    if !level.spawn.is_empty() {
        lines.push(format!("strays: {}", roll_call(&level.spawn)));
    }
    lines.join("\n  ") + "\n"
}

#[test]
fn fixed_seeds_generate_what_they_did() {
    for seed in [1, 2] {
        let entries: String = floors(seed).map(entry).collect();
        insta::assert_snapshot!(format!("seed_{seed}"), entries);
    }
}
