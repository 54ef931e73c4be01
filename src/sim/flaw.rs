//! What can be wrong with a loaded world: states that no play gives, and that could not be played.

use glam::Vec2;

use super::gun::Gun;
use super::route::Step;
use super::{
    Enemy, FanState, Find, Loot, MAX_ENEMIES, Origin, Piece, Place, Shot, Side, Tally, World,
};
use crate::content::SIDE_LIMIT;
use crate::geom::Area;

/// More ticks than any game lasts: 500 years.
pub(crate) const MOST_TICKS: u64 = 1 << 40;
/// More than any count of kills, hits or ticks reaches, and far from the end of a `u32`.
const MOST_COUNTED: u32 = 1 << 30;
/// More than the largest radius of a kind, and than what the least weight multiplies a push by.
const LARGEST_TRAIT: f32 = 1024.0;

impl World {
    /// Why a loaded world cannot be played, if it cannot.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        if !(self.fits_its_level() && self.has_no_loose_ends()) {
            return Some("the game refers to something that its level lacks");
        }
        let is_sound =
            self.is_within_limits() && self.has_room_to_count() && self.has_sound_bodies();
        (!is_sound).then_some("the game holds a number that play cannot give")
    }

    /// Whether a loaded world has a map that can be built, and a state for each of its sites.
    fn fits_its_level(&self) -> bool {
        let (level, extent) = (&self.level, self.level.extent());
        let is_side = |side: &f32| (1.0..=SIDE_LIMIT as f32).contains(side);
        extent.to_array().iter().all(is_side)
            && self.explored.fits(extent.as_ivec2())
            && self.zones.len() == level.zone.len()
            && self.rooms.len() == level.room.len()
    }

    /// Whether every index of a loaded world points at something.
    fn has_no_loose_ends(&self) -> bool {
        let level = &self.level;
        let is_kind = |kind: usize| kind < level.enemies.len();
        let is_zone = |zone: usize| zone < level.zone.len();
        let is_known = |kind: usize, origin: Origin| {
            let room_exists = origin.room().is_none_or(|room| room < level.room.len());
            is_kind(kind) && origin.zone().is_none_or(is_zone) && room_exists
        };
        let can_be_had = |loot: &Loot| {
            let exists = matches!(loot.find, Find::Coins(_)) || self.item_of(loot.find).is_some();
            exists && loot.lock.is_none_or(is_zone)
        };
        let has_owner =
            |shot: &Shot| !matches!(shot.side, Side::Hostile { kind, .. } if !is_kind(kind));
        let pieces = self.pack.pieces();
        let has_host =
            |piece: &Piece| !matches!(piece.place, Place::Socket(host) if host >= pieces.len());
        self.enemies.iter().all(|it| is_known(it.kind, it.origin))
            && self.arrivals.iter().all(|it| is_known(it.kind, it.origin))
            && self.loot.iter().all(can_be_had)
            && self.shots.iter().all(has_owner)
            && pieces.iter().all(has_host)
    }

    /// Whether the lists of a loaded world are no longer than play lets them grow.
    fn is_within_limits(&self) -> bool {
        self.enemies.len() + self.arrivals.len() <= 2 * MAX_ENEMIES
            && self.pack.pieces().len() <= u16::MAX.into()
    }

    /// Whether no count of a loaded world is about to overflow.
    fn has_room_to_count(&self) -> bool {
        let Tally {
            kills,
            turned,
            hits,
            chain,
            ..
        } = self.hero.tally;
        let stroke = match &self.hero.fan {
            FanState::Striking(stroke) => stroke.age,
            _ => 0,
        };
        let own = [
            kills,
            turned,
            hits,
            chain,
            stroke,
            self.progress.bosses_slain,
        ];
        let of_zones = self.zones.iter().map(|zone| zone.kills);
        let of_enemies = self.enemies.iter().map(|enemy| enemy.route.age);
        let mut counts = own.into_iter().chain(of_zones).chain(of_enemies);
        self.tick <= MOST_TICKS && counts.all(|count| count <= MOST_COUNTED)
    }

    /// Whether everything in a loaded world has a place, a size and a motion that play could give it.
    fn has_sound_bodies(&self) -> bool {
        let (hero, mut arrivals) = (&self.hero, self.arrivals.iter());
        let stroke_is_sound = match &hero.fan {
            FanState::Striking(stroke) => is_direction(stroke.sector.facing),
            _ => true,
        };
        let is_flying_soundly = |shot: &Shot| is_span(shot.at) && is_direction(shot.direction);
        (is_span(hero.at) && is_span(hero.velocity) && is_direction(hero.facing))
            && stroke_is_sound
            && self.enemies.iter().all(|enemy| self.is_sound(enemy))
            && arrivals.all(|it| is_span(it.at) && is_direction(it.facing))
            && self.shots.iter().all(is_flying_soundly)
    }

    fn is_sound(&self, enemy: &Enemy) -> bool {
        let (kind, route) = (self.kind_of(enemy), &enemy.route);
        let (to, heading) = match route.step {
            Step::Walk { to, .. } | Step::Blink { to } => (to, Vec2::ZERO),
            Step::Stalk { charge, .. } | Step::WindUp { charge, .. } | Step::Charge(charge) => {
                (Vec2::new(charge.speed, charge.distance), charge.direction)
            }
            _ => Default::default(),
        };
        let Area { min, max } = enemy.bounds;
        let spans = [
            enemy.at,
            enemy.velocity,
            enemy.shove,
            min,
            max,
            route.start,
            to,
        ];
        let last_blow = enemy.last_blow.map_or(Vec2::ZERO, |(_, along)| along);
        let directions = [enemy.facing, enemy.front, heading, last_blow];
        spans.into_iter().all(is_span)
            && directions.into_iter().all(is_direction)
            && [enemy.radius, enemy.give]
                .iter()
                .all(|it| (0.0..=LARGEST_TRAIT).contains(it))
            && enemy.phase().is_none_or(|phase| phase < kind.phases.len())
            && enemy.guns.iter().all(Gun::is_sound)
    }
}

/// Whether a place or a motion is small enough to be squared.
fn is_span(vector: Vec2) -> bool {
    vector.abs().cmple(Vec2::splat(1e18)).all()
}

/// Whether a vector is no longer than a unit one that rounding has had its way with.
fn is_direction(vector: Vec2) -> bool {
    vector.length() <= 2.0
}
