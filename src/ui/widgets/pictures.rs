//! Shows the pictures that are built into the program. Each is decoded when it is first shown.

use std::collections::HashMap;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use include_dir::File;

#[derive(Default)]
pub struct Pictures(HashMap<String, Option<TextureHandle>>);

impl Pictures {
    /// Returns `None` for a file that is not a PNG or a JPEG.
    pub fn texture(&mut self, context: &Context, file: &File<'_>) -> Option<&TextureHandle> {
        let name = file.path().to_string_lossy();
        let load = || {
            let picture = image::load_from_memory(file.contents()).ok()?.into_rgb8();
            let size = [picture.width() as usize, picture.height() as usize];
            Some(context.load_texture(&*name, ColorImage::from_rgb(size, &picture), TextureOptions::LINEAR))
        };
        self.0.entry(name.to_string()).or_insert_with(load).as_ref()
    }
}
