//! One floor of the game, as a deterministic simulation: a [`Command`] goes into
//! [`World::step`], and [`Event`]s come out.
//!
//! The same level, seed and commands give the same [checksum](World::checksum) on any platform.
//! To keep it so, use the world's own generator, `libm` for every sine, and no hash-order iteration.

// A tick: what goes in, what comes out, and what is kept.
mod command;
mod event;
mod flaw;
mod snapshot;
mod stock;
mod world;

// The hero.
mod aim;
mod fan;
mod gale;
mod headcount;
mod hero;
mod sight;
mod strain;
mod stride;
mod tally;
mod weapon;

// What the hero finds and carries.
mod kit;
mod loot;
mod pack;
mod perk;
mod spoils;

// Enemies: where they come from, and what they decide.
mod arrival;
mod boss;
mod dweller;
mod enemy;
mod mind;
mod origin;

// How they move.
mod footwork;
mod gait;
mod itinerary;
mod route;
mod spot;

// How they attack.
mod charge;
mod gun;
mod mortar;
mod strike;
mod telegraph;

// Shots.
mod flight;
mod hit_list;
mod pool;
mod shot;

// What a blow does.
mod ailment;
mod damage;
mod death;
mod guard;

// The floor's own parts.
mod breach;
mod goal;
mod room;
mod secret;
mod zone;

pub(crate) use aim::lead;
pub use arrival::{Arrival, MARK_TICKS, MAX_ENEMIES};
pub use command::{Action, Aim, Buttons, Command, Walk};
pub use damage::{Cause, Means, Source};
pub use enemy::{CORPSE_TICKS, Enemy, EnemyState};
pub use event::{Event, Refusal};
pub use fan::{FanState, Stroke, TURN_LIMIT};
pub(crate) use flaw::MOST_TICKS;
pub use gale::GALE_CHARGE;
pub use goal::{EXIT_RADIUS, Progress, Status};
pub use hero::{HERO_RADIUS, Hero, Traveller};
pub use kit::Kit;
pub use loot::{Find, Loot, USE_RANGE};
pub use mortar::Shell;
pub use origin::Origin;
pub use pack::{Pack, Piece, Place};
pub use pool::{Handle, Pool};
pub use room::RoomState;
pub use secret::Secrets;
pub use shot::{Flight, MAX_SHOTS, Shot, Shots, Side};
pub use sight::{Explored, SIGHT};
pub use tally::Tally;
pub use telegraph::{Telegraph, Threat};
pub use world::{Rules, World};
pub use zone::ZoneState;
