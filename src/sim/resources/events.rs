//! The simulation's events, such as a splash or a passed gate, and the queue that holds them. They are serialised as
//! they appear in the trace that `swimlab run` prints.

use std::sync::Arc;

use glam::DVec3;
use serde::Serialize;

use crate::character::{CharacterEvent, MoveEvent, State};
use crate::sim::components::{CharacterName, PLAYER_NAME};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    /// The tick whose line in the trace first shows the result.
    pub tick: u64,
    /// The character that it is about. The world's own events, and a splash, which names its object, have none.
    #[serde(skip)]
    pub character: Option<Arc<str>>,
    #[serde(flatten)]
    pub kind: EventKind,
}

impl Event {
    pub fn is_about_another_character(&self) -> bool {
        self.character.as_deref().is_some_and(|name| name != PLAYER_NAME)
    }
}

/// An `object` is `"character"`, a prop's id, or a swimmer's path such as `swimmers.shark`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum EventKind {
    State {
        from: State,
        to: State,
        reason: String,
    },
    /// `split` is the time since the first gate.
    Gate {
        gate: Arc<str>,
        split: f64,
        object: Arc<str>,
    },
    Finish {
        time: f64,
        object: Arc<str>,
    },
    /// The trigger's object has entered it or left it.
    Trigger {
        trigger: Arc<str>,
        entered: bool,
    },
    /// This swimmer has begun to touch the character.
    Touch {
        swimmer: Arc<str>,
    },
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
    /// The character fell out of the world or drowned, and was put back.
    Respawn,
    /// This many props were placed inside one another, and have been moved apart.
    Spread {
        props: usize,
    },
    /// A command of the timeline or of a step no longer fits the scene, or needs a file that does not load.
    Refused {
        text: String,
    },
    /// A move names its own kind.
    #[serde(untagged)]
    Move(MoveEvent),
}

impl From<CharacterEvent> for EventKind {
    fn from(event: CharacterEvent) -> Self {
        match event {
            CharacterEvent::State { from, to, reason } => Self::State { from, to, reason },
            CharacterEvent::Move(event) => Self::Move(event),
        }
    }
}

/// Prints past this are dropped until the events are taken.
pub const MAX_UNREAD_BYTES: usize = 64 << 20;

/// The events that have not been taken.
#[derive(Clone)]
pub struct Events {
    /// The tick that is running, or between ticks the coming one.
    pub tick: u64,
    unread: Vec<Event>,
    printed_bytes: usize,
}

impl Default for Events {
    fn default() -> Self {
        Self { tick: 1, unread: Vec::new(), printed_bytes: 0 }
    }
}

impl Events {
    pub fn emit(&mut self, kind: EventKind) {
        self.unread.push(Event { tick: self.tick, character: None, kind });
    }

    pub fn emit_about(&mut self, CharacterName(name): &CharacterName, kind: EventKind) {
        // The other events do not say whose they are, so they are the player's alone.
        if &**name == PLAYER_NAME || matches!(kind, EventKind::Gate { .. } | EventKind::Finish { .. }) {
            self.unread.push(Event { tick: self.tick, character: Some(name.clone()), kind });
        }
    }

    pub fn print(&mut self, script: &Arc<str>, text: String) {
        if self.printed_bytes <= MAX_UNREAD_BYTES {
            self.printed_bytes += text.len() + size_of::<Event>();
            let is_full = self.printed_bytes > MAX_UNREAD_BYTES;
            let text = if is_full { "(prints are dropped until the next line of the trace)".to_owned() } else { text };
            self.emit(EventKind::Print { script: script.clone(), text });
        }
    }

    pub fn of_this_tick(&self) -> &[Event] {
        &self.unread[self.unread.partition_point(|event| event.tick < self.tick)..]
    }

    pub fn take(&mut self) -> Vec<Event> {
        self.printed_bytes = 0;
        std::mem::take(&mut self.unread)
    }
}
