//! The whole interface that a playtester sees: a HUD while they swim, and between rounds one page at a time of
//! instructions or questions.

mod form;
mod pages;

use egui::{Align2, Area, Context, FontId, Id, Margin, Rect, RichText, ScrollArea, TextStyle, vec2};

use self::form::Cursor;
use self::pages::{Pages, swim_name};
use super::input::actions::{Action, Bindable, Flight, player_input};
use super::viewport::hud;
use super::viewport::screen::frame_of;
use super::widgets::{cards, theme};
use crate::platform::{Devices, Press};
use crate::render::{FollowCamera, Frame};
use crate::workspace::{FrameEvents, PlayerInput, PlaytestRun, PlaytestStage, Preferences, TesterRequest};

/// A page ignores buttons for this many seconds after a round ends, since the tester may still be pressing them.
const GRACE_SECONDS: f64 = 0.7;

pub struct TesterInterface {
    pub has_quit: bool,
    /// Why the picture is not as it should be.
    pub picture_notice: Option<String>,
    /// Why there is no sound.
    pub sound_notice: Option<String>,
    preferences: Preferences,
    pages: Pages,
    cursor: Cursor,
    follow: FollowCamera,
    /// The seconds for which a page still ignores buttons.
    grace_seconds: f64,
    /// The button that started the round is still down, and is no jump.
    is_start_button_held: bool,
    /// The stage as this frame began. A page ignores the key that opened it.
    stage_at_start: PlaytestStage,
    /// The stage and the number of ranked rounds that the cursor was last placed for.
    cursor_page: (PlaytestStage, usize),
}

impl TesterInterface {
    pub fn new(preferences: Preferences, playtest_run: &PlaytestRun) -> Self {
        Self {
            has_quit: false,
            picture_notice: None,
            sound_notice: None,
            preferences,
            pages: Pages::default(),
            cursor: Cursor::default(),
            follow: FollowCamera::default(),
            grace_seconds: 0.0,
            is_start_button_held: false,
            stage_at_start: playtest_run.stage(),
            cursor_page: (playtest_run.stage(), 0),
        }
    }

    pub fn begin_frame(&mut self, context: &Context, playtest_run: &PlaytestRun, devices: &Devices) {
        theme::scale(context, self.preferences.interface_scale, devices.pixel_density);
        self.stage_at_start = playtest_run.stage();
    }

    /// Whether the tester has asked for their result as a file since the last call.
    #[cfg(target_arch = "wasm32")]
    pub fn take_download_request(&mut self) -> bool {
        std::mem::take(&mut self.pages.wants_download)
    }

    /// What a key or a button asks for during a round, if anything.
    pub fn request_for_press(&self, playtest_run: &PlaytestRun, press: &Press) -> Option<TesterRequest> {
        let is_bound = |action: Action| action.is_bound_to(&press.name, &self.preferences);
        let is_pause = press.name == "Escape" || is_bound(Action::Pause);
        match playtest_run.stage() {
            _ if press.repeat => None,
            PlaytestStage::Playing if is_pause => Some(TesterRequest::Pause),
            PlaytestStage::Paused if is_pause => Some(TesterRequest::Play),
            PlaytestStage::Playing if is_bound(Action::Respawn) => Some(TesterRequest::Respawn),
            _ => None,
        }
    }

    pub fn player_input(&mut self, playtest_run: &PlaytestRun, devices: &Devices, seconds: f64) -> PlayerInput {
        let tuned = &playtest_run.playback().run().sim().scene().controls;
        let controls = playtest_run.results().look.unwrap_or_default().applied_to(tuned);
        let flight = Flight::of(playtest_run.playback().run().sim());
        let mut input = player_input(devices, &self.preferences, &controls, flight, true, seconds);
        self.is_start_button_held =
            input.held.jump && (self.is_start_button_held || playtest_run.stage() != PlaytestStage::Playing);
        input.held.jump &= !self.is_start_button_held;
        input
    }

    /// Lays out the HUD or a page, after this frame's ticks. Returns the frame to draw, and what the tester asked for.
    pub fn show(
        &mut self,
        context: &Context,
        playtest_run: &PlaytestRun,
        devices: &Devices,
        frame_events: &FrameEvents,
        seconds: f64,
    ) -> (Frame, Vec<TesterRequest>) {
        let stage = playtest_run.stage();
        let is_in_round = |stage: PlaytestStage| matches!(stage, PlaytestStage::Playing | PlaytestStage::Paused);
        let has_round_ended = is_in_round(self.stage_at_start) && !is_in_round(stage);
        self.grace_seconds = if has_round_ended { GRACE_SECONDS } else { self.grace_seconds - seconds };
        let page = (stage, self.pages.ranked.len());
        if self.cursor_page != page {
            self.cursor_page = page;
            self.cursor.reset();
        }

        let area = context.screen_rect();
        let playback = playtest_run.playback();
        let sim = playback.run().sim();
        if sim.tick() == 0 {
            self.follow = FollowCamera::default();
        }
        let mut frame = frame_of(context, area, playback, frame_events, seconds);
        self.follow.aim(&mut frame, sim.world(), &sim.scene().camera, playback.look(), seconds);
        if stage == PlaytestStage::Playing {
            show_hud(context, area, &frame, playtest_run);
        } else {
            self.show_page(context, area, playtest_run, devices);
        }
        self.show_notices(context, area, stage);
        (frame, std::mem::take(&mut self.pages.requests))
    }

    /// Broken rendering biases every rating, so its notice stays through the swim too.
    fn show_notices(&self, context: &Context, area: Rect, stage: PlaytestStage) {
        let mut notices: Vec<&String> = self.picture_notice.iter().collect();
        if stage == PlaytestStage::Welcome {
            notices.extend(&self.sound_notice);
        }
        if notices.is_empty() {
            return;
        }
        cards::urgent_card(context, "notices", area, Align2::LEFT_BOTTOM, |ui| {
            ui.set_width(300.0);
            for notice in notices {
                ui.colored_label(theme::ERROR, format!("{notice:.300}"));
            }
            ui.weak("Please tell whoever gave you the test.");
        });
    }

    fn show_page(&mut self, context: &Context, area: Rect, playtest_run: &PlaytestRun, devices: &Devices) {
        let is_listening = self.stage_at_start == playtest_run.stage() && self.grace_seconds <= 0.0;
        Area::new(Id::new("page"))
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size(area.size())
            .fade_in(false)
            .show(context, |ui| {
                for style in [TextStyle::Body, TextStyle::Button] {
                    ui.style_mut().text_styles.insert(style, FontId::proportional(17.0));
                }
                ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
                theme::card().inner_margin(Margin::same(22)).show(ui, |ui| {
                    ui.set_width(570.0);
                    let height = area.height() - 60.0;
                    ScrollArea::vertical()
                        .id_salt((playtest_run.stage() as u8, playtest_run.place()))
                        .max_height(height)
                        .min_scrolled_height(height)
                        .show(ui, |ui| {
                            let mut form = self.cursor.form(ui, devices, is_listening);
                            self.has_quit = self.pages.show(&mut form, playtest_run, &self.preferences);
                        });
                });
            });
    }
}

fn show_hud(context: &Context, area: Rect, frame: &Frame, playtest_run: &PlaytestRun) {
    let world = playtest_run.playback().run().sim().world();
    hud::labels(context, area, frame);
    hud::scripts::tint(context, area, world.scripts().overlay() as f32);
    hud::meters::show(context, area, world, None);
    // There are no times to beat, since one round's would bias the next.
    hud::course::show(context, area, frame, &world.course(), &[], |ui| {
        let left = playtest_run.time_left().ceil();
        ui.label(RichText::new(format!("{left:.0} s left")).color(if left <= 10.0 {
            theme::ERROR
        } else {
            theme::FAINT
        }));
    });
    cards::card(context, "task", area, Align2::LEFT_TOP, |ui| {
        ui.set_width(240.0);
        ui.heading(format!("{} of {}", swim_name(playtest_run.place()), playtest_run.count()));
        ui.label(format!("{:.600}", playtest_run.plan().task.trim()));
        ui.weak("Esc or Start: pause, controls, stop");
    });
    hud::block_pointer(context);
}
