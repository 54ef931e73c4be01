//! What a level costs as it nears the limits: `cargo bench --bench limits` prints a Markdown table.

use std::time::Instant;

use ironfan::check;
use ironfan::run::{Run, Setup};
use ironfan::sim::Command;

/// A level that can be made in several sizes, and how long it is played once it has been checked.
struct Case {
    about: &'static str,
    level: fn(usize) -> String,
    sizes: [usize; 3],
    ticks: u32,
}

const CASES: [Case; 3] = [
    Case {
        about: "Check a drawn, winding map with a far exit, so many units square",
        level: winding_map,
        sizes: [1024, 2048, 4096],
        ticks: 0,
    },
    Case {
        about: "Play 10 s against so many enemies that `rush` and `target`",
        level: crowd,
        sizes: [2500, 5000, 10_000],
        ticks: 600,
    },
    Case {
        about: "Play 20 s, half of them with a ring of so many shots in the air",
        level: ring,
        sizes: [50_000, 100_000, 200_000],
        ticks: 1190,
    },
];

/// Every eighth row is a wall, with a gap at the left or the right end by turns.
fn winding_map(side: usize) -> String {
    let wall = "#".repeat(side - 4);
    let rows = (1..=side / 2).map(|row| match row % 16 {
        4 => format!("{wall}....\n"),
        12 => format!("....{wall}\n"),
        _ => ".".repeat(side) + "\n",
    });
    let (map, far) = (String::from_iter(rows), side - 2);
    format!("hero.at = [2, 2]\nexit = [{far}, {far}]\nmap = '''\n{map}'''")
}

const FIELD: &str = "size = [2000, 2000]\nhero = { at = [1000, 1990], hp = 1000000 }\n";

fn crowd(enemies: usize) -> String {
    let ranks = (1..=enemies / 100).map(|rank| {
        let y = rank * 19;
        format!("[[spawn]]\nenemy = 'a'\nat = [50, {y}]\ncount = 100\nspacing = [19, 0]\n")
    });
    let kind = "enemies.a = { move = 'rush', attack = 'target' }\n";
    format!("{FIELD}{kind}{}", String::from_iter(ranks))
}

/// The one ring comes after 10 s.
fn ring(shots: usize) -> String {
    format!(
        "{FIELD}spawn = [{{ enemy = 'a', at = [1000, 1000] }}]
         enemies.a.attack = {{ kind = 'orbit', count = {shots}, every = 10, lifetime = 10, heavy = true }}"
    )
}

impl Case {
    /// The seconds that one size takes, and the most megabytes of heap that it has in use.
    fn measure(&self, size: usize) -> (f64, f64) {
        let (text, mut seconds) = ((self.level)(size), 0.0);
        let memory = allocation_counter::measure(|| {
            let start = Instant::now();
            let level = check::load(&text).unwrap_or_else(|report| panic!("{report}"));
            if self.ticks > 0 {
                let mut run = Run::new(Setup::of_level(level, 0)).unwrap();
                for _ in 0..self.ticks {
                    run.step(Command::default());
                }
            }
            seconds = start.elapsed().as_secs_f64();
        });
        (seconds, memory.bytes_max as f64 / 1e6)
    }
}

fn main() {
    check::load("").expect("the catalog is read before anything is timed");
    println!("| Work | Sizes | Seconds | MB of heap |\n| --- | --- | --- | --- |");
    for case in CASES {
        let costs = case.sizes.map(|size| case.measure(size));
        let columns = [
            case.sizes.map(|size| size.to_string()),
            costs.map(|(seconds, _)| format!("{seconds:.2}")),
            costs.map(|(_, megabytes)| format!("{megabytes:.0}")),
        ];
        let columns = columns.map(|column| column.join(", "));
        println!("| {} | {} |", case.about, columns.join(" | "));
    }
}
