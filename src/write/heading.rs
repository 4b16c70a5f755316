//! Decides the columns of an output that holds its records' own fields, from the first records.

use std::sync::Arc;

use super::error::{Refusal, WriteError};
use super::name::FileKind;
use super::own::Converter;
use super::parquet::Types;
use super::plan::{Plan, Task};
use crate::printable::printable;
use crate::read::{Batch, Layout, LayoutKind};

/// The columns and the form of an output, as its first records have decided them.
pub struct Heading {
    /// The layout of the first input.
    pub(super) layout: Layout,
    pub(super) target: Target,
    /// The names of the own fields.
    pub(super) names: Vec<Vec<u8>>,
    /// The names of the added columns. One that an own field already has gets the prefix
    /// `gridlane_`.
    pub(super) added: Vec<String>,
    /// The byte that separates the fields of a row.
    pub(super) separator: u8,
    /// The types of the columns, if the output is Parquet.
    pub(super) types: Option<Types>,
}

/// The form in which the records' own fields are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    /// Plain text, as it was typed.
    Text,
    Xml,
    /// Delimited text, with each field put under its name.
    Table,
    Json,
    Parquet,
}

/// The heading for one batch. There is none before the first records, or in an output of results.
#[derive(Clone, Default)]
pub struct Headed {
    pub(super) heading: Option<Arc<Heading>>,
    /// Whether the header is to be written before this batch's records.
    pub(super) is_first: bool,
}

impl Headed {
    /// Returns a copy for the next part of a batch that is being split. Only the first such copy
    /// writes the header.
    pub fn take_first(&mut self) -> Headed {
        Headed { heading: self.heading.clone(), is_first: std::mem::take(&mut self.is_first) }
    }
}

/// Sees the batches of a run in order, and gives each its heading.
pub struct Headings {
    plan: Plan,
    /// The heading, once the first records have decided it.
    first: Option<Arc<Heading>>,
    /// The file that the latest records came from, which has been checked against the heading.
    file: Option<String>,
}

impl Headings {
    pub fn new(plan: Plan) -> Headings {
        Headings { plan, first: None, file: None }
    }

    /// Returns the heading for the next batch. `sample` has the input's first records, or is empty
    /// for a later batch. Fails if the batch starts a file that does not fit the heading.
    pub fn next(
        &mut self,
        batch: &Batch,
        sample: Vec<Batch>,
        is_of_last_source: bool,
    ) -> Result<Headed, WriteError> {
        // If no input has a row, the last one's header still gives a table in text its columns.
        let is_last_header = is_of_last_source
            && batch.layout().header.is_some()
            && matches!(target(batch, self.plan), Ok(Target::Text | Target::Table));
        let has_columns = !sample.is_empty() || !batch.is_empty() || is_last_header;
        // Parquet has columns even without rows.
        if !has_columns && batch.layout().kind != LayoutKind::Parquet {
            return Ok(Headed::default());
        }
        let is_first = self.first.is_none();
        let heading = match &self.first {
            Some(heading) => Arc::clone(heading),
            None => {
                let heading = Heading::of(batch, &sample, self.plan)?;
                Arc::clone(self.first.insert(Arc::new(heading)))
            }
        };
        let shows_layout = !batch.is_empty() || batch.layout().kind == LayoutKind::Parquet;
        if shows_layout && self.file.as_deref() != Some(batch.file()) {
            self.file = Some(batch.file().to_owned());
            heading.admit(batch, self.plan)?;
        }
        Ok(Headed { heading: Some(heading), is_first: is_first && self.plan.has_header })
    }
}

impl Heading {
    fn of(batch: &Batch, sample: &[Batch], plan: Plan) -> Result<Heading, WriteError> {
        let batch = sample.first().unwrap_or(batch);
        let (layout, target) = (batch.layout().clone(), target(batch, plan)?);
        let sample = if sample.is_empty() { std::slice::from_ref(batch) } else { sample };
        let (mut names, mut objects) = (Converter::names(&layout), Vec::new());
        let is_typed = layout.kind == LayoutKind::Parquet && target == Target::Parquet;
        for batch in sample.iter().filter(|_| target != Target::Text && !is_typed) {
            let converter = Converter::new(batch)?;
            for record in batch.records() {
                for (name, _) in converter.fields(record, None)? {
                    if !names.iter().any(|known| *known == *name) {
                        names.push(name.into_owned());
                    }
                }
                if target == Target::Parquet {
                    objects.push(converter.object(record, None)?);
                }
            }
        }
        let is_taken =
            |name: &String| names.iter().any(|own| own.eq_ignore_ascii_case(name.as_bytes()));
        let prefixed = |name: &String| Some(format!("gridlane_{name}"));
        let free_name = |name: &str| {
            let mut names = std::iter::successors(Some(name.to_owned()), prefixed);
            names.find(|name| !is_taken(name)).expect("they never end")
        };
        let added = Vec::from_iter(plan.added().map(|(name, _)| free_name(name)));
        let columns = Vec::from_iter(
            added.iter().zip(plan.added()).map(|(name, (_, kind))| (name.as_str(), kind)),
        );
        let types = (target == Target::Parquet)
            .then(|| Types::of(batch, &objects, &columns))
            .transpose()?;
        let separator =
            layout.separator.filter(|_| target == Target::Text).unwrap_or(plan.separator());
        Ok(Heading { layout, target, names, added, separator, types })
    }

    /// Returns the form in which the records of a file with this layout are written. Text is copied
    /// as it was typed only if its fields are in the same places as the first file's.
    pub(super) fn target_for(&self, layout: &Layout) -> Target {
        let own = &self.layout;
        let is_alike = layout.names == own.names
            && (own.names.is_empty() || layout.separator == own.separator);
        let is_text = layout.kind.is_plain_text() || is_bare(layout);
        let are_both_bare = is_bare(layout) && is_bare(own);
        let can_be_copied = is_text && (is_alike || are_both_bare);
        if self.target == Target::Text && !can_be_copied { Target::Table } else { self.target }
    }

    /// Checks that the records of `batch`, which starts a file, can be written under this heading.
    fn admit(&self, batch: &Batch, plan: Plan) -> Result<(), Refusal> {
        let (layout, file) = (batch.layout(), printable(batch.file()).into_owned());
        let is_parquet = |layout: &Layout| layout.kind == LayoutKind::Parquet;
        let is_compatible = match (self.target, target(batch, plan)?) {
            (Target::Parquet, _) => is_parquet(layout) == is_parquet(&self.layout),
            (Target::Text | Target::Table, Target::Text | Target::Table) => true,
            (first, own) => first == own,
        };
        if !is_compatible {
            Err(Refusal::OtherKind(file, layout.kind.name()))
        } else if self.types.as_ref().is_some_and(|types| !types.admits(layout)) {
            Err(Refusal::OtherColumns(file))
        } else {
            Ok(())
        }
    }
}

/// Returns the form in which the records of `batch` would be written if they were the first.
fn target(batch: &Batch, plan: Plan) -> Result<Target, Refusal> {
    use LayoutKind::{FreeText, JsonDocument, JsonLines, List, Npy, Parquet, Table, Xml};
    let (layout, file) = (batch.layout(), || printable(batch.file()).into_owned());
    let adds_field = plan.added().next().is_some();
    // Where the comma is the decimal mark, a CSV file has semicolons.
    let has_separator = |fitting: &[u8]| {
        plan.task != Task::Convert && layout.separator.is_some_and(|own| fitting.contains(&own))
    };
    match (plan.file, layout.kind) {
        (Some(FileKind::Jsonl | FileKind::Json), _) | (None, JsonLines | JsonDocument) => {
            Ok(Target::Json)
        }
        (Some(FileKind::Parquet), _) => Ok(Target::Parquet),
        (Some(FileKind::Csv), _) if has_separator(b",;") => Ok(Target::Text),
        (Some(FileKind::Tsv), _) if has_separator(b"\t") => Ok(Target::Text),
        (Some(FileKind::Csv | FileKind::Tsv), _) => Ok(Target::Table),
        (_, Xml) if !adds_field => Ok(Target::Xml),
        (Some(_), _) => Err(Refusal::Promise("xml".to_owned())),
        (None, List | Table) => Ok(Target::Text),
        (None, FreeText) if !adds_field => Ok(Target::Text),
        (None, FreeText | Xml) => Err(Refusal::NoRow(file(), layout.kind.name())),
        (None, _) if is_bare(layout) && !adds_field => Ok(Target::Text),
        (None, Npy | Parquet) => Err(Refusal::NeedsFile(file(), layout.kind.name())),
    }
}

/// Whether the records have nothing but their puzzles, and no header to name those in text.
fn is_bare(layout: &Layout) -> bool {
    match layout.kind {
        LayoutKind::Npy => true,
        LayoutKind::List | LayoutKind::FreeText => layout.width <= 1,
        LayoutKind::Parquet => layout.puzzle().is_none_or(|column| {
            column.path.len() == 1 && column.fields.len() == layout.names.len()
        }),
        _ => false,
    }
}
