//! A pool of slots that are taken and returned in constant time, without allocating.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Valid only while its generation matches the slot's, so a stale handle cannot free a reused slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle {
    slot: u32,
    generation: u32,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    generation: u32,
    /// Where the value is, while the slot is in use.
    place: u32,
}

/// Values in use lie side by side, so a pass over them costs nothing for the free slots.
///
/// Memory for `size` values is reserved up front, but is not touched until a slot is first used.
#[derive(Clone, Debug)]
pub struct Pool<T> {
    size: usize,
    values: Vec<T>,
    /// The slot of each value.
    holders: Vec<u32>,
    slots: Vec<Slot>,
    free: Vec<u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        let (values, holders, slots, free) = Default::default();
        Self {
            size: 0,
            values,
            holders,
            slots,
            free,
        }
    }
}

impl<T> Pool<T> {
    /// Makes room for `size` values. A pool never shrinks.
    pub fn grow_to(&mut self, size: usize) {
        self.size = self.size.max(size);
        self.values.reserve(self.size - self.values.len());
        self.holders.reserve(self.size - self.holders.len());
        self.slots.reserve(self.size - self.slots.len());
        self.free.reserve(self.size - self.free.len());
    }

    /// The number of slots.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of slots that hold a value.
    pub fn in_use(&self) -> usize {
        self.values.len()
    }

    /// The number of slots that can be taken.
    pub fn free(&self) -> usize {
        self.free.len() + self.size - self.slots.len()
    }

    /// Puts a value in a free slot, or hands it back if there is none.
    pub fn take(&mut self, value: T) -> Result<Handle, T> {
        if self.free() == 0 {
            return Err(value);
        }
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot {
                generation: 0,
                place: 0,
            });
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize].place = self.values.len() as u32;
        self.values.push(value);
        self.holders.push(slot);
        Ok(self.handle_at(self.values.len() - 1))
    }

    /// The value of a handle, unless it is stale.
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        self.place_of(handle).map(|place| &mut self.values[place])
    }

    /// Frees the slot of a handle and returns its value. A stale handle frees nothing.
    pub fn release(&mut self, handle: Handle) -> Option<T> {
        self.place_of(handle).map(|place| self.release_at(place))
    }

    /// Visits each value once, and frees those for which `keep` returns false.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let mut place = 0;
        while let Some(value) = self.values.get_mut(place) {
            if keep(value) {
                place += 1;
            } else {
                self.release_at(place);
            }
        }
    }

    /// The values in use.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The values in use, to change.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The handle of the first value that passes a test.
    pub fn find(&self, test: impl FnMut(&T) -> bool) -> Option<Handle> {
        self.values
            .iter()
            .position(test)
            .map(|place| self.handle_at(place))
    }

    fn handle_at(&self, place: usize) -> Handle {
        let slot = self.holders[place];
        Handle {
            slot,
            generation: self.slots[slot as usize].generation,
        }
    }

    fn place_of(&self, handle: Handle) -> Option<usize> {
        let slot = self.slots.get(handle.slot as usize)?;
        (slot.generation == handle.generation).then_some(slot.place as usize)
    }

    fn release_at(&mut self, place: usize) -> T {
        let slot = self.holders.swap_remove(place);
        let generation = &mut self.slots[slot as usize].generation;
        *generation = generation.wrapping_add(1);
        self.free.push(slot);
        if let Some(&moved) = self.holders.get(place) {
            self.slots[moved as usize].place = place as u32;
        }
        self.values.swap_remove(place)
    }
}

/// Only the values and their order are saved. Handles do not outlive a save, and nor does the
/// room to spare, which its owner works out again.
impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.values.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pool<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = Vec::deserialize(deserializer)?;
        let holders: Vec<u32> = (0..values.len() as u32).collect();
        let slots = holders
            .iter()
            .map(|&place| Slot {
                generation: 0,
                place,
            })
            .collect();
        Ok(Self {
            size: values.len(),
            values,
            holders,
            slots,
            free: Vec::new(),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geom::seeded;

    #[test]
    fn a_stale_handle_cannot_free_a_reused_slot() {
        let mut pool = Pool::default();
        pool.grow_to(1);
        let first = pool.take('a').unwrap();
        assert_eq!(pool.release(first), Some('a'));
        let second = pool.take('b').unwrap();
        assert_eq!(pool.release(first), None);
        assert_eq!(pool.get_mut(second), Some(&mut 'b'));
        assert_eq!(pool.take('c'), Err('c'));
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_pool_stays_whole_under_random_operations(
            operations in prop::collection::vec((0..10, any::<prop::sample::Index>()), 0..200),
        ) {
            let mut pool = Pool::default();
            let mut size = 0;
            // Every handle ever given out, with its value while that should be in the pool.
            let mut model: Vec<(Handle, Option<usize>)> = Vec::new();
            for (value, (operation, pick)) in operations.into_iter().enumerate() {
                let held = model.iter().filter(|(_, value)| value.is_some()).count();
                match operation {
                    0 => {
                        size = size.max(pick.index(24));
                        pool.grow_to(pick.index(24));
                    }
                    1 => {
                        pool.retain(|value| *value % 3 != 0);
                        model.iter_mut().for_each(|(_, value)| *value = value.filter(|v| v % 3 != 0));
                    }
                    2..=4 if !model.is_empty() => {
                        let (handle, value) = pick.get_mut(&mut model);
                        prop_assert_eq!(pool.release(*handle), value.take());
                    }
                    _ => match pool.take(value) {
                        Ok(handle) => model.push((handle, Some(value))),
                        Err(_) => prop_assert_eq!(held, size),
                    },
                }
                prop_assert_eq!((pool.free() + pool.in_use(), pool.size()), (size, size));
                for (handle, value) in &model {
                    prop_assert_eq!(pool.get_mut(*handle).copied(), *value);
                }
            }
        }
    }
}
