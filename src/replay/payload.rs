//! The MessagePack inside a block, and the limits on how much it may ask to be built.
//!
//! One byte can stand for a whole enemy with every field at its default, so the length of a
//! payload says little about the memory that reading it takes. Its values are counted first.

use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::Error;

/// The most values in a payload, keys included.
const MOST_VALUES: usize = 8_000_000;
/// The most of them that are tables or lists.
const MOST_COLLECTIONS: usize = 1_000_000;
/// The most members of one table or list.
const MOST_MEMBERS: usize = 200_000;
/// The size of the largest decimal: the product of three that a level file can give, and more.
const LARGEST_DECIMAL: f64 = 1e30;
/// No value of a game is nested nearly this deep, and a deeper one could overflow the stack.
const DEEPEST_VALUE: usize = 64;

/// A payload that is within the limits.
pub(super) struct Weighed<'p>(&'p [u8]);

impl Weighed<'_> {
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, Error> {
        read(self.0, std::marker::PhantomData).map_err(Error::unreadable)
    }
}

/// Refuses a payload that is past a limit, or holds `nan` or `inf`. It allocates nothing.
pub(super) fn weigh(payload: &[u8]) -> Result<Weighed<'_>, Error> {
    let mut scale = Scale::default();
    read(payload, &mut scale).map_err(Error::unreadable)?;
    Error::limit(scale.most_members, MOST_MEMBERS, "members of one list")?;
    Error::limit(scale.collections, MOST_COLLECTIONS, "tables and lists")?;
    Error::limit(scale.values, MOST_VALUES, "values in a block")?;
    Ok(Weighed(payload))
}

fn read<'p, S: DeserializeSeed<'p>>(
    payload: &'p [u8],
    seed: S,
) -> Result<S::Value, rmp_serde::decode::Error> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(payload);
    reader.set_max_depth(DEEPEST_VALUE);
    seed.deserialize(&mut reader)
}

/// Counts the values that it is shown.
#[derive(Default)]
struct Scale {
    values: usize,
    collections: usize,
    most_members: usize,
}

impl Scale {
    fn open(&mut self, members: Option<usize>) {
        self.collections += 1;
        self.most_members = self.most_members.max(members.unwrap_or(0));
    }
}

impl<'p> DeserializeSeed<'p> for &mut Scale {
    type Value = ();

    fn deserialize<D: de::Deserializer<'p>>(self, deserializer: D) -> Result<(), D::Error> {
        self.values += 1;
        deserializer.deserialize_any(self)
    }
}

impl<'p> Visitor<'p> for &mut Scale {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a part of a game")
    }

    fn visit_seq<A: SeqAccess<'p>>(self, mut list: A) -> Result<(), A::Error> {
        self.open(list.size_hint());
        while list.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'p>>(self, mut table: A) -> Result<(), A::Error> {
        self.open(table.size_hint());
        while table.next_key_seed(&mut *self)?.is_some() {
            table.next_value_seed(&mut *self)?;
        }
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        let is_sound = number.abs() <= LARGEST_DECIMAL;
        let refusal = || E::custom(format_args!("{number:e} is a number that play cannot give"));
        is_sound.then_some(()).ok_or_else(refusal)
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }
}
