//! The text of an input file, and errors that point into it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Input that describes no problem. The message names the file and line, where there is one.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    /// An error in a value that came from no file.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

/// A text with the name that errors call it by.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// The largest file that [`Source::read`] accepts.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Names a text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Reads a file, or standard input for `-`. It is UTF-8 unless a byte order mark says UTF-16.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let mut source = Self::new(name, "");
        let mut bytes = Vec::new();
        let mut fill =
            |reader: &mut dyn Read| reader.take(Self::MAX_BYTES + 1).read_to_end(&mut bytes);
        let size = if is_stdin {
            fill(&mut io::stdin()).map(|size| size as u64)
        } else {
            File::open(path).and_then(|mut file| match file.metadata()?.len() {
                size if size > Self::MAX_BYTES => Ok(size),
                _ => fill(&mut file).map(|size| size as u64),
            })
        };
        if size.map_err(|cause| source.error(cause))? > Self::MAX_BYTES {
            return Err(source.error("larger than the limit of 1 GiB"));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        source.text = text.into_owned();
        if malformed || source.text.contains('\0') {
            let spoiled = source.lines().find(|(_, line)| line.contains(['\u{fffd}', '\0']));
            let line = spoiled.map_or(1, |(number, _)| number);
            return Err(source.error_at(line, "not UTF-8 text; save the file as UTF-8"));
        }
        Ok(source)
    }

    /// The name that errors use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines that are not blank, trimmed, each with its number from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let lines = self.text.lines().flat_map(|line| line.split('\r'));
        // Files that were joined have a byte order mark at the start of each.
        let lines = lines.map(|line| line.trim_start_matches('\u{feff}').trim());
        (1..).zip(lines).filter(|(_, line)| !line.is_empty())
    }

    /// An error about the file as a whole.
    pub fn error(&self, cause: impl Display) -> InputError {
        InputError(format!("{}: {}", self.name, printable(cause)))
    }

    /// An error about one line.
    pub fn error_at(&self, line: usize, cause: impl Display) -> InputError {
        InputError(format!("{}:{line}: {}", self.name, printable(cause)))
    }
}

/// A cause may quote the file, so a long one loses its middle and no control character is kept.
fn printable(cause: impl Display) -> String {
    const KEPT_AT_EACH_END: usize = 150;
    let mut cause = cause.to_string();
    let mut starts = cause.char_indices().map(|(at, _)| at);
    if let Some((start, end)) = starts.nth(KEPT_AT_EACH_END).zip(starts.nth_back(KEPT_AT_EACH_END))
    {
        cause.replace_range(start..end, "…");
    }
    cause.replace('\t', " ").replace(char::is_control, "\u{fffd}")
}
