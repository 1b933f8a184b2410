//! The `temple` example can be finished.

use crate::fixture::*;

/// Swims or walks to each point in turn. It goes on once it is near, and its `wait` holds.
const PLAYER: &str = "
local function height(id) return swimlab.get(`solids.{id}.position`)[2] end
local feet = swimlab.character.position
local route = {
    { 2, -1.3, 4.8 },
    { 3.6, -1.3, 4.8, wait = swimlab.time % 10.4 > 8.2 and swimlab.time % 10.4 < 8.6 },
    { 6.5, 0.3, 4.8, wait = feet[2] > 3.9 },
    { 6.5, 4, 11 }, { 2, -1.3, 10 },
    { 0, -1.3, 10, wait = height('door') > -1.4 },
    { 0, -6.1, 13 }, { 0, -6.1, 17 }, { 0, -6.1, 23 }, { 0, -6.1, 29.5 }, { 0, -6.1, 31 }, { 0.9, -6.1, 35 }, { 0, -6.1, 40 },
    { 0, -11.4, 50 }, { 0, 2.9, 58 }, { 0, 4.6, 65 },
}
local to = route[memory.next or 1]
if not to then return end
local x, y, z = to[1] - feet[1], to[2] - feet[2], to[3] - feet[3]
local level = math.sqrt(x * x + z * z)
local is_near = level < 0.7 and (math.abs(y) < 1 or to.wait ~= nil)
local look = { math.deg(math.atan2(x, z)), math.deg(math.atan2(y, level)) }
swimlab.drive({ move = { 0, if is_near then 0 else 1 }, look = look })
if is_near and to.wait ~= false then memory.next = (memory.next or 1) + 1 end
";

#[test]
fn a_bot_finishes_it() {
    let temple = include_str!("../assets/scenes/temple.toml");
    let trace = Scene::from_text(format!("{temple}\n[scripts.player]\nsource = \"\"\"{PLAYER}\"\"\""))
        .run_with(75.0, &["--every", "60"]);
    let fired: Vec<&str> = trace.events("trigger").iter().filter_map(|event| event["trigger"].as_str()).collect();
    assert!(
        fired.contains(&"door_switch") && fired.contains(&"flood_switch"),
        "{fired:?}, at {}",
        trace.end().position()
    );
    assert_eq!(trace.events("finish").len(), 1, "it has got to {}", trace.end().position());
}
