use crate::run::*;

#[test]
fn a_seed_gives_the_bundled_set_on_any_threads() {
    for threads in [1, 7] {
        let run = gridlane(&format!("generate -n 700 --seed 2 -j {threads}"), &[]);
        assert!(dataset("minimal.txt").lines().take(700).eq(run.ends(0, "Made 700").lines()));
    }
}

#[test]
fn without_a_seed_runs_differ_and_can_be_repeated() {
    let folder = Folder::new();
    let first = folder.run("generate -n 2 --stats s.json", &[]);
    let seed = folder.json("s.json")["seed"].to_string();
    assert_ne!(first.ends(0, &format!("from seed {seed}")).out, gridlane("generate -n 2", &[]).out);
    assert_eq!(first.out, gridlane(&format!("generate -n 2 --seed {seed}"), &[]).out);
}

#[test]
fn pairs_have_the_clues_asked_for_and_their_solution() {
    let made = gridlane("generate -n 20 --seed 1 --clues 30-31 --format pairs", &[]);
    assert!(made.lines().iter().all(|pair| (50..=51).contains(&pair.matches('.').count())));
    assert_eq!(
        gridlane("solve --unique --format pairs", &made.lines()).ends(0, "20 of 20").out,
        made.out
    );
}

#[test]
fn a_request_that_cannot_be_met_ends_in_a_message() {
    gridlane("generate --clues 10", &[]).ends(2, "from 17 to 81 clues");
    gridlane("generate --clues 30-20", &[]).ends(2, "lower end");
    gridlane("generate --clues 17 --patience 200", &[]).ends(2, "in 200 attempts");
}
