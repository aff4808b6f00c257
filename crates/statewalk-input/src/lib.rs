//! What statewalk's file formats share: text, comments, titles, separators and numbers.
//!
//! A file as people save or type it reads like a clean one. Where it could mean two things, the
//! error names the line, the value and the remedy.
//!
//! ```
//! use statewalk_input::Source;
//!
//! let source = Source::new("sizes.csv", "Sizes\r\n3.0;\"4\" # inches\r\n");
//! let row = source.rows().next().unwrap()?;
//! let sizes = row.cells().map(|cell| row.whole(cell, 1..=9, "a size"));
//! assert_eq!(sizes.collect::<Result<Vec<u8>, _>>()?, [3, 4]);
//! # Ok::<(), statewalk_input::InputError>(())
//! ```

mod comments;
mod number;
mod rows;
mod source;

pub use comments::{TITLE_ADVICE, is_spreadsheet_error};
pub use number::{Decimal, may_be_one_number, whole};
pub use rows::Row;
pub use source::{InputError, Source};
