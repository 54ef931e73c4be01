//! What one decision is made from.

use glam::Vec2;

use super::hands;
use super::manner::{Fanning, Manner};
use super::scene::{Danger, Scene, Shape};
use crate::content::TICK;
use crate::geom::{Dice, Sector};
use crate::sim::{Enemy, World};

pub(super) struct Moment<'m> {
    pub world: &'m World,
    pub manner: &'m Manner,
    pub scene: &'m Scene,
    /// Where the hero will be when the decision lands.
    pub at: Vec2,
    /// The place that the HUD points to.
    way_on: Option<Vec2>,
    /// The ground that the swing which has been decided on will cover.
    swing: Option<Sector>,
}

impl<'m> Moment<'m> {
    pub fn new(world: &'m World, manner: &'m Manner, scene: &'m Scene) -> Self {
        let under_way = world.hero.velocity * manner.lag() as f32 * TICK;
        Self {
            world,
            manner,
            scene,
            at: world.tiles.slide(world.hero.at, under_way),
            way_on: world.way_on(),
            swing: None,
        }
    }

    /// The same, once it has decided whether to swing, and which way.
    pub fn swinging(self, aim: Option<Vec2>) -> Self {
        let swing = aim.map(|aim| self.world.kit.swing().sector(self.at, aim));
        Self { swing, ..self }
    }

    /// The same, knowing where the hero is, and when its keys will land, no better than the rest.
    pub fn doubted(self, dice: &mut Dice) -> Self {
        let senses = &self.manner.senses;
        let mistimed = self.world.hero.velocity * dice.error(senses.mistiming);
        let error = mistimed + dice.offset(senses.blur);
        let at = self.world.tiles.slide(self.at, error);
        Self { at, ..self }
    }

    /// The dangers that its swing will leave.
    pub fn dangers(&self) -> impl Iterator<Item = &'m Danger> {
        self.scene
            .dangers
            .iter()
            .filter(|danger| match (danger.shape, self.swing) {
                (Shape::Shot(shot), Some(swing)) => !swing.contains(shot.at),
                _ => true,
            })
    }

    /// Seconds after which it counts on the fan to meet a shot.
    pub fn guard_up(&self) -> f32 {
        let world = self.world;
        let stroke = |_| world.kit.fan().strike.ticks() + hands::recovery(world);
        let wait = hands::fan_wait(world) + self.swing.map_or(0, stroke);
        match self.manner.fanning {
            Fanning::Timed => (wait + self.manner.senses.beat + 2) as f32 * TICK,
            Fanning::Mashed => 0.0,
            Fanning::Held | Fanning::Unused => f32::INFINITY,
        }
    }

    /// Whether an enemy's zone keeps it from harm.
    pub fn is_warded(&self, enemy: &Enemy) -> bool {
        let zone = enemy.origin.zone();
        zone.is_some_and(|zone| !self.world.zones[zone].entered)
    }

    pub fn is_pointed_at(&self, enemy: &Enemy) -> bool {
        self.way_on == Some(enemy.at)
    }
}
