//! Work on all cores, with the results in input order and memory bounded.
//!
//! Every worker does the same: take the next batch from the input, work on it, and hand in its
//! report. Whoever hands in the report that is due writes it, and any that were waiting behind it.
//! So there is no reading or writing thread, and one worker needs no thread at all.

use std::collections::{BTreeMap, HashSet};
use std::ops::{Deref, DerefMut};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use quadrille_api::Workspace;
use quadrille_formats::{Format, Piece};

use crate::args::{SearchArgs, ThreadArgs};
use crate::input::{Inputs, Job, Part};
use crate::interrupt;
use crate::output::Output;
use crate::progress::{self, Progress};
use crate::status::{Error, Result, Status};
use crate::terminal::{self, Severity};
use quadrille_terminal::{Report, Totals};

/// A batch should take about this long: enough to hide the locking, and too little to leave a
/// core idle at the end. The results do not depend on where batches begin.
const BATCH_TIME: Duration = Duration::from_millis(10);
const MAX_BATCH: usize = 1024;
/// How many bytes of finished reports may wait for a slow one before them.
const MAX_WAITING: usize = 8 << 20;
/// A report this long is written out before it is finished.
const MAX_REPORT: usize = 1 << 20;

/// One run of a command over its input.
#[derive(Debug)]
pub(crate) struct Pipeline {
    pub output: Output,
    pub threads: usize,
    /// The word for the spinner, such as "Solving".
    pub doing: &'static str,
    /// Whether to sum up on standard error.
    pub stats: bool,
}

/// A [`Report`] in the making, which knows its place in the order.
#[derive(Debug)]
pub(crate) struct BatchReport<'a> {
    inner: Report,
    number: u64,
    buffer: &'a ReorderBuffer,
}

impl Deref for BatchReport<'_> {
    type Target = Report;
    fn deref(&self) -> &Report {
        &self.inner
    }
}

impl DerefMut for BatchReport<'_> {
    fn deref_mut(&mut self) -> &mut Report {
        &mut self.inner
    }
}

impl BatchReport<'_> {
    /// Waits until every batch before this one is done, for work that depends on them.
    pub(crate) fn await_turn(&self) {
        drop(self.buffer.wait(|writer| writer.due == self.number));
    }

    /// Writes the text so far if there is much of it. Call it where one puzzle's text has no bound.
    pub(crate) fn spill(&mut self) {
        if self.text.len() > MAX_REPORT {
            let fresh = Report::new(self.screen);
            let report = std::mem::replace(&mut self.inner, fresh);
            self.buffer.wait(|writer| writer.due == self.number).write(report);
        }
    }
}

impl ThreadArgs {
    pub(crate) fn pipeline(&self, output: Output, doing: &'static str) -> Pipeline {
        Pipeline { output, threads: self.count(), doing, stats: false }
    }
}

impl SearchArgs {
    pub(crate) fn pipeline(&self, output: Output, doing: &'static str) -> Pipeline {
        Pipeline { stats: self.stats, ..self.threads.pipeline(output, doing) }
    }
}

impl Pipeline {
    /// Calls `work` on every puzzle. Each worker has a workspace of its own, from `start`.
    pub(crate) fn each_puzzle(
        self,
        inputs: Inputs,
        start: impl Fn() -> Workspace + Sync,
        work: impl Fn(&mut Workspace, &Job, &mut BatchReport) + Sync,
    ) -> Result<Status> {
        self.each_part(inputs, start, |workspace, part, report| {
            jobs(part, report, |job, report| work(workspace, job, report))
        })
    }

    /// Like [`Self::each_puzzle`], for a command that can deal with many lines at once.
    pub(crate) fn each_part(
        mut self,
        mut inputs: Inputs,
        start: impl Fn() -> Workspace + Sync,
        work: impl Fn(&mut Workspace, &Part, &mut BatchReport) + Sync,
    ) -> Result<Status> {
        // A puzzle that is alone has all the threads to itself.
        let mut alone_with = None;
        if !inputs.has_several() {
            alone_with = Some(self.threads);
            self.threads = 1;
        }
        self.each_batch(
            |most| inputs.next_parts(most),
            start,
            |workspace, parts, report| {
                workspace.expect(alone_with);
                parts.iter().for_each(|part| work(workspace, part, report));
            },
        )
    }

    /// Calls `work` on every batch from `next`, which is told how many items would suit, then
    /// finishes the output.
    pub(crate) fn each_batch<B, S>(
        self,
        next: impl FnMut(usize) -> Option<B> + Send,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, B, &mut BatchReport) + Sync,
    ) -> Result<Status> {
        let (began, screen) = (Instant::now(), self.output.screen);
        // Once glibc has freed one large block, it keeps that much instead of handing each batch's
        // buffers back to the system and faulting them in again.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
        let progress = Progress::start(self.doing);
        let source = Mutex::new((next, 0));
        let buffer =
            ReorderBuffer { writer: Mutex::new(Writer::new(self.output)), changed: Condvar::new() };
        let worker = || {
            let _guard = StopOnPanic;
            let (mut state, mut size, mut room) = (start(), 1, 0);
            while !interrupt::is_stopping() {
                let (batch, number) = {
                    let (next, count) = &mut *lock(&source);
                    let Some(batch) = next(size) else { break };
                    *count += 1;
                    (batch, *count - 1)
                };
                let mut report =
                    BatchReport { inner: Report::new(screen), number, buffer: &buffer };
                report.text.reserve(room);
                let began = Instant::now();
                work(&mut state, batch, &mut report);
                size = if began.elapsed() < BATCH_TIME { 2 * size } else { size / 2 }
                    .clamp(1, MAX_BATCH);
                room = report.text.len();
                buffer.hand_in(number, report.inner);
            }
        };
        // If threads cannot be had, this one does all the work.
        match (self.threads > 1)
            .then(|| rayon::ThreadPoolBuilder::new().num_threads(self.threads).build())
        {
            Some(Ok(pool)) => drop(pool.broadcast(|_| worker())),
            _ => worker(),
        }
        drop(progress);

        let mut writer = buffer.writer.into_inner().unwrap_or_else(PoisonError::into_inner);
        writer.error.take().map_or_else(interrupt::check, Err)?;
        if let Some(last) = writer.last_format.filter(|last| last.envelope().is_some()) {
            writer.output.write(Format::seam(Some(last), None))?;
        }
        if self.stats {
            terminal::tell(&summary(&writer.totals, began.elapsed()));
        }
        if writer.totals.is_partial {
            writer.output.abandon(writer.totals.status)
        } else {
            writer.output.finish(writer.totals.status)
        }
    }
}

/// Calls `work` on each puzzle of a part, or reports that it could not be read.
pub(crate) fn jobs<'a>(
    part: &'a Part,
    report: &mut BatchReport,
    mut work: impl FnMut(&Job<'a>, &mut BatchReport),
) {
    match &part.piece {
        Ok(Piece::Entry(entry)) => work(&part.job(0, entry.clone()), report),
        Ok(Piece::Lines(lines)) => {
            let offsets = (0..lines.count()).take_while(|_| !interrupt::is_stopping());
            offsets.for_each(|offset| work(&part.job(offset, lines.entry(offset)), report));
        }
        Err(error) => report.fail(error),
    }
}

fn summary(totals: &Totals, time: Duration) -> String {
    let count: u64 = totals.verdicts.values().sum();
    let verdicts: Vec<_> =
        totals.verdicts.iter().map(|(name, count)| format!("{count} {name}")).collect();
    let mut text = format!("puzzles: {count} ({})\n", verdicts.join(", "));
    for (engine, steps) in &totals.steps {
        let steps = steps.map_or(String::new(), |steps| format!(", {steps} steps"));
        let why = totals.reasons.get(engine).map_or(String::new(), |why| format!(", since {why}"));
        text += &format!("engine:  {engine}{steps}{why}\n");
    }
    text + &format!("time:    {:.3} s\n", time.as_secs_f64())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the other workers from waiting for a report that will never come.
struct StopOnPanic;

impl Drop for StopOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            interrupt::stop();
        }
    }
}

/// Holds finished reports until those before them are written.
#[derive(Debug)]
struct ReorderBuffer {
    writer: Mutex<Writer>,
    changed: Condvar,
}

impl ReorderBuffer {
    /// Waits until `ready`, or until all work is to stop.
    fn wait(&self, ready: impl Fn(&Writer) -> bool) -> MutexGuard<'_, Writer> {
        let mut writer = lock(&self.writer);
        while !ready(&writer) && !interrupt::is_stopping() {
            let woken = self.changed.wait_timeout(writer, Duration::from_millis(50));
            writer = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        writer
    }

    fn hand_in(&self, number: u64, report: Report) {
        let weight = |report: &Report| 1000 + report.text.capacity() + report.messages.len();
        progress::add_puzzles(report.totals.verdicts.values().sum());
        let mut guard =
            self.wait(|writer| writer.due == number || writer.waiting_bytes < MAX_WAITING);
        let writer = &mut *guard;
        writer.waiting_bytes += weight(&report);
        writer.waiting.insert(number, report);
        while let Some(report) = writer.waiting.remove(&writer.due) {
            writer.waiting_bytes -= weight(&report);
            writer.write(report);
            writer.due += 1;
        }
        self.changed.notify_all();
    }
}

#[derive(Debug)]
struct Writer {
    output: Output,
    /// The number of the report to be written next.
    due: u64,
    waiting: BTreeMap<u64, Report>,
    waiting_bytes: usize,
    noted: HashSet<String>,
    last_format: Option<Format>,
    totals: Totals,
    error: Option<Error>,
}

impl Writer {
    fn new(output: Output) -> Self {
        Self {
            output,
            due: 0,
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            noted: HashSet::new(),
            last_format: None,
            totals: Totals::default(),
            error: None,
        }
    }

    fn write(&mut self, mut report: Report) {
        // After Ctrl-C a report may say Undecided for puzzles that were only interrupted, so it is
        // dropped.
        if interrupt::is_stopping() {
            return;
        }
        for note in report.notes {
            if !self.noted.contains(&note) {
                terminal::tell(&Severity::Note.line(&note));
                self.noted.insert(note);
            }
        }
        if let Some((first, last)) = report.formats {
            report.text.insert_str(0, &Format::seam(self.last_format.replace(last), Some(first)));
        }
        self.totals.add(report.totals);
        match self.output.write(report.text) {
            Ok(()) => terminal::tell(&report.messages),
            Err(error) => {
                self.error = Some(error);
                interrupt::stop();
            }
        }
    }
}
