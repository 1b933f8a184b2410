//! The scene's settings for a prop and its parts.

use glam::DVec3;

use crate::geometry::{PRIMITIVES, Shape};
use crate::property::{Color, Rotation, Stale, tunables};

tunables! {
    pub struct PropSettings {
        /// Off leaves it out of the world.
        enabled: bool = true;
        /// A primitive of the given size, or a mesh from a file, which floats as its convex parts.
        shape: Shape = Shape::Box;
        /// Its centre. For a mesh or a compound, the origin of its parts.
        position: DVec3 = DVec3::ZERO => unit("m").start();
        /// Turns about the world's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°").start();
        /// Whole extents. For round shapes, x is the diameter and y the whole length.
        size: DVec3 = DVec3::ONE => range(0.01, 1000.0).unit("m").when("shape", PRIMITIVES);
        /// A glTF or GLB file, relative to the scene's file.
        file: String = String::new() => file(&["glb", "gltf"]).when("shape", &["mesh"]);
        /// Multiplies the file's coordinates: 0.01 for a file in centimetres.
        scale: f64 = 1.0 => range(0.0001, 10_000.0).slider(0.01, 10.0).when("shape", &["mesh"]);
        /// Below the water's density it floats, with that fraction of it under the surface.
        density: f64 = 0.5 => range(0.0005, 25.0).slider(0.01, 3.0).unit("kg/L").invalidates(Stale::HULL);
        /// Off: water does not act on it.
        buoyant: bool = true => invalidates(Stale::HULL);
        /// Scales the drag of the shape, against turning too.
        drag: f64 = 1.0 => range(0.0, 1000.0).slider(0.0, 5.0).invalidates(Stale::HULL);
        /// Scales the loss to surface waves, which settles bobbing and rocking.
        damping: f64 = 1.0 => range(0.0, 1000.0).slider(0.0, 5.0).invalidates(Stale::HULL);
        /// Scales the water that moves with it: half the displaced mass at 1.
        added_mass: f64 = 1.0 => range(0.0, 1000.0).slider(0.0, 3.0).invalidates(Stale::HULL);
        /// Strength of an extra torque toward upright, for boats that must not capsize.
        upright: f64 = 0.0 => range(0.0, 1000.0).slider(0.0, 10.0).invalidates(Stale::HULL);
        /// The centre of mass, as an offset from the centroid in the prop's own axes.
        center_of_mass: DVec3 = DVec3::ZERO => range(-1000.0, 1000.0).unit("m").invalidates(Stale::HULL);
        /// At the start of a run.
        velocity: DVec3 = DVec3::ZERO => range(-10_000.0, 10_000.0).unit("m/s").advanced().start();
        /// At the start of a run, about the world's axes.
        angular_velocity: DVec3 = DVec3::ZERO => unit("°/s").advanced().start();
        /// Makes it a compound, such as a boat or a raft. The parts take the place of its shape.
        parts: Vec<PartSettings> = Vec::new() => max_items(256);
        /// Its colour in the picture. Left out, it is that of a material of its density.
        color: Option<Color> = None => look();
    }

    pub struct PartSettings {
        /// Any primitive.
        shape: Shape = Shape::Box;
        /// Its centre, in the prop's own axes.
        position: DVec3 = DVec3::ZERO => range(-1000.0, 1000.0).unit("m");
        /// Turns about the prop's Z first, then its X, then its Y.
        rotation: Rotation = DVec3::ZERO => unit("°");
        /// Whole extents. For round shapes, x is the diameter and y the whole length.
        size: DVec3 = DVec3::ONE => range(0.01, 1000.0).unit("m");
        /// Left out, the prop's. A dense part low down is ballast.
        density: Option<f64> = None => range(0.0005, 25.0).slider(0.01, 3.0).unit("kg/L").invalidates(Stale::HULL);
        /// Left out, the prop's.
        color: Option<Color> = None => look();
        /// Makes it a box of air, open at its top, with no mass and no collision. It displaces water and is dry inside,
        /// until water comes over its rim.
        hollow: bool = false;
        /// The share of a hollow part's height that water has filled.
        filled: f64 = 0.0 => range(0.0, 1.0).advanced().invalidates(Stale::HULL);
    }
}
