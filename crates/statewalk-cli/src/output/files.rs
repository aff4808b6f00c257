//! `--report` and `--dot`: the files that show a search.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use statewalk::erased::Solver;
use statewalk::{Options, Question, Report, Summary};
use statewalk_problems::InputError;
use statewalk_report::{Heading, Recorder};

use super::{remark, verdict};

// A doc comment would become the description of every subcommand.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Files {
    /// Write a page with the solution, the search tree and what was pruned
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write the state graph for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// The words that name the problem.
    #[arg(skip)]
    pub title: String,
}

impl Files {
    /// The command line, less the program, these files, and the folders of other files. A page is
    /// passed around, and need not tell where its author keeps things.
    pub fn title_of(words: &[OsString]) -> String {
        let mut words = words.iter().skip(1).map(|word| word.to_string_lossy());
        let mut title = Vec::new();
        while let Some(word) = words.next() {
            let (name, value) = word.split_at(word.find('=').map_or(0, |sign| sign + 1));
            let path = Path::new(value.trim_start_matches('@'));
            match (&*word, name, path.file_name().filter(|_| path.exists())) {
                ("--report" | "--dot", ..) => _ = words.next(),
                (_, "--report=" | "--dot=", _) => (),
                (.., Some(file)) => title.push(format!("{name}{}", file.display())),
                _ => title.push(word.to_string()),
            }
        }
        title.join(" ")
    }

    pub fn is_wanted(&self) -> bool {
        self.report.is_some() || self.dot.is_some()
    }

    /// What keeps the search for them, if any is wanted. A file that cannot be written is refused
    /// now, and not after hours of searching.
    pub fn recorder(&self) -> Result<Option<Arc<Recorder>>, InputError> {
        for path in self.report.iter().chain(&self.dot) {
            let is_new = !path.exists();
            File::options().append(true).create(true).open(path).map_err(unwritable(path))?;
            if is_new {
                fs::remove_file(path).map_err(unwritable(path))?;
            }
        }
        Ok(self.is_wanted().then(Arc::default))
    }

    pub fn write(
        &self,
        recorder: &Recorder,
        solver: &dyn Solver,
        question: Question,
        options: &Options,
        report: &Report<Summary>,
    ) -> Result<(), InputError> {
        if let Some(path) = &self.report {
            let heading =
                Heading { title: &self.title, verdict: &verdict(question, options, report) };
            let page = recorder.page(heading, solver, question, options, report);
            fs::write(path, page).map_err(unwritable(path))?;
        }
        if let Some(path) = &self.dot {
            let (graph, note) = recorder.dot(solver, options);
            note.iter().for_each(|note| remark("note", note));
            fs::write(path, graph).map_err(unwritable(path))?;
        }
        Ok(())
    }
}

fn unwritable(path: &Path) -> impl Fn(std::io::Error) -> InputError {
    move |cause| InputError::new(format_args!("cannot write {}: {cause}", path.display()))
}
