//! The circular sector of a swing. One value gives the hit test and the picture.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{distance_to_segment, turn_between, turned};

/// The ground within `reach` of `origin`, between two signed angles about `facing`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sector {
    /// Where the attacker stands.
    pub origin: Vec2,
    /// The unit vector that the angles are measured from.
    pub facing: Vec2,
    /// The radius.
    pub reach: f32,
    /// The angle at which the sweep begins.
    pub from: f32,
    /// The angle at which it ends, on either side of `from`.
    pub to: f32,
}

impl Sector {
    /// Whether a point is inside.
    pub fn contains(&self, point: Vec2) -> bool {
        self.overlaps(point, 0.0)
    }

    /// Whether any part of a circle is inside.
    pub fn overlaps(&self, centre: Vec2, radius: f32) -> bool {
        let offset = centre - self.origin;
        let distance = offset.length_squared();
        if distance > (self.reach + radius) * (self.reach + radius) {
            return false;
        }
        let touches = |edge| distance_to_segment(centre, self.origin, self.rim(edge)) <= radius;
        distance <= radius * radius || self.spans(offset) || touches(self.from) || touches(self.to)
    }

    /// The point of the rim at an angle about the facing.
    pub fn rim(&self, degrees: f32) -> Vec2 {
        self.origin + turned(self.facing, degrees) * self.reach
    }

    /// For a point that is inside, how many degrees of the sweep come before it.
    pub fn swept_before(&self, point: Vec2) -> Option<f32> {
        let offset = point - self.origin;
        let near = offset.length_squared() <= self.reach * self.reach;
        near.then(|| self.sweep_to(offset)).flatten()
    }

    fn spans(&self, offset: Vec2) -> bool {
        self.sweep_to(offset).is_some()
    }

    fn sweep_to(&self, offset: Vec2) -> Option<f32> {
        let arc = (self.to - self.from).abs();
        let past_least = turn_between(self.facing, offset) - self.from.min(self.to);
        let past_least = past_least.rem_euclid(360.0);
        let clockwise = self.from <= self.to;
        (past_least <= arc).then_some(if clockwise {
            past_least
        } else {
            arc - past_least
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geom::{heading, seeded};

    fn facing_right(from: f32, to: f32) -> Sector {
        Sector {
            origin: Vec2::ZERO,
            facing: Vec2::X,
            reach: 8.0,
            from,
            to,
        }
    }

    #[test]
    fn a_one_sided_sweep_misses_the_other_side() {
        let sector = facing_right(0.0, 90.0);
        assert!(sector.contains(Vec2::new(3.0, 3.0)));
        assert!(!sector.contains(Vec2::new(3.0, -3.0)));
    }

    #[test]
    fn a_sweep_is_measured_from_where_it_begins() {
        let below = Vec2::new(0.0, 5.0);
        assert_eq!(facing_right(-30.0, 100.0).swept_before(below), Some(120.0));
        assert_eq!(facing_right(100.0, -30.0).swept_before(below), Some(10.0));
        assert_eq!(facing_right(-30.0, 80.0).swept_before(below), None);
        assert_eq!(facing_right(-30.0, 100.0).swept_before(below * 2.0), None);
    }

    #[test]
    fn a_sector_over_180_degrees_leaves_only_its_gap() {
        let sector = facing_right(-135.0, 135.0);
        assert!(sector.contains(Vec2::new(-2.0, 5.0)));
        assert!(!sector.contains(Vec2::new(-5.0, 2.0)));
        assert!(facing_right(-180.0, 180.0).contains(Vec2::new(-5.0, 0.0)));
    }

    #[test]
    fn a_body_on_the_attacker_is_hit_whatever_the_angles() {
        assert!(facing_right(100.0, 110.0).overlaps(Vec2::ZERO, 0.0));
        assert!(facing_right(-10.0, 10.0).overlaps(Vec2::new(-1.0, 0.0), 1.5));
    }

    /// The distance from `point` to the nearest of a dense set of points of the sector.
    fn sampled_distance(facing: f32, sector: &Sector, point: Vec2) -> f32 {
        let mut nearest = f32::MAX;
        for ray in 0..=240 {
            let degrees = facing + sector.from + (sector.to - sector.from) * ray as f32 / 240.0;
            let along = Vec2::new(degrees.to_radians().cos(), degrees.to_radians().sin());
            for step in 0..=50 {
                nearest = nearest.min(point.distance(along * sector.reach * step as f32 / 50.0));
            }
        }
        nearest
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_hit_test_agrees_with_brute_force_sampling(
            facing in -360f32..360.0, from in -180f32..180.0, sweep in -360f32..360.0,
            reach in 1f32..10.0, x in -12f32..12.0, y in -12f32..12.0, radius in 0.2f32..4.0,
        ) {
            let sector = Sector { facing: heading(facing), reach, ..facing_right(from, from + sweep) };
            let gap = sampled_distance(facing, &sector, Vec2::new(x, y)) - radius;
            // No point of the sector is further than this from a sample.
            prop_assume!(!(-0.001..0.17).contains(&gap));
            prop_assert_eq!(sector.overlaps(Vec2::new(x, y), radius), gap < 0.0);
        }
    }
}
