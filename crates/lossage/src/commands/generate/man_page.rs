//! One man page for all commands, made from their help and from the table of options.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use lossage_engine::{Declaration, Kind, NAME};

const ENDING: &str = r#".SH ENVIRONMENT
.TP
.B RUST_LOG
What to log: warn, info or debug. Without \fB\-\-log\fR, the log goes to standard error.
.TP
.B NO_COLOR
Turns the console's colours off.
.SH "EXIT STATUS"
0 when done, 1 for bad input, 2 for wrong usage.
.SH "SEE ALSO"
.BR xboard (6),
and the manual in share/doc/lossage.
"#;

type Section = fn(&Man, &mut dyn Write) -> io::Result<()>;

pub(super) fn render(program: Command) -> io::Result<String> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone()).title("LOSSAGE").section("6").date("\"\"").source(NAME).manual("Games");
    let mut page = section(&man, Man::render_title)?;
    for part in [
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        page += &section(&man, part)?;
    }
    page += ".SH COMMANDS\n";
    describe_commands(&program, &mut page)?;
    Ok(page + &engine_options() + ENDING)
}

fn section(man: &Man, render: Section) -> io::Result<String> {
    let mut bytes = Vec::new();
    render(man, &mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

fn describe_commands(parent: &Command, page: &mut String) -> io::Result<()> {
    for command in parent.get_subcommands() {
        if command.has_subcommands() {
            describe_commands(command, page)?;
            continue;
        }
        *page += &Roff::new().control("SS", command.get_bin_name()).to_roff();
        let man = Man::new(command.clone().mut_args(|argument| {
            let is_everywhere = argument.is_global_set() || argument.get_id() == "help";
            if is_everywhere { argument.hide(true) } else { argument }
        }));
        for part in [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section] {
            // The sections of a command's own page are paragraphs of this one.
            let text = section(&man, part)?;
            page.extend(text.split_inclusive('\n').map(|line| if line.starts_with(".SH") { ".PP\n" } else { line }));
        }
    }
    Ok(())
}

fn engine_options() -> String {
    let mut roff = Roff::new();
    roff.control("SH", ["ENGINE OPTIONS"]).text([roman("Set these in a chess interface, or with set in the console.")]);
    for Declaration { name, kind, help, .. } in Declaration::ALL {
        let default = match kind {
            Kind::Switch { default } => format!("; {default} by default"),
            Kind::Number { default, .. } => format!("; {default} by default"),
            _ => String::new(),
        };
        roff.control("TP", []).text([bold(*name)]).text([roman(format!("{help} ({kind}{default})"))]);
    }
    roff.to_roff()
}
