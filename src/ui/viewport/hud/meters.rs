//! The HUD's meters in the bottom left corner of the view: breath, stamina and dash, and those that scripts add.

use egui::{Align2, Color32, Context, Label, ProgressBar, Rect, RichText};

use crate::character::State;
use crate::kernel::moves::dash::{Dash, DashSettings};
use crate::sim::World;
use crate::ui::widgets::{cards, theme};

struct Meter {
    text: String,
    share: f64,
    color: Color32,
}

impl Meter {
    /// Makes a meter that turns red as it runs low.
    fn draining(text: String, share: f64, color: Color32) -> Self {
        Self { text, share, color: if share < 0.25 { theme::ERROR } else { color } }
    }
}

/// Shows the meters, and under them a script's `print` that the console is not open to show.
pub fn show(context: &Context, area: Rect, world: &World, print: Option<&str>) {
    let meters: Vec<Meter> = character_meters(world).into_iter().chain(script_meters(world)).collect();
    if meters.is_empty() && print.is_none() {
        return;
    }
    cards::card(context, "meters", area, Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(190.0);
        for Meter { text, share, color } in meters {
            let text = RichText::new(text).color(Color32::WHITE);
            ui.add(ProgressBar::new(share as f32).desired_height(16.0).fill(color.gamma_multiply(0.6)).text(text));
        }
        if let Some(print) = print {
            ui.vertical_centered(|ui| ui.add(Label::new(RichText::new(print).color(Color32::WHITE)).truncate()));
        }
    });
}

/// On land, a meter shows only until it is full.
fn character_meters(world: &World) -> Vec<Meter> {
    let Some(player) = world.player() else { return Vec::new() };
    let moves = &player.character.memory.moves;
    let settings = &player.settings.moves;
    let mut meters = Vec::new();
    if settings.breath.enabled {
        let left = moves.breath.left();
        meters.push(Meter::draining(format!("Breath {:.1} s", left * settings.breath.seconds), left, theme::ACCENT));
    }
    if settings.stamina.enabled {
        let text = if moves.stamina.is_winded { "Winded: let go of Sprint" } else { "Stamina" };
        meters.push(Meter::draining(text.to_owned(), moves.stamina.left(), theme::GOOD));
    }
    if settings.dash.enabled {
        meters.push(dash_meter(&moves.dash, &settings.dash));
    }
    if player.character.state != State::Swim && !moves.water_jump.is_rising && !moves.breach.is_in_flight {
        meters.retain(|meter| meter.share < 1.0);
    }
    meters
}

fn dash_meter(dash: &Dash, settings: &DashSettings) -> Meter {
    let share = dash.charge(settings);
    let (text, color) = if dash.would_chain(settings) {
        ("Dash now!", theme::WARNING)
    } else if share < 1.0 {
        ("Dash", theme::FAINT)
    } else {
        ("Dash ready", theme::ACCENT)
    };
    let chain = if dash.links() > 0 { format!(", chain {}", dash.links()) } else { String::new() };
    Meter { text: format!("{text}{chain}"), share, color }
}

fn script_meters(world: &World) -> impl Iterator<Item = Meter> {
    let breath = world.scripts().breath().map(|breath| {
        let left = (breath.capacity - breath.held).max(0.0);
        Meter::draining(format!("Breath {left:.1} s"), left / breath.capacity, theme::ACCENT)
    });
    let own = world.scripts().meters().into_iter().enumerate();
    breath.into_iter().chain(own.map(|(index, (text, share))| Meter { text, share, color: theme::pin_color(index) }))
}
