//! The folder of public benchmark files.

use std::path::PathBuf;
use std::sync::OnceLock;

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Names the folder. It is called once, before any row runs.
pub fn set_folder(folder: PathBuf) {
    FOLDER.set(folder).expect("the folder is named once");
}

pub fn path(name: &str) -> PathBuf {
    FOLDER.get().expect("the folder is named first").join(name)
}

pub fn read(name: &str) -> String {
    let path = path(name);
    std::fs::read_to_string(&path).unwrap_or_else(|cause| {
        panic!("cannot read {}: {cause}; name its folder with --data", path.display())
    })
}

/// The numbers on each line of a file that is not blank.
pub fn rows(name: &str) -> Vec<Vec<i32>> {
    let number = |word: &str| word.parse().unwrap_or_else(|_| panic!("{name} has {word:?}"));
    let text = read(name);
    let rows = text.lines().map(|line| line.split_whitespace().map(number).collect::<Vec<_>>());
    rows.filter(|row| !row.is_empty()).collect()
}
