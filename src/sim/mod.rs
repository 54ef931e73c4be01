//! One floor of the game, as a deterministic simulation: a [`Command`] goes into
//! [`World::step`], and [`Event`]s come out.
//!
//! The same level, seed and commands give the same [checksum](World::checksum) on any platform.
//! To keep it so, use the world's own generator, `libm` for every sine, and no hash-order iteration.

mod aim;
mod arrival;
mod command;
mod damage;
mod death;
mod enemy;
mod event;
mod fan;
mod flight;
mod gait;
mod gale;
mod goal;
mod gun;
mod hero;
mod kit;
mod loot;
mod mind;
mod mortar;
mod pack;
mod perk;
mod pool;
mod room;
mod route;
mod shot;
mod sight;
mod snapshot;
mod stride;
mod strike;
mod tally;
mod telegraph;
mod weapon;
mod world;
mod zone;

pub(crate) use aim::lead;
pub use arrival::{Arrival, MARK_TICKS, MAX_ENEMIES, Origin};
pub use command::{Action, Aim, Buttons, Command, Walk};
pub use damage::{Cause, Means, Source};
pub use enemy::{CORPSE_TICKS, Enemy, EnemyState};
pub use event::{Event, Refusal};
pub use fan::{FanState, Stroke, TURN_LIMIT};
pub use gale::GALE_CHARGE;
pub use goal::{EXIT_RADIUS, Progress, Status};
pub use hero::{HERO_RADIUS, Hero, Traveller};
pub use kit::Kit;
pub use loot::{Find, Loot, USE_RANGE};
pub use mortar::Shell;
pub use pack::{Pack, Piece, Place};
pub use pool::{Handle, Pool};
pub use room::RoomState;
pub use shot::{Flight, MAX_SHOTS, Shot, Shots, Side};
pub use sight::{Explored, SIGHT};
pub use tally::Tally;
pub use telegraph::{Telegraph, Threat};
pub use world::{Rules, World};
pub use zone::ZoneState;
