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
            "goal $B\n"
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

    fn variable(&mut self) -> String {
        let (kind, name) = (self.kind(), self.fresh());
        let declaration = match kind {
            Int => one_of!(
                self,
                0,
                "-9..=9 = 2",
                "0..100 = 1",
                "3..=3 = 3",
                "-9223372036854775808..=9223372036854775807 = 1",
                "-2000..5000000000 = 0"
            ),
            Bool => "bool = true".into(),
            Color => "Color = green".into(),
            Set => one_of!(
                self,
                0,
                "set of 0..$W = {1, 3, $W - 1}",
                "set of 1..$W = {2}",
                "set of 0..4096 = {0, 4}"
            ),
            Ints => one_of!(
                self,
                0,
                "[-8..8; 3] = [2, 0, 1]",
                "[0..5; Color] = 1",
                "[-20..20; 70] = 1",
                "[0..7; 23] = 2"
            ),
            Sets => "[set of 0..$W; 3] = {1, 2}".replace("$W", &self.width.to_string()),
            Rows => one_of!(self, 0, "[[-9..9; 3]; 3] = 1", "[[-99..99; 2]; 3] = pairs"),
        };
        format!("var {}: {declaration}\n", self.declare(name, kind, true))
    }

    fn function(&mut self) -> String {
        let (name, argument, result) = (self.fresh(), self.kind(), self.kind());
        let assignable: Vec<_> =
            self.names.iter_mut().map(|name| std::mem::take(&mut name.is_assignable)).collect();
        self.result = Some(result);
        let text = self.scoped(|this| {
            let parameter = this.fresh();
            format!(
                "fn {name}({}) {{\n{}return {}\n}}\n",
                this.declare(parameter, argument, false),
                this.statements(2),
                this.expr(result, 2)
            )
        });
        self.names.iter_mut().zip(assignable).for_each(|(name, was)| name.is_assignable = was);
        self.result = None;
        self.functions.push((name, argument, result));
        text
    }

    fn move_family(&mut self, index: usize) -> String {
        self.scoped(|this| {
            let arguments: Vec<_> =
                (0..this.random.usize(..3)).map(|_| this.loop_head(1)).collect();
            let head = one_of!(this, 2, "", "when $B", "when $B or $B cost abs($I)", "cost $X");
            format!(
                "move m{index}({}) {head} {{\n{}{}}}\n",
                arguments.join(", "),
                this.statements(2),
                this.assignment()
            )
        })
    }

    fn loop_head(&mut self, depth: usize) -> String {
        let name = self.fresh();
        let (items, kind) = match self.random.usize(..10) {
            0 => ("Color".into(), Color),
            1 => (
                one_of!(
                    self,
                    depth,
                    "subsets($S & set(0..6), $X..=2)",
                    "subsets({0, 2, $W - 1}, 1..$X + 2)"
                ),
                Set,
            ),
            2 => (self.expr(Rows, depth), Ints),
            3 => (self.expr(Sets, depth), Set),
            4 => {
                let other = self.fresh();
                return format!(
                    "[{}, {}] in pairs",
                    self.declare(name, Int, false),
                    self.declare(other, Int, false)
                );
            }
            _ => (
                one_of!(
                    self,
                    depth,
                    "0..3",
                    "-1..=1",
                    "$X..=$X",
                    "0..$X + 1",
                    "$S",
                    "$S",
                    "$L",
                    "$L"
                ),
                Int,
            ),
        };
        format!("{} in {items}", self.declare(name, kind, false))
    }

    fn statements(&mut self, depth: usize) -> String {
        (0..self.random.usize(..4)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: usize) -> String {
        let block = |this: &mut Self| this.scoped(|this| this.statements(depth - 1));
        match (self.random.usize(..9), self.result) {
            (0 | 1, _) => {
                let (kind, name) = (self.kind(), self.fresh());
                let value = self.expr(kind, 2);
                format!("let {} = {value}\n", self.declare(name, kind, true))
            }
            (2, _) if depth > 0 => format!(
                "if {} {{\n{}}} else if {} {{\n{}}} else {{\n{}}}\n",
                self.expr(Bool, 2),
                block(self),
                self.expr(Bool, 1),
                block(self),
                block(self)
            ),
            (3 | 4, _) if depth > 0 => self.scoped(|this| {
                this.loops += 1;
                let text = format!("for {} {{\n{}}}\n", this.loop_head(1), block(this));
                this.loops -= 1;
                text
            }),
            (5, _) if self.loops > 0 => {
                one_of!(self, 1, "if $B { break }\n", "if $B { continue }\n")
            }
            (6, Some(result)) => {
                format!("if {} {{ return {} }}\n", self.expr(Bool, 1), self.expr(result, 1))
            }
            (6, None) => self.expand("require $B or $B\n", 1),
            _ => self.assignment(),
        }
    }

    fn assignment(&mut self) -> String {
        let assignable: Vec<_> = self.names.iter().filter(|name| name.is_assignable).collect();
        let Some(&&Name { ref text, kind, .. }) = self.random.choice(&assignable) else {
            return String::new();
        };
        let name = text.clone();
        let pattern = match kind {
            Int => one_of!(
                self,
                2,
                "@ = $I % 4",
                "@ += 1",
                "@ -= $X + 1",
                "@ = $I",
                "@ *= 2",
                "@ ^= $X"
            ),
            Bool => self.expand("@ = $B", 2),
            Color => self.expand("@ = $C", 1),
            Set => one_of!(
                self,
                1,
                "@ = $S & set(1..$W)",
                "@ |= {$X + 1}",
                "@ -= {$X}",
                "@ ^= $S",
                "@ -= $S",
                "@ = @ >> 1"
            ),
            Ints => one_of!(
                self,
                1,
                "@[$X] = $I % 4",
                "@[$X], @[$X] = @[$X], @[0]",
                "@[$C] += 1",
                "@ = [abs(@[len(@) - 1 - i]) % 3 for i in 0..len(@)]",
                "@ = $L"
            ),
            Sets => one_of!(
                self,
                1,
                "@[$X] |= {$X}",
                "@[$X] -= {$X}",
                "@[$X] = $S & set(0..$W)",
                "@ = [@[2], @[0], @[1]]"
            ),
            Rows => one_of!(
                self,
                1,
                "@[$X][$X % 2] = $I % 7",
                "@[0], @[2] = @[2], @[0]",
                "@[$X] = @[$X]",
                "@ = [@[1], @[2], @[0]]",
                "@ = $R"
            ),
        };
        pattern.replace('@', &name) + "\n"
    }

    fn expand(&mut self, pattern: &str, depth: usize) -> String {
        let mut parts = pattern.split('$');
        let mut text = parts.next().unwrap_or_default().to_string();
        for part in parts {
            let (code, rest) = part.split_at(1);
            text += &match code {
                "W" => self.width.to_string(),
                "X" if self.random.bool() => self.random.usize(..3).to_string(),
                "X" => format!("({} % 3)", self.expr(Int, depth.min(1))),
                "i" | "b" | "l" | "s" => {
                    self.comprehension(Self::kind_of(&code.to_uppercase()), depth)
                }
                _ => self.expr(Self::kind_of(code), depth),
            };
            text += rest;
        }
        text
    }

    fn kind_of(code: &str) -> Kind {
        [Int, Bool, Color, Set, Ints, Sets, Rows]["IBCSLTR".find(code).expect("a known code")]
    }

    fn comprehension(&mut self, kind: Kind, depth: usize) -> String {
        self.scoped(|this| {
            let mut clauses = format!("for {}", this.loop_head(depth.min(1)));
            match this.random.usize(..5) {
                0 => clauses += &format!(" for {}", this.loop_head(0)),
                1 | 2 => clauses += &format!(" if {}", this.expr(Bool, depth)),
                _ => (),
            }
            format!("{} {clauses}", this.expr(kind, depth))
        })
    }

    fn expr(&mut self, kind: Kind, depth: usize) -> String {
        if depth == 0 || self.random.usize(..5) == 0 {
            let names: Vec<_> = self.names.iter().filter(|name| name.kind == kind).collect();
            return match (self.random.choice(&names).filter(|_| self.random.usize(..5) > 0), kind) {
                (Some(name), _) => name.text.clone(),
                (_, Int) if self.random.usize(..25) == 0 => {
                    one_of!(self, 0, "9223372036854775807", "(-9223372036854775808)", "64", "4095")
                }
                (_, Int) => format!("({})", self.random.i64(-2..5)),
                (_, Bool) => self.random.bool().to_string(),
                (_, Color) => one_of!(self, 0, "red", "green", "blue"),
                (_, Set) => one_of!(self, 0, "{}", "{0, 2}", "{1, $W - 1}", "set(0..$W)"),
                (_, Ints) => one_of!(self, 0, "[1, 0, 2]", "\"abc\"", "[3, 3, -1, 0]"),
                (_, Sets) => one_of!(self, 0, "[{1}, {}, {0, $W - 2}]"),
                (_, Rows) => "pairs".into(),
            };
        }
        let depth = depth - 1;
        let functions: Vec<_> =
            self.functions.iter().filter(|function| function.2 == kind).cloned().collect();
        let inner = match (self.random.usize(..9), self.random.choice(functions), kind) {
            (0, ..) => format!(
                "{} if {} else {}",
                self.expr(kind, depth),
                self.expr(Bool, depth),
                self.expr(kind, depth)
            ),
            (1 | 2, Some((name, argument, _)), _) => {
                format!("{name}({})", self.expr(argument, depth))
            }
            (.., Int) => one_of!(
                self,
                depth,
                "$I + $I",
                "$I - $I",
                "$I * $I",
                "$I / ($I | 1)",
                "$I % ($I | 1)",
                "$I / 3",
                "$I | $I",
                "$I & $I",
                "$I ^ $I",
                "-$I",
                "abs($I)",
                "$I << $X",
                "$I >> abs($I)",
                "$X << abs($I)",
                "min($I, $I)",
                "max($I, $I, 1)",
                "len($S)",
                "len($L)",
                "len($I..$I)",
                "len($i)",
                "sum($i)",
                "sum($L)",
                "sum($S)",
                "max($i)",
                "min($S | {3})",
                "$L[$X]",
                "$L[$C]"
            ),
            (.., Bool) => one_of!(
                self,
                depth,
                "$I < $I",
                "$I >= $I",
                "$I == $I",
                "$I != $I <= $I",
                "$B and $B",
                "$B or $B",
                "not $B",
                "$B == $B",
                "$C != $C",
                "$I in $S",
                "$I not in $L",
                "$I in $I..$I",
                "$S <= $S",
                "$S > $S",
                "$S == $S",
                "$L == $L",
                "$R != $R",
                "$T == $T",
                "$L in $R",
                "$S in $T",
                "all($b)",
                "any($b)"
            ),
            (.., Color) => one_of!(self, depth, "[blue, red, green][$X]"),
            (.., Set) => one_of!(
                self,
                depth,
                "$S | $S",
                "$S & $S",
                "$S ^ $S",
                "$S - $S",
                "$S << $X",
                "$S >> abs($I)",
                "$S << abs($I % 150)",
                "$S >> 65",
                "{$X, abs($I % $W)}",
                "{abs(x) % $W for x in $L}",
                "set($X..$W)",
                "$T[$X]"
            ),
            (.., Ints) => one_of!(self, depth, "[$I, $I, $I]", "[$i]", "$R[$X]"),
            (.., Sets) => one_of!(self, depth, "[$S, $S, $S]", "[$s]"),
            (.., Rows) => one_of!(self, depth, "[$L, $L, $L]", "[$l]"),
        };
        format!("({inner})")
    }
}
