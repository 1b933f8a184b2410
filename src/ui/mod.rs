//! The interface: panels around the view, and what the pointer and the keys do in it.

mod actions;
mod add;
mod bindings;
mod compare;
mod console;
mod dock;
mod editor;
mod export;
mod favorites;
mod file_picker;
mod file_purpose;
mod free_camera;
mod ghost_camera;
mod gizmo;
mod hand;
mod handles;
mod hud;
mod inspector;
mod measures;
mod menus;
mod objects;
mod overlay;
mod panels;
mod plots;
mod properties;
mod questions;
mod readouts;
mod scripts;
mod shortcuts;
mod theme;
mod timeline;
mod view;
mod widgets;

use std::path::Path;

pub use actions::{Devices, Press};
use egui::Context;

use self::actions::Action;
use self::file_picker::FilePicker;
use self::panels::Panel;
use crate::render::{Frame, Quality};
use crate::scene::{Collection, Units};
use crate::workspace::{PlayerInput, Workspace};

/// What the interface wants of the window in this frame.
pub struct Output {
    pub frame: Frame,
    /// The mouse turns the view, and its pointer is hidden.
    pub captures_mouse: bool,
    pub wants_screenshot: bool,
}

#[derive(Default)]
pub struct Interface {
    /// The mouse turns the view instead of moving the pointer.
    playing: bool,
    wants_screenshot: bool,
    /// With the field that was being typed in.
    deferred: Option<(shortcuts::Shortcut, egui::Id)>,
    /// The tier in use, for the menu.
    pub quality: Option<Quality>,
    view: view::View,
    objects: objects::ObjectList,
    inspector: inspector::Inspector,
    measures: measures::MeasureCard,
    dock: dock::Dock,
    palette: add::Palette,
    bindings: bindings::BindingsWindow,
    favorites: favorites::Favorites,
    picker: FilePicker,
    export_units: Units,
}

impl Interface {
    /// Once, before the first frame.
    pub fn prepare(context: &Context) {
        theme::install(context);
    }

    /// Lays out one frame, `seconds` after the last, and advances the workspace by that much.
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace, devices: &Devices, seconds: f64) -> Output {
        theme::scale(context, workspace.preferences.interface_scale, devices.pixel_density);
        self.run_deferred_shortcut(context, workspace);
        let is_asking = self.is_asking(workspace);
        self.playing &= !is_asking;
        let keys_are_free =
            !is_asking && !self.bindings.is_listening() && (self.playing || !context.wants_keyboard_input());
        if keys_are_free {
            self.follow_shortcuts(workspace, devices);
        } else if !is_asking {
            self.defer_shortcut(context, devices);
        }

        self.menu_bar(context, workspace);
        self.side_panels(context, workspace);
        self.dock.show(context, workspace, &mut self.picker);
        let area = context.available_rect();

        let moves_character = keys_are_free && !self.view.editor.is_building();
        let input = if moves_character {
            actions::player_input(devices, workspace, self.playing, seconds)
        } else {
            PlayerInput::default()
        };
        workspace.advance(seconds, PlayerInput { turn: input.turn + self.view.take_turn(workspace), ..input });
        workspace.tend();

        let keys = keys_are_free.then_some(devices);
        let (frame, events) = self.view.compose(context, area, workspace, keys, self.playing, seconds);
        self.playing |= self.view.interact(context, workspace, &frame.camera);
        self.over_the_view(context, area, workspace, &frame);
        self.dock.console.note(workspace, &events);
        self.palette.show(context, workspace, self.view.spawn_point());
        self.bindings.show(context, workspace, devices);
        questions::show(context, workspace, &mut self.picker);
        self.picker.show(context, workspace, self.view.spawn_point());
        if self.playing {
            hud::shield(context);
        }
        if keys_are_free && (self.playing || devices.presses.iter().any(|press| press.name == "Tab")) {
            // Tab also moves egui's focus, which would take the keys from the character.
            context.memory_mut(egui::Memory::stop_text_input);
        }

        if !context.input(|input| input.pointer.any_down()) && !context.wants_keyboard_input() {
            workspace.end_gesture();
        }
        Output { frame, captures_mouse: self.playing, wants_screenshot: std::mem::take(&mut self.wants_screenshot) }
    }

    fn is_asking(&self, workspace: &Workspace) -> bool {
        workspace.question().is_some() || self.picker.is_open()
    }

    fn side_panels(&mut self, context: &Context, workspace: &mut Workspace) {
        let shows_code = workspace.selection.as_ref().is_some_and(|id| id.collection == Collection::Scripts);
        let width = if shows_code { 560.0 } else { 352.0 };
        Panel::Inspector.side(context, workspace, egui::panel::Side::Right, width, |ui, workspace| {
            self.inspector.show(ui, workspace, &mut self.picker);
        });
        Panel::Objects.side(context, workspace, egui::panel::Side::Left, 168.0, |ui, workspace| {
            if self.objects.show(ui, workspace) {
                self.view.editor.frame_selection(workspace);
            }
        });
    }

    fn over_the_view(&mut self, context: &Context, area: egui::Rect, workspace: &mut Workspace, frame: &Frame) {
        hud::labels(context, area, workspace, frame);
        let print = self.dock.console.fresh_print().filter(|_| dock::Tab::open(workspace) != Some(dock::Tab::Console));
        scripts::over_the_view(context, area, workspace, print);
        // These three share a corner.
        if self.favorites.is_shown(workspace) {
            self.favorites.show(context, area, workspace);
        } else if self.view.editor.is_building() {
            self.view.editor.toolbar(context, area, workspace);
        } else {
            hud::help(context, area, workspace, self.playing);
        }
        if !self.view.editor.is_building() {
            self.measures.show(context, area, workspace);
        }
        hud::status(context, area, workspace);
        // They would cover a dialog's buttons, so then they go to the very foot of the window.
        let foot = if self.is_asking(workspace) { context.screen_rect().bottom() - 8.0 } else { area.bottom() - 62.0 };
        hud::notices(context, area.with_max_y(foot), workspace);
    }

    /// Opens or imports a file that was dropped on the window.
    pub fn drop_file(&mut self, workspace: &mut Workspace, path: &Path) {
        file_purpose::take_dropped(workspace, path, self.view.spawn_point());
    }

    fn is_bound_to_movement(workspace: &Workspace, name: &str) -> bool {
        Action::MOVEMENT.iter().any(|action| action.is_bound_to(name, &workspace.preferences))
    }
}
