//! The editor's interface, in egui: the panels around the 3D view, and what the pointer and the keys do in it.
//!
//! It only reads the workspace, and sends it requests. `app/frame.rs` calls its phases in order, and carries out the
//! requests and advances the simulation between them.

mod dialogs;
mod input;
mod layout;
mod manual;
mod output;
mod panels;
mod scene_state;
mod state;
mod tester;
mod viewport;
mod widgets;

use std::path::Path;

use egui::Context;
use egui::panel::Side;

use self::dialogs::{file_purpose, fit, questions, skinned_model};
use self::input::consumed_keys::ConsumedKeys;
use self::input::shortcuts::Shortcut;
use self::input::{actions, clipboard};
use self::layout::{Panel, Tab};
pub use self::output::FrameOutput;
use self::panels::menu_bar;
use self::panels::menu_bar::MenuState;
use self::scene_state::SceneUiState;
use self::state::UiState;
pub use self::tester::TesterInterface;
use self::viewport::{SceneView, hud};
use self::widgets::theme;
use crate::platform::{Devices, Press};
use crate::render::{Frame, Quality};
use crate::scene::Collection;
use crate::workspace::{FrameEvents, PlayerInput, Request, Workspace};

#[derive(Default)]
pub struct Interface {
    /// The quality tier in use, which the View menu shows.
    pub quality: Option<Quality>,
    state: UiState,
    consumed_keys: ConsumedKeys,
    /// A shortcut that waits for the next frame, and the text field that was being typed in.
    deferred: Option<(Shortcut, egui::Id)>,
    /// The text field that gets the keyboard back, once a deferred shortcut has run.
    field_to_refocus: Option<egui::Id>,
    /// No text field or dialog has the keyboard in this frame.
    keys_are_free: bool,
    /// This frame's keys that move the character or the editor's camera.
    movement_keys: Devices,
}

impl Interface {
    /// Installs the theme. It is called once, before the first frame.
    pub fn prepare(context: &Context) {
        theme::install(context);
    }

    /// Sets the scale, and runs a shortcut that was deferred in the last frame.
    pub fn begin_frame(&mut self, context: &Context, workspace: &Workspace, devices: &Devices) {
        theme::scale(context, workspace.preferences().interface_scale, devices.pixel_density);
        self.state.sync_scene(context, workspace);
        if let Some((shortcut, field)) = self.deferred.take() {
            self.state.run_shortcut(shortcut, workspace);
            self.field_to_refocus = Some(field);
        }
    }

    /// Decides who has the keyboard in this frame. Returns whether it is the game, and not a text field or a dialog.
    pub fn claim_keyboard(&mut self, context: &Context, workspace: &Workspace, devices: &Devices) -> bool {
        let field_to_refocus = self.field_to_refocus.take();
        if self.state.is_modal_open(workspace) {
            self.state.scene.view.is_playing = false;
            self.keys_are_free = false;
            return false;
        }
        if let Some(field) = field_to_refocus {
            context.memory_mut(|memory| memory.request_focus(field));
        }
        let is_typing = !self.state.scene.view.is_playing && context.wants_keyboard_input();
        self.keys_are_free = !is_typing && !self.state.bindings.is_listening();
        if !self.keys_are_free {
            self.defer_shortcut(context, devices);
        }
        self.keys_are_free
    }

    /// Runs the shortcut or the action that a key is bound to.
    pub fn handle_press(&mut self, context: &Context, workspace: &Workspace, press: &Press) {
        self.state.handle_press(context, press, workspace);
    }

    /// Lays out the menu bar and the panels around the view.
    pub fn show_panels(&mut self, context: &Context, workspace: &Workspace) {
        self.state.is_game_only &= self.state.scene.view.is_playing;
        if !self.state.is_game_only {
            self.show_menu_and_panels(context, workspace);
        }
    }

    /// What the player does to the character in this frame.
    pub fn player_input(&mut self, workspace: &Workspace, devices: &Devices, seconds: f64) -> PlayerInput {
        let view = &mut self.state.scene.view;
        // While playing, Ctrl dives. Otherwise it starts a shortcut.
        let without_shortcuts = self.consumed_keys.without_shortcut_keys(devices);
        self.movement_keys = if view.is_playing { devices.clone() } else { without_shortcuts };
        let mut input = PlayerInput::default();
        if self.keys_are_free && !view.editor.is_building() {
            let controls = &workspace.scene().controls;
            let flight = actions::Flight::of(workspace.sim());
            input = actions::player_input(
                &self.movement_keys,
                workspace.preferences(),
                controls,
                flight,
                view.is_playing,
                seconds,
            );
        }
        input.turn += view.take_turn(workspace);
        input
    }

    /// Lays out the view, the HUD and the dialogs, after this frame's ticks.
    pub fn show_view(
        &mut self,
        context: &Context,
        workspace: &Workspace,
        devices: &Devices,
        frame_events: &FrameEvents,
        seconds: f64,
    ) -> FrameOutput {
        // Another scene may have finished opening since the panels were laid out.
        self.state.sync_scene(context, workspace);
        let area = context.available_rect();
        let view = &mut self.state.scene.view;
        let keys = self.keys_are_free.then_some(&self.movement_keys);
        let frame = view.compose_frame(context, area, workspace, keys, frame_events, seconds);
        view.interact(context, workspace, &frame.camera);
        self.state.scene.dock.console.add_events(workspace, &frame_events.events);
        self.show_hud(context, area, workspace, &frame, seconds);
        if !self.state.is_game_only {
            self.show_dialogs(context, area, workspace, devices);
        }

        let is_playing = self.state.scene.view.is_playing;
        if is_playing {
            hud::block_pointer(context);
        }
        if self.keys_are_free && (is_playing || devices.presses.iter().any(|press| press.name == "Tab")) {
            // Tab also moves egui's focus, which would take the keys from the character.
            context.memory_mut(egui::Memory::stop_text_input);
        }
        if !context.input(|input| input.pointer.any_down()) && !context.wants_keyboard_input() {
            workspace.send(Request::EndGesture);
        }
        FrameOutput {
            wants_paste: clipboard::finish_paste(context, workspace),
            frame,
            captures_mouse: is_playing,
            wants_screenshot: std::mem::take(&mut self.state.wants_screenshot),
            wants_clip: std::mem::take(&mut self.state.wants_clip),
        }
    }

    /// Opens or imports a file that was dropped on the window.
    pub fn drop_file(&self, workspace: &Workspace, path: &Path) {
        file_purpose::open_dropped(workspace, path, self.spawn_point());
    }

    /// Where a new object would go.
    pub fn spawn_point(&self) -> glam::DVec3 {
        self.state.scene.view.spawn_point()
    }

    /// Makes files be chosen in the window, where a test can reach the dialog.
    #[cfg(test)]
    pub fn avoid_desktop_dialog(&mut self) {
        self.state.picker.lacks_desktop_dialog = true;
    }

    /// A File menu shortcut works while typing too. It ends the typing, and runs a frame later, once the typed value
    /// has been applied. The field then gets the keyboard back.
    fn defer_shortcut(&mut self, context: &Context, devices: &Devices) {
        let edits_text = |shortcut: &Shortcut| matches!(shortcut, Shortcut::Undo | Shortcut::Redo);
        let shortcut = devices.presses.iter().filter_map(Shortcut::of).find(|shortcut| !edits_text(shortcut));
        self.deferred = shortcut.zip(context.memory(egui::Memory::focused));
        if self.deferred.is_some() {
            context.memory_mut(egui::Memory::stop_text_input);
        }
    }

    fn show_menu_and_panels(&mut self, context: &Context, workspace: &Workspace) {
        let state = &mut self.state;
        let view = &state.scene.view;
        let menu_state = MenuState {
            is_playing: view.is_playing,
            is_building: view.editor.is_building(),
            quality: self.quality,
            spawn_point: view.spawn_point(),
        };
        if let Some(choice) = menu_bar::show(context, workspace, &menu_state, &mut state.export_units) {
            state.run_menu_choice(context, choice, workspace);
        }
        let shows_code = workspace.selection().only().is_some_and(|id| id.collection == Collection::Scripts);
        Panel::Inspector.show_at_side(context, workspace, Side::Right, if shows_code { 560.0 } else { 352.0 }, |ui| {
            state.scene.inspector.show(ui, workspace, &mut state.picker);
        });
        Panel::Objects.show_at_side(context, workspace, Side::Left, 168.0, |ui| {
            if state.scene.objects.show(ui, workspace) {
                state.scene.view.editor.frame_selection(workspace);
            }
        });
        state.scene.dock.show(context, workspace, &mut state.picker);
    }

    fn show_hud(&mut self, context: &Context, area: egui::Rect, workspace: &Workspace, frame: &Frame, seconds: f64) {
        let state = &mut self.state;
        if !state.scene.view.editor.is_orthographic() {
            hud::labels(context, area, frame);
            hud::scripts::tint(context, area, workspace.sim().world().scripts().overlay() as f32);
        }
        // Each card gives way to those that are shown before it.
        let is_building = state.scene.view.editor.is_building();
        let is_playing = state.scene.view.is_playing;
        let is_guided = state.guide.is_shown(workspace) && !Panel::Help.is_open(workspace) && !state.is_game_only;
        if state.favorites.is_shown(workspace) {
            state.favorites.show(context, area, workspace);
        } else if is_building {
            state.scene.view.editor.toolbar(context, area, workspace);
        } else if is_guided {
            state.guide.show(context, area, workspace, frame, is_playing, seconds);
        } else if !state.is_game_only {
            hud::help(context, area, workspace, is_playing);
        }
        if !is_building && !state.is_game_only {
            state.scene.measures.show(context, area, workspace);
        }
        let is_console_open = Tab::current(workspace) == Some(Tab::Console);
        let print = if is_console_open { None } else { state.scene.dock.console.recent_print() };
        hud::meters::show(context, area, workspace.sim().world(), print);
        if !is_building {
            hud::course::show_with_opponent(context, area, frame, workspace);
        }
        // Notices would cover a dialog's buttons, so while one is open they go to the bottom of the window.
        let bottom = if state.is_modal_open(workspace) { context.screen_rect().bottom() } else { area.bottom() };
        // The gallery fills the window, and leaves them no room at all.
        if !state.gallery.open {
            hud::notices::show(context, area.with_max_y(bottom), workspace);
        }
        hud::status(context, area, workspace);
        SceneView::show_legends(context, area, workspace);
    }

    fn show_dialogs(&mut self, context: &Context, area: egui::Rect, workspace: &Workspace, devices: &Devices) {
        let UiState {
            scene: SceneUiState { view, playtest_plan, report, .. },
            palette,
            gallery,
            manual,
            bindings,
            godot_export,
            picker,
            ..
        } = &mut self.state;
        palette.show(context, area, workspace, view.spawn_point());
        bindings.show(context, area, workspace, devices);
        gallery.show(context, workspace);
        manual.show(context, area);
        fit::show(context, area, workspace);
        skinned_model::show(context, workspace);
        godot_export.show(context, workspace, picker);
        playtest_plan.show(context, area, workspace, picker);
        report.show(context, area, workspace, picker);
        questions::show(context, workspace, picker);
        picker.show(context, workspace, view.spawn_point());
    }
}
