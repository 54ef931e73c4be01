//! What the two rows of the HUD have to say, as plain values. A row is put into words only when
//! these change, which on most ticks they do not.

use super::news::{News, Note};
use crate::content::{Goal, Id, ItemClass, TICKS_PER_SECOND};
use crate::sim::{GALE_CHARGE, Piece, RoomState, World};
use crate::view::is_fan_down;

pub(super) const GALE_PIPS: u32 = 8;
pub(super) const AMMO_PIPS: u32 = 6;
/// The multiplier dims when this share of its time is left.
const CHAIN_ENDING: f32 = 0.3;

/// How things stand.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Standing {
    /// Those that are full, and all of them.
    pub hearts: [u32; 2],
    pub lives: u32,
    /// In pips.
    pub gale: u32,
    pub bombs: u32,
    pub is_gale_ready: bool,
    /// Only where there is no bottom row to count it.
    pub ammo: Option<u32>,
    /// The kind of the boss that is being fought.
    pub boss: Option<usize>,
    pub task: Option<Task>,
    pub coins: u32,
    pub multiplier: u32,
    pub is_chain_ending: bool,
    pub score: u64,
}

/// What is left to do on a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    Waves { sent: usize, of: usize },
    Wards { broken: u32, of: u32 },
    Survive { seconds: u64 },
    Foes(usize),
    Leave,
    Done,
}

/// What the hero can do.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Means {
    pub can_swing: bool,
    pub can_dash: bool,
    pub weapon: Option<Quiver>,
    pub note: Option<Note>,
}

/// The weapon in hand.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Quiver {
    id: Id,
    pub can_fire: bool,
    pub ammo: u32,
    pub pips: u32,
}

impl Standing {
    pub fn of(world: &World, news: &News, has_bottom: bool) -> Self {
        let (hero, boss) = (&world.hero, news.boss(world).map(|(boss, _)| boss.kind));
        let counts_ammo = !has_bottom && world.kit.weapon().is_some();
        Self {
            hearts: [hero.hp, world.max_hp()],
            lives: hero.lives,
            gale: (hero.gale / GALE_CHARGE * GALE_PIPS as f32) as u32,
            bombs: hero.bombs,
            is_gale_ready: world.gale_ready(),
            ammo: counts_ammo.then_some(hero.ammo as u32),
            boss,
            task: Task::of(world).filter(|_| boss.is_none()),
            coins: hero.coins,
            multiplier: hero.tally.multiplier(),
            is_chain_ending: hero.tally.chain_share() <= CHAIN_ENDING,
            score: hero.tally.score,
        }
    }
}

impl Task {
    fn of(world: &World) -> Option<Self> {
        let level = &world.level;
        if let Some(room) = world.sealed_room()
            && let RoomState::Sealed { sent } = world.rooms[room]
            && let of @ 2.. = level.room[room].wave.len()
        {
            return Some(Self::Waves { sent, of });
        }
        Some(match *level.goal.as_ref()? {
            _ if world.progress.met && level.exit.is_some() => Self::Leave,
            _ if world.progress.met => Self::Done,
            Goal::Wards { count } => Self::Wards {
                broken: world.wards_broken(),
                of: count,
            },
            Goal::Survive { seconds } => {
                let ticks = u64::from(seconds.ticks()).saturating_sub(world.tick);
                let seconds = ticks.div_ceil(TICKS_PER_SECOND.into());
                Self::Survive { seconds }
            }
            Goal::Clear => Self::Foes(world.living().count() + world.arrivals.len()),
            Goal::Boss => return None,
        })
    }
}

impl Means {
    pub fn of(world: &World, news: &News) -> Self {
        let ammo = world.hero.ammo;
        let weapon = weapon_in_hand(world).zip(world.kit.weapon());
        Self {
            can_swing: !is_fan_down(&world.hero),
            can_dash: world.hero.dash_wait() == 0,
            weapon: weapon.map(|(piece, weapon)| Quiver {
                id: piece.id.clone(),
                can_fire: ammo >= weapon.ammo,
                ammo: ammo as u32,
                pips: (ammo.floor() / world.max_ammo() * AMMO_PIPS as f32).ceil() as u32,
            }),
            note: news.note(),
        }
    }
}

pub(super) fn weapon_in_hand(world: &World) -> Option<&Piece> {
    let index = world.pack.worn(ItemClass::Weapon).next()?;
    Some(&world.pack.pieces()[index])
}
