//! A folder that gets an output for each input, under the same relative path.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::human;
use crate::cli::inputs::Input;
use crate::printable::printable;
use crate::read::bytes::Source;
use crate::write::Plan;
use crate::write::file::remove_drafts;

/// Where the output of one input goes, and how it is written.
pub struct Target {
    pub path: PathBuf,
    pub plan: Plan,
}

/// The target of each of the `inputs`, once it is certain that none would replace another, or one
/// of the files that are `read`.
pub fn targets(folder: &Path, inputs: &[Input], read: &[Input], plan: Plan) -> Result<Vec<Target>> {
    let read: HashSet<PathBuf> = read.iter().filter_map(|input| real_path(&input.source)).collect();
    let mut taken = HashMap::new();
    let target = |input: &Input| {
        let name = printable(&input.source.name()).into_owned();
        let Some(relative) = input.relative.as_ref().filter(|_| input.size.is_some()) else {
            bail!("{name}: -o FOLDER/ names each output after its input, so that must be a file");
        };
        let path = folder.join(plan.name_for(relative));
        ensure!(
            !path.canonicalize().is_ok_and(|real| read.contains(&real)),
            "{} is also an input, which writing it would destroy; choose another folder",
            human::path(&path)
        );
        if let Some(other) = taken.insert(path.clone(), name.clone()) {
            bail!("{other} and {name} would both be written to {}", human::path(&path));
        }
        Ok(Target { plan: plan.under(&path).with_context(|| human::path(&path))?, path })
    };
    inputs.iter().map(target).collect()
}

/// Refuses an output file or folder that lies within one of the `arguments`. The next run, or one
/// that resumes this, would take it for input.
pub fn ensure_outside(output: &Path, arguments: &[Source]) -> Result<()> {
    if output == Path::new("-") {
        return Ok(());
    }
    let absolute = std::path::absolute(output).with_context(|| human::path(output))?;
    let nearest =
        absolute.ancestors().find_map(|ancestor| ancestor.canonicalize().ok()).unwrap_or_default();
    for argument in arguments {
        ensure!(
            !real_path(argument).is_some_and(|input| input.is_dir() && nearest.starts_with(input)),
            "the output {} is inside the input folder {}, where the next run would read it; \
             choose a place outside",
            human::path(output),
            printable(&argument.name())
        );
    }
    Ok(())
}

/// Makes the folders of the `targets`, and removes the drafts of them that a killed run has left.
pub fn prepare<'a>(targets: impl Iterator<Item = &'a Target>) -> Result<()> {
    let mut by_folder: HashMap<&Path, Vec<&Path>> = HashMap::new();
    for Target { path, .. } in targets {
        by_folder.entry(path.parent().expect("it is in a folder")).or_default().push(path);
    }
    by_folder.into_iter().try_for_each(|(folder, paths)| {
        create(folder)?;
        remove_drafts(folder, &paths).with_context(|| cannot_write_into(folder))
    })
}

/// Makes a folder, and those above it.
pub fn create(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| cannot_write_into(folder))
}

fn cannot_write_into(folder: &Path) -> String {
    format!("cannot write into {}", human::path(folder))
}

fn real_path(source: &Source) -> Option<PathBuf> {
    if let Source::File(path) = source { path.canonicalize().ok() } else { None }
}
