//! A solid's motion: its settings, and how far along its path and its spin it has got.

use glam::{DQuat, DVec3};

use super::Pose;
use crate::property::{choice, tunables};

choice! {
    pub enum Repeat {
        BackAndForth = "back_and_forth",
        Loop = "loop",
        Once = "once",
    }
}

/// One tick passes no more points than this, which bounds the work of a path whose points all coincide.
const MAX_LEGS_IN_A_TICK: usize = 64;

tunables! {
    pub struct MotionSettings {
        /// The positions that the solid visits after its own, in straight lines.
        path: Vec<DVec3> = Vec::new() => max_items(10_000).unit("m");
        /// The solid's speed along its path. At 0 it waits in place, until a step sets another speed.
        speed: f64 = 1.0 => range(0.0, 100.0).slider(0.0, 10.0).unit("m/s");
        /// How long the solid waits at each point of its path.
        wait: f64 = 0.0 => positive(10.0).unit("s");
        /// What the solid does at the last point: return along the same path, go straight to its start, or stop.
        repeat: Repeat = Repeat::BackAndForth;
        /// How fast the solid spins about each of the world's axes.
        spin: DVec3 = DVec3::ZERO => range(-720.0, 720.0).unit("°/s");
        /// Internal state that lets a saved moment continue exactly.
        memory: MotionProgress = MotionProgress::default() => memory();
    }

    #[derive(Copy)]
    pub struct MotionProgress {
        /// The straight part of the round trip that it is on, counted from 0.
        leg: i64 = 0 => at_least(0.0);
        /// The share of that part that it has covered.
        share: f64 = 0.0 => range(0.0, 1.0);
        /// How much longer it waits.
        wait: f64 = 0.0 => at_least(0.0).unit("s");
        /// How far it has spun: the axis times the angle, in radians.
        turn: DVec3 = DVec3::ZERO;
    }
}

impl MotionSettings {
    /// The number of straight parts before the trip repeats or ends.
    fn legs(&self) -> usize {
        match self.repeat {
            Repeat::BackAndForth => 2 * self.path.len(),
            Repeat::Loop => self.path.len() + 1,
            Repeat::Once => self.path.len(),
        }
    }

    /// Where the `leg` starts, for a solid whose own position is `home`.
    fn start_of(&self, leg: usize, home: DVec3) -> DVec3 {
        let last = self.path.len();
        let index = match self.repeat {
            Repeat::BackAndForth if leg > last => (2 * last).saturating_sub(leg),
            Repeat::Loop if leg > last => 0,
            _ => leg.min(last),
        };
        if index == 0 { home } else { self.path[index - 1] }
    }

    /// The pose at this `progress`, of a solid whose own pose is `home`.
    pub fn pose(&self, home: Pose, progress: &MotionProgress) -> Pose {
        let leg = progress.leg as usize;
        let position =
            self.start_of(leg, home.translation).lerp(self.start_of(leg + 1, home.translation), progress.share);
        Pose::from_parts(position, DQuat::from_scaled_axis(progress.turn) * home.rotation)
    }

    /// Moves the `progress` on by `seconds`.
    pub fn advance(&self, progress: &mut MotionProgress, home: DVec3, mut seconds: f64) {
        self.turn(progress, seconds);
        for _ in 0..MAX_LEGS_IN_A_TICK {
            let waited = progress.wait.min(seconds);
            progress.wait -= waited;
            seconds -= waited;
            let leg = progress.leg as usize;
            if leg >= self.legs() && self.repeat != Repeat::Once && !self.path.is_empty() {
                progress.leg = 0;
                continue;
            }
            if leg >= self.legs() || seconds == 0.0 || self.speed == 0.0 {
                return;
            }
            let leg_seconds = self.seconds_of(leg, home);
            let left = (1.0 - progress.share) * leg_seconds;
            if seconds < left {
                progress.share = (progress.share + seconds / leg_seconds).min(1.0);
                return;
            }
            seconds -= left;
            *progress = MotionProgress { leg: progress.leg + 1, share: 0.0, wait: self.wait, ..*progress };
        }
    }

    /// Takes the `progress` back by `seconds`, without waiting at any point. It stops where the round trip starts,
    /// unless that is a loop.
    pub fn retreat(&self, progress: &mut MotionProgress, home: DVec3, mut seconds: f64) {
        self.turn(progress, -seconds);
        if self.path.is_empty() || self.speed == 0.0 {
            return;
        }
        for _ in 0..MAX_LEGS_IN_A_TICK {
            let leg_seconds = self.seconds_of(progress.leg as usize, home);
            let covered = progress.share * leg_seconds;
            if seconds < covered {
                progress.share = (progress.share - seconds / leg_seconds).max(0.0);
                return;
            }
            seconds -= covered;
            progress.share = 0.0;
            if progress.leg == 0 && self.repeat != Repeat::Loop {
                return;
            }
            let legs = self.legs() as i64;
            let leg = (progress.leg.min(legs) - 1).rem_euclid(legs);
            *progress = MotionProgress { leg, share: 1.0, wait: 0.0, ..*progress };
        }
    }

    fn seconds_of(&self, leg: usize, home: DVec3) -> f64 {
        self.start_of(leg, home).distance(self.start_of(leg + 1, home)) / self.speed
    }

    fn turn(&self, progress: &mut MotionProgress, seconds: f64) {
        if self.spin != DVec3::ZERO {
            let turn = DQuat::from_scaled_axis(self.spin.map(f64::to_radians) * seconds);
            let total = (turn * DQuat::from_scaled_axis(progress.turn)).normalize();
            // The shorter way round stays clear of a whole turn, whose axis cannot be told.
            progress.turn = if total.w < 0.0 { -total } else { total }.to_scaled_axis();
        }
    }
}
