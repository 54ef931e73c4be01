//! What has just happened that is worth a few words.

use crate::content::{ItemClass, Seconds};
use crate::sim::{Enemy, Event, Find, Refusal, World};
use crate::view::text::Pen;
use crate::view::{Ink, is_faint};

const NOTE_TICKS: u32 = Seconds(2.0).ticks();
const BANNER_TICKS: u32 = Seconds(2.2).ticks();
/// How long the description of something that was picked up stays.
const PRIZE_TICKS: u32 = Seconds(4.0).ticks();
/// How long the note of a tired arm outlasts the tiredness.
const TIRED_TICKS: u32 = Seconds(0.3).ticks();
/// How long a boss's bar takes to fill.
const ENTRANCE_TICKS: u32 = Seconds(0.8).ticks();

/// A remark in the HUD.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Note {
    Refused(Refusal),
    Found(usize),
    Turned(u32),
    Tired,
    GaleReady,
    Warded,
    Breached,
    Faint,
    Revived,
}

/// A headline over the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Banner {
    Boss { kind: usize },
    Phase { kind: usize, phase: usize },
    Wave { number: usize, of: usize },
    WardBroken,
    Opened,
    WayOpen,
}

/// Something that shows until its ticks run out.
#[derive(Clone, Copy, Debug)]
struct Fleeting<T>(Option<(T, u32)>);

impl<T> Default for Fleeting<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> Fleeting<T> {
    fn show(&mut self, value: T, ticks: u32) {
        self.0 = Some((value, ticks));
    }

    fn age(&mut self) {
        self.0 = self
            .0
            .and_then(|(value, left)| Some((value, left.checked_sub(1)?)));
    }

    fn get(&self) -> Option<T> {
        self.0.map(|(value, _)| value)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct News {
    note: Fleeting<Note>,
    banner: Fleeting<Banner>,
    prize: Fleeting<usize>,
    /// The id of the boss that has made its entrance, and the ticks since.
    boss: Option<(u32, u32)>,
}

impl News {
    pub fn note(&self) -> Option<Note> {
        self.note.get()
    }

    pub fn banner(&self) -> Option<Banner> {
        self.banner.get()
    }

    /// The item, other than a pickup, that the hero has just come by.
    pub fn prize(&self) -> Option<usize> {
        self.prize.get()
    }

    /// The boss that is being fought, and how far its entrance has come, from 0 to 1.
    pub fn boss<'w>(&self, world: &'w World) -> Option<(&'w Enemy, f32)> {
        let (id, ticks) = self.boss?;
        let boss = world.enemy(id).filter(|boss| boss.is_alive())?;
        Some((boss, ticks as f32 / ENTRANCE_TICKS as f32))
    }

    pub fn is_busy(&self) -> bool {
        self.note().is_some() || self.banner().is_some() || self.prize().is_some()
    }

    pub fn age(&mut self) {
        self.note.age();
        self.banner.age();
        self.prize.age();
        self.boss = self
            .boss
            .map(|(id, ticks)| (id, (ticks + 1).min(ENTRANCE_TICKS)));
    }

    pub fn take_in(&mut self, world: &World) {
        for &event in world.events() {
            if let Some(note) = self.note_of(event, world) {
                self.note.show(note, NOTE_TICKS);
            }
            if let Some(banner) = banner_of(event, world) {
                self.banner.show(banner, BANNER_TICKS);
            }
            if let Event::Found {
                find: find @ Find::Item(index),
                ..
            } = event
                && world
                    .item_of(find)
                    .is_some_and(|item| item.class() != ItemClass::Pickup)
            {
                self.prize.show(index, PRIZE_TICKS);
            }
        }
        if world.hero.is_tired() && matches!(self.note(), None | Some(Note::Tired)) {
            self.note.show(Note::Tired, TIRED_TICKS);
        }
        let is_here = |enemy: &&Enemy| {
            enemy.is_boss()
                && !enemy.asleep
                && world.sight().shrunk(-enemy.radius * 2.0).contains(enemy.at)
        };
        if self.boss(world).is_none()
            && let Some(boss) = world.living().find(is_here)
        {
            let is_fresh = boss.hp >= boss.max_hp;
            self.boss = Some((boss.id, if is_fresh { 0 } else { ENTRANCE_TICKS }));
            if is_fresh {
                self.banner
                    .show(Banner::Boss { kind: boss.kind }, BANNER_TICKS);
            }
        }
    }

    fn note_of(&self, event: Event, world: &World) -> Option<Note> {
        Some(match event {
            Event::Refused(refusal) => Note::Refused(refusal),
            Event::Found {
                find: Find::Item(index),
                ..
            } => Note::Found(index),
            Event::Turned {
                sent_back: true, ..
            } => match self.note() {
                Some(Note::Turned(count)) => Note::Turned(count + 1),
                Some(_) => return None,
                None => Note::Turned(1),
            },
            Event::Tired => Note::Tired,
            Event::GaleReady => Note::GaleReady,
            Event::Warded { .. } => Note::Warded,
            Event::Breached { .. } => Note::Breached,
            Event::Hurt { hearts: 1.., .. } if world.hero.is_alive() && is_faint(world) => {
                Note::Faint
            }
            Event::Revived => Note::Revived,
            _ => return None,
        })
    }
}

fn banner_of(event: Event, world: &World) -> Option<Banner> {
    Some(match event {
        Event::Phase { enemy, phase } => Banner::Phase {
            kind: world.enemy(enemy)?.kind,
            phase,
        },
        Event::Wave { room, wave } => {
            let of = world.level.room[room].wave.len();
            (of > 1).then_some(Banner::Wave {
                number: wave + 1,
                of,
            })?
        }
        Event::WardBroken { .. } => Banner::WardBroken,
        Event::Opened { .. } => Banner::Opened,
        Event::GoalMet if world.level.exit.is_some() => Banner::WayOpen,
        _ => return None,
    })
}

impl Note {
    pub fn write(self, world: &World, pen: &mut Pen) {
        match self {
            Self::Refused(refusal) => pen.put(Ink::Warn, refusal),
            Self::Found(index) => pen.put(Ink::Good, item_name(world, index)),
            Self::Turned(1) => pen.put(Ink::Key, "1 shot turned"),
            Self::Turned(count) => pen.put(Ink::Key, format_args!("{count} shots turned")),
            Self::Tired => pen.put(Ink::Warn, "Arm tired: stop swinging"),
            Self::GaleReady => pen.put(Ink::Key, "The gale is ready"),
            Self::Warded => pen.put(Ink::Ward, "Warded: step inside the circle"),
            Self::Breached => pen.put(Ink::Good, "A hidden way"),
            Self::Faint => pen.put(Ink::Bad, "Low health"),
            Self::Revived => pen.put(Ink::Good, "You get up again"),
        };
    }
}

/// The name of the level's `index`-th item.
fn item_name(world: &World, index: usize) -> &str {
    let item = world.level.items.get_index(index);
    item.map_or("", |(id, item)| item.title(id))
}
