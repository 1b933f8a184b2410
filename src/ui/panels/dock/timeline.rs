//! The timeline strip under the 3D view. It shows the character's states, splashes and edits over the recorded play,
//! and dragging on it rewinds.

use egui::{Align2, Color32, FontId, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::lab::MarkKind;
use crate::ui::widgets::theme;
use crate::workspace::{PlayRequest, Workspace};

const MIN_SPAN: f64 = 5.0;
const BUTTONS_WIDTH: f32 = 112.0;

pub struct TimelineStrip {
    /// The number of seconds that the strip's width shows.
    span: f64,
}

impl Default for TimelineStrip {
    fn default() -> Self {
        Self { span: 30.0 }
    }
}

impl TimelineStrip {
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width() - BUTTONS_WIDTH, 22.0), Sense::click_and_drag());
        ui.add_enabled_ui(workspace.run().is_rewound(), |ui| resume_and_replay_buttons(ui, workspace));
        let log = workspace.run().log();
        let now = workspace.playback().playhead();
        if response.hovered() {
            let zoom = f64::from(ui.input(|input| input.smooth_scroll_delta.y));
            self.span = (self.span * (-zoom / 200.0).exp()).clamp(MIN_SPAN, log.duration().max(30.0));
        }
        // While the scene's timeline has more to come, all of it shows, so that any part can be dragged to.
        let planned = workspace.run().planned_end().filter(|end| *end > log.duration());
        let span = planned.map_or(self.span, |end| end.max(self.span));
        let start = (planned.unwrap_or(log.duration()) - span).min(now).max(log.point(log.first_tick()).time);
        let x = |time: f64| rect.left() + rect.width() * ((time - start) / span) as f32;
        let time_at = |x: f32| start + span * f64::from((x - rect.left()) / rect.width());

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 3.0, theme::INSET_FILL);
        let band = rect.with_min_y(rect.top() + 9.0);
        let columns: Vec<_> = (0..(x(log.duration()).min(rect.right()) - rect.left()).ceil() as usize)
            .map(|column| rect.left() + column as f32)
            .map(|left| (left, log.point(log.tick_at(time_at(left))).state))
            .collect();
        for run in columns.chunk_by(|a, b| a.1 == b.1) {
            painter.rect_filled(
                band.with_min_x(run[0].0).with_max_x(run[run.len() - 1].0 + 1.0),
                0.0,
                theme::state_color(run[0].1),
            );
        }
        let visible = workspace.visible();
        for mark in visible.marks_from(start) {
            let at = pos2(x(mark.time), rect.top() + 4.5);
            painter.add(match mark.kind {
                MarkKind::Splash => Shape::circle_filled(at, 3.0, Color32::WHITE),
                MarkKind::Dash => Shape::rect_filled(Rect::from_center_size(at, vec2(7.0, 2.0)), 1.0, Color32::WHITE),
                MarkKind::Leap => Shape::convex_polygon(
                    vec![at + vec2(0.0, -3.5), at + vec2(3.5, 3.0), at + vec2(-3.5, 3.0)],
                    theme::GOOD,
                    Stroke::NONE,
                ),
                MarkKind::Edit => Shape::rect_filled(Rect::from_center_size(at, vec2(3.0, 7.0)), 0.0, theme::WARNING),
            });
        }
        painter.rect_filled(band.with_min_x(x(now)), 0.0, Color32::from_black_alpha(130));
        if let Some(end) = planned {
            painter.rect_filled(
                band.with_min_x(x(log.duration())).with_max_x(x(end)),
                0.0,
                theme::FAINT.gamma_multiply(0.45),
            );
        }
        painter.vline(x(now), rect.y_range(), Stroke::new(2.0_f32, Color32::WHITE));
        let is_at_right = x(now) > rect.right() - 50.0;
        let (align, offset, color) = if is_at_right {
            (Align2::RIGHT_BOTTOM, -5.0, Color32::BLACK)
        } else {
            (Align2::LEFT_BOTTOM, 5.0, Color32::WHITE)
        };
        painter.text(
            pos2(x(now) + offset, rect.bottom()),
            align,
            format!("{now:.1} s"),
            FontId::proportional(11.0),
            color,
        );

        let help = "Drag to rewind, or ahead in a saved recording, and scroll to zoom.\nBands: sand is Walk, blue is Swim, grey is Fall, violet is Climb.\nDots are splashes, triangles water jumps, and bars edits.";
        if let Some(pointer) = response.on_hover_text(help).interact_pointer_pos() {
            workspace.send(PlayRequest::Seek(time_at(pointer.x.clamp(rect.left() - 4.0, rect.right())).max(0.0)));
        }
    }
}

fn resume_and_replay_buttons(ui: &mut Ui, workspace: &Workspace) {
    if ui.button("Resume").on_hover_text("Play on from here with today's tuning. What came after is dropped.").clicked()
    {
        workspace.send(PlayRequest::Resume);
    }
    let is_replaying = ui.is_enabled() && !workspace.playback().paused;
    if ui.add(egui::Button::new("Replay").selected(is_replaying)).on_hover_text("Watch what was recorded.").clicked() {
        workspace.send(PlayRequest::Pause(is_replaying));
    }
}
