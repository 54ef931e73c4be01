//! What is in view, how large it is, and how it scrolls.

use glam::Vec2;
use ironfan::geom::{Area, heading};
use ironfan::view::{Look, MIN_SIZE, symbols};
use ratatui::layout::Position;

use super::{ASCII, Watched, pixels, walking};

const FIELD: &str = "size = [400, 300]";

/// The ground that a screen shows, from what the mouse would point at in its corners.
fn shown(game: &mut Watched, (width, height): (u16, u16)) -> Area {
    game.frame(width, height);
    let last_row = height - if height < 24 { 1 } else { 2 };
    let [min, max] = [(0, 1), (width - 1, last_row)].map(|cell| game.view.world_at(cell.into()));
    let half_cell = (game.view.world_at(Position::new(1, 2)) - min) / 2.0;
    Area {
        min: min - half_cell,
        max: max + half_cell,
    }
}

#[test]
fn a_larger_screen_shows_more_and_zooms_once_a_room_fits() {
    let mut game = Watched::level(FIELD, ASCII);
    for (screen, units) in [
        ((80, 24), (80.0, 44.0)),
        ((80, 22), (80.0, 42.0)),
        ((151, 42), (151.0, 80.0)),
        ((152, 41), (152.0, 78.0)),
        ((152, 42), (76.0, 40.0)),
        ((240, 62), (80.0, 40.0)),
    ] {
        assert!(
            shown(&mut game, screen)
                .size()
                .abs_diff_eq(units.into(), 1e-3),
            "{screen:?}"
        );
    }
}

#[test]
fn all_that_can_attack_is_on_the_smallest_screen() {
    let mut game = Watched::level(FIELD, ASCII);
    for tick in 0..240 {
        game.step(walking(heading((tick / 20 * 135) as f32)));
        let (view, sight) = (shown(&mut game, MIN_SIZE.into()), game.world().sight());
        assert!(
            view.contains(sight.min) && view.contains(sight.max),
            "{view:?} lacks {sight:?}"
        );
    }
}

#[test]
fn the_camera_rests_while_the_hero_is_within_four_units() {
    let mut game = Watched::level(FIELD, ASCII);
    let before = shown(&mut game, (80, 24));
    (0..9).for_each(|_| game.step(walking(Vec2::X)));
    assert_eq!(shown(&mut game, (80, 24)), before, "after 3.9 units");
    (0..5).for_each(|_| game.step(walking(Vec2::X)));
    assert_eq!(
        shown(&mut game, (80, 24)).min,
        before.min + Vec2::X * 2.0,
        "after 6.07"
    );
}

#[test]
fn a_sealed_room_is_shown_whole_wherever_the_hero_is() {
    for y in [100, 101] {
        let room = format!(
            "size = [200, 200]\nhero.at = [70, 110]\nenemies.post = {{}}\n\
             room = [{{ at = [100, {y}], wave = [{{ spawn = [{{ enemy = 'post', at = [100, 90] }}] }}] }}]"
        );
        let mut game = Watched::level(&room, ASCII);
        let ground = game.wait(30).world().sealed_area().unwrap();
        for screen in [(80, 22), (80, 24), (152, 42), (160, 48)] {
            let view = shown(&mut game, screen);
            assert!(
                view.contains(ground.min) && view.contains(ground.max),
                "{screen:?}: {view:?}"
            );
        }
    }
}

#[test]
fn the_mouse_points_at_what_a_cell_shows() {
    let mut game = Watched::level("size = [400, 300]\nhero.at = [33.5, 217.2]", ASCII);
    for (width, height) in [(80, 24), (200, 50)] {
        let text = symbols(&game.frame(width, height));
        let cell = text
            .lines()
            .zip(0..)
            .find_map(|(row, y)| Some((row.find('@')? as u16, y)));
        let point = game.view.world_at(cell.unwrap().into());
        assert!(point.distance(Vec2::new(33.5, 217.2)) < 1.2, "{point}");
    }
}

#[test]
fn the_ground_scrolls_by_whole_cells_and_does_not_change() {
    let mut game = Watched::level(FIELD, Look::default());
    let (from, before) = (shown(&mut game, (80, 24)).min, pixels(&game.frame(80, 24)));
    for _ in 0..30 {
        game.step(walking(Vec2::ONE));
        game.frame(80, 24);
    }
    let [x, y] = (shown(&mut game, (80, 24)).min - from)
        .to_array()
        .map(|units| units as usize);
    assert!(x > 0 && y > 0 && y.is_multiple_of(2));
    let after = pixels(&game.frame(80, 24));
    // The hero is lower down in both.
    for row in 0..10 {
        assert_eq!(after[row][..80 - x], before[row + y][x..]);
    }
}

#[test]
fn a_picture_is_the_same_whichever_frames_were_skipped() {
    for (width, height) in [(80, 24), (152, 42)] {
        let floor = || Watched::drill(ironfan::floor::mountain(2, 4).unwrap(), Look::default());
        let (mut drawn, mut skipped) = (floor(), floor());
        drawn.fight(120, |game| {
            if game.world().tick.is_multiple_of(4) {
                game.frame(width, height);
            }
        });
        skipped.fight(120, |_| {});
        assert_eq!(drawn.frame(width, height), skipped.frame(width, height));
    }
}
