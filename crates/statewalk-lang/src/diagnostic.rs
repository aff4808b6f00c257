//! Mistakes in a model, shown with the source line that has them.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use statewalk::Reason;

use crate::limits::NESTING;

/// Bytes of the source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub span: Option<Span>,
    pub message: String,
    pub help: Option<String>,
    pub notes: Vec<String>,
}

impl Diagnostic {
    pub fn new(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self { span: span.into(), message: message.into(), help: None, notes: Vec::new() }
    }

    pub fn too_deep(span: Span) -> Self {
        Self::new(span, format!("this nests or chains deeper than the limit of {NESTING}")).help(
            "each operator of a chain like `a + b + c` is a level; group the terms in parentheses, \
             or put them in a list for `sum`, `all`, `any` or an index",
        )
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the one of `known` that is closest to `name`, if any is close.
    pub fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let distance =
            |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
        let (length, is_short) = (name.chars().count(), name.len() < 100);
        let candidates = known
            .into_iter()
            .filter(|other| is_short && other.len() < 100)
            .map(|other| (distance(other), other));
        match candidates
            .min()
            .filter(|&(distance, _)| distance <= length.div_ceil(3) && distance < length)
        {
            Some((_, closest)) => self.help(format!("did you mean `{closest}`?")),
            None => self,
        }
    }
}

/// `text` without a byte order mark, and with `\n` for each of its line ends.
pub(crate) fn plain_text(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A model's text, and the name that messages call it by.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn render(&self, level: Level<'_>, diagnostic: &Diagnostic) -> String {
        let snippet = diagnostic.span.map(|span| {
            Snippet::source(&self.text)
                .path(&self.name)
                .annotation(AnnotationKind::Primary.span(span.range()))
        });
        let title = match diagnostic.span {
            Some(_) => diagnostic.message.clone(),
            None => format!("{}: {}", self.name, diagnostic.message),
        };
        let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(note));
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
        Renderer::plain()
            .render(&[level.primary_title(title).elements(snippet).elements(notes.chain(help))])
    }

    pub fn error(&self, diagnostics: &[Diagnostic]) -> ModelError {
        const MOST_SHOWN: usize = 20;
        let mut shown: Vec<_> = diagnostics
            .iter()
            .take(MOST_SHOWN)
            .map(|each| self.render(Level::ERROR, each))
            .collect();
        if diagnostics.len() > MOST_SHOWN {
            shown.push(format!("and {} more errors", diagnostics.len() - MOST_SHOWN));
        }
        ModelError::Mistakes(shown.join("\n\n"))
    }
}

/// Why a model could not be compiled, or failed while it was searched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ModelError {
    /// One or more messages that begin with `error:`, each with its file, line, column and source.
    Mistakes(String),
    /// The time limit or a cancellation stopped the evaluation of constants.
    Stopped(Reason),
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mistakes(text) => f.write_str(text),
            Self::Stopped(reason) => write!(f, "stopped by {reason} while evaluating constants"),
        }
    }
}

impl std::error::Error for ModelError {}
