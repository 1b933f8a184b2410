//! The built-in figure's procedural poses in the water, in the axes of `stance.rs`.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec3, vec3};

use super::stance::{Stance, alternating, loop_through, mirrored};

/// Where a swimming body lies, and how far it leans from the collider's axis.
#[derive(Clone, Copy)]
pub struct Attitude {
    pelvis: Vec3,
    lean: f32,
}

impl Attitude {
    /// Along the collider, whose `middle` is this far from its foot.
    pub fn along_collider(middle: f32) -> Self {
        Self { pelvis: Vec3::Y * middle, lean: 0.0 }
    }

    /// Across an upright collider at this `height`, and pointing up by `pitch` radians.
    pub fn pitched(height: f32, pitch: f32) -> Self {
        Self { pelvis: vec3(0.0, height - 0.2 * pitch.sin(), -0.35 * pitch.cos()), lean: FRAC_PI_2 - pitch }
    }

    /// Across an upright collider, along a `surface` that is this far above the feet.
    pub fn afloat(surface: f32) -> Self {
        Self { pelvis: vec3(0.0, surface - 0.08, -0.4), lean: FRAC_PI_2 - 0.14 }
    }

    /// Across an upright collider, with only the head above a `surface` that is this far above the feet.
    pub fn sagging(surface: f32) -> Self {
        Self { pelvis: vec3(0.0, surface - 0.45, -0.25), lean: 0.75 }
    }

    fn stance(self) -> Stance {
        Stance { pelvis: self.pelvis, lean: self.lean, toes: 1.0, ..Stance::default() }
    }
}

/// Treading water: upright, sculling with the hands and pedalling with the feet.
pub fn tread(phase: f32) -> Stance {
    let (sin, cos) = (TAU * phase).sin_cos();
    let foot = |phase: f32| {
        let (sin, cos) = (TAU * phase).sin_cos();
        vec3(0.2 + 0.05 * sin, -0.66 + 0.12 * cos, 0.02 + 0.16 * sin)
    };
    Stance {
        pelvis: vec3(0.0, 0.88 + 0.012 * cos, -0.05),
        lean: 0.18,
        nod: -0.18,
        toes: 0.6,
        hands: mirrored(vec3(0.48 + 0.15 * sin, 0.27 + 0.03 * cos, 0.27 - 0.12 * sin)),
        elbows: mirrored(vec3(0.5, -0.6, -0.7)),
        ankles: alternating(phase, foot),
        ..Stance::default()
    }
}

/// Front crawl.
pub fn crawl(phase: f32, attitude: Attitude) -> Stance {
    const HAND: [[f32; 3]; 6] = [
        [0.16, 1.05, 0.06],
        [0.18, 0.86, 0.36],
        [0.14, 0.42, 0.44],
        [0.27, -0.02, 0.08],
        [0.45, 0.3, -0.22],
        [0.34, 0.82, -0.2],
    ];
    let elbow = |phase: f32| vec3(1.0, 0.0, -0.6 + 0.9 * (TAU * phase).sin());
    let kick = |phase: f32| (3.0 * TAU * phase).sin();
    Stance {
        twist: -0.5 * (TAU * (phase - 0.04)).sin(),
        nod: -0.55,
        hands: alternating(phase, |phase| loop_through(&HAND, phase)),
        elbows: alternating(phase, elbow),
        ankles: alternating(phase, |phase| vec3(0.09, -0.83, 0.15 * kick(phase) - 0.06)),
        ..attitude.stance()
    }
}

/// Breaststroke arms and a flutter kick, under water. From behind, a full `arch` of 1 shows the shoulders and the head
/// over the legs, and the arms are out to the sides for most of the stroke.
pub fn stroke(phase: f32, attitude: Attitude, arch: f32) -> Stance {
    const HAND: [[f32; 3]; 6] = [
        [0.2, 0.98, 0.24],
        [0.55, 0.88, 0.16],
        [0.75, 0.52, 0.12],
        [0.62, 0.16, 0.16],
        [0.32, 0.42, 0.28],
        [0.17, 0.78, 0.3],
    ];
    let pull = (TAU * (phase - 0.15)).sin();
    let ankle = |phase: f32| {
        let (sin, cos) = (2.0 * TAU * phase).sin_cos();
        vec3(0.14, -0.84 + 0.025 * cos.max(0.0), 0.02 + 0.15 * sin)
    };
    Stance {
        lean: attitude.lean - 0.2 * arch,
        arch: (0.3 + 0.08 * pull) * arch,
        nod: -0.45,
        hands: mirrored(loop_through(&HAND, phase)),
        elbows: mirrored(vec3(1.0, -0.2, -0.5)),
        ankles: [ankle(phase), ankle(phase + 0.25) * vec3(-1.0, 1.0, 1.0)],
        ..attitude.stance()
    }
}

/// A streamline: arms locked ahead and legs together, in a dolphin kick this `strong`.
pub fn streamline(phase: f32, attitude: Attitude, strong: f32) -> Stance {
    let wave = (TAU * phase).sin() * strong;
    let lagging = (TAU * phase - 1.3).sin() * strong;
    Stance {
        lean: attitude.lean + 0.1 * wave,
        arch: 0.12,
        nod: -0.1,
        hands: mirrored(vec3(0.02, 1.1, 0.02 - 0.06 * wave)),
        elbows: mirrored(vec3(1.0, 0.0, -0.2)),
        ankles: mirrored(vec3(0.045, -0.86 + 0.07 * lagging.abs(), 0.3 * lagging - 0.1)),
        ..attitude.stance()
    }
}

/// A duck dive's pike: head down and bent at the hips, with the legs coming up behind.
pub fn pike(attitude: Attitude) -> Stance {
    Stance {
        nod: 0.15,
        hands: mirrored(vec3(0.1, 1.05, 0.15)),
        elbows: mirrored(vec3(1.0, 0.0, -0.2)),
        ankles: mirrored(vec3(0.06, -0.76, 0.38)),
        ..attitude.stance()
    }
}

/// A spent swimmer's dog paddle: legs trailing low, and the chin up.
pub fn paddle(phase: f32, attitude: Attitude) -> Stance {
    let paw = |phase: f32| vec3(0.17, 0.6, 0.3) + vec3(0.0, (TAU * phase).cos(), (TAU * phase).sin()) * 0.13;
    Stance {
        pelvis: attitude.pelvis,
        lean: attitude.lean,
        nod: -0.75,
        hands: alternating((2.0 * phase).fract(), paw),
        elbows: mirrored(vec3(0.4, -1.0, 0.0)),
        ..tread(phase)
    }
}

/// Out of air: one hand at the throat, and the other clawing ahead.
pub fn choking(phase: f32, swimming: Stance) -> Stance {
    let (sin, cos) = (2.0 * TAU * phase).sin_cos();
    Stance {
        nod: -0.7,
        hands: [vec3(0.03, 0.56, 0.13), vec3(-0.25, 0.88 + 0.16 * cos, 0.2 + 0.16 * sin)],
        elbows: mirrored(vec3(1.0, -0.6, 0.2)),
        ankles: tread((3.0 * phase).fract()).ankles,
        ..swimming
    }
}
