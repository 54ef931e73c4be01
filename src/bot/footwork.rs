//! Dodging: each way that the hero could step or dash is tried against the dangers in mind.

use glam::Vec2;
use smallvec::SmallVec;

use super::moment::Moment;
use super::scene::{Danger, Disc, Shape};
use crate::content::{Hazard, Stat, TICK};
use crate::geom::{Tile, bearing, distance_to_segment, heading};
use crate::sim::HERO_RADIUS;

/// The room, in units, that a bot likes to leave between itself and harm.
const MARGIN: f32 = 1.2;
/// What a hit that comes at once costs, where walking the opposite of the wished way costs 2.
const HIT: f32 = 30.0;
/// What a dash costs: it is then not there for the next danger.
const DASH: f32 = 5.0;
/// The share of its cost that a shot keeps if the fan will be ready for it.
const PARRIED: f32 = 0.06;
/// What changing direction costs, which keeps a bot from dithering.
const SWERVE: f32 = 0.15;
/// Seconds between the points of a track that are tried against marked ground.
const SAMPLING: f32 = 0.06;
/// How many points of a step are felt for walls.
const FEELERS: u32 = 8;

/// What the feet do until the next decision.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    /// A unit vector, or zero to stand.
    pub way: Vec2,
    pub dash: bool,
    /// Whether it expects to be hit all the same.
    pub cornered: bool,
}

/// Where the hero would be over the next moment.
#[derive(Clone, Copy)]
struct Track {
    /// Where they are at `begin`, before which nothing hurts them.
    at: Vec2,
    begin: f32,
    velocity: Vec2,
    /// When a wall stops them.
    stop: f32,
}

impl Track {
    fn walking(moment: &Moment, at: Vec2, begin: f32, way: Vec2) -> Self {
        let velocity = footing(moment, at, way);
        let time = moment.manner.senses.foresight - begin;
        Self {
            at,
            begin,
            velocity,
            stop: begin + time * free_share(moment, at, velocity * time),
        }
    }

    fn dashing(moment: &Moment, way: Vec2) -> Self {
        let dash = &moment.world.hero_kind.dash;
        let motion = way * dash.distance * moment.world.kit.stat(Stat::DashDistance);
        let landing = moment.at + motion * free_share(moment, moment.at, motion);
        Self::walking(moment, landing, dash.safe.0 - 2.0 * TICK, way)
    }

    fn place(&self, time: f32) -> Vec2 {
        self.at + self.velocity * (time.min(self.stop) - self.begin).max(0.0)
    }

    /// The least room between the hero and a disc from one time to another, and when that is.
    fn passing(&self, disc: &Disc, from: f32, until: f32) -> (f32, f32) {
        let leg = |from: f32, until: f32, own: Vec2| {
            let offset = disc.at + disc.velocity * from - self.place(from);
            let closing = disc.velocity - own;
            let soonest = -offset.dot(closing) / closing.length_squared().max(f32::EPSILON);
            let time = soonest.clamp(0.0, until - from);
            ((offset + closing * time).length_squared(), from + time)
        };
        let stop = self.stop.clamp(from, until);
        let (walking, standing) = (leg(from, stop, self.velocity), leg(stop, until, Vec2::ZERO));
        let (distance, time) = if walking.0 <= standing.0 {
            walking
        } else {
            standing
        };
        (distance.sqrt() - disc.radius - HERO_RADIUS, time)
    }
}

/// The velocity that a walk gives on the ground at a point.
fn footing(moment: &Moment, at: Vec2, way: Vec2) -> Vec2 {
    let world = moment.world;
    let wanted = way * world.hero_speed();
    match &world.level.hazard {
        _ if world.tiles.under(at) != Tile::Hazard => wanted,
        Hazard::Mire(mire) => wanted * mire.pace,
        Hazard::Current(current) => wanted + current.flow,
        Hazard::Ice(ice) => {
            let halfway = moment.manner.senses.foresight / 3.0;
            world.hero.velocity.move_towards(wanted, ice.grip * halfway)
        }
        Hazard::Vents(_) => wanted,
    }
}

/// The way to walk so as to go along `way`: into a current, and in one of the eight directions of keys.
pub(super) fn steer(moment: &Moment, way: Vec2) -> Vec2 {
    let world = moment.world;
    let way = match &world.level.hazard {
        _ if way == Vec2::ZERO => return way,
        Hazard::Current(current) if world.tiles.under(moment.at) == Tile::Hazard => {
            let across = current.flow.reject_from_normalized(way);
            (way * world.hero_speed() - across).normalize_or(way)
        }
        _ => way,
    };
    heading((bearing(way) / 45.0).round() * 45.0)
}

/// The share of a motion that no wall is in the way of.
fn free_share(moment: &Moment, from: Vec2, motion: Vec2) -> f32 {
    let share = |feeler: u32| feeler as f32 / FEELERS as f32;
    let fits = |feeler: &u32| moment.world.tiles.fits(from + motion * share(*feeler));
    (1..=FEELERS).take_while(fits).last().map_or(0.0, share)
}

/// Chooses the step that is nearest to `wish` without being hit. `last` is the way it was going.
pub(super) fn choose(moment: &Moment, wish: Vec2, last: Vec2) -> Step {
    let dangers = in_mind(moment);
    let risk = |track: Track| -> f32 {
        let risks = dangers
            .iter()
            .map(|(_, danger)| risk(moment, &track, danger));
        risks.sum()
    };
    let wished = Step {
        way: wish,
        ..Step::default()
    };
    if dangers.is_empty() || risk(Track::walking(moment, moment.at, 0.0, wish)) == 0.0 {
        return wished;
    }

    let ways: [Vec2; 8] = std::array::from_fn(|key| heading(key as f32 * 45.0));
    let detour = |way: Vec2| way.distance(wish) + SWERVE * way.distance(last);
    let mut best = (f32::INFINITY, wished);
    let mut consider = |way: Vec2, dash: bool, fee: f32, track: Track| {
        let risk = risk(track);
        let cost = risk + fee + detour(way);
        if cost < best.0 {
            let cornered = risk > HIT / 2.0;
            best = (
                cost,
                Step {
                    way,
                    dash,
                    cornered,
                },
            );
        }
        best.0
    };
    let mut least = f32::INFINITY;
    for &way in ways.iter().chain([&Vec2::ZERO]) {
        least = consider(way, false, 0.0, Track::walking(moment, moment.at, 0.0, way));
    }
    if least > DASH && moment.world.hero.dash_wait() <= moment.manner.lag() + 1 {
        for &way in &ways {
            consider(way, true, DASH, Track::dashing(moment, way));
        }
    }
    best.1
}

/// The dangers that could reach the hero soonest, as many as the bot can attend to.
fn in_mind<'m>(moment: &'m Moment) -> SmallVec<[(f32, &'m Danger); 64]> {
    let senses = &moment.manner.senses;
    let speed = moment.world.hero_speed();
    let weigh = |danger: &'m Danger| {
        let (gap, closing) = match danger.shape {
            Shape::Shot(disc) | Shape::Body(disc) => {
                let at = disc.at + disc.velocity * danger.from.max(0.0);
                let (towards, distance) = (moment.at - at).normalize_and_length();
                (distance - disc.radius, disc.velocity.dot(towards))
            }
            Shape::Swing(sector) => (sector.origin.distance(moment.at) - sector.reach, 0.0),
            Shape::Beam { from, to, .. } => (distance_to_segment(moment.at, from, to), 0.0),
            Shape::Vents => (0.0, 0.0),
        };
        let soonest = (gap - MARGIN) / (speed + closing).max(1.0);
        (soonest.max(danger.from) < senses.foresight).then_some((soonest, danger))
    };
    let mut dangers: SmallVec<_> = moment.dangers().filter_map(weigh).collect();
    if dangers.len() > senses.attention {
        dangers.sort_by(|a: &(f32, _), b| a.0.total_cmp(&b.0));
        dangers.truncate(senses.attention);
    }
    dangers
}

/// What a danger costs along a track: more the nearer it comes, and the sooner.
fn risk(moment: &Moment, track: &Track, danger: &Danger) -> f32 {
    let foresight = moment.manner.senses.foresight;
    let safe = moment.world.hero.mercy as f32 * TICK - 0.1;
    let from = danger.from.max(track.begin).max(safe);
    let until = danger.until.min(foresight);
    if from > until {
        return 0.0;
    }
    let steps = ((until - from) / SAMPLING) as u32 + 1;
    let times = (0..=steps).map(|step| from + (until - from) * step as f32 / steps as f32);
    let sampled = |room: &dyn Fn(Vec2) -> f32| {
        let rooms = times.clone().map(|time| (room(track.place(time)), time));
        let nearer = |a: (f32, f32), b: (f32, f32)| if b.0.max(0.0) < a.0 { b } else { a };
        rooms.reduce(nearer).unwrap_or_default()
    };
    let (room, time) = match &danger.shape {
        Shape::Shot(disc) | Shape::Body(disc) => track.passing(disc, from, until),
        Shape::Swing(sector) => sampled(&|at| match sector.overlaps(at, HERO_RADIUS + MARGIN) {
            true if sector.overlaps(at, HERO_RADIUS) => 0.0,
            true => MARGIN / 2.0,
            false => MARGIN,
        }),
        Shape::Beam { from, to, width } => {
            let crossing = |at| distance_to_segment(at, *from, *to) - width / 2.0 - HERO_RADIUS;
            sampled(&crossing)
        }
        // The longer on them the worse, so that the nearest edge is the best.
        Shape::Vents => {
            let burns = |time: &f32| moment.world.tiles.under(track.place(*time)) == Tile::Hazard;
            let share = times.filter(burns).count() as f32 / (steps + 1) as f32;
            return HIT * share.sqrt();
        }
    };
    let nearness = (1.0 - room / MARGIN).clamp(0.0, 1.0);
    let urgency = 1.0 - 0.85 * time / foresight;
    let parried = matches!(danger.shape, Shape::Shot(_)) && time >= moment.guard_up();
    HIT * nearness * nearness * urgency * if parried { PARRIED } else { 1.0 }
}
