//! How many enemies each zone and each summoner has, counted once a tick for all who ask.

use super::{Origin, World};

/// The dwellers and the servants that were on the roll when the tick began.
#[derive(Clone, Debug, Default)]
pub(super) struct Headcount {
    /// Their origins, sorted.
    origins: Vec<Origin>,
    /// How many arrivals there were. Any after these were sent for in this tick.
    arrivals: usize,
}

pub(super) fn take(world: &mut World) {
    let mut origins = std::mem::take(&mut world.headcount.origins);
    let is_kept = |origin: &Origin| matches!(origin, Origin::Zone(_) | Origin::Summons { .. });
    origins.clear();
    origins.extend(world.origins().filter(is_kept));
    origins.sort_unstable();
    world.headcount = Headcount {
        origins,
        arrivals: world.arrivals.len(),
    };
}

impl World {
    /// How many a zone or a summoner has on the roll, with those that it has just sent for.
    /// It holds until the tick's arrivals appear and its deaths are resolved.
    pub(super) fn headcount(&self, origin: Origin) -> u32 {
        let Headcount { origins, arrivals } = &self.headcount;
        let before = origins.partition_point(|other| *other < origin);
        let counted = origins[before..].partition_point(|other| *other == origin);
        let newest = self.arrivals.iter().skip(*arrivals).rev();
        (counted
            + newest
                .take_while(|arrival| arrival.origin == origin)
                .count()) as u32
    }
}
