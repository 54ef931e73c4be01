//! An upright rectangle.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// An upright rectangle, edges included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Area {
    /// The rectangle that extends `half` to each side of `centre`.
    pub fn around(centre: Vec2, half: Vec2) -> Self {
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    /// The rectangle that has two points as opposite corners.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }

    /// The middle.
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The width and the height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the point is inside or on an edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether it shares more than an edge with another.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The nearest point that is inside.
    pub fn clamp(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// Each edge moved in by `margin`, but never past the centre. A negative margin grows it.
    pub fn shrunk(self, margin: f32) -> Self {
        Self::around(self.centre(), (self.size() / 2.0 - margin).max(Vec2::ZERO))
    }
}
