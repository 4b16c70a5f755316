//! The whole scale: `rate --full`, `--keep` and `--guesses`, `steps`, and `--full` elsewhere.

use serde_json::{Value, json};

use crate::run::*;

/// It needs an X-chain, and starts with singles.
const CHAIN: &str =
    ".6.......17..6.3....4.....77....6..8....7.6.2..8.925..4..1........3....9....5.48.";

fn hard(count: usize) -> String {
    text(&Vec::from_iter(dataset("hard.txt").lines().take(count)))
}

fn records(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn only_full_goes_above_4_4_and_the_quick_summary_says_so() {
    let puzzles = [PUZZLE, CHAIN, TWO_WAYS, CLASH, &PUZZLE[1..]];
    let faults = ["multiple", "unsolvable", "invalid"];
    let (quick, full) = (gridlane("rate", &puzzles), gridlane("rate --full", &puzzles));
    assert_eq!(quick.ends(1, "--full").lines(), [&["1.2", ">4.4"][..], &faults].concat());
    assert_eq!(full.ends(1, "6.5-7.4  1  #").lines(), [&["1.2", "6.6"][..], &faults].concat());
    assert!(!gridlane("rate", &[PUZZLE]).err.contains("--full"));
}

#[test]
fn the_three_ratings_are_numbers_and_a_fault_has_none() {
    let rows = records(&gridlane("rate --full -f jsonl", &[CHAIN, TWO_WAYS]));
    let ratings = |row: &Value| json!([row["rating"], row["pearl"], row["diamond"]]);
    assert_eq!(ratings(&rows[0]), json!([6.6, 1.2, 1.2]));
    assert_eq!(ratings(&rows[1]), json!([null, null, null]));
}

#[test]
fn keep_passes_on_the_records_whose_full_rating_is_in_the_range() {
    let puzzles = hard(150);
    let rows =
        Vec::from_iter(puzzles.lines().zip(1..).map(|(puzzle, id)| format!("{id},{puzzle}")));
    let rows = Vec::from_iter(rows.iter().map(String::as_str));
    let folder = Folder::new().with("in.csv", format!("id,puzzle\n{}", text(&rows)));
    let ratings = folder.run("rate --full in.csv", &[]);
    for (range, low, high) in [("7.1", 7.1, 7.1), ("4.5-6.6", 4.5, 6.6), ("8-20", 8.0, 20.0)] {
        let is_kept = |rating: &str| (low..=high).contains(&rating.parse::<f64>().unwrap());
        let kept = rows
            .iter()
            .zip(ratings.lines())
            .filter(|(_, rating)| is_kept(rating))
            .map(|(row, _)| *row);
        let expected = Vec::from_iter(std::iter::once("id,puzzle").chain(kept));
        let summary = format!("Kept {} of 150", expected.len() - 1);
        let run = folder.run(&format!("rate --keep {range} in.csv"), &[]);
        assert_eq!(run.ends(0, &summary).lines(), expected);
        assert!(expected.len() > 1, "{range}");
    }
}

#[test]
fn keep_passes_boards_on_as_other_filters_do() {
    let rows = |puzzle: &str| (0..9).map(|row| format!("{}\n", &puzzle[9 * row..][..9])).collect();
    let boards: Vec<String> = hard(30).lines().map(rows).collect();
    let folder = Folder::new().with("in", boards.join("\n"));
    let kept = folder.run("rate --keep 1-20 -f same in", &[]);
    assert_eq!(kept.ends(0, "Kept 30").out, folder.run("dedup -f same in", &[]).out);
}

#[test]
fn keep_reports_the_faulty_puzzles_that_it_drops() {
    let run = gridlane("rate --keep >4.4", &[TWO_WAYS, CHAIN, PUZZLE, &PUZZLE[1..]]);
    assert_eq!(run.ends(1, ":1: ").ends(1, ":4: 80 cells").lines(), [CHAIN]);
}

#[test]
fn guesses_are_none_where_singles_suffice() {
    let tough = dataset("tough.txt");
    let run = gridlane("rate --guesses", &[PUZZLE, &tough[..81], TWO_WAYS]);
    let [easy, hard, "multiple"] = run.lines()[..] else { panic!("{run:?}") };
    assert!(easy == "0" && hard.parse::<u64>().unwrap() > 5, "{run:?}");
}

#[test]
fn slow_commands_give_the_same_bytes_on_any_threads() {
    let folder = Folder::new().with("a", hard(70) + "12\n").with("b", text(&[CLASH, CHAIN]));
    for command in ["rate --full -f csv", "rate --keep 7-8", "steps", "show --steps --full"] {
        let [one, five] =
            [1, 5].map(|threads| folder.run(&format!("{command} -q -j {threads} a b"), &[]));
        assert_eq!((&one.ends(1, "b:1: ").out, &one.err), (&five.out, &five.err), "{command}");
    }
}

#[test]
fn steps_fill_the_blanks_and_the_hardest_is_the_rating() {
    let path = &records(gridlane("steps", &[CHAIN]).ends(0, "Explained 1"))[0];
    let (mut grid, steps) = (CHAIN.as_bytes().to_vec(), path["steps"].as_array().unwrap());
    let solution = path["solution"].as_str().unwrap().as_bytes();
    let marks = |step: &Value, key: &str| {
        let marks: Vec<[u8; 3]> = serde_json::from_value(step[key].clone()).unwrap();
        marks
            .into_iter()
            .map(|[row, column, digit]| (usize::from(9 * row + column - 10), b'0' + digit))
    };
    for step in steps {
        marks(step, "placed").for_each(|(cell, digit)| grid[cell] = digit);
        assert!(marks(step, "removed").all(|(cell, digit)| solution[cell] != digit));
    }
    assert_eq!(grid, solution);
    let hardest = steps.iter().filter_map(|step| step["rating"].as_f64()).reduce(f64::max);
    assert_eq!(hardest, Some(6.6));
    let chain = steps.iter().find(|step| step["technique"] == "X-chain").unwrap();
    assert!(chain["text"].as_str().unwrap().starts_with("if r4c8 is 1, then"));
}

#[test]
fn a_faulty_puzzle_has_a_record_with_no_steps() {
    let paths = records(gridlane("steps", &[TWO_WAYS, CLASH, &PUZZLE[1..]]).ends(1, ":3: "));
    let seen = paths.iter().map(|path| json!([path["verdict"], path["solution"], path["steps"]]));
    assert!(seen.eq(["multiple", "unsolvable", "invalid"].map(|verdict| json!([
        verdict,
        null,
        []
    ]))));
}

#[test]
fn full_takes_the_logic_engine_and_show_past_where_they_stick() {
    let solution = gridlane("solve", &[CHAIN]).out;
    assert_eq!(gridlane("solve --engine logic", &[CHAIN]).lines(), ["stuck"]);
    let run = gridlane("solve --engine logic --full", &[CHAIN, TWO_WAYS]);
    assert_eq!(run.out, solution + "multiple\n");

    let (quick, full) =
        (gridlane("show --steps", &[CHAIN]).out, gridlane("show --steps --full", &[CHAIN]).out);
    assert!(quick.contains("No technique applies") && !quick.contains("X-chain"));
    assert!(full.contains("X-chain (6.6):") && full.contains("Solved:"));
    // A unique rectangle would pick one of the two solutions.
    assert!(gridlane("show --steps --full", &[TWO_WAYS]).out.contains("No technique applies"));
}

#[test]
fn generate_takes_any_range_of_the_whole_scale() {
    let made = gridlane("generate -n 3 --seed 1 --rating 7.2", &[]);
    assert_eq!(gridlane("rate --full", &made.lines()).lines(), ["7.2"; 3]);
    gridlane("generate --rating 6.3-6.4", &[]).ends(2, "no puzzle has a rating");
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    for flags in ["--full --depth", "--guesses --depth", "--keep 3 --guesses"] {
        gridlane(&format!("rate {flags}"), &[PUZZLE]).ends(2, "cannot be used with");
    }
    gridlane("rate --keep 9-21", &[PUZZLE]).ends(2, "from 1.0 to 20.0");
    gridlane("solve --full", &[PUZZLE]).ends(2, "--engine logic");
    gridlane("show --full", &[PUZZLE]).ends(2, "--steps");
}
