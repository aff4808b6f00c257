//! Random well-typed models that use every construct.

use fastrand::Rng;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Int,
    Bool,
    Color,
    Set,
    Ints,
    Sets,
    Rows,
}
use Kind::*;

struct Name {
    text: String,
    kind: Kind,
    is_assignable: bool,
}

pub(super) struct Generator {
    random: Rng,
    names: Vec<Name>,
    /// Each with the kinds of its argument and its result.
    functions: Vec<(String, Kind, Kind)>,
    counter: usize,
    /// The result of the function being written.
    result: Option<Kind>,
    loops: usize,
    /// The members of sets are below this, mostly.
    width: i64,
}

const PRELUDE: &str = "enum Color { red, green, blue }
const ragged = [[1, 2], [], [0], [3, 1, 2]]
const pairs = [[0, 1], [1, -1], [2, 2]]
";

/// Writes one of the patterns, with each `$X` replaced by an expression of a kind.
macro_rules! one_of {
    ($self:ident, $depth:expr, $($pattern:literal),+ $(,)?) => {{
        let patterns = [$($pattern),+];
        let pattern = patterns[$self.random.usize(..patterns.len())];
        $self.expand(pattern, $depth)
    }};
}

// These come after the macro, so that they can use it.
mod declarations;
mod expressions;
mod guards;
mod statements;

pub(super) use guards::guarded_model;

impl Generator {
    pub fn model(seed: u64) -> String {
        let mut random = Rng::with_seed(seed);
        let width = [5, 5, 64, 70, 200][random.usize(..5)];
        let mut this = Self {
            random,
            names: Vec::new(),
            functions: Vec::new(),
            counter: 0,
            result: None,
            loops: 0,
            width,
        };
        this.declare("ragged".into(), Rows, false);
        this.declare("pairs".into(), Rows, false);
        let mut text = PRELUDE.to_string();
        text += &this.function();
        for _ in 0..this.random.usize(2..7) {
            text += &this.variable();
        }
        text += &this.function();
        for index in 0..this.random.usize(1..4) {
            text += &this.move_family(index);
        }
        text + &one_of!(
            this,
            2,
            "goal $B\nestimate $I\n",
            "require $B or $B or $B\ngoal $B\n",
            "goal $B\n",
            "goal $I == 2 and $B\n",
            "goal $S == {1, 3}\n",
            "goal $L == [2, 0, 1]\n"
        )
    }

    fn declare(&mut self, text: String, kind: Kind, is_assignable: bool) -> String {
        self.names.push(Name { text: text.clone(), kind, is_assignable });
        text
    }

    fn fresh(&mut self) -> String {
        self.counter += 1;
        format!("n{}", self.counter)
    }

    fn scoped(&mut self, inner: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.names.len();
        let text = inner(self);
        self.names.truncate(outer);
        text
    }

    fn kind(&mut self) -> Kind {
        [Int, Int, Int, Bool, Color, Set, Set, Ints, Ints, Sets, Rows][self.random.usize(..11)]
    }
}
