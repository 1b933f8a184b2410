//! A character's body in the world.
//!
//! A character is an entity with a name, [`Controls`](super::Controls), [`PropLoads`] and its progress through the
//! course. It also has a [`Pawn`] while it is enabled, so disabling it loses neither its input nor its progress.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, FloatExt};

use crate::camera::Subject;
use crate::character::{self, Capsule, Character, CharacterSettings, Load, RespawnPoint, Squeeze, Surroundings};
use crate::geometry::{GatheredShapes, Pose, SharedShape, wrap_degrees};

/// The name of the character that the player steers.
pub const PLAYER_NAME: &str = "character";

/// The name that events give a character. Systems also take the characters in this order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct CharacterName(pub Arc<str>);

#[derive(Clone)]
pub struct Pawn {
    pub character: Character,
    pub settings: Arc<CharacterSettings>,
    /// Where a swimmer respawns. Its settings do not say, since a school shares them so that they stay in the cache.
    pub(in crate::sim) home: Option<Arc<RespawnPoint>>,
    /// The character a tick ago, for drawing between ticks.
    pub previous: PawnPose,
    /// How often it has respawned or been teleported. A camera starts afresh when this changes.
    pub teleports: u64,
    pub(in crate::sim) external_motion: ExternalMotion,
    /// A cache of the ground's shapes around the pawn, which is refilled when the pawn leaves its region.
    pub(in crate::sim) nearby_shapes: GatheredShapes,
    pub(in crate::sim) squeeze: Option<Squeeze>,
    /// The characters that it ran into in its last step.
    pub(in crate::sim) bumped: Vec<Arc<str>>,
    /// Whether an edit has changed its world, so that it must sense again before it moves.
    pub(in crate::sim) is_disturbed: bool,
}

impl Pawn {
    /// A new pawn with these `settings`, at the position, facing and velocity that `start` gives.
    pub(in crate::sim) fn new(
        settings: Arc<CharacterSettings>,
        start: &CharacterSettings,
        around: &Surroundings,
    ) -> Self {
        let character = character::spawn(start, around);
        Self {
            previous: PawnPose::of(&character, &settings),
            teleports: 0,
            character,
            settings,
            home: None,
            external_motion: ExternalMotion { teleported: true, ..ExternalMotion::default() },
            nearby_shapes: GatheredShapes::default(),
            squeeze: None,
            bumped: Vec::new(),
            is_disturbed: false,
        }
    }

    pub(in crate::sim) fn respawn_point(&self) -> RespawnPoint {
        self.home.as_deref().cloned().unwrap_or_else(|| self.settings.respawn_point())
    }

    pub fn pose(&self) -> PawnPose {
        PawnPose::of(&self.character, &self.settings)
    }

    /// Describes the pawn in this `pose` to a camera that has kept up with it so far.
    pub fn as_subject(&self, pose: PawnPose, look: DVec2) -> Subject {
        let mut body = self.character.body(&self.settings);
        body.feet = pose.feet;
        body.stature = pose.capsule.height;
        body.axis = pose.capsule.axis;
        body.lift = pose.capsule.lift;
        Subject::of(&body, &self.character.memory, &self.settings, look)
    }

    /// Makes cameras and drawing forget where the pawn was before it was put where it is.
    pub(in crate::sim) fn note_teleport(&mut self) {
        self.previous = self.pose();
        self.teleports += 1;
        self.squeeze = None;
    }

    /// The centre of its capsule a tick ago, and now.
    pub fn center_path(&self) -> (DVec3, DVec3) {
        (self.previous.capsule.center(self.previous.feet), self.pose().capsule.center(self.character.position))
    }

    /// Its capsule as a shape in the world.
    pub fn collider(&self) -> (Pose, SharedShape) {
        let capsule = self.character.capsule(&self.settings);
        let turn = DQuat::from_rotation_arc(DVec3::Y, capsule.axis);
        let pose = Pose::from_parts(capsule.center(self.character.position), turn);
        (pose, SharedShape::capsule_y(capsule.height / 2.0 - capsule.radius, capsule.radius))
    }

    pub(in crate::sim) fn add_velocity(&mut self, velocity: DVec3) {
        let velocity = self.settings.allowed_motion(velocity);
        self.character.velocity += velocity;
        self.external_motion.velocity += velocity;
        self.is_disturbed = true;
    }
}

/// Where a pawn is and how it lies.
#[derive(Clone, Copy, Debug)]
pub struct PawnPose {
    pub feet: DVec3,
    pub facing: f64,
    pub roll: f64,
    pub capsule: Capsule,
}

impl PawnPose {
    pub fn of(character: &Character, settings: &CharacterSettings) -> Self {
        Self {
            feet: character.position,
            facing: character.facing,
            roll: character.memory.pose.roll,
            capsule: character.capsule(settings),
        }
    }

    /// The pose `fraction` of the way to the `next`.
    pub fn lerp(&self, next: &Self, fraction: f64) -> Self {
        let capsule = Capsule {
            radius: next.capsule.radius,
            height: self.capsule.height.lerp(next.capsule.height, fraction),
            axis: self.capsule.axis.lerp(next.capsule.axis, fraction).normalize_or(next.capsule.axis),
            lift: self.capsule.lift.lerp(next.capsule.lift, fraction),
        };
        let turn = wrap_degrees(next.facing - self.facing);
        let roll = wrap_degrees(next.roll - self.roll);
        // Over the top of a loop the facing and the roll jump together, and there is nothing in between.
        let turned = if roll.abs() > 90.0 { 1.0 } else { fraction };
        Self {
            feet: self.feet.lerp(next.feet, fraction),
            facing: self.facing + turn * turned,
            roll: self.roll + roll * turned,
            capsule,
        }
    }
}

/// How commands have moved a pawn since its last step.
#[derive(Clone, Copy, Default)]
pub struct ExternalMotion {
    pub teleported: bool,
    pub velocity: DVec3,
}

/// The impulses that a character has given to props, which the next water pass applies.
#[derive(Clone, Default)]
pub struct PropLoads(pub Vec<Load>);
