//! Random statements and loop heads.

use super::Kind::*;
use super::{Generator, Name};

impl Generator {
    pub(super) fn loop_head(&mut self, depth: usize) -> String {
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

    pub(super) fn statements(&mut self, depth: usize) -> String {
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

    pub(super) fn assignment(&mut self) -> String {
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
}
