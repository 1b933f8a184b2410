//! The window that shows the manual, which is built into the program.

mod blocks;
mod page;
mod search;

use egui::{Align, Button, Context, Key, Label, Rect, RichText, ScrollArea, TextEdit, Ui, Window, vec2};

use self::blocks::BlockView;
use self::page::Page;
use self::search::{SearchResult, search};
use super::widgets::pictures::Pictures;
use super::widgets::{dialog_window, theme};

const CONTENTS: &str = "README.md";

/// A page, and the block of it that is at the top of the window.
#[derive(Clone, Copy, Default)]
struct Place {
    page: usize,
    block: usize,
}

#[derive(Default)]
pub struct Manual {
    pub open: bool,
    /// The pages are parsed when the manual is first opened.
    pages: Vec<Page>,
    place: Place,
    /// The places that Back returns to, each with the search that was shown there.
    history: Vec<(Place, String)>,
    must_scroll: bool,
    /// The height of each block of the page, at this width. Blocks out of sight are skipped by their height.
    heights: Vec<f32>,
    width: f32,
    wanted: String,
    /// The search field takes the keyboard as the window opens, so that typing runs no shortcuts.
    wants_focus: bool,
    results: Vec<SearchResult>,
    pictures: Pictures,
}

impl Manual {
    /// Opens the window at a `link`, such as `moves.md#dash`.
    pub fn open_at(&mut self, link: &str) {
        if self.pages.is_empty() {
            self.pages = Page::all();
        }
        let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
        let linked = self.pages.iter().position(|page| page.name == name);
        let page = linked.unwrap_or(self.place.page);
        if self.open {
            self.history.push((self.place, self.wanted.clone()));
        } else {
            self.wants_focus = true;
        }
        self.go_to(Place { page, block: self.pages[page].find_anchor(anchor).unwrap_or(0) });
        self.open = true;
    }

    fn go_to(&mut self, place: Place) {
        self.place = place;
        self.must_scroll = true;
        self.heights.clear();
        self.wanted.clear();
    }

    pub fn show(&mut self, context: &Context, area: Rect) {
        let mut open = self.open;
        let size = dialog_window::room_in(area).min(vec2(760.0, 2000.0));
        let window = Window::new("Manual").default_pos(area.min + vec2(8.0, 8.0)).default_size(size);
        window.open(&mut open).collapsible(false).show(context, |ui| {
            self.toolbar(ui);
            ui.separator();
            if self.wanted.trim().is_empty() {
                self.show_page(ui);
            } else {
                self.show_results(ui);
            }
        });
        self.open &= open;
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if ui.add_enabled(!self.history.is_empty(), Button::new("⏴ Back")).clicked()
                && let Some((place, wanted)) = self.history.pop()
            {
                self.go_to(place);
                self.results = search(&self.pages, &wanted);
                self.wanted = wanted;
            }
            if ui.button("Contents").clicked() {
                self.open_at(CONTENTS);
            }
            let field = ui.add(TextEdit::singleline(&mut self.wanted).hint_text("Search the manual"));
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            if field.changed() {
                self.results = search(&self.pages, &self.wanted);
            }
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if is_entered && !self.wanted.trim().is_empty() {
                self.open_result(0);
            }
            // The field has the keyboard, so the editor does not see this Escape.
            if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
                self.open = false;
            }
        });
    }

    fn show_page(&mut self, ui: &mut Ui) {
        if std::mem::replace(&mut self.width, ui.available_width()) != self.width {
            self.heights.clear();
        }
        let mut view = BlockView { pictures: &mut self.pictures, clicked: None };
        let scrolls_to = std::mem::take(&mut self.must_scroll).then_some(self.place.block);
        ScrollArea::vertical().id_salt("page").auto_shrink(false).animated(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 12.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let visible = ui.clip_rect().y_range();
            for (index, block) in self.pages[self.place.page].blocks.iter().enumerate() {
                let top = ui.cursor().top();
                if scrolls_to == Some(index) {
                    ui.scroll_to_cursor(Some(Align::Min));
                } else if top <= visible.min + 1.0 && scrolls_to.is_none() {
                    self.place.block = index;
                }
                match self.heights.get(index) {
                    Some(&height) if top + height < visible.min || top > visible.max => ui.add_space(height),
                    _ => {
                        ui.scope_builder(egui::UiBuilder::new().id_salt(index), |ui| view.show(ui, block));
                    }
                }
                if self.heights.len() == index {
                    self.heights.push(ui.cursor().top() - top);
                }
            }
        });
        if let Some(link) = view.clicked {
            self.open_at(&link);
        }
    }

    fn show_results(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        ScrollArea::vertical().id_salt(("results", &self.wanted)).auto_shrink(false).show(ui, |ui| {
            if self.results.is_empty() {
                ui.weak("Nothing was found. Try the name of a move, a value or an object.");
            }
            for (index, result) in self.results.iter().enumerate() {
                if ui.link(RichText::new(&result.place).size(14.0).color(theme::ACCENT)).clicked() {
                    chosen = Some(index);
                }
                if !result.text.is_empty() {
                    ui.add(Label::new(result.text.replace('\n', " ")).truncate());
                }
                ui.add_space(5.0);
            }
        });
        if let Some(index) = chosen {
            self.open_result(index);
        }
    }

    fn open_result(&mut self, index: usize) {
        if let Some(&SearchResult { page, block, .. }) = self.results.get(index) {
            self.history.push((self.place, self.wanted.clone()));
            self.go_to(Place { page, block });
        }
    }
}
