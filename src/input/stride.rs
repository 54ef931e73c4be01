//! Walking without key releases: what presses and repeats say about a key that may still be down.
//!
//! A tap and a hold look the same until the first repeat. So a press takes one full step and then
//! creeps: a tap stays short, and a held key never leaves the hero standing.

use std::time::Duration;

use glam::{IVec2, Vec2};

use super::{Cadence, Motion};

/// How long a tap walks at full speed.
const STEP: Duration = Duration::from_millis(95);
/// How far a tap then creeps, as time at full speed.
const CREEP: Duration = Duration::from_millis(60);
/// Two directions pressed within this time make a diagonal.
const TOGETHER: Duration = Duration::from_millis(70);
/// A finger moving from one key to the next leaves a gap. A run is remembered across it.
const CHANGE_OF_FINGERS: Duration = Duration::from_millis(120);
/// The least that a run carries on after an attack.
const CARRY: Duration = Duration::from_millis(550);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gait {
    /// A step, and then a creep at this share of full speed.
    Tap(f32),
    Run,
}

/// A walk that the last direction keys imply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    direction: IVec2,
    /// The direction of the last key, which alone repeats.
    lead: IVec2,
    gait: Gait,
    since: Duration,
    /// When a tap's step gives way to its creep.
    step_until: Duration,
    until: Duration,
    /// An attack has ended the repeats.
    carried: bool,
}

impl Stride {
    /// The stride after a press or a repeat of a direction key.
    pub fn after(
        last: Option<Self>,
        (lead, motion): (IVec2, Motion),
        cadence: &Cadence,
        now: Duration,
    ) -> Self {
        let patience = cadence.patience();
        let creep = CREEP.div_duration_f32(patience - STEP);
        let fresh = Self {
            direction: lead,
            lead,
            gait: Gait::Tap(creep),
            since: now,
            step_until: now + STEP,
            until: now + patience,
            carried: false,
        };
        let last = last.filter(|last| now < last.until + CHANGE_OF_FINGERS);
        let may_repeat = motion == Motion::Repeat || cadence.delay().is_none();

        let mut next = match last {
            Some(last) if now <= last.since + TOGETHER && last.lead.dot(lead) == 0 => Self {
                direction: (last.lead + lead).signum(),
                gait: last.gait,
                since: last.since,
                step_until: last.step_until,
                ..fresh
            },
            // Only one key of a diagonal repeats, and it stands for both.
            Some(last) if last.lead == lead && !last.carried && may_repeat => Self {
                direction: last.direction,
                since: if motion == Motion::Press {
                    now
                } else {
                    last.since
                },
                ..fresh
            },
            _ => fresh,
        };
        let keeps_running = |last: Self| last.gait == Gait::Run && last.direction.dot(lead) >= 0;
        if motion != Motion::Press || last.is_some_and(keeps_running) {
            next.gait = Gait::Run;
        }
        if motion == Motion::Repeat {
            next.until = now + cadence.silence();
        }
        next
    }

    /// Carries on through an attack or a dash, whose key has ended this one's repeats.
    pub fn carry(&mut self, cadence: &Cadence, now: Duration) {
        // A tap is carried only once, or a hero who stands and fights would drift for ever.
        if now < self.until && (self.gait == Gait::Run || !self.carried) {
            // If the attack key is held, its own first repeat must come in time to renew this.
            self.until = now + cadence.patience().max(CARRY);
            self.carried = true;
        }
    }

    /// Puts off what is left of a tap's step, by a time up to now in which the game stood still.
    pub fn stall(&mut self, time: Duration, now: Duration) {
        if self.gait != Gait::Run && now < self.step_until {
            self.step_until += time.min(now.saturating_sub(self.since));
            self.until = self.until.max(self.step_until);
        }
    }

    /// The way of the last keys, however long ago they were pressed.
    pub fn direction(&self) -> Vec2 {
        self.direction.as_vec2().normalize_or_zero()
    }

    /// The share of full speed.
    pub fn pace(&self, now: Duration) -> f32 {
        match self.gait {
            _ if now >= self.until => 0.0,
            Gait::Tap(creep) if now >= self.step_until => creep,
            Gait::Tap(_) | Gait::Run => 1.0,
        }
    }
}
