//! Stretches of real play, kept as a starting point and commands so that each backend sees the same.

use ironfan::bot::{Bot, Skill};
use ironfan::run::{Course, Outcome, Run, Setup};
use ironfan::sim::{Command, World};

/// Frames in a scene: ten seconds.
pub const FRAMES: usize = 600;
/// The seeds that every figure is taken over.
const SEEDS: [u64; 3] = [1, 2, 3];
/// How long a bot may take to reach a scene.
const LONGEST_SEARCH: usize = 60 * 60 * 10;

pub struct Clip {
    pub start: Run,
    /// Each tick's command, and whether its frame is part of the scene.
    pub ticks: Vec<(Command, Counted)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Counted {
    Yes,
    No,
}

pub struct Scene {
    pub name: &'static str,
    course: Course,
    skill: Skill,
    shows: fn(&World) -> bool,
}

pub fn all() -> [Scene; 5] {
    let scene = |name, course, skill, shows| Scene {
        name,
        course,
        skill,
        shows,
    };
    [
        scene("quiet field", Course::Mountain, Skill::Idle, |_| true),
        scene("scrolling", Course::Mountain, Skill::Expert, is_roaming),
        scene("room fight", Course::Mountain, Skill::Expert, is_room_fight),
        scene("boss", Course::Mountain, Skill::Expert, is_boss_fight),
        scene("arcade", Course::Arcade, Skill::Expert, |world| {
            world.tick > 300
        }),
    ]
}

fn is_roaming(world: &World) -> bool {
    world.sealed_room().is_none() && world.hero.velocity.length() > 20.0
}

fn is_room_fight(world: &World) -> bool {
    world.sealed_room().is_some() && world.living().count() > 1
}

fn is_boss_fight(world: &World) -> bool {
    world.sealed_room().is_some() && world.living().any(|enemy| enemy.is_boss())
}

impl Scene {
    pub fn clips(&self) -> [Clip; SEEDS.len()] {
        SEEDS.map(|seed| self.clip(seed))
    }

    fn clip(&self, seed: u64) -> Clip {
        let mut run = Run::new(Setup::new(self.course.clone(), seed)).unwrap();
        run.world_mut().rules.unhurtable = true;
        if self.skill == Skill::Idle {
            // A hero who stands still needs something to watch: a zone's peaceful patrol.
            run.world_mut().hero.at = run.world().level.zone[0].at;
        }
        let mut bot = Bot::new(self.skill, seed);
        let (mut clip, mut frames) = (None, 0);
        for _ in 0..LONGEST_SEARCH {
            if frames == FRAMES || run.outcome() != Outcome::Playing {
                break;
            }
            let counted = if (self.shows)(run.world()) {
                Counted::Yes
            } else {
                Counted::No
            };
            if counted == Counted::Yes {
                clip.get_or_insert_with(|| Clip {
                    start: run.clone(),
                    ticks: Vec::new(),
                });
                frames += 1;
            }
            let command = bot.command(run.world());
            run.step(command);
            if let Some(clip) = &mut clip {
                clip.ticks.push((command, counted));
            }
        }
        assert_eq!(
            frames, FRAMES,
            "the bot found too little {} on seed {seed}",
            self.name
        );
        clip.unwrap()
    }
}
