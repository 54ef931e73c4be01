//! The lab: its hold on time, and its watch on the file.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ironfan::app::{Lab, Program, Settings};
use ironfan::bot::Skill;
use ironfan::check;
use ironfan::run::{Outcome, Run, Setup};
use ironfan::view::{self, Look};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::loaded;

const LEVEL: &str = "
hero = { at = [40, 30], hp = 1 }
[enemies.a]
hp = 900
phases = [
  { patterns = [{ attack = { kind = 'target', every = 1, speed = 30 } }] },
  { at = 0.3, patterns = [{ attack = { kind = 'orbit', count = 9 } }] },
]
[[spawn]]
enemy = 'a'
at = [40, 10]";

struct Bench {
    lab: Lab,
    now: Duration,
}

impl Bench {
    fn new(bot: Option<Skill>) -> Self {
        let run = Run::new(Setup::of_level(loaded(LEVEL), 0)).unwrap();
        let lab = Lab::new(run, bot, &Settings::default(), Look::default());
        let now = Duration::ZERO;
        Self { lab, now }
    }

    /// Presses keys. `<` stands for Backspace.
    fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = if key == '<' {
                KeyCode::Backspace
            } else {
                KeyCode::Char(key)
            };
            self.lab.event(&Event::Key(code.into()), self.now);
        }
    }

    /// Lets real time pass, and returns how many ticks that played.
    fn wait(&mut self, millis: u64) -> u64 {
        let before = self.lab.run().ticks();
        for _ in 0..millis {
            self.lab.advance(self.now);
            self.now += Duration::from_millis(1);
        }
        self.lab.run().ticks() - before
    }

    fn moment(&self) -> (u64, u64) {
        (self.lab.run().ticks(), self.lab.run().checksum())
    }

    fn screen(&mut self) -> String {
        self.screen_of(80, 24)
    }

    fn screen_of(&mut self, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.lab.draw(&mut buffer);
        view::symbols(&buffer) + &view::colours(&buffer)
    }
}

#[test]
fn its_screens_are_as_they_were_and_are_drawn_at_any_size() {
    let mut bench = Bench::new(None);
    bench.wait(1_300);
    let mut look_at = |name: &str, keys: &str, file: Option<&str>| {
        bench.press(keys);
        file.inspect(|file| bench.lab.reload(check::load(file)));
        for (width, height) in [(80, 24), (152, 42)] {
            let screen = bench.screen_of(width, height);
            insta::assert_snapshot!(format!("{name}_{width}x{height}"), screen);
        }
        for (width, height) in [(0, 0), (1, 1), (90, 0), (79, 22), (80, 22), (251, 61)] {
            bench.screen_of(width, height);
        }
    };
    look_at("overlays", "0", None);
    look_at("mistakes", "0", Some("nmae = 'a'\ntempo = 0"));
    look_at("keys", "?", Some(LEVEL));

    bench
        .lab
        .wait_for_mending(check::load("nmae = 'a'").unwrap_err());
    insta::assert_snapshot!("waiting", bench.screen());
    assert_eq!((bench.wait(100), bench.lab.wake_at()), (0, None));
}

#[test]
fn too_small_a_window_pauses_it() {
    let mut bench = Bench::new(None);
    bench.lab.event(&Event::Resize(79, 24), bench.now);
    assert_eq!(bench.wait(100), 0);
}

#[test]
fn time_can_be_slowed_stopped_and_stepped() {
    let mut bench = Bench::new(None);
    assert_eq!(bench.wait(990), 60);
    bench.press("[[");
    assert_eq!(bench.wait(990), 15);
    bench.press("p");
    assert_eq!((bench.wait(990), bench.lab.wake_at()), (0, None));
    bench.press("...");
    assert_eq!(bench.moment().0, 78);
    bench.press("]]]p");
    assert_eq!(bench.wait(995), 120);
}

#[test]
fn rewinding_comes_back_to_exactly_what_was() {
    let mut bench = Bench::new(Some(Skill::Novice));
    let mut moments = vec![bench.moment()];
    for tick in 0..300 {
        bench.press(if tick == 200 { "t." } else { "." });
        moments.push(bench.moment());
    }
    for (keys, tick) in [(",", 299), ("<", 269), ("<<<", 179), ("<<,", 118)] {
        bench.press(keys);
        assert_eq!(bench.moment(), moments[tick]);
    }
    bench.press("<<<<<<");
    assert_eq!(bench.moment(), moments[0]);
}

#[test]
fn the_hero_is_unhurtable_until_asked_and_a_death_can_be_taken_back() {
    let mut bench = Bench::new(None);
    bench.wait(4_000);
    assert_eq!(bench.lab.run().outcome(), Outcome::Playing);
    bench.press("i");
    bench.wait(4_000);
    assert_eq!(bench.lab.run().outcome(), Outcome::Died);
    bench.press(",");
    assert_eq!(bench.lab.run().outcome(), Outcome::Playing);
    bench.press("r");
    assert_eq!(bench.moment().0, 0);
}

#[test]
fn a_boss_can_be_taken_to_its_next_phase() {
    let mut bench = Bench::new(None);
    bench.press("t.");
    assert_eq!(bench.lab.run().world().enemies[0].phase(), Some(1));
}

#[test]
fn each_overlay_changes_the_picture() {
    let mut bench = Bench::new(None);
    let more = "\n[[spawn]]\nenemy = 'b'\nat = [9, 9]\n[enemies.b]\nmove = 'patrol'
                [[zone]]\nenemy = 'b'\nat = [60, 22]";
    bench.lab.reload(check::load(LEVEL.to_owned() + more));
    bench.press("..");
    let plain = bench.screen();
    for key in ["1", "2", "3", "4", "5", "6", "0"] {
        bench.press(key);
        assert_ne!(bench.screen(), plain, "{key}");
        bench.press(key);
        assert_eq!(bench.screen(), plain, "{key}");
    }
}

#[test]
fn a_broken_edit_is_shown_over_the_last_good_version_until_it_is_mended() {
    let mut bench = Bench::new(None);
    bench.wait(500);
    bench
        .lab
        .reload(check::load(LEVEL.replace("every", "evry")));
    assert!(bench.screen().contains("did you mean `every`?"));
    assert_eq!(bench.wait(500), 30);
    bench.lab.reload(check::load(LEVEL));
    assert!(!bench.screen().contains("evry"));
    assert_eq!(bench.moment().0, 0);
}

#[test]
fn an_edit_while_paused_shows_in_the_same_moment() {
    let mut bench = Bench::new(None);
    bench.press("d");
    bench.wait(1_200);
    bench.press("p");
    let (tick, hero) = (bench.moment().0, bench.lab.run().world().hero.at);
    bench
        .lab
        .reload(check::load(LEVEL.replace("speed = 30", "speed = 5")));
    let world = bench.lab.run().world();
    assert!(hero.x > 40.0);
    assert_eq!((world.tick, world.hero.at), (tick, hero));
    assert_eq!(
        world
            .shots
            .threats()
            .map(|shot| shot.speed)
            .collect::<Vec<_>>(),
        [5.0]
    );
}

#[cfg(unix)]
#[test]
fn the_lab_follows_its_file_however_it_is_saved() {
    use std::fs;

    let folder = tempfile::TempDir::new().unwrap();
    let [file, draft] = ["level.toml", "level.toml~"].map(|name| folder.path().join(name));
    let signed = |text: &str| format!("sign = [{{ at = [40, 22], text = '{text}' }}]");
    fs::write(&file, signed("First")).unwrap();
    let mut pty = crate::pty::Launch::ironfan(&["lab", file.to_str().unwrap()]).start();
    pty.wait_for("First");

    fs::write(&file, signed("Again")).unwrap();
    pty.wait_for("Again");
    for text in ["Renamed", "Twice"] {
        fs::write(&draft, signed(text)).unwrap();
        fs::rename(&draft, &file).unwrap();
        pty.wait_for(text);
    }
    fs::remove_file(&file).unwrap();
    pty.wait_for("cannot read the file");
    fs::write(&file, "nmae = 1").unwrap();
    pty.wait_for("did you mean `name`?");
    fs::write(&file, signed("Mended")).unwrap();
    pty.wait_for("Mended");

    pty.send("\x03");
    assert!(pty.wait_exit().success());
    pty.assert_restored();
}

#[cfg(unix)]
#[test]
fn a_file_that_is_broken_at_launch_is_waited_for_and_a_missing_one_is_refused() {
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("level.toml");
    let launch = || crate::pty::Launch::ironfan(&["lab", file.to_str().unwrap()]).start();
    assert_eq!(launch().wait_exit().exit_code(), 1);

    std::fs::write(&file, "nmae = 1").unwrap();
    let pty = launch();
    pty.wait_for("did you mean `name`?");
    pty.send("p.r");
    pty.wait_until_read();
    std::fs::write(&file, "name = 'Mended'").unwrap();
    pty.wait_for("Mended");
    pty.wait_for("running");
}
