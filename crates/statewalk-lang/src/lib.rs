//! The statewalk model language: describe a puzzle in a few lines, and search it as native code.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use statewalk::{Amount, Options, Question, Which};
//! use statewalk_lang::{Model, Parameter};
//!
//! let source = "
//!     param top = 3
//!     var height: 0..=top = 0
//!     move climb(stride in [1, 2]) when height + stride <= top { height += stride }
//!     goal height == top";
//! let (top, options) = (("top".into(), Parameter::Literal("10".into())), Options::default());
//! let solver = Model::compile("stairs.walk", source, &[top], &options)?.solver();
//!
//! let count = Question::Solutions(Which::Any, Amount::Count);
//! let report = solver.solve(count, &options, 0, &mut |_| ControlFlow::Continue(()))?;
//! assert_eq!(report.proved()?.count, 89u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A model goes through `syntax`, `check` (with `evaluate` for its constants), `layout`, `lower`
//! and `native`. In `space` it becomes an ordinary problem for the engines.

mod check;
mod deadline;
mod diagnostic;
mod evaluate;
mod inspect;
mod layout;
pub mod limits;
mod lower;
mod model;
mod native;
#[cfg(test)]
mod oracle;
mod program;
mod rank;
mod space;
mod syntax;
mod table;

pub use check::Parameter;
pub use diagnostic::ModelError;
pub use model::Model;
