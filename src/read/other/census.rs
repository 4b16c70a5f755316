//! Which other grids the head of an input holds, if any.

use crate::grid::{Rules, Shape, Symbols, Variant};
use crate::read::cells::is_open;
use crate::read::damage::is_cell;
use crate::read::field::{self, Role};
use crate::read::json::leaves;
use crate::read::notation::field::plain;
use crate::read::notation::find::Sighting;
use crate::read::notation::marks::{is_rule, words};
use crate::read::notation::{GridOptions, Notation};
use crate::read::{lines, names};

/// No more of a head than this is looked at.
const MOST_BYTES: usize = 128 << 10;

/// With fewer sound grids than this, one of them must be free of clashes too. The start of a 9x9
/// puzzle may have just the digits of a smaller one, but seldom keeps its rules.
const ENOUGH_GRIDS: usize = 4;

/// For plain text. A field in quotes is looked at apart from its neighbours too.
pub(in crate::read) fn census(head: &str, options: &GridOptions) -> Option<Notation> {
    let head = start_of(head);
    let unquoted = head.contains('"').then(|| plain(&head.replace('"', "\n")).into_owned());
    let texts: Vec<&str> = [head].into_iter().chain(unquoted.as_deref()).collect();
    likeliest(&texts, options).or_else(|| by_numbered_columns(head).map(|it| options.notation(it)))
}

/// For JSON, which may be cut short.
pub(in crate::read) fn census_of_json(head: &str, options: &GridOptions) -> Option<Notation> {
    let leaves = leaves(start_of(head));
    let is_classic =
        options.other_shape().is_none() && leaves.iter().any(|it| is_open(&it.grid(Role::Puzzle)));
    (!is_classic)
        .then(|| census_of_fields(&Vec::from_iter(leaves.iter().map(|it| it.typed())), options))?
}

/// For the fields of some rows.
pub(in crate::read) fn census_of_fields(
    fields: &[&str],
    options: &GridOptions,
) -> Option<Notation> {
    if options.other_shape().is_none()
        && fields.iter().any(|it| is_open(&field::grid(it, Role::Puzzle)))
    {
        return None;
    }
    let texts: Vec<_> = fields.iter().map(|it| plain(start_of(it))).collect();
    likeliest(&Vec::from_iter(texts.iter().map(|it| &**it)), options)
}

fn start_of(text: &str) -> &str {
    &text[..(0..=MOST_BYTES).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}

/// The notation that explains the most cells. Sixteen 4x4 puzzles look like one 16x16 board, but
/// as that their clues clash. A shape that was named is believed.
fn likeliest(texts: &[&str], options: &GridOptions) -> Option<Notation> {
    if let Some(shape) = options.other_shape() {
        return Some(with_symbols(options.notation(shape), texts, options));
    }
    let shapes = Shape::usual().filter(|&shape| options.shape.is_none_or(|it| it == shape));
    let notations = shapes.map(|shape| with_symbols(options.notation(shape), texts, options));
    let classic =
        texts.iter().flat_map(|text| words(text)).filter(|it| is_nearly_classic(it)).count();
    let rated = notations.filter_map(|notation| Some((merit(notation, texts, classic)?, notation)));
    rated.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|it| it.1)
}

/// A 9x9 puzzle, perhaps with a few cells too many or too few.
fn is_nearly_classic(word: &str) -> bool {
    (70..=92).contains(&word.len())
        && word.chars().all(is_cell)
        && word.contains(['.', '0'])
        && !is_rule(word)
}

/// The cells of the grids without a clash, and of all sound ones; `None` if they are too few.
fn merit(notation: Notation, texts: &[&str], classic: usize) -> Option<(usize, usize)> {
    // The variant may not go with the size, which is an error only once that is known.
    let notation =
        Notation { rules: Rules { variant: Variant::Classic, ..notation.rules }, ..notation };
    let (mut sound, mut damaged, mut plausible) = (0, 0, 0);
    for text in texts {
        for Sighting { grid, span } in notation.sightings(text) {
            match grid {
                Ok(_) if notation.has_pencilmarks && !has_candidates(&text[span]) => {}
                Ok(grid) => {
                    (sound, plausible) =
                        (sound + 1, plausible + usize::from(grid.view().may_be_valid()))
                }
                Err(damage) => damaged += usize::from(damage.is_of_a_cell()),
            }
        }
    }
    let is_sure = plausible > 0 || sound >= ENOUGH_GRIDS || notation.side() >= 9;
    let cells = notation.cells();
    (is_sure && sound > classic && sound >= damaged).then_some((plausible * cells, sound * cells))
}

/// A board of clues with a slip or two, such as `53` for `5`, is no grid of candidates.
fn has_candidates(grid: &str) -> bool {
    let is_several = |word: &&str| word.len() > 1 && word.bytes().all(|it| it.is_ascii_digit());
    grid.len() == 729 && !grid.contains(' ') || words(grid).filter(is_several).count() > 3
}

fn with_symbols(notation: Notation, texts: &[&str], options: &GridOptions) -> Notation {
    if notation.side() != 16 || options.symbols.is_some() {
        return notation;
    }
    let mut grids: Vec<Vec<&str>> = Vec::new();
    for &text in texts {
        let whole = notation
            .sightings(text)
            .into_iter()
            .filter(|it| it.grid.as_ref().err().is_none_or(|it| it.is_of_a_cell()));
        let rows = whole.map(|it| lines::lines(&text[it.span]).filter(|it| !is_rule(it.1)));
        grids.extend(rows.map(|rows| {
            rows.flat_map(|(_, row)| words(row.rsplit(':').next().unwrap_or(row))).collect()
        }));
    }
    if grids.iter().flatten().any(|word| notation.one_mark(word).is_some()) {
        return notation;
    }
    let grids: Vec<String> = grids.iter().map(|words| words.concat()).collect();
    Notation { symbols: Symbols::of_grids(grids.iter().map(String::as_bytes)), ..notation }
}

/// A header such as `id,c1,c2,...,c36`, or `,0,1,...,35` as pandas counts.
fn by_numbered_columns(head: &str) -> Option<Shape> {
    let (_, header) =
        lines::lines(head).find(|(_, line)| !lines::is_blank(line) && !names::is_comment(line))?;
    let names: Vec<&str> = words(header).collect();
    let is_named = |name: &&str| name.starts_with(char::is_alphabetic);
    let counts_up = names.iter().enumerate().all(|(index, name)| name.parse() == Ok(index));
    names::numbered_shape(&names).filter(|_| counts_up || names.iter().all(is_named))
}
