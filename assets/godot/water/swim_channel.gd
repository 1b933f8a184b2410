@tool
class_name SwimChannel
extends Resource
## A river as swimlab has baked it: a grid whose rows cross it, and whose lanes run along it.

## The layers of [member field]. [code]FLOW[/code] has the current and the foam. [code]SHAPE[/code]
## has the level, the bottom and the slope. [code]EDGE[/code] has the share of the waves, the weight
## in a blend, the height at which it is drawn, and 1 where it has run into another river.
enum Layer { FLOW, SHAPE, EDGE }

## The rows are indexed in stretches of this many, by the squares of this width that they touch.
const STRETCH := 8
const SQUARE := 8.0

## The middle of each row from the source down, as X and Z.
@export var centers := PackedVector2Array()
## From the middle of each row to the bank of its last lane.
@export var half_widths := PackedVector2Array()
## A column for each lane, and a line for each row. Its layers lie one under another.
@export var field: Image

var _stretches: Dictionary[Vector2i, PackedInt32Array] = {}


## The lane and the row at [param place], with their fractions. It is infinite outside the river.
func locate(place: Vector2) -> Vector2:
	if _stretches.is_empty():
		_index()
	var best := Vector2.INF
	# Inside a tight bend several rows pass through the place, and the nearest counts.
	var nearest := 1.0
	for first: int in _stretches.get(Vector2i((place / SQUARE).floor()), PackedInt32Array()):
		var last := mini(first + STRETCH, centers.size() - 1)
		if _past(first, place) < 0.0 or _past(last, place) > 0.0:
			continue
		var row := first
		while row + 1 < last and _past(row + 1, place) >= 0.0:
			row += 1
		var past := _past(row, place)
		var share := past / maxf(past - _past(row + 1, place), SwimMath.EPSILON)
		var half_width := half_widths[row].lerp(half_widths[row + 1], share)
		var offset := place - centers[row].lerp(centers[row + 1], share)
		var side := offset.dot(half_width) / half_width.length_squared()
		if absf(side) <= nearest:
			nearest = absf(side)
			best = Vector2((side + 1.0) / 2.0 * (field.get_width() - 1), row + share)
	return best


func read(cell: Vector2, layer: Layer) -> Color:
	return SwimField.read(field, cell, layer, centers.size())


## The river's surface, with its current in UV, and its foam and its share of the waves in UV2.
func make_mesh() -> ArrayMesh:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	var lanes := field.get_width()
	var rows := centers.size()
	for row in rows:
		for lane in lanes:
			var flow := field.get_pixel(lane, row)
			var shape := field.get_pixel(lane, row + rows * Layer.SHAPE)
			var edge := field.get_pixel(lane, row + rows * Layer.EDGE)
			var place := centers[row] + half_widths[row] * (2.0 * lane / (lanes - 1) - 1.0)
			surface.set_normal(Vector3(-shape.b, 1.0, -shape.a).normalized())
			surface.set_uv(Vector2(flow.r, flow.b))
			surface.set_uv2(Vector2(flow.a, edge.r))
			surface.add_vertex(Vector3(place.x, edge.b, place.y))
			if row > 0 and lane > 0:
				for back: int in [0, lanes + 1, 1, 0, lanes, lanes + 1]:
					surface.add_index(row * lanes + lane - back)
	return surface.commit()


## How far downstream of a [param row] the [param place] lies.
func _past(row: int, place: Vector2) -> float:
	return (place - centers[row]).cross(half_widths[row].normalized())


func _index() -> void:
	for first in range(0, centers.size() - 1, STRETCH):
		var bounds := Rect2(centers[first], Vector2.ZERO)
		for row in range(first, mini(first + STRETCH + 1, centers.size())):
			bounds = bounds.expand(centers[row] + half_widths[row])
			bounds = bounds.expand(centers[row] - half_widths[row])
		var low := Vector2i((bounds.position / SQUARE).floor())
		var high := Vector2i((bounds.end / SQUARE).floor())
		for x in range(low.x, high.x + 1):
			for z in range(low.y, high.y + 1):
				_stretches.get_or_add(Vector2i(x, z), PackedInt32Array()).append(first)
