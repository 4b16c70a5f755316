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
