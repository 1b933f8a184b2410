//! A bot that plays through a playtest in place of a person, for tests and benchmarks. Its results are marked as a
//! bot's.

use glam::{DVec2, DVec3};

use super::{PlaytestRun, PlaytestStage};
use crate::character::{Input, autopilot};
use crate::geometry::{heading_of, horizontal, wrap_degrees};
use crate::sorting::sort_by_number;
use crate::workspace::PlayerInput;

/// Plays until the run is at `stage`. The bot steers for the next gate with some wobble, and prefers its fastest round.
pub fn play_as_bot(playtest_run: &mut PlaytestRun, stage: PlaytestStage) {
    playtest_run.results.bot = true;
    while playtest_run.stage() != stage {
        match playtest_run.stage() {
            PlaytestStage::Welcome => playtest_run.begin(&format!("Bot {}", playtest_run.number())),
            PlaytestStage::Briefing | PlaytestStage::Paused => playtest_run.play(),
            PlaytestStage::Playing => {
                playtest_run.advance(playtest_run.playback().run().sim().dt(), steer(playtest_run));
            }
            PlaytestStage::Questions => {
                let has_finished = playtest_run.results.rounds.last().is_some_and(|round| round.is_finished());
                playtest_run.answer(&vec![if has_finished { 4 } else { 2 }; playtest_run.plan().questions.len()], "");
            }
            PlaytestStage::Ranking => {
                let times: Vec<f64> =
                    playtest_run.results.first_tries().map(|round| round.time.unwrap_or(f64::INFINITY)).collect();
                let mut places: Vec<usize> = (0..times.len()).collect();
                sort_by_number(&mut places, |it| times[*it]);
                playtest_run.rank(&places);
            }
            PlaytestStage::Done => return,
        }
    }
}

fn steer(playtest_run: &PlaytestRun) -> PlayerInput {
    let sim = playtest_run.playback().run().sim();
    let look = playtest_run.playback().look();
    let gate = sim.world().environment.gates.get(sim.world().course().splits.len());
    let to_gate = gate.zip(sim.world().player()).map_or(DVec3::Z, |(gate, player)| {
        gate.pose.translation - player.character.position - DVec3::Y * player.character.stature(&player.settings) / 2.0
    });
    let wobble = 20.0 * libm::sin(sim.time() * 1.3 + f64::from(playtest_run.number()));
    let pitch = libm::atan2(to_gate.y, horizontal(to_gate).length()).to_degrees();
    let turn = DVec2::new(wrap_degrees(heading_of(horizontal(to_gate)) + wobble - look.x), pitch - look.y);
    let mut held = Input { movement: DVec2::Y, look: look + turn, ..Input::default() };
    if let Some(player) = sim.world().player() {
        held = autopilot::follow_view(held, &player.character, &player.settings, sim.dt());
        if player.character.is_flying(&player.settings) {
            held.movement.y *= if sim.scene().controls.invert_pitch { -1.0 } else { 1.0 };
            return PlayerInput { held, turn: DVec2::ZERO };
        }
    }
    PlayerInput { held, turn: turn.clamp_length_max(4.0) }
}
