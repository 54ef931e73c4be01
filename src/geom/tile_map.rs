//! The map: which square units are wall, and how rays and bodies meet them.

use std::mem::replace;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::clearings::Clearings;
use super::{Area, Tile, cell_of, least};

/// Half the side of the square that every walking body needs free of walls.
///
/// One size for all means that an enemy can follow wherever the hero goes: through any gap of two
/// units.
pub const FOOTPRINT: f32 = 0.9;

/// From a tile to each that shares a side with it.
pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// How far to the side a body that walks into a corner looks for a way past it.
const CORNER_SLIP: f32 = 1.5;
/// How far a body that finds itself in a wall is moved to get out.
const SETTLE_RANGE: i32 = 24;
/// The space left between a body and the wall it stops at, well above rounding error.
const SKIN: f32 = 0.01;

/// Where a ray met a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// The share of the ray that was free, from 0 to 1.
    pub share: f32,
    /// The unit vector out of the face that was met, or zero if the ray began in a wall.
    pub normal: Vec2,
}

/// A rectangle of tiles, with wall all round it. Copies share their tiles until one changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileMap {
    size: IVec2,
    tiles: Arc<[Tile]>,
    /// For the top left corner of each tile, whether a body can stand there.
    corners: Arc<[bool]>,
    clearings: Clearings,
    /// The tiles that lie under a cover.
    covered: Vec<(IVec2, Tile)>,
    revision: u32,
}

impl TileMap {
    /// A map of `size` units whose tiles come from a function of their position.
    pub fn from_fn(size: IVec2, tile: impl FnMut(IVec2) -> Tile) -> Self {
        Self::from_rows(size, cells(IVec2::ZERO, size - 1).map(tile).collect())
    }

    /// A map of `size` units from its tiles, row by row. Any that are missing are wall.
    pub fn from_rows(size: IVec2, mut tiles: Vec<Tile>) -> Self {
        let size = size.max(IVec2::ZERO);
        let width = size.x as usize;
        tiles.resize(width * size.y as usize, Tile::Wall);
        let ground: Vec<bool> = tiles.iter().map(|tile| tile.is_ground()).collect();
        let mut corners = vec![false; tiles.len()];
        for row in (width..tiles.len()).step_by(width.max(1)) {
            let (above, below) = (
                ground[row - width..row].windows(2),
                ground[row..].windows(2),
            );
            for (corner, (above, below)) in corners[row + 1..].iter_mut().zip(above.zip(below)) {
                *corner = above[0] & above[1] & below[0] & below[1];
            }
        }
        Self {
            size,
            clearings: Clearings::of(&tiles, width),
            tiles: tiles.into(),
            corners: corners.into(),
            ..Self::default()
        }
    }

    /// The width and the height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The ground that the map covers.
    pub fn area(&self) -> Area {
        Area {
            min: Vec2::ZERO,
            max: self.size.as_vec2(),
        }
    }

    /// The position of every tile, row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        cells(IVec2::ZERO, self.size - 1)
    }

    /// The position of every tile of the map that reaches into `area`.
    pub fn cells_in(&self, area: Area) -> impl Iterator<Item = IVec2> + use<> {
        let last = area.max.ceil().as_ivec2().min(self.size) - 1;
        cells(cell_of(area.min).max(IVec2::ZERO), last)
    }

    /// A number that changes whenever a tile does.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The tile whose top left corner is `cell`.
    pub fn get(&self, cell: IVec2) -> Tile {
        self.index(cell)
            .map_or(Tile::Wall, |index| self.tiles[index])
    }

    /// The tile under a point.
    pub fn under(&self, point: Vec2) -> Tile {
        self.get(cell_of(point))
    }

    /// Replaces a tile. The wall round the map cannot be changed.
    pub fn set(&mut self, cell: IVec2, tile: Tile) {
        let Some(index) = self.index(cell) else {
            return;
        };
        Arc::make_mut(&mut self.tiles)[index] = tile;
        self.revision += 1;
        if tile.is_wall() {
            self.clearings.obstruct(cell);
        }
        for corner in cells(cell, cell + 1) {
            if let Some(index) = self.index(corner) {
                Arc::make_mut(&mut self.corners)[index] = self.ground_round(corner);
            }
        }
    }

    /// Replaces a tile until the next [`uncover`](Self::uncover).
    pub fn cover(&mut self, cell: IVec2, tile: Tile) {
        self.covered.push((cell, self.get(cell)));
        self.set(cell, tile);
    }

    /// Brings back every tile that was covered.
    pub fn uncover(&mut self) {
        while let Some((cell, tile)) = self.covered.pop() {
            self.set(cell, tile);
        }
    }

    /// The first wall on the way from `start` along `motion`.
    pub fn cast(&self, start: Vec2, motion: Vec2) -> Option<Impact> {
        if self
            .clearings
            .joins(cell_of(start), cell_of(start + motion))
        {
            return None;
        }
        first_blocked(start, motion, |cell| self.get(cell).is_wall())
    }

    /// How far along `motion` a ray gets: its end, or the first wall.
    pub fn ray_end(&self, start: Vec2, motion: Vec2) -> Vec2 {
        start + motion * self.cast(start, motion).map_or(1.0, |impact| impact.share)
    }

    /// Whether no wall lies between two points.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.cast(from, to - from).is_none()
    }

    /// Whether a body can walk straight from one point to another, brushing corners at worst.
    pub fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        first_blocked(from + 0.5, to - from, |corner| !self.is_open(corner)).is_none()
    }

    /// Whether a body can stand at a point.
    pub fn fits(&self, point: Vec2) -> bool {
        let (first, last) = (cell_of(point - FOOTPRINT), cell_of(point + FOOTPRINT));
        // The footprint covers two or three tiles each way: those round these four corners.
        let near = first.saturating_add(IVec2::ONE);
        self.is_open(near)
            && self.is_open(last)
            && self.is_open(IVec2::new(near.x, last.y))
            && self.is_open(IVec2::new(last.x, near.y))
    }

    /// `point` if a body can stand there, or else a place close by where one can.
    pub fn settle(&self, point: Vec2) -> Option<Vec2> {
        if self.fits(point) {
            return Some(point);
        }
        let middle = self.area().clamp(point).round().as_ivec2();
        [1, 4, SETTLE_RANGE].into_iter().find_map(|range| {
            let open = cells(middle - range, middle + range).filter(|&corner| self.is_open(corner));
            let corners = open.map(|corner| corner.as_vec2());
            least(corners.map(|corner| (corner.distance_squared(point), corner)))
        })
    }

    /// Where a body ends up that tries to move by `motion`, sliding along walls and round corners.
    pub fn slide(&self, from: Vec2, motion: Vec2) -> Vec2 {
        let Some(mut at) = self.settle(from).filter(|_| motion.is_finite()) else {
            return from;
        };
        let motion = motion.clamp_length_max(self.size.element_sum() as f32);
        let steps = (motion.abs().max_element() / FOOTPRINT) as u32 + 1;
        let step = motion / steps as f32;
        for _ in 0..steps {
            at = if self.fits(at + step) {
                at + step
            } else {
                self.scrape(self.scrape(at, step, 0), step, 1)
            };
        }
        at
    }

    /// Takes one axis of a short step that a wall is in the way of.
    fn scrape(&self, at: Vec2, step: Vec2, axis: usize) -> Vec2 {
        let ahead = at + Vec2::AXES[axis] * step[axis];
        if self.fits(ahead) {
            return ahead;
        }
        let (stride, sideways) = (step[axis].abs(), step[1 - axis]);
        if sideways.abs() < stride / 2.0 {
            for slip in [0.5, -0.5, 1.0, -1.0, CORNER_SLIP, -CORNER_SLIP] {
                let mut past = ahead;
                past[1 - axis] = (past[1 - axis] + slip).round();
                let aside =
                    at + Vec2::AXES[1 - axis] * (past - at)[1 - axis].clamp(-stride, stride);
                if self.fits(past) && self.fits(aside) {
                    return aside;
                }
            }
        }
        let side = step[axis].signum();
        let mut flush = at;
        flush[axis] = (at[axis] * side + FOOTPRINT).ceil() * side - (FOOTPRINT + SKIN) * side;
        if self.fits(flush) { flush } else { at }
    }

    /// Whether a body can stand on a corner between four tiles.
    pub fn is_open(&self, corner: IVec2) -> bool {
        self.index(corner).is_some_and(|index| self.corners[index])
    }

    /// The place of a tile among all of them, row by row, if it is on the map.
    pub fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32;
        inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    fn ground_round(&self, corner: IVec2) -> bool {
        let ground = |x, y| self.get(corner - IVec2::new(x, y)).is_ground();
        ground(0, 0) && ground(1, 0) && ground(0, 1) && ground(1, 1)
    }
}

fn cells(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}

/// Walks a ray through the grid, one side at a time so that it cannot slip between two corners.
fn first_blocked(start: Vec2, motion: Vec2, blocked: impl Fn(IVec2) -> bool) -> Option<Impact> {
    let (mut cell, last) = (cell_of(start), cell_of(start + motion));
    if blocked(cell) {
        return Some(Impact {
            share: 0.0,
            normal: Vec2::ZERO,
        });
    }
    let leaves_at = |cell: IVec2, axis: usize| {
        let side = cell[axis] + i32::from(motion[axis] > 0.0);
        (side as f32 - start[axis]) / motion[axis]
    };
    // Taken from the cells, so that every step comes nearer the last, whatever the numbers.
    let step = (last - cell).signum();
    let (mut across, mut down) = (leaves_at(cell, 0), leaves_at(cell, 1));
    while cell != last {
        // An arm for each axis keeps the cell in registers, which indexing it would not.
        let (share, normal) = if cell.y == last.y || cell.x != last.x && across <= down {
            cell.x += step.x;
            let share = replace(&mut across, leaves_at(cell, 0));
            (share, Vec2::X * -step.x as f32)
        } else {
            cell.y += step.y;
            let share = replace(&mut down, leaves_at(cell, 1));
            (share, Vec2::Y * -step.y as f32)
        };
        if blocked(cell) {
            let share = share.clamp(0.0, 1.0);
            return Some(Impact { share, normal });
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geom::seeded;

    /// 40 by 40 units, with wall wherever `wall` says.
    fn map(wall: impl Fn(IVec2) -> bool) -> TileMap {
        let tile = |cell| if wall(cell) { Tile::Wall } else { Tile::Ground };
        TileMap::from_fn(IVec2::splat(40), tile)
    }

    #[test]
    fn a_ray_stops_at_the_face_of_a_wall() {
        let impact = map(|cell| cell.x == 20).cast(Vec2::new(10.0, 5.5), Vec2::new(40.0, 4.0));
        assert_eq!(
            impact,
            Some(Impact {
                share: 0.25,
                normal: Vec2::NEG_X
            })
        );
    }

    #[test]
    fn a_body_slides_along_a_wall() {
        let at = map(|cell| cell.x == 20).slide(Vec2::new(18.0, 5.0), Vec2::new(6.0, 6.0));
        assert!(at.abs_diff_eq(Vec2::new(19.1, 11.0), 0.02), "{at}");
    }

    #[test]
    fn a_body_slips_into_a_gap_that_it_nearly_faces() {
        let map = map(|cell| cell.x == 20 && !(10..12).contains(&cell.y));
        assert!(map.slide(Vec2::new(18.0, 10.0), Vec2::new(8.0, 0.0)).x > 22.0);
    }

    #[test]
    fn a_motion_that_is_not_a_number_ends_and_moves_no_body() {
        let (map, from) = (map(|_| false), Vec2::splat(20.0));
        for motion in [
            Vec2::NAN,
            Vec2::new(f32::NAN, 5.0),
            Vec2::new(1.0, f32::INFINITY),
        ] {
            map.cast(from, motion);
            assert_eq!(map.slide(from, motion), from);
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_short_ray_meets_what_a_walk_over_every_tile_meets(
            walls in prop::collection::vec((0..43, 0..37), 40),
            rays in prop::collection::vec((-9f32..50.0, -9f32..45.0, -4f32..4.0, -4f32..4.0), 50),
        ) {
            let (old, new) = walls.split_at(20);
            let is_old = |cell: IVec2| old.contains(&cell.into());
            let tile = |cell| if is_old(cell) { Tile::Wall } else { Tile::Ground };
            let mut map = TileMap::from_fn(IVec2::new(43, 37), tile);
            new.iter().for_each(|&cell| map.set(cell.into(), Tile::Gate));
            for (x, y, dx, dy) in rays {
                let (start, motion) = (Vec2::new(x, y), Vec2::new(dx, dy));
                let walked = first_blocked(start, motion, |cell| map.get(cell).is_wall());
                prop_assert_eq!(map.cast(start, motion), walked);
            }
        }

        #[test]
        fn nothing_crosses_a_thin_diagonal_wall_at_any_speed(
            x in 2f32..17.0, y in 2f32..17.0, dx in -900f32..900.0, dy in -900f32..900.0,
        ) {
            let map = map(|cell| cell.x + cell.y == 39);
            let (start, motion) = (Vec2::new(x, y), Vec2::new(dx, dy));
            prop_assert!(map.ray_end(start, motion).element_sum() <= 40.001);
            let body = map.slide(start, motion);
            prop_assert!(body.element_sum() < 39.0 && map.fits(body));
        }
    }
}
