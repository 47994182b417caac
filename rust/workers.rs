//! Threads and cancellation. Threads are scoped to one call, so a forked child has none to miss.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// The least work, in units of about a byte of text, that repays starting a thread.
const LEAST_SHARE: usize = 100_000;

#[derive(Debug)]
pub struct Cancelled;

pub struct Workers<'a> {
    /// One for each core, if not given.
    threads: Option<usize>,
    /// Asked only on the calling thread, which is the one that receives signals.
    interrupted: &'a (dyn Fn() -> bool + Sync),
    caller: ThreadId,
    started: Instant,
    polls: AtomicU64,
    cancelled: AtomicBool,
}

impl<'a> Workers<'a> {
    pub fn new(threads: Option<usize>, interrupted: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self {
            threads,
            interrupted,
            caller: thread::current().id(),
            started: Instant::now(),
            polls: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
        }
    }

    /// One thread that nothing interrupts.
    pub fn alone() -> Self {
        Self::new(Some(1), &|| false)
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        let due = (self.started.elapsed().as_nanos() as u64) / (POLL_INTERVAL.as_nanos() as u64);
        if due > self.polls.load(Relaxed) && thread::current().id() == self.caller {
            self.polls.store(due, Relaxed);
            if !self.cancelled.load(Relaxed) && (self.interrupted)() {
                self.cancelled.store(true, Relaxed);
            }
        }
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// For loops whose steps are cheaper than reading the clock.
    #[inline]
    pub fn check_every(&self, step: usize, steps: usize) -> Result<(), Cancelled> {
        if step % steps == steps - 1 { self.check() } else { Ok(()) }
    }

    /// Divides `0..items` into consecutive shares of equal work, and returns their results in order.
    /// What the caller makes of those must not depend on where the divisions fall.
    pub fn share<R: Send>(
        &self,
        items: usize,
        work: impl Fn(usize) -> usize,
        run: impl Fn(Range<usize>) -> Result<R, Cancelled> + Sync,
    ) -> Result<Vec<R>, Cancelled> {
        let shares = self.divide(items, work);
        self.each(shares, run)
    }

    /// A value for each of `0..items`. Each thread gets a function of its own from `worker`.
    pub fn map<R: Send, F: FnMut(usize) -> R>(
        &self,
        items: usize,
        work: impl Fn(usize) -> usize,
        worker: impl Fn() -> F + Sync,
    ) -> Result<Vec<R>, Cancelled> {
        let parts = self.share(items, work, |share| {
            let (mut value, mut values) = (worker(), Vec::with_capacity(share.len()));
            for item in share {
                self.check_every(item, 1024)?;
                values.push(value(item));
            }
            Ok(values)
        })?;
        Ok(concatenate(parts))
    }

    pub fn divide(&self, items: usize, work: impl Fn(usize) -> usize) -> Vec<Range<usize>> {
        let total: usize = if self.threads != Some(1) { (0..items).map(&work).sum() } else { 0 };
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let count = match total / LEAST_SHARE {
            0 | 1 => 1,
            most => most.min(self.threads.unwrap_or_else(cores).max(1)),
        };
        let mut shares = Vec::with_capacity(count);
        let (mut end, mut done) = (0, 0);
        for share in 1..count {
            let start = end;
            while end < items && done < total / count * share {
                done += work(end);
                end += 1;
            }
            shares.push(start..end);
        }
        shares.push(end..items);
        shares
    }

    /// Runs each job on a thread of its own, the first on the caller's.
    pub fn each<J: Send, R: Send>(
        &self,
        jobs: Vec<J>,
        run: impl Fn(J) -> Result<R, Cancelled> + Sync,
    ) -> Result<Vec<R>, Cancelled> {
        if jobs.len() <= 1 {
            return jobs.into_iter().map(run).collect();
        }
        let mut jobs = jobs.into_iter();
        let own = jobs.next();
        let caller = thread::current();
        thread::scope(|scope| {
            let spawn = |job| {
                let (run, caller) = (&run, &caller);
                scope.spawn(move || (run(job), caller.unpark()).0)
            };
            let others: Vec<_> = jobs.map(spawn).collect();
            let own = own.map(&run);
            while !others.iter().all(|other| other.is_finished()) && self.check().is_ok() {
                thread::park_timeout(Duration::from_micros(200));
            }
            let others =
                others.into_iter().map(|other| other.join().unwrap_or_else(|p| std::panic::resume_unwind(p)));
            let results = own.into_iter().chain(others).collect::<Result<_, _>>()?;
            self.check().map(|()| results)
        })
    }
}

pub fn concatenate<T>(parts: Vec<Vec<T>>) -> Vec<T> {
    let append = |mut all: Vec<T>, part| {
        all.extend(part);
        all
    };
    parts.into_iter().reduce(append).unwrap_or_default()
}
