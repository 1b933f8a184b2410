//! The reasons for which the user can choose a file or drop one on the window, with each one's dialog options and the
//! request that it sends to the editor.

use std::path::{Path as FilePath, PathBuf};

use glam::DVec3;

use crate::exchange::{ExportFormat, godot};
use crate::geometry::HEIGHT_MAP_EXTENSIONS;
use crate::property::Path;
use crate::scene::{Collection, PACK_EXTENSION, Units};
use crate::ui::layout::Tab;
use crate::workspace::{
    CompareRequest, EditRequest, EngineRequest, FileRequest, Import, ImportAs, LeaveIntent, PlaytestRequest, Receipt,
    Request, Workspace,
};

#[derive(Clone, Debug, PartialEq)]
pub enum FilePurpose {
    Open,
    SaveAs,
    SaveMoment,
    SaveRecording,
    Export(ExportFormat, Units),
    ExportTrace,
    ExportGodot,
    LinkGodot,
    Fit,
    ImportTuning,
    ImportMesh(Collection),
    ImportFigure,
    /// Imports a model as a solid. If it has a skin, the user is asked what it is.
    ImportModel,
    ImportHeightMap,
    Pack {
        with_program: bool,
    },
    Site,
    PlayPack,
    /// Adds the result that is chosen, and all others in its folder.
    AddResults,
    ExportReport,
    /// Sets a property that names a file with one of these extensions.
    Property(Path, &'static [&'static str]),
}

pub struct DialogOptions {
    pub title: &'static str,
    pub extensions: &'static [&'static str],
    /// For a save, what is added to the scene's name to suggest a file name. It is `None` for opening a file.
    pub save_suffix: Option<&'static str>,
}

impl FilePurpose {
    pub fn dialog_options(&self) -> DialogOptions {
        let (title, extensions, save_suffix): (&str, &[&str], _) = match self {
            Self::Open => ("Open", &["toml", PACK_EXTENSION], None),
            Self::SaveAs => ("Save As", &["toml"], Some("")),
            Self::SaveMoment => ("Save Moment", &["toml"], Some("_moment")),
            Self::SaveRecording => ("Save Recording", &["toml"], Some("_recording")),
            Self::Export(ExportFormat::Json, _) => ("Export Tuning", &["json"], Some("_tuning")),
            Self::Export(ExportFormat::Cpp, _) => ("Export C++", &["h", "hpp"], Some("_swim")),
            Self::Export(ExportFormat::CSharp, _) => ("Export C#", &["cs"], Some("_swim")),
            Self::ExportTrace => ("Export Trace", &["csv"], Some("_trace")),
            Self::ExportGodot => {
                ("Name a New Godot Project, or Choose a project.godot to Update", &["godot"], Some("_godot"))
            }
            Self::LinkGodot => ("Choose the project.godot", &["godot"], None),
            Self::Fit => ("Fit a Recorded Swim", &["csv", "tsv"], None),
            Self::ImportTuning => ("Import Tuning", &["json", "toml"], None),
            Self::ImportMesh(_) | Self::ImportFigure | Self::ImportModel => ("Import glTF", &["glb", "gltf"], None),
            Self::ImportHeightMap => ("Import Height Map", HEIGHT_MAP_EXTENSIONS, None),
            Self::Pack { .. } => ("Write Pack", &[PACK_EXTENSION], Some("")),
            Self::Site => ("Write Site", &["zip"], Some("_site")),
            Self::PlayPack => ("Play a Pack as a Tester", &[PACK_EXTENSION], None),
            Self::AddResults => ("Choose Any Result in the Folder", &["json"], None),
            Self::ExportReport => ("Export Report", &["html"], Some("_report")),
            Self::Property(_, extensions) => ("Choose File", extensions, None),
        };
        DialogOptions { title, extensions, save_suffix }
    }

    /// Sends the request for the `path` that was chosen. Anything imported goes at `place`.
    pub fn send_request(&self, workspace: &Workspace, path: &FilePath, place: DVec3) -> Receipt {
        let path = path.to_owned();
        match self {
            Self::Open => workspace.ask(FileRequest::Leave(LeaveIntent::Open(path))),
            Self::SaveAs => workspace.ask(FileRequest::SaveAs(path)),
            Self::SaveMoment => workspace.ask(FileRequest::SaveMoment(path)),
            Self::SaveRecording => workspace.ask(FileRequest::SaveRecording(path)),
            Self::Export(format, units) => workspace.ask(FileRequest::ExportTuning(*format, *units, path)),
            Self::ExportTrace => workspace.ask(FileRequest::ExportTrace(path)),
            Self::ExportGodot => workspace.ask(EngineRequest::ExportGodot(project_folder(&path))),
            Self::LinkGodot => workspace.ask(EngineRequest::Link(Some(project_folder(&path)))),
            Self::Fit => workspace.ask(EngineRequest::FitFile(path)),
            Self::ImportTuning => {
                // The Compare tab shows the tuning, with what it would change.
                Tab::set_open(Some(Tab::Compare), workspace);
                workspace.ask(CompareRequest::PreviewPresetFile(path))
            }
            Self::ImportMesh(collection) => workspace.ask(Import { path, role: ImportAs::Mesh(*collection, place) }),
            Self::ImportFigure => workspace.ask(Import { path, role: ImportAs::Figure }),
            Self::ImportModel => workspace.ask(Import { path, role: ImportAs::Undecided(place) }),
            Self::ImportHeightMap => workspace.ask(Import { path, role: ImportAs::HeightMap }),
            Self::Pack { with_program } => workspace.ask(PlaytestRequest::Pack { path, with_program: *with_program }),
            Self::Site => workspace.ask(PlaytestRequest::Site(path)),
            Self::PlayPack => workspace.ask(PlaytestRequest::Play(path)),
            Self::AddResults => workspace.ask(PlaytestRequest::AddResults(path.with_file_name(""))),
            Self::ExportReport => workspace.ask(PlaytestRequest::ExportReport(path)),
            Self::Property(property, _) => workspace
                .ask(EditRequest::Set(property.clone(), workspace.sim().files.assets.name_for(&path).as_str().into())),
        }
    }
}

/// A file dialog cannot name a new folder, so it names a file that stands for one.
fn project_folder(chosen: &FilePath) -> PathBuf {
    if chosen.ends_with(godot::PROJECT_FILE) { chosen.with_file_name("") } else { chosen.with_extension("") }
}

/// Opens or imports a dropped file according to its extension.
pub fn open_dropped(workspace: &Workspace, path: &FilePath, place: DVec3) {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if path.is_dir() || (extension == "json" && workspace.review().is_open) {
        return workspace.send(PlaytestRequest::AddResults(path.to_owned()));
    }
    let purposes = [
        FilePurpose::Open,
        FilePurpose::ImportModel,
        FilePurpose::ImportHeightMap,
        FilePurpose::ImportTuning,
        FilePurpose::Fit,
    ];
    match purposes.iter().find(|purpose| purpose.dialog_options().extensions.contains(&extension.as_str())) {
        Some(purpose) => {
            purpose.send_request(workspace, path, place);
        }
        None => workspace.send(Request::warn(format!(
            "{} is not a scene, a pack, a glTF mesh, a PNG, TIFF or RAW height map, a tuning or a recorded swim",
            path.display()
        ))),
    }
}
