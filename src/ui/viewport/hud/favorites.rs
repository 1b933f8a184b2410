//! The HUD card of the user's favourite properties, which keys or a gamepad can select and nudge during play.

use std::time::Instant;

use egui::{Align2, Context, Grid, Rect, RichText};

use crate::property::{Field, Path};
use crate::scene::Scene;
use crate::ui::widgets::{cards, theme};
use crate::workspace::{EditRequest, Workspace};

#[derive(Default)]
pub struct Favorites {
    chosen: usize,
    /// When a key last chose or nudged one. The card shows for a few seconds after that.
    last_used: Option<Instant>,
}

impl Favorites {
    pub fn select(&mut self, workspace: &Workspace, step: isize) {
        let count = workspace.preferences().favorites.len().max(1) as isize;
        self.chosen = (self.chosen as isize + step).rem_euclid(count) as usize;
        self.last_used = Some(Instant::now());
    }

    pub fn nudge(&mut self, workspace: &Workspace, steps: f64) {
        self.select(workspace, 0);
        let path = workspace.preferences().favorites.get(self.chosen).map(|path| Path::parse(path));
        if let Some(path) = path {
            workspace.send(EditRequest::Nudge(path, steps));
        }
    }

    pub fn is_shown(&self, workspace: &Workspace) -> bool {
        self.last_used.is_some_and(|last_used| last_used.elapsed().as_secs() < 4)
            && workspace.visible().tuning.is_some()
    }

    pub fn show(&self, context: &Context, area: Rect, workspace: &Workspace) {
        cards::card(context, "favorites", area, Align2::LEFT_TOP, |ui| {
            Grid::new("favorites").show(ui, |ui| {
                for (index, path) in workspace.preferences().favorites.iter().map(|path| Path::parse(path)).enumerate()
                {
                    let Some((_, property)) = Scene::KIND.descend(&path) else { continue };
                    let value = workspace
                        .scene()
                        .value(&path)
                        .map_or("not in this scene".to_owned(), |value| format!("{value} {}", property.rule.unit));
                    let (size, color) =
                        if index == self.chosen { (16.0, theme::WARNING) } else { (12.5, theme::FAINT) };
                    let label = if path[0] == "scripts" { path[path.len() - 2].clone() } else { property.label() };
                    for text in [label, value] {
                        ui.label(RichText::new(text).size(size).color(color));
                    }
                    ui.end_row();
                }
            });
            ui.label(RichText::new("Right-click a property to add it here").small().color(theme::FAINT));
        });
    }
}
