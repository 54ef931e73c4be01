//! A small level with a plain hero, to arrange, step and look at.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use glam::Vec2;
use ironfan::content::{HeroKind, Level};
use ironfan::sim::{
    Action, Aim, Buttons, Command, Enemy, EnemyState, Event, Flight, Rules, Shot, Traveller, Walk,
    World,
};

/// A world whose hero has the default numbers, the default fan and no weapon.
pub struct Stage {
    world: World,
    /// Every event so far, with its tick.
    pub log: Vec<(u64, Event)>,
}

impl Stage {
    pub fn new(level: &str) -> Self {
        Self::seeded(level, 1)
    }

    pub fn seeded(level: &str, seed: u64) -> Self {
        let traveller = Traveller::new(Arc::new(HeroKind::default()), &Default::default());
        Self::entered(level, seed, traveller)
    }

    /// A level that a hero comes to from another.
    pub fn entered(level: &str, seed: u64, traveller: Traveller) -> Self {
        let level = Level::parse(level).unwrap_or_else(|error| panic!("{error}"));
        Self {
            world: World::new(level, seed, traveller, Rules::default()),
            log: Vec::new(),
        }
    }

    /// A field of 200 by 200 units with one enemy of a `kind` at [100, 100], facing right.
    pub fn duel(hero: [f32; 2], kind: &str) -> Self {
        Self::duel_with(hero, kind, "")
    }

    /// The same, where the hero also wears an `item`, if that is not empty.
    pub fn duel_with(hero: [f32; 2], kind: &str, item: &str) -> Self {
        let (items, table) = if item.is_empty() {
            ("", "")
        } else {
            ("'it'", "[items.it]")
        };
        Self::new(&format!(
            "size = [200, 200]
            hero = {{ at = {hero:?}, items = [{items}] }}
            spawn = [{{ enemy = 'foe', at = [100, 100], facing = 0 }}]
            [enemies.foe]
            {kind}
            {table}
            {item}"
        ))
    }

    pub fn play(&mut self, command: Command, ticks: u64) -> &mut Self {
        for _ in 0..ticks {
            let tick = self.world.tick + 1;
            self.log
                .extend(self.world.step(command).iter().map(|event| (tick, *event)));
        }
        self
    }

    pub fn wait(&mut self, ticks: u64) -> &mut Self {
        self.play(Command::default(), ticks)
    }

    /// One tick of a command.
    pub fn tap(&mut self, command: Command) -> &mut Self {
        self.play(command, 1)
    }

    /// Waits until something holds, and returns the tick.
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> u64 {
        let deadline = self.tick + 6000;
        while !holds(self) {
            assert!(self.tick < deadline, "it never happened");
            self.wait(1);
        }
        self.tick
    }

    /// The first enemy.
    pub fn foe(&self) -> &Enemy {
        &self.enemies[0]
    }

    pub fn until_foe_is(&mut self, state: EnemyState) -> u64 {
        self.until(|stage| stage.foe().state == state)
    }

    /// The shots in flight, oldest first.
    pub fn flying(&self) -> Vec<&Shot> {
        let mut shots: Vec<_> = self
            .shots
            .iter()
            .filter(|shot| shot.flight == Flight::Flying)
            .collect();
        shots.sort_by_key(|shot| shot.id);
        shots
    }

    /// The ticks of the events that pass a test.
    pub fn ticks_of(&self, test: impl Fn(&Event) -> bool) -> Vec<u64> {
        self.log
            .iter()
            .filter(|(_, event)| test(event))
            .map(|(tick, _)| *tick)
            .collect()
    }

    pub fn count(&self, test: impl Fn(&Event) -> bool) -> usize {
        self.ticks_of(test).len()
    }

    pub fn volleys(&self) -> Vec<u64> {
        self.ticks_of(|event| matches!(event, Event::Volley { .. }))
    }
}

impl Deref for Stage {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

const NONE: Buttons = Buttons {
    swing: false,
    fire: false,
    dash: false,
    gale: false,
};
const IDLE: Command = Command {
    walk: Walk::STILL,
    aim: None,
    buttons: NONE,
    action: None,
};
pub const SWING: Command = Command {
    buttons: Buttons {
        swing: true,
        ..NONE
    },
    ..IDLE
};
pub const FIRE: Command = Command {
    buttons: Buttons { fire: true, ..NONE },
    ..IDLE
};
pub const DASH: Command = Command {
    buttons: Buttons { dash: true, ..NONE },
    ..IDLE
};
pub const GALE: Command = Command {
    buttons: Buttons { gale: true, ..NONE },
    ..IDLE
};

pub fn walk(x: f32, y: f32) -> Command {
    walking(IDLE, x, y)
}

pub fn walking(command: Command, x: f32, y: f32) -> Command {
    Command {
        walk: Walk::new(Vec2::new(x, y)),
        ..command
    }
}

pub fn aimed(command: Command, degrees: f32) -> Command {
    Command {
        aim: Some(Aim::degrees(degrees)),
        ..command
    }
}

pub fn act(action: Action) -> Command {
    Command {
        action: Some(action),
        ..IDLE
    }
}

/// The `map` key of 80 by 44 units of ground with `symbol` down one column, in some of its 22 rows.
pub fn divided(symbol: char, column: usize, rows: std::ops::Range<usize>) -> String {
    let cell = |x, y| {
        if x == column && rows.contains(&y) {
            symbol
        } else {
            '.'
        }
    };
    let rows: Vec<String> = (0..22)
        .map(|y| (0..80).map(|x| cell(x, y)).collect())
        .collect();
    format!("map = '''\n{}'''\n", rows.join("\n"))
}

/// The angle of a vector in degrees from 0 to 360, by the standard library.
pub fn degrees(vector: Vec2) -> f32 {
    (vector.y.atan2(vector.x).to_degrees() + 0.001).rem_euclid(360.0)
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!(
        (actual - expected).abs() < 0.02,
        "{actual} is not {expected}"
    );
}

#[track_caller]
pub fn assert_at(actual: Vec2, expected: [f32; 2]) {
    assert!(
        actual.distance(expected.into()) < 0.02,
        "{actual} is not {expected:?}"
    );
}
