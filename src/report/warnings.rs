//! What a reader of a report should act on, each with the command that would mend it.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;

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

/// A warning about leaks names at most this many of the other parts.
const MOST_NAMED: usize = 3;

/// The warnings about some `parts`: first the leaks between them, and then what is amiss in each.
pub fn warnings(request: &Request, parts: &[PartFigures], overlap: &[Overlap]) -> Vec<Warning> {
    let commands = Commands { request };
    let leaks = (0..parts.len()).filter_map(|index| leaks(&commands, index, parts, overlap));
    let mut warnings = Vec::from_iter(leaks);
    for (index, part) in parts.iter().enumerate() {
        if part.records == 0 {
            warnings
                .push(Warning { text: format!("{} has no records.", part.name), command: None });
        }
        warnings.extend(faults(&commands, index, part));
        warnings.extend(duplicates(&commands, index, part));
        warnings.extend(shared_solutions(&commands, index, part));
    }
    warnings
}

/// Of two parts that share puzzles, the smaller one is taken for the test set, which should lose
/// them. A part gets one warning for all its leaks, since a second command would undo the first.
fn leaks(
    commands: &Commands,
    index: usize,
    parts: &[PartFigures],
    overlap: &[Overlap],
) -> Option<Warning> {
    let size = |index: usize| (parts[index].records, Reverse(index));
    let is_leak = |pair: &&Overlap| {
        pair.indices.0 == index && pair.records > 0 && size(index) < size(pair.indices.1)
    };
    let mut leaks = Vec::from_iter(overlap.iter().filter(is_leak));
    leaks.sort_by_key(|pair| Reverse(pair.records));
    let (largest, further) = leaks.split_first()?;
    let subject = subject(largest.records, &parts[index], ["is", "are"]);
    let mut text = format!("{subject} also in {}", largest.with);
    for pair in further.iter().take(MOST_NAMED - 1) {
        text += &format!(", and {} in {}", HumanCount(pair.records), pair.with);
    }
    if leaks.len() > MOST_NAMED {
        text += ", and some in other parts";
    }
    let others = leaks.iter().map(|pair| pair.indices.1);
    let (remedy, against) = if commands.request.by.is_some() {
        ("To keep only the copy that comes first in the input, whatever its part", String::new())
    } else {
        let flag = |other| format!(" --against {}", commands.files(other));
        ("To keep the others", others.clone().map(flag).collect())
    };
    let exactness = exactness(others.chain([index]).map(|index| &parts[index]));
    Some(Warning {
        text: format!("{text}. {remedy}, run:"),
        command: Some(commands.on(index, &format!("dedup{against}{exactness}"), "unseen")),
    })
}

fn faults(commands: &Commands, index: usize, part: &PartFigures) -> Option<Warning> {
    let faults = || part.verdicts.iter().filter(|(verdict, _)| verdict.is_fault());
    let count = Some(faults().map(|(_, count)| count).sum()).filter(|&count| count > 0)?;
    let kinds = faults().map(|(verdict, count)| format!("{} {verdict}", HumanCount(count)));
    let (subject, kinds) = (subject(count, part, ["is", "are"]), { kinds }.join(", "));
    Some(Warning {
        text: format!("{subject} faulty: {kinds}. To keep the others, run:"),
        command: Some(commands.on(index, "validate --keep good", "valid")),
    })
}

fn duplicates(commands: &Commands, index: usize, part: &PartFigures) -> Option<Warning> {
    let count = part.duplicates.copies();
    (share(count, part) >= MANY_DUPLICATES).then(|| Warning {
        text: format!(
            "{} an earlier puzzle. To keep the first copy of each, run:",
            subject(count, part, ["repeats", "repeat"])
        ),
        command: Some(commands.on(index, &format!("dedup{}", exactness([part])), "distinct")),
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
        command: Some(commands.on(index, "dedup --by solution", "varied")),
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
fn exactness<'a>(parts: impl IntoIterator<Item = &'a PartFigures>) -> &'static str {
    if parts.into_iter().all(|part| part.duplicates.disguised.is_some()) { "" } else { " --exact" }
}

/// Spells commands that can be pasted into a shell.
struct Commands<'a> {
    request: &'a Request,
}

impl Commands<'_> {
    /// A `command` that reads the files of one `part` as the report did, and writes to a `folder`.
    fn on(&self, part: usize, command: &str, folder: &str) -> String {
        let (flags, output) = (self.reading_flags(), self.output(part, folder));
        format!("gridlane {command}{flags} -o {} {}", quoted(&output), self.files(part))
    }

    /// Where the mended files of a `part` go. No input lies there, and no other part's output, so
    /// all commands of a report can be run one after the other.
    fn output(&self, part: usize, folder: &str) -> String {
        let paths = Vec::from_iter(self.request.arguments.iter().map(|(name, _)| Path::new(name)));
        let mut folder = folder.to_owned();
        while paths.iter().any(|path| path.iter().any(|step| *step == *folder)) {
            folder += "-again";
        }
        let name = paths.get(part).and_then(|path| path.file_name().filter(|_| path.is_dir()));
        if self.request.by.is_some() {
            format!("{folder}/")
        } else if !paths.iter().map(|path| path.file_stem()).all_unique() {
            format!("{folder}/{}/", part + 1)
        } else if let Some(name) = name {
            format!("{folder}/{}/", name.display())
        } else {
            format!("{folder}/")
        }
    }

    /// The files and folders that hold a part. `FILE` stands for input that has no name.
    fn files(&self, part: usize) -> String {
        let Request { arguments, by, .. } = self.request;
        let arguments = if by.is_some() { &arguments[..] } else { &arguments[part..=part] };
        let spell = |(name, source): &(String, Source)| match source {
            Source::File(_) if name.starts_with('-') => quoted(&format!("./{name}")).into_owned(),
            Source::File(_) => quoted(name).into_owned(),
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
