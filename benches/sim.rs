//! What a tick costs, under a heavy load and under ten times that load.

use std::hint::black_box;
use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use glam::Vec2;
use ironfan::content::{HeroKind, Level};
use ironfan::sim::{Buttons, Command, Rules, Traveller, Walk, World};

/// A field with pillars and `blocks` times 500 enemies, who keep 10,000 shots in the air between
/// them. A fifth hunt the hero round the pillars, and the rest wander.
fn battle(blocks: u32) -> World {
    let (columns, rows) = (25 * blocks.min(2), 20 * blocks.div_ceil(2));
    let cell = |x: u32, y: u32| {
        if x % 64 >= 60 && y % 32 >= 30 {
            '#'
        } else {
            '.'
        }
    };
    let line = |y| {
        (0..columns * 16)
            .map(|x| cell(x, y))
            .chain(['\n'])
            .collect::<String>()
    };
    let map: String = (0..rows * 8).map(line).collect();
    let spawns = (0..rows).map(|row| {
        let enemy = if row % 5 == 0 { "hunter" } else { "drifter" };
        let y = row * 16 + 8;
        format!("{{ enemy = '{enemy}', at = [8, {y}], count = {columns}, spacing = [16, 0] }},")
    });
    let attack = "attack = { kind = 'orbit', count = 4, every = 0.5, lifetime = 2.8, speed = 8 }";
    let level = format!(
        "map = '''{map}'''
        hero.items = ['darts']
        items.darts = {{ kind = 'weapon', ammo = 0, every = 0.05, pierce = true }}
        enemies.hunter = {{ hp = 1e6, speed = 4, move.kind = 'rush', {attack} }}
        enemies.drifter = {{ hp = 1e6, move.kind = 'wander', {attack} }}
        spawn = [{}]",
        spawns.collect::<String>()
    );
    let level = Level::parse(&level).expect("the level is sound");
    let rules = Rules {
        unhurtable: true,
        ..Rules::default()
    };
    let traveller = Traveller::new(Arc::new(HeroKind::default()), &rules.odds);
    let mut world = World::new(level, 1, traveller, rules);
    (0..300).for_each(|_| fight(&mut world));
    world
}

/// One tick in which the hero walks in a circle, swinging and firing.
fn fight(world: &mut World) {
    let walk = Walk::new(Vec2::from_angle(world.tick as f32 / 40.0));
    let buttons = Buttons {
        swing: true,
        fire: true,
        ..Buttons::default()
    };
    black_box(world.step(Command {
        walk,
        buttons,
        ..Command::default()
    }));
}

fn tick(criterion: &mut Criterion) {
    for blocks in [1, 10] {
        let start = battle(blocks);
        let name = format!(
            "tick/{} enemies, {} shots",
            start.enemies.len(),
            start.shots.threats().count()
        );
        // Each sample is five seconds of the same fight, so that the load cannot drift.
        criterion.bench_function(&name, |bencher| {
            bencher.iter_custom(|ticks| {
                let mut world = start.clone();
                let began = std::time::Instant::now();
                (0..300).for_each(|_| fight(&mut world));
                began.elapsed().mul_f64(ticks as f64 / 300.0)
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = tick
}
criterion_main!(benches);
