//! A route: how far an enemy has come in its movement, and the step that it is on.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::charge::Charge;

/// How far an enemy has come in its movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Route {
    pub step: Step,
    /// The straight stretch that it is on, in getting round walls.
    pub way: Way,
    /// Ticks since the step began.
    pub age: u32,
    /// How many steps have been begun.
    pub count: u32,
    /// Where the movement began.
    pub start: Vec2,
    /// Whether left and right are swapped.
    pub mirrored: bool,
}

/// One step of a movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    /// The last step is over, and the next is yet to be chosen.
    #[default]
    Choose,
    Stand,
    Rest {
        ticks: u32,
    },
    /// With `roams`, the place is a whim: the enemy steers round others, and may give up.
    Walk {
        to: Vec2,
        roams: bool,
    },
    Chase {
        distance: f32,
    },
    Circle {
        distance: f32,
    },
    /// Closes on the hero until it is near enough to wind up.
    Stalk {
        range: f32,
        ticks: u32,
        charge: Charge,
    },
    WindUp {
        ticks: u32,
        charge: Charge,
    },
    Charge(Charge),
    Blink {
        to: Vec2,
    },
    /// It has blinked in this very tick.
    Landed,
    /// It has left the floor.
    Gone,
}

/// How an enemy means to get to where its step leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Way {
    #[default]
    Unplanned,
    Straight,
    /// By a corner first.
    Via(Vec2),
    /// No way round was found.
    Barred,
}

impl Route {
    pub fn new(start: Vec2, mirrored: bool) -> Self {
        Self {
            start,
            mirrored,
            ..Self::default()
        }
    }

    pub fn begin(&mut self, step: Step) {
        (self.step, self.way, self.age) = (step, Way::Unplanned, 0);
    }

    pub fn waypoint(&self) -> Option<Vec2> {
        match self.step {
            Step::Walk { to, .. } => Some(to),
            _ => None,
        }
    }

    /// A point `offset` from the start, with left and right swapped if the route is mirrored.
    pub fn beside_start(&self, offset: Vec2) -> Vec2 {
        self.start + self.mirror(offset)
    }

    pub fn mirror(&self, offset: Vec2) -> Vec2 {
        if self.mirrored {
            offset * Vec2::new(-1.0, 1.0)
        } else {
            offset
        }
    }
}
