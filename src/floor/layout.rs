//! Where a floor's places lie, and which of them passages join.
//!
//! Each place is set beside one that is already there, so every place is joined to the start.
//! The places up to the exit are the trail, and those after it branch off wherever they fit.

use glam::Vec2;

use super::canvas::CELL;
use super::place::Place;
use crate::content::{Landform, Purpose};
use crate::geom::{Area, Dice, least};

const NORTH: Vec2 = Vec2::NEG_Y;
const WAYS: [Vec2; 4] = [NORTH, Vec2::X, Vec2::NEG_X, Vec2::Y];
/// Half the width of a passage that is always kept clear.
pub(super) const LANE: f32 = 5.0;
/// The least room between a place and any other that it is not set against.
const ELBOW_ROOM: f32 = 8.0;
/// The nearest and the farthest that two doors can be for a shortcut to join them.
const SHORTCUT: [f32; 2] = [12.0, 48.0];
/// The land that is left round the outermost places.
const BORDER: Vec2 = Vec2::new(26.0, 20.0);
/// How often a floor is laid out afresh because a place was hemmed in.
const ATTEMPTS: usize = 100;

/// How a landform sets its places out.
struct Habit {
    /// The shortest and the longest passage, in units.
    gap: [f32; 2],
    /// How far a passage's far end may lie to one side.
    swerve: f32,
    /// How much farther from the middle of the floor than it need be a place may lie.
    sprawl: f32,
    /// The chance that two doors which face each other are joined as well.
    shortcuts: f32,
    /// The ways that the trail may take, step by step and then over again. With none it branches.
    trail: &'static [&'static [Vec2]],
}

impl Habit {
    fn of(landform: Landform) -> Self {
        const SIDEWAYS: &[Vec2] = &[Vec2::X, Vec2::NEG_X];
        const ONWARD: &[Vec2] = &[NORTH, Vec2::X, Vec2::NEG_X];
        let (gap, swerve, sprawl, shortcuts, trail): (_, _, _, _, &[_]) = match landform {
            Landform::Glades => ([16.0, 26.0], 18.0, 30.0, 1.0, &[]),
            Landform::Causeways => ([22.0, 32.0], 0.0, 50.0, 0.8, &[]),
            Landform::Tunnels => ([26.0, 36.0], 26.0, 90.0, 0.0, &[ONWARD]),
            Landform::Terraces => ([20.0, 28.0], 6.0, 20.0, 0.5, &[SIDEWAYS, &[NORTH]]),
        };
        Self {
            gap,
            swerve,
            sprawl,
            shortcuts,
            trail,
        }
    }
}

/// The way from the door of one place to the door of a later one.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    /// The indices of the two places.
    pub places: [usize; 2],
    pub doors: [Vec2; 2],
    /// The way that it leaves the first door, and enters the second.
    pub way: Vec2,
}

impl Passage {
    /// The ground that it may cross.
    fn area(&self) -> Area {
        let ([from, to], side) = (self.doors, self.way.perp().abs() * LANE);
        Area {
            min: from.min(to) - side,
            max: from.max(to) + side,
        }
    }
}

pub(super) struct Layout {
    pub places: Vec<Place>,
    pub passages: Vec<Passage>,
    /// The whole map, from the origin.
    pub area: Area,
}

impl Layout {
    /// Sets out the places in order, unless they cannot be made to fit.
    pub fn new(places: Vec<Place>, landform: Landform, dice: &mut Dice) -> Option<Self> {
        let habit = Habit::of(landform);
        let mut layout = Self {
            places,
            passages: Vec::new(),
            area: Area::default(),
        };
        (0..ATTEMPTS).find_map(|_| layout.attempt(&habit, dice))?;
        layout.add_shortcuts(habit.shortcuts, dice);
        layout.frame();
        Some(layout)
    }

    fn attempt(&mut self, habit: &Habit, dice: &mut Dice) -> Option<()> {
        self.passages.clear();
        for index in 1..self.places.len() {
            let centres = self.places[..index].iter().map(|place| place.centre);
            let middle = centres.sum::<Vec2>() / index as f32;
            let openings = self.openings(index, habit).into_iter();
            let options = openings.filter_map(|(from, way)| {
                let (centre, passage) = self.propose([from, index], way, habit, dice)?;
                let cost = centre.distance(middle) + dice.between(0.0, habit.sprawl);
                Some((cost, (centre, passage)))
            });
            let (centre, passage) = least(options)?;
            self.places[index].centre = centre;
            self.passages.push(passage);
        }
        Some(())
    }

    /// The places that the `index`-th may be set beside, and on which side of them.
    fn openings(&self, index: usize, habit: &Habit) -> Vec<(usize, Vec2)> {
        let (purpose, previous) = (self.places[index].purpose(), index - 1);
        let mut ahead = self.places[index..].iter();
        let steps_to_exit = ahead.position(|place| place.purpose() == Purpose::Exit);
        let onward = |ways: &[Vec2]| ways.iter().map(|&way| (previous, way)).collect();
        match (purpose, steps_to_exit, habit.trail) {
            (Purpose::Arena | Purpose::Exit, ..) => onward(&[NORTH]),
            (_, Some(_), trail @ [_, ..]) => onward(trail[previous % trail.len()]),
            (_, Some(1), _) => onward(&WAYS[..3]),
            _ => {
                // A branch is one place long, so that no dead end is a long walk back.
                let on_trail = |place: &&Place| place.purpose() != Purpose::Exit;
                let trail = self.places[..index].iter().take_while(on_trail).count();
                let hosts = (0..trail).filter(|&host| !self.places[host].purpose().is_walled());
                hosts.flat_map(|host| WAYS.map(|way| (host, way))).collect()
            }
        }
    }

    /// A centre for the second of two places, the given way from the first, if it fits there.
    fn propose(
        &self,
        places: [usize; 2],
        way: Vec2,
        habit: &Habit,
        dice: &mut Dice,
    ) -> Option<(Vec2, Passage)> {
        let [host, guest] = places.map(|index| &self.places[index]);
        let stride = match guest.purpose() {
            Purpose::Exit | Purpose::Secret => Vec2::ZERO,
            _ => {
                way * dice.between(habit.gap[0], habit.gap[1])
                    + way.perp() * dice.between(-habit.swerve, habit.swerve)
            }
        };
        let door = host.door(way);
        let passage = Passage {
            places,
            doors: [door, door + (stride / CELL).round() * CELL],
            way,
        };
        let half = guest.plot().size() / 2.0;
        let plot = Area::around(passage.doors[1] + way * half, half);
        let fits = self.is_vacant(plot.shrunk(-ELBOW_ROOM), places, places[1])
            && self.is_vacant(passage.area(), places, places[1])
            && !self
                .passages
                .iter()
                .any(|other| other.area().overlaps(plot));
        fits.then_some((plot.centre(), passage))
    }

    /// Whether none of the first `count` places reaches into an area, apart from the pair.
    fn is_vacant(&self, area: Area, pair: [usize; 2], count: usize) -> bool {
        (0..count).all(|index| pair.contains(&index) || !self.places[index].plot().overlaps(area))
    }

    fn add_shortcuts(&mut self, chance: f32, dice: &mut Dice) {
        let count = self.places.len();
        let pairs = (0..count).flat_map(|later| (0..later).map(move |first| [first, later]));
        for (places, way) in pairs.flat_map(|pair| WAYS.map(|way| (pair, way))) {
            let [from, to] = places.map(|index| &self.places[index]);
            let doors = [from.door(way), to.door(-way)];
            let passage = Passage { places, doors, way };
            let is_private =
                |place: &Place| place.purpose().is_walled() && place.purpose() != Purpose::Sealed;
            if (doors[1] - doors[0]).dot(way) >= SHORTCUT[0]
                && doors[0].distance(doors[1]) <= SHORTCUT[1]
                && !(is_private(from) || is_private(to))
                && self.is_vacant(passage.area(), places, count)
                && self.passages.iter().all(|other| other.places != places)
                && dice.chance(chance)
            {
                self.passages.push(passage);
            }
        }
    }

    /// Moves everything so that the map begins at the origin.
    fn frame(&mut self) {
        let plots = || self.places.iter().map(Place::plot);
        let min = plots().fold(Vec2::MAX, |min, plot| min.min(plot.min)) - BORDER;
        let max = plots().fold(Vec2::MIN, |max, plot| max.max(plot.max)) + BORDER;
        self.area.max = max - min;
        for place in &mut self.places {
            place.centre -= min;
        }
        for passage in &mut self.passages {
            passage.doors = passage.doors.map(|door| door - min);
        }
    }
}
