//! The layout that all TSPLIB files share: `KEY : value` lines, then sections of numbers.

use std::collections::HashMap;

use statewalk_input::TITLE_ADVICE;

use crate::{InputError, Source};

pub(crate) struct Document<'a> {
    /// The line and value of each key, which is in capitals.
    entries: HashMap<String, (usize, &'a str)>,
    /// By their names in capitals and without `_SECTION`, which some files leave out.
    sections: HashMap<String, Section<'a>>,
}

pub(crate) struct Section<'a> {
    /// Where its keyword stands.
    pub line: usize,
    lines: Vec<(usize, &'a str)>,
}

/// Whether the text opens a section in TSPLIB's way before its first line of numbers.
pub(crate) fn is_recognized(source: &Source) -> bool {
    let mut header = source.data_lines().take_while(|(_, line)| !is_numeric(line)).take(1000);
    header.any(|(_, line)| matches!(split_entry(line), (key, "") if key.ends_with("_SECTION")))
}

fn is_numeric(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.'))
}

fn split_entry(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(':').unwrap_or((line, ""));
    (key.trim().to_ascii_uppercase(), value.trim())
}

impl<'a> Document<'a> {
    pub fn scan(source: &'a Source) -> Result<Self, InputError> {
        let mut document = Self { entries: HashMap::new(), sections: HashMap::new() };
        let mut lines = source.data_lines().peekable();
        while let Some((line, text)) = lines.next() {
            let (key, value) = split_entry(text);
            let name = key.strip_suffix("_SECTION").or((key == "FIXED_EDGES").then_some(&key));
            let is_repeated = match name {
                _ if key == "EOF" => break,
                Some(name) => {
                    let numbers =
                        std::iter::from_fn(|| lines.next_if(|(_, text)| is_numeric(text)));
                    let lines = [(line, value)].into_iter().chain(numbers).collect();
                    document.sections.insert(name.into(), Section { line, lines }).is_some()
                }
                None if text.contains(':') => {
                    let earlier = document.entries.insert(key.clone(), (line, value));
                    key != "COMMENT" && earlier.is_some_and(|(_, earlier)| earlier != value)
                }
                None => {
                    let cause = format!("expected `KEY : value` or a section; {TITLE_ADVICE}");
                    return Err(source.error_at(line, cause));
                }
            };
            if is_repeated {
                return Err(source.error_at(line, format!("{key} appears twice")));
            }
        }
        lines.next().map_or(Ok(document), |(line, _)| Err(source.error_at(line, "text after EOF")))
    }

    /// The line of an entry, and the first word of its value in capitals.
    pub fn word(&self, key: &str) -> Option<(usize, String)> {
        let (line, value) = self.entries.get(key)?;
        Some((*line, value.split_whitespace().next()?.to_ascii_uppercase()))
    }

    pub fn section(&self, name: &str) -> Option<&Section<'a>> {
        self.sections.get(name)
    }
}

impl<'a> Section<'a> {
    /// The text of each number, with its line. Line breaks have no meaning.
    pub fn numbers(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let lines = self.lines.iter();
        lines.flat_map(|&(line, text)| text.split_whitespace().map(move |number| (line, number)))
    }
}
