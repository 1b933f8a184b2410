//! The Plots tab: graphs of the character's speed, immersion and so on over time. The curves of the ghosts, which
//! replay the same input with other settings, are laid over them.

use egui::{Align, Color32, Label, Layout, Rect, RichText, Stroke, Ui, UiBuilder, vec2};
use egui_plot::{GridMark, HLine, Line, LineStyle, Plot, PlotBounds, PlotUi, Polygon, log_grid_spacer};

use crate::character::CharacterSettings;
use crate::lab::Point;
use crate::property::rounded;
use crate::ui::widgets::theme;
use crate::workspace::{GhostKind, Workspace};

const LIVE_SECONDS: f64 = 8.0;

struct Quantity {
    title: &'static str,
    value_of: fn(&Point) -> f32,
    /// The range that is always shown.
    min_range: (f64, f64),
    is_shown: fn(&CharacterSettings) -> bool,
}

const QUANTITIES: [Quantity; 7] = [
    Quantity { title: "Speed (m/s)", value_of: |point| point.speed, min_range: (0.0, 4.0), is_shown: |_| true },
    Quantity {
        title: "Vertical speed (m/s)",
        value_of: |point| point.vertical_speed,
        min_range: (-1.0, 1.0),
        is_shown: |_| true,
    },
    Quantity { title: "Immersion", value_of: |point| point.immersion, min_range: (0.0, 1.0), is_shown: |_| true },
    Quantity {
        title: "Pitch (°)",
        value_of: |point| point.pitch,
        min_range: (-30.0, 30.0),
        is_shown: |it| it.swim.pitch_rate > 0.0,
    },
    Quantity {
        title: "Bank (°)",
        value_of: |point| point.bank,
        min_range: (-10.0, 10.0),
        is_shown: |it| it.swim.bank > 0.0,
    },
    Quantity {
        title: "Breath",
        value_of: |point| 1.0 - point.breath_used,
        min_range: (0.0, 1.0),
        is_shown: |it| it.moves.breath.enabled,
    },
    Quantity {
        title: "Stamina",
        value_of: |point| 1.0 - point.stamina_used,
        min_range: (0.0, 1.0),
        is_shown: |it| it.moves.stamina.enabled,
    },
];

/// Shows the plots. `prefers_live` keeps them live even while there are ghosts of an earlier swim.
pub fn show(ui: &mut Ui, workspace: &Workspace, prefers_live: &mut bool) {
    let Some(run) = workspace.visible().plotted else {
        ui.weak("Plots are hidden during a blind trial.");
        return;
    };
    let log = run.log();
    let ghosts = &workspace.lab().ghosts;
    let now = run.sim().time();
    if !ghosts.tracks.is_empty() {
        let corner = Rect::from_min_size(ui.max_rect().right_top() - vec2(150.0, 1.0), vec2(150.0, 16.0));
        let mut switch = ui.new_child(UiBuilder::new().max_rect(corner).layout(Layout::right_to_left(Align::Center)));
        switch.selectable_value(prefers_live, true, RichText::new("Now").small());
        switch.selectable_value(prefers_live, false, RichText::new("Ghosts").small());
    }
    let tracks = if *prefers_live { &[] } else { ghosts.tracks.as_slice() };
    let span = if tracks.is_empty() { ((now - LIVE_SECONDS).max(0.0), now.max(LIVE_SECONDS)) } else { ghosts.span };
    let played = log.points_between(span.0, span.1.min(now));
    let others = tracks.iter().filter(|(kind, _)| *kind != GhostKind::Recorded);
    let curves: Vec<(Color32, Vec<Point>)> = [(Color32::WHITE, played.to_vec())]
        .into_iter()
        .chain(others.map(|(kind, track)| (theme::ghost_style(kind).1, track.points().collect())))
        .collect();

    let scripted: Vec<_> = log.curves.between(span.0, span.1.min(now)).collect();
    let tuning = workspace.scene().character.clone().unwrap_or_default();
    let is_shown =
        |quantity: &&Quantity| tracks.iter().map(|(_, track)| &track.settings).chain([&tuning]).any(quantity.is_shown);
    let quantities: Vec<&Quantity> = QUANTITIES.iter().filter(is_shown).collect();
    ui.columns(quantities.len() + usize::from(!scripted.is_empty()), |columns| {
        let (for_scripts, columns) = columns.split_at_mut(columns.len() - quantities.len());
        if let [ui] = for_scripts {
            script_curves(ui, scripted, span);
        }
        for (ui, quantity) in columns.iter_mut().zip(&quantities) {
            ui.label(RichText::new(quantity.title).small());
            let values =
                || curves.iter().flat_map(|(_, points)| points).map(|point| f64::from((quantity.value_of)(point)));
            let low = values().fold(quantity.min_range.0, f64::min);
            let high = values().fold(quantity.min_range.1, f64::max);
            let range = (low - 0.08 * (high - low), high + 0.08 * (high - low));
            fixed_plot(ui, quantity.title, span, range, |plot| {
                state_bands(plot, played, range);
                if quantity.title == "Immersion"
                    && let Some(character) = &workspace.scene().character
                {
                    let swim = &character.swim;
                    for (name, depth, color) in [
                        ("Swim Depth", swim.swim_depth, theme::GOOD),
                        ("Leave Depth", swim.leave_depth, theme::WARNING),
                    ] {
                        plot.hline(HLine::new(depth).name(name).color(color).style(LineStyle::dashed_dense()));
                    }
                }
                for (color, points) in &curves {
                    let curve: Vec<[f64; 2]> =
                        points.iter().map(|point| [point.time, (quantity.value_of)(point).into()]).collect();
                    plot.line(Line::new(curve).color(*color).width(1.5_f32));
                }
            });
        }
    });
}

/// A plot of `range` over the seconds of `span`, which the pointer can read but not move.
fn fixed_plot(ui: &mut Ui, name: &str, span: (f64, f64), range: (f64, f64), contents: impl FnOnce(&mut PlotUi<'_>)) {
    // The axis has its top number centred on the edge, which would touch the title.
    ui.add_space(5.0);
    let plot = Plot::new(name)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false);
    // Steps of ten would often leave so small a plot with no number but 0.
    let plot = plot.x_grid_spacer(log_grid_spacer(2)).y_grid_spacer(log_grid_spacer(2));
    let number = |mark: GridMark, _: &_| rounded(mark.value, 4).to_string();
    let plot = plot.x_axis_formatter(number).y_axis_formatter(number);
    let plot = plot.grid_spacing(18.0..=120.0).y_axis_min_width(26.0).link_cursor("plots", [true, false]);
    plot.label_formatter(|_, point| format!("{:.2} at {:.2} s", point.y, point.x)).show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([span.0, range.0], [span.1, range.1]));
        contents(plot);
    });
}

/// Tints the plot's background by the character's state.
fn state_bands(plot: &mut PlotUi<'_>, points: &[Point], (low, high): (f64, f64)) {
    let mut from = points[0].time;
    for run in points.chunk_by(|a, b| a.state == b.state) {
        let to = run[run.len() - 1].time;
        let band = Polygon::new(vec![[from, low], [to, low], [to, high], [from, high]]);
        plot.polygon(
            band.fill_color(theme::state_color(run[0].state).gamma_multiply(0.22))
                .stroke(Stroke::NONE)
                .allow_hover(false),
        );
        from = to;
    }
}

/// The curves that scripts have plotted between two times, in one plot.
fn script_curves(ui: &mut Ui, curves: Vec<(&str, Vec<[f64; 2]>)>, span: (f64, f64)) {
    ui.horizontal(|ui| {
        for (index, (name, points)) in curves.iter().enumerate().take(4) {
            let text = format!("{name} {:.2}", points[points.len() - 1][1]);
            ui.add(Label::new(RichText::new(text).small().color(theme::pin_color(index))).truncate());
        }
    });
    let values = || curves.iter().flat_map(|(_, points)| points).map(|point| point[1]);
    let (low, high) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
    let margin = if high > low { 0.08 * (high - low) } else { 1.0 };
    fixed_plot(ui, "scripts", span, (low - margin, high + margin), |plot| {
        for (index, (name, points)) in curves.into_iter().enumerate() {
            plot.line(Line::new(points).name(name).color(theme::pin_color(index)).width(1.5_f32));
        }
    });
}
