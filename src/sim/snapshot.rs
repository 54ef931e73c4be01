//! Saving, loading and comparing worlds.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use super::{Find, Origin, World, arrival, fan, kit, room};
use crate::content::SIDE_LIMIT;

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
        xxh3_64(&postcard::to_stdvec(&state).expect("the state is plain data"))
    }

    /// Whether a loaded world has a map that can be built, and every index points at something.
    fn is_whole(&self) -> bool {
        let level = &self.level;
        let is_known = |kind: usize, origin: Origin| {
            let zone_exists = origin.zone().is_none_or(|zone| zone < level.zone.len());
            let room_exists = origin.room().is_none_or(|room| room < level.room.len());
            kind < level.enemies.len() && zone_exists && room_exists
        };
        let extent = level.extent();
        let is_side = |side: &f32| (1.0..=SIDE_LIMIT as f32).contains(side);
        extent.to_array().iter().all(is_side)
            && self.explored.fits(extent.as_ivec2())
            && self.zones.len() == level.zone.len()
            && self.rooms.len() == level.room.len()
            && self
                .enemies
                .iter()
                .all(|enemy| is_known(enemy.kind, enemy.origin))
            && self
                .arrivals
                .iter()
                .all(|arrival| is_known(arrival.kind, arrival.origin))
            && self.loot.iter().all(|loot| match loot.find {
                Find::Item(item) => item < level.items.len(),
                Find::Coins(_) => true,
            })
    }

    /// Works out again everything that is not saved.
    fn restore(&mut self) {
        self.tiles = self.level.tiles();
        for index in 0..self.breaches.len() {
            fan::crumble(&mut self.tiles, self.breaches[index]);
        }
        if let Some(area) = self.sealed_area() {
            room::shut_gates(&mut self.tiles, area);
        }
        self.shots.find_loaded();
        arrival::size_pool(self);
        kit::rebuild(self);
    }
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut world = Self::deserialize(deserializer)?;
        if !world.is_whole() {
            return Err(D::Error::custom(
                "the game refers to something that its level lacks",
            ));
        }
        world.restore();
        Ok(world)
    }
}
