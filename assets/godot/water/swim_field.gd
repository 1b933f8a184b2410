@tool
class_name SwimField
## Reads the images of numbers that swimlab bakes, whose layers lie one under another.


## The value at a [param cell] with fractions, in a [param layer] that has this many [param rows].
static func read(image: Image, cell: Vector2, layer: int, rows: int) -> Color:
	var column := mini(int(cell.x), image.get_width() - 2)
	var row := mini(int(cell.y), rows - 2)
	var across := cell.x - column
	var line := layer * rows + row
	var near := image.get_pixel(column, line).lerp(image.get_pixel(column + 1, line), across)
	var far := image.get_pixel(column, line + 1).lerp(image.get_pixel(column + 1, line + 1), across)
	return near.lerp(far, cell.y - row)
