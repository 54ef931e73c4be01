//! The map of what the hero has seen.

use glam::{IVec2, Vec2};
use ratatui::layout::Rect;

use super::canvas::{Canvas, Lens};
use super::paint::{Paint, Paints};
use super::role::Role;
use super::terrain::Terrain;
use super::text::{Page, Pen};
use super::{Ink, Surface};
use crate::content::{ItemClass, Stand};
use crate::geom::{Area, Tile};
use crate::sim::{Explored, RoomState, World};

/// Units of the unknown that are shown round what has been seen.
const MARGIN: f32 = 6.0;
/// The most pixels that a unit takes.
const MOST_ZOOM: f32 = 3.0;

/// What is marked on the map. Later ones are written over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Landmark {
    Prize,
    Shop,
    Shrine,
    Room,
    Ward,
    Exit,
    #[strum(to_string = "way on")]
    WayOn,
    You,
}

impl Landmark {
    fn write(self, pen: &mut Pen) {
        let (ink, symbol) = match self {
            Self::Prize => (Ink::Good, '+'),
            Self::Shop => (Ink::Warn, '$'),
            Self::Shrine => (Ink::Bad, '&'),
            Self::Room => (Ink::Bad, '!'),
            Self::Ward => (Ink::Ward, pen.look.pick('◆', '*')),
            Self::Exit => (Ink::Title, 'A'),
            Self::WayOn => (Ink::Good, '?'),
            Self::You => (Ink::Selected, '@'),
        };
        pen.put(ink, symbol);
    }
}

fn landmarks(world: &World, terrain: Terrain) -> impl Iterator<Item = (Landmark, Vec2)> {
    let loot = world.loot.iter().filter_map(|loot| {
        let item = world.item_of(world.showing(loot));
        let landmark = match loot.stand {
            Stand::Shop => Landmark::Shop,
            Stand::Shrine => Landmark::Shrine,
            Stand::Ground if item.is_none_or(|item| item.class() == ItemClass::Pickup) => {
                return None;
            }
            Stand::Ground | Stand::Chest => Landmark::Prize,
        };
        Some((landmark, loot.at))
    });
    let rooms = world.level.room.iter().zip(&world.rooms);
    let rooms = rooms
        .filter(|(_, state)| **state != RoomState::Cleared)
        .map(|(room, _)| (Landmark::Room, room.at));
    let wards = world.level.zone.iter().zip(&world.zones);
    let wards = wards
        .filter(|(zone, state)| zone.ward.is_some() && !state.broken)
        .map(|(zone, _)| (Landmark::Ward, zone.at));
    let exit = world.level.exit.map(|at| (Landmark::Exit, at));
    let unseen = world.way_on().filter(|&at| !world.explored.contains(at));
    let seen = loot
        .chain(rooms)
        .chain(wards)
        .chain(exit)
        .filter(move |&(_, at)| world.explored.contains(at) && !terrain.hides(at));
    seen.chain(unseen.map(|at| (Landmark::WayOn, at)))
        .chain([(Landmark::You, world.hero.at)])
}

/// The rectangle round all that has been seen, with a margin.
fn charted(world: &World) -> Area {
    let squares = world.tiles.size() / Explored::SQUARE + 1;
    let all = (0..squares.y).flat_map(|y| (0..squares.x).map(move |x| IVec2::new(x, y)));
    let middles = all.map(|square| (square.as_vec2() + 0.5) * Explored::SQUARE as f32);
    let seen = middles.filter(|&point| world.explored.contains(point));
    let around = seen.fold(Area::around(world.hero.at, Vec2::ZERO), |area, point| {
        Area {
            min: area.min.min(point),
            max: area.max.max(point),
        }
    });
    around.shrunk(-MARGIN)
}

/// Draws the floor's name, the map at the largest scale that fits, and a legend.
pub(super) fn draw(
    world: &World,
    terrain: Terrain,
    paints: &Paints,
    canvas: &mut Canvas,
    area: Rect,
    surface: &mut dyn Surface,
) {
    let margin = area.height.min(2) / 2;
    let sheet = Rect {
        y: area.y + margin,
        height: area.height - margin * 2,
        ..area
    };
    let lens = Lens {
        area: sheet,
        ..Lens::default()
    };
    let (map, size) = (charted(world), lens.size());
    let zoom = (size.max(IVec2::ONE).as_vec2() / map.size()).min_element();
    let scale = 1.0
        / if zoom > 1.0 {
            zoom.floor().min(MOST_ZOOM)
        } else {
            zoom
        };
    let origin = map.centre() - size.as_vec2() / 2.0 * scale;
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let survey = |pixel: IVec2| {
        survey(
            world,
            terrain,
            paints,
            origin + (pixel.as_vec2() + 0.5) * scale,
            scale,
        )
    };
    canvas.begin(lens, paints, pixels.map(survey));
    canvas.print(surface);

    let mut page = Page {
        look: *paints.look(),
        area,
        surface,
        under: None,
    };
    let [left, top, right, bottom] = page.edges();
    for (landmark, at) in landmarks(world, terrain) {
        page.write(
            lens.cell((map.shrunk(scale).clamp(at) - origin) / scale),
            |pen| landmark.write(pen),
        );
    }
    for y in [top, bottom - 1] {
        page.clear(IVec2::new(left, y), right - left);
    }
    let middle = left.midpoint(right);
    page.centre(IVec2::new(middle, top), |pen| {
        _ = pen.put(Ink::Title, &world.level.name)
    });
    page.centre(IVec2::new(middle, bottom - 1), |pen| {
        let all = <Landmark as strum::VariantArray>::VARIANTS.iter().rev();
        for &landmark in
            all.filter(|&&wanted| landmarks(world, terrain).any(|(found, _)| found == wanted))
        {
            landmark.write(pen.put(Ink::Dim, " "));
            pen.put(Ink::Dim, format_args!(" {landmark} "));
        }
    });
}

/// The paint of a pixel that stands for `scale` units each way. Only walls that face the ground show.
fn survey(world: &World, tiles: Terrain, paints: &Paints, at: Vec2, scale: f32) -> Paint {
    if !tiles.area().shrunk(-scale).contains(at) || !world.explored.contains(at) {
        return paints[Role::Void];
    }
    let sides = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
    let faces_ground = sides
        .iter()
        .any(|&side| !tiles.under(at + side * scale).is_wall());
    match tiles.under(at) {
        Tile::Water => paints[Role::Water],
        Tile::Hazard => paints[Role::HazardMark],
        Tile::Gate => paints[Role::GateBar],
        Tile::Tree if faces_ground => paints[Role::Plant],
        Tile::Cracked if faces_ground => paints[Role::Crack],
        Tile::Wall if faces_ground => paints[Role::Ledge],
        Tile::Wall | Tile::Cracked | Tile::Tree => paints[Role::Void],
        Tile::Ground | Tile::Grass | Tile::Paving => paints[Role::Charted],
    }
}
