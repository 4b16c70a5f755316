//! The columns of an output that has its records' own fields. The first records decide them.

use std::sync::Arc;

use super::error::{Refusal, WriteError};
use super::own::Converter;
use super::parquet::Types;
use super::plan::{Container, Format, Plan, Shape};
use crate::printable::printable;
use crate::read::{Batch, Json, Layout, LayoutKind};

/// What the first records have settled.
pub struct Heading {
    pub(super) layout: Layout,
    pub(super) target: Target,
    /// The names of the own fields.
    pub(super) names: Vec<Vec<u8>>,
    /// That of the answer, which is none of those.
    pub(super) answer: Option<String>,
    pub(super) types: Option<Types>,
}

/// What own fields are written as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    /// Plain text, as it was typed.
    Text,
    Xml,
    Csv,
    Jsonl,
    Parquet,
}

/// What a batch is written under.
#[derive(Clone, Default)]
pub struct Headed {
    pub(super) heading: Option<Arc<Heading>>,
    /// Whether the header comes before its records.
    pub(super) is_first: bool,
    /// What its file loses on the way.
    pub warning: Option<Loss>,
}

impl Headed {
    /// What the first part of its batch is written under. It keeps what the rest is.
    pub fn take_first(&mut self) -> Headed {
        let rest = Headed { heading: self.heading.clone(), ..Headed::default() };
        std::mem::replace(self, rest)
    }
}

/// What is not written of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    /// Its header, which differs from the first file's.
    Header,
    /// All but its puzzles.
    Fields,
}

/// Takes the batches of a run in order.
pub struct Headings {
    plan: Plan,
    first: Option<Arc<Heading>>,
    /// The file of the last records.
    file: Option<String>,
}

impl Headings {
    pub fn new(plan: Plan) -> Headings {
        Headings { plan, first: None, file: None }
    }

    pub fn next(&mut self, batch: &Batch) -> Result<Headed, WriteError> {
        // Parquet has columns even without rows.
        let is_telling = !batch.is_empty() || batch.layout().kind == LayoutKind::Parquet;
        if !is_telling {
            return Ok(Headed::default());
        }
        let is_first = self.first.is_none();
        let heading = match &self.first {
            Some(heading) => Arc::clone(heading),
            None => Arc::clone(self.first.insert(Arc::new(Heading::of(batch, self.plan)?))),
        };
        let is_new = self.file.replace(batch.file().to_owned()).as_deref() != Some(batch.file());
        let warning = if is_new { heading.admit(batch, self.plan)? } else { None };
        Ok(Headed { heading: Some(heading), is_first: is_first && self.plan.has_header, warning })
    }
}

impl Heading {
    fn of(batch: &Batch, plan: Plan) -> Result<Heading, WriteError> {
        let (layout, target) = (batch.layout().clone(), target(batch, plan)?);
        let is_converted =
            !matches!(target, Target::Text | Target::Xml) && layout.kind != LayoutKind::Parquet;
        let (mut names, mut objects) = (Vec::new(), Vec::new());
        if is_converted {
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
        } else {
            names.extend(layout.names.iter().map(|name| name.as_bytes().to_vec()));
        }
        let is_taken =
            |name: &String| names.iter().any(|own| own.eq_ignore_ascii_case(name.as_bytes()));
        let mut answers = std::iter::successors(plan.columns.answer.map(str::to_owned), |it| {
            Some(format!("gridlane_{it}"))
        });
        let answer = answers.find(|name| !is_taken(name));
        let answer_column = answer.as_deref().map(|name| (name, plan.columns.kind));
        let types = (target == Target::Parquet)
            .then(|| Types::of(batch, &objects, answer_column))
            .transpose()?;
        Ok(Heading { layout, target, names, answer, types })
    }

    /// Checks that the records of another file can be written under it.
    fn admit(&self, batch: &Batch, plan: Plan) -> Result<Option<Loss>, WriteError> {
        let (layout, file) = (batch.layout(), printable(batch.file()).into_owned());
        let is_parquet = |layout: &Layout| layout.kind == LayoutKind::Parquet;
        if target(batch, plan)? != self.target
            || self.target == Target::Parquet && is_parquet(layout) != is_parquet(&self.layout)
        {
            return Err(Refusal::OtherKind(file, layout.kind.name()).into());
        } else if self.types.as_ref().is_some_and(|types| !types.admits(layout)) {
            return Err(Refusal::OtherColumns(file).into());
        }
        Ok(match plan.shape {
            Shape::Plain if has_other_fields(batch) => Some(Loss::Fields),
            _ if self.target == Target::Text && layout.header != self.layout.header => {
                Some(Loss::Header)
            }
            _ => None,
        })
    }
}

fn target(batch: &Batch, plan: Plan) -> Result<Target, Refusal> {
    let (kind, file) = (batch.layout().kind, || printable(batch.file()).into_owned());
    let suggested = match plan.shape {
        Shape::Own(Container::AsInput { suggested }) => suggested,
        Shape::Own(Container::Csv) => return Ok(Target::Csv),
        Shape::Own(Container::Jsonl) => return Ok(Target::Jsonl),
        Shape::Own(Container::Parquet) => return Ok(Target::Parquet),
        Shape::Plain | Shape::Results(_) => return Ok(Target::Text),
    };
    let adds_field = plan.columns.answer.is_some();
    match (kind, suggested) {
        (_, Some(Format::Jsonl)) => Ok(Target::Jsonl),
        (LayoutKind::List | LayoutKind::Table, _) => Ok(Target::Text),
        (LayoutKind::FreeText, _) if !adds_field => Ok(Target::Text),
        (LayoutKind::Xml, _) if !adds_field => Ok(Target::Xml),
        (LayoutKind::JsonLines | LayoutKind::JsonDocument, Some(Format::Csv)) => Ok(Target::Csv),
        (LayoutKind::JsonLines | LayoutKind::JsonDocument, _) => Ok(Target::Jsonl),
        (_, Some(Format::Csv)) => Ok(Target::Csv),
        (LayoutKind::FreeText | LayoutKind::Xml, _) => Err(Refusal::NoRow(file(), kind.name())),
        (LayoutKind::Npy | LayoutKind::Parquet, _) => Err(Refusal::NeedsFile(file(), kind.name())),
    }
}

/// Whether the first record has more than the puzzle that stands for it in plain text.
fn has_other_fields(batch: &Batch) -> bool {
    let text = batch.records().next().map_or("", |record| record.text().trim());
    match batch.layout().kind {
        LayoutKind::Parquet => !matches!(batch.layout().names.len(), 1 | 81),
        LayoutKind::JsonLines | LayoutKind::JsonDocument => {
            text.starts_with('{') && Json(text).members().len() > 1
        }
        _ => false,
    }
}
