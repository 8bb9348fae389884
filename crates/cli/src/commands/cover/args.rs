//! The flags of `cover`.

use std::path::PathBuf;

use quadrille_dlx::{Census, Shard};

use crate::args::{OutputArgs, SearchArgs};

/// Solve any exact-cover problem, written in Knuth's DLX format
///
/// The first line names the items, with a bar before the secondary ones. Each later line is an
/// option. Colours (x:red), multiplicities (2:3|name) and costs (|5) are understood. A table
/// of 0s and 1s, spaced or as CSV, will do as well.
///
/// A unique solution is printed alone, one option to a line. Otherwise the first line is
/// "Multiple Solutions", with two of them below it, or "Unsolvable" or "Undecided".
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  quadrille cover problem.dlx
  quadrille cover --count --json --shard 3/100 problem.dlx -o count.3
  quadrille cover --merge count.*
  quadrille cover --cheapest --timeout 60 roster.dlx
  quadrille cover --explain roster.dlx")]
pub(crate) struct Args {
    /// The problem [default: standard input]
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,

    /// Print the number of solutions
    #[arg(long, group = "task")]
    pub count: bool,

    /// Print every solution
    #[arg(long, group = "task", conflicts_with = "limit")]
    pub all: bool,

    /// Print any one solution, without asking whether it is the only one
    #[arg(long, group = "task", conflicts_with = "limit")]
    pub first: bool,

    /// Print a solution at random, chosen by --seed, or with --limit so many samples
    #[arg(long, group = "task", conflicts_with = "shard")]
    pub random: bool,

    /// Print the cheapest solution, or with --limit so many of the cheapest
    #[arg(long, group = "task", conflicts_with = "shard")]
    pub cheapest: bool,

    /// As --cheapest, but maximise the cost
    #[arg(long, group = "task", conflicts_with = "shard", aliases = ["maximise", "maximize"])]
    pub dearest: bool,

    /// Say why there is no solution, or else print one
    #[arg(long, group = "task", conflicts_with_all = ["limit", "shard"])]
    pub explain: bool,

    /// Guess the size of the search, and the number of solutions, from random probes
    #[arg(long, group = "task", conflicts_with_all = ["limit", "shard"])]
    pub estimate: bool,

    /// Add up the records that --count --json --shard wrote, if they make a whole
    #[arg(long, value_name = "FILE", num_args = 0.., group = "task", conflicts_with_all = ["file", "limit", "shard"])]
    pub merge: Option<Vec<PathBuf>>,

    /// Write NAME.cnf and NAME.drat, which prove that there is no other solution
    #[arg(long, value_name = "NAME", group = "task", conflicts_with_all = ["limit", "shard"])]
    pub proof: Option<PathBuf>,

    /// Stop at this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub limit: Option<u64>,

    /// Count or list one of each set of solutions that are rotations, reflections or other
    /// symmetries of each other
    #[arg(long, conflicts_with_all = ["first", "random", "cheapest", "dearest", "explain", "estimate", "merge", "proof", "shard"])]
    pub up_to_symmetry: bool,

    /// How many probes --estimate makes
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    pub probes: u32,

    /// Count or list only part I of N, from 1; the parts add up to the whole
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// The most memory for remembering subproblems; 0 for none
    #[arg(long, value_name = "MIB", default_value_t = Census::DEFAULT_MEMORY >> 20)]
    pub memory: usize,

    /// Print JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,

    #[command(flatten)]
    pub output: OutputArgs,

    #[command(flatten)]
    pub search: SearchArgs,
}

impl Args {
    /// The files that are read, in which `-` is standard input.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        let named: Vec<_> = self.file.iter().chain(self.merge.iter().flatten()).cloned().collect();
        if named.is_empty() { vec!["-".into()] } else { named }
    }
}
