//! The queue of requests from the interface to the editor's state, and the receipts that tell a sender whether its
//! request worked.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use super::Request;

/// Tells a sender what became of its request.
#[derive(Clone, Default)]
pub struct Receipt(Arc<OnceLock<bool>>);

impl Receipt {
    /// Returns `None` until the request has been handled.
    pub fn has_worked(&self) -> Option<bool> {
        self.0.get().copied()
    }

    pub(in crate::workspace) fn complete(&self, has_worked: bool) {
        self.0.get_or_init(|| has_worked);
    }
}

/// The queue takes requests through a shared reference, since that is all that the interface has.
#[derive(Default)]
pub struct RequestQueue(RefCell<Vec<(Request, Option<Receipt>)>>);

impl RequestQueue {
    pub fn push(&self, request: Request, receipt: Option<Receipt>) {
        self.0.borrow_mut().push((request, receipt));
    }

    pub fn take_all(&self) -> Vec<(Request, Option<Receipt>)> {
        self.0.take()
    }
}
