//! The level's geometry: shapes, solids, terrain and imported meshes, ray casts against them, and 2D helpers for
//! polygons and curves.

mod axes;
mod ball;
mod convex;
mod curve;
mod gate;
mod ground;
mod height_map;
mod inertia;
mod material;
mod model;
mod model_part;
mod motion;
mod nearby_ground;
mod outline;
mod penetration;
mod polygon;
mod rig;
mod sculptures;
mod search;
mod shape;
mod solid;
mod terrain;

pub use crate::kernel::math::{
    at_height, heading_of, heading_vector, horizontal, look_vector, pitch_of, smoothstep, wrap_degrees,
};
pub use axes::{degrees_from_rotation, pose_from};
pub use ball::Ball;
pub use convex::ConvexPart;
pub use curve::{CurvePoint, closed_curve, hermite, monotone_slopes, open_tangents};
pub use gate::{Gate, GateSettings};
pub use ground::Ground;
pub use height_map::{HEIGHT_MAP_EXTENSIONS, HeightMap, MAX_HEIGHT_MAP_SIDE};
pub use inertia::mass_properties;
pub use material::{AlphaMode, Material, Sampling, Wrap};
pub use model::Model;
pub use model_part::ModelPart;
pub use motion::{MotionProgress, MotionSettings, Repeat};
pub use nearby_ground::{GatheredShapes, NearbyGround};
pub use outline::{Outline, first_crossing};
pub use penetration::penetration;
pub use polygon::{ConvexPolygon, Segment};
pub use rapier3d_f64::parry::bounding_volume::Aabb;
pub use rapier3d_f64::parry::math::Pose;
pub use rapier3d_f64::parry::query::Ray;
pub use rapier3d_f64::parry::shape::SharedShape;
pub use rig::{Channel, Clip, Influence, Joint, Posture, Rig, Skeleton, unit_rotation};
pub use sculptures::Sculpture;
pub use search::bisect;
pub use shape::{PRIMITIVES, Shape, box_bounds, cylinders_in};
pub use solid::{Ladder, LadderSettings, Solid, SolidSettings};
pub use terrain::{Terrain, TerrainSettings};
