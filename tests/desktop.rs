//! The real window on a virtual screen of its own, driven by real key and mouse events.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::fixture::Scene;

pub const WIDTH: usize = 1280;
pub const HEIGHT: usize = 720;
/// Only a hang takes this long, even on a slow and busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

pub type Rgb = [u8; 3];

pub struct Desktop {
    /// The folder in which the program runs and keeps its saves.
    pub home: Scene,
    display: String,
    server: Child,
    program: Option<Child>,
}

pub struct Screen(Vec<u8>);

impl Screen {
    pub fn at(&self, x: usize, y: usize) -> Rgb {
        let pixel = &self.0[4 * (y * WIDTH + x)..];
        [pixel[2], pixel[1], pixel[0]]
    }

    /// The pixels of about this colour, between two corners.
    pub fn find(&self, color: Rgb, [left, top, right, bottom]: [usize; 4]) -> Vec<(usize, usize)> {
        let matches =
            |&(x, y): &(usize, usize)| self.at(x, y).iter().zip(color).all(|(seen, wanted)| seen.abs_diff(wanted) < 6);
        (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))).filter(matches).collect()
    }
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

    /// Starts the program as on a desktop with no file dialogs, and waits for its scene.
    pub fn start(&mut self, arguments: &[&str]) {
        let mut program = self.home.program();
        program
            .args(arguments)
            .env("DISPLAY", &self.display)
            .env("PATH", "")
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        self.program = Some(program.spawn().unwrap());
        self.wait_until("the window shows", |screen| screen.at(640, 5) != [0; 3]);
        self.xdotool(&["search", "--class", "swimlab", "windowfocus"]);
        self.wait_until("the scene has loaded", |screen| screen.find([24, 104, 142], [430, 340, 480, 370]).is_empty());
        self.frames();
    }

    pub fn kill(&mut self) {
        if let Some(mut program) = self.program.take() {
            let _ = program.kill();
            program.wait().unwrap();
            self.wait_until("the window has gone", |screen| screen.at(640, 5) == [0; 3]);
        }
    }

    pub fn quit(&mut self) {
        self.xdotool(&["key", "ctrl+q"]);
        self.wait_until("the window has closed", |screen| screen.at(640, 5) == [0; 3]);
        assert!(self.program.take().unwrap().wait().unwrap().success());
    }

    /// Xvfb keeps its screen in an XWD file, whose pixels come last.
    pub fn screen(&self) -> Screen {
        let mut file = std::fs::read(self.home.folder.path().join("Xvfb_screen0")).unwrap();
        Screen(file.split_off(file.len() - 4 * WIDTH * HEIGHT))
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut(&Screen) -> bool) {
        let start = Instant::now();
        loop {
            let screen = self.screen();
            if holds(&screen) {
                return;
            }
            if start.elapsed() > PATIENCE {
                let path = std::env::temp_dir().join("swimlab-window-test.png");
                image::RgbImage::from_fn(WIDTH as u32, HEIGHT as u32, |x, y| screen.at(x as usize, y as usize).into())
                    .save(&path)
                    .unwrap();
                panic!("gave up waiting until {what}; the screen is in {}", path.display());
            }
            std::thread::sleep(Duration::from_millis(40));
        }
    }

    /// Waits until the program has drawn a few frames, however slowly, or is showing a still picture.
    pub fn frames(&self) {
        let (mut last, mut changed_at, mut changes) = (self.screen().0, Instant::now(), 0);
        self.wait_until("frames are drawn", |screen| {
            if screen.0 != last {
                (last, changed_at, changes) = (screen.0.clone(), Instant::now(), changes + 1);
            }
            changes >= 5 || changed_at.elapsed() > Duration::from_secs(3)
        });
    }

    fn xdotool(&self, arguments: &[&str]) {
        let status = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).status();
        assert!(status.expect("window tests need xdotool").success());
    }

    pub fn send(&self, arguments: &[&str]) {
        self.xdotool(arguments);
        self.frames();
    }

    pub fn key(&self, keys: &str) {
        self.send(&["key", keys]);
    }

    pub fn point(&self, (x, y): (usize, usize)) {
        self.send(&["mousemove", &x.to_string(), &y.to_string()]);
    }

    pub fn click(&self, at: (usize, usize)) {
        self.point(at);
        self.send(&["click", "1"]);
    }

    /// Replaces the text of the field that has the keys, and enters it.
    pub fn enter(&self, text: &str) {
        self.key("ctrl+a");
        self.send(&["type", text]);
        self.key("Return");
    }

    /// Answers the program's own list of files, once that shows.
    pub fn choose_file(&self, name: &str) {
        self.wait_until("the list of files shows", |screen| {
            screen.find([15, 18, 23], [420, 400, 860, 420]).len() > 8000
        });
        self.enter(name);
    }

    /// Waits until the file in the home folder holds `text`.
    #[track_caller]
    pub fn wait_for_file(&self, name: &str, text: &str) {
        let path = self.home.folder.path().join(name);
        self.wait_until(&format!("{name} holds {text}"), |_| {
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
