//! The arguments that name a model and its parameters.

use std::path::{Path, PathBuf};

use statewalk::Options;
use statewalk_lang::{Model, ModelError, Parameter};
use statewalk_problems::{InputError, Source};

use super::json_file;

#[derive(clap::Args)]
pub struct ModelFile {
    /// The model, or - for standard input
    #[arg(value_name = "MODEL.walk")]
    model: PathBuf,
    /// Values for its parameters. NAME=@FILE reads a table of integers or, for strings, lines
    #[arg(value_name = "NAME=VALUE")]
    parameters: Vec<String>,
    /// A JSON object with values for its parameters; NAME=VALUE overrides them
    #[arg(long, value_name = "FILE.json")]
    data: Option<PathBuf>,
}

impl ModelFile {
    /// The outer error is about the files and arguments, the inner about the model.
    pub fn compile(&self, options: &Options) -> Result<Result<Model, ModelError>, InputError> {
        let source = Source::read(&self.model)?;
        let mut parameters = self.data.as_deref().map_or(Ok(Vec::new()), read_data)?;
        let from_data = parameters.len();
        for argument in &self.parameters {
            let (name, value) = argument.split_once('=').ok_or_else(|| {
                InputError::new(format_args!("expected NAME=VALUE, but found `{argument}`"))
            })?;
            if parameters[from_data..].iter().any(|(given, _)| given == name) {
                return Err(InputError::new(format_args!("`{name}` is given twice")));
            }
            let file =
                value.strip_prefix('@').map(|path| Source::read(Path::new(path))).transpose()?;
            let file = file
                .map(|file| Parameter::File { name: file.name().into(), text: file.text().into() });
            parameters
                .push((name.into(), file.unwrap_or_else(|| Parameter::Literal(value.into()))));
        }
        Ok(Model::compile(source.name(), source.text(), &parameters, options))
    }
}

fn read_data(path: &Path) -> Result<Vec<(String, Parameter)>, InputError> {
    let source = Source::read(path)?;
    // The parser counts only `\n` as a line end.
    let text = source.text().replace("\r\n", "\n").replace('\r', "\n");
    let object: serde_json::Map<_, _> = serde_json::from_str(&text)
        .map_err(|cause| json_file::mistake(&source, cause.line(), &cause))?;
    let given = |value| Parameter::Data { name: source.name().into(), value };
    Ok(object.into_iter().map(|(name, value)| (name, given(value))).collect())
}
