//! Values that are each in range, but cannot work together.

use super::keys;
use crate::content::{EnemyKind, Facing, Goal, KeyPath, Level, Mistake, Movement, Step, Zone};

pub(super) fn check(level: &Level, found: &mut Vec<Mistake>) {
    for (path, kind) in keys::kinds(level) {
        movements(&path, kind, found);
        phases(&path, kind, found);
        idle_keys(&path, kind, found);
    }
    for (path, spawn, _) in keys::spawns(level) {
        if let (Some(movement), Some(kind)) = (&spawn.movement, keys::kind(level, &spawn.enemy)) {
            walkable(movement, &path, kind.speed, path.to("move"), found);
        }
    }
    for (path, zone) in keys::top("zone", &level.zone) {
        zone_order(&path, zone, found);
    }
    for (path, reward) in keys::rewards(level) {
        if reward.item.is_some() && reward.coins.is_some() {
            let message = "a reward is an `item` or `coins`, not both";
            found.push(Mistake::new(path.to("coins"), message));
        }
    }
    found.extend(goal(level).map(|message| Mistake::new(KeyPath::top("goal"), message)));
}

fn movements(path: &KeyPath, kind: &EnemyKind, found: &mut Vec<Mistake>) {
    walkable(
        kind.routine.movement(),
        path,
        kind.speed,
        path.to("speed"),
        found,
    );
    for (own, turn) in keys::turns(path, kind) {
        let speed_key = turn.speed.map_or(path, |_| &own).to("speed");
        let speed = turn.speed.unwrap_or(kind.speed);
        walkable(turn.routine.movement(), &own, speed, speed_key, found);
    }
}

/// Checks the `move` of the table at `owner`, and blames the key `blamed` if it is too slow.
fn walkable(
    movement: &Movement,
    owner: &KeyPath,
    speed: f32,
    blamed: KeyPath,
    found: &mut Vec<Mistake>,
) {
    use Movement::*;
    if matches!(movement, Path(path) if path.points.is_empty()) {
        let mistake = Mistake::new(owner.to("move").to("points"), "a path needs `points`");
        found.push(mistake.help("give at least one, such as `points = [[10, 8], [70, 8]]`"));
    }
    let has_waypoints = !matches!(movement, Fixed | Rush(_) | Strafe(_) | Blink(_) | Lunge(_));
    if has_waypoints && speed == 0.0 {
        let mistake = Mistake::new(blamed, "at a `speed` of 0 it never gets along its path");
        found.push(mistake.help("give it a speed, or `move = \"fixed\"`"));
    }
}

fn phases(path: &KeyPath, kind: &EnemyKind, found: &mut Vec<Mistake>) {
    let mut before = None;
    for (path, phase) in keys::each(path.to("phases"), &kind.phases) {
        if let Some(before) = before
            .replace(phase.at)
            .filter(|&before| phase.at >= before)
        {
            let message = format!("this phase's `at` must be below the {before} of the one before");
            let help = "`at` is the share of health at which it begins, such as 0.5";
            found.push(Mistake::new(path.to("at"), message).help(help));
        }
    }
}

/// Finds what a boss says of itself that its patterns always overrule, unless it is inherited.
fn idle_keys(path: &KeyPath, kind: &EnemyKind, found: &mut Vec<Mistake>) {
    let has_own_turn = kind.phases.iter().any(|phase| phase.patterns.is_empty());
    if !kind.is_boss() || has_own_turn || kind.like.is_some() {
        return;
    }
    let own = &kind.routine;
    let given = [
        ("move", own.movement.is_some()),
        ("face", own.face != Facing::default()),
        ("attack", !own.attack.0.is_empty()),
    ];
    for (key, _) in given.into_iter().filter(|&(_, is_given)| is_given) {
        let message = format!("this `{key}` is never used: each pattern of a boss has its own");
        let mistake = Mistake::new(path.to(key).to(Step::Name), message);
        found.push(mistake.help("move it into the patterns that should have it"));
    }
}

fn zone_order(path: &KeyPath, zone: &Zone, found: &mut Vec<Mistake>) {
    let radii = [
        ("spawn_radius", zone.spawn_radius),
        ("roam_radius", zone.roam_radius),
        ("leash_radius", zone.leash_radius),
    ];
    for ((inner, small), (outer, large)) in radii.into_iter().zip(radii.into_iter().skip(1)) {
        if small > large {
            let message = format!(
                "the radii are out of order: `{inner}` is {small}, but `{outer}` is only {large}"
            );
            let help = "`spawn_radius` <= `roam_radius` <= `leash_radius`";
            found.push(Mistake::new(path.to(inner), message).help(help));
        }
    }
    if zone.rest[0] > zone.rest[1] {
        let message = "`rest` is out of order: the least comes first";
        found.push(Mistake::new(path.to("rest"), message));
    }
}

/// Why the goal can never be met, if it cannot.
fn goal(level: &Level) -> Option<String> {
    match *level.goal.as_ref()? {
        Goal::Wards { count } => {
            let wards = level.zone.iter().filter(|zone| zone.ward.is_some()).count();
            (wards < count as usize).then(|| {
                format!(
                    "the goal is to break {count} wards, but the zones with a `ward` are {wards}"
                )
            })
        }
        Goal::Boss => {
            let placed = level.spawns().map(|spawn| &spawn.enemy);
            let placed = placed.chain(level.zone.iter().map(|zone| &zone.enemy));
            let summoned = level.enemies.values().flat_map(|kind| kind.summons());
            // An unknown kind has its own mistake, and may well be the boss.
            let may_be_boss = |id: &str| keys::kind(level, id).is_none_or(EnemyKind::is_boss);
            let has_boss = placed.chain(summoned).any(|id| may_be_boss(id));
            (!has_boss).then(|| "the goal is a boss, but no enemy here has `phases`".into())
        }
        Goal::Clear | Goal::Survive { .. } => None,
    }
}
