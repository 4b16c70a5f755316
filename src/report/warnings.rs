//! What a reader of a report should act on, each with the command that would mend it.

use std::borrow::Cow;
use std::cmp::Reverse;

use indicatif::HumanCount;
use itertools::Itertools;

use super::Request;
use super::figures::{Overlap, PartFigures, Warning};
use crate::grid::Variant;
use crate::read::bytes::Source;

/// A part gets a warning if this share of its records are duplicates.
const MANY_DUPLICATES: f64 = 0.01;

/// A part gets a warning if this share of its records have the solution of another puzzle.
const MANY_SHARED_SOLUTIONS: f64 = 0.1;

/// Many parts could make thousands of pairs, so only the largest leaks get a warning each.
const MOST_LEAKS: usize = 10;

/// The warnings about some `parts`: first the leaks between them, and then what is amiss in each.
pub fn warnings(request: &Request, parts: &[PartFigures], overlap: &[Overlap]) -> Vec<Warning> {
    let commands = Commands { request };
    let mut warnings = leaks(&commands, parts, overlap);
    for (index, part) in parts.iter().enumerate() {
        let is_empty = part.records == 0;
        let empty = || Warning { text: format!("{} has no records.", part.name), command: None };
        warnings.extend(is_empty.then(empty));
        warnings.extend(faults(&commands, index, part));
        warnings.extend(duplicates(&commands, index, part));
        warnings.extend(shared_solutions(&commands, index, part));
    }
    warnings
}

/// Of two parts that share puzzles, the smaller one is taken for the test set, which should lose them.
fn leaks(commands: &Commands, parts: &[PartFigures], overlap: &[Overlap]) -> Vec<Warning> {
    let size = |index: usize| (parts[index].records, Reverse(index));
    let is_leak = |pair: &&Overlap| pair.records > 0 && size(pair.indices.0) < size(pair.indices.1);
    let leaks = overlap.iter().filter(is_leak).sorted_by_key(|pair| Reverse(pair.records));
    let untold = leaks.len().saturating_sub(MOST_LEAKS);
    let warning = |pair: &Overlap| {
        let (part, other) = pair.indices;
        let subject = subject(pair.records, &parts[part], ["is", "are"]);
        let (remedy, command) = if commands.request.by.is_some() {
            ("To keep only the first copy of each puzzle", "dedup".to_owned())
        } else {
            ("To keep the others", format!("dedup --against {}", commands.files(other)))
        };
        let command = format!("{command}{}", exactness(&[&parts[part], &parts[other]]));
        Warning {
            text: format!("{subject} also in {}. {remedy}, run:", pair.with),
            command: Some(commands.on(part, &command, "unseen/")),
        }
    };
    let rest = (untold > 0).then(|| Warning {
        text: format!("Further pairs of parts that share puzzles: {untold}."),
        command: None,
    });
    leaks.take(MOST_LEAKS).map(warning).chain(rest).collect()
}

fn faults(commands: &Commands, index: usize, part: &PartFigures) -> Option<Warning> {
    let faults = || part.verdicts.iter().filter(|(verdict, _)| verdict.is_fault());
    let count = Some(faults().map(|(_, count)| count).sum()).filter(|&count| count > 0)?;
    let kinds = faults().map(|(verdict, count)| format!("{} {verdict}", HumanCount(count)));
    let (subject, kinds) = (subject(count, part, ["is", "are"]), { kinds }.join(", "));
    Some(Warning {
        text: format!("{subject} faulty: {kinds}. To keep the others, run:"),
        command: Some(commands.on(index, "validate --keep good", "valid/")),
    })
}

fn duplicates(commands: &Commands, index: usize, part: &PartFigures) -> Option<Warning> {
    let count = part.duplicates.exact + part.duplicates.disguised.unwrap_or(0);
    (share(count, part) >= MANY_DUPLICATES).then(|| Warning {
        text: format!(
            "{} an earlier puzzle. To keep the first copy of each, run:",
            subject(count, part, ["repeats", "repeat"])
        ),
        command: Some(commands.on(index, &format!("dedup{}", exactness(&[part])), "distinct/")),
    })
}

/// Small grids have so few solutions, two at 4x4 and 49 at 6x6, that any set shares them. So only
/// the parts that are rated, which are 9x9, get this warning.
fn shared_solutions(commands: &Commands, index: usize, part: &PartFigures) -> Option<Warning> {
    let count = part.duplicates.same_solution.filter(|_| part.ratings.is_some())?;
    (share(count, part) >= MANY_SHARED_SOLUTIONS).then(|| Warning {
        text: format!(
            "{} the solution of an earlier, different puzzle, perhaps in disguise. \
             To keep one puzzle for each solution, run:",
            subject(count, part, ["has", "have"])
        ),
        command: Some(commands.on(index, "dedup --by solution", "varied/")),
    })
}

fn share(count: u64, part: &PartFigures) -> f64 {
    count as f64 / part.records.max(1) as f64
}

/// The start of a sentence, such as `7 of 107 records in test.csv are`.
fn subject(count: u64, part: &PartFigures, [singular, plural]: [&str; 2]) -> String {
    let verb = if count == 1 { singular } else { plural };
    let noun = if part.records == 1 { "record" } else { "records" };
    format!("{} of {} {noun} in {} {verb}", HumanCount(count), HumanCount(part.records), part.name)
}

/// The flag that `dedup` needs if some of the `parts` have no canonical form.
fn exactness(parts: &[&PartFigures]) -> &'static str {
    if parts.iter().all(|part| part.duplicates.disguised.is_some()) { "" } else { " --exact" }
}

/// Spells commands that can be pasted into a shell.
struct Commands<'a> {
    request: &'a Request,
}

impl Commands<'_> {
    /// A `command` that reads the files of one `part` as the report did, and writes to a `folder`.
    fn on(&self, part: usize, command: &str, folder: &str) -> String {
        format!("gridlane {command}{} -o {folder} {}", self.reading_flags(), self.files(part))
    }

    /// The files and folders that hold a part. `FILE` stands for input that has no name.
    fn files(&self, part: usize) -> String {
        let Request { arguments, by, .. } = self.request;
        let arguments = if by.is_some() { &arguments[..] } else { &arguments[part..=part] };
        let spell = |(_, source): &(String, Source)| match source {
            Source::File(path) => quoted(&path.to_string_lossy()).into_owned(),
            _ => "FILE".to_owned(),
        };
        arguments.iter().map(spell).join(" ")
    }

    fn reading_flags(&self) -> String {
        let (options, grids) = (&self.request.options, self.request.options.grids);
        let flags = [
            ("input-format", options.format.map(|format| format.to_string())),
            ("column", options.column.clone()),
            ("solution-column", options.solution_column.clone()),
            ("encoding", options.encoding.map(|encoding| encoding.name().to_lowercase())),
            ("offset", (options.offset != 0).then(|| options.offset.to_string())),
            ("box", grids.shape.map(|shape| shape.to_string())),
            ("variant", (grids.variant != Variant::Classic).then(|| grids.variant.to_string())),
            ("symbols", grids.symbols.map(|symbols| symbols.name().to_owned())),
        ];
        let spell = |(flag, value): (&str, Option<String>)| {
            value.map(|value| format!(" --{flag} {}", quoted(&value)))
        };
        flags.into_iter().filter_map(spell).collect()
    }
}

/// One word for a shell. Quoting fails only on a NUL, which no path or argument can hold.
fn quoted(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap_or_default()
}
