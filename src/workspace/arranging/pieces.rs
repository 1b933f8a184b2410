//! Blockout prefabs: stairs, ramps, tunnels and caves. They are made of plain boxes, so they edit and export as any box
//! does.

use glam::DVec3;

use super::SceneFragment;
use crate::geometry::{SolidSettings, pose_from};
use crate::property::{Color, rounded_vector};
use crate::scene::{Collection, Group, ObjectId, Scene};
use crate::water::ExclusionSettings;

/// The width of stairs, ramps, tunnels and a cave's entrance, in metres.
const WIDTH: f64 = 3.0;
const PASSAGE_HEIGHT: f64 = 2.5;
const CAVE_CEILING: f64 = 5.0;
const WALL_THICKNESS: f64 = 0.5;
const FLOOR_THICKNESS: f64 = 0.25;
const ROCK_COLOR: Color = Color([0.55, 0.53, 0.5]);

/// Each prefab stands on its origin, and rises or runs toward +Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Stairs {
        height: f64,
    },
    Ramp {
        height: f64,
    },
    Tunnel,
    /// A room with one way in, and a pocket of air under its roof.
    Cave,
}

fn box_between(low: DVec3, high: DVec3) -> SolidSettings {
    SolidSettings {
        position: rounded_vector(low.midpoint(high), 4),
        size: rounded_vector((high - low).abs(), 4),
        ..SolidSettings::default()
    }
}

fn rock_box(low: [f64; 3], high: [f64; 3]) -> SolidSettings {
    SolidSettings { color: ROCK_COLOR, ..box_between(low.into(), high.into()) }
}

impl Piece {
    /// The depth of water that covers an underwater prefab. It is `None` for those that are put on the surface.
    pub fn sunken_depth(self) -> Option<f64> {
        match self {
            Self::Tunnel => Some(FLOOR_THICKNESS + PASSAGE_HEIGHT + WALL_THICKNESS),
            Self::Cave => Some(CAVE_CEILING + WALL_THICKNESS),
            Self::Stairs { .. } | Self::Ramp { .. } => None,
        }
    }

    /// Builds the prefab to suit the character of `scene`.
    pub fn fragment(self, scene: &Scene) -> SceneFragment {
        let mut piece = Scene::default();
        let group = match self {
            Self::Stairs { height } => {
                add_stairs(&mut piece, height, scene.character.as_ref().map(|it| it.step_height))
            }
            Self::Ramp { height } => {
                piece.solids.insert("ramp", ramp(height));
                return SceneFragment(piece);
            }
            Self::Tunnel => add_tunnel(&mut piece),
            Self::Cave => add_cave(&mut piece),
        };
        let is_part = |id: &ObjectId| matches!(id.collection, Collection::Solids | Collection::Exclusions);
        piece.groups.insert(group, Group::of(&piece.objects().filter(is_part).collect::<Vec<_>>()));
        SceneFragment(piece)
    }
}

/// Adds the steps to `piece`. Like the other `add_` functions, it returns the name for the prefab's group.
fn add_stairs(piece: &mut Scene, height: f64, step_height: Option<f64>) -> &'static str {
    const TREAD: f64 = 0.5;
    let highest_riser = step_height.map_or(0.25, |step| (0.9 * step).clamp(0.1, 0.25));
    let steps = (height / highest_riser).ceil();
    for step in 0..steps as usize {
        let front = TREAD * (step as f64 - steps / 2.0);
        let top = height * (step + 1) as f64 / steps;
        let solid = box_between(DVec3::new(-WIDTH / 2.0, 0.0, front), DVec3::new(WIDTH / 2.0, top, front + TREAD));
        piece.solids.insert(&format!("step_{}", step + 1), solid);
    }
    "stairs"
}

/// A slab whose upper face rises one in three, from the ground to `height`.
fn ramp(height: f64) -> SolidSettings {
    const THICKNESS: f64 = 0.1;
    let run = 3.0 * height;
    let rotation = DVec3::NEG_X * height.atan2(run).to_degrees();
    let center = pose_from(DVec3::Y * height / 2.0, rotation) * (DVec3::NEG_Y * THICKNESS / 2.0);
    SolidSettings {
        position: rounded_vector(center, 3),
        rotation: rounded_vector(rotation, 3),
        size: rounded_vector(DVec3::new(WIDTH, THICKNESS, height.hypot(run)), 3),
        ..SolidSettings::default()
    }
}

/// A floor, a roof and two side walls, around a space that reaches `inner` to each side.
fn add_shell(piece: &mut Scene, name: &str, inner: f64, ceiling: f64, end: f64) {
    let outer = inner + WALL_THICKNESS;
    for (part, solid) in [
        ("floor", rock_box([-outer, 0.0, -end], [outer, FLOOR_THICKNESS, end])),
        ("roof", rock_box([-outer, ceiling, -end], [outer, ceiling + WALL_THICKNESS, end])),
        ("left", rock_box([inner, FLOOR_THICKNESS, -end], [outer, ceiling, end])),
        ("right", rock_box([-outer, FLOOR_THICKNESS, -end], [-inner, ceiling, end])),
    ] {
        piece.solids.insert(&format!("{name}_{part}"), solid);
    }
}

fn add_tunnel(piece: &mut Scene) -> &'static str {
    add_shell(piece, "tunnel", WIDTH / 2.0, FLOOR_THICKNESS + PASSAGE_HEIGHT, 4.0);
    "tunnel"
}

fn add_cave(piece: &mut Scene) -> &'static str {
    const INNER_HALF_WIDTH: f64 = 3.5;
    const AIR_POCKET_HEIGHT: f64 = 1.5;
    let outer = INNER_HALF_WIDTH + WALL_THICKNESS;
    let door = WIDTH / 2.0;
    let lintel = FLOOR_THICKNESS + PASSAGE_HEIGHT;
    add_shell(piece, "cave", INNER_HALF_WIDTH, CAVE_CEILING, outer);
    for (name, solid) in [
        (
            "cave_back",
            rock_box([-INNER_HALF_WIDTH, FLOOR_THICKNESS, INNER_HALF_WIDTH], [INNER_HALF_WIDTH, CAVE_CEILING, outer]),
        ),
        ("cave_front_left", rock_box([door, FLOOR_THICKNESS, -outer], [INNER_HALF_WIDTH, lintel, -INNER_HALF_WIDTH])),
        (
            "cave_front_right",
            rock_box([-INNER_HALF_WIDTH, FLOOR_THICKNESS, -outer], [-door, lintel, -INNER_HALF_WIDTH]),
        ),
        (
            "cave_lintel",
            rock_box([-INNER_HALF_WIDTH, lintel, -outer], [INNER_HALF_WIDTH, CAVE_CEILING, -INNER_HALF_WIDTH]),
        ),
    ] {
        piece.solids.insert(name, solid);
    }
    // The air pocket reaches into the rock, so that no film of water is left along the walls.
    let reach = INNER_HALF_WIDTH + WALL_THICKNESS / 2.0;
    let SolidSettings { position, size, .. } = box_between(
        DVec3::new(-reach, CAVE_CEILING - AIR_POCKET_HEIGHT, -reach),
        DVec3::new(reach, CAVE_CEILING + WALL_THICKNESS / 2.0, reach),
    );
    piece.exclusions.insert("cave_air", ExclusionSettings { position, size, ..ExclusionSettings::default() });
    "cave"
}
