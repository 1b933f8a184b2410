@HEADER
//
// Call Swimmer.Step once each fixed tick, before moving the character. It decides when swimming starts and
// stops, and works out the velocity. It leaves to the engine: finding the water, collisions, walking, falling
// (the arc of a water jump or a breach too), ladders, and finding a ledge to mantle onto.
// SwimCamera and SwimWaves are the camera and the waves. All three are at the end of this file.
//
// Here Y is up, and a heading of 0 is +Z and 90 is +X, on the left. Angles are in degrees.
//   Unity:  new Vec3(x, y, z), Heading = yaw, Pitch = -eulerAngles.x from -90 to 90, and negate MoveRight.
//   Unreal: new Vec3(X, Z, Y), Heading = 90 - Yaw, Pitch = Pitch from -90 to 90.

using System;
using System.Collections.Generic;
using static Swimlab.Kernel.Numbers;

namespace Swimlab {

