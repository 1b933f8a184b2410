//! Fluid volumes, which are boxes and spheres of water, and exclusions, which are boxes that stay dry. Each can tell
//! where a vertical line passes through it.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{ExclusionSettings, Span, StreamType, VolumeSettings, VolumeShape};
use crate::geometry::{Aabb, Pose, at_height, box_bounds, heading_vector, pose_from};

/// The part of a vertical line that lies inside a shape.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub span: Span,
    /// The outward normal where the line leaves through the top.
    pub normal: DVec3,
}

impl Crossing {
    const WHOLE_LINE: Self = Self { span: Span { bottom: f64::NEG_INFINITY, top: f64::INFINITY }, normal: DVec3::Y };

    /// Clips the crossing to the half-space `normal · p <= reach`. `offset` is the line's point of height 0, relative
    /// to the shape.
    fn clipped_to_half_space(mut self, offset: DVec3, normal: DVec3, reach: f64) -> Option<Self> {
        let room = reach - normal.dot(offset);
        if normal.y.abs() < 1e-12 {
            return (room >= 0.0).then_some(self);
        }
        let height = room / normal.y;
        if normal.y < 0.0 {
            self.span.bottom = self.span.bottom.max(height);
        } else if height < self.span.top {
            self.span.top = height;
            self.normal = normal;
        }
        (self.span.bottom <= self.span.top).then_some(self)
    }

    fn through_box(pose: &Pose, half_extents: DVec3, place: DVec2) -> Option<Self> {
        let offset = at_height(place, 0.0) - pose.translation;
        DVec3::AXES.iter().zip(half_extents.to_array()).try_fold(Self::WHOLE_LINE, |crossing, (axis, half)| {
            let normal = pose.rotation * *axis;
            crossing.clipped_to_half_space(offset, normal, half)?.clipped_to_half_space(offset, -normal, half)
        })
    }
}

#[derive(Clone, Debug)]
pub struct Volume {
    pub id: Arc<str>,
    pub settings: Arc<VolumeSettings>,
    /// The pose of the box's centre, or the whole sphere's.
    pub pose: Pose,
    /// A sphere has its radius in all three.
    pub half_extents: DVec3,
    stream_direction: DVec3,
}

impl Volume {
    pub fn new(id: Arc<str>, settings: Arc<VolumeSettings>) -> Self {
        let mut pose = pose_from(settings.position, settings.rotation);
        let half_extents = match settings.shape {
            VolumeShape::Box => DVec3::new(settings.width, settings.depth, settings.length) * settings.scale / 2.0,
            VolumeShape::Sphere => DVec3::splat(settings.depth * settings.scale.max_element()),
        };
        if settings.shape == VolumeShape::Box && !settings.place_from_center {
            pose.translation -= pose.rotation * DVec3::Y * half_extents.y;
        }
        let stream_direction = pose.rotation * at_height(heading_vector(settings.stream_angle), 0.0);
        Self { id, settings, pose, half_extents, stream_direction }
    }

    /// Whether the volume is only the lower half of a sphere, in its own axes.
    pub fn is_bowl(&self) -> bool {
        self.settings.shape == VolumeShape::Sphere && !self.settings.place_from_center
    }

    pub fn bounds(&self) -> Aabb {
        match self.settings.shape {
            VolumeShape::Box => box_bounds(&self.pose, self.half_extents),
            VolumeShape::Sphere => Aabb::from_half_extents(self.pose.translation, self.half_extents),
        }
    }

    pub fn crossing(&self, place: DVec2) -> Option<Crossing> {
        if self.settings.shape == VolumeShape::Box {
            return Crossing::through_box(&self.pose, self.half_extents, place);
        }
        let center = self.pose.translation;
        let radius = self.half_extents.x;
        let offset = at_height(place, 0.0) - center;
        let half_chord_squared = radius * radius - offset.with_y(0.0).length_squared();
        let half_chord = (half_chord_squared >= 0.0).then(|| half_chord_squared.sqrt())?;
        let ball = Crossing {
            span: Span { bottom: center.y - half_chord, top: center.y + half_chord },
            normal: offset.with_y(half_chord) / radius,
        };
        if self.is_bowl() { ball.clipped_to_half_space(offset, self.pose.rotation * DVec3::Y, 0.0) } else { Some(ball) }
    }

    /// The world direction of a directional stream, before the sign of its strength.
    pub fn stream_direction(&self) -> DVec3 {
        self.stream_direction
    }

    /// The stream's force at `point`, in newtons for each submerged cubic metre.
    pub fn stream_force(&self, point: DVec3) -> DVec3 {
        let strength = self.settings.stream_strength;
        match self.settings.stream_type {
            StreamType::Directional => strength * self.stream_direction(),
            StreamType::Outward => strength * (point - self.settings.position).normalize_or_zero(),
            StreamType::Vortex => {
                let axis = self.pose.rotation * DVec3::Y;
                let outward = (point - self.settings.position).reject_from_normalized(axis).normalize_or_zero();
                // A vortex that turns the other way still sucks in and down.
                let suction = outward * self.settings.stream_inward + axis * self.settings.stream_down;
                strength * axis.cross(outward) - strength.abs() * suction
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exclusion {
    pub pose: Pose,
    pub half_extents: DVec3,
}

impl Exclusion {
    pub fn new(settings: &ExclusionSettings) -> Self {
        Self { pose: pose_from(settings.position, settings.rotation), half_extents: settings.size / 2.0 }
    }

    /// The exclusion in world space, when it is attached to something at `pose`.
    pub fn carried(&self, pose: &Pose) -> Self {
        Self { pose: pose * self.pose, ..*self }
    }

    pub fn bounds(&self) -> Aabb {
        box_bounds(&self.pose, self.half_extents)
    }

    pub fn crossing(&self, place: DVec2) -> Option<Span> {
        Crossing::through_box(&self.pose, self.half_extents, place).map(|crossing| crossing.span)
    }
}
