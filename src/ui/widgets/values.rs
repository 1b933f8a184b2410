//! The editing widget for each type of value: number, vector, colour, choice and text. Each returns the new value when
//! the user changes it.

use std::cell::RefCell;

use egui::emath::smart_aim::best_in_range_f64;
use egui::{ComboBox, DragValue, Id, Response, Slider, SliderClamping, TextEdit, Ui, vec2};

use super::theme;
use crate::lab::Measure;
use crate::property::{Rule, Value, rounded};

/// The width of the inspector's column of labels.
pub const LABEL_WIDTH: f32 = 126.0;
const NUMBER_WIDTH: f32 = 70.0;
/// How long a field says that what was typed is no number.
const PARSE_ERROR_SECONDS: f64 = 4.0;

/// A number that is dragged or typed. Dragging stops at the range; a typed value is passed on as
/// it is, so that one out of range is refused with a message rather than quietly changed.
pub fn number_field(ui: &mut Ui, number: f64, rule: &Rule, width: f32, suffix: &str) -> Option<f64> {
    let mut edited = number;
    let span = rule
        .slider
        .map_or(if rule.unit == "°" { 150.0 } else { (rule.max - rule.min).min(9.0) }, |(low, high)| high - low);
    let short = |number: f64, _| rounded(number, if number.abs() < 0.1 { 5 } else { 3 }).to_string();
    let invalid_text = RefCell::new(None);
    let parse = |text: &str| {
        let number = parse_number(text, rule.unit);
        invalid_text.replace(number.is_none().then(|| text.to_owned()));
        number
    };
    let field = DragValue::new(&mut edited)
        .speed(span / 300.0)
        .custom_formatter(short)
        .custom_parser(parse)
        .suffix(suffix)
        .update_while_editing(false);
    let response = ui.add_sized(vec2(width, ui.spacing().interact_size.y), field);
    show_parse_error(invalid_text.take(), &response);
    if response.dragged() {
        edited = edited.clamp(rule.min, rule.max);
    }
    // Clicking in and out again reads back the rounded text, which is no edit.
    (response.changed() && short(number, 0..=0) != edited.to_string()).then_some(edited)
}

/// Reads a number as it is typed: perhaps with its `unit`, or with a decimal comma.
fn parse_number(text: &str, unit: &str) -> Option<f64> {
    let text = text.trim();
    let digits: String = text.strip_suffix(unit).unwrap_or(text).split_whitespace().collect();
    // 1,500 is one and a half in some countries, and fifteen hundred in others.
    if digits.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0") {
        return None;
    }
    digits.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Shows a brief tooltip under the `field` after text that is not a number has been entered.
fn show_parse_error(invalid_text: Option<String>, field: &Response) {
    let id = field.id.with("parse_error");
    let now = field.ctx.input(|input| input.time);
    if let Some(text) = invalid_text.filter(|text| !text.trim().is_empty()) {
        field.ctx.data_mut(|data| data.insert_temp(id, (text, now + PARSE_ERROR_SECONDS)));
    }
    let error: Option<(String, f64)> = field.ctx.data(|data| data.get_temp(id));
    if let Some((text, _)) = error.filter(|(_, until)| now < *until && !field.has_focus()) {
        field.show_tooltip_ui(|ui| {
            theme::warning(ui, &format!("“{text:.30}” was not used. Type a number, such as 2.5."))
        });
    }
}

pub fn number(ui: &mut Ui, number: f64, rule: &Rule, is_integer: bool, width: f32) -> Option<Value> {
    let mut changed = None;
    if let Some(range) = rule.slider {
        ui.spacing_mut().slider_width = (width - NUMBER_WIDTH - ui.spacing().item_spacing.x).max(30.0);
        changed = slider(ui, number, range, rule).map(|slid| slid.clamp(rule.min, rule.max));
    }
    let suffix = if rule.unit.is_empty() || rule.unit.starts_with('°') {
        rule.unit.to_owned()
    } else {
        format!(" {}", rule.unit)
    };
    let typed = number_field(ui, number, rule, if rule.slider.is_some() { NUMBER_WIDTH } else { width }, &suffix);
    changed.or(typed).map(|number| Value::Number(if is_integer { number.round() } else { number }))
}

/// A slider for a quantity from 0 with no natural top grows with the square of its travel. Small values get more room
/// that way, and they are the ones at which a step is felt most.
fn slider(ui: &mut Ui, number: f64, (low, high): (f64, f64), rule: &Rule) -> Option<f64> {
    let power = if low == 0.0 && rule.max > high { 2.0 } else { 1.0 };
    let value_at = |travel: f64| low + (high - low) * travel.clamp(0.0, 1.0).powf(power);
    let mut travel = ((number - low) / (high - low)).clamp(0.0, 1.0).powf(1.0 / power);
    let slider = Slider::new(&mut travel, 0.0..=1.0).show_value(false).smart_aim(false);
    let has_moved = ui.add(slider.clamping(SliderClamping::Edits)).changed();
    // The roundest number within half a point of the handle is the one that was aimed at.
    let reach = 0.6 / f64::from(ui.spacing().slider_width);
    let aimed = || match travel {
        0.0 | 1.0 => value_at(travel),
        _ => rounded(best_in_range_f64(value_at(travel - reach), value_at(travel + reach)), 9),
    };
    has_moved.then(aimed)
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::List(items) => items.iter().filter_map(Value::as_number).collect(),
        _ => Vec::new(),
    }
}

pub fn vector(ui: &mut Ui, value: &Value, rule: &Rule, width: f32) -> Option<Value> {
    let mut numbers = numbers(value);
    let each = (width + ui.spacing().item_spacing.x) / numbers.len() as f32 - ui.spacing().item_spacing.x;
    let mut changed = false;
    for number in &mut numbers {
        if let Some(edited) = number_field(ui, *number, rule, each, "") {
            *number = edited;
            changed = true;
        }
    }
    changed.then(|| Value::numbers(numbers))
}

pub fn color(ui: &mut Ui, value: &Value) -> Option<Value> {
    let channels = numbers(value);
    let mut bytes: [u8; 3] = std::array::from_fn(|index| (channels.get(index).unwrap_or(&0.5) * 255.0).round() as u8);
    ui.color_edit_button_srgb(&mut bytes)
        .changed()
        .then(|| Value::numbers(bytes.map(|byte| rounded(f64::from(byte) / 255.0, 3))))
}

/// A choice among `names`, each of which is shown as its `label`.
pub fn choice(
    ui: &mut Ui,
    id: Id,
    chosen: &str,
    names: &[&str],
    label: fn(&str) -> String,
    width: f32,
) -> Option<Value> {
    let shown = |name: &str| if name.is_empty() { "None".to_owned() } else { label(name) };
    let mut clicked = None;
    ComboBox::from_id_salt(id).width(width).selected_text(shown(chosen)).show_ui(ui, |ui| {
        for &name in names {
            if ui.selectable_label(name == chosen, shown(name)).clicked() {
                clicked = Some(Value::from(name));
            }
        }
    });
    clicked
}

/// One line of text, which counts once the user has finished typing it.
pub fn line(ui: &mut Ui, id: Id, text: &str, width: f32) -> Option<String> {
    let mut draft: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.to_owned());
    let response = ui.add(TextEdit::singleline(&mut draft).id(id).desired_width(width - 8.0));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    (draft != text && !ui.input(|input| input.key_pressed(egui::Key::Escape))).then_some(draft)
}

/// A name as a label: `glide_distance` is "Glide distance".
pub fn sentence_case(name: &str) -> String {
    let (first, rest) = name.split_at(name.ceil_char_boundary(1));
    first.to_uppercase() + &rest.replace('_', " ")
}

/// A value as the inspector shows it, rather than as a file spells it.
pub fn in_words(value: &Value) -> String {
    match value {
        Value::Bool(true) => "On".to_owned(),
        Value::Bool(false) => "Off".to_owned(),
        Value::Text(name) => sentence_case(name),
        Value::Number(number) => Value::Number(rounded(*number, 5)).to_string(),
        other => other.to_string(),
    }
}

/// A message that follows a path in a terminal, as a sentence of its own.
pub fn as_sentence(message: &str) -> String {
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    format!("{}{}.", first.to_uppercase(), rest.trim_end_matches('.'))
}

pub fn measure_title(measure: Measure) -> String {
    sentence_case(&measure.words())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_people_type_it() {
        for text in ["2.5", " 2,5", "2.5 m/s", "2,50m/s ", "+25e-1"] {
            assert_eq!(parse_number(text, "m/s"), Some(2.5), "{text}");
        }
        assert_eq!([parse_number("0,125", ""), parse_number("−1 000", "")], [Some(0.125), Some(-1000.0)]);
        for text in ["1,500", "2.5 km/h", "nan", "inf", "fast", ""] {
            assert_eq!(parse_number(text, "m/s"), None, "{text}");
        }
    }
}
