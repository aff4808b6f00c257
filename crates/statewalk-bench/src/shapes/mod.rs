//! Six spaces of different shapes, each at three sizes: by hand, by `pathfinding`, as closures and as
//! a model. All are timed in this process, and a model's time includes compiling it.

mod by_hand;
mod spaces;

use std::ops::ControlFlow::Continue;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use pathfinding::prelude as peer;
use statewalk::{
    Amount, Options, Question, Report, Search, Strategy, Summary, Which, from_fn, weighted_from_fn,
};
use statewalk_lang::{Model, Parameter};

use spaces::{Ballots, Coins, Corridor, Ring, Space, Terrain, Triples};

const SHORTEST: Question = Question::Solutions(Which::Shortest, Amount::ONE);
const BEST: Question = Question::Solutions(Which::Best, Amount::ONE);
const COUNT: Question = Question::Solutions(Which::Any, Amount::Count);
const EXPLORE: Question = Question::Explore;
const LEAST_TIME: Duration = Duration::from_millis(200);

pub fn print(filters: &[String]) -> Result<()> {
    println!(
        "| Space | Question | n | By hand | `pathfinding` | Closures | Model | Best named strategy |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let table = Table(filters);
    table.rows("corridor", Corridor, [1000, 500_000, 5_000_000], &[SHORTEST, EXPLORE])?;
    table.rows("triples", Triples, [40, 400, 860], &[COUNT])?;
    table.rows("coins", Coins, [20, 100, 215], &[SHORTEST, COUNT])?;
    table.rows("ballots", Ballots, [15, 130, 280], &[COUNT, SHORTEST])?;
    table.rows("terrain", Terrain, [30, 600, 1900], &[BEST, SHORTEST])?;
    table.rows("ring", Ring, [6, 9, 10], &[SHORTEST, EXPLORE])
}

struct Table<'a>(&'a [String]);

impl Table<'_> {
    fn rows<S: Space<State: Ord>>(
        &self,
        name: &str,
        make: fn(u32) -> S,
        sizes: [u32; 3],
        questions: &[Question],
    ) -> Result<()> {
        if !self.0.is_empty() && !self.0.iter().any(|filter| name.contains(filter)) {
            return Ok(());
        }
        let text = std::fs::read_to_string(format!(
            "{}/models/shapes/{name}.walk",
            env!("CARGO_MANIFEST_DIR")
        ))?;
        for (&question, size) in
            questions.iter().flat_map(|question| sizes.map(|size| (question, size)))
        {
            let cells = row(&make(size), question, &|options, threads| {
                let size = [("n".into(), Parameter::Json(size.into()))];
                let solver = Model::compile(name, &text, &size, options)?.solver();
                Ok(solver.solve(question, options, threads, &mut |_| Continue(()))?)
            });
            println!(
                "| {name} | {} | {size} | {} |",
                word(question),
                cells.context(name.to_string())?
            );
        }
        Ok(())
    }
}

type Solve<'a> = &'a dyn Fn(&Options, usize) -> Result<Report<Summary>>;

fn row<S: Space<State: Ord>>(space: &S, question: Question, model: Solve<'_>) -> Result<String> {
    let (hand, expected) = timed(|| Ok(by_hand(space, question)))?;
    let ratio = |work: &dyn Fn() -> Result<String>| {
        let (seconds, answer) = timed(work)?;
        ensure!(answer == expected, "{answer}, but by hand {expected}");
        Ok(hand / seconds)
    };
    let peer = match question {
        COUNT => String::new(),
        _ => format!("{:.2}x", ratio(&|| by_peer(space, question).context("no solution"))?),
    };
    let on = |solve: Solve<'_>, threads| {
        ratio(&|| answer(question, solve(&Options::default(), threads)?))
    };
    let closures: Solve<'_> = &|_, threads| by_closures(space, question, threads);
    let ratios = [on(closures, 1)?, on(closures, 2)?, on(model, 1)?, on(model, 2)?];

    let (auto, mut best) = (hand / ratios[3], (0.0, Strategy::Auto));
    for &strategy in &Strategy::ALL[1..] {
        let time_limit = Some(Duration::from_secs_f64(auto * 1.2));
        let options = Options { strategy, time_limit, ..Options::default() };
        // One that is refused, or is no faster than `auto`, gives no answer.
        if let Ok(ratio) = ratio(&|| answer(question, model(&options, 2)?))
            && ratio > best.0
        {
            best = (ratio, strategy);
        }
    }
    let named =
        if best.0 > 0.0 { format!("{}, {:.2}x", best.1, best.0) } else { "none is faster".into() };
    let [one, two, model_one, model_two] = ratios;
    Ok(format!(
        "{hand:.5} s | {peer} | {one:.2}x, {two:.2}x | {model_one:.2}x, {model_two:.2}x | {named}"
    ))
}

/// The best time of as many runs as are quick, and the answer.
fn timed(work: impl Fn() -> Result<String>) -> Result<(f64, String)> {
    let (first, mut best) = (Instant::now(), f64::INFINITY);
    loop {
        let began = Instant::now();
        let answer = work()?;
        best = best.min(began.elapsed().as_secs_f64());
        if first.elapsed() > LEAST_TIME {
            return Ok((best, answer));
        }
    }
}

fn word(question: Question) -> &'static str {
    match question {
        SHORTEST => "shortest",
        BEST => "best",
        COUNT => "count",
        _ => "explore",
    }
}

fn answer(question: Question, report: Report<Summary>) -> Result<String> {
    let (objective, summary) = (report.objective, report.proved()?);
    Ok(match question {
        SHORTEST => summary.length.context("no solution")?.to_string(),
        BEST => objective.context("no solution")?.to_string(),
        COUNT => summary.count.to_string(),
        _ => summary.depths.iter().sum::<u64>().to_string(),
    })
}

fn by_hand<S: Space<State: Ord>>(space: &S, question: Question) -> String {
    match question {
        BEST => by_hand::dijkstra(space).unwrap_or_default().to_string(),
        COUNT => by_hand::count(space).to_string(),
        _ => by_hand::breadth_first(space, question == SHORTEST).to_string(),
    }
}

fn by_peer<S: Space>(space: &S, question: Question) -> Option<String> {
    let (start, is_goal) = (space.start(), |state: &S::State| space.is_goal(state));
    let next = |state: &S::State| space.next(state).map(|(child, _)| child);
    Some(match question {
        BEST => peer::dijkstra(&start, |state| space.next(state), is_goal)?.1.to_string(),
        SHORTEST => (peer::bfs(&start, next, is_goal)?.len() - 1).to_string(),
        _ => peer::bfs_reach(start, next).count().to_string(),
    })
}

fn by_closures<S: Space>(space: &S, question: Question, threads: usize) -> Result<Report<Summary>> {
    let is_goal = |state: &S::State| space.is_goal(state);
    Ok(if question == BEST {
        let problem = weighted_from_fn(space.start(), |state| space.next(state), is_goal);
        Search::new(&problem).weighted().threads(threads).run(question, |_| Continue(()))?
    } else {
        let problem =
            from_fn(space.start(), |state| space.next(state).map(|(child, _)| child), is_goal);
        let problem = match S::RANK {
            _ if S::IS_TREE => problem.into_tree(),
            Some(rank) => problem.ranked_by(rank),
            None => problem,
        };
        Search::new(&problem).threads(threads).run(question, |_| Continue(()))?
    })
}
