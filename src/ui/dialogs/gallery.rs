//! The gallery: the user's recent scenes, and a picture of each example, by genre.

use egui::{Align, Context, Id, Image, ImageButton, Layout, Modal, RichText, ScrollArea, Ui, Vec2, vec2};
use include_dir::{Dir, include_dir};

use crate::ui::widgets::pictures::Pictures;
use crate::ui::widgets::{cards, recent_scenes, theme};
use crate::workspace::{FileRequest, LeaveIntent, Workspace};

static THUMBNAILS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/thumbnails");

const THUMBNAIL_SIZE: Vec2 = vec2(192.0, 108.0);
const COLUMNS: f32 = 5.0;
const SPACING: f32 = 10.0;

/// An example's name, its title, and what it is good for.
type Entry = (&'static str, &'static str, &'static str);

const GENRES: &[(&str, &[Entry])] = &[
    (
        "Adventure",
        &[
            ("lagoon", "Lagoon", "A beach and a pool. Start here"),
            ("harbour", "Harbour", "Every way out of the water"),
            ("temple", "Temple", "Switches, a flood and a shark"),
            ("reef", "Reef", "Dive, dash and leap among fish"),
            ("canyon", "Canyon", "Fly in loops and rolls"),
        ],
    ),
    (
        "Open water",
        &[
            ("surf", "Surf", "Duck under breaking waves"),
            ("storm", "Storm", "A gale at sea"),
            ("whitewater", "Whitewater", "Rapids and a waterfall"),
            ("estuary", "Estuary", "A river meets the sea"),
        ],
    ),
    (
        "Platformer and racing",
        &[("platformer", "Platformer", "A side-on stage"), ("slalom", "Slalom", "Gates against the clock")],
    ),
    (
        "Technical",
        &[
            ("fluid_gallery", "Fluid gallery", "Oil, brine, mercury and jets"),
            ("hydrostatics", "Hydrostatics", "How shapes float"),
            ("flotsam", "Flotsam", "Two thousand props adrift"),
            ("lagoon_100_km", "Lagoon, 100 km out", "Far from the world's origin"),
            ("script_boost", "Script: boost", "A boost with stamina"),
            ("script_strokes", "Script: strokes", "Timed strokes"),
            ("script_breath", "Script: breath", "Breath and drowning"),
            ("script_tide", "Script: tide", "The sea rises and falls"),
            ("script_bot", "Script: bot", "A bot swims a course"),
        ],
    ),
];

#[derive(Default)]
pub struct Gallery {
    pub open: bool,
    pictures: Pictures,
}

impl Gallery {
    pub fn show(&mut self, context: &Context, workspace: &Workspace) {
        if !self.open {
            return;
        }
        let screen = context.screen_rect().size();
        let mut chosen = None;
        let modal = Modal::new(Id::new("gallery")).show(context, |ui| {
            ui.set_width((COLUMNS * (THUMBNAIL_SIZE.x + SPACING) + SPACING).min(screen.x - 60.0));
            self.open = !cards::closable_title(ui, "Open a scene", "Close (Esc)");
            ScrollArea::vertical().max_height(screen.y - 80.0).min_scrolled_height(screen.y - 80.0).show(ui, |ui| {
                chosen = recent_buttons(ui, workspace);
                for (genre, entries) in GENRES {
                    ui.add_space(6.0);
                    ui.heading(*genre);
                    ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
                        ui.spacing_mut().item_spacing = Vec2::splat(SPACING);
                        for entry in *entries {
                            if self.tile(ui, entry) {
                                chosen = Some(LeaveIntent::Example(entry.0));
                            }
                        }
                    });
                }
            });
        });
        self.open &= !modal.should_close() && chosen.is_none();
        if let Some(intent) = chosen {
            workspace.send(FileRequest::Leave(intent));
        }
    }

    /// Shows one example. Returns whether it was clicked.
    fn tile(&mut self, ui: &mut Ui, (name, title, summary): &Entry) -> bool {
        let file = THUMBNAILS.get_file(format!("{name}.jpg")).expect("every example has a thumbnail");
        let texture = self.pictures.texture(ui.ctx(), file).expect("a thumbnail is a JPEG");
        let tile = ui.allocate_ui_with_layout(THUMBNAIL_SIZE + vec2(0.0, 36.0), Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let image = Image::new((texture.id(), THUMBNAIL_SIZE)).corner_radius(5);
            let picture = ui.add(ImageButton::new(image).frame(false)).on_hover_cursor(egui::CursorIcon::PointingHand);
            if picture.hovered() {
                ui.painter().rect_stroke(picture.rect, 5, (2.0, theme::ACCENT), egui::StrokeKind::Inside);
            }
            let title = ui.add(egui::Button::new(RichText::new(*title).strong()).frame(false));
            ui.label(RichText::new(*summary).small().color(theme::FAINT));
            picture.clicked() || title.clicked()
        });
        tile.inner
    }
}

fn recent_buttons(ui: &mut Ui, workspace: &Workspace) -> Option<LeaveIntent> {
    let recent = recent_scenes::existing(ui, workspace);
    if recent.is_empty() {
        return None;
    }
    let mut chosen = None;
    ui.heading("Your recent scenes");
    ui.horizontal_wrapped(|ui| {
        for path in &recent {
            let mut name = path.file_name().unwrap_or_default().to_string_lossy();
            let has_twin = recent.iter().any(|other| other != path && other.file_name() == path.file_name());
            if let Some(folder) = path.parent().and_then(|folder| folder.file_name()).filter(|_| has_twin) {
                name = format!("{name} in {}", folder.display()).into();
            }
            if ui.button(format!("{name:.60}")).on_hover_text(path.display().to_string()).clicked() {
                chosen = Some(LeaveIntent::Open(path.clone()));
            }
        }
    });
    chosen
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::scene::example_names;

    #[test]
    fn every_example_but_the_rapids_has_a_tile_with_a_picture() {
        let shown: BTreeSet<&str> = GENRES.iter().flat_map(|(_, entries)| *entries).map(|entry| entry.0).collect();
        assert_eq!(shown, example_names().into_iter().filter(|name| *name != "rapids").collect());
        assert_eq!(shown, THUMBNAILS.files().map(|file| file.path().file_stem().unwrap().to_str().unwrap()).collect());
    }
}
