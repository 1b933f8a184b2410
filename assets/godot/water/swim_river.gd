@tool
class_name SwimRiver
extends SwimWater
## A river, whose course and currents swimlab has baked. Shape it there, and export it again.

const RIVERS := &"swim_rivers"

@export var channel: SwimChannel
## Within this distance of its mouth, an ocean's waves fade.
@export var mouth_fade_length := 0.0


func _enter_tree() -> void:
	add_to_group(RIVERS)


## The channel has the fade at the banks already.
func wave_share(_surface: Vector3) -> float:
	return 1.0


## How much of an ocean's waves is left at [param point].
func share_near_mouth(point: Vector3) -> float:
	if channel == null or mouth_fade_length <= 0.0 or not is_in_group(GROUP):
		return 1.0
	var place := SwimMath.horizontal(point - global_position)
	return smoothstep(0.0, mouth_fade_length, place.distance_to(channel.centers[-1]))


func _still_at(point: Vector3) -> SwimSample:
	if channel == null:
		return null
	var origin := global_position
	var cell := channel.locate(Vector2(point.x - origin.x, point.z - origin.z))
	if not cell.is_finite():
		return null
	var flow := channel.read(cell, SwimChannel.Layer.FLOW)
	var shape := channel.read(cell, SwimChannel.Layer.SHAPE)
	var edge := channel.read(cell, SwimChannel.Layer.EDGE)
	var sample := _between(origin.y + shape.g, origin.y + level + shape.r)
	sample.flow = Vector3(flow.r, flow.g, flow.b)
	sample.still_normal = Vector3(-shape.b, 1.0, -shape.a).normalized()
	sample.wave_share = edge.r
	sample.blend = edge.g
	sample.has_merged = edge.a > 0.5
	return sample
