//! The logo, and the layout of the title screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Position, Rect, Size};
use ratatui::widgets::{Clear, Widget};

use crate::content::Sprite;
use crate::view::{self, Look};

/// The fan and then the name, each in pixels and in ASCII.
const PARTS: [[&str; 2]; 2] = [
    [
        r"
        ......wwwwwww......
        ....wwddcccddww....
        ...wcdddcccdddcw...
        ..wcccddcccddcccw..
        .wwccccddcddccccww.
        .wddcccddcddcccddw.
        .wddddciiiiicddddw.
        .....ddiiiiidd.....
        .........r.........
        ........r.r........",
        r"
        ..\ \|/ /..
        \.\\\|///./
        .\\\\|////.
        ...\\|//...
        .....o.....",
    ],
    [
        r"
        ................................................
        wwww.wwwww...wwww..ww...ww.cccccc..cccc..cc...cc
        .ww..ww..ww.ww..ww.www..ww.cc.....cc..cc.ccc..cc
        .ww..ww..ww.ww..ww.wwww.ww.cc.....cc..cc.cccc.cc
        .ww..wwwww..ww..ww.wwwwwww.ccccc..cc..cc.ccccccc
        .ww..wwww...ww..ww.ww.wwww.cc.....cccccc.cc.cccc
        .ii..ii.ii..ii..ii.ii..iii.dd.....dd..dd.dd..ddd
        .ii..ii..ii.ii..ii.ii...ii.dd.....dd..dd.dd...dd
        iiii.ii..ii..iiii..ii...ii.dd.....dd..dd.dd...dd
        ................................................",
        r"
        ###.####...###..#...#.#####..###..#...#
        .#..#...#.#...#.##..#.#.....#...#.##..#
        .#..####..#...#.#.#.#.####..#####.#.#.#
        .#..#..#..#...#.#..##.#.....#...#.#..##
        ###.#...#..###..#...#.#.....#...#.#...#",
    ],
];
const COLOURS: [(char, u8); 5] = [('w', 255), ('i', 247), ('c', 51), ('d', 37), ('r', 203)];
const SIZE: Size = Size::new(70, 5);
/// From this size the logo is doubled, as the world is.
const LARGE: Size = Size::new(152, 42);
/// The menu's column. It keeps clear of the bot's hero, who is in the middle of the screen.
const COLUMN: u16 = 32;

/// Draws the logo on a band across the top, and returns the place for the menu.
pub(super) fn draw(look: &Look, buffer: &mut Buffer) -> Rect {
    let area = buffer.area;
    let is_large = area.width >= LARGE.width && area.height >= LARGE.height;
    let zoom = if is_large { look.pick(2, 1) } else { 1 };
    let rows = [
        Constraint::Length(SIZE.height * zoom + area.height / 24 * 2),
        Constraint::Fill(1),
    ];
    let [band, below] = Layout::vertical(rows).areas(area);
    Clear.render(band, buffer);

    let logo = logo(look);
    let place = band.centered(
        Constraint::Length(SIZE.width * zoom),
        Constraint::Length(SIZE.height * zoom),
    );
    for Position { x, y } in place.positions() {
        let (right, down) = (x - place.x, y - place.y);
        let mut cell = logo[(right / zoom, down / zoom)].clone();
        // Doubled, each half of a cell is a cell of its own.
        if zoom == 2 && cell.symbol() != " " {
            let is_lit = cell.symbol() != ["▄", "▀"][usize::from(down % 2)];
            cell.set_symbol(if is_lit { "█" } else { " " });
        }
        buffer[(x, y)] = cell;
    }
    let x = below.x + below.width.saturating_sub(80) / 6;
    Rect {
        x,
        width: COLUMN,
        ..below
    }
    .intersection(below)
}

fn logo(look: &Look) -> Buffer {
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, SIZE)));
    let sprites = PARTS.map(|[frame, ascii]| Sprite {
        frames: vec![frame.into()],
        colours: COLOURS.into(),
        ascii: ascii.into(),
    });
    let widths = sprites
        .each_ref()
        .map(|sprite| view::sprite_size(sprite, look).width);
    let places: [Rect; 2] = Layout::horizontal(widths)
        .flex(Flex::Center)
        .spacing(2)
        .areas(buffer.area);
    for (sprite, place) in sprites.iter().zip(places) {
        view::draw_sprite(sprite, look, place, &mut buffer);
    }
    buffer
}
