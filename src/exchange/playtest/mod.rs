//! Playtest results: the file that each tester sends back, and the report that sums them up.

mod differences;
mod json_object;
mod look;
mod map;
mod notices;
mod order;
mod page;
#[cfg(not(target_arch = "wasm32"))]
pub mod preview;
mod report;
mod results;
pub mod site;
mod statistics;
mod typed;

pub use look::LookChoice;
pub use map::{Map, Trouble};
pub use notices::notices;
pub use order::balanced_order;
pub use page::page;
pub use report::Report;
pub use results::{Ending, Results, Round, result_files};
