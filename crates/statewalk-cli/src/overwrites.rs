//! Keeps a command line from writing over another of its own files.

use std::path::{self, Path, PathBuf};

use clap::ArgMatches;
use statewalk_problems::InputError;

const OUTPUTS: [&str; 3] = ["checkpoint", "report", "dot"];

/// Refuses an output file that is also an input or another output.
pub fn check(flags: &ArgMatches) -> Result<(), InputError> {
    let paths_of = |id: &str| -> Vec<&Path> {
        match (flags.try_get_many::<PathBuf>(id), flags.try_get_many::<String>(id)) {
            (Ok(Some(paths)), _) => paths.map(PathBuf::as_path).collect(),
            (_, Ok(Some(words))) => {
                words.filter_map(|word| Some(Path::new(word.split_once("=@")?.1))).collect()
            }
            _ => Vec::new(),
        }
    };
    let place = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).ok();
    for output in OUTPUTS {
        let others = flags.ids().map(clap::Id::as_str).filter(|&id| id != output);
        let mut others = others.flat_map(paths_of).map(place);
        let is_file = |path: &&Path| path.is_file() || !path.exists();
        if let Some(path) = paths_of(output).into_iter().find(is_file)
            && others.any(|other| other == place(path))
        {
            return Err(InputError::new(format_args!(
                "--{output} would write over {}, which this command also uses; name another file",
                path.display()
            )));
        }
    }
    Ok(())
}
