//! `statewalk check`

use std::io::{self, Write};

use statewalk::Options;
use statewalk_problems::InputError;

use super::model_file::ModelFile;
use crate::exit::{Exit, Failure};

/// Look for mistakes in a model: errors, moves that are never made, an estimate that is too high
#[derive(clap::Args)]
#[command(after_help = "Example:\n  statewalk check examples/tiles.walk")]
pub struct Arguments {
    #[command(flatten)]
    model: ModelFile,
}

impl Arguments {
    pub fn run(self) -> Result<Exit, Failure> {
        let model = self.model.compile(&Options::default())?.map_err(InputError::new)?;
        let warnings = model.warnings().map_err(|cause| Failure::Search { label: None, cause })?;
        warnings.iter().try_for_each(|warning| writeln!(io::stderr(), "{warning}\n"))?;
        let mut out = io::stdout().lock();
        model.findings().iter().try_for_each(|finding| writeln!(out, "- {finding}"))?;
        match warnings.len() {
            0 => writeln!(out, "No errors and no warnings.")?,
            1 => writeln!(out, "No errors, and 1 warning.")?,
            count => writeln!(out, "No errors, and {count} warnings.")?,
        }
        Ok(Exit::Complete)
    }
}
