//! What a subcommand makes of its arguments: the problems to solve.

use statewalk::erased::Solver;
use statewalk_problems::InputError;

/// One problem to solve. It gets one result line.
pub struct Instance {
    pub solver: Box<dyn Solver>,
    /// What tells it from the others of its file, such as `line 7`.
    pub label: Option<String>,
}

type Maker = dyn Fn(usize) -> Result<Instance, InputError> + Sync;

/// The instances of one command line, in order, and notes about its input.
///
/// Each is made just before it is searched and dropped after, so thousands take no more room
/// than one.
pub struct Instances {
    count: usize,
    make: Box<Maker>,
    notes: Vec<String>,
}

impl Instances {
    /// A single instance, without a label.
    pub fn one(solver: Box<dyn Solver>) -> Self {
        let solver = std::sync::Mutex::new(Some(solver));
        Self::many(1, move |_| {
            let solver = solver.lock().expect("nothing panics under this lock").take();
            Ok(Instance { solver: solver.expect("an instance is made once"), label: None })
        })
    }

    /// `count` instances. `make` is called at most once for each index, on any thread.
    pub fn many(
        count: usize,
        make: impl Fn(usize) -> Result<Instance, InputError> + Sync + 'static,
    ) -> Self {
        Self { count, make: Box::new(make), notes: Vec::new() }
    }

    /// Adds notes for standard error, such as what was dropped from a file.
    pub fn with_notes(mut self, notes: impl IntoIterator<Item = impl ToString>) -> Self {
        self.notes.extend(notes.into_iter().map(|note| note.to_string()));
        self
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn make(&self, index: usize) -> Result<Instance, InputError> {
        (self.make)(index)
    }

    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
