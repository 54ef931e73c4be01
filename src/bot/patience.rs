//! Noticing that a task is getting nowhere.

use glam::Vec2;

use super::errand::Errand;
use crate::content::Seconds;
use crate::sim::World;

/// How long a bot keeps at a task without getting anywhere, and at a ward without a kill.
const PATIENCE: u32 = Seconds(15.0).ticks();
const SIEGE: u32 = Seconds(45.0).ticks();
/// Walking this far from where it was counts as getting somewhere.
const HEADWAY: f32 = 40.0;

/// How things stood when a task last got somewhere.
#[derive(Clone, Copy, Debug)]
struct Milestone {
    task: Errand,
    tick: u64,
    at: Vec2,
    /// A measure of the work that was left.
    left: f32,
}

/// The watch over one task at a time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patience(Option<Milestone>);

impl Patience {
    /// Whether a task has for too long neither come nearer its end nor taken the hero anywhere.
    /// The watch begins afresh when it has, when the task changes, and while there is none.
    pub fn runs_out(&mut self, world: &World, task: Option<Errand>) -> bool {
        let last = self.0.take();
        // A kill brings any errand nearer, since it clears the way.
        let unkilled = -(world.hero.tally.kills as f32);
        let (task, left, patience) = match task {
            None | Some(Errand::Wait) => return false,
            Some(task @ Errand::Fight(id)) => {
                (task, world.enemy(id).map_or(0.0, |it| it.hp), PATIENCE)
            }
            Some(task @ Errand::Ward(_)) => (task, unkilled, SIEGE),
            Some(task) => (task, unkilled, PATIENCE),
        };
        let (tick, at) = (world.tick, world.hero.at);
        let is_stalled = |last: &Milestone| {
            last.task == task && last.left <= left && last.at.distance(at) < HEADWAY
        };
        let since = last.filter(is_stalled).unwrap_or(Milestone {
            task,
            tick,
            at,
            left,
        });
        self.0 = (tick <= since.tick + u64::from(patience)).then_some(since);
        self.0.is_none()
    }
}
