//! Work that runs off the interface's thread.

use std::thread::{self, JoinHandle};

type Job<T> = Box<dyn FnOnce() -> T + Send>;

/// Runs one job at a time. Of those asked for meanwhile only the latest runs, so a dragged slider
/// never builds up a queue.
pub struct Worker<T> {
    running: Option<JoinHandle<T>>,
    waiting: Option<Job<T>>,
}

impl<T> Default for Worker<T> {
    fn default() -> Self {
        Self { running: None, waiting: None }
    }
}

impl<T: Send + 'static> Worker<T> {
    pub fn request(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        if self.running.is_some() {
            self.waiting = Some(Box::new(job));
        } else {
            self.running = Some(thread::spawn(job));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// The result of a job that has finished.
    pub fn poll(&mut self) -> Option<T> {
        self.running.as_ref().is_some_and(JoinHandle::is_finished).then(|| self.join())?
    }

    /// Waits for all jobs, and returns the last one's result.
    pub fn finish(&mut self) -> Option<T> {
        std::iter::from_fn(|| self.join()).last()
    }

    fn join(&mut self) -> Option<T> {
        let result = self.running.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.running = self.waiting.take().map(thread::spawn);
        Some(result)
    }
}
