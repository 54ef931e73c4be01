//! Degrees to directions and back, through `libm` so that every platform agrees.

use glam::Vec2;

/// The unit vector that points along `degrees`. Right angles are exact.
pub fn heading(degrees: f32) -> Vec2 {
    let quarters = (degrees / 90.0).round();
    let (sin, cos) = libm::sincosf((degrees - quarters * 90.0).to_radians());
    match (quarters as i32).rem_euclid(4) {
        0 => Vec2::new(cos, sin),
        1 => Vec2::new(0.0 - sin, cos),
        2 => Vec2::new(-cos, 0.0 - sin),
        _ => Vec2::new(sin, -cos),
    }
}

/// The angle of a vector, from -180 to 180. That of the zero vector is 0.
pub fn bearing(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x).to_degrees()
}

/// `vector` turned by `degrees`, clockwise on the screen.
pub fn turned(vector: Vec2, degrees: f32) -> Vec2 {
    heading(degrees).rotate(vector)
}

/// The shortest signed turn from one direction to another, from -180 to 180.
pub fn turn_between(from: Vec2, to: Vec2) -> f32 {
    bearing(Vec2::new(from.dot(to), from.perp_dot(to)))
}

/// `from` turned towards the direction of `to` by at most `degrees`. Its length is kept.
pub fn turn_towards(from: Vec2, to: Vec2, degrees: f32) -> Vec2 {
    turned(from, turn_between(from, to).max(-degrees).min(degrees))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_angles_are_exact_and_90_is_down() {
        assert_eq!(heading(0.0), Vec2::X);
        assert_eq!(heading(90.0), Vec2::Y);
        assert_eq!(heading(-180.0), Vec2::NEG_X);
        assert_eq!(heading(630.0), Vec2::NEG_Y);
    }

    #[test]
    fn a_bearing_undoes_a_heading() {
        for degrees in (-179..180).map(|whole| whole as f32) {
            assert!((bearing(heading(degrees)) - degrees).abs() < 1e-3);
        }
    }

    #[test]
    fn a_turn_takes_the_short_way_round() {
        assert!((turn_between(heading(170.0), heading(-170.0)) - 20.0).abs() < 1e-3);
    }
}
