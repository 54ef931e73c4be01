//! Waypoints: the steps that each kind of movement is made of, worked out one at a time.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Enemy, World};
use crate::content::{Lunge, Movement, Path, PathEnd, PathOrigin, Seconds, Zigzag};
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
/// The share of a lunge's length within which it is begun.
const LUNGE_RANGE: f32 = 0.8;
/// How many random places are tried in looking for one on free ground.
const TRIES: usize = 12;

/// How far an enemy has come in its movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Route {
    pub step: Step,
    /// The straight stretch that it is on, in getting round walls.
    pub way: Way,
    /// Ticks since the step began.
    pub age: u32,
    /// How many steps have been begun.
    pub count: u32,
    /// Where the movement began.
    start: Vec2,
    pub mirrored: bool,
}

/// One step of a movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    /// The last step is over, and the next is yet to be chosen.
    #[default]
    Choose,
    Stand,
    Rest {
        ticks: u32,
    },
    /// With `roams`, the place is a whim: the enemy steers round others, and may give up.
    Walk {
        to: Vec2,
        roams: bool,
    },
    Chase {
        distance: f32,
    },
    Circle {
        distance: f32,
    },
    /// Closes on the hero until it is near enough to wind up.
    Stalk {
        range: f32,
        ticks: u32,
        charge: Charge,
    },
    WindUp {
        ticks: u32,
        charge: Charge,
    },
    Charge(Charge),
    Blink {
        to: Vec2,
    },
    /// It has blinked in this very tick.
    Landed,
    Gone,
}

/// A straight dash.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Charge {
    pub direction: Vec2,
    pub speed: f32,
    /// The distance that is left.
    pub distance: f32,
    /// Ticks for which it stands afterwards.
    pub rest: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Way {
    #[default]
    Unplanned,
    Straight,
    Via(Vec2),
    /// No way round was found.
    Barred,
}

/// What follows the last step of a movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Again,
    Stay,
    Leave,
}

impl Route {
    pub fn new(start: Vec2, mirrored: bool) -> Self {
        Self {
            start,
            mirrored,
            ..Self::default()
        }
    }

    pub fn begin(&mut self, step: Step) {
        (self.step, self.way, self.age) = (step, Way::Unplanned, 0);
    }

    pub fn waypoint(&self) -> Option<Vec2> {
        match self.step {
            Step::Walk { to, .. } => Some(to),
            _ => None,
        }
    }

    pub fn has_jumped(&self) -> bool {
        self.step == Step::Landed
    }

    /// Whether a movement has no last step.
    pub fn is_endless(movement: &Movement) -> bool {
        use Movement::*;
        matches!(
            movement,
            Fixed | Rush(_) | Strafe(_) | Wander(_) | Blink(_) | Patrol(_)
        )
    }

    /// A point `offset` from the start, with left and right swapped if the route is mirrored.
    fn beside_start(&self, offset: Vec2) -> Vec2 {
        self.start + self.mirror(offset)
    }

    fn mirror(&self, offset: Vec2) -> Vec2 {
        if self.mirrored {
            offset * Vec2::new(-1.0, 1.0)
        } else {
            offset
        }
    }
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
    let room = enemy.bounds.shrunk(enemy.radius.max(1.0));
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
        Movement::Lunge(lunge) if count < lunge.count as usize => stalk(world, enemy, lunge, 0),
        Movement::Lunge(lunge) if count == lunge.count as usize => rest(lunge.pause),
        Movement::Lunge(_) => return Err(Ending::Again),
    })
}

/// The approach to one lunge, after which the enemy stands for `rest` ticks.
pub(super) fn stalk(world: &World, enemy: &Enemy, lunge: &Lunge, rest: u32) -> Step {
    let (speed, distance) = (lunge.speed * world.pace(), lunge.distance);
    let charge = Charge {
        direction: enemy.facing,
        speed,
        distance,
        rest,
    };
    Step::Stalk {
        range: distance * LUNGE_RANGE,
        ticks: lunge.warn.ticks(),
        charge,
    }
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
    let room = enemy.bounds.shrunk(enemy.radius.max(1.0));
    Ok(room.clamp(enemy.route.beside_start(offset)))
}

impl World {
    /// The points of one round of an enemy's movement, if they are all known when it begins.
    pub fn itinerary<'w>(&'w self, enemy: &'w Enemy) -> impl Iterator<Item = Vec2> + 'w {
        let routine = enemy.routine(self.kind_of(enemy));
        let movement = super::mind::movement_of(&self.level, enemy, routine);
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
    let at = enemy.bounds.shrunk(1.0).clamp(enemy.at);
    match world.tiles.settle(at) {
        Some(ground) if !enemy.bounds.contains(ground) => world.hero.at,
        _ => at,
    }
}
