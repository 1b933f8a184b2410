//! Works out how each river meets the one that its `joins` setting names: end to end, as the segment before it, or from
//! the side, as a tributary. The result is each river's `Joints`.

use std::collections::BTreeMap;
use std::iter::successors;
use std::sync::Arc;

use super::band::River;
use super::confluence::{Confluence, LEVELLING_LENGTH, Receiver};
use super::joints::{Joints, Neighbour, Outlet};
use super::section::{End, build_sections};
use crate::geometry::{at_height, horizontal};
use crate::property::Objects;
use crate::water::{BodyKind, BodySettings, RiverPoint};

/// An end within this many of a river's widths of its bank was meant to reach that bank.
const MAX_GAP_IN_WIDTHS: f64 = 1.0;
/// An end was also meant to reach the bank if its gap is less than this share of its distance from the source.
const MAX_GAP_TO_SOURCE_RATIO: f64 = 0.5;
/// An end that stops short is moved to this part of the way from the main river's middle to its bank.
const MOUTH_OFFSET: f64 = 0.5;
/// A river is levelled with at most this many others that end beside it, which bounds the cost of a query.
const MAX_SIBLINGS: usize = 3;

/// A river with the shape that its joints give it.
#[derive(Clone)]
struct FittedRiver<'a> {
    id: &'a str,
    settings: &'a BodySettings,
    river: Arc<River>,
    confluence: Option<Arc<Confluence>>,
}

/// A river that joins another, before it is levelled.
struct Inflow<'a> {
    id: &'a str,
    settings: &'a BodySettings,
    outlet: Outlet,
    river: River,
}

/// The joints of every river that is enabled, by its id.
pub fn joints_of_rivers(bodies: &Objects<BodySettings>) -> BTreeMap<Arc<str>, Joints> {
    let mut joints_by_id = BTreeMap::new();
    let mut inflows_by_main = BTreeMap::<&str, Vec<(&str, &BodySettings)>>::new();
    for (id, river) in bodies.iter().filter(|(_, body)| is_enabled_river(body)) {
        joints_by_id.insert(id.clone(), Joints::default());
        if downstream(river, bodies).is_some() {
            inflows_by_main.entry(&river.joins).or_default().push((id, river));
        }
    }
    // A river is fitted to one that has its final shape, so the work goes upstream.
    let mut groups: Vec<_> = inflows_by_main.into_iter().collect();
    groups.sort_by_cached_key(|(_, inflows)| {
        successors(Some(inflows[0].1), |river| downstream(river, bodies)).take(joints_by_id.len() + 1).count()
    });
    let mut fitted = BTreeMap::<&str, FittedRiver<'_>>::new();
    for (id, inflows) in groups {
        let main = fitted.get(id).cloned().unwrap_or_else(|| unlevelled(id, bodies));
        for inflow in join_all(&main, &inflows, &mut joints_by_id) {
            fitted.insert(inflow.id, inflow);
        }
    }
    joints_by_id
}

fn is_enabled_river(body: &BodySettings) -> bool {
    body.enabled && body.kind == BodyKind::River
}

fn downstream<'a>(river: &BodySettings, bodies: &'a Objects<BodySettings>) -> Option<&'a BodySettings> {
    bodies.find(river.downstream()?).map(AsRef::as_ref).filter(|next| is_enabled_river(next))
}

/// Fits a river that needs no levelling: one that joins none, or the first of a ring of rivers.
fn unlevelled<'a>(id: &'a str, bodies: &'a Objects<BodySettings>) -> FittedRiver<'a> {
    let settings: &BodySettings = bodies.find(id).expect("another river joins it");
    let outlet = match downstream(settings, bodies) {
        Some(next) => outlet_of(settings, next, &River::new(build_sections(next, None))),
        None => Outlet::Open,
    };
    FittedRiver { id, settings, river: Arc::new(River::new(build_sections(settings, outlet.end()))), confluence: None }
}

/// Fits the rivers that join `main` to it and to each other, and writes their joints into `joints_by_id`.
fn join_all<'a>(
    main: &FittedRiver<'a>,
    rivers: &[(&'a str, &'a BodySettings)],
    joints_by_id: &mut BTreeMap<Arc<str>, Joints>,
) -> Vec<FittedRiver<'a>> {
    let mut inflows = Vec::new();
    for &(id, settings) in rivers {
        let outlet = outlet_of(settings, main.settings, &main.river);
        inflows.push(Inflow { id, settings, river: River::new(build_sections(settings, outlet.end())), outlet });
    }
    // Where two overlap, the later gives way: a tributary to a segment, and a higher river to a lower.
    let is_tributary = |inflow: &Inflow<'_>| matches!(inflow.outlet, Outlet::Tributary(_));
    let height =
        |Inflow { river, .. }: &Inflow<'_>| river.section_along(river.mouth().distance - LEVELLING_LENGTH).center.y;
    inflows.sort_by(|a, b| is_tributary(a).cmp(&is_tributary(b)).then(height(a).total_cmp(&height(b))));

    let segments = || inflows.iter().filter(|inflow| !is_tributary(inflow));
    let is_calm = segments().any(|segment| !waves_continue_into(segment.settings, main.settings));
    let main_joints = joints_of(joints_by_id, main.id);
    main_joints.has_upstream_segment = segments().next().is_some();
    main_joints.calm_source = is_calm;

    let mut fitted: Vec<FittedRiver<'a>> = Vec::new();
    for inflow in &inflows {
        let mut others = if is_tributary(inflow) { vec![main] } else { Vec::new() };
        others.extend(fitted.iter().filter(|other| mouths_overlap(&other.river, &inflow.river)).take(MAX_SIBLINGS));
        let joints = joints_of(joints_by_id, inflow.id);
        joints.outlet = inflow.outlet.clone();
        joints.calm_mouth = is_calm && !is_tributary(inflow);
        if !others.is_empty() {
            let receivers = others.iter().map(|other| Receiver::new(other.river.clone(), other.confluence.clone()));
            joints.confluence = Some(Arc::new(Confluence::new(inflow.river.sections(), receivers.collect())));
        }
        let river = Arc::new(joints.river(inflow.settings));
        let own =
            FittedRiver { id: inflow.id, settings: inflow.settings, river, confluence: joints.confluence.clone() };
        for other in others {
            let has_same_waves = waves_match_at_mouth(&own, other);
            let receiver = Neighbour { river: other.river.clone(), is_inflow: false, has_same_waves };
            joints_of(joints_by_id, own.id).neighbours.push(receiver);
            let inflow = Neighbour { river: own.river.clone(), is_inflow: true, has_same_waves };
            joints_of(joints_by_id, other.id).neighbours.push(inflow);
        }
        fitted.push(own);
    }
    fitted
}

fn joints_of<'a>(joints_by_id: &'a mut BTreeMap<Arc<str>, Joints>, id: &str) -> &'a mut Joints {
    joints_by_id.get_mut(id).expect("every enabled river has joints")
}

/// Whether two mouths are near enough for the rivers to overlap.
fn mouths_overlap(a: &River, b: &River) -> bool {
    let a = a.mouth();
    let b = b.mouth();
    horizontal(a.center).distance(horizontal(b.center)) < 2.0 * (a.half_width + b.half_width)
}

fn waves_continue_into(river: &BodySettings, next: &BodySettings) -> bool {
    river.waves == next.waves && river.shore_fade == next.shore_fade && river.mouth_fade_length == 0.0
}

/// Whether the two rivers have the same waves at the mouth. Shallow water lowers waves, so the depths count too.
fn waves_match_at_mouth(own: &FittedRiver<'_>, other: &FittedRiver<'_>) -> bool {
    if own.settings.waves.is_empty() && other.settings.waves.is_empty() {
        return true;
    }
    let mouth = own.river.mouth();
    let other_depth = other.river.section_nearest(horizontal(mouth.center)).depth;
    let fade = own.settings.shore_fade;
    waves_continue_into(own.settings, other.settings)
        && other.settings.mouth_fade_length == 0.0
        && (mouth.depth.min(fade) - other_depth.min(fade)).abs() < 1e-6
}

/// How `river` ends in `next`, whose shape is `main`.
fn outlet_of(river: &BodySettings, next: &BodySettings, main: &River) -> Outlet {
    let Some(last) = river.points.last() else { return Outlet::Open };
    if let Some(point) = tributary_mouth(last, main) {
        return Outlet::Tributary(End { point, direction: None });
    }
    let source = &next.points[0];
    let [width, depth, _] = next.channel(source);
    let point = RiverPoint { width: Some(width), depth: Some(depth), speed: last.speed, ..source.clone() };
    Outlet::Segment(End { point, direction: Some(main.sections()[0].tangent) })
}

/// Where a river whose last point is `last` enters the side of `main`. `None` if it was meant for the source.
fn tributary_mouth(last: &RiverPoint, main: &River) -> Option<RiverPoint> {
    let place = horizontal(last.position);
    let source = &main.sections()[0];
    let to_source = place.distance(horizontal(source.center));
    if to_source <= source.half_width {
        return None;
    }
    let mut mouth = place;
    let inside = main.section_at(place);
    let section = inside.unwrap_or_else(|| main.section_nearest(place));
    if inside.is_none() {
        let center = horizontal(section.center);
        let gap = place.distance(center) - section.half_width;
        let max_gap = (MAX_GAP_IN_WIDTHS * 2.0 * section.half_width).max(MAX_GAP_TO_SOURCE_RATIO * to_source);
        if section.distance < source.half_width || gap > max_gap {
            return None;
        }
        let max_aside = MOUTH_OFFSET * section.half_width;
        mouth = center + section.tangent.perp() * section.aside(place).clamp(-max_aside, max_aside);
    }
    let position = at_height(mouth, section.center.y);
    Some(RiverPoint { position, carve_level: Some(section.carve_level()), ..last.clone() })
}
