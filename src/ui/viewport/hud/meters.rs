//! The meters at the foot of the view: the character's own, and those of scripts.

use egui::{Align2, Color32, Context, Label, ProgressBar, Rect, RichText};

use crate::character::{State, breath, dash, stamina};
use crate::sim::World;
use crate::ui::widgets::{cards, theme};

struct Meter {
    text: String,
    share: f64,
    color: Color32,
}

impl Meter {
    /// One that turns red as it runs low.
    fn draining(text: String, share: f64, color: Color32) -> Self {
        Self { text, share, color: if share < 0.25 { theme::ERROR } else { color } }
    }
}

/// With a `print` that the console is not open to show.
pub fn show(context: &Context, area: Rect, world: &World, print: Option<&str>) {
    let meters: Vec<Meter> = of_character(world).into_iter().chain(of_scripts(world)).collect();
    if meters.is_empty() && print.is_none() {
        return;
    }
    cards::card(context, "meters", area, Align2::CENTER_BOTTOM, |ui| {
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
fn of_character(world: &World) -> Vec<Meter> {
    let Some(player) = world.player() else { return Vec::new() };
    let (character, settings) = (&player.character, &*player.settings);
    let breath = breath::left(character, settings)
        .map(|left| Meter::draining(format!("Breath {:.1} s", left * settings.breath.seconds), left, theme::ACCENT));
    let stamina = stamina::left(character, settings).map(|left| {
        Meter::draining(
            if character.memory.winded { "Winded: let go of Sprint" } else { "Stamina" }.to_owned(),
            left,
            theme::GOOD,
        )
    });
    let dash = dash::readiness(character, settings).map(|ready| {
        let chain = if ready.links > 0 { format!(", chain {}", ready.links) } else { String::new() };
        let (text, color) = match (ready.would_chain, ready.charge < 1.0) {
            (true, _) => ("Dash now!", theme::WARNING),
            (false, true) => ("Dash", theme::FAINT),
            (false, false) => ("Dash ready", theme::ACCENT),
        };
        Meter { text: format!("{text}{chain}"), share: ready.charge, color }
    });
    let is_swimming = character.state == State::Swim || character.memory.water_jumping || character.memory.breaching;
    [breath, stamina, dash].into_iter().flatten().filter(|meter| is_swimming || meter.share < 1.0).collect()
}

fn of_scripts(world: &World) -> impl Iterator<Item = Meter> {
    let breath = world.scripts().breath().map(|breath| {
        let left = (breath.capacity - breath.held).max(0.0);
        Meter::draining(format!("Breath {left:.1} s"), left / breath.capacity, theme::ACCENT)
    });
    let own = world.scripts().meters().into_iter().enumerate();
    breath.into_iter().chain(own.map(|(index, (text, share))| Meter { text, share, color: theme::pin_color(index) }))
}
