//! For everyone: contrast, flashes and reduced motion.

use std::collections::HashSet;

use ironfan::content::{Level, built_in_files};
use ironfan::view::{Depth, Look};
use ratatui::style::Color;

use super::{Watched, built_in, every_look, luminance, pixels};

/// Every colour of the ground of a level, whatever its hazard is doing.
fn grounds(level: &Level, look: Look) -> HashSet<Color> {
    let row = [".", ",", "=", "^", "~"]
        .map(|tile| tile.repeat(16))
        .concat()
        + "\n";
    let (palette, hazard) = (level.palette.clone(), level.hazard.clone());
    let mut level = Level {
        map: Some(row.repeat(11) + &".\n".repeat(11)),
        palette,
        hazard,
        ..Level::default()
    };
    level.hero.at = Some([4.0, 42.0].into());
    let mut game = Watched::drill(level, look);
    let mut seen = HashSet::new();
    for _ in 0..10 {
        seen.extend(pixels(&game.wait(25).frame(80, 24))[..30].concat());
    }
    seen
}

/// Every colour of the outside of a plain shot and of a heavy one.
fn shots(look: Look) -> HashSet<Color> {
    let level = "hero.at = [4, 42]\nspawn = [{ enemy = 'gun', at = [10, 10], facing = 0 }]\n\
        enemies.gun.attack = [{ kind = 'front', every = 1 }, { kind = 'front', every = 1, speed = 24, heavy = true }]";
    let mut game = Watched::level(level, look);
    let picture = pixels(&game.wait(110).frame(80, 24));
    let mut seen = HashSet::new();
    for shot in game.world().shots.threats() {
        let (x, y) = (shot.at.x as usize, 10 - 1);
        seen.extend([picture[y][x], picture[y][(shot.at.x - 0.5) as usize]]);
    }
    assert_eq!(game.world().shots.threats().count(), 2);
    seen
}

#[test]
fn hostile_shots_have_a_contrast_of_three_to_one_on_every_built_in_ground() {
    let regions = [1, 4, 7, 10, 13]
        .into_iter()
        .filter_map(|depth| ironfan::floor::mountain(1, depth));
    let written = ["arcade", "drills", "foothills"]
        .into_iter()
        .flat_map(|folder| {
            built_in_files(folder).map(move |(name, _)| built_in(&format!("{folder}/{name}")))
        });
    let mut levels: Vec<Level> = regions.chain(written).collect();
    levels.dedup_by(|a, b| (&a.palette, &a.hazard) == (&b.palette, &b.hazard));
    for look in every_look().filter(|look| !look.ascii && look.depth != Depth::None) {
        let shots = shots(look);
        for level in &levels {
            for ground in grounds(level, look) {
                for &shot in &shots {
                    let contrast = (luminance(shot) + 0.05) / (luminance(ground) + 0.05);
                    assert!(
                        contrast >= 3.0,
                        "{shot} on {ground} in {}, {look:?}",
                        level.name
                    );
                }
            }
        }
    }
}

#[test]
fn a_shot_over_a_pale_body_has_a_dark_margin() {
    let ghost = "wwwwwwwwwwww\\n".repeat(12);
    let level = format!(
        "hero.at = [4, 42]\nenemies.gun.attack = {{ kind = 'front', every = 9 }}\n\
         enemies.ghost.sprite = {{ frames = [\"{ghost}\"], colours = {{ w = 230 }} }}\n\
         spawn = [{{ enemy = 'gun', at = [10, 20], facing = 0 }}, {{ enemy = 'ghost', at = [30, 20] }}]"
    );
    let mut game = Watched::level(&level, Look::default());
    while game.world().shots.threats().all(|shot| shot.at.x < 29.6) {
        game.wait(1);
    }
    let picture = pixels(&game.frame(80, 24));
    let mark = |colour: &Color| match colour {
        Color::Indexed(230) => 'w',
        Color::Indexed(16) => '.',
        _ => 'o',
    };
    let rows = picture[18..22].iter();
    let rows: Vec<String> = rows
        .map(|row| row[27..33].iter().map(mark).collect())
        .collect();
    assert_eq!(rows, ["ww..ww", "w.oo.w", "w.oo.w", "ww..ww"]);
}

/// The most times in any second that a twentieth of the picture lights up at once.
fn flashes_a_second(game: &mut Watched, ticks: u32) -> usize {
    let light: Vec<f64> = (16..=255)
        .map(|number| luminance(Color::Indexed(number)))
        .collect();
    let mut before: Option<Vec<f64>> = None;
    let mut flashes = Vec::new();
    game.fight(ticks, |game| {
        let picture = pixels(&game.frame(80, 24)).concat().into_iter();
        let now: Vec<f64> = picture
            .map(|colour| match colour {
                Color::Indexed(number) => light[usize::from(number) - 16],
                _ => unreachable!(),
            })
            .collect();
        // WCAG counts a change of a tenth. What only moves lights as much as it darkens.
        let changes = now
            .iter()
            .zip(before.iter().flatten())
            .map(|(now, before)| now - before);
        let lit: f64 = changes
            .filter(|change| change.abs() >= 0.1)
            .map(f64::signum)
            .sum();
        flashes.push(lit >= now.len() as f64 / 20.0);
        before = Some(now);
    });
    let counts = flashes
        .windows(60)
        .map(|second| second.iter().filter(|&&flash| flash).count());
    counts.max().unwrap()
}

#[test]
fn a_level_made_to_strobe_flashes_no_more_than_three_times_a_second() {
    for attack in [
        "kind = 'sector', reach = 40, from = -180, to = 180",
        "kind = 'laser', width = 20",
        "kind = 'mortar', radius = 20, fuse = 0.1",
    ] {
        let level = format!(
            "spawn = [{{ enemy = 'strobe', at = [40, 10] }}]\n\
             [enemies.strobe]\nhp = 9999\nattack = {{ {attack}, every = 0.22, warn = 0.02 }}"
        );
        let mut game = Watched::drill(Level::parse(&level).unwrap(), Look::default());
        let flashes = flashes_a_second(&mut game, 120);
        assert!((1..=3).contains(&flashes), "{flashes} from {attack}");
    }
}

#[test]
fn the_last_boss_flashes_no_more_than_three_times_a_second() {
    let mut game = Watched::drill(built_in("drills/boss-storm-dragon"), Look::default());
    assert!(flashes_a_second(&mut game, 400) <= 3);
}

#[test]
fn a_hit_shakes_the_picture_unless_motion_is_reduced_or_the_link_is_slow() {
    let level = "hero.at = [40, 30]\nspawn = [{ enemy = 'gun', at = [40, 24] }]\n\
                 enemies.gun.attack = { kind = 'front' }";
    for (reduced_motion, strained, shakes) in [
        (false, false, true),
        (true, false, false),
        (false, true, false),
    ] {
        let mut game = Watched::level(
            level,
            Look {
                reduced_motion,
                ..Look::default()
            },
        );
        game.view.strained = strained;
        let ground = |game: &mut Watched| {
            let rows = pixels(&game.frame(80, 24));
            rows[2..14]
                .iter()
                .map(|row| row[2..78].to_vec())
                .collect::<Vec<_>>()
        };
        let before = ground(&mut game);
        while game.world().hero.tally.hits == 0 {
            game.wait(1);
        }
        assert_eq!(ground(game.wait(1)) != before, shakes);
        assert_eq!(ground(game.wait(15)), before);
    }
}
