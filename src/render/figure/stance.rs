//! The built-in figure's procedural poses out of the water, each a function of its phase. They place hands and feet
//! rather than turn joints, so any two blend well.
//!
//! Lengths are for a figure 1.8 m tall. In the body's axes the pelvis is the origin, Y runs up the spine, Z is ahead of
//! the belly and X is to the left.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3, vec3};

pub const HEIGHT: f32 = 1.8;
/// The sign of X for the left limb, then the right.
pub const SIDES: [f32; 2] = [1.0, -1.0];
const STANDING_PELVIS: f32 = 0.935;
const ANKLE: f32 = 0.075;

#[derive(Clone, Copy, Default)]
pub struct Stance {
    /// The pelvis relative to the foot of the collider, with Y along its axis. While it stands, Z is the facing.
    pub pelvis: Vec3,
    /// The forward lean from the collider's axis, in radians.
    pub lean: f32,
    /// The whole body's turn about the spine. Lying down, it lowers the right side.
    pub roll: f32,
    /// The shoulders' turn about the spine.
    pub twist: f32,
    /// How far the chest bends back from the waist. The head and the hands go with it.
    pub arch: f32,
    /// The head's forward tilt.
    pub nod: f32,
    /// How far the toes are pointed, from flat feet at 0 to 1.
    pub toes: f32,
    /// How far the knees turn outward, as a tangent.
    pub splay: f32,
    pub hands: [Vec3; 2],
    /// The directions in which the elbows bend.
    pub elbows: [Vec3; 2],
    pub ankles: [Vec3; 2],
}

/// Both limbs' positions from the left one's path. The right is mirrored, and half a cycle later.
pub fn alternating(phase: f32, left: impl Fn(f32) -> Vec3) -> [Vec3; 2] {
    [left(phase), left((phase + 0.5).fract()) * vec3(-1.0, 1.0, 1.0)]
}

pub fn mirrored(left: Vec3) -> [Vec3; 2] {
    alternating(0.0, |_| left)
}

/// A point on the closed Catmull-Rom spline through evenly spaced `points`.
pub fn loop_through(points: &[[f32; 3]], phase: f32) -> Vec3 {
    let along = phase * points.len() as f32;
    let [a, b, c, d] =
        [0, 1, 2, 3].map(|step| Vec3::from(points[(along as usize + points.len() + step - 1) % points.len()]));
    let t = along.fract();
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

impl Stance {
    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        let pair = |a: [Vec3; 2], b: [Vec3; 2]| [a[0].lerp(b[0], t), a[1].lerp(b[1], t)];
        Self {
            pelvis: self.pelvis.lerp(other.pelvis, t),
            lean: self.lean.lerp(other.lean, t),
            roll: self.roll.lerp(other.roll, t),
            twist: self.twist.lerp(other.twist, t),
            arch: self.arch.lerp(other.arch, t),
            nod: self.nod.lerp(other.nod, t),
            toes: self.toes.lerp(other.toes, t),
            splay: self.splay.lerp(other.splay, t),
            hands: pair(self.hands, other.hands),
            elbows: pair(self.elbows, other.elbows),
            ankles: pair(self.ankles, other.ankles),
        }
    }

    /// `travel` is level, in the body's axes, and 1 long at a run. The rest are from 0 to 1.
    pub fn walk(phase: f32, travel: Vec3, crouch: f32, wading: f32) -> Self {
        let effort = travel.length();
        let stride = travel.normalize_or_zero() * effort.sqrt();
        let bounce = 0.03 * effort * (2.0 * TAU * phase).cos();
        let height = STANDING_PELVIS - 0.07 * effort - bounce - 0.4 * crouch;
        let lean = 0.16 * travel.z + 0.12 * wading * effort + 0.6 * crouch;
        let foot = |phase: f32| {
            let (swing, lift) = (TAU * phase).sin_cos();
            let step = stride * (0.42 * swing - 0.08 * effort)
                + Vec3::Y * lift.max(0.0) * (0.3 * effort + 0.08 * stride.length());
            step + Vec3::Y * (ANKLE - height)
        };
        let upright = glam::Quat::from_rotation_x(-lean);
        let hand = |phase: f32| {
            let swing = -(TAU * phase).sin() * stride.length();
            let dry = vec3(0.26, -0.08 + effort * (0.24 + 0.08 * swing), 0.04 + 0.1 * effort + 0.25 * swing);
            dry.lerp(vec3(0.52, 0.3, 0.2 + 0.17 * swing), wading)
        };
        Self {
            pelvis: vec3(0.0, height, -0.15 * crouch),
            lean,
            roll: 0.0,
            twist: 0.22 * effort * (TAU * phase).sin(),
            arch: 0.0,
            nod: -0.7 * lean,
            toes: 0.0,
            splay: 0.0,
            hands: alternating(phase, hand),
            elbows: mirrored(vec3(0.3, -0.2, -1.0)),
            ankles: [0, 1].map(|side| upright * (foot(phase + 0.5 * side as f32) + Vec3::X * 0.11 * SIDES[side])),
        }
    }

    pub fn fall() -> Self {
        Self {
            pelvis: Vec3::Y * STANDING_PELVIS,
            lean: 0.1,
            toes: 0.5,
            hands: mirrored(vec3(0.62, 0.5, 0.12)),
            elbows: mirrored(vec3(0.2, -1.0, -0.5)),
            ankles: [vec3(0.13, -0.62, 0.14), vec3(-0.13, -0.76, -0.2)],
            ..Self::default()
        }
    }

    pub fn water_jump() -> Self {
        Self {
            nod: -0.3,
            toes: 1.0,
            hands: mirrored(vec3(0.24, 0.98, 0.24)),
            elbows: mirrored(vec3(1.0, 0.0, 0.2)),
            ankles: [vec3(0.08, -0.82, -0.12), vec3(-0.08, -0.68, -0.25)],
            ..Self::fall()
        }
    }

    /// Pulls up to a ledge, presses down on it, brings a foot onto it, and stands. Its `edge` is ahead and up.
    pub fn mantle(progress: f32, edge: Vec2) -> Self {
        // The keys lie at even shares of the climb. Each holds the pelvis, the lean and both ankles, measured ahead of
        // the edge and above it.
        const KEYS: [[f32; 7]; 6] = [
            [-0.34, -1.05, 0.12, -0.3, -1.8, -0.4, -1.85],
            [-0.27, -0.6, 0.25, -0.24, -1.2, -0.4, -1.42],
            [-0.22, -0.02, 0.7, -0.24, -0.5, -0.28, -0.85],
            [-0.24, 0.3, 1.05, 0.0, 0.14, -0.26, -0.45],
            [0.0, 0.52, 0.8, 0.16, ANKLE, -0.16, 0.16],
            [0.3, 0.88, 0.15, 0.3, ANKLE, 0.26, ANKLE],
        ];
        let along = progress.clamp(0.0, 0.999) * (KEYS.len() - 1) as f32;
        let key_at =
            |index: usize, share: f32| KEYS[along as usize][index].lerp(KEYS[along as usize + 1][index], share);
        let key = |index: usize| key_at(index, along.fract());
        // A foot rises before it goes forward, so that its toes clear the edge.
        let forward = |index: usize| key_at(index, along.fract().powi(4));
        let place = |side: f32, ahead: f32, up: f32| vec3(side, edge.y + up, edge.x + ahead);
        // At a low ledge the figure starts from where it floats.
        let pelvis = place(0.0, key(0), key(1));
        let pelvis = pelvis.with_y(pelvis.y.max(0.88 - 4.0 * progress));
        let lean = key(2);
        let own = |point: Vec3| glam::Quat::from_rotation_x(-lean) * (point - pelvis);
        let let_go = ((progress - 0.72) / 0.22).clamp(0.0, 1.0);
        Self {
            pelvis,
            lean,
            nod: -0.6 * lean,
            toes: 0.6 * (1.0 - 2.0 * progress).max(0.0),
            // The knees go sideways, since the wall is in front of them.
            splay: 1.5 * (1.0 - let_go),
            hands: mirrored(own(place(0.29, 0.08, 0.04)).lerp(vec3(0.27, -0.02, 0.14), let_go)),
            elbows: mirrored(vec3(0.7, 0.0, -1.0)),
            ankles: [own(place(0.14, forward(3), key(4))), own(place(-0.11, forward(5), key(6)))],
            ..Self::default()
        }
    }

    /// Crawls on the elbows, along a collider that lies on the ground. Its `middle` is this far from its foot.
    pub fn creep(phase: f32, middle: f32) -> Self {
        let hand = |phase: f32| {
            let (sin, cos) = (TAU * phase).sin_cos();
            vec3(0.15, 0.78 + 0.13 * sin, 0.27 - 0.04 * cos.max(0.0))
        };
        Self {
            pelvis: vec3(0.0, middle, 0.13),
            twist: 0.15 * (TAU * phase).sin(),
            arch: 0.3,
            nod: -0.5,
            toes: 1.0,
            hands: alternating(phase, hand),
            elbows: mirrored(vec3(0.6, -0.6, 0.7)),
            ankles: alternating(phase, |phase| vec3(0.13, -0.83 - 0.02 * (TAU * phase).sin(), 0.02)),
            ..Self::default()
        }
    }

    pub fn climb(phase: f32) -> Self {
        let rise = |phase: f32| 0.18 * (TAU * phase).sin();
        Self {
            pelvis: Vec3::Y * STANDING_PELVIS,
            nod: -0.25,
            hands: alternating(phase, |phase| vec3(0.22, 0.72 + rise(phase), 0.3)),
            elbows: mirrored(vec3(0.5, -1.0, 0.0)),
            ankles: alternating(phase, |phase| vec3(0.13, -0.64 - rise(phase), 0.17)),
            ..Self::default()
        }
    }
}
