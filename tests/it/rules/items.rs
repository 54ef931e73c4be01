//! Every item of the catalog, each shown to change a fight in the way that it is for.
//!
//! A trial is played twice, with the item and with a plain stand-in, so tuning a number leaves
//! these tests true. What each stat and effect adds up to exactly is tested with the pack.

use ironfan::content::{Catalog, Form, Id, Item, Trigger};
use ironfan::sim::{Command, Event, Find, Source};

use super::stage::*;

/// Enemies round a hero at [100, 100], and what the hero does among them.
#[derive(Clone, Copy)]
struct Trial {
    name: &'static str,
    level: &'static str,
    script: fn(&mut Stage),
}

const KINDS: &str = "
    items.plain-fan = { kind = 'fan', sockets = 1 }
    items.plain-darts = { kind = 'weapon', sockets = 1, every = 0.4 }
    [enemies]
    post = { hp = 1000 }
    sack = { hp = 1000, move.kind = 'rush', speed = 0 }
    gnat = { hp = 0.5, coins = 2, drop_chance = 0.3, drop = 'plain-darts' }
    twig = { hp = 11 }
    runner = { hp = 1000, speed = 2, move.kind = 'pass' }
    archer = { hp = 1000, attack = { kind = 'angle', count = 12, arc = 12, every = 1 } }
    cannon = { hp = 1000, attack = { kind = 'front', heavy = true, every = 1 } }";

macro_rules! trials {
    ($($name:ident: $level:literal, $script:expr;)*) => {
        $(const $name: Trial = Trial { name: stringify!($name), level: $level, script: $script };)*
    };
}

fn swing(stage: &mut Stage) {
    stage.play(aimed(SWING, 0.0), 400);
}

fn shoot(stage: &mut Stage) {
    for _ in 0..5 {
        stage
            .play(aimed(FIRE, 0.0), 75)
            .play(aimed(Command::default(), 0.0), 5);
    }
}

fn parry(stage: &mut Stage) {
    for _ in 0..600 {
        let near = stage
            .shots
            .threats()
            .any(|shot| shot.at.distance(stage.hero.at) < 5.0);
        stage.tap(if near {
            aimed(SWING, 0.0)
        } else {
            Command::default()
        });
    }
}

/// Dashes through each volley, and then walks back.
fn dodge(stage: &mut Stage) {
    for _ in 0..4 {
        stage.until(|stage| {
            stage
                .shots
                .threats()
                .any(|shot| (101.0..103.0).contains(&shot.at.x))
        });
        stage.play(walking(DASH, 1.0, 0.0), 14).wait(15).hero.at = [100.0, 100.0].into();
    }
}

fn idle(stage: &mut Stage) {
    stage.wait(300);
}

fn gales(stage: &mut Stage) {
    for _ in 0..2 {
        stage.hero.gale = 40.0;
        stage.tap(GALE).wait(1);
    }
}

trials! {
    CUT: "spawn = [{ enemy = 'post', at = [105, 100] }]", swing;
    CUT_FAR: "spawn = [{ enemy = 'post', at = [110.5, 100] }]", swing;
    CUT_SIDE: "spawn = [{ enemy = 'post', at = [100, 106] }]", swing;
    CUT_BEHIND: "spawn = [{ enemy = 'post', at = [95, 100] }]", swing;
    CUT_PAIR: "spawn = [{ enemy = 'post', at = [108, 100], count = 2, spacing = [4, 0] }]", swing;
    CUT_SACK: "spawn = [{ enemy = 'sack', at = [108, 100] }]", swing;
    CUT_RUNNER: "spawn = [{ enemy = 'runner', at = [103, 96] }]", swing;
    CUT_GNATS: "spawn = [{ enemy = 'gnat', at = [105, 100], count = 40 }, { enemy = 'post', at = [112, 100] }]", swing;
    CUT_TWIG: "spawn = [{ enemy = 'twig', at = [105, 100] }, { enemy = 'post', at = [113, 100] }]", swing;
    CUT_CHAIN: "spawn = [{ enemy = 'gnat', at = [105, 100], count = 5 }, { enemy = 'post', at = [105, 100] }]", swing;
    CUT_DYING: "spawn = [{ enemy = 'post', at = [105, 100] }]", |stage| { stage.hero.hp = 1; swing(stage) };
    CUT_HALE: "spawn = [{ enemy = 'post', at = [110.5, 100] }]", |stage| { stage.hero.hp = 6; swing(stage) };
    CUT_CHARGED: "spawn = [{ enemy = 'post', at = [105, 100] }]", |stage| { stage.hero.gale = 40.0; swing(stage) };
    CUT_EMPTY: "spawn = [{ enemy = 'post', at = [105, 100] }]", |stage| { stage.hero.ammo = 0.0; stage.wait(1).tap(SWING); };
    SHOOT: "spawn = [{ enemy = 'post', at = [112, 100] }]", shoot;
    SHOOT_ONCE: "spawn = [{ enemy = 'post', at = [106, 100] }]", |stage| { stage.play(aimed(FIRE, 0.0), 3).wait(200); };
    SHOOT_FAST: "spawn = [{ enemy = 'post', at = [112, 100] }]", |stage| { stage.play(FIRE, 60).wait(30); };
    SHOOT_ROW: "spawn = [{ enemy = 'post', at = [110, 100], count = 5, spacing = [3, 0] }]", shoot;
    SHOOT_WIDE: "spawn = [{ enemy = 'post', at = [115, 110] }]", shoot;
    SHOOT_BACK: "spawn = [{ enemy = 'post', at = [120, 100] }]", |stage| { stage.hero.at.x = 127.0; shoot(stage) };
    TRAP: "spawn = [{ enemy = 'runner', at = [100, 92] }]", |stage| { stage.tap(aimed(FIRE, 0.0)).wait(300); };
    PARRY: "spawn = [{ enemy = 'archer', at = [120, 100], facing = 180 }]", parry;
    PARRY_HEAVY: "spawn = [{ enemy = 'cannon', at = [120, 100], facing = 180 }]", parry;
    PARRY_PAIR: "spawn = [{ enemy = 'archer', at = [120, 100], facing = 180 }, { enemy = 'post', at = [125, 100] }]", parry;
    PARRY_CLOSE: "spawn = [{ enemy = 'archer', at = [108, 100], facing = 180 }]", swing;
    DODGE: "spawn = [{ enemy = 'cannon', at = [130, 100], facing = 180 }]", dodge;
    DASH_PAST: "spawn = [{ enemy = 'runner', at = [108, 99] }]", |stage| { stage.tap(walking(DASH, 1.0, 0.0)).wait(60); };
    DASH_AND_CUT: "spawn = [{ enemy = 'post', at = [115, 100] }]", |stage| { stage.tap(walking(DASH, 1.0, 0.0)).wait(12).tap(SWING); };
    DASH_ABOUT: "", |stage| { stage.play(DASH, 300); };
    STROLL: "", |stage| { stage.play(walk(-1.0, 0.0), 60); };
    SUFFER: "spawn = [{ enemy = 'cannon', at = [110, 100], facing = 180 }]", |stage| { stage.wait(250); };
    BYSTANDER: "spawn = [{ enemy = 'runner', at = [104, 96] }]", idle;
    LONG_FIGHT: "spawn = [{ enemy = 'post', at = [110, 100] }]", |stage| { stage.wait(6000); };
    TWO_ROOMS: "room = [{ at = [100, 100], rewards = [] }, { at = [100, 100], rewards = [] }]", idle;
    CHARGED_ROOMS: "room = [{ at = [100, 100], rewards = [] }, { at = [100, 100], rewards = [] }, { at = [100, 100], rewards = [] }]", |stage| { stage.hero.gale = 40.0; idle(stage) };
    GALES: "spawn = [{ enemy = 'post', at = [110, 100] }]", gales;
    SHOP: "prize = [{ at = [100, 100], item = 'plain-darts', stand = 'shop' }]", |stage| {
        stage.hero.coins = 100;
        stage.tap(act(ironfan::sim::Action::Use));
    };
    CUT_GNAT: "spawn = [{ enemy = 'gnat', at = [105, 100] }]", swing;
    SUFFER_OFTEN: "spawn = [{ enemy = 'cannon', at = [104, 100], facing = 180 }]", |stage| { stage.wait(220); };
    PARRY_ONCE: "spawn = [{ enemy = 'archer', at = [108, 100], facing = 180 }]", |stage| { stage.wait(60).tap(SWING); };
    NOTHING: "", idle;
}

type Measure = fn(&Stage) -> f32;

fn dealt(stage: &Stage, by: impl Fn(Source) -> bool) -> f32 {
    let damage = |(_, event): &(u64, Event)| match *event {
        Event::Hit { damage, source, .. } if by(source) => damage,
        _ => 0.0,
    };
    stage.log.iter().map(damage).sum()
}

const DAMAGE: Measure = |stage| dealt(stage, |_| true);
const TURNED_DAMAGE: Measure = |stage| dealt(stage, |source| source == Source::Turned);
const PERK_DAMAGE: Measure = |stage| dealt(stage, |source| source == Source::Perk);
const LAST_ENEMY_HURT: Measure = |stage| {
    stage
        .enemies
        .last()
        .map_or(0.0, |last| last.max_hp - last.hp)
};
const HITS: Measure = |stage| stage.count(|event| matches!(event, Event::Hit { .. })) as f32;
const TURNED_HITS: Measure = |stage| {
    stage.count(|e| {
        matches!(
            e,
            Event::Hit {
                source: Source::Turned,
                ..
            }
        )
    }) as f32
};
const SWINGS: Measure = |stage| stage.count(|event| *event == Event::Swung) as f32;
const DASHES: Measure = |stage| stage.count(|event| *event == Event::Dashed) as f32;
const BROKEN: Measure = |stage| stage.count(|event| matches!(event, Event::Broke { .. })) as f32;
const SENT_BACK: Measure = |stage| stage.hero.tally.turned as f32;
const PUSHED: Measure = |stage| stage.foe().at.x;
const HELD_UP: Measure = |stage| -stage.foe().at.y;
const COVERED: Measure = |stage| stage.hero.at.distance([100.0, 100.0].into());
const HEALTH: Measure = |stage| stage.hero.hp as f32;
const HEARTS: Measure = |stage| stage.max_hp() as f32;
const BARRIER: Measure = |stage| stage.hero.barrier.into();
const AMMO: Measure = |stage| stage.hero.ammo;
const CHARGE: Measure = |stage| stage.hero.gale;
const COINS: Measure = |stage| stage.hero.coins as f32;
const LIVES: Measure = |stage| stage.hero.lives as f32;
const BOMBS: Measure = |stage| stage.hero.bombs as f32;
const SCORE: Measure = |stage| stage.hero.tally.score as f32;
const DROPS: Measure = |stage| (stage.loot.len() + stage.pack.pieces().len()) as f32;

/// An item, the trial that shows it, and what it raises there.
#[rustfmt::skip]
const PROOFS: &[(&str, Trial, Measure)] = &[
    ("silk-fan", CUT_SIDE, DAMAGE), ("generals-fan", PARRY_HEAVY, SENT_BACK), ("needle-fan", CUT_FAR, DAMAGE),
    ("twin-fans", CUT, SWINGS), ("parasol", CUT_BEHIND, DAMAGE), ("sutra-fan", PARRY, SENT_BACK),

    ("darts", SHOOT_FAST, HITS), ("horn-bow", SHOOT_ROW, LAST_ENEMY_HURT), ("beans", SHOOT_ONCE, HITS),
    ("prayer-slips", SHOOT_WIDE, DAMAGE), ("moon-blade", SHOOT_ROW, LAST_ENEMY_HURT), ("caltrops", TRAP, DAMAGE),
    ("marbles", SHOOT_BACK, DAMAGE), ("repeater", SHOOT_FAST, HITS), ("fire-lance", SHOOT, PERK_DAMAGE),
    ("great-bow", SHOOT_ROW, LAST_ENEMY_HURT), ("hand-bell", SHOOT_BACK, DAMAGE),

    ("ember", CUT, PERK_DAMAGE), ("rime", CUT_RUNNER, HELD_UP), ("thunderstone", CUT_PAIR, LAST_ENEMY_HURT),
    ("jade-needle", PARRY_PAIR, LAST_ENEMY_HURT), ("prism", PARRY_CLOSE, TURNED_HITS), ("lodestone", SHOOT_WIDE, DAMAGE),
    ("river-pebble", SHOOT_BACK, DAMAGE), ("saltpetre", PARRY, PERK_DAMAGE), ("garnet", CUT_EMPTY, DAMAGE),
    ("quicksilver", CUT, SWINGS), ("bloodstone", CUT_GNATS, HEALTH), ("tigers-eye", CUT, DAMAGE),
    ("tide-pearl", CUT_SACK, PUSHED), ("geode", CUT_GNATS, LAST_ENEMY_HURT), ("amber", CUT_RUNNER, HELD_UP),
    ("gold-nugget", CUT_GNATS, COINS), ("moonstone", CUT_FAR, DAMAGE), ("cloud-opal", CUT, CHARGE),

    ("split-mirror", PARRY_CLOSE, TURNED_HITS), ("wide-sleeves", PARRY, SENT_BACK), ("bronze-mirror", PARRY_HEAVY, SENT_BACK),
    ("karma-beads", PARRY, TURNED_DAMAGE), ("wind-chime", PARRY, BROKEN), ("dancers-ribbon", PARRY_CLOSE, SWINGS),
    ("cut-air", CUT_FAR, DAMAGE), ("bladed-sandals", DASH_PAST, DAMAGE), ("thunder-clogs", DASH_PAST, DAMAGE),
    ("fox-tail", DODGE, DASHES), ("heron-feather", DASH_PAST, COVERED), ("hares-foot", DASH_ABOUT, DASHES),
    ("night-sash", DASH_AND_CUT, DAMAGE), ("smoke-pellet", DASH_PAST, HELD_UP), ("paper-kite", DODGE, CHARGE),
    ("whetstone", SHOOT_ROW, LAST_ENEMY_HURT), ("thumb-ring", SHOOT, DAMAGE), ("deep-quiver", TWO_ROOMS, AMMO),
    ("fletchers-knife", CUT_EMPTY, AMMO), ("empty-bowl", CUT_EMPTY, DAMAGE), ("crows-beak", CUT_GNAT, AMMO),
    ("demon-mask", CUT_DYING, DAMAGE), ("white-crane", CUT_HALE, DAMAGE), ("cracked-cup", CUT, DAMAGE),
    ("chestnut-burr", SUFFER, DAMAGE), ("stone-guardian", TWO_ROOMS, BARRIER), ("tea-whisk", NOTHING, HEALTH),
    ("turtle-shell", NOTHING, HEARTS), ("incense", SUFFER_OFTEN, HEALTH), ("pinwheel", PARRY_ONCE, CHARGE),
    ("storm-drum", GALES, DAMAGE), ("bottled-wind", CUT_CHARGED, DAMAGE), ("spring-rain", CHARGED_ROOMS, HEALTH),
    ("dry-grass", CUT_TWIG, LAST_ENEMY_HURT), ("ice-pick", CUT_PAIR, LAST_ENEMY_HURT), ("snow-veil", BYSTANDER, HELD_UP),
    ("firefly-cage", BYSTANDER, DAMAGE), ("funeral-rocket", CUT_GNATS, LAST_ENEMY_HURT), ("war-drum", CUT_CHAIN, SWINGS),
    ("beckoning-cat", CUT_GNATS, COINS), ("merchants-seal", SHOP, COINS), ("string-of-cash", CUT_GNATS, LAST_ENEMY_HURT),
    ("fortune-slip", CUT_GNATS, DROPS),

    ("bears-arm", CUT, DAMAGE), ("long-shadow", CUT_FAR, DAMAGE), ("phoenix-ash", NOTHING, LIVES),
    ("stone-skin", LONG_FIGHT, BARRIER), ("storm-heart", GALES, DAMAGE), ("second-hand", SHOOT_ONCE, HITS),
    ("buried-hoard", NOTHING, COINS), ("deers-legs", STROLL, COVERED), ("fox-step", DASH_AND_CUT, DAMAGE),
    ("mountain-stance", CUT, SWINGS), ("ginseng", NOTHING, HEARTS), ("tempering", CUT, DAMAGE),

    ("heart", NOTHING, HEALTH), ("ammo", NOTHING, AMMO), ("wind", NOTHING, CHARGE), ("paper-ward", NOTHING, BARRIER),

    ("endless-quiver", BYSTANDER, AMMO), ("power-up", CUT, DAMAGE), ("spread-up", SHOOT_ONCE, HITS),
    ("reach-up", PARRY, SENT_BACK), ("bomb", NOTHING, BOMBS), ("extra-life", NOTHING, LIVES), ("jackpot", NOTHING, SCORE),
];

/// Plays a trial with a hero who is hurt, is short of ammunition, and has `items` at work.
fn play(items: &str, trial: Trial) -> Stage {
    let mut before = Stage::new("");
    (before.hero.hp, before.hero.ammo) = (4, 8.0);
    // A gem goes to the first hand that has a socket, so a trial of shooting has none in the fan.
    let fan = if trial.name.starts_with("SHOOT") {
        ""
    } else {
        "'plain-fan',"
    };
    let hero = format!("hero = {{ at = [100, 100], items = [{fan} 'plain-darts', {items}] }}");
    let level = format!("size = [132, 200]\n{hero}\n{}\n{KINDS}", trial.level);
    let mut stage = Stage::entered(&level, 1, before.traveller());
    (trial.script)(&mut stage);
    stage
}

#[test]
fn each_item_changes_a_fight_in_its_own_way() {
    let idle: Vec<_> = PROOFS
        .iter()
        .map(|&(id, trial, measure)| {
            (
                id,
                measure(&play("", trial)),
                measure(&play(&format!("{id:?}"), trial)),
            )
        })
        .filter(|(_, without, with)| with <= without)
        .collect();
    assert!(idle.is_empty(), "item, without it, with it: {idle:?}");
}

/// The items that an item becomes in turn as it lies, if it is such a pickup.
fn cycle_of(item: &Item) -> &[Id] {
    match &item.form {
        Form::Pickup(pickup) => &pickup.cycle,
        _ => &[],
    }
}

#[test]
fn each_cycling_pickup_shows_all_of_its_kinds() {
    let items = Catalog::built_in().items.iter();
    let bags: Vec<_> = items
        .filter(|(_, item)| !cycle_of(item).is_empty())
        .collect();
    assert!(!bags.is_empty());
    for (id, bag) in bags {
        let mut stage = Stage::new(&format!("prize = [{{ at = [5, 5], item = '{id}' }}]"));
        for kind in cycle_of(bag) {
            let wanted = Find::Item(stage.level.items.get_index_of(kind).unwrap());
            stage.until(|stage| stage.showing(&stage.loot[0]) == wanted);
        }
    }
}

#[test]
fn every_item_has_a_proof_and_a_description() {
    // The first fan is the plain one, which the rules of the fan are tested with.
    let plain = Form::Fan(Default::default());
    let items = Catalog::built_in()
        .items
        .iter()
        .filter(|(_, item)| item.form != plain && cycle_of(item).is_empty());
    let unproven: Vec<_> = items
        .filter(|(id, item)| {
            item.describe().is_empty() || !PROOFS.iter().any(|proof| proof.0 == &***id)
        })
        .map(|(id, _)| id)
        .collect();
    assert!(unproven.is_empty(), "{unproven:?}");
}

#[test]
fn no_item_gives_a_lasting_gain_for_a_deed_that_can_be_done_for_ever() {
    use Trigger::*;
    for (id, item) in &Catalog::built_in().items {
        for perk in item.perks.iter().filter(|perk| perk.effect.lasts()) {
            assert!(matches!(perk.on, Pickup | Kill | Clear | Floor), "{id}");
        }
    }
}
