//! Working out how each river meets the one that it `joins`: as its last segment, or as a tributary.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::band::{Joints, River};
use super::section::End;
use crate::geometry::{at_height, horizontal, open_tangents};
use crate::property::Objects;
use crate::water::{BodyKind, BodySettings, RiverPoint};

/// A main river's own mouth is followed through this many more rivers, which ends a ring of tributaries.
const MAX_CHAIN: usize = 3;

/// The joints of every river that is enabled, by its id.
pub fn joints_of_rivers(bodies: &Objects<BodySettings>) -> BTreeMap<Arc<str>, Joints> {
    let mut all = BTreeMap::new();
    for (id, river) in bodies.iter().filter(|(_, body)| body.enabled && body.kind == BodyKind::River) {
        all.insert(id.clone(), outlet_of(river, bodies, MAX_CHAIN));
    }
    for (id, river) in bodies.iter() {
        if let Some(own) = all.get(id).filter(|own| own.end.is_some() && own.main.is_none()) {
            let is_calm = own.calm_mouth;
            let next = all.get_mut(river.joins.as_str()).expect("a river with an end joins one that is enabled");
            next.fed = true;
            next.calm_source |= is_calm;
        }
    }
    all
}

fn downstream<'a>(river: &BodySettings, bodies: &'a Objects<BodySettings>) -> Option<&'a BodySettings> {
    bodies.find(river.downstream()?).map(AsRef::as_ref).filter(|next| next.enabled)
}

/// The joints at a river's mouth.
fn outlet_of(river: &BodySettings, bodies: &Objects<BodySettings>, chain: usize) -> Joints {
    let (Some(next), Some(last)) = (downstream(river, bodies), river.points.last()) else { return Joints::default() };
    let source = &next.points[0];
    let [width, depth, _] = next.channel(source);
    if let Some((point, main)) = tributary_mouth(last, next, bodies, chain) {
        let end = Some(End { point, direction: None });
        return Joints { end, main: Some(Arc::new(main)), ..Joints::default() };
    }
    let point = RiverPoint { position: source.position, width: Some(width), depth: Some(depth), speed: last.speed };
    let has_same_waves =
        river.waves == next.waves && river.shore_fade == next.shore_fade && river.mouth_fade_length == 0.0;
    let end = Some(End { point, direction: Some(direction_at_source(next, bodies)) });
    Joints { end, calm_mouth: !has_same_waves, ..Joints::default() }
}

/// Where a river whose last point is `last` enters the side of `next`, and that river. `None` if it ends at the source
/// of `next`, or nowhere near it.
fn tributary_mouth(
    last: &RiverPoint,
    next: &BodySettings,
    bodies: &Objects<BodySettings>,
    chain: usize,
) -> Option<(RiverPoint, River)> {
    let place = horizontal(last.position);
    let [source_width, ..] = next.channel(&next.points[0]);
    if place.distance(horizontal(next.points[0].position)) <= source_width / 2.0 {
        return None;
    }
    let main = River::new(next, if chain > 0 { outlet_of(next, bodies, chain - 1) } else { Joints::default() });
    let section = main.section_at(place).unwrap_or_else(|| main.section_nearest(place));
    let center = horizontal(section.center);
    let off_center = place.distance(center) / section.half_width;
    let is_at_source = section.distance == 0.0 || (section.distance < source_width / 2.0 && off_center > 1.0);
    // Up to a river's width from its bank, the point was meant to reach it.
    if off_center > 3.0 || is_at_source {
        return None;
    }
    let mouth = if off_center > 1.0 { center.lerp(place, 0.5 / off_center) } else { place };
    Some((RiverPoint { position: at_height(mouth, section.center.y), ..last.clone() }, main))
}

fn direction_at_source(river: &BodySettings, bodies: &Objects<BodySettings>) -> DVec2 {
    let mut course: Vec<DVec2> = river.points.iter().take(3).map(|point| horizontal(point.position)).collect();
    // Only a short river's last point bends its source.
    if river.points.len() <= 3
        && let Some(next) = downstream(river, bodies)
    {
        let last = &river.points[river.points.len() - 1];
        let mouth = tributary_mouth(last, next, bodies, 0);
        course[river.points.len() - 1] = horizontal(mouth.map_or(next.points[0].position, |(mouth, _)| mouth.position));
    }
    course.dedup();
    if course.len() > 1 { open_tangents(&course)[0] } else { DVec2::Y }
}
