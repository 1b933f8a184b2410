//! A figure reduced to what collides: stiff segments that hang on each other, and balls that fill them.

use glam::{Quat, Vec3};

/// A stiff part of the figure.
pub struct Segment {
    /// The segment that it hangs on, which comes before it.
    pub parent: usize,
    pub pivot: Vec3,
}

/// A ball that must stay out of solids.
pub struct Probe {
    pub segment: usize,
    pub center: Vec3,
    pub radius: f32,
}

/// The figure as its animation poses it, in metres from its feet. Segment 0 is the trunk.
pub struct Armature {
    pub segments: Vec<Segment>,
    pub probes: Vec<Probe>,
}

impl Armature {
    /// Gives the trunk a stiff tail from `hips` to `shins`, so that a lying body tilts before it folds up.
    pub fn add_tail(&mut self, hips: Vec3, shins: Vec3, radius: f32) {
        for share in [0.25, 0.5, 0.75, 1.0] {
            self.probes.push(Probe { segment: 0, center: hips.lerp(shins, share), radius });
        }
    }

    /// The limb that a `segment` is part of, named by its segment that hangs on the trunk. The trunk is limb 0.
    pub fn limb_of(&self, mut segment: usize) -> usize {
        while self.segments[segment].parent != 0 {
            segment = self.segments[segment].parent;
        }
        segment
    }

    /// For each segment, the index of its ball that is furthest from its pivot.
    pub fn tips(&self) -> Vec<Option<usize>> {
        let mut tips = vec![None; self.segments.len()];
        let reach = |index: usize| self.probes[index].center.distance(self.segments[self.probes[index].segment].pivot);
        for (index, probe) in self.probes.iter().enumerate() {
            if tips[probe.segment].is_none_or(|tip| reach(index) > reach(tip)) {
                tips[probe.segment] = Some(index);
            }
        }
        tips
    }
}

/// How the correction moves a segment: it turns about its pivot, and that pivot goes to another place.
#[derive(Clone, Copy)]
pub struct Displacement {
    pub turn: Quat,
    pub from: Vec3,
    pub to: Vec3,
}

impl Displacement {
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.to + self.turn * (point - self.from)
    }
}
