//! Recognizes the names that files give their columns, and the words that stand for a missing grid.

use std::ops::Range;

const PUZZLE: &str = "puzzle quiz quizze question sudoku problem grid board clue given input \
                      mission game task unsolved prompt";
const SOLUTION: &str = "solution answer solved output target label prediction";
const PREDICTION: &str = "prediction predicted pred response completion submission";
/// These words turn a solution's name into a prediction's: `model_answer`, `gridlane_solution`.
const AUTHOR: &str = "model gridlane llm solver generated";
const VERDICTS: &str = "invalid unsolvable multiple stuck gave-up";
const NULLS: &str = "na n/a nan null none <na> \\n #n/a #value! #ref! #num! #name? #div/0! \
                     #null! #spill! #calc! #error!";

/// Whether a column or key of this name would hold puzzles: `Quizzes`, `metadata.puzzle_string`.
pub fn is_puzzle(name: &str) -> bool {
    name.split('.').any(|part| is_named(part, PUZZLE)) && !is_solution(name)
}

/// Whether the name can hardly mean anything but a puzzle, unlike `clues` or `game`.
pub fn is_surely_puzzle(name: &str) -> bool {
    let last_part = name.rsplit('.').next().unwrap_or(name);
    is_named(last_part, "puzzle quiz quizze question") && !is_solution(name)
}

/// Whether a column or key of this name would hold solutions: `answer`, `solved_board`.
pub fn is_solution(name: &str) -> bool {
    let is_solution_word = |word: &String| is_listed(word, SOLUTION);
    let names_a_solution = |words: Vec<String>| {
        words.iter().any(is_solution_word) && has_only_words_of(&words, &[SOLUTION, PUZZLE])
    };
    name.split('.').map(words).any(names_a_solution)
}

/// Whether a key of this name can only mean a single solution, unlike `solutions` or `label`.
pub fn is_one_solution(name: &str) -> bool {
    let words = words(name);
    let has = |word: &str| words.iter().any(|own| own == word);
    has("solution") || has("answer") || has("solved") && words.len() > 1
}

/// Whether a title or a sentence announces a solution: `Here is the answer:`, `solvedBoard =`.
pub fn mentions_solution(text: &str) -> bool {
    let is_solution_word =
        |word: String| ["solution", "answer", "solved", "output", "expected"].contains(&&*word);
    text.split(|c: char| !c.is_alphabetic()).flat_map(words).any(is_solution_word)
}

/// Whether a column or key of this name would hold answers to be scored, rather than the truth
/// beside them: `prediction`, `model_output`, `response.text`.
pub fn is_prediction(name: &str) -> bool {
    name.split('.').map(words).any(|words| {
        let has = |list| words.iter().any(|word| is_listed(word, list));
        (has(PREDICTION) || has(AUTHOR) && has(SOLUTION))
            && has_only_words_of(&words, &[PREDICTION, AUTHOR, SOLUTION, PUZZLE, "y raw final"])
    })
}

/// Whether the name says that its column holds grids, of whatever role.
pub fn is_known(name: &str) -> bool {
    is_puzzle(name) || is_solution(name) || is_prediction(name)
}

/// Whether gridlane itself writes a column of text under this name, beside the grids.
pub fn is_own_text(name: &str) -> bool {
    matches!(name, "file" | "verdict" | "detail")
}

/// Whether `field` stands for a grid that is not there: nothing, a verdict or a null.
pub fn is_stand_in(field: &str) -> bool {
    field.is_empty() || VERDICTS.split(' ').any(|verdict| verdict == field) || is_null(field)
}

/// Whether `line` is a comment: it starts with `#` or `//`, and that is neither a header's column
/// named `#` nor a spreadsheet's `#N/A`.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_ascii_start();
    let is_field = || {
        let first = line.split([',', ';', '\t']).next().unwrap_or(line);
        is_null(first) || first == "#" && line != "#" && !line.starts_with("#\t")
    };
    line.starts_with("//") || line.starts_with('#') && !is_field()
}

/// Whether `word` is what a database or a spreadsheet writes in place of a value.
fn is_null(word: &str) -> bool {
    word.len() <= 7 && NULLS.split(' ').any(|null| null.eq_ignore_ascii_case(word))
}

/// Whether `name` equals `wanted`, ignoring case and the spaces around them.
pub fn is_same(name: &str, wanted: &str) -> bool {
    name.trim().to_lowercase() == wanted.trim().to_lowercase()
}

/// Finds the runs of `names` that differ only in their digits, such as `c1` to `c81`, and that are
/// as long as one or two grids of `cells` cells. Returns a range of indexes for each grid.
pub fn numbered_alike(names: &[&str], cells: usize) -> Vec<Range<usize>> {
    let stem = |name: &str| {
        let is_numbered = name.contains(|c: char| c.is_ascii_digit());
        is_numbered.then(|| name.replace(|c: char| c.is_ascii_digit(), ""))
    };
    let (mut ranges, mut start) = (Vec::new(), 0);
    for group in names.chunk_by(|a, b| stem(a) == stem(b)) {
        if [cells, 2 * cells].contains(&group.len()) && stem(group[0]).is_some() {
            ranges.extend(
                (start..start + group.len()).step_by(cells).map(|first| first..first + cells),
            );
        }
        start += group.len();
    }
    ranges
}

/// Whether `name` has a word from `list`, and otherwise only filler words such as `string`.
fn is_named(name: &str, list: &str) -> bool {
    let words = words(name);
    words.iter().any(|word| is_listed(word, list)) && has_only_words_of(&words, &[list])
}

/// Whether each of the `words` is a filler or is in one of the `lists`. This keeps `puzzle_id` from
/// being taken for the puzzle.
fn has_only_words_of(words: &[String], lists: &[&str]) -> bool {
    const FILLERS: &str = "string str text data value cell digit initial start flat model";
    words.iter().all(|word| lists.iter().chain(&[FILLERS]).any(|list| is_listed(word, list)))
}

/// Whether `word` is in the space-separated `list`, or is the plural of a word in it.
fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| word == listed || word.strip_suffix('s') == Some(listed))
}

/// The words of `snake_case`, `camelCase` or a phrase, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.chars().take(40) {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_known_in_any_case_and_number() {
        assert!(["Quizzes", "PUZZLE", "initialBoard", "puzzle_string"].into_iter().all(is_puzzle));
        assert!(["solutions", "Answer", "solved_board"].into_iter().all(is_solution));
    }

    #[test]
    fn a_name_about_the_puzzle_is_not_the_puzzle() {
        assert!(!["puzzle_id", "Grid 01", "solved_board", ""].into_iter().any(is_puzzle));
        assert!(!["solution_count", "board"].into_iter().any(is_solution));
    }
}
