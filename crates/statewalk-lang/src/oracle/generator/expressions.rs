//! Random expressions of a given kind.

use super::Generator;
use super::Kind::{self, *};

impl Generator {
    pub(super) fn expand(&mut self, pattern: &str, depth: usize) -> String {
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

    pub(super) fn expr(&mut self, kind: Kind, depth: usize) -> String {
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
