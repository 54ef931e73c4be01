//! A world as a picture: camera, raster, effects and HUD, drawn on a [`Surface`] such as a
//! ratatui `Buffer`.
//!
//! A [`View`] is told of every tick and may be drawn at any time, at any size. Nothing that it
//! shows depends on which frames were drawn, and a steady frame allocates nothing.

mod aftermath;
mod camera;
mod canvas;
mod chart;
mod colour;
mod cue;
mod effect;
mod gallery;
mod hud;
mod look;
mod overlay;
mod paint;
mod picture;
mod role;
mod scene;
mod scenery;
mod shapes;
mod surface;
mod terrain;
mod text;
mod transcript;

use std::sync::Arc;

use enum_map::EnumMap;
use glam::{IVec2, Vec2};
use ratatui::layout::{Position, Rect, Size};

pub use cue::Cue;
pub use gallery::{draw_sprite, sprite_size};
pub use look::{Depth, Ink, Look, Theme};
pub use overlay::Overlay;
pub use surface::{Frame, Pixels, Row, Surface};
pub use transcript::{colours, symbols};

use crate::content::{Condition, Hazard, Level};
use crate::sim::{FanState, Hero, Secrets, World};
use aftermath::Effects;
use camera::Camera;
use canvas::{Canvas, Lens};
use gallery::Gallery;
use hud::{Hud, Keys};
use paint::Paints;
use scene::Scene;
use scenery::Scenery;
use terrain::Terrain;
use text::Page;

/// The smallest screen that shows all that can hurt the hero.
pub const MIN_SIZE: Size = Size::new(80, 22);

/// One player's picture of a game.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// How it is drawn.
    pub look: Look,
    /// Whether the link is too slow for particles and shake.
    pub strained: bool,
    /// Which of the lab's overlays are on. With any of them, secret rooms show too.
    pub overlays: EnumMap<Overlay, bool>,
    /// The floor and the tick that were last taken in.
    seen: Option<(Arc<Level>, u64)>,
    camera: Camera,
    effects: Effects,
    hud: Hud,
    /// The sounds that are due and have not been taken.
    cues: EnumMap<Cue, bool>,
    /// What this floor is painted with, once it has been drawn.
    art: Option<(Paints, Gallery)>,
    secrets: Secrets,
    scenery: Scenery,
    canvas: Canvas,
    lens: Lens,
}

impl View {
    /// A view that has seen nothing yet.
    pub fn new(look: Look) -> Self {
        Self {
            look,
            ..Self::default()
        }
    }

    /// Sets what puts the player's keys in place of `{swing}` and the like.
    pub fn name_keys(&mut self, fill_in: impl Fn(&str) -> String + Send + Sync + 'static) {
        self.hud.name_keys(Keys::new(fill_in));
    }

    /// Stops hinting at the pack and the help, until the keys are next named.
    pub fn omit_menus(&mut self) {
        self.hud.omit_menus();
    }

    /// Lets a sixtieth of a second pass, and takes in the world's last tick if that is new.
    ///
    /// A new floor, or a tick that does not follow the last, makes a clean cut.
    pub fn observe(&mut self, world: &World) {
        self.effects.age();
        self.hud.age();
        self.catch_up(world);
    }

    /// Whether [`observe`](Self::observe) may still change the picture of a world that stands still.
    pub fn is_animating(&self) -> bool {
        self.effects.is_busy() || self.hud.is_busy()
    }

    /// A sound that the ticks taken in have called for. Each is given once, however often it was due.
    pub fn take_cue(&mut self) -> Option<Cue> {
        let (cue, is_due) = self.cues.iter_mut().find(|(_, is_due)| **is_due)?;
        *is_due = false;
        Some(cue)
    }

    /// Draws the world with its HUD.
    pub fn draw(&mut self, world: &World, area: Rect, surface: &mut dyn Surface) {
        let screen = area.intersection(surface.area());
        self.compose(world, Hud::stage(screen), Some(screen), surface);
    }

    /// Draws the world alone.
    pub fn draw_scene(&mut self, world: &World, area: Rect, surface: &mut dyn Surface) {
        self.compose(world, area.intersection(surface.area()), None, surface);
    }

    /// Draws a map of what the hero has seen, with the floor's name and a legend.
    pub fn draw_map(&mut self, world: &World, area: Rect, surface: &mut dyn Surface) {
        self.catch_up(world);
        let (paints, _) = art(&mut self.art, self.look, world);
        chart::draw(
            world,
            Terrain::new(&world.tiles, Some(self.secrets.of(world))),
            paints,
            &mut self.canvas,
            area.intersection(surface.area()),
            surface,
        );
    }

    /// The point of the world that a cell showed in the last picture.
    pub fn world_at(&self, cell: Position) -> Vec2 {
        self.lens.point_of_cell(cell)
    }

    fn catch_up(&mut self, world: &World) {
        self.effects.calm = self.strained || self.look.reduced_motion;
        let seen = self.seen.replace((world.level.clone(), world.tick));
        let last_tick = seen
            .filter(|(level, _)| Arc::ptr_eq(level, &world.level))
            .map(|(_, tick)| tick);
        match last_tick {
            Some(tick) if tick == world.tick => return,
            Some(tick) if tick + 1 == world.tick => self.camera.follow(world),
            _ => {
                (self.camera, self.effects) = (Camera::on(world), Effects::new(self.effects.calm));
                self.hud.forget();
                self.scenery.forget();
                self.secrets = Secrets::default();
                self.art.take_if(|_| last_tick.is_none());
            }
        }
        self.effects.take_in(world);
        self.hud.take_in(world);
        for cue in world.events().iter().filter_map(Cue::of) {
            self.cues[cue] = true;
        }
    }

    /// Draws the world on `stage`, and the HUD if there is a `screen` for it.
    fn compose(
        &mut self,
        world: &World,
        stage: Rect,
        screen: Option<Rect>,
        surface: &mut dyn Surface,
    ) {
        self.catch_up(world);
        self.lens = self.camera.lens(world, stage, 0);
        let lens = self.camera.lens(world, stage, self.effects.jolt());
        let (paints, gallery) = art(&mut self.art, self.look, world);
        if let Hazard::Vents(vents) = &world.level.hazard {
            paints.stoke(vents, world.tick);
        }

        let shows_all = self.overlays.values().any(|&is_on| is_on);
        let terrain = Terrain::new(&world.tiles, (!shows_all).then(|| self.secrets.of(world)));
        let scene = Scene {
            world,
            terrain,
            paints,
            gallery,
            effects: &self.effects,
            strained: self.strained,
        };
        let canvas = &mut self.canvas;
        let ground = self.scenery.through(lens, terrain, &world.level).iter();
        canvas.begin(lens, paints, ground.map(|&role| paints[role]));
        scene.paint(canvas);
        if screen.is_some() {
            self.hud.paint(scene, canvas);
        }
        scene.paint_vitals(canvas);
        overlay::paint(&self.overlays, scene, canvas);
        canvas.print(surface);

        let mut page = Page {
            look: self.look,
            area: stage,
            surface,
            under: Some(canvas),
        };
        overlay::write(&self.overlays, world, lens, &mut page);
        if let Some(screen) = screen {
            self.hud.write_captions(scene, lens, screen, &mut page);
            self.hud.write_rows(world, self.look, screen, surface);
        }
    }
}

/// The paints and pictures of a floor, made afresh if there are none for this look.
fn art<'a>(
    art: &'a mut Option<(Paints, Gallery)>,
    look: Look,
    world: &World,
) -> &'a mut (Paints, Gallery) {
    art.take_if(|(paints, _)| *paints.look() != look);
    art.get_or_insert_with(|| {
        let paints = Paints::new(look, &world.level);
        let gallery = Gallery::new(world, &paints);
        (paints, gallery)
    })
}

/// Whether the hero has been worn down to low health, and to half their hearts or fewer.
fn is_faint(world: &World) -> bool {
    world.holds(Some(Condition::LowHealth)) && world.hero.hp <= world.max_hp() / 2
}

/// Whether the hero is paying for a miss: with a long recovery, or with a tired arm.
fn is_fan_down(hero: &Hero) -> bool {
    hero.is_tired() || matches!(hero.fan, FanState::Recovering { missed: true, .. })
}

/// The nearest of the eight ways to a direction, as a step of -1, 0 or 1 along each axis.
fn compass(direction: Vec2) -> IVec2 {
    // Dividing by twice the sine of 22.5 degrees makes each way as wide as the next.
    (direction.normalize_or(Vec2::X) / 0.765).round().as_ivec2()
}
