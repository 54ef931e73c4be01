//! The encoder is exact on the game's own pictures too, in every look and across resizes.

use ironfan::bot::{Bot, Skill};
use ironfan::run::{Course, Run, Setup};
use ironfan::view::{Depth, Frame, Look, Surface, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::exactness::Line;

const SIZES: [(u16, u16); 4] = [(80, 24), (80, 22), (160, 48), (97, 31)];

#[test]
fn a_bot_s_game_arrives_exactly_with_frames_skipped_as_on_a_slow_link() {
    for (course, depth, ascii) in [
        (Course::Mountain, Depth::Full, false),
        (Course::Arcade, Depth::Sixteen, false),
        (Course::Mountain, Depth::None, true),
    ] {
        let mut run = Run::new(Setup::new(course, 5)).unwrap();
        let mut bot = Bot::new(Skill::Expert, 5);
        let mut view = View::new(Look {
            depth,
            ascii,
            ..Look::default()
        });
        let mut line = Line::new();
        let mut frame = Frame::default();
        for count in 0..100 {
            for _ in 0..=count % 7 {
                run.step(bot.command(run.world()));
                view.observe(run.world());
            }
            let (width, height) = SIZES[count / 25];
            let mut picture = Buffer::empty(Rect::new(0, 0, width, height));
            view.draw(run.world(), picture.area, &mut picture);
            if frame.area() != picture.area {
                frame.resize(picture.area);
            }
            view.draw(run.world(), picture.area, &mut frame);
            line.send(&frame, &picture);
        }
    }
}
