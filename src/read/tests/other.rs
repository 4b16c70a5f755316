//! Tests of grids other than 9x9, and of pencilmarks.

use super::*;
use crate::grid::{Grid, Shape, Symbols, Variant};
use crate::read::{Accepted, GridOptions, TextReader};
use crate::{Generator, Puzzle};

const SMALL: &str = ".321..3..4..21..";
const SMALL_SOLVED: &str = "4321123434122143";

fn options() -> ReadOptions {
    let grids = GridOptions { accepted: Accepted::All, ..GridOptions::default() };
    ReadOptions { grids, ..keeping_all() }
}

#[track_caller]
fn records_with(text: &str, options: &ReadOptions) -> Vec<String> {
    let outcome = read_bytes(text.as_bytes(), options);
    assert_eq!(outcome.error, None, "{text}");
    outcome.records
}

#[track_caller]
fn records(text: &str) -> Vec<String> {
    records_with(text, &options())
}

/// Five puzzles of each other size, with their solutions.
fn samples() -> impl Iterator<Item = Vec<(Grid, Grid)>> {
    Shape::usual().filter(|&shape| shape != Shape::CLASSIC).map(|shape| {
        let clues = shape.cells() * 2 / 3;
        let made =
            Generator::new(1).clues(clues..=clues).generate_grids(shape, Variant::Classic, 1);
        let (puzzle, solution) = made.unwrap().remove(0);
        (0..5).map(|index| (puzzle.shuffled(1, index), solution.shuffled(1, index))).collect()
    })
}

fn rows(grid: &Grid, cell: impl Fn(u8) -> String, separator: &str) -> Vec<String> {
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(|&value| cell(value))).join(separator);
    grid.values().chunks(grid.shape().side()).map(row).collect()
}

fn numbers(grid: &Grid, separator: &str) -> Vec<String> {
    rows(grid, |value| value.to_string(), separator)
}

fn compact(grid: &Grid) -> Vec<String> {
    rows(grid, |value| Symbols::FromOne.of_value(value).into(), "")
}

fn drawn(grid: &Grid) -> String {
    let mut text = Vec::new();
    let drawing = crate::write::draw::Drawing::new(grid.view());
    drawing.write_text(crate::write::draw::Colour::Plain, &mut text);
    String::from_utf8(text).unwrap()
}

#[test]
fn every_size_is_read_in_every_layout() {
    type Record = fn(&Grid) -> String;
    let layouts: [(&str, Record, &str); 13] = [
        ("", |grid| format!("{grid}\n"), ""),
        ("5\n", |grid| format!("{}\r\n", grid.to_string().replace('.', "0").to_lowercase()), ""),
        ("# mine\n", |grid| format!("id7 {grid} 3.5 # a remark\n"), ""),
        ("", |grid| numbers(grid, " ").join(" ") + "\n", ""),
        (
            "",
            |grid| {
                rows(grid, |value| if value > 0 { value.to_string() } else { String::new() }, ",")
                    .join(",")
                    + "\n"
            },
            "",
        ),
        ("", |grid| compact(grid).join("\n") + "\n\n", ""),
        ("", |grid| numbers(grid, ",").join("\n") + "\n", ""),
        ("", |grid| format!("The next one\n{}", drawn(grid)), ""),
        (
            "id,text\n",
            |grid| format!("7,\"Solve this:\n{}\nThanks\"\n", numbers(grid, " ").join("\n")),
            "",
        ),
        ("", |grid| format!("{{\"id\":7,\"grid\":[[{}]]}}\n", numbers(grid, ",").join("],[")), ""),
        (
            "",
            |grid| format!("{{\"prompt\":\"Solve:\\n{}\"}}\n", numbers(grid, " ").join("\\n")),
            "",
        ),
        ("[\n", |grid| format!("\"{grid}\",\n"), "]"),
        (
            "[\n",
            |grid| format!("{{\"board\": [\n{}\n]}},\n", numbers(grid, ",\n").join(",\n")),
            "]",
        ),
    ];
    let chat: Record =
        |grid| format!("{{\"messages\":[{{\"role\":\"user\",\"content\":\"Solve {grid}\"}}]}}\n");
    for sample in samples() {
        let expected = Vec::from_iter(sample.iter().map(|(puzzle, _)| puzzle.to_string()));
        for (head, record, tail) in layouts.into_iter().chain([("", chat, "")]) {
            let body: String = sample.iter().map(|(puzzle, _)| record(puzzle)).collect();
            let text = format!("{head}{body}{tail}").replace(",\n]", "\n]");
            assert_eq!(records(&text), expected, "{text}");
        }
    }
}

#[test]
fn stored_solutions_are_found() {
    type Record = fn(&Grid, &Grid) -> String;
    let layouts: [(&str, Record); 5] = [
        ("", |puzzle, solution| format!("{puzzle},{solution}\n")),
        ("a\tb\n", |puzzle, solution| format!("{solution}\t{puzzle}\n")),
        ("", |puzzle, solution| format!("{{\"x\":\"{puzzle}\",\"y\":\"{solution}\"}}\n")),
        ("", |puzzle, solution| format!("{}Solution:\n{}\n", drawn(puzzle), drawn(solution))),
        ("", |puzzle, solution| {
            [numbers(puzzle, ","), numbers(solution, ",")].concat().join(",") + "\n"
        }),
    ];
    for sample in samples() {
        let expected =
            Vec::from_iter(sample.iter().map(|(puzzle, solution)| format!("{puzzle}+{solution}")));
        for (head, record) in layouts {
            let text = sample
                .iter()
                .fold(head.to_owned(), |text, (puzzle, solution)| text + &record(puzzle, solution));
            assert_eq!(records(&text), expected, "{text}");
        }
    }
}

#[test]
fn a_column_for_each_cell_is_known_by_its_names() {
    let names = Vec::from_iter((1..=16).map(|number| format!("c{number}"))).join(",");
    let cells = numbers(&SMALL.parse().unwrap(), ",").join(",");
    assert_eq!(records(&format!("id,{names}\n1,{cells}\n2,{cells}\n")), [SMALL; 2]);
    let counted = Vec::from_iter((0..16).map(|number| number.to_string())).join(",");
    assert_eq!(records(&format!(",{counted}\n0,{cells}\n1,{cells}\n")), [SMALL; 2]);
}

#[test]
fn sixteen_numbered_columns_above_a_16x16_board_are_no_4x4_table() {
    let (puzzle, _) = samples().nth(4).unwrap().remove(0);
    let names = Vec::from_iter((1..=16).map(|number| format!("C{number}"))).join(" ");
    let rows = rows(&puzzle, |value| Symbols::FromOne.of_value(value).into(), " ").join("\n");
    assert_eq!(records(&format!("{names}\n{rows}\n")), [puzzle.to_string()]);
}

#[test]
fn a_16x16_file_keeps_its_symbols() {
    let (puzzle, _) = samples().nth(4).unwrap().remove(0);
    for symbols in Symbols::ALL {
        let text: String = puzzle.values().iter().map(|&value| symbols.of_value(value)).collect();
        assert_eq!(records(&text), [text.as_str()]);
    }
    let ambiguous = format!("{:.<256}", "12A");
    let grids = GridOptions { symbols: Some(Symbols::FromZero), ..options().grids };
    let mut batch = Batch::default();
    reader(ambiguous.as_bytes(), 999, &ReadOptions { grids, ..options() })
        .unwrap()
        .read(&mut batch, 1)
        .unwrap();
    assert_eq!(batch.grids()[0].values()[..3], [2, 3, 11]);
}

#[test]
fn pencilmarks_are_read_as_a_word_and_as_drawn() {
    let candidates = Grid::from(A.parse::<Puzzle>().unwrap()).view().candidates();
    let grid = Grid::from_candidates(candidates.try_into().unwrap());
    let (word, board) = (grid.to_string(), drawn(&grid));
    let forum = board.replace(['[', ']'], " ").replace('+', ".");
    for text in [&word, &word.replace('.', "0"), &board, &forum, &format!("puzzle\n{word}")] {
        assert_eq!(records(text), [word.as_str()], "{text}");
    }
    assert_eq!(records(&format!("puzzle,solution\n{word},{S}")), [format!("{word}+S")]);
    let damaged = format!("{word}\n{}\n7{}\n", &word[1..], &word[1..]);
    assert_eq!(
        records(&damaged)[1..],
        ["728 pencilmarks, expected 729", "pencilmark 1 is '7', expected 1 or a blank"]
    );
}

#[test]
fn damage_keeps_its_place_and_is_named() {
    let (short, odd) = (&SMALL[1..], SMALL.replace('4', "7"));
    let outcome = read_bytes(
        format!("{SMALL}\n{short}\n{odd}\ntimed out\n7,{short}\nN/A\n{SMALL}\n").as_bytes(),
        &options(),
    );
    let (length, character) =
        ("15 cells, expected 16", "'7' in r3c2 is neither a digit of this 4x4 grid nor a blank");
    assert_eq!(outcome.records, [SMALL, length, character, length, TEXT, SMALL]);
    assert_eq!((outcome.lines, outcome.skipped), (vec![1, 2, 3, 5, 6, 7], 1));
    let board = ".321\n..3.\n.4..\n21..\n";
    let boards = [board, &board[5..], &board.replace("..3.\n.4", "..3\n..4"), board].join("\n");
    assert_eq!(
        records(&boards),
        [SMALL, "3 rows, expected 4", "row 2 has 3 cells, expected 4", SMALL]
    );
    let uneven = [board; 6].concat() + &board[5..];
    assert!(read_bytes(uneven.as_bytes(), &options()).error.unwrap().contains("divide by 4"));
}

#[test]
fn a_damaged_9x9_record_is_never_taken_for_another_size() {
    let fits = A.replace(['5', '6', '7', '8', '9'], "3");
    for cells in [16, 36, 64] {
        for text in [
            format!("{}\n", &fits[..cells]),
            format!("{:.<cells$}\n{A}\n", "1"),
            format!("{:.<cells$}\n{}\n", "1", &A[1..]),
            format!("{}\n", &A[..cells]).repeat(9),
        ] {
            let outcome = read_bytes(text.as_bytes(), &options());
            assert!(
                outcome.records.iter().all(|record| record == "A" || record.contains(' ')),
                "{outcome:?}"
            );
        }
    }
}

#[test]
fn a_small_puzzle_that_lost_its_leading_zeros_keeps_its_place() {
    assert_eq!(
        records(&format!("{SMALL}\n40030400020\n{SMALL}\n")),
        [SMALL, "11 cells, expected 16", SMALL]
    );
}

#[test]
fn many_6x6_pairs_of_72_cells_are_not_short_9x9_puzzles() {
    let (puzzle, solution) = samples().nth(1).unwrap().remove(0);
    let row = [numbers(&puzzle, ","), numbers(&solution, ",")].concat().join(",") + "\n";
    assert_eq!(records(&row.repeat(100)), vec![format!("{puzzle}+{solution}"); 100]);
}

#[test]
fn a_given_shape_overrides_the_guess() {
    let grids = GridOptions { shape: Shape::new(2, 2), ..options().grids };
    let clash = format!("{:.<16}", "11");
    assert_eq!(read_bytes(clash.as_bytes(), &options()).remedy, Some(Remedy::Shape));
    assert_eq!(records_with(&clash, &ReadOptions { grids, ..options() }), [clash]);
}

#[test]
fn other_grids_are_refused_unless_they_are_accepted() {
    let outcome = read(SMALL);
    assert_eq!(
        (outcome.error.unwrap(), outcome.remedy),
        ("in: it holds 4x4 grids".into(), Some(Remedy::AnyGrid))
    );
}

#[test]
fn an_answer_is_the_last_full_grid_in_its_text() {
    let reader = TextReader::new(&[SMALL], None, Variant::Classic, None).unwrap();
    for text in [
        "First 4321123434122134, no: **4321123434122143**.",
        "<answer>4 3 2 1\n1 2 3 4\n3 4 1 2\n2 1 4 3</answer>",
        "### Step 1\nRow 1: 4 3 2 1\nRow 2: 1 2 3 4\nRow 3: 3 4 1 2\nRow 4: 2 1 4 3.",
        "4321\n1234\n3412\n2143\nColumn 1: 4 1 3 2\nColumn 2: 3 2 4 1\n\
         Column 3: 2 3 1 4\nColumn 4: 1 4 2 3",
        "It is [[4,3,2,1],[1,2,3,4],[3,4,1,2],[2,1,4,3]]. Done",
    ] {
        assert_eq!(reader.answer(text).unwrap().to_string(), SMALL_SOLVED, "{text}");
    }
    let uneven = reader.answer("[[4,3,2],[1,1,2,3,4],[3,4,1,2],[2,1,4,3]]");
    assert_eq!(uneven.unwrap_err().to_string(), "row 1 has 3 cells, expected 4");
}

#[test]
fn changed_bytes_never_make_records_depend_on_the_cuts() {
    let sample = samples().nth(1).unwrap();
    let texts =
        [drawn, |grid: &Grid| format!("{grid}\n"), |grid: &Grid| compact(grid).join("\n") + "\n\n"];
    let grids = GridOptions { shape: Shape::new(2, 3), ..options().grids };
    for index in 0..300 {
        let mut rng = crate::random::Rng::new(9, index);
        let mut bytes = sample
            .iter()
            .map(|(puzzle, _)| texts[index as usize % 3](puzzle))
            .collect::<String>()
            .into_bytes();
        for _ in 0..3 {
            let at = rng.below(bytes.len());
            bytes[at] = b"\n\n 1.,-#z\xff"[rng.below(10)];
        }
        read_bytes(&bytes, &ReadOptions { grids, ..options() });
    }
}
