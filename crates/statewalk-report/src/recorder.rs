//! Keeps what a search says while it runs: its first solutions, and how its best and bound moved.

use std::sync::{Mutex, MutexGuard, PoisonError};

use statewalk::erased::Found;
use statewalk::{Improvement, Observer};

use crate::json;

const MOST_SOLUTIONS: usize = 100;
pub(crate) const SOLUTION_BYTES: usize = 1_000_000;
/// The states of a longer solution are left out.
const MOST_STATES: usize = 5000;
const MOST_IMPROVEMENTS: usize = 1000;

/// An observer that also takes solutions. It keeps no more than a page can show.
#[derive(Default)]
pub struct Recorder(Mutex<Kept>);

#[derive(Default)]
pub(crate) struct Kept {
    pub solutions: Vec<Shown>,
    bytes: usize,
    /// A solution did not fit, so no more are tried.
    pub is_full: bool,
    pub improvements: Vec<Improvement>,
}

pub(crate) struct Shown {
    pub moves: Vec<String>,
    pub json: String,
}

impl Recorder {
    /// Keeps a solution, if there is room. Says whether there may be room for another.
    pub fn solution(&self, found: &dyn Found) -> bool {
        let kept = &mut *self.kept();
        if !kept.is_full {
            match show(found, SOLUTION_BYTES - kept.bytes) {
                Some(shown) => {
                    kept.bytes += shown.json.len();
                    kept.solutions.push(shown);
                    kept.is_full = kept.solutions.len() == MOST_SOLUTIONS;
                }
                None => kept.is_full = true,
            }
        }
        !kept.is_full
    }

    pub(crate) fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The solution in at most `bytes`, without its states if only then it fits.
fn show(found: &dyn Found, bytes: usize) -> Option<Shown> {
    let written = |write: &dyn Fn(&mut Vec<u8>) -> serde_json::Result<()>| {
        let mut text = Vec::new();
        write(&mut text).ok().map(|()| json::escaped(&String::from_utf8_lossy(&text)))
    };
    let length = Some(found.length()).filter(|&length| 4 * length < bytes)?;
    let moves = found.move_names();
    let (names, objective) = (json::of(&moves), json::of(&found.objective()));
    let answer = written(&|text| found.write_answer(text))?;
    let states = (length <= MOST_STATES).then(|| written(&|text| found.write_states(text)));
    let with = |states| {
        let fields = [
            ("moves", &*names),
            ("objective", &objective),
            ("answer", &answer),
            ("states", states),
        ];
        json::object(&fields)
    };
    let forms = states.iter().flatten().map(String::as_str).chain(["null"]).map(with);
    let json = forms.into_iter().find(|json| json.len() <= bytes)?;
    Some(Shown { moves, json })
}

impl Observer for Recorder {
    fn improved(&self, improvement: &Improvement) {
        let improvements = &mut self.kept().improvements;
        if improvements.len() == MOST_IMPROVEMENTS {
            *improvements = improvements.iter().copied().step_by(2).collect();
        }
        improvements.push(*improvement);
    }
}
