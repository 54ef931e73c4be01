//! The map as the player may see it: a secret room is solid wall or wood until it is broken into.

use glam::{IVec2, Vec2};

use crate::geom::{Area, Tile, TileMap, cell_of};
use crate::sim::Secrets;

/// The tiles of a floor, less what is secret.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'t> {
    tiles: &'t TileMap,
    secrets: Option<&'t Secrets>,
}

impl<'t> Terrain<'t> {
    /// A map with its secrets covered, or showing if none are given.
    pub fn new(tiles: &'t TileMap, secrets: Option<&'t Secrets>) -> Self {
        Self { tiles, secrets }
    }

    /// The tile that is drawn at a cell.
    pub fn get(self, cell: IVec2) -> Tile {
        self.cover(cell).unwrap_or_else(|| self.tiles.get(cell))
    }

    /// The tile that is drawn under a point.
    pub fn under(self, point: Vec2) -> Tile {
        self.get(cell_of(point))
    }

    /// Whether a point is in a secret room.
    pub fn hides(self, point: Vec2) -> bool {
        self.cover(point.as_ivec2()).is_some()
    }

    pub fn area(self) -> Area {
        self.tiles.area()
    }

    /// A value that changes whenever any tile of one floor is drawn otherwise.
    pub fn revision(self) -> (u32, bool) {
        (self.tiles.revision(), self.secrets.is_none())
    }

    fn cover(self, cell: IVec2) -> Option<Tile> {
        self.secrets?.cover(self.tiles, cell)
    }
}
