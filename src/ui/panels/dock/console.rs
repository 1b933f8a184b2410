//! The Console tab: shows what the scene's scripts print, and the errors that stop them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Color32, Label, RichText, ScrollArea, Ui};

use crate::scene::{Collection, ObjectId};
use crate::sim::{Event, EventKind};
use crate::ui::layout::Panel;
use crate::ui::widgets::theme;
use crate::workspace::{Request, Workspace};

const MAX_LINES: usize = 1000;
const MAX_LINE_LENGTH: usize = 500;
/// A repeated line is merged with one this far back, so that the few lines of each tick are merged too.
const MERGE_REACH: usize = 8;
/// How long a print shows over the view while the console is closed.
const FRESH_FOR: Duration = Duration::from_secs(4);

struct Line {
    script: Arc<str>,
    text: String,
    is_error: bool,
    count: u64,
    /// The tick at which it was last printed.
    tick: u64,
}

#[derive(Default)]
pub struct Console {
    lines: VecDeque<Line>,
    last_print: Option<(String, Instant)>,
}

fn script_id(script: &Arc<str>) -> ObjectId {
    ObjectId::new(Collection::Scripts, script.clone())
}

/// How the notice of a script's error starts.
pub fn stop_notice(script: &str) -> String {
    format!("The script {script} has stopped: ")
}

impl Console {
    pub fn add_events(&mut self, workspace: &Workspace, events: &[Event]) {
        for event in events {
            match &event.kind {
                EventKind::Print { script, text } => self.add(script, text, false, event.tick),
                EventKind::ScriptError { script, text } => {
                    self.add(script, text, true, event.tick);
                    // The editor shows the error of the script that is being typed.
                    if workspace.selection().only() != Some(&script_id(script)) {
                        workspace.send(Request::warn(stop_notice(script) + text));
                    }
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, script: &Arc<str>, text: &str, is_error: bool, tick: u64) {
        let text: String = text.chars().take(MAX_LINE_LENGTH).collect::<String>().replace('\n', " ");
        if is_error {
            // Each key typed in the script's editor can make an error, and only the latest matters.
            self.lines.pop_back_if(|last| last.is_error && last.script == *script && last.text != text);
        } else {
            self.last_print = Some((text.clone(), Instant::now()));
        }
        let mut recent = self.lines.iter_mut().rev().take(MERGE_REACH);
        match recent.find(|line| (&line.script, &line.text, line.is_error) == (script, &text, is_error)) {
            Some(line) => {
                line.count += 1;
                line.tick = tick;
            }
            None => self.lines.push_back(Line { script: script.clone(), text, is_error, count: 1, tick }),
        }
        if self.lines.len() > MAX_LINES {
            self.lines.pop_front();
        }
    }

    /// What was printed last, for a few seconds.
    pub fn recent_print(&self) -> Option<&str> {
        self.last_print.as_ref().filter(|(_, when)| when.elapsed() < FRESH_FOR).map(|(text, _)| text.as_str())
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace) {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            if ui.button("Clear").clicked() {
                self.lines.clear();
            }
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(self.lines.iter().map(|line| format!("{}\n", line.text)).collect());
            }
            if self.lines.is_empty() {
                ui.weak("What scripts print shows here. Examples > Scripts has five to start from.");
            }
        });
        let height = ui.spacing().interact_size.y;
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, height, self.lines.len(), |ui, rows| {
            for line in self.lines.range(rows) {
                ui.horizontal(|ui| line.show(ui, workspace));
            }
        });
    }
}

impl Line {
    fn show(&self, ui: &mut Ui, workspace: &Workspace) {
        let mono = |text: &str, color| RichText::new(text).monospace().color(color);
        ui.label(mono(&format!("{:>6}", self.tick), theme::FAINT)).on_hover_text("The tick");
        let id = script_id(&self.script);
        if ui.link(mono(&self.script, theme::ACCENT)).clicked() && workspace.scene().contains(&id) {
            workspace.send(Request::select(id));
            Panel::Inspector.set_open(workspace, true);
        }
        if self.count > 1 {
            ui.label(mono(&format!("×{}", self.count), theme::WARNING));
        }
        ui.add(Label::new(mono(&self.text, if self.is_error { theme::ERROR } else { Color32::WHITE })).truncate());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_lines_fold_and_the_rest_stay_bounded() {
        let (mut console, script) = (Console::default(), Arc::from("s"));
        for tick in 0..100 {
            for text in ["in", "out"] {
                console.add(&script, text, false, tick);
            }
        }
        for text in ["line 1: a", "line 1: b"] {
            console.add(&script, text, true, 100);
        }
        let shown: Vec<(&str, u64)> = console.lines.iter().map(|line| (&*line.text, line.count)).collect();
        assert_eq!(shown, [("in", 100), ("out", 100), ("line 1: b", 1)]);

        for tick in 0..3000 {
            console.add(&script, &tick.to_string().repeat(1000), false, tick);
        }
        assert_eq!(console.lines.iter().map(|line| line.text.len()).sum::<usize>(), MAX_LINES * MAX_LINE_LENGTH);
    }
}
