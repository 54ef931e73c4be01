//! The arcade: the stages of `levels/arcade/` in order, and then again, faster, without end.

use crate::content::{HeroStart, Level, Seconds, built_in_files};

/// What each lap multiplies one of a level's multipliers by, and the most that it reaches.
struct Climb {
    per_lap: f32,
    most: f32,
}

const TEMPO: Climb = Climb {
    per_lap: 1.35,
    most: 4.0,
};
/// At the most, a formation's shots are still no faster than the hero.
const PACE: Climb = Climb {
    per_lap: 1.2,
    most: 1.8,
};
/// Power-ups add up for as long as the hero lives. This multiplies, and so outgrows them.
const TOUGHNESS: Climb = Climb {
    per_lap: 2.5,
    most: 100.0,
};

impl Climb {
    /// What a stage's own multiplier has become after some laps.
    fn after(&self, laps: u32, own: f32) -> f32 {
        (own * libm::powf(self.per_lap, laps as f32)).min(self.most)
    }
}

/// The `stage`-th stage of the arcade, counting from 1. After the last they begin again, faster.
///
/// The seed decides which stages have left and right swapped.
pub fn arcade(seed: u64, stage: u32) -> Option<Level> {
    let stages: Vec<&str> = built_in_files("arcade").map(|(name, _)| name).collect();
    let (index, count) = (stage.checked_sub(1)?, stages.len() as u32);
    let name = stages[index.checked_rem(count)? as usize];
    let mut level = Level::built_in(&format!("arcade/{name}"))?;
    if index >= count {
        quicken(&mut level, index / count);
    }
    if xxhash_rust::xxh3::xxh3_64_with_seed(&stage.to_le_bytes(), seed) % 2 == 1 {
        swap_sides(&mut level);
    }
    Some(level)
}

/// Makes a stage what it is after some laps. The hero keeps what they have, and is given nothing.
fn quicken(level: &mut Level, laps: u32) {
    let first_pace = level.pace;
    level.name = format!("{}, lap {}", level.name, laps + 1);
    level.tempo = TEMPO.after(laps, level.tempo);
    level.pace = PACE.after(laps, level.pace);
    level.toughness = TOUGHNESS.after(laps, level.toughness);
    level.hero = HeroStart {
        at: level.hero.at,
        ..HeroStart::default()
    };
    // Formations that fly faster must come sooner, to keep their shape and a chain alive.
    let haste = level.pace / first_pace;
    for spawn in &mut level.spawn {
        spawn.after = Seconds(spawn.after.0 / haste);
        spawn.gap = Seconds(spawn.gap.0 / haste);
    }
}

fn swap_sides(level: &mut Level) {
    let width = level.extent().x;
    for spawn in &mut level.spawn {
        spawn.at.x = width - spawn.at.x;
        spawn.spacing.x = -spawn.spacing.x;
        spawn.facing = 180.0 - spawn.facing;
        spawn.mirror = !spawn.mirror;
    }
}
