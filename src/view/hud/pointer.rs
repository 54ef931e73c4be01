//! The arrow at the edge of the screen that points to the way on.

use glam::{IVec2, Vec2};

use crate::sim::World;
use crate::view::canvas::{Canvas, Lens};
use crate::view::paint::Medium;
use crate::view::role::Role;
use crate::view::scene::Scene;
use crate::view::text::Page;
use crate::view::{Ink, compass};

/// How far in from the edge the arrow is, in units.
const INSET: f32 = 3.0;
/// An arrowhead that points right, and one that points down and right.
const STRAIGHT: [&str; 5] = [".#...", ".##..", ".###.", ".##..", ".#..."];
const SLANTED: [&str; 5] = ["...#.", "..##.", ".###.", "####.", "....."];

/// Where the arrow is, which way it points and what to, unless that is on the screen.
fn arrow(world: &World, lens: Lens) -> Option<(Vec2, IVec2, Vec2)> {
    let is_away = |&target: &Vec2| world.tiles.area().contains(target) && !lens.shows(target, 0.0);
    let target = world.way_on().filter(is_away)?;
    let frame = lens.view().shrunk(INSET);
    let offset = target - frame.centre();
    let share = (frame.size() / 2.0 / offset.abs().max(Vec2::splat(1e-3))).min_element();
    // It keeps to whole cells, so that it does not shimmer as the ground scrolls under it.
    let pixel = lens.pixel(frame.centre() + offset * share);
    Some((
        lens.point(pixel.with_y(pixel.y & !1)),
        compass(offset),
        target,
    ))
}

pub(super) fn paint(scene: Scene, canvas: &mut Canvas) {
    let Some((at, way, _)) = arrow(scene.world, canvas.lens) else {
        return;
    };
    let paint = scene.paints[Role::Pointer];
    if canvas.medium != Medium::Pixels {
        return;
    }
    let is_slanted = way.x != 0 && way.y != 0;
    for (row, y) in if is_slanted { SLANTED } else { STRAIGHT }
        .into_iter()
        .zip(-2..)
    {
        for (x, _) in row.match_indices('#') {
            let unit = IVec2::new(x as i32 - 2, y);
            let unit = if is_slanted {
                unit * way
            } else {
                way.rotate(unit)
            };
            canvas.dot(at + unit.as_vec2(), paint);
        }
    }
}

/// Says what it points to. Where the arrow is not a picture, this is the arrow too.
pub(super) fn label(world: &World, lens: Lens, page: &mut Page) {
    let Some((at, way, target)) = arrow(world, lens) else {
        return;
    };
    let name = match () {
        _ if world.level.exit == Some(target) => "exit",
        _ if world.level.zone.iter().any(|zone| zone.at == target) => "ward",
        _ if world.level.room.iter().any(|room| room.at == target) => "room",
        _ => "foe",
    };
    if Medium::of(&page.look) == Medium::Pixels {
        let inward = -way * IVec2::new(2 * lens.zoom + 3, (lens.zoom + 1) * (1 - way.x.abs()));
        page.centre(lens.cell(at) + inward, |pen| _ = pen.put(Ink::Good, name));
    } else {
        let before = ["<", "", ""][(way.x + 1) as usize];
        let after = ["", "", ">"][(way.x + 1) as usize];
        let upright = ["^", "", "v"][(way.y + 1) as usize];
        page.centre(lens.cell(at), |pen| {
            pen.put(
                Ink::Selected,
                format_args!("{before}{upright} {name} {upright}{after}"),
            );
        });
    }
}
