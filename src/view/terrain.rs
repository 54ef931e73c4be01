//! The map as the player may see it: a secret room is solid wall or wood until it is broken into.

use glam::{IVec2, Vec2};

use crate::geom::{Area, SIDES, Tile, TileMap};
use crate::sim::World;

/// Ground of more square units than a screen shows is part of the level, and no secret.
const LARGEST_SECRET: usize = 80 * 44;

/// The tiles of a floor, less what is secret.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'t> {
    tiles: &'t TileMap,
    /// For each tile, row by row, what hides it. It is empty on a floor with no cracked wall.
    covers: &'t [Option<Tile>],
}

impl<'t> Terrain<'t> {
    /// The whole map, with its secrets showing.
    pub fn bare(tiles: &'t TileMap) -> Self {
        Self { tiles, covers: &[] }
    }

    /// The tile that is drawn at a cell.
    pub fn get(self, cell: IVec2) -> Tile {
        self.cover(cell).unwrap_or_else(|| self.tiles.get(cell))
    }

    /// The tile that is drawn under a point.
    pub fn under(self, point: Vec2) -> Tile {
        self.get(point.floor().as_ivec2())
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
        (self.tiles.revision(), self.covers.is_empty())
    }

    fn cover(self, cell: IVec2) -> Option<Tile> {
        *self.covers.get(self.tiles.index(cell)?)?
    }
}

/// The secret rooms of a floor. They are looked for again only when its map changes.
#[derive(Clone, Debug, Default)]
pub(super) struct Secrets {
    /// The revision of the map that `covers` belong to.
    revision: Option<u32>,
    covers: Vec<Option<Tile>>,
}

impl Secrets {
    pub fn terrain<'t>(&'t mut self, world: &'t World) -> Terrain<'t> {
        let tiles = &world.tiles;
        if self.revision.replace(tiles.revision()) != Some(tiles.revision()) {
            self.covers = covers(world);
        }
        Terrain {
            tiles,
            covers: &self.covers,
        }
    }
}

/// Covers each small hollow behind a cracked wall. One that holds the hero, the exit or anything
/// that fights is left in view, since the player must see those.
fn covers(world: &World) -> Vec<Option<Tile>> {
    let (tiles, level) = (&world.tiles, &world.level);
    let is_cracked = |&cell: &IVec2| tiles.get(cell) == Tile::Cracked;
    let mut cracks = tiles.cells().filter(is_cracked).peekable();
    if cracks.peek().is_none() {
        return Vec::new();
    }
    let count = tiles.size().element_product() as usize;
    let (mut shown, mut covers) = (vec![false; count], vec![None; count]);
    let spawns = level.spawn.iter().map(|spawn| spawn.at);
    let zones = level.zone.iter().map(|zone| zone.at);
    let rooms = level.room.iter().map(|room| room.at);
    let sites = spawns.chain(zones).chain(rooms).chain(level.exit);
    let sites = sites.chain([world.hero.at]);
    for index in sites.filter_map(|site| tiles.index(site.as_ivec2())) {
        shown[index] = true;
    }
    for start in cracks.flat_map(|crack| SIDES.map(|side| crack + side)) {
        cover_hollow(tiles, start, &mut shown, &mut covers);
    }
    covers
}

/// Covers the hollow at `start` with whichever of wall and wood most of its rim is. If it proves
/// too large, or meets anything that is shown, it is marked as shown instead.
fn cover_hollow(tiles: &TileMap, start: IVec2, shown: &mut [bool], covers: &mut [Option<Tile>]) {
    let (mut pending, mut hollow, mut woodiness) = (vec![start], Vec::new(), 0);
    while let Some(cell) = pending.pop() {
        match (tiles.get(cell), tiles.index(cell)) {
            (Tile::Tree, _) => woodiness += 1,
            (Tile::Wall | Tile::Cracked, _) | (_, None) => woodiness -= 1,
            (_, Some(index)) if covers[index].is_some() => {}
            (_, Some(index)) if shown[index] || hollow.len() == LARGEST_SECRET => {
                for index in hollow {
                    (shown[index], covers[index]) = (true, None);
                }
                return;
            }
            (_, Some(index)) => {
                covers[index] = Some(Tile::Wall);
                hollow.push(index);
                pending.extend(SIDES.map(|side| cell + side));
            }
        }
    }
    if woodiness > 0 {
        for index in hollow {
            covers[index] = Some(Tile::Tree);
        }
    }
}
