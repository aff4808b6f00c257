//! A checkpoint file: a line with the format's version and a checksum, then a [`Part`] as JSON.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::Part;
use crate::Error;

const MAGIC: &str = "statewalk checkpoint";

fn error(path: &Path, cause: impl Display) -> Error {
    Error::Saved(format!("{}: {cause}", path.display()))
}

fn heading(body: &[u8]) -> String {
    format!("{MAGIC} {} {:016x}\n", Part::FORMAT, xxh3_64(body))
}

/// The part in the file, or `None` if there is no file.
pub(crate) fn load(path: &Path) -> Result<Option<Part>, Error> {
    let mut file = match File::open(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => BufReader::new(file.map_err(|cause| error(path, cause))?),
    };
    let (mut first_line, mut body) = (Vec::new(), Vec::new());
    file.by_ref()
        .take(100)
        .read_until(b'\n', &mut first_line)
        .map_err(|cause| error(path, cause))?;
    let first_line = String::from_utf8_lossy(&first_line);
    let Some(rest) = first_line.strip_prefix(MAGIC) else {
        return Err(error(path, "this is not a checkpoint"));
    };
    if let Some(format) = rest
        .split_whitespace()
        .next()
        .and_then(|word| word.parse().ok())
        .filter(|&format: &u32| format > Part::FORMAT)
    {
        return Err(error(
            path,
            format_args!(
                "this checkpoint has format {format}, which needs a later version of statewalk"
            ),
        ));
    }
    file.read_to_end(&mut body).map_err(|cause| error(path, cause))?;
    if first_line != heading(&body) {
        return Err(error(path, "this checkpoint is cut short or damaged"));
    }
    serde_json::from_slice(&body).map_err(|cause| error(path, cause))
}

/// Replaces the file atomically and durably. After an error it is as it was.
pub(crate) fn save(path: &Path, part: &Part) -> Result<(), Error> {
    // A fixed name, so that kills leave at most one such file behind.
    let draft = path.with_file_name(OsString::from_iter([
        ".".as_ref(),
        path.file_name().unwrap_or_default(),
        ".saving".as_ref(),
    ]));
    let write = || {
        let mut body = serde_json::to_vec(part)?;
        body.push(b'\n');
        let mut file = File::create(&draft)?;
        file.write_all(&[heading(&body).as_bytes(), &body].concat())?;
        file.sync_all()?;
        fs::rename(&draft, path)?;
        if cfg!(unix) {
            File::open(std::path::absolute(path)?.parent().unwrap_or(path))?.sync_all()?;
        }
        io::Result::Ok(())
    };
    write().map_err(|cause| {
        let _ = fs::remove_file(&draft);
        error(path, format_args!("cannot save the checkpoint: {cause}"))
    })
}
