//! Random variables, functions and moves.

use super::Generator;
use super::Kind::*;

impl Generator {
    pub(super) fn variable(&mut self) -> String {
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

    pub(super) fn function(&mut self) -> String {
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

    pub(super) fn move_family(&mut self, index: usize) -> String {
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
}
