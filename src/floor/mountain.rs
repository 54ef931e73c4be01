//! The floors of a run: which region a depth is in, and how its plan becomes a level.

use super::deck::Deck;
use super::land;
use super::layout::Layout;
use super::muster::Muster;
use super::place::Place;
use crate::content::{
    AttacksFrom, FloorPlan, Goal, Level, Prize, Purpose, Region, Room, RoomWave, Sign,
};
use crate::geom::Dice;

/// The `depth`-th floor of the mountain, counting from 1, or none past the summit.
///
/// # Panics
/// If a built-in region or room is broken, which the tests rule out.
pub fn mountain(seed: u64, depth: u32) -> Option<Level> {
    let mut floors = Region::built_in()
        .flat_map(|region| (1..=region.floor.len()).map(move |number| (region, number)));
    let mut deck = Deck::shuffled(seed);
    for (region, number) in floors.by_ref().take(depth.checked_sub(1)? as usize) {
        for place in &region.floor[number - 1].places {
            deck.deal(place);
        }
    }
    let (region, number) = floors.next()?;
    let dice = |stream: u8| {
        let key = [depth.to_le_bytes(), [stream; 4]];
        Dice::new(xxhash_rust::xxh3::xxh3_64_with_seed(
            key.as_flattened(),
            seed,
        ))
    };

    // The land has dice of its own, so that a change to the roster moves no wall.
    let (mut land_dice, mut muster) = (dice(0), Muster::new(region, number, dice(1)));
    let plan = &region.floor[number - 1];
    let layout = choose_rooms(plan, &mut deck, &mut land_dice)
        .and_then(|places| Layout::new(places, region.landform, &mut land_dice))
        .unwrap_or_else(|| panic!("the places of floor {depth} cannot be laid out"));
    let canvas = land::draw(&layout, region.landform, &mut land_dice);

    let mut level = Level {
        name: match region.floor.len() {
            1 => region.name.clone(),
            _ => format!("{} {number}", region.name),
        },
        about: region.about.clone(),
        map: Some(canvas.drawing()),
        palette: region.palette.clone(),
        hazard: region.hazard.clone(),
        goal: Some(Goal::Wards { count: plan.wards }),
        attacks_from: AttacksFrom::Sight,
        toughness: plan.toughness,
        tempo: plan.tempo,
        pace: plan.pace,
        spoils: region.spoils,
        markup: region.markup,
        tier: region.tier,
        spawn: muster.strays(&layout, &canvas),
        ..Level::default()
    };
    for place in &layout.places {
        furnish(&mut level, place, &mut muster);
    }
    Some(level)
}

/// The places that a floor turns out to have, unless its plan names a room that does not exist.
fn choose_rooms(plan: &'static FloorPlan, deck: &mut Deck, dice: &mut Dice) -> Option<Vec<Place>> {
    let mut places = Vec::new();
    for place in &plan.places {
        let room = deck.deal(place)?;
        if place.chance.is_none_or(|chance| dice.chance(chance)) {
            places.push(Place::new(place, room.read(), dice.chance(0.5)));
        }
    }
    Some(places)
}

/// Adds what is in a place to the level.
fn furnish(level: &mut Level, place: &Place, muster: &mut Muster) {
    match place.purpose() {
        Purpose::Start => level.hero.at = Some(place.centre),
        Purpose::Exit => level.exit = Some(place.centre),
        Purpose::Zone => level.zone.extend(muster.zone(place)),
        Purpose::Sealed => level.room.push(sealed(place, muster.waves(place))),
        Purpose::Arena => {
            level.room.push(sealed(place, vec![muster.boss(place)]));
            level.goal = Some(Goal::Boss);
        }
        Purpose::Shop | Purpose::Shrine | Purpose::Secret => {}
    }
    for (&mark, prize) in &place.room.prizes {
        let copies = place.marks(mark).into_iter();
        level.prize.extend(copies.map(|at| Prize {
            at,
            ..prize.clone()
        }));
    }
    level.sign.extend(place.room.sign.clone().map(|text| Sign {
        at: place.centre,
        text,
        ..Sign::default()
    }));
}

fn sealed(place: &Place, wave: Vec<RoomWave>) -> Room {
    Room {
        at: place.centre,
        size: place.ground().size(),
        wave,
        rewards: place.plan.rewards.clone(),
    }
}
