//! The logo, and the layout of the title screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};

use crate::content::Sprite;
use crate::view::{self, Look, MIN_SIZE};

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
/// The lines that the logo takes before it is enlarged, and the cells between its parts.
const HEIGHT: u16 = 5;
const GAP: u16 = 2;
/// The logo is enlarged once for each screen of this size that fits, as the world is.
const PER_ZOOM: Size = Size::new(76, 21);
/// The width of the menu's column.
const COLUMN: u16 = 32;

/// Draws the logo on a band across the top.
pub(super) fn draw(look: &Look, buffer: &mut Buffer) {
    let zoom = zoom(look, buffer.area);
    let [band, _] = band_and_stage(look, buffer.area);
    let sprites = PARTS.map(|[frame, ascii]| Sprite {
        frames: vec![frame.into()],
        colours: COLOURS.into(),
        ascii: ascii.into(),
    });
    let widths = sprites
        .each_ref()
        .map(|sprite| view::sprite_size(sprite, look).width * zoom);
    let places: [Rect; 2] = Layout::horizontal(widths)
        .flex(Flex::Center)
        .spacing(GAP * zoom)
        .areas(band.centered_vertically(Constraint::Length(HEIGHT * zoom)));
    for (sprite, place) in sprites.iter().zip(places) {
        view::draw_sprite(sprite, look, place, buffer);
    }
}

/// What the logo leaves of a screen.
pub(super) fn stage(look: &Look, screen: Rect) -> Rect {
    band_and_stage(look, screen)[1]
}

/// The place of the title menu. It keeps clear of the bot's hero, who is in the middle of the stage.
pub(super) fn menu_column(stage: Rect) -> Rect {
    let indent = stage.width.saturating_sub(MIN_SIZE.width) / 6;
    Rect {
        x: stage.x + indent,
        width: COLUMN,
        ..stage
    }
    .intersection(stage)
}

fn band_and_stage(look: &Look, screen: Rect) -> [Rect; 2] {
    // A blank line above the logo and one below it, for every 24 that the screen has.
    let height = HEIGHT * zoom(look, screen) + screen.height / 24 * 2;
    Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(screen)
}

fn zoom(look: &Look, screen: Rect) -> u16 {
    let fits = (screen.width / PER_ZOOM.width).min(screen.height / PER_ZOOM.height);
    look.pick(fits.max(1), 1)
}
