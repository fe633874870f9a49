//! `sudoku completions` and `sudoku man`, both made from the definitions of the flags.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::Args;
use clap_complete::Shell;
use clap_mangen::Man as ManPage;

use crate::cli::status::Exit;

#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(sudoku completions bash)    put this line in ~/.bashrc
  sudoku completions fish > ~/.config/fish/completions/sudoku.fish")]
pub(crate) struct Completions {
    /// The shell to write the script for
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut cli: clap::Command) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "sudoku", &mut script);
        print(&script)
    }
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku man | man -l -
  sudoku man > ~/.local/share/man/man1/sudoku.1")]
pub(crate) struct Man {}

impl Man {
    /// One page holds every command, each as a section.
    pub(super) fn run(self, cli: clap::Command) -> Result<Exit> {
        let mut cli = cli.disable_help_subcommand(true);
        cli.build();
        let mut page = Vec::new();
        let main = ManPage::new(cli.clone());
        main.render_title(&mut page)?;
        // Hyphenation would split the names of flags. Some versions of groff need both requests.
        writeln!(page, ".nr HY 0\n.nh")?;
        main.render_name_section(&mut page)?;
        main.render_synopsis_section(&mut page)?;
        main.render_options_section(&mut page)?;
        append_verbatim(&mut page, &cli);
        for command in cli.get_subcommands() {
            let section = ManPage::new(command.clone());
            let mut body = Vec::new();
            section.render_synopsis_section(&mut body)?;
            section.render_description_section(&mut body)?;
            section.render_options_section(&mut body)?;
            append_verbatim(&mut body, command);
            writeln!(page, ".SH \"SUDOKU {}\"", command.get_name().to_uppercase())?;
            page.extend(String::from_utf8_lossy(&body).replace(".SH ", ".SS ").bytes());
        }
        print(&page)
    }
}

/// Appends a command's `after_help` text. Its alignment is kept, and its headings become sections.
fn append_verbatim(page: &mut Vec<u8>, command: &clap::Command) {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for (heading, body) in text.split("\n\n").filter_map(|part| part.split_once(":\n")) {
        // The page indents the lines itself.
        let lines =
            Vec::from_iter(body.lines().map(|line| line.strip_prefix("  ").unwrap_or(line)));
        let body = lines.join("\n").replace('-', "\\-");
        page.extend(format!(".SH {}\n.nf\n{body}\n.fi\n", heading.to_uppercase()).bytes());
    }
}

fn print(bytes: &[u8]) -> Result<Exit> {
    io::stdout().write_all(bytes).context("cannot write the output")?;
    Ok(Exit::Success)
}
