//! The columns that `convert --add` can add for each puzzle. Only what is asked for is worked out,
//! and each puzzle is solved once.

use std::str::FromStr;

use crate::generate::ClueSymmetry;
use crate::grid::{Grid, GridRef, GridSlice, Puzzle, Solution, Verdict};
use crate::solver::logic::{self, Outcome, Rating, Technique};
use crate::solver::{Answers, Checks, Solver};
use crate::symmetry::canonical_form;

/// A column that can be worked out from a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// Its solution, or the first of several.
    Solution,
    /// Whether it has one solution, several or none.
    Verdict,
    /// How many clues it has.
    Clues,
    /// Its rating on the whole scale.
    Rating,
    /// The technique of its hardest step.
    Technique,
    /// The techniques of all its steps, each once, from the easiest.
    Techniques,
    /// How many steps solve it.
    Steps,
    /// Its canonical form.
    Canonical,
    /// The symmetry of its pattern of clues.
    Symmetry,
}

/// The value of a [`Label`] for one puzzle.
#[derive(Clone, Copy, Debug)]
pub enum Fact<'a> {
    /// It does not apply: only a puzzle with exactly one solution has a rating, for example.
    Missing,
    /// A grid.
    Grid(GridRef<'a>),
    /// A word, or several with `;` between them.
    Text(&'a str),
    /// A whole number.
    Count(u64),
    /// A rating.
    Rating(Rating),
}

impl Fact<'_> {
    /// The value of `label` for a record that could not be read as a puzzle.
    pub fn of_damage(label: Label) -> Fact<'static> {
        if label == Label::Verdict { Fact::Text(Verdict::Invalid.word()) } else { Fact::Missing }
    }
}

/// The labels of one puzzle.
pub struct Facts<'a> {
    puzzle: GridRef<'a>,
    /// `None` if no label has needed a search.
    pub(crate) verdict: Option<Verdict>,
    solution: Option<GridRef<'a>>,
    rating: Option<Rating>,
    path: Option<Path>,
    canonical: Option<Grid>,
}

/// A summary of the steps that solve a puzzle.
struct Path {
    steps: u64,
    hardest: Option<Technique>,
    techniques: String,
}

impl Label {
    /// Every label, with its name.
    pub const ALL: [(Label, &str); 9] = [
        (Label::Solution, "solution"),
        (Label::Verdict, "verdict"),
        (Label::Clues, "clues"),
        (Label::Rating, "rating"),
        (Label::Technique, "technique"),
        (Label::Techniques, "techniques"),
        (Label::Steps, "steps"),
        (Label::Canonical, "canonical"),
        (Label::Symmetry, "symmetry"),
    ];

    /// Whether it takes the logic engine, which may need a second for one puzzle.
    pub(crate) fn needs_logic(self) -> bool {
        self == Label::Rating || self.needs_steps()
    }

    fn needs_steps(self) -> bool {
        matches!(self, Label::Technique | Label::Techniques | Label::Steps)
    }
}

impl FromStr for Label {
    type Err = String;

    fn from_str(name: &str) -> Result<Label, String> {
        let found = Label::ALL.into_iter().find(|&(_, known)| known == name);
        let names = || Label::ALL.map(|(_, name)| name).join(", ");
        found.map(|(label, _)| label).ok_or_else(|| format!("{name:?} is none of {}", names()))
    }
}

/// Works out the `labels` of some classic `puzzles` on the calling thread, and gives them to `take`
/// in order.
pub fn label_puzzles(labels: &[Label], puzzles: &[Puzzle], take: impl FnMut(&Facts)) {
    label_each(labels, &Solver::new(), puzzles.into(), take);
}

/// As [`label_puzzles`], for grids of any kind.
pub fn label_each(
    labels: &[Label],
    solver: &Solver,
    puzzles: GridSlice,
    mut take: impl FnMut(&Facts),
) {
    let wants = |label| labels.contains(&label);
    let (needs_logic, needs_steps) = (
        labels.iter().any(|label| label.needs_logic()),
        labels.iter().any(|label| label.needs_steps()),
    );
    let checks = (wants(Label::Verdict) || needs_logic).then(|| Checks::of(solver, puzzles, false));
    let answers =
        (checks.is_none() && wants(Label::Solution)).then(|| Answers::of(solver, puzzles));
    let (mut answers, wants_canonical) =
        (answers.as_ref().map(Answers::iter), wants(Label::Canonical));
    for (index, puzzle) in puzzles.iter().enumerate() {
        let mut facts = Facts {
            puzzle,
            verdict: None,
            solution: None,
            rating: None,
            path: None,
            canonical: None,
        };
        if let Some(checked) = checks.as_ref().map(|checks| checks.get(index)) {
            (facts.verdict, facts.solution) = (Some(checked.verdict()), checked.first_solution());
        } else if let Some((verdict, solution)) = answers.as_mut().and_then(Iterator::next) {
            (facts.verdict, facts.solution) = (Some(verdict), solution);
        }
        if wants_canonical {
            facts.canonical = canonical_form(puzzle);
        }
        if needs_logic && facts.verdict == Some(Verdict::Unique) {
            facts.rate(needs_steps);
        }
        take(&facts);
    }
}

impl Facts<'_> {
    /// The value of one of the labels that were asked for.
    #[inline(always)]
    pub fn get(&self, label: Label) -> Fact<'_> {
        let path = self.path.as_ref();
        let fact = match label {
            Label::Solution => self.solution.map(Fact::Grid),
            Label::Verdict => self.verdict.map(|verdict| Fact::Text(verdict.word())),
            Label::Clues => Some(Fact::Count(self.puzzle.clue_count() as u64)),
            Label::Rating => self.rating.map(Fact::Rating),
            Label::Technique => {
                path.and_then(|path| path.hardest).map(|hardest| Fact::Text(hardest.name()))
            }
            Label::Techniques => path.map(|path| Fact::Text(&path.techniques)),
            Label::Steps => path.map(|path| Fact::Count(path.steps)),
            Label::Canonical => self.canonical.as_ref().map(|form| Fact::Grid(form.view())),
            Label::Symmetry => Some(Fact::Text(ClueSymmetry::of(self.puzzle).name())),
        };
        fact.unwrap_or(Fact::Missing)
    }

    /// Rates a classic puzzle that has one solution. Without its steps, that is quicker.
    fn rate(&mut self, needs_steps: bool) {
        let Some((puzzle, grid)) =
            self.puzzle.as_puzzle().zip(self.solution.and_then(GridRef::as_puzzle))
        else {
            return;
        };
        let solution = Solution::check(puzzle, grid).expect("the solver found it");
        if !needs_steps {
            self.rating = Some(logic::rate_fully(puzzle, &solution).rating);
            return;
        }
        let (steps, outcome) = logic::all_steps(puzzle, &solution);
        let mut used = Vec::from_iter(steps.iter().map(|step| (step.rating(), step.technique())));
        used.sort();
        let hardest = used.last().filter(|_| matches!(outcome, Outcome::Solved(_)));
        self.rating = Some(
            hardest
                .map_or_else(|| logic::rate_fully(puzzle, &solution).rating, |&(rating, _)| rating),
        );
        let mut names = Vec::new();
        for (_, technique) in &used {
            if !names.contains(&technique.name()) {
                names.push(technique.name());
            }
        }
        let hardest = hardest.map(|&(_, technique)| technique);
        self.path = Some(Path { steps: steps.len() as u64, hardest, techniques: names.join(";") });
    }
}
