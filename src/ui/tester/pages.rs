//! The pages that a playtester reads and answers between rounds: welcome, briefing, ratings, ranking and thanks. A
//! `place` is the index of a round in the order that this tester plays them.

use egui::{Color32, Grid, RichText, Ui};

use super::form::Form;
use crate::character::Button;
use crate::platform::OperatingSystem;
use crate::ui::input::actions::{Action, Bindable};
use crate::ui::input::control_card::{ControlRow, steering_rows};
use crate::ui::widgets::{theme, values};
use crate::workspace::{PlaytestRun, PlaytestStage, Preferences, TesterRequest};

const IS_BROWSER: bool = matches!(OperatingSystem::CURRENT, OperatingSystem::Browser);

/// What has been entered, and is not in the result yet.
#[derive(Default)]
pub struct Pages {
    name: String,
    ratings: Vec<Option<u8>>,
    comment: String,
    /// The places that have been ranked so far, the best first.
    pub ranked: Vec<usize>,
    pub wants_download: bool,
    has_downloaded: bool,
    has_copied: bool,
    /// What the tester has asked for in this frame.
    pub requests: Vec<TesterRequest>,
}

pub fn swim_name(place: usize) -> String {
    format!("Swim {}", place + 1)
}

fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(28.0).color(Color32::WHITE));
}

fn small_print(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(14.0).color(theme::FAINT));
}

/// A page is closed by its tab, so it has no such button.
fn quit_button(form: &mut Form<'_>, text: &str) -> bool {
    !IS_BROWSER && form.button(text)
}

impl Pages {
    /// Shows the page of the run's stage. Returns whether the tester quits.
    pub fn show(&mut self, form: &mut Form<'_>, playtest_run: &PlaytestRun, preferences: &Preferences) -> bool {
        if let Some(Err(error)) = playtest_run.saved() {
            form.ui.colored_label(theme::ERROR, format!("Your answers could not be saved: {error:#}"));
        }
        let quits = self.page_of_stage(form, playtest_run, preferences);
        // It comes last, so that the page's own buttons keep their places.
        if IS_BROWSER && matches!(playtest_run.saved(), Some(Err(_))) && playtest_run.stage() != PlaytestStage::Done {
            self.wants_download |= form.button("Download my answers so far");
        }
        quits
    }

    fn page_of_stage(&mut self, form: &mut Form<'_>, playtest_run: &PlaytestRun, preferences: &Preferences) -> bool {
        match playtest_run.stage() {
            PlaytestStage::Welcome => return self.welcome(form, playtest_run),
            PlaytestStage::Briefing | PlaytestStage::Paused => return self.briefing(form, playtest_run, preferences),
            PlaytestStage::Done => return self.done(form, playtest_run),
            PlaytestStage::Questions => self.questions(form, playtest_run),
            PlaytestStage::Ranking => self.ranking(form, playtest_run),
            PlaytestStage::Playing => {}
        }
        false
    }

    fn welcome(&mut self, form: &mut Form<'_>, playtest_run: &PlaytestRun) -> bool {
        let count = playtest_run.count();
        let number = playtest_run.number();
        let played = playtest_run.results().first_tries().count();
        if playtest_run.is_resumed() {
            heading(form.ui, &format!("Welcome back, {:.40}", playtest_run.results().tester));
            form.ui.label(format!(
                "You are tester number {number}. You have played {played} of the {count} swims, and all is saved."
            ));
            if form.button("Carry on") {
                self.requests.push(TesterRequest::Begin(String::new()));
            } else if form.button("I am someone else") {
                self.requests.push(TesterRequest::Welcome(number.wrapping_add(1)));
            }
            return quit_button(form, "Quit");
        }
        heading(form.ui, if playtest_run.scene().name.is_empty() { "Welcome" } else { &playtest_run.scene().name });
        form.ui.label(format!(
            "You will try {count} ways of swimming, say how each one felt, and then put them in order. \
             It is the swimming that is being tested, not you."
        ));
        small_print(
            form.ui,
            "Your answers and your moves go into one file on this computer. Nothing is sent anywhere.",
        );
        form.text("Your name", &mut self.name, 40);
        if form.button("Begin") {
            self.requests.push(TesterRequest::Begin(std::mem::take(&mut self.name)));
        }
        if let Some(choice) = form
            .buttons(&format!("Tester number {number}. Change it only if you were given one."), &["Lower", "Higher"])
        {
            let number = if choice == 0 { number.saturating_sub(1).max(1) } else { number.saturating_add(1) };
            self.requests.push(TesterRequest::Welcome(number));
        }
        small_print(form.ui, "Use the mouse, the arrow keys and Enter, or a pad's stick and A.");
        quit_button(form, "Quit")
    }

    fn briefing(&mut self, form: &mut Form<'_>, playtest_run: &PlaytestRun, preferences: &Preferences) -> bool {
        let is_paused = playtest_run.stage() == PlaytestStage::Paused;
        heading(
            form.ui,
            &format!(
                "{} of {}{}",
                swim_name(playtest_run.place()),
                playtest_run.count(),
                if is_paused { ", paused" } else { "" }
            ),
        );
        form.ui.label(RichText::new(format!("{:.600}", playtest_run.plan().task.trim())).color(theme::WARNING));
        controls_table(form.ui, playtest_run, preferences);
        if form.button(if is_paused { "Swim on" } else { "Start" }) {
            self.requests.push(TesterRequest::Play);
        }
        if is_paused
            && form.button(if playtest_run.has_course() { "Give up on this swim" } else { "I have tried it enough" })
        {
            self.requests.push(TesterRequest::Stop);
        }
        if !is_paused && playtest_run.is_trying_again() && form.button("Back to the ranking") {
            self.requests.push(TesterRequest::Begin(String::new()));
        }
        let look = playtest_run.results().look.unwrap_or_default();
        let is_inverted = look.applied_to(&playtest_run.scene().controls).invert_look;
        if form.button(if is_inverted { "Looking up and down: inverted" } else { "Looking up and down: normal" }) {
            let mut look = look;
            look.flipped = !look.flipped;
            self.requests.push(TesterRequest::Look(look));
        }
        for (index, device) in ["Mouse", "Right stick"].into_iter().enumerate() {
            let label = format!("{device} speed: {:.0}%", 100.0 * look.factors()[index]);
            if let Some(choice) = form.buttons(&label, &["Slower", "Faster"]) {
                self.requests.push(TesterRequest::Look(look.stepped(index, if choice == 0 { -1 } else { 1 })));
            }
        }
        quit_button(form, "Quit, and carry on another time")
    }

    fn questions(&mut self, form: &mut Form<'_>, playtest_run: &PlaytestRun) {
        heading(form.ui, &format!("How was {}?", swim_name(playtest_run.place())));
        if let Some(outcome) = playtest_run.results().rounds.last().and_then(|round| round.outcome()) {
            form.ui.label(format!("{}.", values::sentence_case(&outcome)));
        }
        self.ratings.resize(playtest_run.plan().questions.len(), None);
        if !self.ratings.is_empty() {
            small_print(
                form.ui,
                "Rate each from 1, the least, to 5, the most. With keys or a pad, push left or right.",
            );
        }
        for (question, rating) in playtest_run.plan().questions.iter().zip(&mut self.ratings) {
            form.rating(&values::sentence_case(question), rating);
        }
        form.text("Anything to add?", &mut self.comment, 1000);
        let ratings: Option<Vec<u8>> = self.ratings.iter().copied().collect();
        if form.button(if ratings.is_some() { "Next" } else { "Rate each one to go on" })
            && let Some(ratings) = ratings
        {
            self.requests.push(TesterRequest::Answer { ratings, comment: std::mem::take(&mut self.comment) });
            self.ratings.clear();
        }
    }

    fn ranking(&mut self, form: &mut Form<'_>, playtest_run: &PlaytestRun) {
        let unranked: Vec<usize> = (0..playtest_run.count()).filter(|place| !self.ranked.contains(place)).collect();
        heading(
            form.ui,
            match (self.ranked.len(), unranked.len()) {
                (0, _) => "Which did you like best?",
                (_, 0) => "Is this your order?",
                _ => "And which next?",
            },
        );
        let described = |playtest_run: &PlaytestRun, place: usize| {
            let round = playtest_run.results().first_tries().nth(place);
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
            form.ui.colored_label(theme::GOOD, format!("{}.  {}", rank + 1, described(playtest_run, *place)));
        }
        for &place in &unranked {
            match form.buttons(&described(playtest_run, place), &["This one", "Try it again"]) {
                Some(0) => {
                    self.ranked.push(place);
                    // The last one left needs no choosing.
                    if let [first, second] = unranked[..] {
                        self.ranked.push(if first == place { second } else { first });
                    }
                }
                Some(_) => self.requests.push(TesterRequest::Brief(place)),
                None => {}
            }
        }
        if unranked.is_empty() && form.button("Yes, finish") {
            self.requests.push(TesterRequest::Rank(std::mem::take(&mut self.ranked)));
        } else if unranked.len() < playtest_run.count() && form.button("Choose again") {
            self.ranked.clear();
        }
    }

    fn done(&mut self, form: &mut Form<'_>, playtest_run: &PlaytestRun) -> bool {
        heading(form.ui, "Thank you!");
        if IS_BROWSER {
            form.ui.label("Please download your result, and send the file to whoever gave you the test.");
            self.wants_download |= form.button("Download my result");
            self.has_downloaded |= self.wants_download;
            small_print(
                form.ui,
                "If you cannot send a file, paste it into a message. That leaves out the paths you swam.",
            );
            if form.button(if self.has_copied { "Copied. Now paste it into a message" } else { "Copy it as text" }) {
                form.ui.ctx().copy_text(playtest_run.results().short_json());
                self.has_copied = true;
            }
        } else if let Some(Ok(path)) = playtest_run.saved() {
            form.ui.label("Please send this file to whoever gave you the test:");
            form.ui.colored_label(theme::WARNING, path.file_name().unwrap_or_default().to_string_lossy());
            small_print(form.ui, &format!("It is in {}", path.with_file_name("").display()));
            if form.button("Copy where it is") {
                form.ui.ctx().copy_text(path.display().to_string());
            }
        } else if form.button("Try to save again") {
            self.requests.push(TesterRequest::Save);
        }
        // A browser's result is out of reach once the next tester has begun.
        if (!IS_BROWSER || self.has_downloaded || self.has_copied) && form.button("Let the next tester play") {
            self.has_downloaded = false;
            self.requests.push(TesterRequest::Welcome(playtest_run.number().wrapping_add(1)));
            self.has_copied = false;
        }
        quit_button(form, "Quit")
    }
}

fn controls_table(ui: &mut Ui, playtest_run: &PlaytestRun, preferences: &Preferences) {
    let scene = playtest_run.playback().run().sim().scene();
    let bound = |bindable: &dyn Bindable, does: &'static str| ControlRow::of(bindable, does, preferences);
    let mut rows = steering_rows(scene.character.as_ref(), "Mouse", preferences);
    rows.push(bound(&Button::Sprint, "go faster"));
    for button in scene.character.iter().flat_map(|character| character.move_buttons()) {
        rows.push(bound(&button, button.label()));
    }
    if scene.scripts.len() > 0 {
        rows.push(bound(&Button::Action, "action"));
    }
    let respawn = if playtest_run.has_course() { "back to the last gate" } else { "back to the start" };
    rows.push(bound(&Action::Respawn, respawn));
    rows.push(ControlRow { does: "pause or stop", keys: "Esc".to_owned(), pad: "Start".to_owned() });
    Grid::new("controls").min_col_width(170.0).spacing([10.0, 2.0]).show(ui, |ui| {
        for title in ["", "Keyboard", "Pad"] {
            small_print(ui, title);
        }
        ui.end_row();
        for ControlRow { does, keys, pad } in rows {
            ui.label(values::sentence_case(does));
            ui.colored_label(theme::ACCENT, keys);
            ui.colored_label(theme::ACCENT, pad);
            ui.end_row();
        }
    });
}
