//! The commands that make one request of each puzzle, on a thread of its own.

use quadrille_api::{Operation, Record, Workspace};
use quadrille_terminal::{Job, Report};

use crate::args::{InputArgs, LimitArgs, OutputArgs, ThreadArgs};
use crate::pipeline::Pipeline;
use crate::status::{Result, Status};

/// The flags that they share.
#[derive(Debug, clap::Args)]
pub(crate) struct EachArgs {
    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    limits: LimitArgs,

    /// Print one JSON object for each puzzle
    #[arg(long, help_heading = "Output")]
    pub json: bool,

    #[command(flatten)]
    pub output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,
}

impl EachArgs {
    /// Makes the request of each puzzle, and has `write` report the record. A bad puzzle has none,
    /// and has been reported already.
    pub(crate) fn run<O: Operation + Sync>(
        &self,
        request: O,
        doing: &'static str,
        stats: bool,
        write: impl Fn(&mut Report, &Job, Option<Record<O::Detail>>) + Sync,
    ) -> Result<Status> {
        let output = self.output.open(&self.input.paths())?;
        let pipeline = Pipeline { stats, ..self.threads.pipeline(output, doing) };
        pipeline.each_puzzle(self.input.open(), Workspace::default, |workspace, job, report| {
            let made = request.on_entry(&job.entry, workspace, &self.limits.start());
            let record = report.read(job, self.json, made).ok();
            write(report, job, record);
        })
    }
}
