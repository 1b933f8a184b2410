//! The order of one frame in the designer's window (the editor) and in the playtester's: input, requests, the
//! simulation's ticks, and then the view.
//!
//! The ticks run between the panels and the view, so a key or a slider shows its effect in the same frame.
//! Nothing here needs a real window, so the tests run these same functions.

use egui::Context;

use crate::platform::Devices;
use crate::ui::{FrameOutput, Interface, TesterInterface};
use crate::workspace::{PlaytestRun, PlaytestStage, Workspace};

/// Runs one frame of the designer's window, `seconds` after the last.
pub fn designer_frame(
    context: &Context,
    interface: &mut Interface,
    workspace: &mut Workspace,
    devices: &Devices,
    seconds: f64,
) -> FrameOutput {
    interface.begin_frame(context, workspace, devices);
    workspace.handle_requests();

    if interface.claim_keyboard(context, workspace, devices) {
        // Each key sees what the one before it did, so two presses of Pause in one frame cancel out.
        for press in &devices.presses {
            interface.handle_press(context, workspace, press);
            workspace.handle_requests();
        }
    }
    interface.show_panels(context, workspace);

    let input = interface.player_input(workspace, devices, seconds);
    let frame_events = workspace.advance(seconds, input);

    let output = interface.show_view(context, workspace, devices, &frame_events, seconds);
    workspace.handle_requests();
    output
}

/// Runs one frame of the tester's window, `seconds` after the last.
pub fn tester_frame(
    context: &Context,
    interface: &mut TesterInterface,
    playtest_run: &mut PlaytestRun,
    devices: &Devices,
    seconds: f64,
) -> FrameOutput {
    interface.begin_frame(context, playtest_run, devices);
    for press in &devices.presses {
        if let Some(request) = interface.request_for_press(playtest_run, press) {
            playtest_run.handle(request);
        }
    }

    let input = interface.player_input(playtest_run, devices, seconds);
    let frame_events = playtest_run.advance(seconds, input);

    let (frame, requests) = interface.show(context, playtest_run, devices, &frame_events, seconds);
    for request in requests {
        playtest_run.handle(request);
    }
    FrameOutput {
        frame,
        captures_mouse: playtest_run.stage() == PlaytestStage::Playing,
        wants_screenshot: false,
        wants_clip: false,
        wants_paste: false,
    }
}
