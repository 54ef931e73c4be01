use ironfan::run::{Run, Setup};
use ironfan::sim::Command;
use ironfan::view::{self, Look, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

#[test]
fn the_bell_rings_after_a_second() {
    let level = ironfan::check::load(include_str!("ring.toml")).unwrap();
    let mut run = Run::new(Setup::of_level(level, 0)).unwrap();
    let mut view = View::new(Look::default());
    for _ in 0..80 {
        run.step(Command::default());
        view.observe(run.world());
    }
    assert_eq!(run.world().shots.threats().count(), 8);

    let mut frame = Buffer::empty(Rect::new(0, 0, 40, 10));
    view.draw_scene(run.world(), frame.area, &mut frame);
    insta::assert_snapshot!(view::symbols(&frame) + &view::colours(&frame));
}
