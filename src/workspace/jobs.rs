//! The one owner of all work that runs off the interface's thread.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::Result;

use super::files::Opened;
use super::lab::Ghosts;
use super::requests::Import;
use super::{Findings, FitOrder, Guest, Playback};
use crate::lab::{Audit, Fit, Measures};
use crate::property::Path;

/// Each lane runs one job at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    Open,
    Import,
    Export,
    Autosave,
    Solve,
    Measures,
    Ghosts,
    Audit,
    Report,
    Recall,
    Fit,
    Link,
    Bake,
}

impl Lane {
    /// In the other lanes a new job takes the place of one that waits, so a dragged slider builds up no queue.
    fn runs_every_job(self) -> bool {
        matches!(self, Self::Import | Self::Export)
    }

    /// Its results mean nothing to another scene.
    fn belongs_to_scene(self) -> bool {
        !matches!(self, Self::Open | Self::Export | Self::Autosave)
    }
}

pub enum Finished {
    Opened(Result<Box<Opened>>),
    Imported(Result<Import>),
    /// With what to tell the user.
    Exported(Result<String>),
    Autosaved(Result<()>),
    Solved(Result<Vec<(Path, f64)>>),
    Measured(Option<Measures>),
    Relived(Ghosts),
    Audited(Option<Audit>),
    Fitted(Box<(FitOrder, Result<Fit>)>),
    Linked(Result<()>),
    /// The fields are shared with the run, which has them already.
    Baked,
    Reported(Result<Arc<Findings>>),
    Recalled(Result<Box<(Playback, Guest)>>),
}

type Job = Box<dyn FnOnce() -> Finished + Send>;

struct Busy {
    running: JoinHandle<Finished>,
    waiting: VecDeque<Job>,
}

#[derive(Default)]
pub struct Jobs(BTreeMap<Lane, Busy>);

impl Jobs {
    pub fn start(&mut self, lane: Lane, job: impl FnOnce() -> Finished + Send + 'static) {
        match self.0.get_mut(&lane) {
            None => drop(self.0.insert(lane, Busy { running: thread::spawn(job), waiting: VecDeque::new() })),
            Some(busy) if lane.runs_every_job() => busy.waiting.push_back(Box::new(job)),
            Some(busy) => busy.waiting = VecDeque::from([Box::new(job) as Job]),
        }
    }

    pub fn is_busy(&self, lane: Lane) -> bool {
        self.0.contains_key(&lane)
    }

    /// A job that is running goes on to its end, but nothing hears of it.
    pub fn cancel(&mut self, lane: Lane) {
        self.0.remove(&lane);
    }

    pub fn cancel_for_scene(&mut self) {
        self.0.retain(|lane, _| !lane.belongs_to_scene());
    }

    /// Waits for the lane's running job, and drops the rest.
    pub fn stop(&mut self, lane: Lane) {
        self.0.get_mut(&lane).into_iter().for_each(|busy| busy.waiting.clear());
        self.join(lane);
    }

    /// A job that has finished. While a scene opens, those of the last one wait to learn whether it stays.
    pub fn take_finished(&mut self) -> Option<Finished> {
        let is_held = |lane: Lane| lane.belongs_to_scene() && self.is_busy(Lane::Open);
        let (&lane, _) = self.0.iter().find(|(lane, busy)| busy.running.is_finished() && !is_held(**lane))?;
        self.join(lane)
    }

    fn join(&mut self, lane: Lane) -> Option<Finished> {
        let Busy { running, mut waiting } = self.0.remove(&lane)?;
        let finished = running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.0.extend(waiting.pop_front().map(|next| (lane, Busy { running: thread::spawn(next), waiting })));
        Some(finished)
    }
}
