//! What a file is chosen for, and doing that with it.

use std::path::Path as FilePath;

use glam::DVec3;

use super::dock::Tab;
use crate::lab::ExportFormat;
use crate::property::{Edit, Path};
use crate::scene::{Collection, Preset, Units};
use crate::workspace::{Intent, Workspace};

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    SaveAs,
    SaveMoment,
    SaveRecording,
    Export(ExportFormat, Units),
    ExportTrace,
    ImportTuning,
    ImportMesh(Collection),
    ImportHeightMap,
    /// The file that a property names, with its extensions.
    Property(Path, &'static [&'static str]),
}

impl Purpose {
    /// The dialog's title and extensions, and for a save what it adds to the scene's name.
    pub fn about(&self) -> (&'static str, &'static [&'static str], Option<&'static str>) {
        match self {
            Self::Open => ("Open", &["toml"], None),
            Self::SaveAs => ("Save As", &["toml"], Some("")),
            Self::SaveMoment => ("Save Moment", &["toml"], Some("_moment")),
            Self::SaveRecording => ("Save Recording", &["toml"], Some("_recording")),
            Self::Export(ExportFormat::Json, _) => ("Export Tuning", &["json"], Some("_tuning")),
            Self::Export(ExportFormat::Cpp, _) => ("Export C++", &["h", "hpp"], Some("_swim")),
            Self::Export(ExportFormat::CSharp, _) => ("Export C#", &["cs"], Some("_swim")),
            Self::ExportTrace => ("Export Trace", &["csv"], Some("_trace")),
            Self::ImportTuning => ("Import Tuning", &["json", "toml"], None),
            Self::ImportMesh(_) => ("Import glTF", &["glb", "gltf"], None),
            Self::ImportHeightMap => ("Import Height Map", &["png"], None),
            Self::Property(_, extensions) => ("Choose File", extensions, None),
        }
    }

    /// Returns false if it failed in a way that another file could mend.
    pub fn fulfil(&self, workspace: &mut Workspace, path: &FilePath, place: DVec3) -> bool {
        match self {
            Self::Open => workspace.request(Intent::Open(path.to_owned())),
            Self::SaveAs => return workspace.save_as(path),
            Self::SaveMoment => return workspace.save_moment(path),
            Self::SaveRecording => return workspace.save_recording(path),
            Self::Export(format, units) => return workspace.export_tuning(*format, *units, path),
            Self::ExportTrace => workspace.export_trace(path),
            Self::ImportTuning => {
                workspace.lab.imported = Preset::open(path).map_err(|error| workspace.notices.error(error)).ok();
                // It shows there with what it would change.
                Tab::set_open(Some(Tab::Compare), workspace);
            }
            Self::ImportMesh(collection) => workspace.import_mesh(path, *collection, place),
            Self::ImportHeightMap => workspace.import_height_map(path),
            Self::Property(property, _) => {
                let name = workspace.sim().assets().name_for(path);
                return workspace.edit(vec![Edit::set(property.clone(), name.as_str())]);
            }
        }
        true
    }
}

pub fn take_dropped(workspace: &mut Workspace, path: &FilePath, place: DVec3) {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let purposes =
        [Purpose::Open, Purpose::ImportMesh(Collection::Solids), Purpose::ImportHeightMap, Purpose::ImportTuning];
    match purposes.iter().find(|purpose| purpose.about().1.contains(&extension.as_str())) {
        Some(purpose) => drop(purpose.fulfil(workspace, path, place)),
        None => workspace
            .notices
            .error(format!("{} is not a scene, a glTF mesh, a PNG height map or a tuning", path.display())),
    }
}
