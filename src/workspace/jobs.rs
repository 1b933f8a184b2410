//! A small job runner that keeps slow work off the interface's thread. Each kind of job has a lane, which runs one job
//! at a time on a thread of its own, and can be cancelled.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use rayon::ThreadPoolBuilder;

use super::job_result::JobResult;
use crate::lab::Cancelled;

/// Each kind of job has a lane, and each lane runs one job at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    Open,
    Import,
    Export,
    /// Saving a moment or a recording, which must not wait behind a long export.
    SaveCopy,
    Autosave,
    Solve,
    Measures,
    Ghosts,
    Audit,
    Report,
    LoadRound,
    Fit,
    Link,
    Bake,
}

impl Lane {
    /// Whether jobs queue up. In the other lanes a new job replaces one that waits, so a dragged slider builds no
    /// backlog.
    fn runs_every_job(self) -> bool {
        matches!(self, Self::Import | Self::Export | Self::SaveCopy)
    }

    /// Whether its jobs may bake water. That keeps a thread pool busy for many frames, and a tick needs the global one.
    fn has_own_pool(self) -> bool {
        matches!(self, Self::Open | Self::Export | Self::Report | Self::LoadRound | Self::Fit | Self::Bake)
    }
}

type Job<T> = Box<dyn FnOnce(&Cancelled<'_>) -> T + Send>;

/// Cancels a job when it is dropped.
#[derive(Default)]
struct CancelGuard(Arc<AtomicBool>);

impl Drop for CancelGuard {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct ActiveLane<T> {
    running: JoinHandle<T>,
    guard: CancelGuard,
    waiting: VecDeque<Job<T>>,
}

impl<T: Send + 'static> ActiveLane<T> {
    fn spawn(lane: Lane, job: Job<T>, waiting: VecDeque<Job<T>>) -> Self {
        let guard = CancelGuard::default();
        let flag = guard.0.clone();
        let work = move || job(&|| flag.load(Ordering::Relaxed));
        let running = thread::spawn(move || {
            if !lane.has_own_pool() {
                return work();
            }
            // One core is left for the frames.
            let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().max(2) - 1).build();
            pool.expect("threads can be started").install(work)
        });
        Self { running, guard, waiting }
    }
}

/// Jobs that each hand back a `T`. Dropping it cancels them all.
pub struct Jobs<T = JobResult>(BTreeMap<Lane, ActiveLane<T>>);

impl<T> Default for Jobs<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Send + 'static> Jobs<T> {
    /// Starts a job that is short, or that must run to its end.
    pub fn start(&mut self, lane: Lane, job: impl FnOnce() -> T + Send + 'static) {
        self.start_cancellable(lane, move |_| job());
    }

    /// Starts a long job. Once it is cancelled, whatever it returns is dropped.
    pub fn start_cancellable(&mut self, lane: Lane, job: impl FnOnce(&Cancelled<'_>) -> T + Send + 'static) {
        let Some(busy) = self.0.get_mut(&lane) else {
            self.0.insert(lane, ActiveLane::spawn(lane, Box::new(job), VecDeque::new()));
            return;
        };
        if !lane.runs_every_job() {
            busy.waiting.clear();
        }
        busy.waiting.push_back(Box::new(job));
    }

    pub fn is_busy(&self, lane: Lane) -> bool {
        self.0.contains_key(&lane)
    }

    /// Tells the lane's running job to stop, and drops those that wait.
    pub fn cancel(&mut self, lane: Lane) {
        self.0.remove(&lane);
    }

    /// Waits for the lane's running job, and drops the rest.
    pub fn wait_and_clear(&mut self, lane: Lane) {
        if let Some(busy) = self.0.get_mut(&lane) {
            busy.waiting.clear();
        }
        self.join(lane);
    }

    pub fn take_finished(&mut self) -> Option<T> {
        let (&lane, _) = self.0.iter().find(|(_, busy)| busy.running.is_finished())?;
        self.join(lane)
    }

    fn join(&mut self, lane: Lane) -> Option<T> {
        let ActiveLane { running, guard, mut waiting } = self.0.remove(&lane)?;
        let finished = running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        // Dropped any sooner, the guard would cancel the job that is being waited for.
        drop(guard);
        if let Some(next) = waiting.pop_front() {
            self.0.insert(lane, ActiveLane::spawn(lane, next, waiting));
        }
        Some(finished)
    }
}
