//! The encoder's bytes make the very picture that it was given.

use ironfan::view::Surface;
use ironfan::wire::Encoder;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::likeness::difference;
use super::pictures::{ANYTHING, ASCII, COLORLESS, Materials, PIXELS, pan, scatter, stir};

/// An encoder, and the emulator that it writes to.
pub struct Line {
    encoder: Encoder,
    terminal: avt::Terminal,
}

impl Line {
    pub fn new() -> Self {
        Self {
            encoder: Encoder::default(),
            terminal: avt::Terminal::new(1, 1).unwrap(),
        }
    }

    #[track_caller]
    pub fn show(&mut self, picture: &Buffer) -> String {
        self.send(picture, picture)
    }

    /// Encodes a surface, which must then look like a picture.
    #[track_caller]
    pub fn send(&mut self, surface: &dyn Surface, picture: &Buffer) -> String {
        let text = encode(&mut self.encoder, surface);
        self.terminal
            .resize(picture.area.width.into(), picture.area.height.into());
        self.terminal.feed(text.as_str());
        assert_eq!(difference(picture, &self.terminal), None, "after {text:?}");
        text
    }
}

fn encode(encoder: &mut Encoder, picture: &dyn Surface) -> String {
    let mut bytes = Vec::new();
    encoder.encode(picture, &mut bytes);
    String::from_utf8(bytes).unwrap()
}

/// Shows a seeded series of pictures that change, pan and resize, and returns all the bytes.
fn show_random_pictures(materials: &Materials, seeds: u64) -> String {
    let mut sent = String::new();
    for seed in 0..seeds {
        let random = &mut Random::seed_from_u64(seed);
        let mut line = Line::new();
        let mut picture = Buffer::default();
        for frame in 0..24 {
            if frame % 8 == 0 {
                picture = Buffer::empty(Rect::new(
                    0,
                    0,
                    random.random_range(1..40),
                    random.random_range(1..16),
                ));
                scatter(&mut picture, random.random(), materials, random);
            }
            stir(&mut picture, materials, random);
            sent += &line.show(&picture);
        }
    }
    sent
}

#[test]
fn random_pixels_arrive_exactly_through_every_kind_of_scroll() {
    let sent = show_random_pictures(&PIXELS, 60);
    for scroll in ["\x1b[P", "\x1b[2@", "\x1b[M", "\x1b[2L"] {
        assert!(sent.contains(scroll), "{scroll:?} was never tried");
    }
}

#[test]
fn random_text_with_wide_glyphs_and_attributes_arrives_exactly() {
    assert!(show_random_pictures(&ANYTHING, 120).contains('漢'));
}

#[test]
fn an_ascii_picture_is_sent_in_seven_bits() {
    assert!(show_random_pictures(&ASCII, 20).is_ascii());
}

#[test]
fn a_picture_with_no_colour_is_sent_with_no_colour_code() {
    assert_eq!(
        super::color_codes(show_random_pictures(&COLORLESS, 20).as_bytes()),
        [""; 0]
    );
}

#[test]
fn an_unchanged_picture_costs_nothing_and_a_pan_costs_only_its_edges() {
    let mut picture = Buffer::empty(Rect::new(0, 0, 80, 24));
    scatter(&mut picture, 1.0, &PIXELS, &mut Random::seed_from_u64(1));
    let mut line = Line::new();
    let whole = line.show(&picture).len();
    assert_eq!(line.show(&picture), "");

    // A row and a column are a twentieth of the cells.
    pan(&mut picture, 1, -1);
    assert!(line.show(&picture).len() < whole / 10);
}

#[test]
fn a_moving_shot_needs_no_change_of_colour() {
    let (ground, shot) = (Color::Indexed(233), Color::Indexed(208));
    let picture = |x: u16| {
        let mut picture = Buffer::filled(
            Rect::new(0, 0, 80, 24),
            Cell::EMPTY.clone().set_bg(ground).clone(),
        );
        picture[(x, 5)].set_symbol("▀").set_fg(ground).set_bg(shot);
        picture[(x, 6)].set_symbol("▀").set_fg(shot).set_bg(ground);
        picture
    };
    let mut line = Line::new();
    line.show(&picture(10));
    line.show(&picture(11));
    let sent = line.show(&picture(12));
    assert!(!sent.contains('m') && sent.len() <= 22, "{sent:?}");
}

#[test]
fn a_sprite_that_steps_sideways_is_not_painted_again() {
    let picture = |left: u16| {
        let mut picture = Buffer::filled(
            Rect::new(0, 0, 80, 24),
            Cell::EMPTY.clone().set_bg(Color::Indexed(233)).clone(),
        );
        for (x, ink) in (left..).zip(100..108) {
            picture[(x, 5)].set_symbol("▀").set_fg(Color::Indexed(ink));
        }
        picture
    };
    let mut line = Line::new();
    line.show(&picture(10));
    for left in [11, 13, 12, 10] {
        let sent = line.show(&picture(left));
        assert!(!sent.contains(['▀', '▄']), "{sent:?}");
    }
}

#[test]
fn a_full_block_is_never_sent_since_fonts_leave_gaps_round_it() {
    assert!(!show_random_pictures(&PIXELS, 10).contains('█'));
}

#[test]
fn a_forgotten_screen_is_painted_over_whatever_was_left_on_it() {
    let mut picture = Buffer::empty(Rect::new(0, 0, 20, 6));
    scatter(&mut picture, 0.5, &ANYTHING, &mut Random::seed_from_u64(2));
    let mut line = Line::new();
    line.show(&picture);
    line.terminal
        .feed("\x1b[2;4r\x1b[?7h\x1b[1;7;35mBroadcast message\r\n\n\n\n\nfrom root");
    line.encoder.forget();
    line.show(&picture);
}

#[test]
fn a_cluster_is_sent_whole_and_a_control_character_is_not_sent() {
    let mut picture = Buffer::empty(Rect::new(0, 0, 4, 1));
    for (cell, symbol) in picture
        .content
        .iter_mut()
        .zip(["e\u{301}", "\x07", "\u{9b}", "\x1b]0;"])
    {
        cell.set_symbol(symbol);
    }
    let sent = encode(&mut Encoder::default(), &picture);
    assert!(sent.ends_with("e\u{301}   "), "{sent:?}");
}

#[test]
fn a_picture_with_no_cells_is_no_trouble() {
    let mut encoder = Encoder::default();
    for (width, height) in [(0, 0), (0, 5), (5, 0)] {
        let picture = Buffer::empty(Rect::new(0, 0, width, height));
        encode(&mut encoder, &picture);
        assert_eq!(encode(&mut encoder, &picture), "");
    }
}
