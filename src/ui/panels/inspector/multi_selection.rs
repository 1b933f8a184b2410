//! The inspector while several objects are selected: their joint position and size, and buttons that act on them all.

use std::collections::BTreeMap;

use egui::{Button, Grid, Id, Ui};
use glam::DVec3;

use crate::property::{Field, Rule, rounded_vector};
use crate::ui::input::selection_commands::{self, SelectionCommand};
use crate::ui::widgets::menu::menu;
use crate::ui::widgets::values;
use crate::workspace::{ArrangeRequest, EditRequest, Placement, Request, TransformChange, Workspace};

const FIELDS_WIDTH: f32 = 200.0;

pub fn show(ui: &mut Ui, workspace: &Workspace) {
    let selection = workspace.selection();
    let groups = workspace.document().groups();
    ui.horizontal(|ui| {
        if let Some(old) = selection.group(groups) {
            ui.heading("Group");
            if let Some(new) = values::line(ui, Id::new(("group", old)), old, 150.0) {
                workspace.send(ArrangeRequest::RenameGroup { old: old.to_string(), new });
            }
        } else {
            ui.heading(format!("{} objects", selection.len()));
        }
        menu(ui, "☰", |ui| selection_commands::items(ui, workspace));
    });
    let mut counts = BTreeMap::new();
    for id in selection.iter() {
        *counts.entry(id.collection).or_insert(0) += 1;
    }
    ui.weak(
        counts
            .iter()
            .map(|(collection, count)| format!("{}: {count}", collection.title()))
            .collect::<Vec<_>>()
            .join(", "),
    );
    ui.separator();
    if let Some(placement) = Placement::of(workspace.scene(), workspace.sim(), selection.iter()) {
        Grid::new("placement").min_col_width(100.0).show(ui, |ui| place_and_size(ui, workspace, &placement));
        ui.separator();
    }
    use SelectionCommand::{Delete, DropToFloor, DropToWater, Duplicate, Group, Ungroup};
    for row in [&[Group, Ungroup, Duplicate, Delete][..], &[DropToFloor, DropToWater]] {
        ui.horizontal(|ui| {
            for command in row {
                let button = ui.add_enabled(command.is_possible(workspace), Button::new(command.label()));
                if button.on_hover_text(command.key_text()).clicked() {
                    command.run(ui.ctx(), workspace);
                }
            }
        });
    }
    ui.add_space(6.0);
    ui.weak("To change one object's properties, select it alone: click it in the list, or once more in the view.");
}

fn place_and_size(ui: &mut Ui, workspace: &Workspace, placement: &Placement) {
    let row = |ui: &mut Ui, label: &str, help: &str, now: DVec3, rule: Rule| {
        ui.label(label).on_hover_text(help);
        let shown = rounded_vector(now, 3);
        let typed = ui.horizontal(|ui| values::vector(ui, &shown.into(), &rule, FIELDS_WIDTH)).inner;
        ui.end_row();
        match DVec3::from_value(&typed?, &rule) {
            // An axis that was not typed in keeps its unrounded value.
            Ok(typed) => Some(DVec3::select(typed.cmpeq(shown), now, typed)),
            Err(diagnostic) => {
                workspace.send(Request::warn(diagnostic));
                None
            }
        }
    };
    let base = placement.pivot.translation;
    let size = placement.size;
    let moved = row(ui, "Position (m)", "The middle of their base.", base, Rule::ANY);
    let resized =
        row(ui, "Size (m)", "Of the box around them. Changing it stretches them.", size, Rule::ANY.at_least(0.0));
    let stretch = |new: DVec3| {
        TransformChange::Scale(DVec3::select(size.cmpgt(DVec3::ZERO), new.max(DVec3::splat(0.01)) / size, DVec3::ONE))
    };
    if let Some(motion) = moved.map(|to| TransformChange::Move(to - base)).or(resized.map(stretch)) {
        let title = workspace.selection().title(workspace.document().groups());
        workspace.send(EditRequest::Drag(format!("{} {title}", motion.verb()), placement.edits(motion)));
    }
}
