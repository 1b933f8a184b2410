@tool
class_name SwimCharacterMemory
extends RefCounted
## What the character carries from tick to tick, besides its place and velocity.
# It is generated from kernel/memory.rs in swimlab's source.

## The buttons that were held in the last tick.
var held := SwimButtons.new()
## How the body lies and turns.
var pose := SwimBodyPose.new()
## The swim's own state.
var swim := SwimMemory.new()
## The state of each move.
var moves := SwimMoves.new()
