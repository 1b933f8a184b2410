@HEADER
//
// Call Swimmer.Step once each fixed tick, before moving the character. It decides when swimming starts and
// stops, and works out the velocity. It leaves to the engine: finding the water, collisions, walking, falling
// (the arc of a water jump too), ladders and mantling.
//
// Here Y is up, and a heading of 0 is +Z and 90 is +X, on the left. Angles are in degrees.
//   Unity:  new Vec3(x, y, z), Heading = yaw, Pitch = -eulerAngles.x from -90 to 90, and negate MoveRight.
//   Unreal: new Vec3(X, Z, Y), Heading = 90 - Yaw, Pitch = Pitch from -90 to 90.

using System;

namespace Swimlab {

public enum Steering { View, Level, Body }
public enum BodyFacing { States, View }

[Serializable]
public class Tuning {
@TUNING
}

public struct Vec3 {
    public double X, Y, Z;
    public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
    public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vec3 operator *(Vec3 a, double s) => new Vec3(a.X * s, a.Y * s, a.Z * s);
    public double Dot(Vec3 b) => X * b.X + Y * b.Y + Z * b.Z;
    public double Length => Math.Sqrt(Dot(this));
    public Vec3 Level => new Vec3(X, 0, Z);
    public Vec3 Unit => Length > 0 ? this * (1 / Length) : new Vec3();
    public Vec3 CutTo(double most) => Length > most ? Unit * most : this;
}

public class SwimInput {
    public double MoveRight, MoveForward;  // Each from -1 to 1.
    public double Heading, Pitch;          // Of the view.
    public bool Jump, Crouch, Sprint;
    public double SpeedScale = 1;          // For power-ups and the like.
}

// The water at the character.
public class Water {
    public double Surface = -1e30;  // Its height. Use this value where there is no water.
    public double Depth = 1e30;     // From the surface to the floor.
    public double SurfaceRise;      // How fast the surface rises under the moving swimmer.
    public Vec3 Normal = new Vec3(0, 1, 0);
    public Vec3 Velocity;           // The current and the waves, at the middle of the wet part of the body.
    public Vec3 Stream;             // The acceleration that jets give a body that is all under water.
    public double Density = 1, Friction = 1;  // Relative to fresh water.
}

public class Swimmer {
    public Tuning Tuning = new Tuning();
    public Vec3 Velocity;  // Write the character's before each step, and read it back afterwards.
    public Vec3 Move;      // How far to move the character in this tick, while swimming.
    public double Facing;  // The body's heading.
    public bool Swimming;
    public double Stroke { get; private set; }  // From 0 to 1 through each stroke, for animation.

    bool jumpHeld, waterJumping;
    double bufferLeft;

    // Returns whether the character swims in this tick. If not, the engine moves it, from Velocity.
    public bool Step(Vec3 feet, bool onGround, SwimInput input, Water water, double dt) {
        var t = Tuning;
        double wet = water.Surface - feet.Y, immersion = Clamp(wet / t.Height, 0, 1);
        bool pressed = input.Jump && !jumpHeld, wasSwimming = Swimming;
        jumpHeld = input.Jump;

        if (Velocity.Y <= 0 || onGround) waterJumping = false;
        Swimming = !waterJumping && immersion + 1e-9 >= (Swimming ? t.LeaveDepth : t.SwimDepth) &&
                   water.Depth + 1e-9 >= (Swimming ? t.LeaveFluidHeight : t.EnterFluidHeight) * t.Height &&
                   (Swimming || t.Height / 2 - wet <= t.ActivationDistance + 1e-9);
        if (Swimming && !wasSwimming) Velocity.Y *= t.EntrySpeedKept;

        if (Swimming && wet - t.Height <= t.WaterJumpDepth * t.Height + 1e-9 * t.Metre && (pressed || bufferLeft > 0)) {
            Velocity.Y = t.WaterJumpSpeed;
            waterJumping = Velocity.Y > 0;
            Swimming = !waterJumping;
            bufferLeft = 0;
        } else {
            bufferLeft = pressed ? t.JumpBuffer : bufferLeft - dt;
        }

        if (Swimming) Swim(wet, immersion, input, water, dt);
        else bufferLeft = Stroke = 0;
        if (t.BodyFacing == BodyFacing.View) Facing = Wrap(input.Heading);
        return Swimming;
    }

    const double Degree = Math.PI / 180;
    static double Clamp(double value, double low, double high) => Math.Min(Math.Max(value, low), high);
    static double Wrap(double degrees) => Math.IEEERemainder(degrees, 360);
    static Vec3 Ahead(double heading) => new Vec3(Math.Sin(heading * Degree), 0, Math.Cos(heading * Degree));
    static Vec3 Up(double y) => new Vec3(0, y, 0);
    static Vec3 Along(Vec3 normal, Vec3 v) => v.Level + Up(-normal.Level.Dot(v) / normal.Y);

    void Swim(double wet, double immersion, SwimInput input, Water water, double dt) {
        var t = Tuning;

        // The wish, no longer than 1, and the one for the surface, which ignores pitch.
        double pitch = t.Steering == Steering.Level ? 0 : input.Pitch * Degree;
        Vec3 forward = Ahead(input.Heading) * input.MoveForward, right = Ahead(input.Heading - 90) * input.MoveRight;
        Vec3 up = Up(Math.Sin(pitch) * input.MoveForward + (input.Jump ? 1 : 0) - (input.Crouch ? 1 : 0));
        Vec3 wish = (forward * Math.Cos(pitch) + right + up).CutTo(1), levelWish = (forward + right).CutTo(1);
        if (levelWish.Length > 1e-6) {
            double turn = Wrap(Math.Atan2(levelWish.X, levelWish.Z) / Degree - Facing);
            Facing = Wrap(Facing + Clamp(turn, -t.TurnRate * dt, t.TurnRate * dt));
        }
        if (t.Steering == Steering.Body) {
            wish = Ahead(Facing) * wish.Level.Length + Up(wish.Y);
            levelWish = Ahead(Facing) * levelWish.Length;
        }
        bool hasInput = wish.Length > 1e-6;

        double topSpeed = t.MaxSpeed * t.SpeedScale * input.SpeedScale *
                          (input.Sprint ? t.SprintScale : 1) * (wet <= t.Height ? t.SurfaceSpeedScale : 1);
        Stroke = hasInput ? (Stroke + t.StrokeRate * dt) % 1 : 0;
        double fullSpeed = topSpeed * (1 - t.StrokeDepth * (1 - Math.Cos(2 * Math.PI * Stroke)) / 2);

        // At the float line, input that does not dive runs along the surface.
        double size = t.Height / @USUAL_HEIGHT;
        bool hasLine = water.Normal.Y >= @LEAST_UPWARD_NORMAL;
        double aboveLine = Math.Max(t.FloatDepth, t.LeaveDepth + @FLOAT_MARGIN) * t.Height - wet;
        bool dives = wish.Y < -wish.Length * Math.Sin(t.DiveAngle * Degree) - 1e-9;
        bool staysUp = hasLine && aboveLine > -@LINE_TOLERANCE * size && (hasInput ? !dives : t.TreadWater);
        Vec3 wished = staysUp    ? Along(water.Normal, levelWish).Unit * (levelWish.Length * fullSpeed)
                      : hasInput ? (wish.Level + Up(wish.Y * t.VerticalSpeedScale)) * fullSpeed
                                 : Up(-t.SinkSpeed);

        Vec3 lift = Up(t.Buoyancy * t.Gravity * (water.Density - 1));
        Vec3 carried = water.Velocity + (water.Stream + lift) * (immersion * dt);
        Vec3 before = Velocity, relative = before - water.Velocity;
        Velocity = Thrust(relative, wished, topSpeed, water, dt) + carried;

        // Swimming upward stops at the float line, where the body rides the surface unless it is plunging.
        double settling = 0;
        if (hasLine && aboveLine > -@LINE_REACH * size - Velocity.Length * dt) {
            Velocity.Y = Math.Min(Velocity.Y, water.SurfaceRise + Math.Max(-aboveLine, 0) / dt);
            bool draggedUnder = water.Velocity.Y - carried.Y > t.Acceleration * topSpeed * dt;
            if (staysUp && before.Y > water.SurfaceRise - @PLUNGE_SPEED * size && !draggedUnder) {
                Velocity = Thrust(Along(water.Normal, relative), wished, topSpeed, water, dt) + carried;
                Velocity.Y = water.SurfaceRise;
                settling = -aboveLine * (aboveLine > 0 ? Math.Min(@SETTLE_RATE * dt, 1) : 1);
            }
        }
        Move = Velocity * dt + Up(settling);
    }

    // Friction, thrust toward the wished velocity and the speed limit, all relative to the water.
    Vec3 Thrust(Vec3 relative, Vec3 wished, double topSpeed, Water water, double dt) {
        Vec3 slowed = relative * Math.Max(1 - Tuning.Friction * water.Friction * dt, 0), way = wished.Unit;
        double speed = wished.Length;
        Vec3 driven = slowed + way * Clamp(speed - slowed.Dot(way), 0, Tuning.Acceleration * speed * dt);
        return Tuning.LimitSpeed ? driven.CutTo(Math.Max(Math.Max(topSpeed, speed), slowed.Length)) : driven;
    }
}

}
