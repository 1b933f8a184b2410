class_name SwimHud
extends Label
## The controls, the state, the meters and the course, as text. F9 starts and stops a recording.

const HELP := """Click: mouse look   W A S D: move   Space: up   C: dive   Shift: sprint   Q: dash
R: respawn   F9: record"""
const NEWS_SECONDS := 4.0

@export var character: SwimCharacter
@export var link: SwimLink
@export var recorder: SwimRecorder

var _recording := ""
var _news := ""
var _news_left := 0.0


func _ready() -> void:
	position = Vector2(12.0, 8.0)
	add_theme_constant_override(&"outline_size", 5)
	if link != null:
		link.reloaded.connect(_say.bind("The tuning has changed"))


func _process(delta: float) -> void:
	var state: String = SwimCharacter.State.keys()[character.state]
	text = "%s\n%s at %.1f m/s" % [HELP, state.capitalize(), character.velocity.length()]
	if character.settings.breath.enabled:
		text += "   Breath %d%%" % (100.0 * character.breath.left())
	if character.settings.stamina.enabled:
		text += "   Stamina %d%%" % (100.0 * character.stamina.left())
	if character.settings.dash.enabled:
		text += "   Dash %d%%" % (100.0 * character.dash.charge(character.rules.moves.dash))
	if recorder != null and recorder.is_recording():
		text += "   Recording"
	for course: SwimCourse in get_tree().get_nodes_in_group(SwimCourse.GROUP):
		var progress := [
			course.gates_passed(character), course.gates().size(), course.clock(character)
		]
		text += "\nGate %d of %d   %.2f s" % progress
	_news_left -= delta
	if _news_left > 0.0:
		text += "\n" + _news


func _unhandled_key_input(event: InputEvent) -> void:
	if recorder == null or not event.is_pressed() or event.is_echo() or event.keycode != KEY_F9:
		return
	if recorder.is_recording():
		recorder.stop()
		_say("Saved " + ProjectSettings.globalize_path(_recording))
		return
	_recording = "user://swim-%d.csv" % Time.get_unix_time_from_system()
	var error := recorder.start(_recording)
	if error != OK:
		_say("Cannot record: " + error_string(error))


func _say(news: String) -> void:
	print(news)
	_news = news
	_news_left = NEWS_SECONDS
