//! Computes the columns of `convert --add` for `gridlane.label`.

use gridlane::internal::{Fact, Label, label_puzzles};
use pyo3::prelude::*;

use crate::error::value_error;
use crate::input::Input;
use crate::output::rating_as_float;
use crate::run::{Threads, in_batches};

/// One entry of a column, which becomes a Python `str`, `int` or `float`.
#[derive(IntoPyObject)]
pub enum Value {
    Text(String),
    Count(u64),
    Rating(f64),
}

/// Returns a list for each of the column `names`, with a value or `None` for each puzzle.
#[pyfunction]
pub fn label(
    py: Python,
    puzzles: Input,
    names: Vec<String>,
    threads: Threads,
) -> PyResult<Vec<Vec<Option<Value>>>> {
    let labels: Result<Vec<Label>, _> = names.iter().map(|name| name.parse()).collect();
    let labels = labels.map_err(|error| value_error(format!("columns: {error}")))?;
    let puzzles = puzzles.grids()?;
    let batches = in_batches(py, threads, puzzles.count, |indices| {
        let (batch, mut rows) = (puzzles.batch(indices), Vec::new());
        label_puzzles(&labels, &batch.puzzles, |facts| {
            rows.push(Vec::from_iter(labels.iter().map(|&label| value(facts.get(label)))));
        });
        let unreadable = |_| labels.iter().map(|&label| value(Fact::of_damage(label))).collect();
        Vec::from_iter(batch.align(rows).map(|(_, row)| row.unwrap_or_else(unreadable)))
    })?;
    let mut columns = Vec::from_iter(labels.iter().map(|_| Vec::with_capacity(puzzles.count)));
    for row in batches.into_iter().flatten() {
        for (column, value) in columns.iter_mut().zip(row) {
            column.push(value);
        }
    }
    Ok(columns)
}

fn value(fact: Fact) -> Option<Value> {
    match fact {
        Fact::Missing => None,
        Fact::Grid(grid) => Some(Value::Text(grid.to_string())),
        Fact::Text(text) => Some(Value::Text(text.to_owned())),
        Fact::Count(count) => Some(Value::Count(count)),
        Fact::Rating(rating) => Some(Value::Rating(rating_as_float(rating))),
    }
}
