//! Waypoints: the steps that each kind of movement is made of, worked out one at a time.

use glam::Vec2;

use super::route::Step;
use super::spot::{foothold, free_spot};
use super::{Enemy, World, charge};
use crate::content::{Movement, Path, PathEnd, PathOrigin, Seconds, Zigzag};
use crate::geom::Area;

/// The figure of eight, as offsets from its start.
const FIGURE_OF_EIGHT: [Vec2; 7] = [
    Vec2::new(-6.0, 4.0),
    Vec2::new(-12.0, 0.0),
    Vec2::new(-6.0, -4.0),
    Vec2::new(6.0, 4.0),
    Vec2::new(12.0, 0.0),
    Vec2::new(6.0, -4.0),
    Vec2::ZERO,
];
/// A sweep, in widths from its start.
const SWEEP: [f32; 5] = [-1.0, 1.0, -1.0, 1.0, 0.0];

/// What follows the last step of a movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Again,
    Stay,
    Leave,
}

/// Whether a movement has no last step.
pub(super) fn is_endless(movement: &Movement) -> bool {
    use Movement::*;
    matches!(
        movement,
        Fixed | Rush(_) | Strafe(_) | Wander(_) | Blink(_) | Patrol(_)
    )
}

/// The step that follows those that an enemy has begun, or what happens now that there is none.
pub(super) fn next_step(
    world: &mut World,
    enemy: &mut Enemy,
    movement: &Movement,
) -> Result<Step, Ending> {
    let count = enemy.route.count as usize;
    if count == 0 && matches!(movement, Movement::Zigzag(_) | Movement::Strafe(_)) {
        enemy.route.mirrored = world.dice.chance(0.5);
    }
    let route = &enemy.route;
    let room = enemy.range();
    let walk = |to| Step::Walk { to, roams: false };
    let rest = |time: Seconds| Step::Rest {
        ticks: time.ticks(),
    };
    // Most movements walk on even steps and pause on odd ones.
    let (lap, pausing) = (count / 2, count % 2 == 1);

    Ok(match movement {
        Movement::Fixed => Step::Stand,
        Movement::Rush(rush) => Step::Chase {
            distance: rush.distance,
        },
        Movement::Strafe(strafe) => Step::Circle {
            distance: strafe.distance,
        },
        Movement::Path(path) if pausing => rest(path.pause),
        Movement::Patrol(patrol) if pausing => rest(patrol.pause),
        Movement::Path(_) | Movement::Patrol(_) => walk(planned_point(movement, lap, enemy)?),
        Movement::Zigzag(_) | Movement::Infinity(_) | Movement::Sweep(_) => {
            walk(planned_point(movement, count, enemy)?)
        }
        Movement::Pass if count > 0 => return Err(Ending::Leave),
        // A boss never leaves, so it must stop where it can be reached.
        Movement::Pass if enemy.is_boss() => walk(far_side(room, enemy.at, enemy.front)),
        Movement::Pass => {
            let beyond = enemy.bounds.shrunk(-enemy.radius);
            walk(far_side(beyond, enemy.at, enemy.front))
        }
        Movement::Visit(visit) => match count {
            0 => walk(route.start + enemy.front * visit.distance),
            1 => rest(visit.stay),
            2 if enemy.is_boss() => walk(room.clamp(route.start)),
            2 => walk(route.start),
            _ => return Err(Ending::Leave),
        },
        Movement::Wander(wander) if pausing => rest(wander.pause),
        Movement::Wander(wander) => {
            let to = free_spot(world, foothold(world, enemy), |world| {
                room.clamp(world.dice.within(route.start, wander.radius))
            });
            Step::Walk { to, roams: true }
        }
        Movement::Blink(blink) if !pausing || !world.in_sight(enemy.at) => rest(blink.pause),
        Movement::Blink(blink) => Step::Blink {
            to: free_spot(world, foothold(world, enemy), |world| {
                room.clamp(world.hero.at + world.dice.direction() * blink.distance)
            }),
        },
        Movement::Lunge(lunge) if count < lunge.count as usize => {
            charge::stalk(world, enemy, lunge, 0)
        }
        Movement::Lunge(lunge) if count == lunge.count as usize => rest(lunge.pause),
        Movement::Lunge(_) => return Err(Ending::Again),
    })
}

/// The `index`-th point of a movement whose points are all known when it begins.
fn planned_point(movement: &Movement, index: usize, enemy: &Enemy) -> Result<Vec2, Ending> {
    let offset = match movement {
        Movement::Path(path) => return path_point(path, index, enemy),
        Movement::Patrol(patrol) => match patrol.points {
            Some(points) => return Ok(points[index % 2]),
            None => [patrol.offset, Vec2::ZERO][index % 2],
        },
        Movement::Zigzag(zigzag) => zigzag_offset(zigzag, index).ok_or(Ending::Leave)?,
        Movement::Infinity(eight) => FIGURE_OF_EIGHT.get(index).ok_or(Ending::Again)? * eight.scale,
        Movement::Sweep(sweep) => Vec2::X * SWEEP.get(index).ok_or(Ending::Again)? * sweep.width,
        _ => return Err(Ending::Stay),
    };
    let room = enemy.range();
    Ok(room.clamp(enemy.route.beside_start(offset)))
}

impl World {
    /// The points of one round of an enemy's movement, if they are all known when it begins.
    pub fn itinerary<'w>(&'w self, enemy: &'w Enemy) -> impl Iterator<Item = Vec2> + 'w {
        let movement = enemy.movement(&self.level);
        let points = match movement {
            _ if enemy.dweller.is_some() => 0,
            Movement::Patrol(_) => 2,
            _ => usize::MAX,
        };
        (0..points).map_while(|index| planned_point(movement, index, enemy).ok())
    }
}

fn path_point(path: &Path, index: usize, enemy: &Enemy) -> Result<Vec2, Ending> {
    let point = *path.points.get(index).ok_or(match path.end {
        PathEnd::Leave => Ending::Leave,
        PathEnd::Loop => Ending::Again,
        PathEnd::Stay => Ending::Stay,
    })?;
    let (route, centre) = (&enemy.route, enemy.bounds.centre());
    Ok(match path.origin {
        PathOrigin::Map if route.mirrored => centre + route.mirror(point - centre),
        PathOrigin::Map => point,
        PathOrigin::Start => route.beside_start(point),
        PathOrigin::Centre => centre + route.mirror(point),
    })
}

fn zigzag_offset(zigzag: &Zigzag, index: usize) -> Option<Vec2> {
    let nth = index as f32 + 1.0;
    let side = if index.is_multiple_of(2) {
        zigzag.width
    } else {
        0.0
    };
    (index < zigzag.count as usize).then(|| Vec2::new(side, zigzag.drop * nth * (nth + 1.0) / 2.0))
}

/// Where a straight line from `from` passes out of the far side of an area.
fn far_side(area: Area, from: Vec2, direction: Vec2) -> Vec2 {
    let edge = Vec2::select(direction.cmpgt(Vec2::ZERO), area.max, area.min);
    let distances = Vec2::select(
        direction.cmpeq(Vec2::ZERO),
        Vec2::MAX,
        (edge - from) / direction,
    );
    from + direction * distances.min_element().max(0.0)
}
