//! Times statewalk beside its peers, and prints a Markdown table.
//!
//! ```text
//! cargo build --release -p statewalk-cli -p statewalk-bench
//! target/release/statewalk-bench [FILTER]... [--repeats 3] [--peers DIR] [--python PROGRAM]
//! ```
//!
//! Every run is a child process of its own, so that peak memory is that run's alone. The sides
//! take turns, so that a machine whose speed drifts treats them alike.

mod data;
mod external;
mod measure;
mod row;
mod shapes;
mod table;
mod workloads;

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use external::Toolbox;
use measure::Runner;

/// Times statewalk beside its peers, and checks that their answers agree
#[derive(Parser)]
struct Arguments {
    /// Run only the rows whose name contains one of these
    filters: Vec<String>,
    /// Report the best of this many runs: more in a quick row, one of a very slow peer
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// The folder with the peers' sources
    #[arg(long, default_value = "../shared/peers")]
    peers: PathBuf,
    /// The folder with the public benchmark files [default: `data` beside the peers' folder]
    #[arg(long)]
    data: Option<PathBuf>,
    /// The program that runs the models [default: `statewalk` beside this one]
    #[arg(long)]
    binary: Option<PathBuf>,
    /// A Python that has didppy
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// Time six spaces of different shapes, in place of the rows
    #[arg(long)]
    shapes: bool,
    /// Print the rows' names
    #[arg(long)]
    list: bool,
    /// Run one side of one row in this process and print its answer, as for a profiler
    #[arg(long, value_name = "ROW", conflicts_with = "filters")]
    only: Option<String>,
    /// With --only: run statewalk on this many threads, not the peer
    #[arg(long, requires = "only")]
    threads: Option<usize>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    data::set_folder(arguments.data.unwrap_or_else(|| arguments.peers.join("../data")));
    if arguments.shapes {
        return shapes::print(&arguments.filters);
    }
    let mut rows = workloads::rows();
    if let Some(name) = arguments.only {
        let row = rows.iter().find(|row| row.name == name).context("no row has that name")?;
        return row.run_here(arguments.threads);
    }
    if !arguments.filters.is_empty() {
        rows.retain(|row| arguments.filters.iter().any(|filter| row.name.contains(filter)));
    }
    ensure!(!rows.is_empty(), "no row matches; --list prints their names");
    if arguments.list {
        rows.iter().for_each(|row| println!("{:20}{}", row.name, row.work));
        return Ok(());
    }
    ensure!(!cfg!(debug_assertions), "times mean nothing without --release");

    let beside = std::env::current_exe()?.with_file_name(format!("statewalk{EXE_SUFFIX}"));
    let runner = Runner {
        toolbox: Toolbox { sources: arguments.peers, python: arguments.python },
        binary: arguments.binary.unwrap_or(beside),
        repeats: arguments.repeats,
    };
    println!("{}", table::HEADER);
    for row in &rows {
        if let Some(tool) = runner.missing_tool(row) {
            println!("{}", table::skipped_line(row, tool));
            continue;
        }
        let comparison = runner.compare(row).with_context(|| format!("in row {}", row.name))?;
        println!("{}", table::line(row, &comparison));
    }
    Ok(())
}
