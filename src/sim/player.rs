//! The character as an entity: handing it its surroundings, and taking back what it does.

use glam::DVec3;
use hecs::Ref;

use super::splash::Wetness;
use super::sync::Written;
use super::{EventKind, Sim};
use crate::character::{Character, CharacterSettings, Input, Outcome, State, Surroundings};
use crate::geometry::{Aabb, wrap_degrees};
use crate::scene::{Collection, ObjectId};

/// A character that has fallen this far below everything will meet nothing more.
const LOST_DEPTH: f64 = 1000.0;

#[derive(Clone)]
pub struct Player {
    pub character: Character,
    /// Its position and facing a tick ago, for drawing between ticks.
    pub previous: (DVec3, f64),
    /// Commands have moved it since its last step: by a teleport, or by this change in velocity.
    jolt: Jolt,
}

#[derive(Clone, Copy, Default)]
struct Jolt {
    teleported: bool,
    velocity: DVec3,
}

/// One tick as the character lived it.
#[derive(Clone)]
pub struct Beat {
    /// The character once commands had acted on it, before it moved.
    pub start: Character,
    /// Commands put it at `start`, so a ghost must jump there too.
    pub teleported: bool,
    /// The change in velocity that pushes gave it.
    pub kick: DVec3,
    /// The world before the tick, if an edit made the character sense it again.
    pub resensed: Option<Surroundings>,
    pub around: Surroundings,
    pub input: Input,
}

fn id() -> ObjectId {
    ObjectId::only(Collection::Character)
}

impl Sim {
    pub fn player(&self) -> Option<Ref<'_, Player>> {
        self.entities.get(&id())
    }

    /// The character with its settings, the overlay included.
    pub fn character(&self) -> Option<(Character, &CharacterSettings)> {
        Some((self.player()?.character.clone(), self.scene.character.as_ref()?))
    }

    /// The world now, with the props that a character at `feet` could touch and those within `reach`.
    pub fn surroundings(&self, feet: DVec3, reach: f64) -> Surroundings {
        let size = self.scene.character.as_ref().map_or(0.0, |settings| 2.0 * settings.height + settings.step_height);
        let stride = self.player().map_or(0.0, |player| player.character.velocity.length() * self.dt());
        Surroundings {
            water: self.water.clone(),
            props: self.obstacles_in(&Aabb::from_half_extents(feet, DVec3::splat(size + stride + reach))),
            ladders: self.ladders.clone(),
            gravity: self.scene.world.gravity,
            dt: self.dt(),
            speed_scale: self.speed_scale,
        }
    }

    pub(super) fn follow_character(&mut self, written: &Written<'_>) {
        let Some(settings) = self.scene.character.as_ref().filter(|settings| settings.enabled) else {
            return self.entities.remove(&id());
        };
        let Some(mut player) = self.entities.get_mut::<Player>(&id()).filter(|_| !written.is_whole()) else {
            return self.respawn_character();
        };
        if written.has("position") {
            player.character.teleport(settings.position);
            player.previous.0 = settings.position;
            self.entities.get_mut::<Wetness>(&id()).expect("the character has a wetness").teleport();
        }
        if written.has("velocity") {
            player.character.velocity = settings.velocity;
        }
        if written.has("facing") {
            player.character.facing = wrap_degrees(settings.facing.unwrap_or(settings.look.x));
        }
        if written.has("look") {
            self.input.look = start_look(settings);
        }
        player.jolt.teleported |= ["position", "velocity", "facing"].iter().any(|key| written.has(key));
    }

    pub(super) fn respawn_character(&mut self) {
        let Some(settings) = self.scene.character.as_ref().filter(|settings| settings.enabled) else { return };
        let character = Character::spawn(settings, &self.surroundings(settings.position, 0.0));
        self.input.look = start_look(settings);
        let player = Player {
            previous: (character.position, character.facing),
            character,
            jolt: Jolt { teleported: true, ..Jolt::default() },
        };
        let mut wetness = self.entities.get::<Wetness>(&id()).map(|wetness| Wetness::clone(&wetness));
        wetness.iter_mut().for_each(Wetness::teleport);
        self.entities.insert(id(), (player, wetness.unwrap_or_default()));
    }

    pub(super) fn push_character(&mut self, impulse: DVec3) {
        if let (Some(mut player), Some(settings)) = (self.entities.get_mut::<Player>(&id()), &self.scene.character) {
            player.character.velocity += impulse / settings.mass;
            player.jolt.velocity += impulse / settings.mass;
            self.disturbed = true;
        }
    }

    /// Lets an edit change the state before the tick that follows it. Returns the character as it
    /// was, and what it sensed.
    pub(super) fn reconsider_character(&mut self, reach: f64) -> Option<(Character, Option<Surroundings>)> {
        let disturbed = std::mem::take(&mut self.disturbed);
        let start = self.player()?.character.clone();
        let around = disturbed.then(|| self.surroundings(start.position, reach));
        if let Some(around) = &around {
            self.act(self.tick + 1, |character, settings, input, outcome| {
                character.reconsider(settings, around, input, outcome)
            });
        }
        Some((start, around))
    }

    pub(super) fn move_character(
        &mut self,
        before: Option<(Character, Option<Surroundings>)>,
        reach: f64,
    ) -> Option<Beat> {
        let around = before.as_ref().map(|(start, _)| self.surroundings(start.position, reach));
        self.speed_scale = 1.0;
        let ((start, resensed), around) = before.zip(around)?;
        self.act(self.tick, |character, settings, input, outcome| character.step(settings, &around, input, outcome));
        let mut player = self.entities.get_mut::<Player>(&id())?;
        player.previous = (start.position, start.facing);
        let jolt = std::mem::take(&mut player.jolt);
        Some(Beat { start, teleported: jolt.teleported, kick: jolt.velocity, resensed, around, input: self.input })
    }

    fn act(&mut self, tick: u64, action: impl FnOnce(&mut Character, &CharacterSettings, &Input, &mut Outcome)) {
        let mut outcome = Outcome::default();
        if let (Some(mut player), Some(settings)) = (self.entities.get_mut::<Player>(&id()), &self.scene.character) {
            action(&mut player.character, settings, &self.input, &mut outcome);
        }
        self.loads.append(&mut outcome.loads);
        outcome.happenings.into_iter().for_each(|happening| self.emit(tick, happening.into()));
    }

    pub(super) fn rescue_character(&mut self) {
        let Some((start, player)) =
            self.scene.character.as_ref().map(|settings| settings.position.y).zip(self.player())
        else {
            return;
        };
        let height = player.character.position.y;
        let is_lost =
            player.character.state == State::Fall && height < start - LOST_DEPTH && height < self.lowest() - LOST_DEPTH;
        drop(player);
        if is_lost {
            self.respawn_character();
            self.emit(self.tick, EventKind::Respawn);
        }
    }

    /// The height of the lowest ground or water.
    pub(super) fn lowest(&self) -> f64 {
        let registry = &self.water.registry;
        let bounds = registry.volumes.iter().map(|volume| volume.bounds()).chain(self.water.ground.bounds());
        bounds
            .map(|bounds| bounds.mins.y)
            .chain(registry.bodies.iter().map(|body| body.lowest()))
            .fold(f64::MAX, f64::min)
    }
}

fn start_look(settings: &CharacterSettings) -> glam::DVec2 {
    settings.look.with_y(settings.look.y.clamp(-90.0, 90.0))
}
