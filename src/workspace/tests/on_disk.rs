//! Opening, saving and recovering, with nothing lost.

use super::*;

const SCRIPTED: &str = "format = 2
character = {}

# By the dock
[props.crate] # pine
density = 0.6 # weighed

[solids]
# The wall
wall = { size = [9, 2, 1] }
step.size = [1, 1, 2]

# It waterlogs
[[timeline]]
at = 1 # soon
set = { \"props.crate.density\" = 2 } # sinks
";

/// Writes the file as another program would, at a time that no clock can confuse with the last.
fn write_elsewhere(desk: &mut Desk, text: &str, hour: u64) {
    fs::write(&desk.path, text).unwrap();
    let file = fs::File::options().write(true).open(&desk.path).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(3600 * hour)).unwrap();
    desk.workspace.reload_changed_files();
}

#[test]
fn unsaved_work_is_asked_about_and_a_bad_file_changes_nothing() {
    let Desk { folder, path, mut workspace } = desk();
    set(&mut workspace, MAX_SPEED, 5.0);
    let broken = folder.path().join("broken.toml");
    fs::write(&broken, "format = 1\n[wrld]\n").unwrap();
    workspace.now(FileRequest::Leave(LeaveIntent::Open(broken)));
    workspace.now(FileRequest::Answer(Answer::No));
    workspace.settle();
    assert!(errors(&workspace).contains("broken.toml:2: wrld: no such property; did you mean `world`?"));
    assert_eq!(number(&workspace, MAX_SPEED), 5.0);

    workspace.now(FileRequest::Leave(LeaveIntent::Quit));
    workspace.now(FileRequest::Answer(Answer::Cancel));
    assert!(!workspace.should_quit());
    workspace.now(FileRequest::Leave(LeaveIntent::Quit));
    workspace.now(FileRequest::Answer(Answer::Yes));
    assert!(workspace.should_quit());
    assert_eq!(fs::read_to_string(path).unwrap(), format!("{SEA}\n[character.swim]\nmax_speed = 5\n"));
}

#[test]
fn a_panic_writes_the_autosave_and_the_next_start_offers_it_back() {
    for has_file in [true, false] {
        let Desk { folder, path, workspace } = desk();
        let mut workspace = if has_file { workspace } else { start(&folder) };
        workspace.preferences.save(workspace.home()).unwrap();
        set(&mut workspace, MAX_SPEED, 5.0);
        let crashed = workspace.scene().clone();
        assert!(std::thread::spawn(move || assert!(workspace.should_quit(), "a crash")).join().is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), SEA);

        let mut workspace = start(&folder);
        workspace.now(FileRequest::OfferRecovery);
        workspace.now(FileRequest::Answer(Answer::Yes));
        workspace.settle();
        assert_eq!(
            (workspace.scene(), workspace.open.document.is_modified(), workspace.open.document.path().is_some()),
            (&crashed, true, has_file)
        );
        assert!(workspace.now(FileRequest::SaveAs(path.clone())));
        workspace.now(FileRequest::OfferRecovery);
        assert!(workspace.question().is_none(), "saving removes the autosave");
    }
}

#[test]
fn a_file_edited_elsewhere_reloads_live_and_asks_if_there_are_changes_here() {
    let mut desk = desk();
    play(&mut desk.workspace, 1.0, forward());
    write_elsewhere(&mut desk, &format!("{SEA}swim.max_speed = 7\n"), 1);
    assert_eq!(
        (number(&desk.workspace, MAX_SPEED), desk.workspace.sim().tick(), desk.workspace.open.document.is_modified()),
        (7.0, 60, false)
    );

    write_elsewhere(&mut desk, &format!("{SEA}swim.max_speed = \n"), 2);
    assert!(errors(&desk.workspace).contains("sea.toml:8"));

    set(&mut desk.workspace, MAX_SPEED, 2.0);
    write_elsewhere(&mut desk, &format!("{SEA}swim.max_speed = 9\n"), 3);
    assert_eq!(number(&desk.workspace, MAX_SPEED), 2.0);
    desk.workspace.now(FileRequest::Answer(Answer::Yes));
    assert_eq!(number(&desk.workspace, MAX_SPEED), 9.0);
    desk.workspace.now(EditRequest::Undo);
    assert_eq!(number(&desk.workspace, MAX_SPEED), 2.0);
}

#[test]
fn a_script_file_reloads_and_what_it_sets_stays_out_of_the_scene() {
    let Desk { folder, mut workspace, .. } = desk();
    let script = folder.path().join("rules.luau");
    fs::write(&script, "swimlab.set('character.swim.max_speed', 7)").unwrap();
    workspace.now(EditRequest::Commit(
        "adding".into(),
        vec![Edit::spawn("scripts.s", Value::table([("file", "rules.luau".into())]))],
    ));
    let running_speed = |workspace: &mut Workspace| {
        workspace.reload_changed_files();
        for _ in 0..2 {
            assert!(workspace.now(PlayRequest::Step));
        }
        workspace.sim().scene().value(&MAX_SPEED.into()).unwrap()
    };
    assert_eq!(running_speed(&mut workspace), 7.0.into());

    fs::write(&script, "swimlab.set('character.swim.max_speed', 9)").unwrap();
    fs::File::options().write(true).open(&script).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(running_speed(&mut workspace), 9.0.into());
    assert_eq!((number(&workspace, MAX_SPEED), workspace.open.document.history_labels().0), (3.5, Some("adding")));
}

#[test]
fn a_scene_opens_without_its_missing_mesh_and_saving_keeps_the_reference() {
    let Desk { folder: _folder, path, mut workspace } = desk();
    let text = format!("{SEA}\n[solids.level]\nshape = 'mesh'\nfile = 'art/level.glb'\n");
    fs::write(&path, &text).unwrap();
    workspace.now(FileRequest::Leave(LeaveIntent::Open(path.clone())));
    workspace.settle();
    assert!(errors(&workspace).contains("sea.toml:11: solids.level.file: cannot load art/level.glb"));
    play(&mut workspace, 1.0, forward());
    assert!(speed(&workspace) == 3.5 && workspace.now(FileRequest::SaveAs(path.clone())));
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_saved_preset_restores_the_whole_tuning_and_a_broken_one_is_named() {
    let Desk { folder: _folder, mut workspace, .. } = desk();
    set(&mut workspace, MAX_SPEED, 5.0);
    assert!(workspace.now(CompareRequest::SavePreset("mine".into())));
    let folder = Preset::folder(workspace.home());
    fs::write(folder.join("broken.toml"), "format = 1\ncharacter.swim.friction = -1").unwrap();
    set(&mut workspace, MAX_SPEED, 1.0);
    set(&mut workspace, "character.walk.max_speed", 1.0);

    let presets = Preset::all_in(&folder);
    assert!(presets[0].as_ref().unwrap_err().to_string().contains("broken.toml:2"));
    let changes = workspace.scene().changes_from(&presets[1].as_ref().unwrap().edits_for(workspace.scene())).unwrap();
    let restored = |path: &str| (path.into(), 1.0.into(), 5.0.into());
    assert_eq!(changes, [restored(MAX_SPEED), restored("character.walk.max_speed")]);
}

#[test]
fn renaming_keeps_comments_and_order_and_the_timeline_follows() {
    let Desk { folder: _folder, path, mut workspace } = desk_with(SCRIPTED);
    workspace.now(BuildRequest::Rename(ObjectId::new(Collection::Props, "crate"), "box".into()));
    workspace.now(BuildRequest::Rename(ObjectId::new(Collection::Props, "box"), "chest".into()));
    set(&mut workspace, "props.chest.density", 0.7);
    workspace.now(BuildRequest::Rename(ObjectId::new(Collection::Solids, "wall"), "quay".into()));
    workspace.now(BuildRequest::Rename(ObjectId::new(Collection::Solids, "step"), "stair".into()));
    workspace.now(EditRequest::Undo);
    assert!(workspace.now(FileRequest::SaveAs(path.clone())));
    let expected = SCRIPTED.replace("crate", "chest").replace("0.6", "0.7").replace("wall =", "quay =");
    assert_eq!((fs::read_to_string(&path).unwrap(), errors(&workspace)), (expected, String::new()));
}

#[test]
fn a_scene_whose_timeline_no_longer_fits_says_so_and_opens_again() {
    let Desk { folder, path, mut workspace } =
        desk_with(&format!("{SEA}[[timeline]]\nset.character.swim.swim_depth = 0.5"));
    set(&mut workspace, "character.swim.leave_depth", 0.55);
    assert!(
        errors(&workspace).contains("timeline.0.set: character.swim.leave_depth")
            && workspace.now(FileRequest::SaveAs(path.clone()))
    );

    let mut next_day = start(&folder);
    next_day.now(FileRequest::Leave(LeaveIntent::Open(path.clone())));
    next_day.settle();
    assert!(next_day.scene() == workspace.scene() && errors(&next_day).contains("timeline.0.set"));
    next_day.now(BuildRequest::RemoveTimeline);
    assert!(
        next_day.now(FileRequest::SaveAs(path.clone())) && SceneFile::open(&path).unwrap().scene == *next_day.scene()
    );
}

#[test]
fn the_files_that_a_timeline_brings_are_found_from_another_folder() {
    let spawn = "[[timeline]]\nspawn = { \"scripts.s\" = { file = \"rules.luau\" } }\n";
    let Desk { folder, mut workspace, .. } = desk_with(&format!("{SEA}{spawn}"));
    let path = folder.path().join("sent/sea.toml");
    fs::create_dir(path.parent().unwrap()).unwrap();
    assert!(workspace.now(FileRequest::SaveAs(path.clone())));
    assert_eq!(fs::read_to_string(path).unwrap(), format!("{SEA}{}", spawn.replace("rules", "../rules")));
}

#[cfg(unix)]
#[test]
fn a_file_chosen_through_a_link_is_named_from_the_scene() {
    let Desk { folder, workspace, .. } = desk();
    let elsewhere = TempDir::new().unwrap();
    std::os::unix::fs::symlink(folder.path(), elsewhere.path().join("link")).unwrap();
    assert_eq!(workspace.sim().files.assets.name_for(&elsewhere.path().join("link/sea.toml")), "sea.toml");
}

#[test]
fn an_edit_is_refused_rather_than_lost_while_another_scene_opens() {
    let Desk { folder: _folder, mut workspace, .. } = desk();
    workspace.now(FileRequest::Leave(LeaveIntent::New));
    assert!(!workspace.now(EditRequest::Set(MAX_SPEED.into(), 5.0.into())) && errors(&workspace).contains("opening"));
    workspace.settle();
    set(&mut workspace, MAX_SPEED, 5.0);
}

#[test]
fn preferences_that_do_not_read_are_kept() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("home/preferences.json");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, "\u{feff}{ \"ghost_seconds\": 7 }\r\n").unwrap();
    assert_eq!(start(&folder).preferences.ghost_seconds, 7.0);
    fs::write(&path, "{ \"ghost_seconds\": 7, }").unwrap();
    assert!(errors(&start(&folder)).contains("trailing comma at line 1"));
    assert_eq!(fs::read(path.with_added_extension("broken")).unwrap(), fs::read(path).unwrap());
}

#[test]
fn deleting_an_object_takes_the_timeline_s_steps_on_it_along() {
    let again = "\n[[timeline]]\nat = 2\nspawn.props.crate = {}\npush.crate = [0, 1, 0]\n";
    let Desk { folder: _folder, path, mut workspace } = desk_with(&format!("{SCRIPTED}{again}"));
    workspace.arrange([ObjectId::new(Collection::Props, "crate")], ArrangeRequest::Delete);
    assert!(workspace.now(FileRequest::SaveAs(path.clone())) && errors(&workspace).is_empty());
    assert!(
        SceneFile::open(&path)
            .unwrap()
            .text
            .content
            .ends_with(&format!("# It waterlogs\n[[timeline]]\nat = 1 # soon\n{again}"))
    );
}

#[test]
fn saving_keeps_what_was_typed_elsewhere_and_did_not_load() {
    let mut desk = desk();
    assert!(desk.workspace.now(FileRequest::SaveAs(desk.path.clone())));
    for (number, typed) in [(1, "[props.boat]\ndensty = 0.3"), (2, "[props.raft")] {
        write_elsewhere(&mut desk, &format!("{SEA}{typed}"), number);
        assert!(desk.workspace.now(FileRequest::SaveAs(desk.path.clone())));
        let kept = fs::read_to_string(desk.folder.path().join(format!("sea.toml.replaced-{number}"))).unwrap();
        assert_eq!((kept, fs::read_to_string(&desk.path).unwrap().as_str()), (format!("{SEA}{typed}"), SEA));
    }
}

#[test]
fn saving_in_another_folder_keeps_the_recording() {
    let Desk { folder, mut workspace, .. } = desk();
    fs::write(folder.path().join("rules.luau"), "swimlab.push('character', 9, 0, 0)").unwrap();
    play(&mut workspace, 0.5, forward());
    workspace.now(EditRequest::Edit(vec![Edit::spawn("scripts.s", Value::table([("file", "rules.luau".into())]))]));
    play(&mut workspace, 1.0, forward());
    let end = workspace.sim().world().character_state();
    fs::create_dir(folder.path().join("sent")).unwrap();
    assert!(workspace.now(FileRequest::SaveAs(folder.path().join("sent/sea.toml"))));
    workspace.reload_changed_files();
    for time in [0.1, 1.5] {
        workspace.now(PlayRequest::Seek(time));
    }
    assert_eq!((workspace.run().log().last_tick(), workspace.sim().world().character_state()), (90, end));
    assert_eq!(workspace.sim().scene().scripts.find("s").unwrap().file, "../rules.luau");
    assert_eq!((workspace.warnings().count(), errors(&workspace)), (0, String::new()));
}

#[test]
fn saving_a_moment_warns_of_the_timeline_that_it_leaves_out() {
    let Desk { folder, mut workspace, .. } = desk_with(SCRIPTED);
    assert!(workspace.now(FileRequest::SaveMoment(folder.path().join("moment.toml"))));
    assert!(errors(&workspace).contains("timeline, which had 1 step still to play"));
}

#[test]
fn two_windows_on_one_file_each_keep_their_own_unsaved_work() {
    let Desk { folder, path, workspace: mut first } = desk();
    let open = || {
        let mut workspace = start(&folder);
        workspace.now(FileRequest::Leave(LeaveIntent::Open(path.clone())));
        workspace.settle();
        workspace
    };
    let tweak = |workspace: &mut Workspace, speed: f64| {
        set(workspace, MAX_SPEED, speed);
        workspace.open.autosave.write_before_crash(&workspace.open.document, folder.path());
    };
    tweak(&mut first, 5.0);
    let mut second = open();
    assert!(second.question().is_none(), "the first window has not crashed");
    tweak(&mut second, 6.0);
    first.open.autosave.lock = None;
    second.open.autosave.lock = None;

    let recovered = [(); 2].map(|()| {
        let mut workspace = open();
        workspace.now(FileRequest::Answer(Answer::Yes));
        workspace.settle();
        workspace
    });
    let mut speeds = recovered.each_ref().map(|workspace| number(workspace, MAX_SPEED));
    speeds.sort_by(f64::total_cmp);
    assert_eq!(speeds, [5.0, 6.0]);
}

const SPELT: &str = "format = 2
solids.a.size = [1.0, 2, 3]
world.gravity = 1_0.0
solids.b.color = \"#1483b0\" # blue

[character]
swim.friction = 2.50 # felt right

# By the dock
[props.crate] # pine
color = \"#1483b0\"

[groups.yard] # all of it
members = ['solids.a', 'props.crate']

# It waterlogs
[[timeline]]
set.props.crate.density = 2 # sinks
";

fn save(desk: &mut Desk) -> String {
    assert!(desk.workspace.now(FileRequest::SaveAs(desk.path.clone())));
    fs::read_to_string(&desk.path).unwrap()
}

#[test]
fn an_older_file_is_left_alone_until_it_is_saved() {
    let old = "format = 1 # mine\nwater.sea = { kind = 'ocean' }\n";
    let mut desk = desk_with(old);
    assert!(!desk.workspace.document().is_modified());
    assert_eq!(fs::read_to_string(&desk.path).unwrap(), old);
    let migrated = "format = 2 # mine\nwater.sea = { kind = 'ocean', shoaling = false, flow_around = false }\n";
    assert_eq!(save(&mut desk), migrated);
    assert!(desk.workspace.now(EditRequest::Commit("".into(), vec![Edit::set("water.sea.shoaling", true)])));
    assert_eq!(save(&mut desk), migrated.replace("shoaling = false", "shoaling = true"));
}

fn crate_id() -> ObjectId {
    ObjectId::new(Collection::Props, "crate")
}

#[test]
fn undoing_saved_edits_gives_back_each_earlier_file_byte_for_byte() {
    let mut desk = desk_with(SPELT);
    let solid = |name: &str| ObjectId::new(Collection::Solids, name);
    let edits: [&dyn Fn(&mut Workspace) -> bool; 7] = [
        &|it| it.now(EditRequest::Commit("".into(), vec![Edit::set("character.swim.friction", 3.0)])),
        &|it| it.arrange([crate_id()], ArrangeRequest::Delete),
        &|it| it.now(CompareRequest::Swap),
        &|it| it.arrange([solid("a")], ArrangeRequest::Delete),
        &|it| it.now(BuildRequest::Rename(solid("b"), "a".into())),
        &|it| it.now(BuildRequest::RemoveTimeline),
        &|it| it.arrange([ObjectId::only(Collection::Character)], ArrangeRequest::Delete),
    ];
    let mut saved = vec![SPELT.to_owned()];
    for edit in edits {
        assert!(edit(&mut desk.workspace));
        saved.push(save(&mut desk));
    }
    let last = saved.pop().unwrap();
    assert!(
        last.contains("solids.a.color = \"#1483b0\" # blue") && !last.contains("[props") && !last.contains("[groups"),
        "{last}"
    );
    for earlier in saved.iter().rev() {
        desk.workspace.now(EditRequest::Undo);
        assert_eq!(save(&mut desk), *earlier);
    }
}

#[test]
fn undo_brings_back_an_object_s_comments_and_keeps_one_typed_in_the_file_since() {
    for text in [SCRIPTED.to_owned(), SCRIPTED.replace("format = 2", "format = 1")] {
        let unchanged = save(&mut desk_with(&text));
        let mut desk = desk_with(&text);
        desk.workspace.arrange([crate_id()], ArrangeRequest::Delete);
        let without = save(&mut desk);
        write_elsewhere(&mut desk, &format!("# For the demo\n{without}"), 1);
        desk.workspace.now(EditRequest::Undo);
        set(&mut desk.workspace, "props.crate.density", 0.7);
        assert_eq!(save(&mut desk), format!("# For the demo\n{}", unchanged.replace("0.6", "0.7")));
    }
}

#[test]
fn recovering_an_autosave_keeps_what_was_saved_since() {
    for newer in [None, Some(format!("{SEA}[props.boat] # a day's work\n"))] {
        let mut desk = desk();
        set(&mut desk.workspace, MAX_SPEED, 5.0);
        let open = &mut desk.workspace.open;
        open.autosave.write_before_crash(&open.document, desk.folder.path());
        desk.workspace = start(&desk.folder);
        if let Some(newer) = &newer {
            // With an old time, as a sync client may give it.
            write_elsewhere(&mut desk, newer, 1);
        }
        desk.workspace.now(FileRequest::Leave(LeaveIntent::Open(desk.path.clone())));
        desk.workspace.settle();
        desk.workspace.now(FileRequest::Answer(Answer::Yes));
        desk.workspace.settle();
        assert_eq!(errors(&desk.workspace).contains("sea.toml.replaced-1"), newer.is_some());
        assert_eq!(save(&mut desk), format!("{SEA}\n[character.swim]\nmax_speed = 5\n"));
        assert_eq!(fs::read_to_string(desk.folder.path().join("sea.toml.replaced-1")).ok(), newer);
        desk.workspace.now(EditRequest::Undo);
        assert_eq!(save(&mut desk), newer.as_deref().unwrap_or(SEA));
    }
}

#[test]
fn the_window_writes_over_neither_the_open_scene_nor_a_file_of_another_kind() {
    let Desk { folder, path, mut workspace } = desk();
    assert!(workspace.now(CompareRequest::SavePreset("mine".into())));
    let preset = Preset::folder(workspace.home()).join("mine.toml");
    let result = folder.path().join("result.json");
    fs::write(&result, r#"{"format": 1, "tester": "T"}"#).unwrap();
    let read = || [&path, &preset, &result].map(|file| fs::read(file).unwrap());
    let before = read();
    for request in [
        FileRequest::SaveMoment(path.clone()),
        FileRequest::SaveRecording(folder.path().join("./sea.toml")),
        FileRequest::SaveAs(preset.clone()),
        FileRequest::ExportTuning(crate::exchange::ExportFormat::Json, Default::default(), result.clone()),
        FileRequest::ExportTrace(result.clone()),
    ] {
        assert!(!workspace.now(request));
    }
    assert_eq!(read(), before);
}

#[test]
fn keeping_mine_keeps_a_copy_of_theirs() {
    let mut desk = desk();
    set(&mut desk.workspace, MAX_SPEED, 2.0);
    let theirs = format!("{SEA}[props.boat]\n");
    write_elsewhere(&mut desk, &theirs, 1);
    desk.workspace.now(FileRequest::Answer(Answer::No));
    assert_eq!(save(&mut desk), format!("{SEA}\n[character.swim]\nmax_speed = 2\n"));
    assert_eq!(fs::read_to_string(desk.folder.path().join("sea.toml.replaced-1")).unwrap(), theirs);
}
