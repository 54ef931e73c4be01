//! What the game looks like: the picture, the HUD and `ironfan shot`.

mod camera;
mod drills;
mod everyone;
mod hud;
mod looks;
mod secrets;
mod shot;
mod signals;

use glam::Vec2;
use ironfan::bot::{Bot, Skill};
use ironfan::content::Level;
use ironfan::run::{Course, Run, Setup};
use ironfan::sim::{Aim, Buttons, Command, Walk, World};
use ironfan::view::{self, Depth, Look, Theme, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use strum::IntoEnumIterator;

const ASCII: Look = Look {
    depth: Depth::Full,
    ascii: true,
    theme: Theme::Standard,
    reduced_motion: false,
};

/// A game with somebody watching it.
struct Watched {
    run: Run,
    view: View,
}

impl Watched {
    /// A level in which the hero cannot be hurt.
    fn drill(level: Level, look: Look) -> Self {
        Self::of(Setup::new(Course::Drill(level.into()), 1), look)
    }

    fn level(text: &str, look: Look) -> Self {
        Self::of(Setup::of_level(Level::parse(text).unwrap(), 1), look)
    }

    fn of(setup: Setup, look: Look) -> Self {
        let (run, mut view) = (Run::new(setup).unwrap(), View::new(look));
        view.observe(run.world());
        Self { run, view }
    }

    fn world(&self) -> &World {
        self.run.world()
    }

    fn step(&mut self, command: Command) {
        self.run.step(command);
        self.view.observe(self.run.world());
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.step(Command::default()));
        self
    }

    /// Lets the expert play, and calls `after` after each tick.
    fn fight(&mut self, ticks: u32, mut after: impl FnMut(&mut Self)) {
        let mut bot = Bot::new(Skill::Expert, 1);
        for _ in 0..ticks {
            self.step(bot.command(self.run.world()));
            after(self);
        }
    }

    fn frame(&mut self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.view.draw(self.run.world(), buffer.area, &mut buffer);
        buffer
    }

    fn map(&mut self, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.view
            .draw_map(self.run.world(), buffer.area, &mut buffer);
        view::symbols(&buffer)
    }

    fn text(&mut self) -> String {
        view::symbols(&self.frame(80, 24))
    }

    /// The character that shows a point, in a level that fills an 80×24 screen.
    fn letter_at(&mut self, x: u16, y: u16) -> String {
        self.frame(80, 24)[(x, 1 + y / 2)].symbol().into()
    }
}

fn built_in(path: &str) -> Level {
    Level::built_in(path).unwrap()
}

/// Buttons pressed with an aim to the right.
fn pressing(buttons: Buttons) -> Command {
    Command {
        buttons,
        aim: Some(Aim::degrees(0.0)),
        ..Command::default()
    }
}

fn swinging() -> Command {
    pressing(Buttons {
        swing: true,
        ..Buttons::default()
    })
}

fn walking(direction: Vec2) -> Command {
    Command {
        walk: Walk::new(direction),
        ..Command::default()
    }
}

fn every_look() -> impl Iterator<Item = Look> {
    let kinds = Depth::iter().flat_map(|depth| [(depth, false), (depth, true)]);
    kinds.flat_map(|(depth, ascii)| {
        Theme::iter().map(move |theme| Look {
            depth,
            ascii,
            theme,
            ..ASCII
        })
    })
}

/// The colour of each pixel of the world in a frame of blocks that has both rows of the HUD.
fn pixels(frame: &Buffer) -> Vec<Vec<Color>> {
    let rows = frame.content.chunks(frame.area.width.into());
    let rows = rows.take(usize::from(frame.area.height) - 1).skip(1);
    let halves = rows.flat_map(|row| {
        let tops = row.iter().map(|cell| {
            if cell.symbol() == "▀" {
                cell.fg
            } else {
                cell.bg
            }
        });
        [tops.collect(), row.iter().map(|cell| cell.bg).collect()]
    });
    halves.collect()
}

/// WCAG's relative luminance of a colour as xterm shows it.
fn luminance(colour: Color) -> f64 {
    let levels = match colour {
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(cube @ 16..) => [36, 6, 1]
            .map(|place| [0, 95, 135, 175, 215, 255][usize::from((cube - 16) / place % 6)]),
        Color::Black => [0, 0, 0],
        Color::Red => [205, 0, 0],
        Color::Blue => [0, 0, 238],
        Color::Magenta => [205, 0, 205],
        Color::DarkGray => [127, 127, 127],
        Color::LightRed => [255, 0, 0],
        Color::LightYellow => [255, 255, 0],
        other => panic!("{other} is neither a ground nor a shot"),
    };
    let [red, green, blue] = levels.map(|level| match f64::from(level) / 255.0 {
        share if share <= 0.04045 => share / 12.92,
        share => ((share + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
