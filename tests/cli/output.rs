//! Nothing is lost when writing goes wrong.
#![cfg(unix)]

use std::io::Write;

use crate::run::*;

fn folder() -> Folder {
    Folder::new().with("old", "kept\n").with("p.txt", dataset("easy.txt"))
}

#[track_caller]
fn assert_untouched(folder: &Folder) {
    assert_eq!(folder.read("old"), "kept\n");
    assert_eq!(folder.names(), ["old", "p.txt"]);
}

#[test]
fn a_new_file_has_ordinary_permissions_and_a_replaced_one_keeps_its_own() {
    let script =
        "umask 022; chmod 640 old; gridlane solve p.txt -o new; gridlane solve p.txt -o old
                  cmp new old; ls -l new old | cut -c 1-10";
    assert_eq!(folder().shell(script).ends(0, "").lines(), ["-rw-r--r--", "-rw-r-----"]);
}

#[test]
fn links_pipes_and_devices_are_written_through() {
    let script = "gridlane solve p.txt > right; ln -s made link; mkfifo pipe; cat pipe > piped &
                  for out in link pipe /dev/null; do gridlane solve p.txt -o $out; done; wait
                  gridlane solve p.txt -o /dev/stdout >> old
                  test -L link; test -p pipe; cmp right made; cmp right piped; head -n 2 old | wc -c";
    assert_eq!(folder().shell(script).ends(0, "").out.trim(), "87");
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = folder();
    folder.shell("ulimit -f 8; gridlane solve p.txt -o old").ends(2, "cannot write old");
    folder.run("solve p.txt - -o old", &["no puzzle here"]).ends(2, "<stdin>");
    folder.run("solve p.txt -o nowhere/new", &[]).ends(2, "cannot write nowhere/new");
    assert_untouched(&folder);
}

#[test]
fn a_name_chooses_the_compression() {
    let script = "gridlane solve -f golf p.txt > right; gridlane solve -f golf p.txt -j 3 -o out.gz
                  gzip -d < out.gz | cmp - right
                  gridlane convert p.txt -o p.ZST; gridlane solve -f golf p.ZST > again
                  gridlane solve -f golf p.txt | cut -d , -f 2 > a; cut -d , -f 2 again | cmp - a
                  gridlane solve -o empty.gz < /dev/null; gzip -t empty.gz; od -An -tx1 -N4 p.ZST";
    assert_eq!(folder().shell(script).ends(0, "").out.trim(), "28 b5 2f fd");
}

#[test]
fn any_fatal_signal_leaves_the_old_file() {
    for signal in ["TERM", "USR1", "USR2", "XCPU", "ALRM"] {
        let folder = folder();
        let mut child = folder.spawn("solve -o old");
        let mut stdin = child.stdin.take().unwrap();
        // More than a pipe holds, so the command is under way when this returns.
        stdin.write_all(dataset("easy.txt").as_bytes()).unwrap();
        folder.shell(&format!("kill -{signal} {}", child.id())).ends(0, "");
        let run = Run::of(child);
        assert!(run.code > 128 && run.err.contains("interrupted"), "{run:?}");
        let _ = std::fs::remove_file(folder.path().join("core"));
        assert_untouched(&folder);
    }
}

#[test]
fn an_input_is_never_the_output() {
    let folder = folder();
    for command in ["p.txt -o ./p.txt", "-o p.txt < p.txt", "p.txt --stats p.txt", "p.txt >> p.txt"]
    {
        folder.shell(&format!("gridlane solve {command}")).ends(2, "is also an input");
    }
    folder.run("solve p.txt -o old --stats ./old", &[]).ends(2, "the same file");
    Folder::new().with("b", "[]").run("bench --baseline b -o b", &[]).ends(2, "is also an input");
    folder.shell("gridlane solve p.txt --stats old >> old").ends(2, "the same file");
    folder.run("dedup --against - -o old", &[PUZZLE]).ends(2, "only once");
    assert!(folder.read("p.txt") == dataset("easy.txt"));
    assert_untouched(&folder);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let run = folder().shell("(gridlane solve p.txt p.txt; echo code $? >&2) | head -n 1");
    assert_eq!((run.lines().len(), run.err.as_str()), (1, "code 0\n"));
    let script = format!("(gridlane solve {CLASH} p.txt || echo code $? >&2) | head -n 1");
    assert!(folder().shell(&script).err.ends_with("code 1\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_ends_the_run_while_the_input_is_still_open() {
    let folder = folder();
    folder.run("solve p.txt -o old --stats /dev/full", &[]).ends(2, "cannot write /dev/full");
    assert_untouched(&folder);
    let mut child = folder.spawn("solve -o /dev/full");
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{PUZZLE}").unwrap();
    Run::of(child).ends(2, "cannot write /dev/full");
}

#[test]
fn odd_file_names_stay_text() {
    let name = "=a,\"b\"\x1b[0m";
    let folder = Folder::new().with(name, CLASH);
    let csv = folder.run(&format!("solve --format csv {name}"), &[]);
    assert!(csv.lines()[1].starts_with("\"'=a,\"\"b\"\""), "{csv:?}");
    assert!(!csv.out.contains('\x1b') && !csv.err.contains('\x1b'));
    let jsonl = folder.run(&format!("solve --format jsonl {name}"), &[]);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&jsonl.out).unwrap()["file"], name);
}
