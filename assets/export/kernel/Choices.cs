// These choices are generated from swimlab's own.
// What the character is doing.
public enum SwimState { Climb, Swim, Walk, Fall, None }
public enum View { ThirdPerson, FirstPerson, Side }
public enum WaterLine { Free, Avoid }
public enum WhenEmpty { Respawn, Rise, Nothing }
public enum SwimPlane { None, Xy }
// What is wrong with the water for swimming.
public enum Hindrance { Nothing, Waterfall, Immersion, FluidHeight, TooHigh }
public enum BodyFacing { States, View }
// What turns the input into a direction: the view, the view without its pitch, or the way that the body points. With
// `fly`, the stick turns the body and a button swims.
public enum Steering { View, Level, Body, Fly }
public enum Thrust { Capped, Constant, WholeSpeed }
public enum SwimCollider { Body, Upright }
public enum DiveBy { Aim, Button }
