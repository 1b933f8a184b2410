//! Finds where the character or a floating prop cuts the water's surface, so that wakes and spray can start there.

use glam::{DVec2, DVec3};

use crate::geometry::horizontal;
use crate::render::{Figure, Prop};
use crate::sorting::sort_by_number;
use crate::water::{Mode, Query, Sample, Water};

/// Something that cuts the surface.
pub struct SurfaceContact {
    /// The point on the surface.
    pub position: DVec3,
    pub radius: f64,
    /// The vector from the middle to one end of a long object, less its radius.
    pub reach: DVec2,
    /// The velocity relative to the water.
    pub velocity: DVec3,
    pub current: DVec3,
}

impl SurfaceContact {
    /// Returns `None` unless the surface lies within `half_height` of `center`.
    fn at(sample: &Sample, center: DVec3, half_height: f64, radius: f64, velocity: DVec3) -> Option<Self> {
        let is_cut = sample.water.is_some() && (sample.height - center.y).abs() < half_height;
        is_cut.then(|| Self {
            position: center.with_y(sample.height),
            radius,
            reach: DVec2::ZERO,
            velocity: velocity - sample.velocity,
            current: sample.flow,
        })
    }

    pub fn of_figure(figure: &Figure, water: &Water) -> Option<Self> {
        let half = figure.height / 2.0;
        let center = figure.feet + DVec3::Y * half;
        Self::at(&water.sample_without_depth(center, Mode::Default), center, half, 0.3 * half, figure.velocity)
    }

    pub fn of_prop(prop: &Prop, water: &Water) -> Option<Self> {
        let own = prop.bounds;
        let upright = prop.bounds.transform_by(&prop.pose);
        let mut axes = DVec3::AXES.map(|axis| horizontal(prop.pose.rotation * (axis * own.half_extents())));
        sort_by_number(&mut axes, |it| -it.length());
        let radius = axes[1].length();
        let query = Query { through_hulls: !prop.air.is_empty(), ..Query::default() };
        let contact = Self::at(
            &water.sample_without_depth(upright.center(), query),
            upright.center(),
            upright.half_extents().y,
            radius.min(3.0),
            prop.velocity,
        )?;
        Some(Self { reach: axes[0] - axes[0].clamp_length_max(radius), ..contact })
    }
}
