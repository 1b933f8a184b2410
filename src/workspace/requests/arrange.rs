//! Handles the level editor's commands that act on the whole selection (duplicate, delete, drop, group), and those that
//! add several objects at once (paste, prefabs). Each request is one undo step.

use anyhow::{Result, ensure};
use glam::DVec3;

use crate::property::{Edit, Field, rounded, rounded_vector};
use crate::scene::{Group, ObjectId};
use crate::sim::Sim;
use crate::water::Mode;
use crate::workspace::arranging::names::free_name;
use crate::workspace::arranging::{DropTarget, Insertion, Piece, Placement, SceneFragment, drop_edits};
use crate::workspace::sketch::DECIMALS;
use crate::workspace::{Document, Notices, Selection};

/// Deeper than this, an underwater prefab would be lost from sight.
const MAX_BED_DEPTH: f64 = 100.0;
/// A prefab is placed on a grid of this many metres, so that snapped moves can join it to another.
const PIECE_GRID: f64 = 0.25;

pub enum ArrangeRequest {
    /// Puts copies beside the selection.
    Duplicate,
    Delete,
    Enable(bool),
    Drop(DropTarget),
    Group,
    /// Takes the selected objects out of their groups.
    Ungroup,
    RenameGroup {
        old: String,
        new: String,
    },
    /// Adds the objects of a scene file's text. They stand `at` a place, or else where the text has them.
    Paste {
        text: String,
        at: Option<DVec3>,
    },
    /// Adds a blockout prefab at this place.
    AddPiece(Piece, DVec3),
}

pub fn handle(
    request: ArrangeRequest,
    document: &mut Document,
    selection: &mut Selection,
    sim: &Sim,
    notices: &mut Notices,
) -> Result<()> {
    let scene = document.scene();
    let title = selection.title(document.groups());
    let without_selected = |id: &ObjectId| if selection.contains(id) { Vec::new() } else { vec![id.clone()] };
    let removable: Selection = selection.iter().filter(|id| id.collection.is_optional()).cloned().collect();
    match request {
        ArrangeRequest::Duplicate => {
            let placement = Placement::of(scene, sim, selection.named());
            let width = placement.map_or(0.0, |placement| rounded(placement.bounds.extents().x, DECIMALS).ceil());
            let mut insertion = SceneFragment::of(document, selection).insert_into(scene, DVec3::X * width.max(1.0));
            // The copy of a part of a group joins that group.
            let is_part = |id: &ObjectId| !selection.contains_all(document.groups().group_or_self(id));
            insertion.edits.extend(scene.regroup_edits(|id| match insertion.copies.get(id) {
                Some(copy) if is_part(id) => vec![id.clone(), copy.clone()],
                _ => vec![id.clone()],
            }));
            insert(document, selection, notices, format!("duplicating {title}"), insertion)?;
        }
        ArrangeRequest::Delete => {
            if !removable.is_empty() {
                let title = removable.title(document.groups());
                document
                    .commit(format!("deleting {title}"), scene.delete_edits(&removable.iter().cloned().collect())?)?;
                notices.say(format!("Deleted {title}"));
            }
        }
        ArrangeRequest::Enable(on) => {
            let edits = removable.iter().map(|id| Edit::set(id.path().join("enabled"), on)).collect();
            document.commit(format!("{} {title}", if on { "enabling" } else { "disabling" }), edits)?;
        }
        ArrangeRequest::Drop(onto) => {
            document.commit(format!("dropping {title}"), drop_edits(document, sim, selection, onto)?)?;
            if onto == DropTarget::Water {
                notices.say("Dropping again sinks it halfway, and then until its top is level with the water");
            }
        }
        ArrangeRequest::Group => {
            ensure!(selection.named().count() > 1, "Select two or more objects to group them");
            let name = free_name("group", |name| scene.groups.find(name).is_some());
            let group = Edit::spawn(Group::path(&name), Group::of(selection.named()).to_value());
            document
                .commit(format!("grouping {title}"), [scene.regroup_edits(without_selected), vec![group]].concat())?;
            *selection = selection.named().cloned().collect();
        }
        ArrangeRequest::Ungroup => {
            document.commit(format!("ungrouping {title}"), scene.regroup_edits(without_selected))?
        }
        ArrangeRequest::RenameGroup { old, new } => {
            let new = new.trim();
            let Some(group) = scene.groups.find(&old) else { return Ok(()) };
            if old == new {
                return Ok(());
            }
            ensure!(!new.is_empty(), "A group needs a name");
            ensure!(scene.groups.find(new).is_none(), "There is already a group named {new}");
            let edits = vec![Edit::spawn(Group::path(new), group.to_value()), Edit::delete(Group::path(&old))];
            document.commit(format!("renaming the group {old}"), edits)?;
        }
        ArrangeRequest::Paste { text, at } => {
            let fragment = SceneFragment::parse(&text, &sim.files.assets)?;
            let offset = at.zip(fragment.base_center()).map(|(at, base)| rounded_vector(at - base, DECIMALS));
            let insertion = fragment.insert_into(scene, offset.unwrap_or_default());
            if offset.is_none() {
                notices.say("Pasted in the place that it was copied from. In Build mode, F shows it");
            }
            insert(document, selection, notices, "pasting".to_owned(), insertion)?;
        }
        ArrangeRequest::AddPiece(piece, at) => {
            let mut at = ((at / PIECE_GRID).round() * PIECE_GRID).with_y(at.y);
            if let Some(depth) = piece.sunken_depth() {
                let lowest = at.y - MAX_BED_DEPTH;
                let bed = sim.world().environment.ground.floor_below(at, lowest);
                if bed > lowest {
                    at.y = bed;
                }
                if !sim.water().sample_without_depth(at + DVec3::Y * depth, Mode::StillWater).inside {
                    notices.say(format!(
                    "It stands out of the water here. To flood it, move it into water {depth} m deep, and click Drop to the Floor" ));
                }
            }
            let insertion = piece.fragment(scene).insert_into(scene, rounded_vector(at, DECIMALS));
            insert(document, selection, notices, "adding a piece".to_owned(), insertion)?;
        }
    }
    Ok(())
}

/// Inserts the objects as one undo step, and selects them.
fn insert(
    document: &mut Document,
    selection: &mut Selection,
    notices: &mut Notices,
    label: String,
    Insertion { edits, copies, left_out }: Insertion,
) -> Result<()> {
    document.commit(label, edits)?;
    if let Some(ocean) = left_out {
        notices.say(format!("Left out {}: only one ocean can be everywhere", ocean.path()));
    }
    if !copies.is_empty() {
        *selection = copies.into_values().collect();
    }
    Ok(())
}
