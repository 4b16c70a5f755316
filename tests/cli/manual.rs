//! The help, completions, man pages and the version.

use crate::run::{Folder, PUZZLE, gridlane};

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
    let pages = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name());
    for page in pages.map(|name| name.into_string().unwrap()).filter(|name| name != "gridlane.1") {
        let command = &page["gridlane-".len()..page.len() - ".1".len()];
        assert!(help.contains(&format!("\n  {command} ")), "{command}");
        let own = gridlane(&format!("{command} --help"), &[]).out;
        assert_eq!(own.lines().chain(help.lines()).find(|line| line.len() > 80), None);
        let short = gridlane(&format!("{command} -h"), &[]).out;
        assert!(short.lines().count() < 24 && short.contains("Example"), "{short}");
    }
    assert!(gridlane("-h", &[]).out.lines().count() < 24);
}

#[test]
fn a_commands_help_names_only_formats_that_it_serves() {
    assert!(gridlane("solve --help", &[]).out.contains("a drawn board"));
    assert!(!gridlane("solve --help", &[]).out.contains("that is kept"));
    assert!(!gridlane("rate --help", &[]).out.contains("a drawn board"));
}

#[test]
fn a_command_lists_a_shared_flag_only_if_it_does_not_refuse_it() {
    let small = "1.3..4.22.4..3.1";
    let flags = [
        ("--shard", "1/1 nine"),
        ("--skip-existing", "-o out/ nine"),
        ("--box", "2x2 four"),
        ("--variant", "x nine"),
    ];
    let commands = "solve,validate,report,count,rate,steps,show,cnf,neighbours,shuffle,canon,\
        convert,dedup --exact,bench --seconds 0.01";
    for command in commands.split(',') {
        let help = gridlane(&format!("{command} --help"), &[]).out;
        for (flag, rest) in flags {
            let folder = Folder::new().with("nine", PUZZLE).with("four", small);
            let run = folder.run(&format!("{command} {flag} {rest}"), &[]);
            assert_eq!(
                help.contains(&format!("  {flag}")),
                run.code < 2,
                "{command} {flag}: {run:?}"
            );
        }
    }
}
