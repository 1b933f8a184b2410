//! The requests by which the interface changes the editor's state. Each family of requests has a file with its
//! handlers, and `dispatch` routes to them.

mod arrange;
mod build;
mod compare;
mod dispatch;
mod edit;
mod engine;
mod file;
mod import;
mod lab;
mod play;
mod playtest;
mod queue;
mod request;
mod site;
mod trial;

pub use arrange::ArrangeRequest;
pub use build::{BuildRequest, can_add};
pub use compare::CompareRequest;
pub use dispatch::dispatch;
pub use edit::EditRequest;
pub use engine::EngineRequest;
pub use file::FileRequest;
pub use import::place_import;
pub use lab::LabRequest;
pub use play::PlayRequest;
pub use playtest::PlaytestRequest;
pub use queue::{Receipt, RequestQueue};
pub use request::Request;
pub use trial::TrialRequest;
