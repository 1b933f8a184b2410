//! Video, through the user's `ffmpeg`.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use image::RgbImage;
use tempfile::TempDir;

/// It works in a folder of its own, so `ffmpeg` never sees a name of the user's.
pub struct Video {
    folder: TempDir,
    extension: &'static str,
    pictures: Child,
}

fn ffmpeg(folder: &Path, arguments: &str) -> Result<Child> {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error"]).args(arguments.split(' ')).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(folder.join("log"))?);
    // CREATE_NO_WINDOW, or a console would open for it.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    command
        .spawn()
        .context("a video needs ffmpeg, which could not be started. Install it, or record a .gif, which needs nothing")
}

fn wait(ffmpeg: &mut Child, folder: &Path) -> Result<()> {
    ensure!(ffmpeg.wait()?.success(), "ffmpeg failed: {:.400}", fs::read_to_string(folder.join("log"))?.trim());
    Ok(())
}

impl Video {
    pub fn start(extension: &'static str, size: UVec2, rate: u32) -> Result<Self> {
        let folder = TempDir::new()?;
        // Players want this pixel format, and it wants even sides.
        let output = format!("-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p silent.{extension}");
        let pictures = ffmpeg(
            folder.path(),
            &format!("-f rawvideo -pix_fmt rgb24 -s {}x{} -r {rate} -i - {output}", size.x, size.y),
        )?;
        Ok(Self { folder, extension, pictures })
    }

    pub fn add(&mut self, picture: &RgbImage) -> Result<()> {
        let written = self.pictures.stdin.as_mut().context("ffmpeg takes no more")?.write_all(picture);
        // If it has stopped, its own words say why.
        written.or_else(|error| wait(&mut self.pictures, self.folder.path()).and(Err(error.into())))
    }

    /// Returns the file, with the sound that `write_wav` puts at a path.
    pub fn finish(mut self, write_wav: impl FnOnce(&Path) -> Result<()>) -> Result<Vec<u8>> {
        let (folder, extension) = (self.folder.path(), self.extension);
        wait(&mut self.pictures, folder)?;
        write_wav(&folder.join("sound.wav"))?;
        wait(&mut ffmpeg(folder, &format!("-i silent.{extension} -i sound.wav -c:v copy clip.{extension}"))?, folder)?;
        Ok(fs::read(folder.join(format!("clip.{extension}")))?)
    }
}
