//! Ghosts: translucent characters that replay the player's last seconds of input (a `Take`) with other settings, for
//! comparison. `Drift` replays it with an offset water clock, as a network client out of sync would see it.

use std::borrow::Cow;

use super::recording::take::TakeTick;
use super::{Point, Take};
use crate::character::{self, Character, CharacterSettings, Outcome, State, Surroundings};
use crate::property::{Field, Rule};
use crate::water::{CLOCK_PERIOD, Mode};

/// A character at the end of each tick of a take.
#[derive(Clone, Default)]
pub struct Track {
    pub settings: CharacterSettings,
    /// The time at which each tick ended, and the character then.
    pub ticks: Vec<(f64, Character)>,
}

impl Track {
    /// The take as it was played, which ends a tick early: it holds where each tick began.
    pub fn recorded(take: &Take, settings: &CharacterSettings) -> Self {
        let ticks = take.ticks().map(|tick| (tick.time - tick.character.around.dt, tick.character.start.clone()));
        Self { settings: settings.clone(), ticks: ticks.collect() }
    }

    /// Gives the take's input to `tuning`, in water whose clock is `clock_offset` seconds ahead.
    /// Props move as they were recorded, whatever the ghost does to them.
    pub fn replayed(take: &Take, tuning: &CharacterSettings, clock_offset: f64) -> Self {
        let mut track = Self { settings: tuning.clone(), ticks: Vec::new() };
        track.extend(take, clock_offset);
        track
    }

    /// Replays the ticks of `take` that come after the track's end.
    pub fn extend(&mut self, take: &Take, clock_offset: f64) {
        let end = self.ticks.last().map_or(f64::NEG_INFINITY, |(time, _)| *time);
        for tick in take.ticks().filter(|tick| tick.time > end) {
            let character = self.replay_tick(tick, clock_offset);
            self.ticks.push((tick.time, character));
        }
    }

    fn replay_tick(&self, tick: &TakeTick, clock_offset: f64) -> Character {
        let recorded = &tick.character;
        let settings = with_overrides(&self.settings, tick);
        let settings = settings.as_ref().unwrap_or(&self.settings);
        let mut character = recorded.start.clone();
        if !recorded.teleported
            && let Some((_, before)) = self.ticks.last()
        {
            character.clone_from(before);
            character.velocity += recorded.kick;
        }
        // The take's input is for where the player was, so a ghost that drowns stays where it did.
        if character.has_drowned(settings) {
            character.velocity = glam::DVec3::ZERO;
            return character;
        }
        let mut outcome = Outcome::default();
        if let Some(around) = &recorded.resensed {
            character::reconsider(
                &mut character,
                settings,
                &shift_clock(around, clock_offset),
                &recorded.input,
                &mut outcome,
            );
        }
        character::step(
            &mut character,
            settings,
            &shift_clock(&recorded.around, clock_offset),
            &recorded.input,
            &mut outcome,
        );
        character
    }

    /// The character in the ticks before and after `time`, and how far between them that is. It stops at either end.
    pub fn at(&self, time: f64) -> Option<(&Character, &Character, f64)> {
        let index = self.ticks.partition_point(|(at, _)| *at < time).min(self.ticks.len().checked_sub(1)?);
        let (start, before) = &self.ticks[index.saturating_sub(1)];
        let (end, after) = &self.ticks[index];
        let fraction = if time < *end && start < end { (time - start) / (end - start) } else { 1.0 };
        Some((before, after, fraction))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.ticks.iter().map(|(time, character)| Point::of(*time, Some(character)))
    }
}

/// The tuning with what timelines and scripts had set at the time, if they had set anything.
fn with_overrides(tuning: &CharacterSettings, tick: &TakeTick) -> Option<CharacterSettings> {
    if tick.overrides.is_empty() {
        return None;
    }
    let mut settings = tuning.clone();
    tick.overrides.iter().try_for_each(|edit| settings.edit(&edit.path[1..], &edit.change, &Rule::ANY)).ok()?;
    Some(settings)
}

fn shift_clock(around: &Surroundings, offset: f64) -> Cow<'_, Surroundings> {
    if offset == 0.0 {
        return Cow::Borrowed(around);
    }
    let mut shifted = around.clone();
    shifted.water.time = (around.water.time + offset).rem_euclid(CLOCK_PERIOD);
    Cow::Owned(shifted)
}

/// How a client whose water clock is off would disagree with the server.
#[derive(Clone)]
pub struct Drift {
    pub client: Track,
    /// The most that the two surfaces differ, where the server's character is.
    pub worst_surface_gap: f64,
    /// The seconds for which one swims and the other does not.
    pub disagreement: f64,
}

impl Drift {
    pub fn of(take: &Take, tuning: &CharacterSettings, clock_offset: f64) -> Self {
        let server = Track::replayed(take, tuning, 0.0);
        let mut drift =
            Self { client: Track::replayed(take, tuning, clock_offset), worst_surface_gap: 0.0, disagreement: 0.0 };
        for ((tick, (_, server)), (_, client)) in take.ticks().zip(&server.ticks).zip(&drift.client.ticks) {
            let around = &tick.character.around;
            let surface =
                |around: &Surroundings| around.water.sample_without_depth(server.position, Mode::HeightOnly).height;
            drift.worst_surface_gap =
                drift.worst_surface_gap.max((surface(around) - surface(&shift_clock(around, clock_offset))).abs());
            if (server.state == State::Swim) != (client.state == State::Swim) {
                drift.disagreement += around.dt;
            }
        }
        drift
    }
}
