//! The settings of a trigger: a place that runs steps when something enters it or leaves it.

use glam::DVec3;

use super::collection::Collection;
use super::object::ObjectId;
use super::steps::{MAX_STEPS, Steps};
use crate::property::{Path, Rotation, choice, tunables};

choice! {
    pub enum TriggerShape {
        Box = "box",
        Sphere = "sphere",
    }

    pub enum Appearance {
        None = "none",
        Bubble = "bubble",
        Switch = "switch",
    }
}

tunables! {
    pub struct TriggerSettings {
        /// When off, the trigger is left out of the world.
        enabled: bool = true;
        /// The trigger's shape. It is not solid.
        shape: TriggerShape = TriggerShape::Box;
        /// The position of the trigger's centre.
        position: DVec3 = DVec3::ZERO => unit("m");
        /// The trigger's rotation, about the world's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°");
        /// The trigger's full size along each axis. For a sphere, x is the diameter.
        size: DVec3 = DVec3::ONE => at_least(0.001).unit("m");
        /// The object that sets off the trigger when its centre enters: `character`, or the path of a prop, a swimmer
        /// or a moving solid, such as `props.crate`.
        object: String = "character".to_owned();
        /// When on, the trigger fires only the first time that the object enters it.
        once: bool = false;
        /// How long the trigger waits after firing before it can fire again.
        cooldown: f64 = 0.0 => positive(30.0).unit("s");
        /// How the trigger is drawn in play. While it cannot fire, a bubble disappears and a switch stays pressed.
        appearance: Appearance = Appearance::None => look();
        /// The steps that run when the object enters. They are written like timeline entries, and `at` is a delay.
        enter: Steps = Steps::default() => max_items(MAX_STEPS);
        /// The steps that run when the object leaves, if the trigger fired when it entered.
        leave: Steps = Steps::default() => max_items(MAX_STEPS);
        /// Internal state that lets a saved moment continue exactly.
        memory: TriggerMemory = TriggerMemory::default() => memory().start();
    }

    pub struct TriggerMemory {
        /// The object is inside.
        is_occupied: bool = false => key("occupied");
        /// The object is inside, and its entry counted.
        is_active: bool = false => key("active");
        /// An entry has counted.
        has_fired: bool = false => key("fired");
        /// How much of the cooldown is left.
        wait: f64 = 0.0 => at_least(0.0).unit("s");
    }
}

impl TriggerSettings {
    /// The kinds of object that a trigger can wait for.
    pub const WATCHABLE: [Collection; 4] =
        [Collection::Character, Collection::Props, Collection::Swimmers, Collection::Solids];

    /// The object that it waits for, if `object` is the path of one that can move.
    pub fn watched(&self) -> Option<ObjectId> {
        match ObjectId::split(&Path::parse(&self.object))? {
            (id, []) if Self::WATCHABLE.contains(&id.collection) => Some(id),
            _ => None,
        }
    }
}
