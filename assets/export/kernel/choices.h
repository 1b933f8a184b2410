// These choices are generated from swimlab's own.
// What the character is doing.
enum class SwimState { Climb, Swim, Walk, Fall, None };
enum class View { ThirdPerson, FirstPerson, Side };
enum class WaterLine { Free, Avoid };
enum class WhenEmpty { Respawn, Rise, Nothing };
enum class SwimPlane { None, Xy };
// What is wrong with the water for swimming.
enum class Hindrance { Nothing, Waterfall, Immersion, FluidHeight, TooHigh };
enum class BodyFacing { States, View };
// What turns the input into a direction: the view, the view without its pitch, or the way that the body points. With
// `Fly`, the stick turns the body and a button swims.
enum class Steering { View, Level, Body, Fly };
enum class Thrust { Capped, Constant, WholeSpeed };
enum class SwimCollider { Body, Upright };
enum class DiveBy { Aim, Button };
