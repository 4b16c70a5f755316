//! Adds up the examined batches, and makes the report of them.

use std::sync::Mutex;

use itertools::{Itertools, izip};

use super::copies::{Copies, Repeat};
use super::examine::{Examined, PartKey, Tally};
use super::figures::{Counts, Duplicates, Overlap, PartFigures, Report};
use super::sample::{Sample, is_sampled};
use super::warnings::warnings;
use super::{MOST_PARTS, ReportError, Request};
use crate::executor::cancel::lock;
use crate::files::Finding;
use crate::grid::Notation;
use crate::read::bytes::Source;
use crate::read::{Batch, Record};

/// A report that is being made.
pub struct Census<'a> {
    request: &'a Request,
    state: Mutex<(Vec<Part>, Copies)>,
}

struct Part {
    key: PartKey,
    tally: Tally,
    repeats: Counts<Repeat>,
    sample: Sample,
}

impl<'a> Census<'a> {
    pub fn new(request: &'a Request) -> Result<Census<'a>, ReportError> {
        let known = if request.by.is_some() { 0 } else { request.arguments.len() };
        if known > MOST_PARTS {
            return Err(ReportError::TooManyArguments(known));
        }
        let parts = (0..known).map(|index| Part::new(PartKey::Argument(index), request));
        Ok(Census { request, state: Mutex::new((parts.collect(), Copies::new())) })
    }

    /// Examines a `batch` that comes from one `argument`, and shows each fault to `on_fault`.
    pub fn examine(
        &self,
        batch: &Batch,
        argument: usize,
        on_fault: impl FnMut(Record, &Finding),
    ) -> Result<Examined, ReportError> {
        Examined::of(self.request, batch, argument, on_fault)
    }

    /// Adds what was `examined` of a `batch`. Batches must come in the order of the input.
    pub fn enter(&self, examined: Examined, batch: &Batch) -> Result<(), ReportError> {
        let (parts, copies) = &mut *lock(&self.state);
        let mut indices = Vec::new();
        for (key, tally) in examined.parts {
            let index = parts.iter().position(|part| part.key == key).unwrap_or(parts.len());
            if index == MOST_PARTS {
                return Err(ReportError::TooManyValues(self.request.by.iter().join("")));
            } else if index == parts.len() {
                parts.push(Part::new(key, self.request));
            }
            parts[index].tally.merge(&tally);
            indices.push(index);
        }
        let mut records = examined.puzzles;
        records.iter_mut().for_each(|(_, part)| *part = indices[*part]);
        let repeats = copies.enter(&records);
        for ((keys, index), repeat, puzzle) in izip!(records, repeats, batch.readable().iter()) {
            if let Some(repeat) = repeat {
                parts[index].repeats.add(repeat, 1);
            }
            if keys.has_one_solution() && is_sampled(puzzle.notation()) {
                parts[index].sample.offer(puzzle);
            }
        }
        Ok(())
    }

    /// Rates the samples, on all threads, and gives the report.
    pub fn finish(self) -> Report {
        let (parts, copies) = self.state.into_inner().expect("no job panicked");
        let mut notes = notes(&parts);
        let figures = parts.into_iter().map(|part| part.figures(self.request));
        let mut figures = Vec::from_iter(figures.enumerate());
        // Values that are all numbers, such as ratings, come in their order. Others come as they
        // first occur.
        let number = |part: &PartFigures| part.name.parse::<f64>().unwrap_or(f64::NAN);
        if self.request.by.is_some() && figures.iter().all(|(_, part)| !number(part).is_nan()) {
            figures.sort_by(|(_, a), (_, b)| number(a).total_cmp(&number(b)));
        }
        let (entered_as, parts): (Vec<usize>, Vec<PartFigures>) = figures.into_iter().unzip();
        let pairs = (0..parts.len()).cartesian_product(0..parts.len()).filter(|(a, b)| a != b);
        let overlap = Vec::from_iter(pairs.map(|(a, b)| Overlap {
            part: parts[a].name.clone(),
            with: parts[b].name.clone(),
            records: copies.overlap(entered_as[a], entered_as[b]),
            indices: (a, b),
        }));
        notes.extend(note_on_one_folder(self.request, &parts));
        Report { warnings: warnings(self.request, &parts, &overlap), parts, overlap, notes }
    }
}

impl Part {
    fn new(key: PartKey, request: &Request) -> Part {
        let sample = Sample::new(request.sample);
        Part { key, tally: Tally::default(), repeats: Counts::default(), sample }
    }

    fn figures(self, request: &Request) -> PartFigures {
        let Part { key, tally, repeats, sample } = self;
        let measures = sample.measure(&request.solver);
        let has_forms = tally.has_only(Notation::has_canonical_form);
        let is_rated = tally.has_only(|notation| notation == Notation::CLASSIC);
        let shapes = tally.notations.iter().map(|notation| notation.shape());
        let (shape, puzzles) = (shapes.dedup().exactly_one().ok(), tally.clues.total());
        let shares = tally.positions.iter().map(|&count| count as f64 / puzzles as f64);
        PartFigures {
            name: match key {
                PartKey::Argument(index) => request.arguments[index].0.clone(),
                PartKey::Value(value) if value.is_empty() => "(empty)".to_owned(),
                PartKey::Value(value) => String::from_utf8_lossy(&value).into_owned(),
            },
            records: tally.verdicts.total(),
            duplicates: Duplicates {
                exact: repeats.get(Repeat::Exact),
                disguised: has_forms.then(|| repeats.get(Repeat::Disguised)),
                same_solution: has_forms.then(|| repeats.get(Repeat::SameSolution)),
            },
            positions: shape.map(|_| shares.collect()),
            shape,
            sampled: measures.sampled,
            minimal: tally.has_only(is_sampled).then_some(measures.minimal),
            ratings: is_rated.then_some(measures.ratings),
            techniques: is_rated.then_some(measures.techniques),
            verdicts: tally.verdicts,
            clues: tally.clues,
            symmetries: tally.symmetries,
        }
    }
}

/// The duplicates in a folder that holds a training and a test set may really be leaks.
fn note_on_one_folder(request: &Request, parts: &[PartFigures]) -> Option<String> {
    let ([(_, Source::File(path))], [part]) = (&request.arguments[..], parts) else { return None };
    let has_duplicates = part.duplicates.copies() > 0;
    (has_duplicates && request.by.is_none() && path.is_dir()).then(|| {
        "A folder is one part, so a leak between its files counts as a duplicate. To find leaks, \
         name the training set and the test set as separate arguments."
            .to_owned()
    })
}

/// A sentence for each measure that some part goes without.
fn notes(parts: &[Part]) -> Vec<String> {
    let is_lacking = |is_defined: fn(Notation) -> bool| {
        parts.iter().any(|part| !part.tally.has_only(is_defined))
    };
    let has_several_sizes =
        |part: &Part| !part.tally.notations.iter().map(|notation| notation.shape()).all_equal();
    let notes = [
        (
            is_lacking(|notation| notation == Notation::CLASSIC),
            "Only classic 9x9 puzzles are rated.",
        ),
        (
            is_lacking(Notation::has_canonical_form),
            "Disguises and shared solutions are found only among classic 4x4, 6x6 and 9x9 puzzles. \
             Of other grids, only exact copies count, also between parts.",
        ),
        (
            is_lacking(is_sampled),
            "Only grids up to 9x9, without pencilmarks, are tested for being minimal.",
        ),
        (
            parts.iter().any(has_several_sizes),
            "The positions of clues are left out for a part with grids of several sizes.",
        ),
    ];
    notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note.to_owned()).collect()
}
