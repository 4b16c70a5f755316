//! The parts of the help that clap does not lay out: groups of commands, and lists of formats.

use clap::Command;

use crate::write::{Format, Kind, Task};

const GROUPS: [(&str, &[&str]); 5] = [
    ("Main jobs", &["solve", "validate", "report", "bench"]),
    ("Examine puzzles", &["count", "rate", "steps", "show", "cnf"]),
    ("Make puzzles", &["generate", "minimize", "neighbours", "shuffle"]),
    ("Manage collections", &["dedup", "canon", "convert", "inspect"]),
    ("Set up", &["completions", "man"]),
];

/// `root` with its commands listed in groups.
pub fn grouped(root: Command) -> Command {
    let (header, literal) = (root.get_styles().get_header(), root.get_styles().get_literal());
    let line = |name: &&str| {
        let about = root.find_subcommand(name).and_then(Command::get_about);
        format!("  {literal}{name:13}{literal:#}{}\n", about.cloned().unwrap_or_default())
    };
    let groups = GROUPS.map(|(title, names)| {
        format!("{header}{title}:{header:#}\n{}", names.iter().map(line).collect::<String>())
    });
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{}\n{header}Options:{header:#}\n{{options}}{{after-help}}",
        groups.join("\n")
    );
    root.help_template(template)
}

/// The help of `--format`, for a command that has these `tasks` and an answer of this `kind`.
pub fn formats(tasks: &[Task], kind: Kind) -> String {
    formats_among(|format| tasks.iter().any(|&task| format.serves(task, kind)))
}

pub fn formats_among(is_served: impl Fn(Format) -> bool) -> String {
    let served = Format::ALL.iter().filter(|(format, ..)| is_served(*format));
    let lines: String = served.map(|(_, name, what)| format!("\n{name:9}{what}")).collect();
    let usual = if is_served(Format::Same) { "line; for kept records, same" } else { "line" };
    format!("What to write [default: as the name of -o says, or else {usual}]{lines}")
}
