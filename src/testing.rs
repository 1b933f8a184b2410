//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The bytes that `work` leaves allocated. It runs on one thread, because the count is kept for each.
pub fn bytes_kept_by(work: impl FnOnce() + Send) -> i64 {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| allocation_counter::measure(work).bytes_current)
}
