//! The card that gives the words of a sign, or says what a ware or a prize does.

use glam::IVec2;
use unicode_width::UnicodeWidthStr;

use super::Keys;
use super::news::News;
use crate::geom::least;
use crate::sim::{Find, Place, Refusal, World};
use crate::view::Ink;
use crate::view::scene::Scene;
use crate::view::text::Page;

/// The most columns and rows of text.
const WIDTH: usize = 66;
const ROWS: usize = 6;

/// What a card is about. Its lines are made again only when this changes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Offer {
        find: Find,
        price: u32,
        blood: u32,
        objection: Option<Refusal>,
        is_choice: bool,
    },
    Prize {
        find: Find,
        is_stowed: bool,
    },
    Sign(usize),
}

impl Subject {
    fn of(scene: Scene, news: &News) -> Option<Self> {
        let world = scene.world;
        let offer = world.offer().map(|loot| Self::Offer {
            find: world.showing(loot),
            price: world.price_of(loot),
            blood: loot.blood,
            objection: world.objection(loot),
            is_choice: loot.choice.is_some(),
        });
        let signs = world.level.sign.iter().enumerate();
        let sign = least(signs.filter_map(|(index, sign)| {
            let distance = sign.at.distance(world.hero.at);
            let is_read = distance <= sign.radius && !scene.terrain.hides(sign.at);
            is_read.then_some((distance, Self::Sign(index)))
        }));
        let prize = news.prize().map(Find::Item).map(|find| Self::Prize {
            find,
            is_stowed: is_stowed(world, find),
        });
        offer.or(prize).or(sign)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Card {
    subject: Option<Subject>,
    lines: Vec<(Ink, String)>,
}

impl Card {
    pub fn update(&mut self, scene: Scene, keys: &Keys, news: &News) {
        let (world, subject) = (scene.world, Subject::of(scene, news));
        if std::mem::replace(&mut self.subject, subject) == subject {
            return;
        }
        self.lines.clear();
        match subject {
            None => {}
            Some(Subject::Sign(index)) => self.add(
                Ink::Text,
                keys.fill_in(&world.level.sign[index].text).trim(),
            ),
            Some(Subject::Prize { find, is_stowed }) => {
                self.describe(world, find);
                if is_stowed {
                    self.lines.truncate(ROWS - 1);
                    self.add(Ink::Key, &keys.fill_in("{pack}: it waits in your pack"));
                }
            }
            Some(Subject::Offer {
                find,
                price,
                blood,
                objection,
                is_choice,
            }) => {
                self.describe(world, find);
                self.lines.truncate(ROWS - 1);
                match objection {
                    Some(refusal) => self.add(Ink::Bad, &refusal.to_string()),
                    None => self.add(Ink::Key, &keys.fill_in(&terms(price, blood, is_choice))),
                }
            }
        }
    }

    fn describe(&mut self, world: &World, find: Find) {
        let name = world.find_name(find);
        match world.item_of(find) {
            Some(item) => {
                self.add(Ink::Title, &format!("{name} ({})", item.class()));
                self.add(Ink::Text, &item.describe().join(" "));
            }
            None => self.add(Ink::Title, &name),
        }
    }

    fn add(&mut self, ink: Ink, text: &str) {
        let text: String = text.chars().take(WIDTH * ROWS).collect();
        let lines = textwrap::wrap(&text, WIDTH)
            .into_iter()
            .filter(|line| !line.is_empty());
        self.lines
            .extend(lines.map(|line| (ink, line.into_owned())));
        self.lines.truncate(ROWS);
    }

    /// Writes it at the foot of the page, or at the head if the hero's cell is down there.
    pub fn write(&self, hero: IVec2, page: &mut Page) {
        let [left, top, right, bottom] = page.edges();
        let width = self
            .lines
            .iter()
            .map(|(_, line)| line.width())
            .max()
            .unwrap_or(0) as i32
            + 4;
        let low = bottom - 1 - self.lines.len() as i32;
        let first = if hero.y < low - 2 { low } else { top + 1 };
        let x = left.midpoint(right) - width / 2;
        for ((ink, line), y) in self.lines.iter().zip(first..) {
            page.clear(IVec2::new(x, y), width);
            page.write(IVec2::new(x, y), |pen| {
                _ = pen
                    .put(Ink::Ward, pen.look.pick("▌ ", "| "))
                    .put(*ink, line)
            });
        }
    }
}

/// Whether a find is the newest piece of the pack, and does nothing until it is equipped.
fn is_stowed(world: &World, find: Find) -> bool {
    let newest = world.pack.pieces().last();
    newest.is_some_and(|it| it.place == Place::Loose && world.item_of(find) == Some(&it.item))
}

fn terms(price: u32, blood: u32, is_choice: bool) -> String {
    let coins = match price {
        0 => None,
        1 => Some("1 coin".into()),
        _ => Some(format!("{price} coins")),
    };
    let hearts = match blood {
        0 => None,
        1 => Some("a heart, for good".into()),
        _ => Some(format!("{blood} hearts, for good")),
    };
    let cost = coins
        .into_iter()
        .chain(hearts)
        .collect::<Vec<_>>()
        .join(" and ");
    let deed = if cost.is_empty() {
        "take it".into()
    } else {
        format!("pay {cost}")
    };
    format!(
        "{{use}}: {deed}{}",
        if is_choice {
            " (the others vanish)"
        } else {
            ""
        }
    )
}
