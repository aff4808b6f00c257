//! A placement as a board.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;
use statewalk::Solution;
use statewalk::erased::{Describe, Picture};

use super::{GuidedQueens, Queens, UniqueQueens};

/// A larger board fits no screen, so its columns are listed.
const MAX_DRAWN_SIZE: usize = 64;
const COLUMNS_ON_A_LINE: usize = 10;

macro_rules! describe_as_columns {
    ($($problem:ty),*) => {$(
        impl Describe for $problem {
            fn write_move(&self, column: &u32, out: &mut String) -> fmt::Result {
                write!(out, "place({column})")
            }

            fn answer(&self, solution: &Solution<'_, Self>) -> impl Serialize {
                solution.moves()
            }

            fn picture(&self) -> Option<Picture> {
                let setting = json!({});
                Some(Picture { script: include_str!("picture.js"), setting })
            }

            fn draw(&self, solution: &Solution<'_, Self>, out: &mut String) -> fmt::Result {
                draw_board(solution.moves(), out)
            }
        }
    )*};
}

describe_as_columns!(Queens, UniqueQueens, GuidedQueens);

fn draw_board(columns: &[u32], out: &mut String) -> fmt::Result {
    if columns.len() > MAX_DRAWN_SIZE {
        return list_columns(columns, out);
    }
    let rule = "─".repeat(2 * columns.len() + 1);
    writeln!(out, "┌{rule}┐")?;
    for &queen in columns {
        out.push('│');
        out.extend(
            (0..columns.len() as u32).map(|column| if column == queen { " Q" } else { " ." }),
        );
        out.push_str(" │\n");
    }
    writeln!(out, "└{rule}┘")
}

fn list_columns(columns: &[u32], out: &mut String) -> fmt::Result {
    let width = columns.len().ilog10() as usize + 1;
    out.push_str("The column of each row's queen, from 0:\n");
    for line in columns.chunks(COLUMNS_ON_A_LINE) {
        line.iter().try_for_each(|column| write!(out, " {column:width$}"))?;
        out.push('\n');
    }
    Ok(())
}
