//! `bench`. No test here depends on how fast anything runs.

use serde_json::{Value, json};

use crate::run::*;

fn mixed_set() -> Folder {
    Folder::new().with("p", text(&[NO_SOLUTION, PUZZLE, TWO_WAYS, CLASH]))
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn json_has_a_row_for_each_setting_and_serves_as_a_baseline() {
    let (folder, timed) = (mixed_set(), "bench --seconds 0 --no-shuffle --unique");
    let run = folder.run(&format!("{timed} p -j 1,2 --engine lanes,logic -o old.json"), &[]);
    run.ends(0, "Timed 4 rows and checked 80 answers in ");
    let rows = folder.json("old.json");
    assert_eq!(column(&rows, "threads"), json!([1, 2, 1, 2]));
    assert_eq!(column(&rows, "guesses_per_puzzle"), json!([0.25, 0.25, 0.0, 0.0]));
    assert_eq!(column(&rows, "no_guess_share"), json!([0.75, 0.75, 0.75, 0.75]));
    assert_eq!(column(&rows, "unfinished_share"), json!([0.0, 0.0, 0.25, 0.25]));
    assert_eq!((&rows[2]["speed_up"], rows[0].get("ratio")), (&json!(1.0), None));
    // Stored baselines are matched by this hash, so no release may change it.
    assert_eq!(rows[0]["dataset_hash"], "aa3e147a78fc9576");

    folder.run("convert p -o renamed.csv", &[]).ends(0, "");
    let table = folder.run(&format!("{timed} renamed.csv -j 1,3 --baseline old.json"), &[]);
    assert!(!table.lines()[4].ends_with("new") && table.lines()[5].ends_with("new"), "{table:?}");
}

/// A baseline with the keys that both the first and the second release wrote.
fn released_baseline(rate: f64) -> String {
    let row = json!({
        "dataset": "./p", "engine": "lanes", "backend": "portable", "threads": 1, "unique": false,
        "cpu": "any", "puzzles": 4, "puzzles_per_pass": 50000, "passes": 9, "puzzles_per_second": rate,
        "spread": 0.01, "ns_per_puzzle": 1e9 / rate, "guesses_per_puzzle": 0.25, "no_guess_share": 0.75,
        "unfinished_share": 0.0,
    });
    json!([row]).to_string()
}

#[test]
fn a_released_baseline_loads_and_can_fail_a_run() {
    let folder =
        mixed_set().with("slow", released_baseline(1e-9)).with("fast", released_baseline(1e18));
    let run =
        |flags: &str| folder.run(&format!("bench p --seconds 0 -j 1 --fail-below 90 {flags}"), &[]);
    assert!(run("--backend portable --baseline slow").ends(0, "").out.contains("faster"));
    run("--backend portable --baseline fast").ends(1, "gridlane on p: 0% of the baseline's speed");
    run("--engine sat --baseline fast").ends(2, "nothing to compare");
}

#[test]
fn a_solver_cannot_pass_its_baseline_by_giving_up() {
    let baseline = released_baseline(1e-9).replace("lanes", "logic");
    let folder = mixed_set().with("old", baseline);
    let flags = "--engine logic --backend portable --baseline old --fail-below 90 -o chart.svg";
    let run = folder.run(&format!("bench p --seconds 0 -j 1 {flags}"), &[]);
    run.ends(1, "unfinished, which is more than in the baseline");
    assert!(folder.read("chart.svg").contains("% unfinished"));
}

#[test]
fn shares_are_of_the_whole_set_however_short_a_pass_is() {
    let hard = dataset("hard.txt");
    let puzzles = Vec::from_iter(hard.lines().take(30).chain([PUZZLE; 90]));
    let run = gridlane("bench - --seconds 0 --engine logic --json", &puzzles);
    let share = &serde_json::from_str::<Value>(&run.out).unwrap()[0]["unfinished_share"];
    // On a machine that is too slow for the whole set, the share is left out.
    assert!(*share == 0.25 || share.is_null(), "{run:?}");
}

#[test]
fn each_output_is_what_its_name_says_and_names_stay_text() {
    let name = "=a|<b>,\u{1b}a-name-that-is-too-long-to-stand-beside-the-figures-of-its-rows";
    let folder = Folder::new().with(name, PUZZLE);
    let rows = "--seconds 0 -j 1,2 --engine lanes,backtrack --backend auto,portable";
    folder
        .run(&format!("bench {name} {rows} -o a.txt -o a.md -o a.csv -o a.svg -o a.json"), &[])
        .ends(0, "");
    let table = folder.read("a.txt");
    assert!(table.lines().all(|line| line.chars().count() <= 80), "{table}");
    assert!(table.matches("too-long").count() == 1 && !table.contains('\u{1b}'), "{table}");
    assert!(folder.read("a.md").lines().nth(2).unwrap().starts_with(r"| =a\|\<b\>,"));
    let (csv, svg) = (folder.read("a.csv"), folder.read("a.svg"));
    assert!(csv.lines().nth(1).unwrap().starts_with("\"'=a|<b>,"), "{csv}");
    let header = Vec::from_iter(csv.lines().next().unwrap().split(','));
    assert!(
        folder.json("a.json")[1].as_object().unwrap().keys().all(|key| header.contains(&&key[..]))
    );
    let chart = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(chart.descendants().filter(|node| node.has_tag_name("rect")).count(), 8);
    folder.run("bench --json -o b.csv", &[]).ends(2, "promises a .csv");
}

#[test]
fn a_set_that_cannot_be_timed_is_refused() {
    let folder = Folder::new().with("empty", "").with("damaged", text(&[PUZZLE, &PUZZLE[1..]]));
    folder.run("bench empty", &[]).ends(2, "no puzzles");
    folder.run("bench damaged", &[]).ends(2, "damaged:2: 80 cells");
    folder.run("bench --baseline damaged", &[]).ends(2, "not the output of bench --json");
    folder.run("bench --solver ./mine", &[]).ends(2, "expected NAME=COMMAND");
    folder.run("bench --solver a=b --solver a=c", &[]).ends(2, "a name of its own");
}

#[cfg(unix)]
mod processes {
    use super::*;

    /// The rows of the `solvers` on a set that starts with an unsolvable puzzle.
    fn timed(folder: &Folder, flags: &str, solvers: &[&str], code: i32) -> Value {
        let solvers =
            String::from_iter(solvers.iter().map(|solver| format!(" --solver \"{solver}\"")));
        let run =
            folder.shell(&format!("gridlane bench p --seconds 0 --json -j 1 {flags}{solvers}"));
        serde_json::from_str(&run.ends(code, "").out).unwrap()
    }

    /// Whether the process whose number is in the file `pid` has ended, or does so soon.
    fn has_ended(folder: &Folder) -> bool {
        let is_running = "ps -o stat= -p $(cat pid) | grep -qv Z";
        folder
            .shell(&format!(
                "for _ in $(seq 100); do {is_running} || exit 0; sleep 0.1; done; exit 1"
            ))
            .code
            == 0
    }

    #[test]
    fn a_solver_may_read_a_file_or_a_pipe_and_print_any_layout() {
        let solvers = [
            "named=gridlane solve -q {}",
            "table=gridlane solve -q -f csv",
            "pairs=gridlane solve -q -f pairs",
            "json=gridlane solve -q -f jsonl",
            "boards=gridlane solve -q -f grid",
            "words=sh -c 'gridlane solve -q | sed s/unsolvable/None./; echo Done in 3 ms'",
        ];
        for flags in ["--no-shuffle", "--timeout 1000"] {
            let rows = timed(
                &mixed_set(),
                flags,
                &solvers[..if flags == "--no-shuffle" { 6 } else { 1 }],
                0,
            );
            assert_eq!(
                (&rows[0]["solver"], &rows[1]["solver"]),
                (&json!("gridlane"), &json!("named"))
            );
            assert!(rows[0]["whole_process"] == true && rows[1]["cpu_ns_per_puzzle"].is_number());
        }
    }

    #[test]
    fn a_solver_that_fails_gets_a_row_that_says_how() {
        let solvers = [
            "liar=tr . 1",
            "silent=true",
            "idle=gridlane solve -q",
            "crash=sh -c 'echo out of luck >&2; exit 3'",
            "flood=yes",
        ];
        let rows = timed(&mixed_set(), "--no-shuffle --unique", &solvers, 1);
        assert_eq!(column(&rows, "wrong"), json!([0, 4, 4, 1, 4, 4]));
        assert_eq!(rows[2]["failure"], "wrong number of answers: 0 answers for 4 puzzles");
        let first = format!("1 of 4 answers wrong, first to {TWO_WAYS}");
        assert!(rows[3]["failure"].as_str().unwrap().starts_with(&first), "{rows}");
        assert_eq!(rows[4]["failure"], "crashed: it ended with exit status: 3: out of luck");
        assert_eq!(rows[5]["failure"], "stopped, since it prints without end");
        assert!(
            rows[0]["puzzles_per_second"].is_number() && rows[1]["puzzles_per_second"].is_null()
        );
        mixed_set().run("bench p --solver lost=./missing", &[]).ends(2, "cannot start ./missing");
    }

    #[test]
    fn no_process_outlives_a_timeout_or_a_signal() {
        let folder = mixed_set().with("hang.sh", "sleep 1000 & echo $! > new; mv new pid; wait");
        let rows = timed(&folder, "--no-shuffle --timeout 3", &["hang=sh hang.sh"], 1);
        assert_eq!(rows[1]["failure"], "stopped after 3.0 s, the --timeout");
        assert!(has_ended(&folder));
        let bench = "TMPDIR=$PWD/tmp gridlane bench p --no-shuffle --timeout 1000 --solver 'hang=sh hang.sh'";
        let script = format!(
            "rm pid; mkdir tmp; {bench} & until [ -e pid ]; do sleep 0.05; done; kill $!; wait $! || ls tmp"
        );
        assert_eq!(folder.shell(&script).ends(0, "interrupted").out, "");
        assert!(has_ended(&folder));
    }
}
