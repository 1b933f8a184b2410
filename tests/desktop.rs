//! The real window on a virtual screen of its own, driven by real key and mouse events.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::fixture::Scene;

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;
/// Only a hang takes this long, even on a slow and busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Desktop {
    /// The folder in which the program runs and keeps its saves.
    pub home: Scene,
    display: String,
    server: Child,
    program: Option<Child>,
}

impl Desktop {
    pub fn new(home: Scene) -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{WIDTH}x{HEIGHT}x24"), "-fbdir"])
            .arg(home.folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("window tests need Xvfb");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { home, display: format!(":{number}"), server, program: None }
    }

    /// Starts the program on the scene, and waits until that is open.
    pub fn start(&mut self) {
        let _ = std::fs::remove_file(self.home.folder.path().join("preferences.json"));
        self.start_with(&["scene.toml"]);
        self.wait_for_file("preferences.json", "scene.toml");
    }

    /// Starts the program with these arguments, and waits for its window.
    pub fn start_with(&mut self, arguments: &[&str]) {
        self.program = Some(self.home.program().args(arguments).env("DISPLAY", &self.display).spawn().unwrap());
        self.send(&["search", "--sync", "--onlyvisible", "--class", "swimlab", "windowfocus", "--sync"]);
    }

    pub fn kill(&mut self) {
        let mut program = self.program.take().unwrap();
        program.kill().unwrap();
        program.wait().unwrap();
    }

    pub fn wait_for_exit(&mut self) {
        let mut program = self.program.take().unwrap();
        self.wait_until("the program has ended", || program.try_wait().unwrap().is_some());
        assert!(program.wait().unwrap().success());
    }

    /// Xvfb keeps its screen in an XWD file, whose pixels come last.
    fn pixels(&self) -> Vec<[u8; 3]> {
        let file = std::fs::read(self.home.folder.path().join("Xvfb_screen0")).unwrap();
        file[file.len() - 4 * WIDTH * HEIGHT..].chunks(4).map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect()
    }

    /// Whether a tenth of the screen is plainly red (0), green (1) or blue (2).
    pub fn is_tinted(&self, channel: usize) -> bool {
        let is_tinted = |pixel: &&[u8; 3]| (0..3).all(|other| other == channel || pixel[other] < pixel[channel] / 2);
        self.pixels().iter().filter(is_tinted).count() > WIDTH * HEIGHT / 10
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        let start = Instant::now();
        while !holds() {
            if start.elapsed() > PATIENCE {
                let path = std::env::temp_dir().join("swimlab-window-test.png");
                image::save_buffer(
                    &path,
                    self.pixels().as_flattened(),
                    WIDTH as u32,
                    HEIGHT as u32,
                    image::ColorType::Rgb8,
                )
                .unwrap();
                panic!("gave up waiting until {what}; the screen is in {}", path.display());
            }
            std::thread::sleep(Duration::from_millis(40));
        }
    }

    pub fn send(&self, arguments: &[&str]) {
        let status = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).status();
        assert!(status.expect("window tests need xdotool").success());
    }

    pub fn set_layout(&self, layout: &str) {
        assert!(Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display).status().unwrap().success());
    }

    /// Waits until the file in the home folder holds `text`.
    #[track_caller]
    pub fn wait_for_file(&self, name: &str, text: &str) {
        let path = self.home.folder.path().join(name);
        self.wait_until(&format!("{name} holds {text}"), || {
            std::fs::read_to_string(&path).is_ok_and(|saved| saved.contains(text))
        });
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for process in self.program.iter_mut().chain([&mut self.server]) {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}
