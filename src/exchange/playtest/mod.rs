//! Playtest results: the file that each tester sends back, and the report that sums them up.

mod json_object;
mod map;
mod order;
mod page;
mod report;
mod results;
mod statistics;
mod typed;

pub use map::{Map, Trouble};
pub use order::balanced_order;
pub use page::page;
pub use report::Report;
pub use results::{Ending, Results, Round, result_files};
