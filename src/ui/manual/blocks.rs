//! Lays out one block of a page of the manual.

use egui::{Align, Color32, Frame, Image, Layout, Margin, RichText, ScrollArea, Ui, vec2};

use super::page::{Block, Span};
use crate::ui::widgets::pictures::Pictures;
use crate::ui::widgets::theme;

const TEXT_SIZE: f32 = 14.0;
const INDENT: f32 = 20.0;
const CODE_COLOR: Color32 = Color32::from_rgb(235, 205, 150);

pub struct BlockView<'a> {
    pub pictures: &'a mut Pictures,
    /// The address of a link that has been clicked.
    pub clicked: Option<String>,
}

impl BlockView<'_> {
    pub fn show(&mut self, ui: &mut Ui, block: &Block) {
        match block {
            Block::Heading { level, text } => {
                ui.add_space(if *level == 1 { 2.0 } else { 14.0 });
                ui.label(RichText::new(text).strong().size(TEXT_SIZE + 10.0 / *level as f32));
            }
            Block::Paragraph(spans) => {
                ui.add_space(7.0);
                self.text(ui, spans, ui.available_width(), false);
            }
            Block::ListItem { marker, depth, spans } => {
                ui.add_space(4.0);
                ui.horizontal_top(|ui| {
                    let left = ui.cursor().left() + INDENT * *depth as f32;
                    ui.add_space(INDENT * (*depth - 1) as f32);
                    ui.label(RichText::new(marker).size(TEXT_SIZE));
                    ui.add_space(left - ui.cursor().left());
                    self.text(ui, spans, ui.available_width(), false);
                });
            }
            Block::Code(code) => code_block(ui, code),
            Block::Row { index, cells, shares } => self.row(ui, *index, cells, shares),
        }
    }

    fn row(&mut self, ui: &mut Ui, index: usize, cells: &[Vec<Span>], shares: &[f32]) {
        const GAP: f32 = 10.0;
        if index == 0 {
            ui.add_space(8.0);
        }
        let fill = if index.is_multiple_of(2) { Color32::from_white_alpha(3) } else { Color32::TRANSPARENT };
        Frame::new().fill(fill).inner_margin(Margin::symmetric(5, 3)).show(ui, |ui| {
            let width = ui.available_width() - GAP * cells.len() as f32;
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for (cell, share) in cells.iter().zip(shares) {
                    self.text(ui, cell, width * share, index == 0);
                }
            });
        });
    }

    fn text(&mut self, ui: &mut Ui, spans: &[Span], width: f32, is_header: bool) {
        let layout = Layout::left_to_right(Align::Max).with_main_wrap(true);
        ui.allocate_ui_with_layout(vec2(width, TEXT_SIZE + 3.0), layout, |ui| {
            ui.set_min_width(width);
            ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
            for span in spans {
                if let Some(texture) = span.picture.and_then(|file| self.pictures.texture(ui.ctx(), file)) {
                    let size = texture.size_vec2() * (width / texture.size_vec2().x).min(1.0);
                    ui.add(Image::new((texture.id(), size))).on_hover_text(&span.text);
                } else if let Some(address) = span.link.as_ref().filter(|link| link.contains('/')) {
                    // The file or the site that it leads to is not in the program.
                    ui.label(styled(span, is_header).underline()).on_hover_text(address);
                } else if let Some(link) = &span.link {
                    if ui.link(styled(span, is_header).color(theme::ACCENT)).clicked() {
                        self.clicked = Some(link.clone());
                    }
                } else {
                    ui.label(styled(span, is_header));
                }
            }
        });
    }
}

fn styled(span: &Span, is_header: bool) -> RichText {
    let mut text = RichText::new(&span.text).size(TEXT_SIZE);
    if span.is_code {
        text = text.color(CODE_COLOR);
    }
    if span.is_strong || is_header {
        text = text.strong();
    }
    if span.is_emphasis || span.picture.is_some() {
        text = text.italics();
    }
    text
}

fn code_block(ui: &mut Ui, code: &str) {
    ui.add_space(7.0);
    let frame = Frame::new().fill(theme::INSET_FILL).corner_radius(4).inner_margin(8).show(ui, |ui| {
        ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(code).monospace().color(CODE_COLOR)).extend());
        });
    });
    let bounds = frame.response.rect;
    if ui.rect_contains_pointer(bounds) {
        let corner = egui::Rect::from_min_size(bounds.right_top() + vec2(-48.0, 4.0), vec2(44.0, 18.0));
        if ui.new_child(egui::UiBuilder::new().max_rect(corner)).button("Copy").clicked() {
            ui.ctx().copy_text(code.to_owned());
        }
    }
}
