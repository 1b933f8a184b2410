//! The part of the editor interface's state that belongs to the open scene: its 3D view, panels and windows. Opening
//! another scene resets all of it.

use super::dialogs::plan::PlaytestPlanWindow;
use super::dialogs::report::ReportWindow;
use super::panels::dock::Dock;
use super::panels::inspector::Inspector;
use super::panels::objects::ObjectList;
use super::viewport::SceneView;
use super::viewport::hud::measures::MeasureCard;

#[derive(Default)]
pub struct SceneUiState {
    /// The value of `Workspace::scene_number`, a count of opened scenes, when this state was made. If that changes,
    /// another scene has opened and this state is stale.
    pub scene_number: u64,
    pub view: SceneView,
    pub objects: ObjectList,
    pub inspector: Inspector,
    /// The card that shows the swim's measured results, such as top speed.
    pub measures: MeasureCard,
    /// The panel under the view, with the timeline and its tabs.
    pub dock: Dock,
    pub playtest_plan: PlaytestPlanWindow,
    /// The window that shows a playtest's results.
    pub report: ReportWindow,
}
