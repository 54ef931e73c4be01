//! Saving, loading and comparing worlds.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use super::gun::Gun;
use super::{Find, Loot, Origin, Piece, Place, Shot, Side, World, kit, room, stock};
use crate::content::SIDE_LIMIT;
use crate::geom::Tile;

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

    /// Whether the numbers of a loaded world can be worked with.
    #[expect(clippy::eq_op, reason = "only what holds a NaN differs from itself")]
    fn has_sound_numbers(&self) -> bool {
        let shots = (self.shots.enemy.values(), self.shots.hero.values());
        let given = (&*self.level, &self.rules, &*self.hero_kind, &self.pack);
        let moving = (
            &self.hero,
            &self.enemies,
            &self.arrivals,
            shots,
            &self.shells,
            &self.loot,
        );
        let mut guns = self.enemies.iter().flat_map(|enemy| &enemy.guns);
        given == given && moving == moving && self.hero.at.is_finite() && guns.all(Gun::is_sound)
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
        if !world.fits_its_level() || !world.has_no_loose_ends() {
            return Err(D::Error::custom(
                "the game refers to something that its level lacks",
            ));
        }
        if !world.has_sound_numbers() {
            return Err(D::Error::custom(
                "the game holds a number that play cannot give",
            ));
        }
        world.restore();
        Ok(world)
    }
}
