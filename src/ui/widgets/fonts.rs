//! The fallback font, so that a name or a comment in any script is drawn.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily};
use zip::ZipArchive;

/// It is kept zipped, at a fifth of its size.
static UNIFONT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let zipped = Cursor::new(include_bytes!("../../../assets/fonts/unifont.zip"));
    let mut font = Vec::new();
    ZipArchive::new(zipped)
        .and_then(|mut zip| Ok(zip.by_index(0)?.read_to_end(&mut font)?))
        .expect("the font is built in");
    font
});

pub fn install(context: &Context) {
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    context.add_font(FontInsert::new("Unifont", FontData::from_static(&UNIFONT), families.into()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_other_scripts_have_glyphs() {
        let context = Context::default();
        install(&context);
        let _ = context.run(egui::RawInput::default(), |_| {});
        for name in ["小林", "さくら", "민준", "अनन्या", "ليلى", "נועה", "สมชาย", "Nguyễn", "ნინო"]
        {
            assert!(context.fonts(|fonts| fonts.has_glyphs(&egui::FontId::default(), name)), "{name}");
        }
    }
}
