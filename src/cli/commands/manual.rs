//! What a package installs beside the binary: shell completions and man pages.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Command};
use clap_complete::Shell;

use super::Cli;
use crate::cli::output::print;
use crate::cli::{Status, human};

/// Print a script that completes commands and flags in a shell
#[derive(Args)]
#[command(after_help = "\
Example:
  gridlane completions bash > gridlane.bash")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

/// Print a man page, or write them all to a folder
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridlane man solve > gridlane-solve.1
  gridlane man --dir man1")]
pub struct Man {
    /// The command whose page to print [default: gridlane's own]
    command: Option<String>,

    /// Write gridlane.1 and a page for each command to this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "command")]
    dir: Option<PathBuf>,
}

impl Completions {
    pub fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::definition(), "gridlane", &mut script);
        print(&script)
    }
}

impl Man {
    pub fn run(self) -> Result<Status> {
        // The version leaves out the back end, since the pages are read on other machines too.
        let mut root =
            Cli::definition().version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true);
        root.build();
        let Some(folder) = &self.dir else { return print(&self.page(root)?) };
        fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(root, folder))
            .with_context(|| format!("cannot write {}", human::path(folder)))?;
        Ok(Status::Fine)
    }

    fn page(&self, root: Command) -> Result<Vec<u8>> {
        let command = match &self.command {
            Some(name) => root.find_subcommand(name).cloned().with_context(|| {
                format!("there is no command {name:?}; `gridlane --help` lists them")
            })?,
            None => root,
        };
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page)?;
        Ok(page)
    }
}
