//! Planning a playtest, playing it in the tester's window, and reading its report.

use glam::DVec2;

use super::*;
use crate::exchange::playtest::{Results, result_files};
use crate::ui::TesterInterface;
use crate::workspace::{PlaytestRun, PlaytestStage, Preferences};

type Tester = Harness<'static, (TesterInterface, PlaytestRun, Devices)>;

fn tester(pack: &std::path::Path) -> Tester {
    let file = SceneFile::open(pack).unwrap();
    let playtest_run = PlaytestRun::open(&file, file.scene.clone(), pack, Some(2)).unwrap();
    let state = (
        TesterInterface::new(Preferences::default(), &playtest_run),
        playtest_run,
        Devices { pixel_density: 1.0, ..Devices::default() },
    );
    let frame = |context: &egui::Context,
                 (interface, playtest_run, devices): &mut (TesterInterface, PlaytestRun, Devices)| {
        Interface::prepare(context);
        tester_frame(context, interface, playtest_run, devices, 0.1);
        devices.presses.clear();
    };
    Harness::builder().with_size([1280.0, 720.0]).build_state(frame, state)
}

fn press(tester: &mut Tester, buttons: &str) {
    for button in buttons.split(' ') {
        tester.run_steps(8);
        tester.state_mut().2.presses.push(Press { name: format!("Pad{button}"), ..Press::default() });
        tester.run_steps(2);
    }
}

#[test]
fn a_course_is_planned_and_packed_played_with_a_pad_alone_and_reported_on() {
    let mut window = Window::with(&format!("{SEA}character.swim.sink_speed = 0"));
    window.hold_for_frames("W", 300);
    window.click(&["Playtest", "Add Gates along the Last Swim", "Playtest", "Plan and Pack…"]);
    window.click(&["Add a preset ⏷", "Quake"]);
    let rename = |new: &str| crate::workspace::PlaytestRequest::RenameTuning { old: "mine".into(), new: new.into() };
    for name in ["QUAKE", "", "Łódź 2.0"] {
        window.workspace().send(rename(name));
        window.harness.run_steps(2);
    }
    assert_eq!(window.workspace().scene().playtest.as_ref().unwrap().tunings, ["Łódź 2.0", "quake"]);
    window.click(&["Also write a folder with this program, ready to zip", "Write Pack…"]);
    window.enter("sent");
    let pack = window.home.path().join("sent.swimlab");
    window.wait_until(|_| pack.exists());

    let mut tester = tester(&pack);
    press(&mut tester, "South South South");
    tester.state_mut().2.left_stick = DVec2::Y;
    tester.run_steps(60);
    tester.state_mut().2.left_stick = DVec2::ZERO;
    assert_eq!(tester.state().1.stage(), PlaytestStage::Questions);
    // It cannot be left unanswered.
    press(&mut tester, "South DPadRight DPadRight South DPadLeft DPadLeft South South South");
    press(&mut tester, "South Start DPadDown South");
    assert!(tester.query_by_label("Gave up.").is_some() && tester.query_by_label_contains("quake").is_none());
    press(&mut tester, "DPadRight South DPadRight South South South");
    press(&mut tester, "DPadRight South South Start DPadDown South");
    press(&mut tester, "DPadDown South South");
    let file = result_files(window.home.path()).pop().unwrap();
    assert!(tester.query_by_label(file.file_name().unwrap().to_str().unwrap()).is_some());
    let results = Results::read(&file).unwrap();
    assert_eq!((results.ranking.unwrap(), results.rounds.len()), (vec!["quake".to_owned(), "Łódź 2.0".to_owned()], 3));
    assert_eq!(results.rounds[0].ratings.clone().unwrap().into_values().collect::<Vec<_>>(), [4.0, 2.0]);

    window.click(&["Playtest", "Report…"]);
    window.harness.state().interface.drop_file(window.workspace(), &file);
    window.wait_until(|window| window.shows("So far quake leads"));
    window.click(&["How they differ"]);
    assert!(window.shows("character.swim.max_speed") && window.shows("top speed"));
    window.click(&["How they differ", "Use quake"]);
    let scene = window.workspace().scene();
    assert_eq!(scene.character.as_ref().unwrap().swim, scene.tunings.find("quake").unwrap().character.swim);
    window.click(&["Watch"]);
    window.wait_until(|window| window.shows("Watching Tester") && !window.shows("Add Results"));
}

#[test]
fn a_tester_is_told_of_a_broken_picture_on_the_pages_and_in_the_swim() {
    let home = TempDir::new().unwrap();
    let file = crate::scene::example("slalom").unwrap();
    let pack = home.path().join("slalom.swimlab");
    crate::scene::write_pack(&file, &file.scene, &pack).unwrap();
    let mut tester = tester(&pack);
    tester.state_mut().0.picture_notice = Some("The driver refused a shader".to_owned());
    for (buttons, stage) in [("South", PlaytestStage::Welcome), ("South South", PlaytestStage::Playing)] {
        press(&mut tester, buttons);
        assert_eq!(tester.state().1.stage(), stage);
        assert!(tester.query_by_label("The driver refused a shader").is_some());
    }
}

#[test]
fn the_report_lays_out_one_page_of_rounds_however_many_there_are() {
    let mut window = Window::with(&format!("{SEA}tunings = {{ a = {{}}, b = {{}} }}\nplaytest.tunings = ['a', 'b']"));
    for tester in 0..120 {
        let result = format!(r#"{{"format": 1, "tester": "T{tester}", "rounds": [{{"tuning": "A"}}]}}"#);
        fs::write(window.home.path().join(format!("{tester:03}.json")), result).unwrap();
    }
    window.harness.state().interface.drop_file(window.workspace(), window.home.path());
    window.wait_until(|window| window.shows("1 to 50 of 120"));
    assert_eq!(window.harness.query_all_by_label("Watch").count(), 50);
    window.click(&["Next", "Next"]);
    assert!(window.shows("101 to 120 of 120") && window.shows("T119"));
}

#[test]
fn a_new_plan_keeps_the_tuning_that_it_began_with_beside_the_next() {
    let mut window = Window::with(&format!("{SEA}character.swim.max_speed = 2"));
    window.click(&["Playtest", "Plan and Pack…"]);
    assert_eq!(window.workspace().scene().tunings.len(), 0);
    let faster = crate::property::Edit::set("character.swim.max_speed", 3.0);
    window.workspace().send(crate::workspace::EditRequest::Edit(vec![faster]));
    window.harness.run_steps(2);
    window.click(&["Add the tuning in use"]);
    let scene = window.workspace().scene();
    assert_eq!(scene.playtest.as_ref().unwrap().tunings, ["mine", "mine_2"]);
    let speeds = ["mine", "mine_2"].map(|name| scene.tunings.find(name).unwrap().character.swim.max_speed);
    assert_eq!(speeds, [2.0, 3.0]);
}
