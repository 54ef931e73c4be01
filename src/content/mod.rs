//! Typed definitions of everything that a level file or the built-in catalog can say.
//!
//! Files give seconds, units and degrees. The doc comment of each field is also its entry in the
//! schema that editors show, so it is written for someone making a level.

mod attack;
mod blueprint;
mod bounds;
mod catalog;
mod describe;
mod elite;
mod enemy;
mod gear;
mod hero;
mod inherit;
mod item;
mod level;
mod movement;
mod palette;
mod perk;
mod region;
mod site;
mod source;
mod sprite;
mod stat;
mod terrain;
mod time;

use std::sync::Arc;

pub use attack::*;
pub use blueprint::*;
use bounds::Point;
pub use catalog::*;
pub use elite::*;
pub use enemy::*;
pub use gear::*;
pub use hero::*;
pub use item::*;
pub use level::*;
pub use movement::*;
pub use palette::*;
pub use perk::*;
pub use region::*;
pub use site::*;
pub use source::*;
pub use sprite::*;
pub use stat::*;
pub use terrain::*;
pub use time::*;

/// The stable name of a definition, as files and saves give it.
pub type Id = Arc<str>;

/// Definitions by id, in the order in which they were given.
pub type Table<T> = indexmap::IndexMap<Id, Arc<T>>;
