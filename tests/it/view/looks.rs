//! Any screen: every size, depth and alphabet, and what a frame costs.

use ironfan::content::{Catalog, Level};
use ironfan::view::{Depth, Look, View, draw_sprite, sprite_size};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{ASCII, Watched, built_in, every_look, pixels};

/// A bit of everything, under names that a terminal must not take as they are.
const CROWDED: &str = r#"
    name = "竹林 Café \u001b[31m\u009b\u0007"
    exit = [70, 8]
    goal = { kind = "wards", count = 1 }
    hero = { at = [40, 30], coins = 5, lives = 1, bombs = 1 }
    sign = [{ at = [30, 30], text = "看板\t\u001b]0;x\u0007 {swing}" }]
    prize = [{ at = [50, 34], item = "heart", stand = "shop" }]
    zone = [{ enemy = "鬼", at = [20, 20], ward = 3, prize = {} }]
    spawn = [{ enemy = "鬼", at = [44, 14] }, { enemy = "boss", at = [60, 20] }]
    [enemies."鬼"]
    attack = [{ kind = "orbit", every = 0.5 }, { kind = "laser" }, { kind = "sector" }, { kind = "mortar" }]
    guard = { shield = 90 }
    sprite.ascii = "鬼\u001bé"
    [enemies.boss]
    name = "ß\u001b大"
    radius = 6
    phases = [{ patterns = [{ attack = { kind = "angle", heavy = true, every = 0.5 } }] }]
"#;

fn crowded(look: Look) -> Watched {
    let mut game = Watched::drill(toml::from_str::<Level>(CROWDED).unwrap(), look);
    game.wait(100);
    game
}

#[test]
fn each_look_keeps_to_its_colours_and_characters() {
    let mut game = crowded(ASCII);
    for look in every_look() {
        game.view.look = look;
        let mut map = Buffer::empty(Rect::new(0, 0, 80, 24));
        game.view.draw_map(game.run.world(), map.area, &mut map);
        for cell in [game.frame(80, 24), game.frame(80, 22), map]
            .iter()
            .flat_map(Buffer::content)
        {
            let is_allowed = |colour| match look.depth {
                Depth::Full => matches!(colour, Color::Indexed(16..)),
                Depth::Sixteen => {
                    !matches!(colour, Color::Indexed(_) | Color::Rgb(..) | Color::Reset)
                }
                Depth::None => colour == Color::Reset,
            };
            let is_blank = cell.symbol() == " " && cell.fg == Color::Reset;
            assert!(
                is_allowed(cell.bg) && (is_blank || is_allowed(cell.fg)),
                "{cell:?} in {look:?}"
            );
            assert!(
                !cell.symbol().contains(char::is_control),
                "{cell:?} in {look:?}"
            );
            assert!(
                !look.ascii || cell.symbol().is_ascii(),
                "{cell:?} in {look:?}"
            );
        }
    }
}

#[test]
fn any_area_is_filled_and_nothing_outside_it_is_touched() {
    let small = (0..7).flat_map(|width| (0..5).map(move |height| (width, height)));
    let sizes: Vec<_> = small
        .chain([(1, 60), (170, 1), (79, 23), (153, 43), (240, 65)])
        .collect();
    let sprite = &Catalog::built_in().heroes[0].sprite;
    let untouched = Cell::new("\u{e000}");
    let mut game = crowded(ASCII);
    game.view
        .overlays
        .values_mut()
        .for_each(|shown| *shown = true);
    for look in [
        Look::default(),
        ASCII,
        Look {
            depth: Depth::None,
            ..Look::default()
        },
    ] {
        game.view.look = look;
        for &(width, height) in &sizes {
            let area = Rect::new(3, 2, width, height);
            let draws = [View::draw, View::draw_scene, View::draw_map].map(Some);
            for draw in draws.into_iter().chain([None]) {
                let mut buffer =
                    Buffer::filled(Rect::new(1, 1, width + 4, height + 3), untouched.clone());
                match draw {
                    Some(draw) => draw(&mut game.view, game.run.world(), area, &mut buffer),
                    None => draw_sprite(sprite, &look, area, &mut buffer),
                }
                let is_right = |cell| area.contains(cell) != (buffer[cell] == untouched);
                assert!(buffer.area.positions().all(is_right), "{area} in {look:?}");
            }
        }
    }
}

#[test]
fn an_area_larger_than_its_buffer_is_cut_to_fit() {
    let mut game = crowded(Look::default());
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    game.view.draw(
        game.run.world(),
        Rect::new(0, 0, u16::MAX, u16::MAX),
        &mut buffer,
    );
    assert_eq!(buffer, game.frame(80, 24));
}

#[test]
fn an_item_with_colours_but_no_frames_lies_on_the_ground_in_those_colours() {
    let level = r#"
        hero.at = [10, 10]
        items.bead = { kind = "gem", sprite.colours = { a = 97 } }
        prize = [{ at = [40, 20], item = "bead" }]
    "#;
    let frame = Watched::level(level, Look::default()).frame(80, 24);
    let pixels = pixels(&frame).concat().into_iter();
    // The picture of a gem has four pixels of `a`.
    assert_eq!(pixels.filter(|&it| it == Color::Indexed(97)).count(), 4);
}

#[test]
fn a_portrait_is_the_sprite_twice_as_large() {
    let sprite = toml::from_str("frames = ['''\nab.\n.ab\n''']\nascii = 'xy'").unwrap();
    assert_eq!(sprite_size(&sprite, &Look::default()), (6, 2).into());
    assert_eq!(sprite_size(&sprite, &ASCII), (2, 1).into());
}

#[test]
fn a_frame_of_a_fight_allocates_nothing() {
    let mut game = Watched::drill(built_in("drills/boss-namazu"), Look::default());
    let mut bot = ironfan::bot::Bot::new(ironfan::bot::Skill::Expert, 1);
    game.wait(1);
    let mut buffer = game.frame(80, 24);
    for _ in 0..400 {
        game.run.step(bot.command(game.run.world()));
        let cost = allocation_counter::measure(|| {
            game.view.observe(game.run.world());
            game.view.draw(game.run.world(), buffer.area, &mut buffer);
        });
        assert_eq!(cost.count_total, 0, "at tick {}", game.world().tick);
    }
}

#[test]
fn a_view_of_a_large_screen_holds_under_half_a_megabyte() {
    let game = Watched::drill(ironfan::floor::mountain(1, 1).unwrap(), ASCII);
    let mut buffer = Buffer::empty(Rect::new(0, 0, 240, 65));
    let mut view = View::default();
    let cost = allocation_counter::measure(|| view.draw(game.world(), buffer.area, &mut buffer));
    assert!(cost.bytes_current < 500_000, "{cost:?}");
}

#[test]
fn in_ascii_a_letter_loses_its_accent_and_stays_a_letter() {
    let level = "name = 'Sōjōbō’s Café Øß 竹'\nspawn = [{ enemy = 'post', at = [10.5, 11] }]\n\
                 enemies.post.sprite.ascii = 'É'";
    let mut game = Watched::drill(toml::from_str(level).unwrap(), ASCII);
    assert!(
        game.text().contains("Sojobo's Cafe Os ?"),
        "{}",
        game.text()
    );
    assert_eq!(game.letter_at(10, 11), "E");
}
