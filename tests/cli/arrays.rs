//! `.npy` and Parquet, in and out.

use crate::run::{CLASH, Folder, PUZZLE, Run, SOLUTION, gridlane, text};

fn values(grid: &str) -> Vec<u8> {
    grid.bytes().map(|byte| byte.saturating_sub(b'0')).collect()
}

fn npy(dtype: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    with_header(&format!("'descr': {dtype}, 'fortran_order': False, 'shape': {shape}"), data)
}

fn with_header(fields: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{:117}\n", format!("{{{fields}, }}"));
    [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), data].concat()
}

fn solve(file: &[u8], flags: &str) -> Run {
    Folder::new().with("in", file).run(&format!("solve in{flags}"), &[])
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn an_array_is_read_in_any_type_and_shape() {
    let encoded = |encode: fn(u8) -> Vec<u8>| values(PUZZLE).into_iter().flat_map(encode).collect();
    let arrays: [(&str, &str, Vec<u8>); 9] = [
        ("'|u1'", "(1, 81)", values(PUZZLE)),
        ("'|i1'", "(81,)", values(PUZZLE)),
        ("'<i8'", "(1, 9, 9)", encoded(|value| i64::from(value).to_le_bytes().into())),
        ("'>u2'", "(9, 9)", encoded(|value| u16::from(value).to_be_bytes().into())),
        ("'<f4'", "(1, 81)", encoded(|value| f32::from(value).to_le_bytes().into())),
        ("'>f8'", "(1, 81)", encoded(|value| f64::from(value).to_be_bytes().into())),
        ("'<U81'", "(1,)", encoded(|value| vec![b'0' + value, 0, 0, 0])),
        ("'|S1'", "(1, 81)", PUZZLE.into()),
        ("'|S83'", "()", format!("{PUZZLE}\0\0").into()),
    ];
    for (dtype, shape, data) in arrays {
        assert_eq!(solve(&npy(dtype, shape, &data), "").lines(), [SOLUTION], "{dtype} {shape}");
    }
}

#[test]
fn a_bad_value_is_invalid_in_its_own_row() {
    let causes = [(257, "257 in r1c1 is not from 0 to 9"), (-1, "-1 in r1c1"), (10, "10 in r1c1")];
    for (number, cause) in causes {
        let mut numbers: Vec<i16> = values(&PUZZLE.repeat(3)).into_iter().map(i16::from).collect();
        numbers[81] = number;
        let data: Vec<u8> = numbers.into_iter().flat_map(i16::to_le_bytes).collect();
        let run = solve(&npy("'<i2'", "(3, 81)", &data), "");
        assert_eq!(run.ends(1, &format!("in:2: {cause}")).lines(), [SOLUTION, "invalid", SOLUTION]);
    }
    let halves = npy("'<f4'", "(81,)", &0.5f32.to_le_bytes().repeat(81));
    solve(&halves, "").ends(1, "in:1: r1c1 holds no whole number");
}

#[test]
fn an_array_that_cannot_be_read_is_refused_by_name() {
    for (file, cause) in [
        (npy("'|u1'", "(2, 80)", &[0; 160]), "the shape (2, 80)"),
        (npy("'|O'", "(2,)", &[]), "pickled"),
        (npy("'<c8'", "(2, 81)", &[]), "the type '<c8'"),
        (npy("[('a', '|u1')]", "(2,)", &[]), "named fields"),
        (npy("'|u1'", "(18446744073709551615, 81)", &[]), "broken header"),
        (npy("'|u1'", "(2, 81)", &[0; 100]), "in:2: the NumPy array is cut short"),
        (npy("'|u1'", "(1, 81)", &[0; 100]), "bytes after its end"),
    ] {
        solve(&file, "").ends(2, cause);
    }
}

#[test]
fn a_written_array_has_zeros_where_there_is_no_grid() {
    let folder = Folder::new();
    for command in ["solve", "count --list"] {
        folder.run(&format!("{command} -o out.npy"), &[CLASH, PUZZLE, &PUZZLE[1..]]).ends(1, "");
        let file = bytes(&folder, "out.npy");
        assert!(file.ends_with(&[vec![0; 81], values(SOLUTION), vec![0; 81]].concat()));
        assert_eq!(folder.run("canon out.npy", &[]).lines().len(), 3);
    }
}

#[test]
fn the_offset_shifts_arrays_and_never_text() {
    let shifted = |grid| values(grid).iter().map(|value| value + 1).collect::<Vec<_>>();
    let folder = Folder::new().with("in", npy("'|u1'", "(1, 81)", &shifted(PUZZLE)));
    folder.run("solve in", &[]).ends(1, "pass --offset 1");
    assert_eq!(folder.run("solve --offset 1 in -", &[PUZZLE]).lines(), [SOLUTION; 2]);
    folder.run("solve --offset 1 in -o out.npy", &[]).ends(0, "");
    assert!(bytes(&folder, "out.npy").ends_with(&shifted(SOLUTION)));
    folder.run("validate --offset 1 in --answers out.npy", &[]).ends(0, "1 of 1 answer exact");
}

#[test]
fn binary_output_needs_a_file_and_an_answer_that_fits() {
    gridlane("solve -f npy", &[PUZZLE]).ends(2, "name a file with -o");
    gridlane("solve -f parquet -o -", &[PUZZLE]).ends(2, "name a file with -o");
    gridlane("count -o out.npy", &[PUZZLE]).ends(2, "this format holds grids");
}

#[test]
fn a_filter_writes_an_array_of_the_puzzles_that_it_keeps() {
    let folder = Folder::new();
    folder.run("validate --keep good -o out.npy", &[CLASH, PUZZLE]).ends(1, "");
    assert_eq!(folder.run("convert out.npy", &[]).out, text(&[PUZZLE]));
}

#[cfg(unix)]
#[test]
fn made_puzzles_read_back_from_a_compressed_pipe() {
    let expected = gridlane("generate -n 5 --seed 1 -f pairs", &[]).out;
    let names = ["a.npy"].into_iter().chain(cfg!(feature = "parquet").then_some("a.parquet"));
    for name in names {
        let make = format!("gridlane generate -n 5 --seed 1 -o {name}");
        let run = Folder::new().shell(&format!("{make}; gzip < {name} | gridlane solve -f pairs"));
        assert_eq!(run.out, expected);
    }
}

#[cfg(not(feature = "parquet"))]
#[test]
fn a_build_without_parquet_says_how_to_get_it() {
    solve(b"PAR1\x15", "").ends(2, "--features parquet");
    gridlane("solve -o out.parquet", &[PUZZLE]).ends(2, "--features parquet");
}

#[cfg(feature = "parquet")]
mod parquet {
    use super::*;
    use crate::run::TWO_WAYS;

    /// Three rows from PyArrow, in groups of two: `PUZZLE`, a null, and `PUZZLE` without its first
    /// cell. `id` counts them; `text`, `raw`, `puzzle` and `rows` hold them as a string, bytes, a
    /// list and a list of lists; `answer` has `SOLUTION` in each.
    const COLUMNS: &[u8] = include_bytes!("../data/columns.parquet");

    #[test]
    fn strings_bytes_and_lists_hold_puzzles_and_a_null_is_invalid() {
        for flags in ["", " --column text", " --column 3", " --column rows"] {
            let run = solve(COLUMNS, flags);
            let short = if flags.ends_with("rows") { "row 1 has 8 cells" } else { "80 cells" };
            run.ends(1, "in:2: the puzzle is missing").ends(1, &format!("in:3: {short}"));
            assert_eq!(run.lines(), [SOLUTION, "invalid", "invalid"]);
        }
        solve(COLUMNS, " --column id").ends(2, "column \"id\" holds values of the type Int64");
    }

    #[test]
    fn the_solution_column_is_found() {
        let run = Folder::new().with("in", COLUMNS).run("shuffle in", &[]);
        assert_eq!(run.lines()[0].split(',').map(str::len).collect::<Vec<_>>(), [81, 81]);
    }

    #[test]
    fn every_command_writes_a_table_that_reads_back() {
        let (folder, puzzles) = (Folder::new(), [PUZZLE, CLASH, TWO_WAYS, PUZZLE, &PUZZLE[1..]]);
        let rates = ["rate", "rate --depth", "rate --full", "rate --guesses"];
        for command in ["solve", "validate", "count", "canon", "dedup"].into_iter().chain(rates) {
            folder.run(&format!("{command} -f parquet -o out.parquet"), &puzzles).ends(1, "");
            let read_back = folder.run("count -f pairs out.parquet", &[]);
            assert_eq!(read_back.out, folder.run("count -f pairs", &puzzles).out, "{command}");
        }
    }

    #[test]
    fn several_groups_of_rows_are_the_same_whatever_the_threads() {
        let folder = Folder::new().with("in", text(&[PUZZLE, TWO_WAYS]).repeat(60_000));
        folder.run("solve in -j 1 -o a.parquet", &[]).ends(0, "");
        folder.run("solve in -j 3 -o b.parquet", &[]).ends(0, "");
        assert!(bytes(&folder, "a.parquet") == bytes(&folder, "b.parquet"));
        folder.run("validate a.parquet", &[]).ends(1, "60,000 with one solution");
    }

    #[test]
    fn an_empty_table_is_no_error_and_a_torn_one_is() {
        let folder = Folder::new();
        folder.run("solve -o out.parquet", &[]).ends(0, "");
        assert_eq!(folder.run("solve out.parquet", &[]).ends(0, "").out, "");
        solve(&COLUMNS[..500], "").ends(2, "in: can't read the Parquet file");
    }
}
