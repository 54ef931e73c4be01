//! The fire button, which for a bow must stay down longer than most terminals can say.

use super::Motion;

/// The state of the hero's ranged weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranged {
    /// There is nothing to draw: it fires at a press, or has nothing to fire.
    #[default]
    Instant,
    /// A bow at rest or partly drawn.
    Drawable,
    /// A bow at full draw.
    Drawn,
}

/// A fire key with no release: one press draws a bow, and full draw or a second press looses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Trigger {
    #[default]
    Loose,
    /// Pressed, and no tick has seen it yet.
    Pulled,
    Drawing,
}

impl Trigger {
    pub fn stroke(&mut self, motion: Motion) {
        *self = match (*self, motion) {
            (Self::Drawing, Motion::Repeat) => Self::Drawing,
            (Self::Drawing, _) | (Self::Loose, Motion::Release) => Self::Loose,
            (Self::Loose | Self::Pulled, _) => Self::Pulled,
        };
    }

    /// Whether the button is down for this tick.
    pub fn tick(&mut self, ranged: Ranged) -> bool {
        *self = match (*self, ranged) {
            (Self::Pulled | Self::Drawing, Ranged::Drawable) => Self::Drawing,
            (Self::Pulled, Ranged::Instant) => {
                *self = Self::Loose;
                return true;
            }
            _ => Self::Loose,
        };
        *self == Self::Drawing
    }
}
