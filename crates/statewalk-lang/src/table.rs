//! Reads a file that is given for a parameter.

use serde_json::Value as Json;

use crate::diagnostic::plain_text;
use crate::program::Type;

/// Cells that would pass for comments, and take the rest of their row with them.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];

/// The contents of the file `name` in the form of `ty`: its lines if `is_text`, or else its integers.
pub(crate) fn read(name: &str, text: &str, ty: &Type, is_text: bool) -> Result<Json, String> {
    let text = plain_text(text);
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty());
    if is_text {
        let lines: Vec<_> = lines.map(|(_, line)| line).collect();
        return match (ty.depth(), lines.as_slice()) {
            (1, [line]) => Ok((*line).into()),
            (1, _) => {
                Err(format!("{name} has {} lines, but the default is one string", lines.len()))
            }
            _ => Ok(lines.into()),
        };
    }
    let rows =
        lines.map(|(number, line)| row(line).map_err(|cause| format!("{name}:{number}: {cause}")));
    let mut rows: Vec<_> = rows.collect::<Result<_, _>>()?;
    rows.retain(|row| !row.is_empty());
    let is_table = matches!(ty.item(), Some(Type::List(_) | Type::Set))
        || (ty.item() == Some(Type::Unknown) && rows.len() > 1);
    Ok(match rows.concat() {
        _ if is_table => rows.into(),
        numbers if *ty == Type::Int && numbers.len() == 1 => numbers[0].into(),
        numbers => numbers.into(),
    })
}

fn row(line: &str) -> Result<Vec<i64>, String> {
    if let Some(error) = SPREADSHEET_ERRORS.iter().find(|&error| line.contains(error)) {
        return Err(format!("`{error}` is a spreadsheet's error, not an integer"));
    }
    let line = line.split('#').next().unwrap_or_default().trim_end_matches([',', ';', ' ', '\t']);
    let separator = [';', ','].into_iter().find(|&separator| line.contains(separator));
    let cells: Vec<_> = separator.map_or_else(
        || line.split_whitespace().collect(),
        |separator| line.split(separator).collect(),
    );
    cells.into_iter().map(|cell| integer(cell.trim().trim_matches('"'))).collect()
}

/// Spreadsheets write whole numbers as `3.0` too.
fn integer(cell: &str) -> Result<i64, String> {
    let (whole, fraction) = cell.split_once('.').unwrap_or((cell, ""));
    let refuse = |advice| Err(format!("`{cell}` is not an integer; {advice}"));
    match whole.parse() {
        Ok(number) if fraction.bytes().all(|digit| digit == b'0') => Ok(number),
        Ok(_) => refuse("scale fractions up, as from dollars to cents"),
        Err(_) if cell.is_empty() => Err("a cell is empty".into()),
        Err(_) => refuse("a title or header line must begin with `#`"),
    }
}
