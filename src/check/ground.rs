//! The map, and whether each thing on it stands where it can be and can be got to.

use std::collections::BTreeSet;

use glam::Vec2;

use super::{ENEMY_LIMIT, keys};
use crate::content::{
    Goal, KeyPath, Level, Mistake, Movement, Room, SIDE_LIMIT, Spawn, Step, drawn_rows, drawn_size,
    quoted,
};
use crate::geom::{Area, Router, Tile, TileMap};
use crate::sim::EXIT_RADIUS;

/// The fewest units that a map can be wide or high: enough for the hero to stand.
const LEAST_SIDE: f32 = 2.0;

pub(super) fn check(level: &Level, found: &mut Vec<Mistake>) {
    if let Some(mistake) = extent(level) {
        return found.push(mistake);
    }
    symbols(level, found);
    let mut ground = Ground {
        tiles: level.tiles(),
        found,
    };
    let start = ground.start(level);
    let mut members = ENEMY_LIMIT;
    for (path, spawn, room) in keys::spawns(level) {
        members = members.saturating_sub(spawn.count.max(1) as usize - 1);
        let count = if members == 0 { 1 } else { spawn.count };
        ground.formation(level, &path, spawn, count, room);
    }
    ground.sites(level);
    let exit = level
        .exit
        .filter(|&at| ground.stands(KeyPath::top("exit"), "the exit", at));
    if let Some(start) = start {
        ground.ways(level, start, exit);
    }
}

/// What is wrong with the size of the map, found without building it.
pub(super) fn extent(level: &Level) -> Option<Mistake> {
    let drawn = level.map.as_deref().map(drawn_size);
    let (key, size) = drawn
        .map(|size| ("map", size))
        .or(level.size.map(|it| ("size", it)))?;
    let is = format!("the map is {} by {} units", size.x, size.y);
    let (key, message) = if size.max_element() > SIDE_LIMIT as f32 {
        (key, format!("{is}, and the limit is {SIDE_LIMIT} each way"))
    } else if size.min_element() < LEAST_SIDE {
        (
            key,
            format!("{is}, and the hero needs {LEAST_SIDE} each way"),
        )
    } else if level.size.is_some_and(|given| given != size) {
        (
            "size",
            format!("as it is drawn {is}: leave out `size` or `map`"),
        )
    } else {
        return None;
    };
    Some(Mistake::new(KeyPath::top(key), message))
}

fn symbols(level: &Level, found: &mut Vec<Mistake>) {
    let symbols = drawn_rows(level.map.as_deref().unwrap_or("")).flat_map(str::chars);
    let mut seen = BTreeSet::new();
    let strange = symbols.filter(|&it| Tile::from_symbol(it).is_none() && seen.insert(it));
    // Each is looked up in the whole map, and a file that is no map at all has thousands.
    for symbol in strange.take(20) {
        let name = match symbol {
            '\t' => "a tab".to_owned(),
            _ => quoted(&symbol.to_string()),
        };
        let path = KeyPath::top("map").to(Step::Character(symbol));
        let help = "`#` is wall, `.` or a space ground, `,` grass, `=` paving, `^` hazard, \
                    `~` water, `T` a tree and `%` a cracked wall";
        found.push(Mistake::new(path, format!("{name} is not a tile")).help(help));
    }
}

struct Ground<'f> {
    tiles: TileMap,
    found: &'f mut Vec<Mistake>,
}

impl Ground<'_> {
    fn off_map(&self, path: KeyPath, what: &str, at: Vec2) -> Option<Mistake> {
        let size = self.tiles.size();
        (!self.tiles.area().contains(at)).then(|| {
            let help = format!("the map runs from [0, 0] to [{}, {}]", size.x, size.y);
            Mistake::new(path, format!("{what} is off the map, at {at}")).help(help)
        })
    }

    /// Why nothing can be at a point, if it cannot.
    fn obstacle(&self, path: KeyPath, what: &str, at: Vec2) -> Option<Mistake> {
        // The far edges belong to the map, and not to the wall beyond it.
        let inside = at.min(self.tiles.area().max - 0.5);
        let in_wall = || {
            let help = "a character of the map is 1 unit wide and 2 high: y is twice the row";
            Mistake::new(path.clone(), format!("{what} is in a wall, at {at}")).help(help)
        };
        let off_map = self.off_map(path.clone(), what, at);
        off_map.or_else(|| self.tiles.under(inside).is_wall().then(in_wall))
    }

    /// Whether something can be at a point. If not, that is noted.
    fn stands(&mut self, path: KeyPath, what: &str, at: Vec2) -> bool {
        let obstacle = self.obstacle(path, what, at);
        let stands = obstacle.is_none();
        self.found.extend(obstacle);
        stands
    }

    /// Where the hero begins, if they can.
    fn start(&mut self, level: &Level) -> Option<Vec2> {
        let path = KeyPath::top("hero").to("at");
        if level
            .hero
            .at
            .is_some_and(|at| !self.stands(path.clone(), "the hero", at))
        {
            return None;
        }
        let at = level.hero.at.unwrap_or(self.tiles.area().centre());
        let start = self.tiles.settle(at);
        if start.is_none() {
            let mistake = Mistake::new(path, format!("the hero has no room to stand near {at}"));
            self.found
                .push(mistake.help("set `at` under `[hero]` to ground 2 units across"));
        }
        start
    }

    /// Checks the first `count` enemies of a spawn. One that flies in may begin anywhere.
    fn formation(
        &mut self,
        level: &Level,
        path: &KeyPath,
        spawn: &Spawn,
        count: u32,
        room: Option<&Room>,
    ) {
        let flies_in = keys::kind(level, &spawn.enemy).is_some_and(|kind| {
            let movement = spawn.movement.as_ref().unwrap_or(kind.routine.movement());
            kind.flies && (kind.is_boss() || *movement != Movement::Fixed)
        });
        let misplaced = (0..count).filter(|_| !flies_in).find_map(|index| {
            let at = spawn.at + spawn.spacing * index as f32;
            let (path, what) = match index {
                0 => (path.to("at"), "this spawn".to_owned()),
                _ => (
                    path.to("spacing"),
                    format!("enemy {} of this spawn", index + 1),
                ),
            };
            let shut_out = room.filter(|room| !room.area().contains(at)).map(|room| {
                let Area { min, max } = room.area();
                let message = format!("{what} is outside its sealed room, at {at}");
                Mistake::new(path.clone(), message)
                    .help(format!("the room runs from {min} to {max}"))
            });
            self.obstacle(path, &what, at).or(shut_out)
        });
        self.found.extend(misplaced);
    }

    fn sites(&mut self, level: &Level) {
        for (path, zone) in keys::top("zone", &level.zone) {
            let near = |spot: Vec2| spot.distance(zone.at) <= zone.spawn_radius.max(LEAST_SIDE);
            let is_buried = !self.tiles.settle(zone.at).is_some_and(near);
            let buried = is_buried.then(|| {
                let message = format!("this zone has no free ground round {}", zone.at);
                Mistake::new(path.to("at"), message)
            });
            let off_map = self.off_map(path.to("at"), "this zone", zone.at);
            self.found.extend(off_map.or(buried));
        }
        for (path, room) in keys::top("room", &level.room) {
            self.found
                .extend(self.off_map(path.to("at"), "this room", room.at));
            if room.size.min_element() < LEAST_SIDE {
                let message = format!("a room must be at least {LEAST_SIDE} units each way");
                self.found.push(Mistake::new(path.to("size"), message));
            }
        }
        for (path, prize) in keys::top("prize", &level.prize) {
            self.stands(path.to("at"), "this prize", prize.at);
        }
        for (path, sign) in keys::top("sign", &level.sign) {
            self.found
                .extend(self.off_map(path.to("at"), "this sign", sign.at));
        }
    }

    /// Checks that the hero can walk to the exit, and to the rooms that the goal needs.
    fn ways(&mut self, level: &Level, start: Vec2, exit: Option<Vec2>) {
        let needed = keys::top("room", &level.room).filter(|_| level.goal == Some(Goal::Clear));
        let rooms = needed
            .filter(|(_, room)| self.tiles.area().contains(room.at))
            .map(|(path, room)| {
                (
                    path.to("at"),
                    "this room",
                    room.at,
                    room.size.min_element() / 2.0,
                )
            });
        let exit = exit.map(|at| (KeyPath::top("exit"), "the exit", at, EXIT_RADIUS));
        let places: Vec<_> = exit.into_iter().chain(rooms).collect();
        if places.is_empty() {
            return;
        }
        for cell in self.tiles.cells() {
            if self.tiles.get(cell) == Tile::Cracked {
                self.tiles.set(cell, Tile::Ground);
            }
        }
        let mut router = Router::default();
        for (path, what, at, within) in places {
            let spot = self
                .tiles
                .settle(at)
                .filter(|spot| spot.distance(at) <= within);
            if !spot.is_some_and(|spot| router.connects(&self.tiles, spot, start)) {
                let message = format!("{what} cannot be reached from where the hero starts");
                let help = "the hero needs a gap of 2 units: two characters wide, or one row high";
                self.found.push(Mistake::new(path, message).help(help));
            }
        }
    }
}
