//! The settings of the model that is drawn as the character (the figure). This file also matches the model's animation
//! clips to roles such as swim and idle, by the words in their names.

use glam::DVec3;
use heck::ToSnakeCase;

use crate::property::{Color, Diagnostic, Field, Path, Value, choice, tunables, unknown_key};

choice! {
    pub enum BuiltInModel {
        Human = "human",
        Fish = "fish",
    }
}

tunables! {
    pub struct FigureSettings {
        /// The built-in model that is drawn as the character, unless File names one of your own.
        model: BuiltInModel = BuiltInModel::Human;
        /// The colour of the built-in human's suit, or of the fish. If left out, it is orange.
        color: Option<Color> = None;
        /// A glTF or GLB model to draw as the character.
        file: String = String::new() => file(&["glb", "gltf"]);
        /// The length of one of the model's units, in metres. If left out, the model is as tall or as long as the
        /// character.
        scale: Option<f64> = None => range(0.0001, 10_000.0).slider(0.01, 3.0);
        /// The angle to turn the model by, if it does not face along +Z.
        turn: f64 = 0.0 => range(-360.0, 360.0).slider(-180.0, 180.0).unit("°");
        /// How far the model is moved to its left, up and ahead.
        offset: DVec3 = DVec3::ZERO => range(-100.0, 100.0).unit("m");
        /// How long the cross-fade from one animation to the next takes.
        blend_time: f64 = 0.2 => range(0.0, 5.0).slider(0.0, 1.0).unit("s");
        /// The name of the model's animation for each role. If you leave one empty, swimlab guesses it from the
        /// animations' names.
        clips: ClipNames = ClipNames::default();
    }

    pub struct ClipNames {
        /// The animation for standing still.
        idle: String = String::new();
        /// The animation for walking and wading.
        walk: String = String::new();
        /// The animation for running on land.
        run: String = String::new();
        /// The animation for jumping and falling.
        fall: String = String::new();
        /// The animation for treading water.
        tread: String = String::new();
        /// The animation for swimming along the surface.
        swim: String = String::new();
        /// The animation for swimming under water.
        dive: String = String::new();
        /// The animation for a dash or a breach.
        dash: String = String::new();
        /// The animation for climbing out onto a ledge. It plays once.
        mantle: String = String::new();
        /// The animation for climbing a ladder.
        climb: String = String::new();
    }
}

choice! {
    pub enum ClipRole {
        Idle = "idle",
        Walk = "walk",
        Run = "run",
        Fall = "fall",
        Tread = "tread",
        Swim = "swim",
        Dive = "dive",
        Dash = "dash",
        Mantle = "mantle",
        Climb = "climb",
    }
}

pub const CLIP_ROLES: usize = ClipRole::ALL.len();

/// These words in a clip's name say nothing of what it shows.
const FILLER_WORDS: [&str; 10] =
    ["loop", "fwd", "forward", "cycle", "anim", "armature", "action", "in", "place", "water"];

impl ClipRole {
    /// The words of the clip names that suit the role, the best first.
    fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &["idle", "stand", "rest"],
            Self::Walk => &["walk"],
            Self::Run => &["run", "jog", "sprint"],
            Self::Fall => &["fall", "jump loop", "air", "jump"],
            Self::Tread => &["tread", "swim idle", "float"],
            Self::Swim => &["swim", "crawl stroke", "freestyle", "breaststroke"],
            Self::Dive => &["underwater", "swim under", "dive", "diving", "breaststroke"],
            Self::Dash => &["swim dash", "swim fast", "swim sprint", "dash", "boost"],
            Self::Mantle => &["mantle", "climb out", "ledge", "climb up"],
            Self::Climb => &["ladder", "climb"],
        }
    }

    /// The roles whose clips this role borrows if it has none, the nearest first.
    fn fallbacks(self) -> &'static [Self] {
        match self {
            Self::Idle => &[Self::Tread, Self::Walk, Self::Swim],
            Self::Walk => &[Self::Run, Self::Idle, Self::Swim],
            Self::Run => &[Self::Walk, Self::Idle, Self::Swim],
            Self::Fall => &[Self::Idle, Self::Tread, Self::Swim],
            Self::Tread => &[Self::Idle, Self::Swim, Self::Fall],
            Self::Swim => &[Self::Dive, Self::Tread, Self::Walk, Self::Run, Self::Idle],
            Self::Dive | Self::Dash => &[Self::Dive, Self::Swim, Self::Tread, Self::Walk, Self::Run, Self::Idle],
            Self::Mantle => &[Self::Climb, Self::Fall, Self::Walk, Self::Idle, Self::Swim],
            Self::Climb => &[Self::Mantle, Self::Walk, Self::Idle, Self::Swim],
        }
    }

    /// How badly the clip of this `name` suits the role, as its count of unrelated words and the rank of the match.
    /// Returns `None` if it does not match at all.
    fn mismatch(self, name: &str) -> Option<(usize, usize)> {
        let name = name.to_snake_case();
        let words = || {
            name.split('_')
                .map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()))
                .filter(|word| !word.is_empty())
        };
        let mismatch = |(rank, wanted): (usize, &&str)| {
            let has = |stem: &str| words().any(|word| word.starts_with(stem));
            let is_other =
                |word: &&str| !FILLER_WORDS.contains(word) && !wanted.split(' ').any(|stem| word.starts_with(stem));
            wanted.split(' ').all(has).then(|| (words().filter(is_other).count(), rank))
        };
        self.keywords().iter().enumerate().filter_map(mismatch).min()
    }

    /// The index of the clip whose name suits the role best. A clip goes only to the roles that it suits best, so that
    /// "Swim Idle" is neither a swim nor an idle.
    fn best_matching_clip(self, clips: &[&str]) -> Option<usize> {
        let mismatch = |(index, name): (usize, &&str)| {
            let own = self.mismatch(name)?;
            Self::ALL
                .iter()
                .filter_map(|role| role.mismatch(name))
                .all(|other| own.0 <= other.0)
                .then_some((own, index))
        };
        clips.iter().enumerate().filter_map(mismatch).min().map(|(_, index)| index)
    }
}

impl ClipNames {
    /// The index among the `clips` for each role, and a warning for each name that is not one of them.
    pub fn assign_clips(&self, clips: &[&str]) -> ([Option<usize>; CLIP_ROLES], Vec<Diagnostic>) {
        let mut diagnostics = Vec::new();
        let own: [Option<usize>; CLIP_ROLES] = std::array::from_fn(|index| {
            let role = ClipRole::ALL[index];
            let value = self.value_at(&Path::new([ClipRole::NAMES[index]]));
            let Some(name) = value.as_ref().ok().and_then(Value::as_text).filter(|name| !name.is_empty()) else {
                return role.best_matching_clip(clips);
            };
            let found = clips.iter().position(|clip| *clip == name);
            if found.is_none() {
                let unknown = unknown_key(&format!("clip as \"{name:.60}\""), name, clips.iter().copied());
                diagnostics.push(Diagnostic::at(role.name(), unknown.message));
            }
            found.or_else(|| role.best_matching_clip(clips))
        });
        // A model with one clip of any name, as a fish often is, plays that.
        let first_clip = if clips.is_empty() { None } else { Some(0) };
        let any = own.iter().flatten().next().copied().or(first_clip);
        let clip_or_fallback = |index: usize| {
            own[index].or_else(|| ClipRole::ALL[index].fallbacks().iter().find_map(|role| own[*role as usize])).or(any)
        };
        (std::array::from_fn(clip_or_fallback), diagnostics)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cast(clips: &'static str) -> String {
        let clips: Vec<&str> = clips.split(',').collect();
        ClipNames::default().assign_clips(&clips).0.map(|clip| clips[clip.unwrap()]).join(",")
    }

    #[test]
    fn clips_are_guessed_from_their_names_and_the_rest_are_borrowed() {
        assert_eq!(
            cast(
                "Crouch_Idle_Loop,Swim_Idle_Loop,Idle_Loop,Jump_Start,Jump_Loop,Sprint_Loop,Jog_Fwd_Loop,Swim_Fwd_Loop,Walk_Formal_Loop,Walk_Loop"
            ),
            "Idle_Loop,Walk_Loop,Jog_Fwd_Loop,Jump_Loop,Swim_Idle_Loop,Swim_Fwd_Loop,Swim_Fwd_Loop,Swim_Fwd_Loop,Jump_Loop,Walk_Loop"
        );
        assert_eq!(
            cast("Armature|Running,Treading Water,swimFast,Swimming,ClimbUp01,Idle"),
            "Idle,Armature|Running,Armature|Running,Idle,Treading Water,Swimming,Swimming,swimFast,ClimbUp01,ClimbUp01"
        );
        assert_eq!(cast("Take 001"), ["Take 001"; CLIP_ROLES].join(","));
    }
}
