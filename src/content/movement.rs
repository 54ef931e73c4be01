//! How an enemy moves, and which way it faces.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

use super::bounds::{FAR, MANY, TINY, WIDE};
use super::{Point, Seconds};

/// How an enemy moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Movement {
    /// Stands, and cannot be pushed.
    #[default]
    Fixed,
    /// Homes on the hero, round walls.
    Rush(Rush),
    /// Walks a list of points.
    Path(Path),
    /// Swerves from side to side down the room, and then leaves.
    Zigzag(Zigzag),
    /// Flies a figure of eight from where it starts.
    Infinity(Infinity),
    /// Walks back and forth between two points.
    Patrol(Patrol),
    /// Crosses the room the way it was facing, and leaves.
    Pass,
    /// Walks to random points near where it started.
    Wander(Wander),
    /// Comes in, stays to attack, and goes out the way it came.
    Visit(Visit),
    /// Goes from side to side twice.
    Sweep(Sweep),
    /// Makes warned dashes at the hero. They hurt if the kind has any attack.
    Lunge(Lunge),
    /// Circles the hero.
    Strafe(Strafe),
    /// Stands, then vanishes and appears at a marked spot near the hero.
    Blink(Blink),
}

/// The keys of a `rush`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rush {
    /// It stops this many units from a hero that it can see.
    #[schemars(range(min = 0, max = FAR))]
    pub distance: f32,
}

/// The keys of a `path`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Path {
    /// The points, in order.
    #[schemars(with = "Vec<Point>")]
    pub points: Vec<Vec2>,
    /// What the points are measured from.
    pub origin: PathOrigin,
    /// Seconds for which it stands at each point.
    pub pause: Seconds,
    /// What happens at the last point.
    pub end: PathEnd,
}

/// What the points of a path are measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PathOrigin {
    /// The top left corner of the map.
    #[default]
    Map,
    /// Where the enemy begins the path.
    Start,
    /// The centre of its room.
    Centre,
}

/// What happens at the last point of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PathEnd {
    /// It vanishes, and gives no score.
    Leave,
    /// It goes on to the first point.
    Loop,
    /// It stands there. A boss begins its next pattern.
    #[default]
    Stay,
}

/// The keys of a `zigzag`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Zigzag {
    /// How many points.
    #[default(3)]
    #[schemars(range(min = 1, max = MANY))]
    pub count: u32,
    /// Units to the side from each point to the next.
    #[default(8.0)]
    #[schemars(range(min = -FAR, max = FAR))]
    pub width: f32,
    /// The n-th point is n times this many units below the one before.
    #[default(8.0)]
    #[schemars(range(min = -FAR, max = FAR))]
    pub drop: f32,
}

/// The keys of an `infinity`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Infinity {
    /// At 1 the figure is 24 units wide and 8 high.
    #[default(1.0)]
    #[schemars(range(min = -WIDE, max = WIDE))]
    pub scale: f32,
}

/// The keys of a `patrol`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Patrol {
    /// The two ends. Without them it walks between its start and `offset` from there.
    #[schemars(with = "Option<[Point; 2]>")]
    pub points: Option<[Vec2; 2]>,
    /// From its start to the far end, in units.
    #[default(Vec2::new(16.0, 0.0))]
    #[schemars(with = "Point")]
    pub offset: Vec2,
    /// Seconds for which it stands at each end.
    pub pause: Seconds,
}

/// The keys of a `wander`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Wander {
    /// How far from its start it may go, in units.
    #[default(12.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub radius: f32,
    /// Seconds for which it stands at each point.
    #[default(Seconds(1.0))]
    pub pause: Seconds,
}

/// The keys of a `visit`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Visit {
    /// How far it comes in along its facing, in units.
    #[default(12.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub distance: f32,
    /// Seconds for which it stays.
    #[default(Seconds(4.0))]
    pub stay: Seconds,
}

/// The keys of a `sweep`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Sweep {
    /// How far it goes to each side of its start, in units.
    #[default(24.0)]
    #[schemars(range(min = -FAR, max = FAR))]
    pub width: f32,
}

/// The keys of a `lunge`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Lunge {
    /// Dashes in a row.
    #[default(3)]
    #[schemars(range(min = 1, max = MANY))]
    pub count: u32,
    /// Seconds for which each is warned of.
    #[default(Seconds(0.7))]
    pub warn: Seconds,
    /// The speed of a dash, in units a second.
    #[default(44.0)]
    #[schemars(range(min = TINY, max = FAR))]
    pub speed: f32,
    /// The length of a dash, in units.
    #[default(30.0)]
    #[schemars(range(min = TINY, max = FAR))]
    pub distance: f32,
    /// Seconds for which it stands after the last.
    #[default(Seconds(1.2))]
    pub pause: Seconds,
}

/// The keys of a `strafe`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Strafe {
    /// The distance that it keeps from the hero, in units.
    #[default(14.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub distance: f32,
}

/// The keys of a `blink`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Blink {
    /// How far from the hero it appears, in units.
    #[default(14.0)]
    #[schemars(range(min = 0, max = FAR))]
    pub distance: f32,
    /// Seconds for which it stands between blinks.
    #[default(Seconds(2.5))]
    pub pause: Seconds,
}

/// Which way an enemy faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Facing {
    /// The facing that it spawned with.
    #[default]
    Front,
    /// The opposite of the facing that it spawned with.
    Back,
    /// At the hero.
    Hero,
    /// The way it is moving.
    Travel,
    /// At the centre of its room.
    #[serde(alias = "center")]
    Centre,
    /// At the hero while it moves. When it stands, it keeps its facing.
    HeroUntilStill,
}
