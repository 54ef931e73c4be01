//! How fast the viewer and the lab run: full speed, halved or doubled some number of times.

use std::fmt;

/// The power of two that full speed is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Speed(i8);

impl Speed {
    pub const FULL: Self = Self(0);
    pub const FOURFOLD: Self = Self(2);
    pub const SIXTEENFOLD: Self = Self(4);
    const SLOWEST: Self = Self(-3);

    #[must_use]
    pub fn halved(self) -> Self {
        Self(self.0 - 1).max(Self::SLOWEST)
    }

    #[must_use]
    pub fn doubled(self, fastest: Self) -> Self {
        Self(self.0 + 1).min(fastest)
    }

    /// Its share of full speed.
    pub fn share(self) -> f32 {
        libm::exp2f(self.0.into())
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numerator = if *self < Self::FULL { "1/" } else { "" };
        write!(f, "{numerator}{}", 1 << self.0.abs())
    }
}
