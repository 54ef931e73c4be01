//! The bots: that they finish what they are given, and know no more than a player would.

use std::sync::Arc;

use ironfan::bot::{Bot, Fanning, Grip, Skill};
use ironfan::content::{Catalog, ItemClass, Level, Seconds};
use ironfan::run::{Course, Difficulty, Outcome, Run, Setup};
use ironfan::sim::{Command, Place};

use crate::roster::foothills;

/// Far longer than any game here takes.
const DEADLINE: u64 = Seconds(600.0).ticks() as u64;

fn level(text: &str) -> Setup {
    let level = Level::parse(text).unwrap_or_else(|error| panic!("{error}"));
    Setup::of_level(level, 1)
}

fn expert() -> Bot {
    Bot::new(Skill::Expert, 1)
}

/// Plays until the game is over or `enough` holds. Returns the game and its commands.
fn play_until(setup: Setup, mut bot: Bot, enough: impl Fn(&Run) -> bool) -> (Run, Vec<Command>) {
    let (mut run, mut commands) = (Run::new(setup).unwrap(), Vec::new());
    while run.outcome() == Outcome::Playing && !enough(&run) {
        assert!(run.ticks() < DEADLINE, "stuck: {:?}", run.summary());
        let command = bot.command(run.world());
        run.step(command);
        commands.push(command);
    }
    (run, commands)
}

fn play(setup: Setup, bot: Bot) -> Run {
    play_until(setup, bot, |_| false).0
}

/// The first tick at which a bot acts differently in two games, within two seconds.
fn parting(bot: Bot, games: [&str; 2]) -> Option<usize> {
    let commands = |text| play_until(level(text), bot.clone(), |run| run.ticks() == 120).1;
    let [one, other] = games.map(commands);
    one.iter().zip(&other).position(|(a, b)| a != b)
}

fn at_work(run: &Run) -> Vec<&str> {
    let pieces = run.world().pack.pieces().iter();
    let at_work = pieces.filter(|piece| piece.place != Place::Loose);
    at_work.map(|piece| &*piece.id).collect()
}

#[test]
fn the_expert_wins_the_foothills_and_its_commands_replay_to_the_same_checksum() {
    let setup = Setup::new(Course::Levels(Arc::new(foothills())), 1);
    let (run, commands) = play_until(setup.clone(), expert(), |_| false);
    assert_eq!((run.outcome(), run.floor()), (Outcome::Won, 3));

    let mut replay = Run::new(setup).unwrap();
    for command in commands {
        replay.step(command);
    }
    assert_eq!(replay.summary(), run.summary());
}

#[test]
fn the_expert_climbs_the_first_floors_with_every_hero() {
    for (seed, hero) in (0..).zip(Catalog::built_in().heroes.keys()) {
        let setup = Setup {
            hero: hero.clone(),
            ..Setup::new(Course::Mountain, seed)
        };
        let (run, _) = play_until(setup, expert(), |run| run.floor() == 3);
        assert_eq!(run.floor(), 3, "{hero}");
    }
}

#[test]
fn the_novice_clears_the_first_floor_with_a_pointer_or_with_keys() {
    for (seed, grip) in (5..).zip([Grip::Pointer, Grip::Keys { lag: 0 }]) {
        let setup = Setup {
            difficulty: Difficulty::Easy,
            ..Setup::new(Course::Mountain, seed)
        };
        let bot = Bot::new(Skill::Novice, seed).grip(grip);
        let (run, _) = play_until(setup, bot, |run| run.floor() == 2);
        assert_eq!(run.floor(), 2, "{grip:?}");
    }
}

#[test]
fn the_expert_clears_the_first_stage_of_the_arcade() {
    let (run, _) = play_until(Setup::new(Course::Arcade, 1), expert(), |run| {
        run.floor() == 2
    });
    assert_eq!(run.floor(), 2);
}

#[test]
fn a_bot_gives_up_a_ward_that_it_cannot_break_and_goes_to_another() {
    // It hurts the nearer zone's dwellers for ever, and never kills one.
    let setup = level(
        "size = [160, 44]
        goal = { kind = 'wards', count = 1 }
        hero.at = [50, 22]
        enemies = { rock = { hp = 1e6 }, reed = { hp = 1 } }
        zone = [
            { enemy = 'rock', at = [30, 22], ward = 1 },
            { enemy = 'reed', at = [85, 22], ward = 1 },
        ]",
    );
    assert_eq!(play(setup, expert()).outcome(), Outcome::Won);
}

#[test]
fn the_same_seed_plays_the_same_game_and_another_does_not() {
    let commands = |seed| {
        let (setup, bot) = (
            Setup::new(Course::Mountain, 3),
            Bot::new(Skill::Novice, seed),
        );
        play_until(setup, bot, |run| run.ticks() == 900).1
    };
    assert_eq!(commands(1), commands(1));
    assert_ne!(commands(1), commands(2));
}

#[test]
fn the_novice_takes_a_quarter_of_a_second_to_notice_an_enemy() {
    let foe = "spawn = [{ enemy = 'post', at = [50, 22], after = 1 }]\n[enemies.post]";
    let noticed = parting(Bot::new(Skill::Novice, 1), ["", foe]).unwrap();
    assert!((60 + 15..60 + 15 + 8).contains(&noticed), "{noticed}");
}

#[test]
fn what_is_off_the_screen_changes_nothing() {
    let field = "size = [600, 30]\nhero = { at = [10, 15] }\n";
    let furnished = |x: u32| {
        format!(
            "{field}prize = [{{ at = [{x}, 3], coins = 5 }}]
            spawn = [{{ enemy = 'post', at = [{x}, 27] }}]
            [enemies.post]"
        )
    };
    assert_eq!(parting(expert(), [field, &furnished(120)]), None);
    assert!(parting(expert(), [field, &furnished(40)]).is_some());
}

#[test]
fn the_expert_kills_with_every_fan_and_every_weapon() {
    for (id, item) in &Catalog::built_in().items {
        let fanning = match item.class() {
            ItemClass::Fan => Fanning::Timed,
            ItemClass::Weapon => Fanning::Unused,
            _ => continue,
        };
        let other = if fanning == Fanning::Timed {
            "ranged"
        } else {
            "fan"
        };
        let setup = level(&format!(
            "goal = {{ kind = 'clear' }}
            hero = {{ items = ['prized'] }}
            spawn = [{{ enemy = 'post', at = [10, 10] }}]
            items.prized = {{ like = '{id}', price = 9000 }}
            enemies.post = {{ move = {{ kind = 'rush' }}, guard = {{ {other} = 0 }} }}"
        ));
        let run = play(setup, expert().fanning(fanning));
        assert_eq!(run.outcome(), Outcome::Won, "{id}");
        assert!(at_work(&run).contains(&"prized"), "{id}");
    }
}

#[test]
fn the_expert_gets_behind_a_shield() {
    let setup = level(
        "goal = { kind = 'clear' }
        spawn = [{ enemy = 'guard', at = [40, 8] }]
        enemies.guard = { face = 'hero', turn = 60, guard = { shield = 180 } }",
    );
    assert!(play(setup, expert()).ticks() < 600);
}

#[test]
fn the_expert_beats_with_its_own_shots_what_nothing_else_hurts() {
    let setup = level(
        "goal = { kind = 'clear' }
        spawn = [{ enemy = 'mirror', at = [40, 8] }]
        enemies.mirror = { attack = { kind = 'target' }, guard = { fan = 0, ranged = 0 } }",
    );
    let tally = play(setup, expert()).world().hero.tally;
    assert_eq!((tally.kills, tally.turned, tally.hits), (1, 4, 0));
}

#[test]
fn the_expert_breaks_a_cracked_wall_buys_bargains_and_sets_a_gem() {
    let wall = format!("{}%{}\n", ".".repeat(30), ".".repeat(40));
    let setup = level(&format!(
        "map = '''\n{}'''
        hero = {{ at = [5, 10], coins = 100 }}
        exit = [68, 18]
        prize = [
            {{ at = [36, 3], item = 'garnet', stand = 'shop', price = 60 }},
            {{ at = [50, 3], item = 'bears-arm', stand = 'shrine', blood = 1 }},
            {{ at = [50, 17], item = 'long-shadow', stand = 'shrine', blood = 4 }},
        ]",
        wall.repeat(10)
    ));
    let run = play(setup, expert());
    let has = |id| at_work(&run).contains(&id);
    assert_eq!(
        ["garnet", "bears-arm", "long-shadow"].map(has),
        [true, true, false]
    );
    assert_eq!((run.outcome(), run.world().max_hp()), (Outcome::Won, 5));
}

#[test]
fn a_bot_breaks_into_a_secret_room_without_knowing_what_it_holds() {
    let row = format!("{}%{}\n", ".".repeat(30), ".".repeat(12));
    let empty = format!("map = '''\n{}'''\nhero.at = [10, 10]\n", row.repeat(10));
    let rich = format!("{empty}prize = [{{ at = [40, 18], coins = 5 }}]");
    let is_breached = |run: &Run| run.world().tiles.revision() > 0;
    let [one, other] = [&empty, &rich].map(|it| play_until(level(it), expert(), is_breached).1);
    assert_eq!(one, other);

    let (run, _) = play_until(level(&rich), expert(), |run| run.world().loot.is_empty());
    assert!(run.ticks() < 300);
}

#[test]
fn the_way_on_is_the_nearest_ward_and_then_the_exit() {
    let setup = level(
        "size = [300, 40]
        hero = { at = [150, 20] }
        goal = { kind = 'wards', count = 1 }
        exit = [290, 20]
        zone = [{ enemy = 'post', at = [40, 20], ward = 1 }, { enemy = 'post', at = [230, 20], ward = 1 }]
        [enemies.post]",
    );
    let way_on = |run: &Run| run.world().way_on().map(|at| at.x);
    assert_eq!(way_on(&Run::new(setup.clone()).unwrap()), Some(230.0));
    let (run, _) = play_until(setup, expert(), |run| run.world().exit_open());
    assert_eq!(way_on(&run), Some(290.0));
}

#[test]
fn a_swing_by_key_breaks_a_cracked_wall_although_an_enemy_is_in_sight_behind_the_hero() {
    let wall = format!("{}%{}\n", ".".repeat(40), ".".repeat(20));
    let setup = level(&format!(
        "map = '''\n{}'''
        hero = {{ at = [30, 10] }}
        exit = [55, 10]
        zone = [{{ enemy = 'post', at = [14, 10], spawn_radius = 2, roam_radius = 2 }}]
        [enemies.post]",
        wall.repeat(10)
    ));
    let run = play(setup, expert().grip(Grip::Keys { lag: 0 }));
    assert!(run.ticks() < 300);
}
