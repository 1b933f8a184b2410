//! What a run has done so far: every command, and a summary of every tick.

use super::curves::Curves;
use crate::character::{Character, State};
use crate::geometry::level;
use crate::scene::Command;

/// The character after one tick, for plots. Small, because an hour holds 216,000 of them.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub time: f64,
    pub speed: f32,
    pub vertical_speed: f32,
    pub immersion: f32,
    pub state: State,
}

impl Point {
    pub fn of(time: f64, character: Option<&Character>) -> Self {
        let Some(character) = character else {
            return Self { time, speed: 0.0, vertical_speed: 0.0, immersion: 0.0, state: State::None };
        };
        let speed = if character.state == State::Swim {
            character.velocity.length()
        } else {
            level(character.velocity).length()
        };
        Self {
            time,
            speed: speed as f32,
            vertical_speed: character.velocity.y as f32,
            immersion: character.reading.immersion as f32,
            state: character.state,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Splash,
    WaterJump,
    Edit,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub time: f64,
    pub kind: MarkKind,
}

#[derive(Clone, Debug)]
pub struct Logged {
    /// It was carried out when this many ticks had run.
    pub tick: u64,
    pub command: Command,
    /// It is an edit that the scene got too, not only the run.
    pub authored: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    pub(super) commands: Vec<Logged>,
    /// One for tick 0 and each tick since.
    pub points: Vec<Point>,
    pub marks: Vec<Mark>,
    pub curves: Curves,
}

impl Log {
    pub fn last_tick(&self) -> u64 {
        self.points.len() as u64 - 1
    }

    pub fn duration(&self) -> f64 {
        self.points[self.points.len() - 1].time
    }

    /// The last tick that had ended by `time`.
    pub fn tick_at(&self, time: f64) -> u64 {
        self.points.partition_point(|point| point.time <= time + 1e-9).saturating_sub(1) as u64
    }

    /// The commands that were carried out from tick `from` up to, but not at, tick `to`.
    pub(super) fn commands_in(&self, from: u64, to: u64) -> &[Logged] {
        let index = |tick: u64| self.commands.partition_point(|logged| logged.tick < tick);
        &self.commands[index(from)..index(to)]
    }

    /// Marks of a kind that come close together, as from a dragged slider, show as one.
    pub(super) fn mark(&mut self, time: f64, kind: MarkKind) {
        if !self.marks.last().is_some_and(|last| last.kind == kind && time - last.time < 0.1) {
            self.marks.push(Mark { time, kind });
        }
    }

    /// Forgets all that came after `tick` had run.
    pub(super) fn truncate(&mut self, tick: u64) {
        self.commands.truncate(self.commands_in(0, tick).len());
        self.points.truncate(tick as usize + 1);
        let end = self.duration();
        self.marks.retain(|mark| mark.time <= end);
        self.curves.forget_after(end);
    }
}
