//! What the interface holds for the open scene. Opening another replaces it whole.

use super::dialogs::plan::PlanWindow;
use super::dialogs::report::ReportWindow;
use super::panels::dock::Dock;
use super::panels::inspector::Inspector;
use super::panels::objects::ObjectList;
use super::viewport::SceneView;
use super::viewport::hud::measures::MeasureCard;

#[derive(Default)]
pub struct SceneUiState {
    /// The workspace's number for the scene that these belong to.
    pub scene_number: u64,
    pub view: SceneView,
    pub objects: ObjectList,
    pub inspector: Inspector,
    pub measures: MeasureCard,
    pub dock: Dock,
    pub plan: PlanWindow,
    pub report: ReportWindow,
}
