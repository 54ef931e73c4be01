//! Swept collision: what a moving point meets between two ticks, however fast it goes.

use glam::Vec2;

/// The share of `motion`, from 0 to 1, after which a point from `start` first touches a circle.
pub fn first_touch(start: Vec2, motion: Vec2, centre: Vec2, radius: f32) -> Option<f32> {
    let to_centre = centre - start;
    if to_centre.length_squared() <= radius * radius {
        return Some(0.0);
    }
    let along = to_centre.dot(motion);
    if along <= 0.0 {
        return None;
    }
    // Working from the closest approach keeps its precision when the motion is very long.
    let closest = along / motion.length_squared();
    let depth = radius * radius - (to_centre - motion * closest).length_squared();
    if depth < 0.0 {
        return None;
    }
    let share = closest - (depth / motion.length_squared()).sqrt();
    (share <= 1.0).then_some(share.max(0.0))
}

/// The distance from a point to the nearest point between `a` and `b`.
pub fn distance_to_segment(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let along = b - a;
    let share = (point - a).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    point.distance(a + along * share.clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geom::seeded;

    #[test]
    fn a_fast_point_touches_the_near_side_of_a_small_circle() {
        let share = first_touch(Vec2::ZERO, Vec2::X * 1000.0, Vec2::new(504.0, 3.0), 5.0);
        assert_eq!(share, Some(0.5));
    }

    #[test]
    fn a_point_that_stands_still_touches_only_what_it_is_in() {
        assert_eq!(first_touch(Vec2::ZERO, Vec2::ZERO, Vec2::X, 2.0), Some(0.0));
        assert_eq!(first_touch(Vec2::ZERO, Vec2::ZERO, Vec2::X, 0.5), None);
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn the_first_touch_agrees_with_tiny_steps(
            dx in -60f32..60.0, dy in -60f32..60.0, along in -0.3f32..1.3,
            x in -5f32..5.0, y in -5f32..5.0, radius in 0.3f32..4.0,
        ) {
            let motion = Vec2::new(dx, dy);
            let centre = motion * along + Vec2::new(x, y);
            let stepped = |radius: f32| (0..=4000)
                .map(|step| step as f32 / 4000.0)
                .find(|share| centre.distance(motion * *share) <= radius)
                .unwrap_or(f32::INFINITY);
            let swept = first_touch(Vec2::ZERO, motion, centre, radius).unwrap_or(f32::INFINITY);
            prop_assert!(stepped(radius + 0.03) <= swept + 1e-3);
            prop_assert!(swept <= stepped(radius - 0.001));
        }
    }
}
