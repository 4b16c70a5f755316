//! Numbers, names and causes as people read them.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use crate::Verdict;
use crate::files::Finding;
use crate::grid::GridRef;
use crate::printable::printable;
use crate::read::{Damage, ReadError, Remedy};
use crate::write::{Refusal, WriteError};
pub use indicatif::HumanCount as Count;

/// Why a puzzle has a verdict instead of a solution. It is worked out only if it is printed.
pub struct Cause<'a>(pub GridRef<'a>, pub Verdict);

impl fmt::Display for Cause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            Verdict::Multiple => f.write_str("more than one solution"),
            Verdict::Stuck => f.write_str("stuck: no technique applies any more"),
            Verdict::GaveUp if self.0.as_puzzle().is_none() => {
                f.write_str("gave up: raise --max-steps")
            }
            Verdict::GaveUp => f.write_str("gave up: raise --max-steps, or use another engine"),
            _ => f.write_str(&self.0.why_unsolvable()),
        }
    }
}

/// Why a record holds no puzzle, with the flag that might mend that.
pub struct Damaged<'a>(pub &'a Damage);

impl fmt::Display for Damaged<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Damage::Ten(_) => {
                write!(f, "{}; if each value is stored plus one, pass --offset 1", self.0)
            }
            damage => damage.fmt(f),
        }
    }
}

/// What is wrong with a record that has been validated.
pub struct Detail<'a>(pub &'a Finding<'a>);

impl fmt::Display for Detail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Finding::Checked(checked) => checked.fmt(f),
            Finding::Damaged(damage) => Damaged(damage).fmt(f),
            Finding::WrongAnswer(mistake) => f.write_str(mistake),
            Finding::UnreadableAnswer(damage) => write!(f, "the answer is no grid: {damage}"),
        }
    }
}

/// What to do about an error of the library, in the words of the command line.
pub fn remedy(error: &anyhow::Error) -> &'static str {
    if let Some(error) = error.downcast_ref::<WriteError>() {
        return remedy_in_writing(error.refusal());
    }
    match error.downcast_ref().and_then(ReadError::remedy) {
        Some(Remedy::Column) => "; choose one with --column",
        Some(Remedy::AnswersColumn) => "; choose one with --answers-column",
        Some(Remedy::SolutionColumn) => "; choose with --solution-column, which may be `none`",
        Some(Remedy::Encoding) => "; if it is text, name its encoding with --encoding",
        Some(Remedy::PuzzlesAlone) => "; `--format line` writes the puzzles or the answers alone",
        Some(Remedy::Layout) => "; `--input-format boards` would read it as free text",
        Some(Remedy::Shape) => "; if it is one, name its boxes with --box",
        Some(Remedy::NoShard) => "; leave out --shard",
        _ => "",
    }
}

fn remedy_in_writing(refusal: &Refusal) -> &'static str {
    match refusal {
        Refusal::Binary => "; name a file with -o",
        Refusal::Promise(_) => "; choose another name or format",
        Refusal::NoGrid | Refusal::Pencilmarks(_) | Refusal::OtherSize(..) => "; use --format csv",
        Refusal::Format => "; `--help` lists those that do",
        Refusal::NoRow(..) => "; use --format csv or pairs",
        Refusal::NeedsFile(..) => {
            "; name a file with -o that ends in .parquet, .csv or .jsonl, or use --format line"
        }
        Refusal::NotUnicode(_) => "; name its encoding with --encoding",
        Refusal::OtherKind(..) => "; -o NAME.jsonl would hold both, as would --format line",
        Refusal::OtherField { .. } => "; JSON Lines would hold it",
        _ => "",
    }
}

/// A path that is safe to print on a terminal.
pub fn path(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// A number with its noun, as in `1 puzzle` or `49,158 puzzles`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", Count(count), if count == 1 { "" } else { "s" })
}

/// A duration in a unit that suits it: `0.42 ms`, `9 ms`, `3.2 s`, `2 min 5 s`.
pub fn duration(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds @ ..0.001 => format!("{:.2} ms", seconds * 1e3),
        seconds @ ..0.9995 => format!("{:.0} ms", seconds * 1e3),
        seconds @ ..60.0 => format!("{seconds:.1} s"),
        _ => format!("{} min {} s", duration.as_secs() / 60, duration.as_secs() % 60),
    }
}

/// A rate with a prefix that suits it: `5.5 M`, `230 k`, `12.0`.
pub fn rate(per_second: f64) -> String {
    let (value, prefix) = match per_second {
        ..999.5 => (per_second, ""),
        ..999_500.0 => (per_second / 1e3, " k"),
        _ => (per_second / 1e6, " M"),
    };
    format!("{value:.*}{prefix}", usize::from(value < 99.95))
}

/// A number rounded to three digits: `1.95`, `16.2`, `230`.
pub fn three_digits(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 99.95) + usize::from(value < 9.995))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_change_before_a_number_rounds_up_to_a_thousand() {
        let rates = [12.0, 999.7, 230_400.0, 999_900.0, 5_460_000.0].map(rate);
        assert_eq!(rates, ["12.0", "1.0 k", "230 k", "1.0 M", "5.5 M"]);
        let times =
            [420, 9_000, 999_900, 125_000_000].map(|us| duration(Duration::from_micros(us)));
        assert_eq!(times, ["0.42 ms", "9 ms", "1.0 s", "2 min 5 s"]);
    }
}
