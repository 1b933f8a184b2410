//! Encodes video through the user's `ffmpeg`.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use image::RgbImage;
use tempfile::TempDir;

/// Where Homebrew and MacPorts put programs. An app that is started from Finder has none of them on its path.
const MAC_FOLDERS: [&str; 3] = ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"];

/// Players want this pixel format, which wants even sides. Unless it is told, `ffmpeg` converts by BT.601 and says
/// nothing, while players take 720p and over for BT.709.
const ENCODING: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

/// A video that is being encoded. It works in a temporary folder, so `ffmpeg` never sees a file name of the user's.
pub struct Video {
    folder: TempDir,
    extension: &'static str,
    /// The `ffmpeg` that reads the pictures from its standard input.
    pictures: Child,
}

/// The search `path`, with more `folders` after its own.
fn extended_path(path: Option<OsString>, folders: &[&str]) -> Result<OsString> {
    Ok(env::join_paths(path.iter().flat_map(env::split_paths).chain(folders.iter().map(PathBuf::from)))?)
}

fn ffmpeg(folder: &Path, arguments: &str) -> Result<Child> {
    let mut command = Command::new("ffmpeg");
    if cfg!(target_os = "macos") {
        command.env("PATH", extended_path(env::var_os("PATH"), &MAC_FOLDERS)?);
    }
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
        let output = format!("{ENCODING} silent.{extension}");
        let pictures = ffmpeg(
            folder.path(),
            &format!("-f rawvideo -pix_fmt rgb24 -s {}x{} -r {rate} -i - {output}", size.x, size.y),
        )?;
        Ok(Self { folder, extension, pictures })
    }

    pub fn add(&mut self, picture: &RgbImage) -> Result<()> {
        let written = self.pictures.stdin.as_mut().context("ffmpeg takes no more")?.write_all(picture);
        // If ffmpeg has stopped, its own log says why.
        written.or_else(|error| wait(&mut self.pictures, self.folder.path()).and(Err(error.into())))
    }

    /// Returns the file, with the sound that `write_wav` puts at a path.
    pub fn finish(mut self, write_wav: impl FnOnce(&Path) -> Result<()>) -> Result<Vec<u8>> {
        let folder = self.folder.path();
        let extension = self.extension;
        wait(&mut self.pictures, folder)?;
        write_wav(&folder.join("sound.wav"))?;
        wait(&mut ffmpeg(folder, &format!("-i silent.{extension} -i sound.wav -c:v copy clip.{extension}"))?, folder)?;
        Ok(fs::read(folder.join(format!("clip.{extension}")))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clip::write_sound;

    #[test]
    #[cfg(unix)]
    fn a_program_is_found_in_a_folder_that_the_path_lacks() {
        let folder = TempDir::new().unwrap();
        std::os::unix::fs::symlink("/bin/sh", folder.path().join("stand-in")).unwrap();
        let runs = |folders: &[&str]| {
            let path = extended_path(Some("/usr/bin:/bin".into()), folders).unwrap();
            Command::new("stand-in").env("PATH", path).args(["-c", ":"]).status().is_ok()
        };
        assert_eq!([runs(&[]), runs(&[folder.path().to_str().unwrap()])], [false, true]);
    }

    #[test]
    #[ignore = "needs ffmpeg"]
    fn a_video_is_in_bt709_and_says_so() {
        let folder = TempDir::new().unwrap();
        let run = |program: &str, arguments: &str| {
            Command::new(program).args(arguments.split(' ')).current_dir(&folder).output().unwrap().stdout
        };
        for extension in ["mp4", "webm"] {
            let mut video = Video::start(extension, UVec2::new(64, 36), 30).unwrap();
            video.add(&RgbImage::from_pixel(64, 36, image::Rgb([255, 0, 0]))).unwrap();
            let bytes = video.finish(|wav| write_sound(&[[0.0; 2]; 1600], wav)).unwrap();
            fs::write(folder.path().join("clip"), bytes).unwrap();

            let entries = "stream=color_range,color_space,color_transfer,color_primaries";
            let tags = run("ffprobe", &format!("-select_streams v -show_entries {entries} -of csv=p=0 clip"));
            assert_eq!(String::from_utf8(tags).unwrap().trim(), "tv,bt709,bt709,bt709");
            // The luma of red is 16 + 219 × 0.2126 by BT.709, and 81 by BT.601.
            assert!(run("ffmpeg", "-i clip -f rawvideo -pix_fmt yuv420p -")[0].abs_diff(63) <= 1);
            let pixel = &run("ffmpeg", "-i clip -f rawvideo -pix_fmt rgb24 -")[..3];
            assert!(pixel[0] >= 251 && pixel[1] <= 4 && pixel[2] <= 4, "{pixel:?}");
        }
    }
}
