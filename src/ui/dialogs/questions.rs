//! The modal dialogs that ask before work could be lost: unsaved changes, recovery, and a file changed on disk.

use egui::{Context, Id, Key, Modal};

use super::file_picker::FilePicker;
use super::file_purpose::FilePurpose;
use crate::workspace::{Answer, FileRequest, Question, Workspace};

pub fn show(context: &Context, workspace: &Workspace, picker: &mut FilePicker) {
    let title = workspace.document().title();
    let (heading, text, answers): (&str, String, &[(&str, Answer)]) = match workspace.question() {
        None => return,
        Some(Question::WhereToSave(_)) => {
            if !picker.is_open() {
                picker.open(FilePurpose::SaveAs, workspace);
            }
            return;
        }
        Some(Question::Unsaved(_)) => (
            "Save your changes?",
            format!("{title} has changes that are not saved."),
            &[("Save", Answer::Yes), ("Don't save", Answer::No), ("Cancel", Answer::Cancel)],
        ),
        Some(Question::Recover { original, .. }) => (
            "Recover unsaved work?",
            format!(
                "swimlab ended before the changes to {} were saved.",
                original.as_ref().map_or("a new scene".to_owned(), |path| path.display().to_string())
            ),
            &[("Recover", Answer::Yes), ("Delete them", Answer::No)],
        ),
        Some(Question::ChangedOnDisk(_)) => (
            "Reload the file?",
            format!(
                "{title} was changed by another program, and has unsaved changes here. After a reload, Undo brings yours back."
            ),
            &[("Reload", Answer::Yes), ("Keep mine", Answer::No)],
        ),
    };
    let mut chosen = None;
    Modal::new(Id::new("question")).show(context, |ui| {
        ui.set_width(380.0);
        ui.heading(heading);
        ui.label(text);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            for (label, answer) in answers {
                if ui.button(*label).clicked() {
                    chosen = Some(*answer);
                }
            }
        });
    });
    for (key, answer) in [(Key::Enter, Answer::Yes), (Key::Escape, Answer::Cancel)] {
        if chosen.is_none() && context.input(|input| input.key_pressed(key)) {
            chosen = Some(answer);
        }
    }
    if let Some(answer) = chosen
        && answers.iter().any(|(_, offered)| *offered == answer)
    {
        workspace.send(FileRequest::Answer(answer));
    }
}
