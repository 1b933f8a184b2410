//! The scene's settings for a prop, which is a rigid body that floats or sinks, and for the parts of a compound prop.
//! Each doc comment is that setting's tooltip.

use glam::DVec3;

use crate::geometry::{PRIMITIVES, Shape};
use crate::property::{Color, Rotation, Stale, tunables};

tunables! {
    pub struct PropSettings {
        /// When off, the prop is left out of the world.
        enabled: bool = true;
        /// The prop's shape: a primitive of the given size, or a mesh from a file, which floats as its convex parts.
        shape: Shape = Shape::Box => among(&["box", "sphere", "cylinder", "capsule", "mesh"]);
        /// The position of the prop's centre. For a mesh or a compound, it is the origin of the parts.
        position: DVec3 = DVec3::ZERO => unit("m").start();
        /// The prop's rotation, about the world's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°").start();
        /// The prop's full size along each axis. For round shapes, x is the diameter and y the whole length.
        size: DVec3 = DVec3::ONE => range(0.01, 1000.0).unit("m").when("shape", PRIMITIVES);
        /// A glTF or GLB file, relative to the scene's file.
        file: String = String::new() => file(&["glb", "gltf"]).when("shape", &["mesh"]);
        /// Multiplies the model's size. Use 0.01 for a file in centimetres.
        scale: f64 = 1.0 => range(0.0001, 10_000.0).slider(0.01, 10.0).when("shape", &["mesh"]);
        /// The prop's density. A prop that is less dense than the water floats: at half the water's density, half of it
        /// is under the surface.
        density: f64 = 0.5 => range(0.0005, 25.0).slider(0.01, 3.0).unit("kg/L").invalidates(Stale::HULL);
        /// When off, water does not act on the prop.
        buoyant: bool = true => invalidates(Stale::HULL);
        /// Multiplies the water's drag on the prop, against both moving and turning.
        drag: f64 = 1.0 => range(0.0, 1000.0).slider(0.0, 5.0).invalidates(Stale::HULL);
        /// Multiplies the damping at the surface. Higher values settle bobbing and rocking sooner.
        damping: f64 = 1.0 => range(0.0, 1000.0).slider(0.0, 5.0).invalidates(Stale::HULL);
        /// Multiplies the mass of the water that the prop drags along with it. At 1, that is half the mass of the water
        /// that it displaces.
        added_mass: f64 = 1.0 => range(0.0, 1000.0).slider(0.0, 3.0).invalidates(Stale::HULL);
        /// The strength of an extra torque that turns the prop upright. Use it for boats that must not capsize.
        upright: f64 = 0.0 => range(0.0, 1000.0).slider(0.0, 10.0).invalidates(Stale::HULL);
        /// Moves the centre of mass away from its natural position, along the prop's own axes. Lower it to act as
        /// ballast.
        center_of_mass: DVec3 = DVec3::ZERO => range(-1000.0, 1000.0).unit("m").invalidates(Stale::HULL);
        /// The prop's velocity at the start of a run.
        velocity: DVec3 = DVec3::ZERO => range(-10_000.0, 10_000.0).unit("m/s").advanced().start();
        /// The prop's spin at the start of a run, about the world's axes.
        angular_velocity: DVec3 = DVec3::ZERO => unit("°/s").advanced().start();
        /// The parts of a compound prop, such as a boat or a raft. They replace the prop's shape.
        parts: Vec<PartSettings> = Vec::new() => max_items(256);
        /// The colour that the prop is drawn in. If left out, it is the colour of the built-in material that is nearest
        /// in density, such as cork or steel.
        color: Option<Color> = None => look();
    }

    pub struct PartSettings {
        /// The part's shape.
        shape: Shape = Shape::Box => among(PRIMITIVES);
        /// The position of the part's centre, in the prop's own axes.
        position: DVec3 = DVec3::ZERO => range(-1000.0, 1000.0).unit("m");
        /// The part's rotation, about the prop's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°");
        /// The part's full size along each axis. For round shapes, x is the diameter and y the whole length.
        size: DVec3 = DVec3::ONE => range(0.01, 1000.0).unit("m");
        /// The part's density. If left out, it is the prop's. A dense part low down acts as ballast.
        density: Option<f64> = None => range(0.0005, 25.0).slider(0.01, 3.0).unit("kg/L").invalidates(Stale::HULL);
        /// The part's colour. If left out, it is the prop's.
        color: Option<Color> = None => look();
        /// When on, the part is a box of air that is open at its top, with no mass and no collision. It displaces water
        /// and is dry inside, until water comes over its rim.
        hollow: bool = false;
        /// The fraction of a hollow part's height that is filled with water.
        filled: f64 = 0.0 => range(0.0, 1.0).advanced().invalidates(Stale::HULL);
    }
}
