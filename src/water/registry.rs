//! `Registry` is the spatial index of all bodies of water, fluid volumes and exclusions (dry zones). `Water` adds the
//! time and the ground to it, and is what the rest of the program queries.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use smallvec::SmallVec;

use super::{Depths, Exclusion, Mouth, SplashSettings, Volume, WaterBody, Wave};
use crate::geometry::{Aabb, horizontal};

/// An index into one of the registry's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Member {
    Body(usize),
    Volume(usize),
    Exclusion(usize),
}

type Index<T> = RTree<GeomWithData<Rectangle<[f64; 2]>, T>>;

fn build_index<T>(entries: impl Iterator<Item = ((DVec2, DVec2), T)>) -> Index<T> {
    let entry = |((low, high), data): ((DVec2, DVec2), T)| {
        GeomWithData::new(Rectangle::from_corners(low.into(), high.into()), data)
    };
    RTree::bulk_load(entries.map(entry).collect())
}

#[derive(Default)]
pub struct Registry {
    /// The bodies and the volumes are sorted by id, so that an index breaks a tie as the id would.
    pub bodies: Vec<Arc<WaterBody>>,
    pub volumes: Vec<Arc<Volume>>,
    pub exclusions: Vec<Arc<Exclusion>>,
    /// The bodies that bake something from the ground.
    pub with_fields: Vec<Arc<WaterBody>>,
    bounded: Index<Member>,
    unbounded: Vec<Member>,
    mouths: Index<Mouth>,
}

impl Registry {
    pub fn new(
        mut bodies: Vec<Arc<WaterBody>>,
        mut volumes: Vec<Arc<Volume>>,
        exclusions: Vec<Arc<Exclusion>>,
    ) -> Self {
        bodies.sort_by_cached_key(|it| it.id.clone());
        volumes.sort_by_cached_key(|it| it.id.clone());
        let flat = |bounds: Aabb| (horizontal(bounds.mins), horizontal(bounds.maxs));
        let body_bounds = || bodies.iter().enumerate().map(|(i, body)| (body.footprint.bounds(), Member::Body(i)));
        let bounded = body_bounds()
            .filter_map(|(bounds, member)| Some((bounds?, member)))
            .chain(volumes.iter().enumerate().map(|(i, volume)| (flat(volume.bounds()), Member::Volume(i))))
            .chain(
                exclusions.iter().enumerate().map(|(i, exclusion)| (flat(exclusion.bounds()), Member::Exclusion(i))),
            );
        let mouths = bodies.iter().filter_map(|body| body.mouth());
        Self {
            bounded: build_index(bounded),
            unbounded: body_bounds().filter(|(bounds, _)| bounds.is_none()).map(|(_, member)| member).collect(),
            mouths: build_index(
                mouths.map(|mouth| ((mouth.center - mouth.radius, mouth.center + mouth.radius), mouth)),
            ),
            with_fields: bodies.iter().filter(|body| !body.fields.is_empty()).cloned().collect(),
            bodies,
            volumes,
            exclusions,
        }
    }

    /// The members whose bounds overlap the rectangle from `low` to `high`, in order of kind and id.
    pub fn members_in(&self, low: DVec2, high: DVec2) -> SmallVec<[Member; 8]> {
        let mut members: SmallVec<[Member; 8]> = SmallVec::new();
        for member in &self.unbounded {
            members.push(*member);
        }
        if self.bounded.size() == 0 {
            return members;
        }
        let _ =
            self.bounded.locate_in_envelope_intersecting_int(&AABB::from_corners(low.into(), high.into()), |entry| {
                members.push(entry.data);
                ControlFlow::<()>::Continue(())
            });
        members.sort_unstable();
        members
    }

    pub fn bodies_in(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = &Arc<WaterBody>> {
        self.members_in(low, high).into_iter().filter_map(|member| match member {
            Member::Body(index) => Some(&self.bodies[index]),
            _ => None,
        })
    }

    /// Whether any river's mouth damps the waves around it.
    pub fn has_mouths(&self) -> bool {
        self.mouths.size() > 0
    }

    pub fn mouths_over(&self, place: DVec2) -> impl Iterator<Item = &Mouth> {
        self.mouths.locate_in_envelope_intersecting(&AABB::from_point(place.into())).map(|entry| &entry.data)
    }

    pub fn body(&self, id: &str) -> Option<&Arc<WaterBody>> {
        self.bodies.binary_search_by(|body| (*body.id).cmp(id)).ok().map(|index| &self.bodies[index])
    }

    /// The splash settings of the body or volume that a sample or an event names.
    pub fn splash_of(&self, id: &str) -> Option<&SplashSettings> {
        self.body(id).map(|body| &body.settings.splash).or_else(|| Some(&self.volume(id)?.settings.splash))
    }

    pub fn volume(&self, id: &str) -> Option<&Arc<Volume>> {
        self.volumes.binary_search_by(|volume| (*volume.id).cmp(id)).ok().map(|index| &self.volumes[index])
    }
}

/// All the water at one instant. It is cheap to clone, so a recording can keep one for each tick.
#[derive(Clone, Default)]
pub struct Water {
    pub registry: Arc<Registry>,
    pub depths: Depths,
    /// The air in hollow hulls, as exclusions. They move, so they have an index of their own.
    pub hull_air: Option<Arc<Registry>>,
    /// The water clock's time, in seconds.
    pub time: f64,
    /// Whether the clock is running. Waves have no velocity while it is pinned.
    pub running: bool,
    /// The seconds since the run began, for warm-up and for fading between seas.
    pub elapsed: f64,
}

impl Water {
    /// The waves of `body` now, with those of any edit that is still fading in.
    pub fn waves<'a>(&self, body: &'a WaterBody) -> Cow<'a, [Wave]> {
        body.sea.waves(self.elapsed)
    }

    /// The air of the hulls whose bounds overlap the rectangle from `low` to `high`.
    pub fn hull_air_in(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = &Exclusion> {
        self.hull_air.iter().flat_map(move |air| {
            air.members_in(low, high).into_iter().filter_map(|member| match member {
                Member::Exclusion(index) => Some(&*air.exclusions[index]),
                _ => None,
            })
        })
    }

    /// Whether every requested field is ready.
    pub fn is_baked(&self) -> bool {
        self.registry.with_fields.iter().all(|body| body.fields.is_baked())
    }

    pub fn bake(&self) {
        for body in &self.registry.with_fields {
            body.fields.bake();
        }
    }

    /// Whether `body` counts as water yet. An ocean does not for its first `warm_up` seconds.
    pub fn has_warmed_up(&self, body: &WaterBody) -> bool {
        !body.is_ocean() || self.elapsed + 1e-9 >= body.settings.warm_up
    }
}
