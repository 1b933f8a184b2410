//! Where a swell comes onto a chart: over its upwind borders, or off the shore where those are land.

use glam::DVec2;

use super::march::{Front, March};

/// The front at each node where the swell starts.
pub fn sources(march: &March<'_>) -> Vec<Option<Front>> {
    let (chart, heading) = (march.chart, march.vector.normalize());
    let [columns, rows] = [0, 1].map(|axis| {
        let count = chart.axes[axis].len();
        (0..count).map(move |line| if heading[axis] < 0.0 { count - 1 - line } else { line })
    });
    let nodes = || rows.clone().flat_map(|row| columns.clone().map(move |column| row * chart.axes[0].len() + column));
    let before = |node: usize, axis: usize| chart.beside(node, axis)[usize::from(heading[axis] < 0.0)];
    let crossed = || (0..2).filter(|axis| heading[*axis].abs() > 1e-9);

    // Of two upwind borders the deeper faces the sea, and the other cuts across a coast that goes on.
    let openness = |axis: usize| {
        let border = nodes().filter(|node| before(*node, axis).is_none());
        let depths: f64 = border.map(|node| f64::from(chart.depths[node])).sum();
        depths / chart.axes[1 - axis].len() as f64 + heading[axis].abs()
    };
    let seaward = crossed().max_by(|a, b| openness(*a).total_cmp(&openness(*b))).expect("a swell has a heading");

    // How much of what lies upwind of each node is land all the way to the border.
    let (mut landlocked, mut sources) = (vec![0.0; chart.depths.len()], vec![None::<Front>; chart.depths.len()]);
    for node in nodes() {
        let is_on_border = crossed().any(|axis| before(node, axis).is_none());
        let upwind =
            crossed().filter_map(|axis| before(node, axis).map(|(from, gap)| (from, heading[axis].abs() / gap)));
        let (land, all) =
            upwind.fold((0.0, 0.0), |(land, all), (from, weight)| (land + landlocked[from] * weight, all + weight));
        let share = if is_on_border { 1.0 } else { land / all };
        if !chart.is_wet(node) {
            landlocked[node] = share;
        } else if share > 0.5 {
            let fetch = if is_on_border { 100.0 * march.built_up } else { 0.0 };
            let (phase, shallowest) = (march.deep_phase(node), f64::from(chart.depths[node]));
            let along_coast = before(node, seaward).filter(|_| is_on_border).and_then(|(from, gap)| {
                Some(by_snells_law(march, seaward, (from, sources[from].as_ref()?), node, gap))
            });
            sources[node] = along_coast.or(Some(Front { phase, heading, power: 1.0, shallowest, fetch }));
        }
    }
    sources
}

/// The front at `node`, a `gap` further along `axis`, on a coast that is the same all along the other.
fn by_snells_law(march: &March<'_>, axis: usize, (from, front): (usize, &Front), node: usize, gap: f64) -> Front {
    let (deep, wavenumber) = (march.vector, march.wavenumbers[node].midpoint(march.wavenumbers[from]));
    let onward = (wavenumber * wavenumber - deep[1 - axis].powi(2)).max(deep[axis].powi(2)).sqrt();
    let mut vector: DVec2 = deep;
    vector[axis] = onward.copysign(deep[axis]);
    let heading = vector.normalize();
    Front {
        phase: front.phase + onward * gap,
        heading,
        power: deep.normalize()[axis] / heading[axis],
        shallowest: front.shallowest.min(march.chart.depths[node].into()),
        fetch: front.fetch,
    }
}
