//! Shell completions and the man page, both made from the definition of the command line.

use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::definition;
use super::examples::{ENVIRONMENT, EXAMPLES, EXIT_STATUS};

const DESCRIPTION: &str = "Climb a haunted mountain with an iron war fan, which sends the spirits' \
    shots back at them. With no command, ironfan opens its title screen. In the game, ? lists the \
    keys, Esc pauses, and Ctrl-C saves and quits.";

pub(super) fn completions(shell: Shell) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition(), "ironfan", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page for the whole program, with a section for each command.
pub(super) fn man() -> Result<()> {
    let (mut out, mut program) = (
        io::stdout().lock(),
        definition().disable_help_subcommand(true),
    );
    program.build();
    let page = Man::new(program.clone());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    section("DESCRIPTION", DESCRIPTION).to_writer(&mut out)?;
    page.render_options_section(&mut out)?;
    for command in program.get_subcommands() {
        let mut text = Vec::new();
        let own_options = command.clone().mut_args(|option| {
            let is_told_above = option.is_global_set();
            option.hide(is_told_above)
        });
        let part = Man::new(own_options);
        part.render_synopsis_section(&mut text)?;
        part.render_description_section(&mut text)?;
        part.render_options_section(&mut text)?;
        writeln!(out, ".SH \"IRONFAN {}\"", command.get_name().to_uppercase())?;
        out.write_all(String::from_utf8(text)?.replace(".SH ", ".SS ").as_bytes())?;
    }
    section("ENVIRONMENT", ENVIRONMENT).to_writer(&mut out)?;
    section("EXIT STATUS", EXIT_STATUS).to_writer(&mut out)?;
    let mut examples = Roff::new();
    examples.control("SH", ["EXAMPLES"]);
    for &(line, about) in EXAMPLES {
        examples
            .control("TP", [])
            .text([bold(line)])
            .text([roman(about)]);
    }
    Ok(examples.to_writer(&mut out)?)
}

fn section(heading: &str, text: &str) -> Roff {
    let mut section = Roff::new();
    section.control("SH", [heading]).text([roman(text)]);
    section
}
