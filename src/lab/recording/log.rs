//! `Log`: the history of a simulation run. It holds every command, for replaying, and a small summary of the character
//! at every tick, for plots and trails.

use std::collections::BTreeMap;

use glam::Vec3;

use super::curves::Curves;
use super::memory;
use crate::character::{Character, State};
use crate::geometry::horizontal;
use crate::scene::Command;
use crate::sim::FileRead;

/// The character after one tick, for plots and trails. It is small, because an hour holds 216,000 of them.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub time: f64,
    pub feet: Vec3,
    pub facing: f32,
    pub speed: f32,
    pub vertical_speed: f32,
    pub immersion: f32,
    pub pitch: f32,
    pub bank: f32,
    pub breath_used: f32,
    pub stamina_used: f32,
    pub state: State,
    /// Whether the player held something that moves the character.
    pub has_input: bool,
    /// Whether the character was put somewhere else before this tick.
    pub teleported: bool,
}

impl Point {
    pub fn of(time: f64, character: Option<&Character>) -> Self {
        let Some(character) = character else {
            return Self {
                time,
                feet: Vec3::ZERO,
                facing: 0.0,
                speed: 0.0,
                vertical_speed: 0.0,
                immersion: 0.0,
                pitch: 0.0,
                bank: 0.0,
                breath_used: 0.0,
                stamina_used: 0.0,
                state: State::None,
                has_input: false,
                teleported: false,
            };
        };
        let speed = if character.state == State::Swim {
            character.velocity.length()
        } else {
            horizontal(character.velocity).length()
        };
        Self {
            time,
            feet: character.position.as_vec3(),
            facing: character.facing as f32,
            speed: speed as f32,
            vertical_speed: character.velocity.y as f32,
            immersion: character.reading.immersion as f32,
            pitch: character.memory.pose.pitch as f32,
            bank: character.memory.pose.bank as f32,
            breath_used: character.memory.moves.breath.used as f32,
            stamina_used: character.memory.moves.stamina.used as f32,
            state: character.state,
            has_input: false,
            teleported: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Splash,
    /// A water jump or a breach.
    Leap,
    Dash,
    Edit,
}

/// An event that is marked in the timeline panel.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub time: f64,
    pub kind: MarkKind,
}

#[derive(Clone, Debug)]
pub struct LoggedCommand {
    /// The number of ticks that had run when the command was carried out.
    pub tick: u64,
    pub command: Command,
    /// Whether the command is an edit of the user's scene, and not only of the running simulation.
    pub authored: bool,
    /// The files that the command made the simulation read.
    pub reads: Vec<FileRead>,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    pub(super) commands: Vec<LoggedCommand>,
    /// The files that scripts' commands made the simulation read, by the number of ticks that had run before.
    pub(super) tick_reads: BTreeMap<u64, Vec<FileRead>>,
    /// A point for the first tick and each since.
    pub(super) points: Vec<Point>,
    /// The first tick that is kept. It is 0 until the log has outgrown its budget.
    first_tick: u64,
    /// The bytes that the commands hold on the heap.
    command_bytes: usize,
    pub marks: Vec<Mark>,
    pub curves: Curves,
}

impl Log {
    pub fn first_tick(&self) -> u64 {
        self.first_tick
    }

    pub fn last_tick(&self) -> u64 {
        self.first_tick + self.points.len() as u64 - 1
    }

    pub fn duration(&self) -> f64 {
        self.point(self.last_tick()).time
    }

    pub fn point(&self, tick: u64) -> &Point {
        &self.points[(tick - self.first_tick) as usize]
    }

    /// The points of the ticks from one time to another. There is at least one.
    pub fn points_between(&self, from: f64, to: f64) -> &[Point] {
        let index = |time: f64| (self.tick_at(time) - self.first_tick) as usize;
        &self.points[index(from)..=index(to.max(from))]
    }

    /// The last tick that had ended by `time`, or else the first.
    pub fn tick_at(&self, time: f64) -> u64 {
        self.first_tick + self.points.partition_point(|point| point.time <= time + 1e-9).saturating_sub(1) as u64
    }

    pub(super) fn push(&mut self, logged: LoggedCommand) {
        self.command_bytes += memory::bytes_of_command(&logged.command);
        self.commands.push(logged);
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = self.commands.capacity() * size_of::<LoggedCommand>() + self.points.capacity() * size_of::<Point>();
        lists + self.marks.capacity() * size_of::<Mark>() + self.command_bytes + Curves::MAX_BYTES
    }

    /// The commands that were carried out from tick `from` up to, but not at, tick `to`.
    pub(super) fn commands_in(&self, from: u64, to: u64) -> &[LoggedCommand] {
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
        self.forget_commands(self.commands_in(0, tick).len()..self.commands.len());
        self.tick_reads.split_off(&tick);
        self.points.truncate((tick - self.first_tick) as usize + 1);
        let end = self.duration();
        self.marks.retain(|mark| mark.time <= end);
        self.curves.forget_after(end);
    }

    /// Forgets all that came before `tick` had run, and the commands before `commands_from`.
    pub(super) fn start_at(&mut self, tick: u64, commands_from: u64) {
        self.forget_commands(0..self.commands_in(0, commands_from).len());
        self.tick_reads = self.tick_reads.split_off(&tick);
        self.points.drain(..(tick - self.first_tick) as usize);
        self.first_tick = tick;
        self.marks.retain(|mark| mark.time >= self.points[0].time);
        self.commands.shrink_to_fit();
        self.points.shrink_to_fit();
    }

    fn forget_commands(&mut self, range: std::ops::Range<usize>) {
        self.command_bytes -=
            self.commands.drain(range).map(|logged| memory::bytes_of_command(&logged.command)).sum::<usize>();
    }
}
