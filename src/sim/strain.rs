//! Strain: what mashing costs. Misses in a row tire the arm, and only a rest cures it.

use serde::{Deserialize, Serialize};

use super::Hero;
use crate::content::Seconds;

/// How many misses in a row tire the arm. One is a mistake, and costs only its long recovery.
const TIRING_MISSES: u32 = 2;
/// How long the fan must be ready and unused for the arm to recover.
const REST: u32 = Seconds(0.4).ticks();

/// How near the hero's arm is to tiring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Strain {
    /// Misses in a row, with no rest between them.
    misses: u32,
    /// Ticks for which the fan has been ready and unused.
    rested: u32,
}

impl Strain {
    /// Counts a swing that is over. A tired arm stays tired, whatever it meets.
    pub fn swing(&mut self, missed: bool) {
        if !self.is_tired() {
            self.misses = if missed { self.misses + 1 } else { 0 };
        }
        self.rested = 0;
    }

    /// Counts a tick in which the fan could have swung, and did not.
    pub fn rest(&mut self) {
        self.rested = self.rested.saturating_add(1).min(REST);
        if self.rested == REST {
            self.misses = 0;
        }
    }

    fn is_tired(self) -> bool {
        self.misses >= TIRING_MISSES
    }
}

impl Hero {
    /// Whether mashing has tired their arm, so that the fan cuts weakly and sends nothing back.
    pub fn is_tired(&self) -> bool {
        self.strain.is_tired()
    }
}
