//! Drawing the character as the user's own model.

use super::*;
use crate::rig_fixture::rig;

#[test]
fn a_dropped_rig_is_offered_as_the_figure_and_its_clips_can_be_changed() {
    let mut window = Window::with(SEA);
    let file = window.home.path().join("hero.glb");
    fs::write(&file, rig(|_| ())).unwrap();
    window.harness.state().interface.drop_file(window.workspace(), &file);
    window.wait_until(|window| window.shows("hero.glb has a skeleton"));
    window.click(&["Use it as the figure"]);
    window.wait_until(|window| window.shows("Blend Time"));
    window.click_at(window.place_beside("Dive", Role::ComboBox));
    window.click(&["Tread"]);
    let character_model = &window.workspace().sim().world().environment.character_model;
    assert_eq!(
        (&*character_model.settings.file, character_model.clips[5], character_model.clips[6]),
        ("hero.glb", Some(2), Some(1))
    );
}
