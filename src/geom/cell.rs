//! Which square of a grid a point is in.

use glam::{IVec2, Vec2};

/// A point further out than this is taken to be this far, so that sums of cells cannot overflow.
const FARTHEST: f32 = 4e6;
/// Near this number an `f32` has no fraction, so the low bits of a sum with it are a whole number.
const WHOLE: f32 = (3 << 22) as f32;

/// Rounds each part of a point down.
///
/// Every shot needs this several times a frame. On the oldest x86-64 `floor` is a library call, and
/// a cast has to test for overflow.
#[inline]
pub fn cell_of(point: Vec2) -> IVec2 {
    IVec2::from(point.to_array().map(|value| {
        let value = if value > -FARTHEST { value } else { -FARTHEST };
        let value = if value < FARTHEST { value } else { FARTHEST };
        let nearest = value + WHOLE;
        nearest.to_bits() as i32 - WHOLE.to_bits() as i32 - i32::from(nearest - WHOLE > value)
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geom::seeded;

    #[test]
    fn a_point_that_is_far_out_or_nowhere_is_at_the_edge() {
        let cell = cell_of(Vec2::new(f32::INFINITY, f32::NAN));
        assert_eq!(cell, IVec2::new(4_000_000, -4_000_000));
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_cell_is_the_floor(halves in -8_000_000..8_000_000, shrink in 0..23) {
            let line = (halves >> shrink) as f32 / 2.0;
            for point in [Vec2::new(line, -line), Vec2::new(line.next_up(), line.next_down())] {
                prop_assert_eq!(cell_of(point), point.floor().as_ivec2());
            }
        }
    }
}
