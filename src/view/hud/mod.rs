//! Everything that is said in words: the two rows of the HUD, and captions over the world.

mod captions;
mod card;
mod keys;
mod news;
mod pointer;
mod readout;
mod rows;
mod strip;
mod trail;

use glam::Vec2;
use ratatui::layout::Rect;

pub(super) use keys::Keys;

use super::canvas::{Canvas, Lens};
use super::role::Role;
use super::scene::Scene;
use super::text::Page;
use super::{Look, Surface};
use crate::sim::World;
use card::Card;
use news::News;
use pointer::Pointer;
use readout::{Means, Standing};
use strip::Strip;
use trail::Trail;

/// A screen with fewer rows has only the top row of the HUD.
const ROWS_FOR_TWO: u16 = 24;
/// The width of a boss's bar, in units.
const BOSS_BAR: i32 = 60;

/// What the HUD remembers from tick to tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Hud {
    keys: Keys,
    news: News,
    card: Card,
    trail: Trail,
    /// The arrow of the picture that is being drawn.
    pointer: Option<Pointer>,
    top: Strip<Standing>,
    bottom: Strip<Means>,
}

impl Hud {
    pub fn name_keys(&mut self, keys: Keys) {
        (self.keys, self.card) = (keys, Card::default());
        self.reword();
    }

    pub fn omit_menus(&mut self) {
        self.keys.menus = None;
        self.reword();
    }

    pub fn forget(&mut self) {
        (self.news, self.card, self.trail) = Default::default();
        self.reword();
    }

    fn reword(&mut self) {
        self.top.forget();
        self.bottom.forget();
    }

    pub fn age(&mut self) {
        self.news.age();
    }

    pub fn take_in(&mut self, world: &World) {
        self.news.take_in(world);
        self.trail.take_in(world);
    }

    pub fn is_busy(&self) -> bool {
        self.news.is_busy()
    }

    /// The part of a screen that is left for the world.
    pub fn stage(screen: Rect) -> Rect {
        let rows = if has_bottom(screen) {
            2
        } else {
            screen.height.min(1)
        };
        Rect {
            y: screen.y + rows.min(1),
            height: screen.height - rows,
            ..screen
        }
    }

    /// Paints the parts that are pictures.
    pub fn paint(&mut self, scene: Scene, canvas: &mut Canvas) {
        self.pointer = Pointer::on(&mut self.trail, scene.world, canvas.lens);
        if let Some(pointer) = self.pointer {
            pointer.paint(scene.paints, canvas);
        }
        let Some((boss, entrance)) = self.news.boss(scene.world) else {
            return;
        };
        let view = canvas.lens.view();
        let centre = Vec2::new(view.centre().x, view.min.y + 0.5);
        let paints = [
            scene.paints[Role::BossHealth],
            scene.paints[Role::BossWounds],
        ];
        canvas.bar(
            centre,
            BOSS_BAR,
            (boss.hp / boss.max_hp).min(entrance),
            paints,
        );
        for phase in scene.world.kind_of(boss).phases.iter().skip(1) {
            let notch = centre + Vec2::X * BOSS_BAR as f32 * (phase.at - 0.5);
            canvas.dot(notch, scene.paints[Role::Flash]);
        }
    }

    /// Writes the rows above and below the world.
    pub fn write_rows(
        &mut self,
        world: &World,
        look: Look,
        screen: Rect,
        surface: &mut dyn Surface,
    ) {
        let (keys, news, has_bottom) = (&self.keys, &self.news, has_bottom(screen));
        let mut rows = screen.rows();
        if let Some(row) = rows.next() {
            let word = |standing: &_| rows::top(standing, world, keys, look);
            surface.paste(
                self.top
                    .cells(Standing::of(world, news, has_bottom), look, row, word),
            );
        }
        if let Some(row) = rows.next_back().filter(|_| has_bottom) {
            let word = |means: &_| rows::bottom(means, world, keys, look);
            surface.paste(self.bottom.cells(Means::of(world, news), look, row, word));
        }
    }

    /// Writes the words that lie over the world.
    pub fn write_captions(&mut self, scene: Scene, lens: Lens, screen: Rect, page: &mut Page) {
        let (world, hero) = (scene.world, lens.cell(scene.world.hero.at));
        if let Some(pointer) = self.pointer {
            pointer.label(lens, page);
        }
        captions::prices(scene, lens, page);
        captions::gains(scene.effects, lens, page);
        captions::banner(world, &self.news, hero, page);
        if !has_bottom(screen) {
            captions::note(world, &self.news, page);
        }
        self.card.update(scene, &self.keys, &self.news);
        self.card.write(hero, page);
    }
}

fn has_bottom(screen: Rect) -> bool {
    screen.height >= ROWS_FOR_TWO
}
