//! Hit lists: the bodies that a swing, a piercing shot or lightning has met, so that it meets each once.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// How many ids a list holds before it borrows room from [`LongLists`].
const SHORT: usize = 12;

/// The ids of the bodies that one blow has met.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct HitList(SmallVec<[u32; SHORT]>);

impl HitList {
    /// A list that begins with one body, or with none.
    pub fn of(id: Option<u32>) -> Self {
        Self(id.into_iter().collect())
    }

    pub fn has(&self, id: u32) -> bool {
        self.0.contains(&id)
    }

    pub fn add(&mut self, id: u32, long_lists: &mut LongLists) {
        let is_full = self.0.len() == SHORT && !self.0.spilled();
        if is_full && let Some(mut long) = long_lists.free.pop() {
            long.extend_from_slice(&self.0);
            self.0 = SmallVec::from_vec(long);
        }
        self.0.push(id);
    }

    /// Empties it, and keeps any room that it has borrowed.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Empties it, and gives back any room that it has borrowed.
    pub fn retire(&mut self, long_lists: &mut LongLists) {
        self.clear();
        if self.0.spilled() {
            long_lists.free.push(std::mem::take(&mut self.0).into_vec());
        }
    }
}

/// Room for hit lists that outgrow their own. Without any a list still grows, but allocates.
#[derive(Clone, Debug, Default)]
pub(super) struct LongLists {
    free: Vec<Vec<u32>>,
    /// How many have been made, and how many ids each holds.
    made: usize,
    length: usize,
}

impl LongLists {
    /// Sees to it that `count` lists can each hold as many ids as there are `bodies`.
    pub fn stock(&mut self, count: usize, bodies: usize) {
        if bodies <= SHORT || count <= self.made && bodies <= self.length {
            return;
        }
        let more = count.saturating_sub(self.made);
        self.made += more;
        self.length = self.length.max(bodies.next_power_of_two());
        self.free.reserve(self.made);
        self.free.resize_with(self.free.len() + more, Vec::new);
        for list in &mut self.free {
            list.reserve(self.length);
        }
    }
}
