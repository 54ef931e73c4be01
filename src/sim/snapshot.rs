//! Saving, loading and comparing worlds.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use super::{Origin, World, kit, room, stock};
use crate::geom::Tile;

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

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut world = Self::deserialize(deserializer)?;
        if let Some(flaw) = world.flaw() {
            return Err(D::Error::custom(flaw));
        }
        world.restore();
        Ok(world)
    }
}
