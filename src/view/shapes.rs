//! Dots, rings, bands, sectors and bars, given in units of the world.

use glam::{IVec2, Vec2};

use super::canvas::Canvas;
use super::paint::{Medium, Paint};
use crate::geom::{Area, Sector, TileMap, distance_to_segment, heading};

/// The most points that one ring or line is drawn with.
const MOST_POINTS: f32 = 4096.0;
/// A band is filled in stretches this long, so that a slanted one covers few pixels.
const STRETCH: f32 = 6.0;

impl Canvas {
    /// The distance between points that makes a line solid.
    pub fn solid(&self) -> f32 {
        0.9 / self.lens.zoom as f32
    }

    /// Paints a square unit, or one letter.
    pub fn dot(&mut self, at: Vec2, paint: Paint) {
        let size = IVec2::splat(if self.medium == Medium::Pixels {
            self.lens.zoom
        } else {
            1
        });
        self.block(self.lens.corner(at, size), size, paint);
    }

    /// Paints each pixel of an area with what `shade` gives for its middle.
    pub fn fill(&mut self, area: Area, mut shade: impl FnMut(Vec2) -> Option<Paint>) {
        let first = self.lens.pixel(area.min).max(IVec2::ZERO);
        let last = self.lens.pixel(area.max).min(self.lens.size() - 1);
        if !self.affords(last - first + 1) {
            return;
        }
        for y in first.y..=last.y {
            for pixel in (first.x..=last.x).map(|x| IVec2::new(x, y)) {
                if let Some(paint) = shade(self.lens.point(pixel)) {
                    self.plot(pixel, paint);
                }
            }
        }
    }

    /// Fills a circle. `shade` is given the distance from the centre.
    pub fn disc(&mut self, centre: Vec2, radius: f32, shade: impl Fn(f32) -> Option<Paint>) {
        self.fill(Area::around(centre, Vec2::splat(radius)), |point| {
            Some(point.distance(centre))
                .filter(|&distance| distance <= radius)
                .and_then(&shade)
        });
    }

    /// Draws a circle one pixel thick.
    pub fn ring(&mut self, centre: Vec2, radius: f32, paint: Paint) {
        if self.lens.shows(centre, radius + 1.0) {
            for point in round(centre, radius, self.solid()) {
                self.plot(self.lens.pixel(point), paint);
            }
        }
    }

    /// Draws a line of pixels that are `spacing` apart.
    pub fn line(&mut self, from: Vec2, to: Vec2, spacing: f32, paint: Paint) {
        let steps = (from.distance(to) / spacing).clamp(1.0, MOST_POINTS) as u32;
        for step in 0..=steps {
            self.plot(
                self.lens.pixel(from.lerp(to, step as f32 / steps as f32)),
                paint,
            );
        }
    }

    /// Fills what is within `radius` of a line. `shade` is given the point and its distance.
    pub fn band(
        &mut self,
        [from, to]: [Vec2; 2],
        radius: f32,
        shade: impl Fn(Vec2, f32) -> Option<Paint>,
    ) {
        let radius = radius.max(0.55 / self.lens.zoom as f32);
        let stretches =
            (from.distance(to) / STRETCH.max(radius * 2.0)).clamp(1.0, MOST_POINTS) as u32;
        for stretch in 0..stretches {
            let [a, b] =
                [stretch, stretch + 1].map(|end| from.lerp(to, end as f32 / stretches as f32));
            let area = Area {
                min: a.min(b) - radius,
                max: a.max(b) + radius,
            };
            self.fill(area, |point| {
                let distance = distance_to_segment(point, from, to);
                (distance <= radius)
                    .then(|| shade(point, distance))
                    .flatten()
            });
        }
    }

    /// Fills the ground that a swing reaches, which stops at walls. `shade` is given the degrees
    /// of the sweep before the point, and its distance from the rim.
    pub fn sector(
        &mut self,
        sector: &Sector,
        tiles: &TileMap,
        shade: impl Fn(f32, f32) -> Option<Paint>,
    ) {
        self.fill(
            Area::around(sector.origin, Vec2::splat(sector.reach)),
            |point| {
                let degrees = sector.swept_before(point)?;
                let paint = shade(degrees, sector.reach - point.distance(sector.origin))?;
                tiles.sees(sector.origin, point).then_some(paint)
            },
        );
    }

    /// Draws a bar one unit high, of which a share is full. Any share above 0 shows.
    pub fn bar(&mut self, centre: Vec2, width: i32, share: f32, [full, empty]: [Paint; 2]) {
        let zoom = self.lens.zoom;
        let size = IVec2::new(
            width * zoom,
            if self.medium == Medium::Pixels {
                zoom
            } else {
                1
            },
        );
        let corner = self.lens.corner(centre, size);
        self.block(corner, size, empty);
        self.block(
            corner,
            size.with_x((size.x as f32 * share.min(1.0)).ceil() as i32),
            full,
        );
    }
}

/// Points evenly round a circle, about `spacing` apart and the same in each quarter.
pub(super) fn round(centre: Vec2, radius: f32, spacing: f32) -> impl Iterator<Item = Vec2> {
    let quarter = (radius * std::f32::consts::FRAC_PI_2 / spacing).clamp(0.0, MOST_POINTS);
    let count = (quarter as usize + 1) * 4;
    let turn = heading(360.0 / count as f32);
    let spokes = std::iter::successors(Some(Vec2::X * radius), move |&spoke| {
        Some(turn.rotate(spoke))
    });
    spokes.take(count).map(move |spoke| centre + spoke)
}

/// A number that looks random, and is always the same for one place.
pub(super) fn noise(place: IVec2) -> u32 {
    let mixed =
        (place.x as u32).wrapping_mul(0x9e37_79b1) ^ (place.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13) >> 4
}
