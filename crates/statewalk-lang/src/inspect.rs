//! What can be said about a model without solving it.

use std::time::Duration;

use annotate_snippets::Level;
use statewalk::{Error, FlawKind, Options, Search, Status, Strategy, check_estimates};

use crate::Model;
use crate::deadline::Deadline;
use crate::diagnostic::Diagnostic;
use crate::rank::Rank;
use crate::space::{DENSE_BITS, Plain, explain, guess_rank};

/// The limits of each of the searches that look for trouble.
const NODES: u64 = 300_000;
const TIME: Duration = Duration::from_secs(2);

impl Model {
    /// Makes a few short searches, and returns a message that begins with `warning:` for each move
    /// that was never made, an estimate that a solution beats, and a start that is discarded.
    ///
    /// # Errors
    /// If the searches meet a mistake, such as an index out of range.
    pub fn warnings(&self) -> Result<Vec<String>, Error> {
        let (program, options) =
            (&self.0.program, Options { time_limit: Some(4 * TIME), ..Options::default() });
        let render = |warning: &Diagnostic| self.0.source.render(Level::WARNING, warning);
        if !self.0.has_legal_start {
            return Ok(vec![render(&Diagnostic::new(
                None,
                "the start fails a `require`, so there are no states",
            ))]);
        }
        let plain = Plain::new(self, Deadline::new(&options), None);
        let search = |strategy| {
            Search::new(&plain)
                .node_limit(NODES)
                .time_limit(TIME)
                .strategy(strategy)
                .distinct()
                .count()
        };
        let search = |strategy| search(strategy).map_err(|error| explain(self, error, &options));
        let is_whole = !matches!(search(Strategy::BreadthFirst)?.status, Status::Stopped(_))
            && !plain.has_skipped_moves.get();
        if !is_whole {
            let _ = search(Strategy::DepthFirst)?;
        }
        let verdict = if is_whole {
            "can never be made before a goal"
        } else {
            "was never made in a short search"
        };
        let unfired = program.moves.iter().zip(&plain.fired).filter(|(_, fired)| !fired.get());
        let mut warnings: Vec<_> = unfired
            .map(|(family, _)| {
                Diagnostic::new(family.span, format!("the move `{}` {verdict}", family.name))
            })
            .collect();
        if let Some(estimate) = &program.estimate
            && let Err(flaw) = check_estimates(&plain)
            && flaw.kind == FlawKind::EstimateBeaten
        {
            let mut warning = Diagnostic::new(
                estimate.span,
                format!(
                    "this estimate is too {}, so `best` may be wrong",
                    if program.is_gain { "low" } else { "high" }
                ),
            );
            let place = if flaw.moves.is_empty() {
                "the start".into()
            } else {
                format!("the state after {}", flaw.moves.join(", "))
            };
            warning.notes.push(format!("a solution from {place} beats it"));
            warnings.push(warning);
        }
        Ok(warnings.iter().map(render).collect())
    }

    /// What the compiler worked out, in words: the size of a state, its keys, cycles, costs and dominance.
    pub fn findings(&self) -> Vec<String> {
        let (parts, lowered) = (&self.0, &self.0.compiled.lowered);
        let (variables, bits) = (&parts.program.variables, parts.layout.bits);
        let form = match lowered.narrow_words {
            _ if bits <= DENSE_BITS => "a dense key",
            Some(_) => "copied and hashed",
            None => "changed in place with a trail",
        };
        let mut findings = vec![format!("a state takes {bits} bits, and is {form}")];
        let names = |rank: &Rank, verb: fn(bool) -> &'static str| {
            let term = |&(variable, grows): &(usize, bool)| {
                format!("`{}` {}", variables[variable].name, verb(grows))
            };
            rank.variables.iter().map(term).collect::<Vec<_>>().join(" or ")
        };
        findings.push(match (&lowered.rank, guess_rank(self, &Options::default())) {
            (Some(rank), _) if rank.variables.is_empty() => "no move can be made".into(),
            (Some(rank), _) => {
                let terms = names(rank, |grows| if grows { "grows" } else { "shrinks" });
                format!("there are no cycles: with every move {terms}")
            }
            (None, Some(guess)) => {
                let terms = names(&guess, |_| "goes one way");
                format!("there seem to be no cycles: with every move tried {terms}")
            }
            (None, None) => "moves may lead back to an earlier state".into(),
        });
        findings.extend(lowered.has_unit_costs.then(|| "every move costs 1".into()));
        let preferred: Vec<_> = variables
            .iter()
            .filter(|variable| variable.prefer.is_some())
            .map(|variable| format!("`{}`", variable.name))
            .collect();
        findings.extend(
            (!preferred.is_empty())
                .then(|| format!("states dominate by {}", preferred.join(" and "))),
        );
        findings
    }
}
