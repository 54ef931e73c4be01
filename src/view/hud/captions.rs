//! Words over the world: prices, gains and headlines.

use glam::{IVec2, Vec2};

use super::news::{Banner, News};
use crate::sim::World;
use crate::view::Ink;
use crate::view::aftermath::Effects;
use crate::view::canvas::Lens;
use crate::view::effect::Form;
use crate::view::scene::Scene;
use crate::view::text::{Grouped, Page, Pen};

/// How far a gain rises, in units.
const RISE: f32 = 4.0;

/// What each ware costs, under its stand.
pub(super) fn prices(scene: Scene, lens: Lens, page: &mut Page) {
    let world = scene.world;
    for loot in scene
        .loot()
        .filter(|loot| loot.is_offer() && lens.shows(loot.at, 0.0))
    {
        let ink = if world.objection(loot).is_some() {
            Ink::Bad
        } else {
            Ink::Warn
        };
        page.centre(lens.cell(loot.at + Vec2::Y * 4.5), |pen| {
            if let coins @ 1.. = world.price_of(loot) {
                pen.put(ink, format_args!("{}{coins}", pen.look.pick("¤ ", "$")));
            }
            if loot.blood > 0 {
                pen.put(
                    Ink::Bad,
                    format_args!("-{}{}", loot.blood, pen.look.pick("♥", "hp")),
                );
            }
        });
    }
}

pub(super) fn gains(effects: &Effects, lens: Lens, page: &mut Page) {
    for effect in effects.iter() {
        if let Form::Gain { at, amount, coins } = effect.form
            && lens.shows(at, 0.0)
        {
            let ink = if coins { Ink::Warn } else { Ink::Text };
            let cell = lens.cell(at - Vec2::Y * RISE * (1.0 + effect.share()));
            page.centre(cell, |pen| {
                _ = pen.put(ink, format_args!("+{}", Grouped(amount)))
            });
        }
    }
}

/// Where there is no row for the note, it goes at the foot of the world.
pub(super) fn note(world: &World, news: &News, page: &mut Page) {
    let [left, _, right, bottom] = page.edges();
    if let Some(note) = news.note() {
        page.centre(IVec2::new(left.midpoint(right), bottom - 1), |pen| {
            note.write(world, pen)
        });
    }
}

pub(super) fn banner(world: &World, news: &News, hero: IVec2, page: &mut Page) {
    let Some(banner) = news.banner() else { return };
    let [left, top, right, bottom] = page.edges();
    let margin = (bottom - top) / 8;
    // A boss is most often at the top of its room, and must not be hidden by its own name.
    let y = match banner {
        Banner::Boss { .. } | Banner::Phase { .. } if hero.y < bottom - margin * 2 => {
            bottom - margin
        }
        _ => top + margin,
    };
    let rule = page.look.pick(" ── ", " -- ");
    page.centre(IVec2::new(left.midpoint(right), y), |pen| {
        headline(world, banner, pen.put(Ink::Ward, rule));
        pen.put(Ink::Ward, rule);
    });
}

fn headline(world: &World, banner: Banner, pen: &mut Pen) {
    match banner {
        Banner::Boss { kind } => {
            for letter in world
                .kind_name(kind)
                .unwrap_or_default()
                .chars()
                .flat_map(char::to_uppercase)
            {
                pen.put(Ink::Title, letter);
            }
            pen
        }
        Banner::Phase { kind, phase } => match world.level.enemies[kind].phases.get(phase) {
            Some(phase) if !phase.name.is_empty() => pen.put(Ink::Title, &phase.name),
            _ => pen.put(Ink::Title, format_args!("Phase {}", phase + 1)),
        },
        Banner::Wave { number, of } if number == of => pen.put(Ink::Title, "Last wave"),
        Banner::Wave { number, of } => pen.put(Ink::Title, format_args!("Wave {number} of {of}")),
        Banner::WardBroken => pen.put(Ink::Title, "The ward breaks"),
        Banner::Opened => pen.put(Ink::Title, "The gates open"),
        Banner::WayOpen => pen.put(Ink::Title, "The way on is open"),
    };
}
