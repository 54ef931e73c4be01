//! Saving, loading and comparing worlds.

use glam::Vec2;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use super::gun::Gun;
use super::route::Step;
use super::{
    Enemy, FanState, Find, Loot, MAX_ENEMIES, Origin, Piece, Place, Shot, Side, Tally, World, kit,
    room, stock,
};
use crate::content::SIDE_LIMIT;
use crate::geom::{Area, Tile};

/// More ticks than any game lasts: 500 years.
pub(crate) const MOST_TICKS: u64 = 1 << 40;
/// More than any count of kills, hits or ticks reaches, and far from the end of a `u32`.
const MOST_COUNTED: u32 = 1 << 30;
/// More than the largest radius of a kind, and than what the least weight multiplies a push by.
const LARGEST_TRAIT: f32 = 1024.0;
/// Room for the state of a busy fight, since a recording takes a checksum every tick.
const USUAL_BYTES: usize = 16 << 10;

impl World {
    /// A hash of everything that can differ between two plays of one level.
    pub fn checksum(&self) -> u64 {
        let pieces = self.pack.pieces().iter();
        let pieces: Vec<_> = pieces
            .map(|piece| (&piece.id, piece.place, &piece.counts))
            .collect();
        let state = (
            (self.tick, &self.dice, self.last_id, &self.hero, pieces),
            (&self.enemies, &self.arrivals, &self.shots, &self.shells),
            (
                &self.zones,
                &self.rooms,
                &self.loot,
                &self.progress,
                &self.breaches,
            ),
        );
        let bytes = postcard::to_extend(&state, Vec::with_capacity(USUAL_BYTES));
        xxh3_64(&bytes.expect("the state is plain data"))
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

    /// Works out again everything that is not saved.
    fn restore(&mut self) {
        self.tiles = self.level.tiles();
        for &cell in &self.breaches {
            self.tiles.set(cell, Tile::Ground);
        }
        if let Some(area) = self.sealed_area() {
            room::shut_gates(&mut self.tiles, area);
        }
        self.shots.find_loaded();
        kit::rebuild(self);
        stock::for_level(self);
        if self.origins().any(Origin::is_called) {
            stock::for_newcomers(self);
        }
        stock::for_tick(self);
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

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut world = Self::deserialize(deserializer)?;
        if !world.fits_its_level() || !world.has_no_loose_ends() {
            return Err(D::Error::custom(
                "the game refers to something that its level lacks",
            ));
        }
        if !(world.is_within_limits() && world.has_room_to_count() && world.has_sound_bodies()) {
            return Err(D::Error::custom(
                "the game holds a number that play cannot give",
            ));
        }
        world.restore();
        Ok(world)
    }
}
