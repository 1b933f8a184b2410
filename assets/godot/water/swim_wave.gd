@tool
class_name SwimWave
extends Resource
## One Gerstner wave.

@export_range(0.5, 100.0, 0.001, "or_greater", "or_less", "suffix:m") var wavelength := 10.0
## Half of the height from trough to crest.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:m") var amplitude := 0.1
## The heading that it travels toward.
@export_range(-180.0, 180.0, 0.1, "degrees") var direction := 0.0
## 0 is a sine, and 1 has the sharp crests of real water.
@export_range(0.0, 1.0, 0.001) var steepness := 1.0
@export_range(0.0, 360.0, 0.1, "degrees") var phase := 0.0
