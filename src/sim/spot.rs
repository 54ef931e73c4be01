//! Finding ground: places that an enemy can be sent to, and that the hero can get at.

use glam::Vec2;

use super::{Enemy, World};

/// How many random places are tried in looking for one on free ground.
const TRIES: usize = 12;
/// The distance between the places that are tried along a line.
const STEP: f32 = 3.0;

/// A place from `pick` where a body fits and to which it can walk from `home`; failing that, `home`.
pub(super) fn free_spot(
    world: &mut World,
    home: Vec2,
    mut pick: impl FnMut(&mut World) -> Vec2,
) -> Vec2 {
    for _ in 0..TRIES {
        let spot = pick(world);
        if world.tiles.fits(spot) && world.router.connects(&world.tiles, home, spot) {
            return spot;
        }
    }
    world.tiles.settle(home).unwrap_or(home)
}

/// Ground of an enemy's own room that it can be taken to stand on. The nearest to one that hovers
/// over a wall or water may be on the wrong side of a gate.
pub(super) fn foothold(world: &World, enemy: &Enemy) -> Vec2 {
    let at = enemy.confines().clamp(enemy.at);
    match world.tiles.settle(at) {
        Some(ground) if !enemy.bounds.contains(ground) => world.hero.at,
        _ => at,
    }
}

/// The first ground on the way from a point to the hero that they can walk to.
pub(super) fn within_reach(world: &mut World, from: Vec2) -> Vec2 {
    let (tiles, hero) = (&world.tiles, world.hero.at);
    let mut at = tiles.area().clamp(from);
    while at != hero && !world.router.connects(tiles, at, hero) {
        at = at.move_towards(hero, STEP);
    }
    at
}
