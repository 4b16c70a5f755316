//! Completions, man pages and the version.

use crate::run::{Folder, gridlane};

#[test]
fn completions_know_the_flags_of_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(gridlane(&format!("completions {shell}"), &[]).ends(0, "").out.contains("shard"));
    }
}

#[test]
fn every_command_has_a_man_page() {
    let folder = Folder::new();
    folder.run("man --dir .", &[]).ends(0, "");
    assert_eq!(folder.read("gridlane.1"), folder.run("man", &[]).out);
    assert_eq!(folder.read("gridlane-solve.1"), folder.run("man solve", &[]).out);
    assert!(folder.read("gridlane-solve.1").contains("unique"));
    folder.run("man dance", &[]).ends(2, "no command \"dance\"");
}

#[test]
fn the_version_names_the_back_end() {
    assert!(gridlane("--version", &[]).out.contains(gridlane::Backend::detect().name()));
}

#[test]
fn the_help_lists_every_command_and_fits_80_columns() {
    let (folder, help) = (Folder::new(), gridlane("--help", &[]).out);
    folder.run("man --dir .", &[]).ends(0, "");
    let pages = std::fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().file_name());
    for page in pages.map(|it| it.into_string().unwrap()).filter(|it| it != "gridlane.1") {
        let command = &page["gridlane-".len()..page.len() - ".1".len()];
        assert!(help.contains(&format!("\n  {command} ")), "{command}");
        let own = gridlane(&format!("{command} --help"), &[]).out;
        assert_eq!(own.lines().chain(help.lines()).find(|line| line.len() > 80), None);
    }
}

#[test]
fn a_commands_help_names_only_formats_that_it_serves() {
    assert!(gridlane("solve --help", &[]).out.contains("a drawn board"));
    assert!(!gridlane("solve --help", &[]).out.contains("that is kept"));
    assert!(!gridlane("rate --help", &[]).out.contains("a drawn board"));
}
