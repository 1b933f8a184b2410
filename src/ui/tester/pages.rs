//! What the tester reads and answers between rounds.

use egui::{Color32, Grid, RichText, Ui};

use super::form::Form;
use crate::character::Button;
use crate::ui::input::actions::{Action, Bindable, key_label};
use crate::ui::widgets::{theme, values};
use crate::workspace::{Preferences, Sitting, Stage};

/// What has been entered, and is not in the result yet.
#[derive(Default)]
pub struct Pages {
    name: String,
    ratings: Vec<Option<u8>>,
    comment: String,
    /// Places, the best first.
    pub ranked: Vec<usize>,
    pub inverts_look: bool,
}

pub fn swim_name(place: usize) -> String {
    format!("Swim {}", place + 1)
}

fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(28.0).color(Color32::WHITE));
}

fn aside(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(14.0).color(theme::FAINT));
}

impl Pages {
    /// Returns whether the tester quits.
    pub fn show(&mut self, form: &mut Form<'_>, sitting: &mut Sitting, preferences: &Preferences) -> bool {
        if let Some(Err(error)) = sitting.saved() {
            form.ui.colored_label(theme::ERROR, format!("Your answers could not be saved: {error:#}"));
        }
        match sitting.stage() {
            Stage::Welcome => return self.welcome(form, sitting),
            Stage::Briefing | Stage::Paused => return self.briefing(form, sitting, preferences),
            Stage::Done => return done(form, sitting),
            Stage::Questions => self.questions(form, sitting),
            Stage::Ranking => self.ranking(form, sitting),
            Stage::Playing => {}
        }
        false
    }

    fn welcome(&mut self, form: &mut Form<'_>, sitting: &mut Sitting) -> bool {
        let (count, number, played) = (sitting.count(), sitting.number(), sitting.results().first_tries().count());
        if sitting.is_resumed() {
            heading(form.ui, &format!("Welcome back, {:.40}", sitting.results().tester));
            form.ui.label(format!(
                "You are tester number {number}. You have played {played} of the {count} swims, and all is saved."
            ));
            if form.button("Carry on") {
                sitting.begin("");
            } else if form.button("I am someone else") {
                sitting.welcome(number.wrapping_add(1));
            }
            return form.button("Quit");
        }
        heading(form.ui, if sitting.scene().name.is_empty() { "Welcome" } else { &sitting.scene().name });
        form.ui.label(format!(
            "You will try {count} ways of swimming, say how each one felt, and then put them in order. \
             It is the swimming that is being tested, not you."
        ));
        aside(form.ui, "Your answers and your moves go into one file on this computer. Nothing is sent anywhere.");
        form.text("Your name", &mut self.name, 40);
        if form.button("Begin") {
            sitting.begin(&std::mem::take(&mut self.name));
        }
        if let Some(choice) = form
            .buttons(&format!("Tester number {number}. Change it only if you were given one."), &["Lower", "Higher"])
        {
            sitting.welcome(if choice == 0 { number.saturating_sub(1).max(1) } else { number.saturating_add(1) });
        }
        aside(form.ui, "Use the mouse, the arrow keys and Enter, or a pad's stick and A.");
        form.button("Quit")
    }

    fn briefing(&mut self, form: &mut Form<'_>, sitting: &mut Sitting, preferences: &Preferences) -> bool {
        let is_paused = sitting.stage() == Stage::Paused;
        heading(
            form.ui,
            &format!(
                "{} of {}{}",
                swim_name(sitting.place()),
                sitting.count(),
                if is_paused { ", paused" } else { "" }
            ),
        );
        form.ui.label(RichText::new(format!("{:.600}", sitting.plan().task.trim())).color(theme::WARNING));
        controls(form.ui, sitting, preferences);
        if form.button(if is_paused { "Swim on" } else { "Start" }) {
            sitting.play();
        }
        if is_paused
            && form.button(if sitting.has_course() { "Give up on this swim" } else { "I have tried it enough" })
        {
            sitting.stop();
        }
        if !is_paused && sitting.is_trying_again() && form.button("Back to the ranking") {
            sitting.begin("");
        }
        if form.button(if self.inverts_look { "Looking up and down: inverted" } else { "Looking up and down: normal" })
        {
            self.inverts_look = !self.inverts_look;
        }
        form.button("Quit, and carry on another time")
    }

    fn questions(&mut self, form: &mut Form<'_>, sitting: &mut Sitting) {
        heading(form.ui, &format!("How was {}?", swim_name(sitting.place())));
        let outcome = sitting.results().rounds.last().and_then(|round| round.outcome());
        outcome.iter().for_each(|outcome| drop(form.ui.label(format!("{}.", values::sentence_case(outcome)))));
        self.ratings.resize(sitting.plan().questions.len(), None);
        if !self.ratings.is_empty() {
            aside(form.ui, "Rate each from 1, the least, to 5, the most. With keys or a pad, push left or right.");
        }
        for (question, rating) in sitting.plan().questions.iter().zip(&mut self.ratings) {
            form.rating(&values::sentence_case(question), rating);
        }
        form.text("Anything to add?", &mut self.comment, 1000);
        let ratings: Option<Vec<u8>> = self.ratings.iter().copied().collect();
        if form.button(if ratings.is_some() { "Next" } else { "Rate each one to go on" })
            && let Some(ratings) = ratings
        {
            sitting.answer(&ratings, &std::mem::take(&mut self.comment));
            self.ratings.clear();
        }
    }

    fn ranking(&mut self, form: &mut Form<'_>, sitting: &mut Sitting) {
        let left: Vec<usize> = (0..sitting.count()).filter(|place| !self.ranked.contains(place)).collect();
        heading(
            form.ui,
            match (self.ranked.len(), left.len()) {
                (0, _) => "Which did you like best?",
                (_, 0) => "Is this your order?",
                _ => "And which next?",
            },
        );
        let described = |sitting: &Sitting, place: usize| {
            let round = sitting.results().first_tries().nth(place);
            let reminder = round.and_then(|round| {
                round
                    .comment
                    .as_ref()
                    .map(|comment| format!("“{comment:.40}{}”", if comment.chars().count() > 40 { "…" } else { "" }))
                    .or(round.outcome())
            });
            swim_name(place) + &reminder.map_or(String::new(), |reminder| format!(": {reminder}"))
        };
        for (rank, place) in self.ranked.iter().enumerate() {
            form.ui.colored_label(theme::GOOD, format!("{}.  {}", rank + 1, described(sitting, *place)));
        }
        for &place in &left {
            match form.buttons(&described(sitting, place), &["This one", "Try it again"]) {
                Some(0) => self.ranked.extend(
                    [place].into_iter().chain(left.iter().copied().filter(|other| left.len() == 2 && *other != place)),
                ),
                Some(_) => sitting.brief(place),
                None => {}
            }
        }
        if left.is_empty() && form.button("Yes, finish") {
            sitting.rank(&std::mem::take(&mut self.ranked));
        } else if left.len() < sitting.count() && form.button("Choose again") {
            self.ranked.clear();
        }
    }
}

fn controls(ui: &mut Ui, sitting: &Sitting, preferences: &Preferences) {
    let scene = sitting.playback().run().sim().scene();
    let bound = |action: &dyn Bindable, does: &'static str| {
        let first = |is_pad: bool| {
            action
                .bindings(preferences)
                .into_iter()
                .find(|name| name.starts_with("Pad") == is_pad)
                .map_or(String::new(), key_label)
        };
        [does.to_owned(), first(false), values::sentence_case(first(true).trim_start_matches("Pad "))]
    };
    let movement =
        [Action::Forward, Action::Left, Action::Back, Action::Right].map(|action| action.key(preferences)).join(" ");
    let mut rows = vec![
        ["Move", &movement, "Left stick"].map(String::from),
        ["Look and steer", "Mouse", "Right stick"].map(String::from),
        bound(&Button::Jump, "Jump, swim up"),
        bound(&Button::Crouch, "Dive"),
        bound(&Button::Sprint, "Go faster"),
    ];
    for button in scene.character.iter().flat_map(|character| character.move_buttons()) {
        rows.push(bound(&button, button.label()));
    }
    if scene.scripts.len() > 0 {
        rows.push(bound(&Button::Action, "Action"));
    }
    rows.push(bound(
        &Action::Respawn,
        if sitting.has_course() { "Back to the last ring" } else { "Back to the start" },
    ));
    rows.push(["Pause or stop", "Esc", "Start"].map(String::from));
    Grid::new("controls").min_col_width(170.0).spacing([10.0, 2.0]).show(ui, |ui| {
        ["", "Keyboard", "Pad"].into_iter().for_each(|title| aside(ui, title));
        ui.end_row();
        for [does, key, pad] in rows {
            ui.label(does);
            [key, pad].into_iter().for_each(|name| drop(ui.colored_label(theme::ACCENT, name)));
            ui.end_row();
        }
    });
}

fn done(form: &mut Form<'_>, sitting: &mut Sitting) -> bool {
    heading(form.ui, "Thank you!");
    if let Some(Ok(path)) = sitting.saved() {
        form.ui.label("Please send this file to whoever gave you the test:");
        form.ui.colored_label(theme::WARNING, path.file_name().unwrap_or_default().to_string_lossy());
        aside(form.ui, &format!("It is in {}", path.with_file_name("").display()));
        if form.button("Copy where it is") {
            form.ui.ctx().copy_text(path.display().to_string());
        }
    } else if form.button("Try to save again") {
        sitting.save();
    }
    if form.button("Let the next tester play") {
        sitting.welcome(sitting.number().wrapping_add(1));
    }
    form.button("Quit")
}
