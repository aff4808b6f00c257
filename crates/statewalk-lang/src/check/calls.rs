//! Checks calls of built-in functions and of the model's own.

use std::sync::Arc;

use super::Checker;
use super::scope::{Frame, Global};
use crate::diagnostic::{Diagnostic, Span};
use crate::limits::NESTING;
use crate::program::{
    Clause, Expr, ExprKind, Function, Items, Pattern, Reduction, Statement, Type, Unary,
};
use crate::syntax::ast::{self, Name};

const BUILT_IN: [&str; 9] = ["abs", "len", "set", "min", "max", "all", "any", "sum", "subsets"];
/// The most lists of argument types that all functions together may be called with.
const MOST_INSTANCES: usize = 10_000;

fn reduction(name: &str) -> Option<Reduction> {
    Some(match name {
        "all" => Reduction::All,
        "any" => Reduction::Any,
        "sum" => Reduction::Sum,
        "min" => Reduction::Min,
        "max" => Reduction::Max,
        "len" => Reduction::Count,
        "set" => Reduction::Set,
        _ => return None,
    })
}

impl<'s> Checker<'_, 's> {
    fn is_hidden(&self, name: &str) -> bool {
        self.global(name).is_some() || self.find_local(name).is_some()
    }

    /// The items of `subsets(S, SIZES)`, if that is what is written.
    pub(super) fn subsets(&mut self, written: &ast::Expr<'s>) -> Option<Items> {
        match &written.kind {
            ast::ExprKind::Call(Name { text: "subsets", .. }, arguments)
                if !self.is_hidden("subsets") =>
            {
                let [whole, sizes] = arguments.as_slice() else { return None };
                Some(Items::Subsets(self.typed(whole, &Type::Set), self.typed(sizes, &Type::Range)))
            }
            _ => None,
        }
    }

    pub(super) fn call_on_generator(
        &mut self,
        name: Name<'s>,
        generator: &ast::Generator<'s>,
        span: Span,
    ) -> Expr {
        match reduction(name.text) {
            Some(reduction) if !self.is_hidden(name.text) => {
                self.generator(reduction, generator, span)
            }
            _ if !self.is_hidden(name.text) && !BUILT_IN.contains(&name.text) => {
                self.unknown(name.text, name.span, &BUILT_IN)
            }
            _ => self.report(
                Diagnostic::new(span, format!("`{}` does not take `for`", name.text))
                    .help("`[e for x in ITER]` makes a list to pass"),
            ),
        }
    }

    pub(super) fn call(&mut self, name: Name<'s>, arguments: &[ast::Expr<'s>], span: Span) -> Expr {
        match self.global(name.text) {
            Some(Global::Function(function)) => {
                return self.call_function(function, arguments, span);
            }
            Some(Global::Faulty) => return self.faulty(span),
            _ if self.is_hidden(name.text) => {
                let hint = if BUILT_IN.contains(&name.text) {
                    "it hides the built-in function; rename it"
                } else {
                    "an index takes square brackets"
                };
                return self.report(
                    Diagnostic::new(name.span, format!("`{}` is not a function", name.text))
                        .help(hint),
                );
            }
            _ => (),
        }
        let unary = |operator, operand| Expr {
            kind: ExprKind::Unary(operator, Box::new(operand)),
            ty: Type::Int,
            span,
        };
        let (items, item_type) = match (name.text, arguments) {
            ("abs", [operand]) => return unary(Unary::Abs, self.typed(operand, &Type::Int)),
            ("min" | "max", [_, _, ..]) => {
                let operands =
                    arguments.iter().map(|operand| self.typed(operand, &Type::Int)).collect();
                (
                    Items::Of(Expr {
                        kind: ExprKind::List(operands),
                        ty: Type::list_of(Type::Int),
                        span,
                    }),
                    Type::Int,
                )
            }
            (_, [whole]) if reduction(name.text).is_some() => self.items(whole),
            ("subsets", [_, _]) => {
                let mistake = Diagnostic::new(span, "`subsets` can only be looped over");
                return self
                    .report(mistake.help("`[s for s in subsets(...)]` makes a list of them"));
            }
            ("subsets", _) => {
                return self
                    .report(Diagnostic::new(span, "`subsets` takes a set and a range of sizes"));
            }
            _ if BUILT_IN.contains(&name.text) => {
                return self
                    .report(Diagnostic::new(span, format!("`{}` takes one argument", name.text)));
            }
            _ => return self.unknown(name.text, name.span, &BUILT_IN),
        };
        match (reduction(name.text).expect("the others have returned"), items) {
            (Reduction::Count, Items::Of(whole)) => unary(Unary::Len, whole),
            (reduction, items) => self.scoped(|checker| {
                let local = checker.hidden_local(item_type);
                let item = checker.read_local(local, arguments[0].span);
                checker.reduce(
                    reduction,
                    vec![Clause::For(Pattern::Bind(local), items)],
                    item,
                    span,
                )
            }),
        }
    }

    fn call_function(
        &mut self,
        function: &ast::Function<'s>,
        arguments: &[ast::Expr<'s>],
        span: Span,
    ) -> Expr {
        let arguments: Vec<_> = arguments.iter().map(|argument| self.expr(argument)).collect();
        if arguments.len() != function.parameters.len() {
            let (name, wanted) = (
                function.name.text,
                function.parameters.iter().map(|name| name.text).collect::<Vec<_>>(),
            );
            let message = format!(
                "`{name}({})` takes {} arguments, not {}",
                wanted.join(", "),
                wanted.len(),
                arguments.len()
            );
            return self.report(Diagnostic::new(span, message));
        }
        if self.instances.len() > MOST_INSTANCES {
            return self.report(Diagnostic::new(
                span,
                format!("functions are called with more than {MOST_INSTANCES} kinds of arguments"),
            ));
        }
        let known_mistakes = self.mistakes.len();
        let instance =
            self.instance(function, arguments.iter().map(|argument| argument.ty.clone()).collect());
        for mistake in
            self.mistakes[known_mistakes..].iter_mut().filter(|mistake| mistake.notes.is_empty())
        {
            let types: Vec<_> = arguments.iter().map(|argument| argument.ty.to_string()).collect();
            mistake.notes.push(format!(
                "`{}` is called with {}",
                function.name.text,
                types.join(" and ")
            ));
        }
        let Some(instance) = instance else { return self.faulty(span) };
        if self.depth + instance.height > NESTING {
            return self.report(Diagnostic::too_deep(span));
        }
        self.deepest = self.deepest.max(self.depth + instance.height);
        self.frame.state_read = self.frame.state_read.or(instance.reads_state.then_some(span));
        Expr { ty: instance.result.clone(), kind: ExprKind::Call(instance, arguments), span }
    }

    /// The function for these argument types, unless it has a mistake.
    pub(super) fn instance(
        &mut self,
        function: &ast::Function<'s>,
        types: Vec<Type>,
    ) -> Option<Arc<Function>> {
        let key = (function.name.text, types);
        if let Some(instance) = self.instances.get(&key) {
            return instance.clone();
        }
        let visible = self.globals.get_index_of(function.name.text)?;
        let caller = std::mem::replace(
            &mut self.frame,
            Frame { function: Some((visible, Type::Unknown)), ..Frame::default() },
        );
        let (failures, deepest) = (self.failures, std::mem::replace(&mut self.deepest, self.depth));
        for (name, ty) in function.parameters.iter().zip(&key.1) {
            self.declare_local(*name, ty.clone(), false);
        }
        let body = self.block(&function.body);
        if !returns(&body) {
            self.report(Diagnostic::new(
                function.name.span,
                "this function can reach its end without a `return`",
            ));
        }
        let Frame { function, state_read, .. } = std::mem::replace(&mut self.frame, caller);
        let height = std::mem::replace(&mut self.deepest, deepest) - self.depth;
        let result = function.map_or(Type::Unknown, |(_, result)| result);
        let instance = (self.failures == failures).then(|| {
            Arc::new(Function { body, result, reads_state: state_read.is_some(), height })
        });
        self.instances.insert(key, instance.clone());
        instance
    }
}

fn returns(block: &[Statement]) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Return(_) => true,
        Statement::If(branches, otherwise) => {
            returns(otherwise) && branches.iter().all(|(_, block)| returns(block))
        }
        _ => false,
    })
}
