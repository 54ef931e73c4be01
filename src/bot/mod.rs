//! Bots: from what a player would see of a [`World`] to a [`Command`].
//!
//! A bot decides a few times a second, on a `scene` that is as old as its reaction is slow.
//! Its `duel` or its `errand` says where it wants to be, its `trail` how to get there, its
//! `footwork` how not to be hit on the way, and its `hands` when to strike.

mod agenda;
mod duel;
mod errand;
mod footwork;
mod hands;
mod manner;
mod moment;
mod patience;
mod rut;
mod scene;
mod taste;
mod trail;

use glam::Vec2;

pub use manner::{Fanning, Grip, Skill};

use self::agenda::Agenda;
use self::manner::Manner;
use self::moment::Moment;
use self::scene::{Eyes, Scene};
use self::taste::Taste;
use crate::geom::{Dice, turned};
use crate::sim::{Aim, Buttons, Command, Walk, World};

/// With this many shots in view, a full gale is worth calling even if none would hit.
const CROWD_OF_SHOTS: usize = 45;

/// A player that is a program. The same seed in the same game gives the same commands.
#[derive(Clone, Debug)]
pub struct Bot {
    manner: Manner,
    taste: Taste,
    /// Its own chance, which never touches the world's.
    dice: Dice,
    /// The tick that it saw last. An earlier one means a new floor.
    tick: u64,
    eyes: Eyes,
    scene: Scene,
    agenda: Agenda,
    /// What it keeps doing until its next decision.
    held: Command,
}

impl Bot {
    /// A bot whose own chance comes from `seed`.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self {
            manner: Manner::of(skill),
            taste: Taste(seed),
            dice: Dice::new(seed),
            tick: 0,
            eyes: Eyes::default(),
            scene: Scene::default(),
            agenda: Agenda::default(),
            held: Command::default(),
        }
    }

    /// The same bot with another habit of the fan.
    pub fn fanning(mut self, fanning: Fanning) -> Self {
        self.manner.fanning = fanning;
        self
    }

    /// The same bot with other controls.
    pub fn grip(mut self, grip: Grip) -> Self {
        self.manner.grip = grip;
        self
    }

    /// What it does in the next tick.
    pub fn command(&mut self, world: &World) -> Command {
        if self.manner.skill == Skill::Idle || !world.hero.is_alive() {
            return Command::default();
        }
        if world.tick < std::mem::replace(&mut self.tick, world.tick) {
            (self.eyes, self.agenda) = Default::default();
        }
        self.eyes.glance(world, &self.manner);
        let mut command = match world.tick.is_multiple_of(self.manner.senses.beat.into()) {
            true => self.decide(world),
            false => self.held,
        };
        // A bow is held until it is drawn, and no longer.
        if let Some(draw) = world.hero.draw {
            command.buttons.fire = draw < 1.0;
        }
        command
    }

    fn decide(&mut self, world: &World) -> Command {
        let (manner, dice) = (&self.manner, &mut self.dice);
        self.eyes.take_in(world, manner, dice, &mut self.scene);
        let moment = Moment::new(world, manner, &self.scene);
        let intent = self.agenda.pursue(&moment, &self.taste, dice);
        let swing = hands::swing(&moment, intent.quarry.as_ref()).or(intent.breach);
        let shot = hands::shoot(&moment, intent.quarry.as_ref());
        let wish = footwork::steer(&moment, intent.way);
        let moment = moment.swinging(swing).doubted(dice);
        let step = footwork::choose(&moment, wish, self.held.walk.vector());
        let crowded = world.hero.bombs == 0 && self.scene.shots().count() >= CROWD_OF_SHOTS;

        let mut aim = |way: Option<Vec2>| {
            let way = way.filter(|_| manner.grip == Grip::Pointer)?;
            Aim::along(turned(way, dice.error(manner.senses.slop)))
        };
        self.held = Command {
            walk: Walk::new(step.way),
            aim: aim(shot),
            buttons: Buttons {
                fire: shot.is_some(),
                ..Buttons::default()
            },
            action: None,
        };
        Command {
            aim: aim(swing).or(self.held.aim),
            buttons: Buttons {
                swing: swing.is_some(),
                fire: shot.is_some() && swing.is_none(),
                dash: step.dash,
                gale: world.gale_ready() && (step.cornered || crowded),
            },
            action: intent.action,
            ..self.held
        }
    }
}
