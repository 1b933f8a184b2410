//! What happens during a run, as the trace prints it.

use std::sync::Arc;

use glam::DVec3;
use serde::Serialize;

use crate::character::{Happening, State};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    /// The tick whose line in the trace first shows the result.
    pub tick: u64,
    #[serde(flatten)]
    pub kind: EventKind,
}

/// An `object` is `"character"` or a prop's id.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum EventKind {
    State {
        from: State,
        to: State,
        reason: String,
    },
    WaterJump,
    Enter {
        water: Arc<str>,
        object: Arc<str>,
    },
    Leave {
        water: Arc<str>,
        object: Arc<str>,
    },
    Splash {
        water: Arc<str>,
        object: Arc<str>,
        position: DVec3,
        size: f64,
    },
    Print {
        script: Arc<str>,
        text: String,
    },
    /// The script has stopped until it is edited.
    ScriptError {
        script: Arc<str>,
        text: String,
    },
    /// The character fell out of the world and was put back.
    Respawn,
    /// A timeline's command no longer fits the scene, or needs a file that does not load.
    Refused {
        text: String,
    },
}

impl From<Happening> for EventKind {
    fn from(happening: Happening) -> Self {
        match happening {
            Happening::State { from, to, reason } => Self::State { from, to, reason },
            Happening::WaterJump => Self::WaterJump,
        }
    }
}
