//! Finds the grid nodes where an ocean wave (a swell) starts, before it is propagated across a map of water depths: the
//! map's upwind borders, or the water just off the shore where those borders are land.

use glam::DVec2;

use super::march::{FastMarch, Wavefront};

/// The front at each node where the swell starts.
pub fn sources(march: &FastMarch<'_>) -> Vec<Option<Wavefront>> {
    let depth_map = march.depth_map;
    let heading = march.deep_wave_vector.normalize();
    let [columns, rows] = [0, 1].map(|axis| {
        let count = depth_map.axes[axis].len();
        (0..count).map(move |line| if heading[axis] < 0.0 { count - 1 - line } else { line })
    });
    let nodes =
        || rows.clone().flat_map(|row| columns.clone().map(move |column| row * depth_map.axes[0].len() + column));
    let upwind_neighbour =
        |node: usize, axis: usize| depth_map.neighbours_along(node, axis)[usize::from(heading[axis] < 0.0)];
    let travelled_axes = || (0..2).filter(|axis| heading[*axis].abs() > 1e-9);

    // Of two upwind borders the deeper faces the sea, and the other cuts across a coast that goes on.
    let openness = |axis: usize| {
        let border = nodes().filter(|node| upwind_neighbour(*node, axis).is_none());
        let depths: f64 = border.map(|node| f64::from(depth_map.depths[node])).sum();
        depths / depth_map.axes[1 - axis].len() as f64 + heading[axis].abs()
    };
    let seaward_axis =
        travelled_axes().max_by(|a, b| openness(*a).total_cmp(&openness(*b))).expect("a swell has a heading");

    // How much of what lies upwind of each node is land all the way to the border.
    let mut landlocked = vec![0.0; depth_map.depths.len()];
    let mut sources = vec![None::<Wavefront>; depth_map.depths.len()];
    for node in nodes() {
        let is_on_border = travelled_axes().any(|axis| upwind_neighbour(node, axis).is_none());
        let upwind = travelled_axes()
            .filter_map(|axis| upwind_neighbour(node, axis).map(|(from, gap)| (from, heading[axis].abs() / gap)));
        let (land, all) =
            upwind.fold((0.0, 0.0), |(land, all), (from, weight)| (land + landlocked[from] * weight, all + weight));
        let share = if is_on_border { 1.0 } else { land / all };
        if !depth_map.is_wet(node) {
            landlocked[node] = share;
        } else if share > 0.5 {
            let fetch = if is_on_border { 100.0 * march.full_fetch } else { 0.0 };
            let phase = march.deep_phase(node);
            let shallowest = f64::from(depth_map.depths[node]);
            let mut front = Wavefront { phase, heading, power: 1.0, shallowest, fetch };
            if is_on_border
                && let Some((from, gap)) = upwind_neighbour(node, seaward_axis)
                && let Some(previous) = &sources[from]
            {
                front = by_snells_law(march, seaward_axis, (from, previous), node, gap);
            }
            sources[node] = Some(front);
        }
    }
    sources
}

/// The front at `node`, a `gap` further along `axis`, on a coast that is the same all along the other axis.
fn by_snells_law(
    march: &FastMarch<'_>,
    axis: usize,
    (from, front): (usize, &Wavefront),
    node: usize,
    gap: f64,
) -> Wavefront {
    let deep = march.deep_wave_vector;
    let wavenumber = march.wavenumbers[node].midpoint(march.wavenumbers[from]);
    let onward = (wavenumber * wavenumber - deep[1 - axis].powi(2)).max(deep[axis].powi(2)).sqrt();
    let mut vector: DVec2 = deep;
    vector[axis] = onward.copysign(deep[axis]);
    let heading = vector.normalize();
    Wavefront {
        phase: front.phase + onward * gap,
        heading,
        power: deep.normalize()[axis] / heading[axis],
        shallowest: front.shallowest.min(march.depth_map.depths[node].into()),
        fetch: front.fetch,
    }
}
