//! Draws a floor: its landform, then its rooms, then their doors.
//!
//! A landform is a function from where a cell lies, relative to the places and the passages, to
//! its tile. Each leaves the lane of a passage passable, which is what keeps a floor in one piece.

use glam::Vec2;

use super::canvas::{CELL, Canvas, Sheet};
use super::layout::{LANE, Layout, Passage};
use super::noise::Noise;
use super::place::WALL;
use crate::content::{Landform, Purpose};
use crate::geom::{Area, Dice, Tile, distance_to_segment};

/// No landform tells distances apart beyond this, so none is measured.
const FAR: f32 = 22.0;
/// Half the width of a door.
const DOOR: f32 = 6.0;

/// Where a cell lies. Each distance is in units, and at most [`FAR`].
#[derive(Clone, Copy)]
struct Lie {
    /// From the nearest place that has no wall, taking its corners to be round.
    glade: f32,
    /// From the same, along the axis on which it is farther.
    court: f32,
    /// From the nearest place of any sort, along the axis on which it is farther.
    plot: f32,
    /// From the middle of the nearest passage that runs east and west.
    road: f32,
    /// From the middle of the nearest passage that runs north and south.
    stair: f32,
}

impl Lie {
    fn lane(self) -> f32 {
        self.road.min(self.stair)
    }
}

/// The tile that a landform has at a point.
type Painter = fn(Vec2, Lie, &Noise) -> Tile;

pub(super) fn draw(layout: &Layout, landform: Landform, dice: &mut Dice) -> Canvas {
    let (paint, wall, filler): (Painter, _, _) = match landform {
        Landform::Glades => (glades, Tile::Tree, Tile::Tree),
        Landform::Causeways => (causeways, Tile::Wall, Tile::Water),
        Landform::Tunnels => (tunnels, Tile::Wall, Tile::Wall),
        Landform::Terraces => (terraces, Tile::Wall, Tile::Wall),
    };
    let (lies, noise) = (survey(layout, landform), Noise::new(dice));
    let mut canvas = Canvas::new(layout.area.size(), wall);
    canvas.change(layout.area.shrunk(WALL), |at, tile| {
        *tile = paint(at, lies.get(at), &noise);
    });
    canvas.fell_saplings();
    for place in &layout.places {
        let is_built = matches!(place.purpose(), Purpose::Sealed | Purpose::Arena);
        place.stamp(&mut canvas, if is_built { Tile::Wall } else { wall });
    }
    for passage in &layout.passages {
        open_doors(&mut canvas, layout, passage);
    }
    canvas.bury_pockets(layout.places[0].centre, filler);
    canvas
}

fn survey(layout: &Layout, landform: Landform) -> Sheet<Lie> {
    let remote = Lie {
        glade: FAR,
        court: FAR,
        plot: FAR,
        road: FAR,
        stair: FAR,
    };
    let mut lies = Sheet::new(layout.area.size(), remote);
    for place in &layout.places {
        let (plot, is_open) = (place.plot(), !place.purpose().is_walled());
        let corner = plot.size().min_element() / 2.0;
        let spine = plot.shrunk(corner);
        lies.change(plot.shrunk(-FAR), |at, lie| {
            let square = square_distance(at, plot);
            lie.plot = lie.plot.min(square);
            if is_open {
                lie.court = lie.court.min(square);
                lie.glade = lie.glade.min(at.distance(spine.clamp(at)) - corner);
            }
        });
    }
    for passage in &layout.passages {
        for leg in course(passage, landform).windows(2) {
            let bounds = Area::between(leg[0], leg[1]);
            lies.change(bounds.shrunk(-FAR), |at, lie| {
                let distance = match landform {
                    Landform::Causeways => square_distance(at, bounds),
                    _ => distance_to_segment(at, leg[0], leg[1]),
                };
                let nearest = match passage.way.y {
                    0.0 => &mut lie.road,
                    _ => &mut lie.stair,
                };
                *nearest = nearest.min(distance);
            });
        }
    }
    lies
}

fn square_distance(at: Vec2, area: Area) -> f32 {
    (at - area.clamp(at)).abs().max_element()
}

/// The ends and the bends of a passage. It meets each door squarely.
fn course(passage: &Passage, landform: Landform) -> [Vec2; 4] {
    let ([from, to], way) = (passage.doors, passage.way);
    let half = (to - from).dot(way) / 2.0;
    let straight = match landform {
        Landform::Causeways => half,
        _ => half.min(LANE),
    };
    [from, from + way * straight, to - way * straight, to]
}

fn open_doors(canvas: &mut Canvas, layout: &Layout, passage: &Passage) {
    let inwards = [-passage.way, passage.way];
    for ((place, door), inward) in passage.places.into_iter().zip(passage.doors).zip(inwards) {
        let tile = match layout.places[place].purpose() {
            Purpose::Secret => Tile::Cracked,
            purpose if purpose.is_walled() => Tile::Paving,
            _ => continue,
        };
        let half = inward.abs() * WALL / 2.0 + inward.perp().abs() * DOOR;
        canvas.fill(Area::around(door + inward * WALL / 2.0, half), tile);
    }
}

/// One wide clearing with a ragged edge, worn paths, clumps of trees to hide behind, and bogs.
fn glades(at: Vec2, lie: Lie, noise: &Noise) -> Tile {
    let open = (lie.glade - 12.0).min(lie.lane() - 14.0);
    if open > 6.0 {
        return Tile::Tree;
    }
    let (edge, clump) = (open + 6.0 * noise.at(at, 14.0), noise.at(at, 6.0));
    match lie.lane() {
        lane if lane < 2.0 + clump => Tile::Paving,
        lane if lane < LANE => Tile::Ground,
        _ if edge > 0.0 || (clump > 0.62 && edge < -5.0) => Tile::Tree,
        _ if edge > -2.5 || clump > 0.5 => Tile::Grass,
        _ if noise.at(at, 17.0) > 0.35 => Tile::Hazard,
        _ => Tile::Ground,
    }
}

/// A flooded hall: square quays and bridges, rows of columns, and streams that can be waded.
fn causeways(at: Vec2, lie: Lie, noise: &Noise) -> Tile {
    let shore = (lie.court - 2.0).min(lie.lane() - LANE - 1.0);
    let is_column = (at.as_uvec2() % 16).max_element() < 4;
    let is_stream = at.y as u32 % 40 < 12;
    match shore.min(lie.plot + 4.0) {
        ..0.0 if noise.at(at, 6.0) > 0.55 => Tile::Grass,
        ..0.0 => Tile::Paving,
        15.0.. => Tile::Wall,
        3.0.. if is_column => Tile::Tree,
        _ if is_stream && shore < 15.0 => Tile::Hazard,
        _ => Tile::Water,
    }
}

/// Solid rock with caves in it, seams of vents across the way, and pools at the sides.
fn tunnels(at: Vec2, lie: Lie, noise: &Noise) -> Tile {
    let open = (lie.glade - 4.0).min(lie.lane() - LANE - 2.5);
    if open > 10.0 {
        return Tile::Wall;
    }
    let (edge, seam) = (open + 2.5 * noise.at(at, 6.0), noise.at(at, 19.0));
    match edge {
        ..0.0 if seam.abs() < 0.1 && lie.plot > 3.0 => Tile::Hazard,
        ..0.0 => Tile::Ground,
        _ if edge < (seam - 0.1) * 14.0 && edge < 7.0 => Tile::Water,
        _ => Tile::Wall,
    }
}

/// Broad shelves under sheets of ice, a few trees, and stairs over bands of cliff and drop.
fn terraces(at: Vec2, lie: Lie, noise: &Noise) -> Tile {
    let open = (lie.glade - 5.0).min(lie.road - 18.0);
    let (edge, sheet) = (open + 3.0 * noise.at(at, 9.0), noise.at(at, 21.0));
    let is_riser = ((at.y / CELL.y) as u32).is_multiple_of(2);
    match edge {
        _ if lie.stair < LANE + 1.0 && is_riser => Tile::Paving,
        _ if lie.stair < LANE + 1.0 => Tile::Ground,
        ..0.0 if lie.road > LANE && noise.at(at, 6.0) > 0.7 => Tile::Tree,
        ..0.0 if sheet > 0.0 => Tile::Hazard,
        ..0.0 => Tile::Ground,
        _ if (at.y + 9.0 * sheet) as u32 % 36 < 18 => Tile::Water,
        _ => Tile::Wall,
    }
}
