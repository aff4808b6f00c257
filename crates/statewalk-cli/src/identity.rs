//! What tells one problem and its data from another, for checkpoints and shards.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use statewalk_problems::{InputError, Source};
use xxhash_rust::xxh3::xxh3_128;

/// The subcommand and the values given for its `own` arguments. A file stands for its text, so it
/// may be renamed or moved to another machine.
pub fn of(name: &str, own: &clap::Command, flags: &ArgMatches) -> Result<String, InputError> {
    let mut words = vec![name.to_string()];
    for id in own.get_arguments().map(|argument| argument.get_id().as_str()) {
        let is_file = flags.try_get_many::<PathBuf>(id).is_ok();
        let value = |value: &std::ffi::OsStr| match (value.to_string_lossy(), is_file) {
            (_, true) => digest(Path::new(value)),
            (text, _) => text.split_once("=@").map_or(Ok(text.to_string()), |(name, path)| {
                Ok(format!("{name}={}", digest(Path::new(path))?))
            }),
        };
        let values: Vec<_> =
            flags.get_raw(id).into_iter().flatten().map(value).collect::<Result<_, _>>()?;
        // Defaults are left out, so that an argument added later changes no identity.
        if flags.value_source(id) == Some(clap::parser::ValueSource::CommandLine) {
            words.push(serde_json::json!([id, values]).to_string());
        }
    }
    words[1..].sort();
    Ok(words.join(" "))
}

fn digest(path: &Path) -> Result<String, InputError> {
    if path == Path::new("-") || path.metadata().is_ok_and(|file| !file.is_file()) {
        return Err(InputError::new(format_args!(
            "{}: --checkpoint and --shard need input from a file that can be read again",
            path.display()
        )));
    }
    Ok(format!("{:032x}", xxh3_128(Source::read(path)?.text().replace("\r\n", "\n").as_bytes())))
}
