//! Shell completions and the man page, both made from the definition of the command line.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;

pub(super) fn completions(shell: Shell) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "ironfan", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page for the whole program, with a section for each command.
pub(super) fn man() -> Result<()> {
    let (mut out, mut program) = (
        io::stdout().lock(),
        Cli::command().disable_help_subcommand(true),
    );
    program.build();
    let page = Man::new(program.clone());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    page.render_options_section(&mut out)?;
    for command in program
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
    {
        let mut text = Vec::new();
        let part = Man::new(command.clone());
        part.render_synopsis_section(&mut text)?;
        part.render_description_section(&mut text)?;
        part.render_options_section(&mut text)?;
        writeln!(out, ".SH \"IRONFAN {}\"", command.get_name().to_uppercase())?;
        out.write_all(String::from_utf8(text)?.replace(".SH ", ".SS ").as_bytes())?;
    }
    Ok(page.render_extra_section(&mut out)?)
}
