//! Maps between physical keys and the letters that the user's keyboard layout gives them, so that WASD stays in place
//! on any layout. A "place" is a physical key, named after the key that a US keyboard has there.

/// The X11 keycodes from Escape to Space.
#[cfg(any(target_os = "linux", test))]
pub const X11_KEYCODES: std::ops::RangeInclusive<u8> = 9..=65;
/// The characters of the US layout, by X11 keycode from 9 on. A space is a key that no layout moves.
const US: &str = " 1234567890-=  qwertyuiop[]  asdfghjkl;'` \\zxcvbnm,./    ";

/// miniquad's name for the key that types `character`.
pub fn key_name(character: char) -> Option<String> {
    Some(match character {
        'a'..='z' | 'A'..='Z' => character.to_ascii_uppercase().to_string(),
        '0'..='9' => format!("Key{character}"),
        '-' => "Minus".into(),
        '=' => "Equal".into(),
        '[' => "LeftBracket".into(),
        ']' => "RightBracket".into(),
        '\\' => "Backslash".into(),
        ';' => "Semicolon".into(),
        '\'' => "Apostrophe".into(),
        '`' => "GraveAccent".into(),
        ',' => "Comma".into(),
        '.' => "Period".into(),
        '/' => "Slash".into(),
        _ => return None,
    })
}

pub fn is_moved_by_layouts(place: &str) -> bool {
    US.chars().filter_map(key_name).any(|name| name == place)
}

/// An X11 keyboard at one moment.
#[derive(Default)]
pub struct Layout(Vec<Key>);

pub struct Key {
    pub place: String,
    /// miniquad's name for it. This is `None` for a key that miniquad calls `Unknown`, such as é or ф.
    pub name: Option<String>,
    pub is_down: bool,
}

impl Layout {
    /// Takes the first keysym of each of the [`X11_KEYCODES`]. Returns `None` if the server numbers its keys in another
    /// way.
    #[cfg(any(target_os = "linux", test))]
    pub fn new(keysyms: &[u32], is_down: impl Fn(u8) -> bool) -> Option<Self> {
        const ESCAPE: u32 = 0xff1b;
        let key = |((keycode, usual), keysym): ((u8, char), &u32)| {
            let name = char::from_u32(*keysym).filter(|it| !it.is_ascii_uppercase()).and_then(key_name);
            Some(Key { place: key_name(usual)?, name, is_down: is_down(keycode) })
        };
        let is_usual = keysyms.first() == Some(&ESCAPE) && keysyms.last() == Some(&' '.into());
        is_usual.then(|| Self(X11_KEYCODES.zip(US.chars()).zip(keysyms).filter_map(key).collect()))
    }

    pub fn place_of(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|key| key.name.as_deref() == Some(name)).map(|key| key.place.as_str())
    }

    pub fn nameless_keys(&self) -> impl Iterator<Item = &Key> {
        self.0.iter().filter(|key| key.name.is_none())
    }
}
