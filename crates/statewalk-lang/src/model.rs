//! A compiled model.

use std::fmt;
use std::sync::Arc;
use std::thread;

use statewalk::erased::Solver;
use statewalk::{Options, Sense};

use crate::check::{Parameter, Rejection, check};
use crate::deadline::Deadline;
use crate::diagnostic::{Diagnostic, ModelError, Source, plain_text};
use crate::evaluate::{Evaluator, Halt, Value};
use crate::layout::Layout;
use crate::lower::{Naming, lower};
use crate::native::Compiled;
use crate::program::Program;
use crate::space::Landmark;
use crate::{limits, space, syntax};

/// A model as native code. Cloning it is cheap.
#[derive(Clone)]
pub struct Model(pub(crate) Arc<Parts>);

pub(crate) struct Parts {
    pub source: Source,
    pub program: Program,
    pub layout: Layout,
    pub compiled: Compiled,
    pub landmark: Landmark,
    pub start: Vec<u64>,
    /// Whether the start passes every top-level `require`.
    pub has_legal_start: bool,
}

/// Runs `work`, which recurses as deep as a model nests, on a stack that is enough for the limit.
pub(crate) fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(256 << 20)
            .spawn_scoped(scope, work)
            .expect("a thread can be started");
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Model {
    /// Compiles `text`, which messages call `name`, with values for some of its parameters.
    ///
    /// Of `options`, the time limit and the cancel switch apply while constants are evaluated.
    pub fn compile(
        name: &str,
        text: &str,
        parameters: &[(String, Parameter)],
        options: &Options,
    ) -> Result<Self, ModelError> {
        let source = Source { name: name.into(), text: plain_text(text) };
        let deadline = Deadline::new(options);
        match with_large_stack(|| translate(&source.text, parameters, &deadline)) {
            Ok(finish) => Ok(Self(Arc::new(finish(source)))),
            Err(Rejection::Mistakes(mistakes)) => Err(source.error(&mistakes)),
            Err(Rejection::Stopped(reason)) => Err(ModelError::Stopped(reason)),
        }
    }

    /// The model as a problem that any question can be asked of.
    ///
    /// A mistake that shows while searching comes as a [`ModelError`] in [`statewalk::Error::Problem`].
    pub fn solver(&self) -> Box<dyn Solver> {
        Box::new(space::ModelSolver(self.clone()))
    }
}

fn translate(
    text: &str,
    parameters: &[(String, Parameter)],
    deadline: &Deadline,
) -> Result<impl FnOnce(Source) -> Parts + use<>, Rejection> {
    let reject = |mistake| Rejection::Mistakes(vec![mistake]);
    if text.len() > limits::SOURCE_BYTES {
        let mistake = Diagnostic::new(
            None,
            format!("larger than the limit of {} MiB", limits::SOURCE_BYTES >> 20),
        );
        return Err(reject(mistake.help("give large data as a parameter")));
    }
    let declarations = syntax::parse(text).map_err(Rejection::Mistakes)?;
    if declarations.is_empty() {
        let mistake = Diagnostic::new(None, "the model is empty");
        return Err(reject(mistake.help("declare a `var`, a `move` and a `goal`")));
    }
    let program = check(&declarations, parameters, deadline)?;
    let start: Vec<_> = program.variables.iter().map(|variable| variable.start.clone()).collect();
    let layout = Layout::new(&program.variables);
    let packed = layout.pack(&start);
    let has_legal_start = Evaluator::new(&program.variables, start, deadline)
        .is_legal(&program)
        .map_err(|halt| match halt {
            Halt::Mistake(mistake) => reject(*mistake),
            Halt::Stopped(reason) => Rejection::Stopped(reason),
        })?;
    let compiled = Compiled::new(lower(&program, &layout).map_err(reject)?, layout.words);
    let compiled = compiled.map_err(|cause| {
        reject(Diagnostic::new(None, format!("cannot make native code: {cause}")))
    })?;
    let landmark = Landmark::of(&program, &layout).unwrap_or_default();
    Ok(move |source| Parts {
        source,
        program,
        layout,
        compiled,
        landmark,
        start: packed,
        has_legal_start,
    })
}

impl Parts {
    #[inline(always)]
    pub fn sense(&self) -> Sense {
        if self.program.is_gain { Sense::MostGain } else { Sense::LeastCost }
    }

    /// Appends the name of the move with this label.
    pub fn write_move(&self, label: u64, out: &mut String) -> fmt::Result {
        let namings = &self.compiled.lowered.namings;
        let family = Naming::family(namings, label);
        self.program.moves[family].write_name(
            namings[family].arguments(label, |number| self.compiled.interned(number)),
            out,
        )
    }

    pub fn unpack(&self, state: &[u64]) -> Vec<Value> {
        self.layout.unpack(&self.program.variables, state)
    }
}
