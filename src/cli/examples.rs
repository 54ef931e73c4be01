//! The examples that `--help` and the man page show.

use clap::Command;

/// A command line, and what it does.
pub(super) type Example = (&'static str, &'static str);

/// Each command's help has all of its own. The program's has the first of each.
pub(super) const EXAMPLES: &[Example] = &[
    ("ironfan", "open the title screen"),
    ("ironfan play --seed 7 --hero fox", "go straight into a run"),
    ("ironfan play --resume", "continue the newest saved run"),
    (
        "ironfan play --mode arcade --record best.replay",
        "record a game",
    ),
    ("ironfan play --bot expert", "watch a bot play"),
    (
        "ironfan sim --bot expert --runs 20",
        "let a bot play twenty seeds",
    ),
    (
        "ironfan sim --ticks 600 --trace",
        "print ten seconds as JSON",
    ),
    (
        "ironfan shot --bot expert --tick 900",
        "print a frame as text",
    ),
    ("ironfan shot --tick 0 --format ansi", "print one in colour"),
    ("ironfan replay best.replay", "watch a recorded game"),
    (
        "ironfan replay best.replay --verify",
        "check that it is genuine",
    ),
    (
        "ironfan replay best.replay --cast best.cast",
        "film it for asciinema",
    ),
    ("ironfan scores --replay 1", "watch game 1 of the scores"),
    (
        "ironfan scores --replay 1 --export best.replay",
        "keep it as a file",
    ),
    #[cfg(feature = "serve")]
    ("ironfan serve", "host the game on port 2222"),
    #[cfg(feature = "serve")]
    (
        "ironfan serve --authorized-keys friends.pub",
        "admit only these keys",
    ),
    ("ironfan new boss.toml", "write a level to start from"),
    ("ironfan lab boss.toml", "play it while you edit it"),
    ("ironfan lab boss.toml --bot expert", "watch a bot try it"),
    ("ironfan check boss.toml", "list its mistakes"),
    (
        "ironfan completions bash > ironfan.bash",
        "write a script to source",
    ),
    ("ironfan man > ironfan.1", "write the man page"),
];

/// What the man page's ENVIRONMENT and EXIT STATUS say, and the end of the program's help.
pub(super) const ENVIRONMENT: &str = "IRONFAN_HOME replaces the folders for settings and saves.";
pub(super) const EXIT_STATUS: &str =
    "The exit status is 0 when done, 1 for a bad file or a failed check, and 2 for bad usage.";

/// Ends the help of the program, and of each command, with examples.
pub(super) fn attach(program: Command) -> Command {
    let commands = EXAMPLES.chunk_by(|a, b| command_of(a) == command_of(b));
    let firsts: Vec<_> = commands.clone().map(|examples| examples[0]).collect();
    let help = format!("{}\n{ENVIRONMENT}\n{EXIT_STATUS}", table(&firsts));
    commands.fold(
        program.after_help(help),
        |program, examples| match command_of(&examples[0]) {
            Some(name) => program.mut_subcommand(name, |it| it.after_help(table(examples))),
            None => program,
        },
    )
}

fn command_of(&(line, _): &Example) -> Option<&'static str> {
    line.split_whitespace().nth(1)
}

fn table(examples: &[Example]) -> String {
    let width = examples
        .iter()
        .map(|(line, _)| line.len())
        .max()
        .unwrap_or(0);
    let rows = examples
        .iter()
        .map(|(line, about)| format!("  {line:width$}   {about}\n"));
    format!("Examples:\n{}", rows.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_a_valid_command_line() {
        for (line, _) in EXAMPLES {
            let words = line.split_whitespace().take_while(|&word| word != ">");
            let parsed = crate::cli::definition().try_get_matches_from(words);
            assert!(parsed.is_ok(), "{line}: {parsed:?}");
        }
    }
}
