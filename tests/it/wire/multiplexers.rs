//! The encoder's shortcuts mean the same to the real tmux and GNU screen as to the emulator.

use ironfan::wire::{Encoder, modes};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use super::likeness::difference;
use super::pictures::{PIXELS, scatter, stir};
use crate::pty::Launch;

/// Sends its terminal each frame in turn, on a key, and ends with that terminal.
const PROJECTOR: &str =
    r#"stty raw -echo; for frame in "$FRAMES"/*; do cat "$frame"; head -c 1 >/dev/null; done"#;

fn show_pictures_inside(multiplexer: &str, status_rows: u16) {
    let Some(launch) = Launch::inside(multiplexer, &["sh", "-c", PROJECTOR]) else {
        return;
    };
    let frames = TempDir::new().unwrap();
    let random = &mut Random::seed_from_u64(3);
    let mut picture = Buffer::empty(Rect::new(0, 0, 40, 16));
    scatter(&mut picture, 1.0, &PIXELS, random);

    let mut encoder = Encoder::default();
    let mut bytes = modes::ENTER.to_vec();
    let mut pictures = Vec::new();
    for frame in 0..40 {
        stir(&mut picture, &PIXELS, random);
        encoder.encode(&picture, &mut bytes);
        std::fs::write(
            frames.path().join(format!("{frame:02}")),
            std::mem::take(&mut bytes),
        )
        .unwrap();
        pictures.push(picture.clone());
    }

    let mut pty = launch
        .env("FRAMES", frames.path())
        .size(40, 16 + status_rows)
        .start();
    for picture in pictures {
        pty.wait_until("the picture is exact", |screen| {
            difference(&picture, &screen.terminal).is_none()
        });
        pty.send(" ");
    }
    pty.wait_exit();
}

#[test]
fn pictures_arrive_exactly_through_tmux() {
    show_pictures_inside("tmux", 1);
}

#[test]
fn pictures_arrive_exactly_through_screen() {
    show_pictures_inside("screen", 0);
}
