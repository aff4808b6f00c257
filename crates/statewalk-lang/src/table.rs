//! Reads a file that is given for a parameter.

use serde_json::Value as Json;
use statewalk_input::{InputError, Row, Source};

use crate::diagnostic::plain_text;
use crate::limits::LIST_WORDS;
use crate::program::Type;

/// The contents of the file `name` in the form of `ty`: its lines if `is_text`, or else its integers.
pub(crate) fn read(name: &str, text: &str, ty: &Type, is_text: bool) -> Result<Json, String> {
    if !is_text {
        return integers(&Source::new(name, text), ty).map_err(|cause| cause.to_string());
    }
    let text = plain_text(text);
    match (ty.depth(), lines(&text).as_slice()) {
        (1, [line]) => Ok((*line).into()),
        (1, lines) => {
            Err(format!("{name} has {} lines, but the default is one string", lines.len()))
        }
        (_, lines) => Ok(lines.into()),
    }
}

/// Blanks at the end of a line count only where they fill out a rectangle, as in a maze.
fn lines(text: &str) -> Vec<&str> {
    let lines = text.lines().filter(|line| !line.is_empty());
    let width = lines.clone().map(|line| line.trim_end().chars().count()).max();
    if lines.clone().all(|line| Some(line.chars().count()) == width) {
        return lines.collect();
    }
    lines.map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

fn integers(source: &Source, ty: &Type) -> Result<Json, InputError> {
    let shape = Shape::of(source)?;
    let is_table = matches!(ty.item(), Some(Type::List(_) | Type::Set))
        || (ty.item() == Some(Type::Unknown) && shape.rows > 1);
    let mut items = Vec::with_capacity(if is_table { shape.rows } else { shape.cells });
    for row in source.rows() {
        let row = row?;
        if !is_table && shape.narrowest == 1 {
            row.check_is_no_single_number()?;
        }
        if row.text.contains("\t\t") && row.cells().count() < shape.widest {
            return Err(row.error("a cell between two tabs is empty"));
        }
        let first = items.len();
        for cell in row.cells() {
            items.push(integer(&row, cell)?.into());
        }
        if is_table {
            let cells = items.drain(first..).collect();
            items.push(cells);
        }
    }
    Ok(if *ty == Type::Int && items.len() == 1 { items.remove(0) } else { items.into() })
}

fn integer(row: &Row<'_>, cell: &str) -> Result<i64, InputError> {
    let what = match cell.contains('.') {
        true => "an integer; scale fractions up, as from dollars to cents",
        false => "an integer of 64 bits",
    };
    row.whole(cell, .., what)
}

/// The size of a table, which is found before any of it is stored.
struct Shape {
    rows: usize,
    cells: usize,
    narrowest: usize,
    widest: usize,
}

impl Shape {
    fn of(source: &Source) -> Result<Self, InputError> {
        let mut shape = Self { rows: 0, cells: 0, narrowest: usize::MAX, widest: 0 };
        for row in source.rows() {
            let row = row?;
            let width = row.cells().count();
            shape.rows += 1;
            shape.cells += width;
            shape.narrowest = shape.narrowest.min(width);
            shape.widest = shape.widest.max(width);
            if shape.cells > LIST_WORDS {
                return Err(row.error(format_args!("the limit is {LIST_WORDS} numbers")));
            }
        }
        match source.titles().next() {
            Some(title) if shape.rows == 0 => {
                Err(title.error("expected integers, but found only words"))
            }
            _ => Ok(shape),
        }
    }
}
