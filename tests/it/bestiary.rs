//! What the player meets goes into the bestiary, and a boss opens its drill.

use crossterm::event::KeyCode;
use ironfan::app::{Answer, Encounters, Errand, Notice, Opening, Profile, Request, Seeding};
use ironfan::content::{Catalog, built_in_files};
use ironfan::run::{Course, Setup};

use crate::flow::FIELD;
use crate::screens::on_floor;
use crate::seat::Seat;

/// Leaves the game for the title, and answers as the store would, with what the game had it keep.
fn leave(seat: &mut Seat) {
    seat.keys("\x1b");
    seat.press(KeyCode::Char('t'));
    let mut profile = Profile::default();
    for request in seat.requests.drain(..) {
        if let Request::Store(Errand::Keep(update)) = request {
            profile.bestiary.extend(update.encounters);
        }
    }
    seat.notice(Notice::Stored(Answer::Profile(profile.into())));
}

#[test]
fn each_boss_met_in_the_arcade_gets_its_entry_and_its_drill() {
    let mut bosses = Vec::new();
    for number in 1..=built_in_files("arcade").count() as u32 {
        let stage = Setup::new(Course::Arcade, 1).floor(number).unwrap();
        let mut run = on_floor(Setup::of_level(stage, 1), "arcade", number);
        run.world_mut().rules.unhurtable = true;
        let kinds = &run.world().level.enemies;
        let Some((id, kind)) = kinds.iter().find(|(_, kind)| kind.is_boss()) else {
            continue;
        };
        let (id, name) = (id.clone(), kind.name.clone().unwrap());

        let mut seat = Seat::at_title();
        seat.resize(80, 40);
        seat.press(KeyCode::Char('p'));
        assert!(!seat.shows(&name));
        seat.app.play(run, Seeding::Fresh, None);
        // The hero stays at the foot of the screen, too far off to have the boss in sight.
        let has_come = |seat: &Seat| {
            let mut enemies = seat.world().living();
            enemies.any(|enemy| enemy.is_boss() && enemy.at.y > 2.0)
        };
        while !has_come(&seat) {
            assert!(
                seat.now.as_secs() < 60,
                "{name} never came:\n{}",
                seat.text()
            );
            seat.wait(500);
        }
        seat.wait(500);
        leave(&mut seat);

        seat.press(KeyCode::Char('b'));
        assert!(seat.shows(&name), "{}", seat.text());
        seat.press(KeyCode::Esc);
        seat.press(KeyCode::Char('p'));
        seat.click(name.trim_start_matches("The "));
        seat.press(KeyCode::Enter);
        assert!(matches!(seat.run().setup().course, Course::Drill(_)));
        assert!(seat.world().level.enemies.contains_key(&id));
        bosses.push(id);
    }
    for id in ["treasure-ship", "great-kite"] {
        assert!(bosses.contains(&id.into()), "{bosses:?}");
    }
}

#[test]
fn an_elite_counts_as_one_of_its_kind() {
    let spawn = "spawn = [{ enemy = 'lantern', elite = 'shielded', at = [50, 22] }]";
    let mut seat = Seat::in_level(&format!("{FIELD}{spawn}"));
    seat.wait(500);
    leave(&mut seat);
    seat.press(KeyCode::Char('b'));
    assert!(seat.shows("Bestiary: 1 of"), "{}", seat.text());
}

#[test]
fn every_entry_is_whole_on_the_usual_screen() {
    let kinds = &Catalog::built_in().enemies;
    let record = Encounters {
        kills: 3,
        deaths: 2,
    };
    let mut opening = Opening::default();
    opening.profile.bestiary = kinds.keys().map(|id| (id.clone(), record)).collect();
    let mut seat = Seat::new(opening);
    seat.press(KeyCode::Char('b'));
    for _ in kinds {
        let text = seat.text();
        for part in ["Slain 3", "Slew you 2", "Attacks: "] {
            assert!(text.contains(part), "{text}");
        }
        assert!(!text.contains("not met"));
        seat.press(KeyCode::Down);
    }
}
