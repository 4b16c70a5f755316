//! The parts of the help that clap does not lay out by itself: what `-h` leaves to `--help`, the
//! groups of commands, and the lists of formats.

use clap::{Arg, Command};

use crate::write::{Format, Kind, Task};

/// The commands, in the groups in which the help lists them.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Main jobs", &["solve", "validate", "report", "bench"]),
    ("Examine puzzles", &["count", "rate", "steps", "show", "cnf"]),
    ("Make puzzles", &["generate", "minimize", "neighbours", "shuffle"]),
    ("Manage collections", &["dedup", "canon", "convert", "inspect"]),
    ("Set up", &["completions", "man"]),
];

/// Each row has a command, the flags that its `-h` shows, and the flags that it shares with other
/// commands but refuses. No help lists the refused ones, but they are still parsed, so that the
/// refusal can give its reason.
const FLAGS: [(&str, &str, &str); 17] = [
    ("solve", "unique output format threads", ""),
    ("validate", "minimal keep answers output", ""),
    ("report", "by sample output", "shard skip-existing compression"),
    ("bench", "solver threads seconds output", "shard"),
    ("count", "limit list output format", ""),
    ("rate", "full keep output format", "box variant symbols"),
    ("steps", "output", "box variant symbols"),
    ("show", "solve steps candidates output", "shard"),
    ("cnf", "output", "shard skip-existing compression"),
    ("generate", "count seed symmetry rating output", ""),
    ("minimize", "seed all output format", ""),
    ("neighbours", "remove add output format", "box variant symbols"),
    ("shuffle", "copies seed output format", "shard"),
    ("dedup", "exact against explain output", "shard skip-existing"),
    ("canon", "output format", "variant symbols"),
    ("convert", "add output format", ""),
    ("inspect", "column input-format", "shard"),
];

const EXIT_CODES: &str = "\
Exit codes:
  0  every puzzle was fine
  1  some puzzle was not; the rest were still answered
  2  the command could not run or finish";

const WHERE_TO_GO_ON: &str = "\
`gridlane COMMAND -h` shows a command's main flags, and `--help` all of them.";

/// Gives `root` and its commands a short help that fits one screen, and a long one with the rest.
pub fn tailored(root: Command) -> Command {
    let root = root
        .after_help(WHERE_TO_GO_ON)
        .after_long_help(format!("{WHERE_TO_GO_ON}\n\n{EXIT_CODES}"));
    FLAGS.iter().fold(root, |root, &(name, main_flags, refused_flags)| {
        root.mut_subcommand(name, |command| {
            with_short_ending(command).mut_args(|arg| placed(arg, main_flags, refused_flags))
        })
    })
}

/// Puts a flag into both helps, into the long one alone, or into neither.
fn placed(arg: Arg, main_flags: &str, refused_flags: &str) -> Arg {
    let Some(name) = arg.get_long() else { return arg };
    let is_among = |flags: &str| flags.split(' ').any(|flag| flag == name);
    if is_among(main_flags) {
        arg.help_heading(None)
    } else if is_among(refused_flags) {
        arg.hide(true)
    } else {
        arg.hide_short_help(true)
    }
}

/// Leaves the text below a command's flags to `--help`. `-h` keeps only its first example.
fn with_short_ending(command: Command) -> Command {
    let long = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let example = long.lines().skip_while(|line| !line.starts_with("Example")).nth(1);
    let short = format!("Example:\n{}", example.unwrap_or_default());
    command.after_help(short).after_long_help(long)
}

/// Lists the commands of `root` in groups. `-h` describes the main jobs, and only names the rest.
pub fn grouped(root: Command) -> Command {
    let (header, literal) = (root.get_styles().get_header(), root.get_styles().get_literal());
    let line = |name: &&str| {
        let about = root.find_subcommand(name).and_then(Command::get_about);
        format!("\n  {literal}{name:13}{literal:#}{}", about.cloned().unwrap_or_default())
    };
    let described = GROUPS.map(|(title, names)| {
        format!("{header}{title}:{header:#}{}", names.iter().map(line).collect::<String>())
    });
    let named =
        GROUPS.map(|(title, names)| format!("{:20}{}", format!("{title}:"), names.join(", ")));
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{{before-help}}\
         {header}Options:{header:#}\n{{options}}{{after-help}}"
    );
    root.help_template(template)
        .before_help(format!("{}\n\n{}", described[0], named[1..].join("\n")))
        .before_long_help(described.join("\n\n"))
}

/// The long help of `--format`, for a command that has these `tasks` and an answer of this `kind`.
pub fn formats(tasks: &[Task], kind: Kind) -> String {
    formats_among(|format| tasks.iter().any(|&task| format.serves(task, kind)))
}

/// The long help of `--format`, with a line for each format that `is_served`.
pub fn formats_among(is_served: impl Fn(Format) -> bool) -> String {
    let served = Format::ALL.iter().filter(|(format, ..)| is_served(*format));
    let lines: String = served.map(|(_, name, what)| format!("\n{name:9}{what}")).collect();
    let usual = if is_served(Format::Same) { "line; for kept records, same" } else { "line" };
    format!("What to write [default: as the name of -o says, or else {usual}]\n{lines}")
}
