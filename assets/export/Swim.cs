@HEADER
//
// Call Swimmer.Step once each fixed tick, before moving the character. It decides when swimming starts and
// stops, and works out the velocity. It leaves to the engine: finding the water, collisions, walking, falling
// (the arc of a water jump or a breach too), ladders, and finding a ledge to mantle onto.
//
// Here Y is up, and a heading of 0 is +Z and 90 is +X, on the left. Angles are in degrees.
//   Unity:  new Vec3(x, y, z), Heading = yaw, Pitch = -eulerAngles.x from -90 to 90, and negate MoveRight.
//   Unreal: new Vec3(X, Z, Y), Heading = 90 - Yaw, Pitch = Pitch from -90 to 90.

using System;

namespace Swimlab {

public enum Steering { View, Level, Body }
public enum BodyFacing { States, View }
public enum Thrust { Capped, Constant }
public enum DiveBy { Aim, Button }
public enum WhenEmpty { Respawn, Rise, Nothing }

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
    public bool Dash;
    public bool HasHeadroom = true;        // Whether a capsule of full height would fit here.
    public bool UnderRoof;                 // There the player can still steer when out of breath.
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
    public double Pitch, Bank;  // The body's, up and to the right, for animation.
    public bool Mantling;
    public bool WaterJumped, Breached, Dashed;  // In this tick.
    public double Stroke => strokePhase;  // From 0 to 1 through each stroke, for animation.

    // Returns whether the character swims in this tick. If not, the engine moves it, from Velocity.
    public bool Step(Vec3 feet, bool onGround, SwimInput input, Water water, double dt) {
        var t = Tuning;
        bool jumpPressed = input.Jump && !jumpHeld;
        crouchPressed = input.Crouch && !crouchHeld;
        dashPressed = input.Dash && !dashHeld;
        jumpHeld = input.Jump;
        crouchHeld = input.Crouch;
        dashHeld = input.Dash;
        WaterJumped = Breached = Dashed = false;
        wet = water.Surface - feet.Y;

        Breathe();
        ChooseState(onGround, water);
        JumpOut(jumpPressed, dt);
        if (!Swimming) LeaveWater();
        bool lies = Swimming && t.SwimHeight < 1 && wet > t.Height;
        if (lies || input.HasHeadroom) lying = lies;
        if (Mantling) Climb(feet, dt);
        else if (Swimming) Swim(input, water, dt);
        AgeDash(dt);
        RefillStamina(input, dt);
        if (t.BodyFacing == BodyFacing.View) Facing = Wrap(input.Heading);
        lastDt = dt;
        return Swimming;
    }

    // Call this when Move has run into a wall, and there is room to stand at ledge on top of it and on the way
    // there. Returns whether a mantle starts. Its Move is for the engine to make without collisions.
    public bool TryMantle(Vec3 feet, Vec3 wallNormal, Vec3 ledge, Water water) {
        var t = Tuning;
        bool pushes = -levelWish.Unit.Dot(wallNormal.Level.Unit) >= 0.5;
        bool inReach = t.MantleHeight > 0 && ledge.Y <= water.Surface + t.MantleHeight + 1e-3 * Size;
        if (!Swimming || Mantling || Breached || dives || wet > Stature || !pushes || !inReach) return false;
        mantleFrom = feet;
        mantleTo = ledge;
        mantleProgress = 0;
        Mantling = true;
        return true;
    }

    // How tall the capsule should be, from the feet. It is lower while diving.
    public double Stature => lying ? Math.Max(Tuning.Height * Tuning.SwimHeight, Math.Min(2 * Tuning.Radius, Tuning.Height)) : Tuning.Height;
    // What is left, from 0 to 1.
    public double Stamina => 1 - staminaUsed;
    public double Breath => 1 - breathUsed;
    // The engine should put the character back, with a new Swimmer.
    public bool Drowned => breathUsed >= 1 && Tuning.BreathWhenEmpty == WhenEmpty.Respawn;

    bool jumpHeld, crouchHeld, dashHeld, waterJumping, breaching;
    bool lying, afloat, ducking, winded, gasping;
    double bufferLeft, strokePhase, idleTime, turnSpeed, lastDt;
    double staminaUsed, staminaWait, breathUsed, mantleProgress;
    double dashAge = 1e30, dashLeft, dashLinks;
    Vec3 mantleFrom, mantleTo;

    // What the phases of one tick hand on.
    bool crouchPressed, dashPressed;
    bool hasLine, atSurface, dives, staysUp, idle;
    double wet, aboveLine, topSpeed, acceleration, friction;
    Vec3 wish, levelWish, wished;

    static double Clamp(double value, double low, double high) => Math.Min(Math.Max(value, low), high);
    static double Approach(double start, double to, double most) => Clamp(to, start - most, start + most);
    static double Radians(double degrees) => degrees * 0.017453292519943295;
    static double Wrap(double degrees) => Math.IEEERemainder(degrees, 360.0);
    static double Smooth(double x) => x <= 0 ? 0 : x >= 1 ? 1 : x * x * (3 - 2 * x);
    static double HeadingOf(Vec3 v) => Math.Atan2(v.X, v.Z) / Radians(1);
    static double PitchOf(Vec3 v) => Math.Atan2(v.Y, v.Level.Length) / Radians(1);
    static Vec3 Up(double y) => new Vec3(0, y, 0);
    static Vec3 Ahead(double heading) => new Vec3(Math.Sin(Radians(heading)), 0, Math.Cos(Radians(heading)));
    static Vec3 Toward(double heading, double tilt) => Ahead(heading) * Math.Cos(Radians(tilt)) + Up(Math.Sin(Radians(tilt)));
    static Vec3 Along(Vec3 normal, Vec3 v) => v.Level + Up(-normal.Level.Dot(v) / normal.Y);
    static double Closing(Vec3 normal, Vec3 v) => v.Dot(normal) / normal.Y;
    double Size => Tuning.Height / @USUAL_HEIGHT;
    double Immersion => Clamp(wet / Tuning.Height, 0, 1);
    bool HasInput => wish.Length > 1e-6;

    void ChooseState(bool onGround, Water water) {
        var t = Tuning;
        bool wasSwimming = Swimming;
        if (!Swimming) Pitch = breaching ? PitchOf(Velocity) : 0;
        if (Velocity.Y <= 0 || onGround) waterJumping = false;
        bool deepEnough = Immersion + 1e-9 >= (Swimming ? t.LeaveDepth : t.SwimDepth) &&
            water.Depth + 1e-9 >= (Swimming ? t.LeaveFluidHeight : t.EnterFluidHeight) * t.Height;
        bool nearEnough = Swimming || t.Height / 2 - wet <= t.ActivationDistance + 1e-9;
        Swimming = Mantling || (!waterJumping && deepEnough && nearEnough);
        if (Swimming && !wasSwimming) Velocity.Y *= t.EntrySpeedKept;
        if (Swimming || onGround) breaching = false;
    }

    void JumpOut(bool pressed, double dt) {
        var t = Tuning;
        if (!Swimming || Mantling || gasping) return;
        if (wet - t.Height <= t.WaterJumpDepth * t.Height + 1e-9 * t.Metre && (pressed || bufferLeft > 0)) {
            Velocity.Y = t.WaterJumpSpeed;
            WaterJumped = true;
            waterJumping = Velocity.Y > 0;
            Swimming = !waterJumping;
            bufferLeft = 0;
        } else {
            bufferLeft = pressed ? t.JumpBuffer : bufferLeft - dt;
        }
    }

    void LeaveWater() {
        bufferLeft = strokePhase = idleTime = turnSpeed = Bank = 0;
        afloat = ducking = false;
        if (!breaching) Pitch = 0;
    }

    void Swim(SwimInput input, Water water, double dt) {
        var t = Tuning;
        bool headOut = wet <= Stature;
        Steering steering = headOut && t.HasSurfaceSteering ? t.SurfaceSteering : t.Steering;
        double turnRate = headOut && t.HasSurfaceTurnRate ? t.SurfaceTurnRate : t.TurnRate;
        double maxSpeed = headOut && t.HasSurfaceMaxSpeed ? t.SurfaceMaxSpeed : t.MaxSpeed;
        acceleration = headOut && t.HasSurfaceAcceleration ? t.SurfaceAcceleration : t.Acceleration;
        friction = headOut && t.HasSurfaceFriction ? t.SurfaceFriction : t.Friction;
        Vec3 before = Velocity, relative = Velocity - water.Velocity;
        Vec3 pushed = (water.Stream + Up(t.Buoyancy * t.Gravity * (water.Density - 1))) * (Immersion * dt);

        FindFloatLine(water, relative);
        bool ducks = DuckDive(relative);
        Steer(input, steering, turnRate, dt);
        ChooseLevel(input, dt);
        TiltBody(steering, dt);
        BeginDash(dt);
        bool sprints = !gasping && input.Sprint && (!HasInput || PayForSprint(dt));
        topSpeed = maxSpeed * t.SpeedScale * input.SpeedScale * (sprints ? t.SprintScale : 1) * (headOut ? t.SurfaceSpeedScale : 1);
        Aim(water, dt);

        // Through the water, and along the surface. The float line chooses between the two.
        Vec3 loose = Propel(relative, water, dt);
        if (ducks) loose.Y = Math.Min(loose.Y, -t.DiveSpeed);
        Velocity = loose + water.Velocity + pushed;
        Vec3 gliding = staysUp ? Propel(Along(water.Normal, relative), water, dt) + water.Velocity + pushed : Velocity;
        if (Breach(water, dt)) return;
        double settling = 0;
        if (t.BobFrequency > 0) Bob(before, gliding, pushed, water.SurfaceRise, dt);
        else settling = HoldLine(before, gliding, pushed, water.SurfaceRise, dt);
        Move = Velocity * dt + Up(settling);
    }

    void FindFloatLine(Water water, Vec3 relative) {
        var t = Tuning;
        hasLine = water.Normal.Y >= @LEAST_UPWARD_NORMAL;
        aboveLine = Math.Max(t.FloatDepth, t.LeaveDepth + @FLOAT_MARGIN) * t.Height - wet;
        double reach = afloat && t.BobFrequency > 0 ? @SPRING_REACH * t.Height : @LINE_TOLERANCE * Size;
        // One that is about to breach must not be caught just short of the line.
        bool rushing = !afloat && t.BreachSpeed > 0 && Closing(water.Normal, relative) >= t.BreachSpeed - 1e-9;
        atSurface = hasLine && aboveLine > (rushing ? 0 : -reach);
    }

    // Returns whether one starts.
    bool DuckDive(Vec3 relative) {
        var t = Tuning;
        bool starts = crouchPressed && t.DiveSpeed > 0 && atSurface && !gasping;
        bool shallow = hasLine && aboveLine > -@DUCK_DEPTH * t.Height;
        ducking = starts || (ducking && shallow && -relative.Y > @DUCK_SPENT * t.DiveSpeed);
        if (starts) Pitch = Math.Max(@DUCK_PITCH, -t.PitchLimit);
        return starts;
    }

    // The wish, no longer than 1, and the one for the surface, which ignores pitch.
    void Steer(SwimInput input, Steering steering, double turnRate, double dt) {
        Vec3 forward = Toward(input.Heading, steering == Steering.Level ? 0 : input.Pitch) * input.MoveForward;
        Vec3 right = Ahead(input.Heading - 90) * input.MoveRight;
        levelWish = gasping && !input.UnderRoof ? new Vec3() : (Ahead(input.Heading) * input.MoveForward + right).CutTo(1);
        wish = gasping ? (levelWish + Up(1)).Unit : (forward + right + Up((input.Jump ? 1 : 0) - (input.Crouch ? 1 : 0))).CutTo(1);
        TurnBody(turnRate, dt);
        if (steering == Steering.Body) {
            wish = Ahead(Facing) * wish.Level.Length + Up(wish.Y);
            levelWish = Ahead(Facing) * levelWish.Length;
        }
    }

    void TurnBody(double rate, double dt) {
        double left = levelWish.Length > 1e-6 ? Wrap(HeadingOf(levelWish) - Facing) : 0;
        double change = Tuning.TurnAcceleration * dt;
        double turn = Clamp(left, -rate * dt, rate * dt);
        if (change > 0) {
            // The speed from which it can just come to rest on the wished heading.
            double ticks = Math.Floor(Math.Sqrt(0.25 + 2 * Math.Abs(left) / (change * dt)) - 0.5);
            double wanted = Math.Min(Math.Abs(left) / (dt * (ticks + 1)) + change * ticks / 2, rate);
            turnSpeed = Approach(turnSpeed, left < 0 ? -wanted : wanted, change);
            turn = turnSpeed * dt;
        }
        Facing = Wrap(Facing + turn);
        Bank = rate > 0 ? Tuning.Bank * Clamp(-turn / (rate * dt), -1, 1) : 0;
    }

    // Decides whether it dives, stays up, or is left to sink or rise.
    void ChooseLevel(SwimInput input, double dt) {
        var t = Tuning;
        bool byButton = t.DiveBy == DiveBy.Button;
        bool aimsDown = wish.Y < -wish.Length * Math.Sin(Radians(t.DiveAngle)) - 1e-9;
        dives = ducking || (byButton && atSurface ? input.Crouch && !input.Jump && !gasping : aimsDown);
        idle = !HasInput && idleTime >= t.IdleDelay - 1e-9;
        idleTime = HasInput ? 0 : Math.Min(idleTime + dt, t.IdleDelay);
        bool floats = t.TreadWater || byButton || t.RiseSpeed > 0 || t.BobFrequency > 0;
        afloat = staysUp = atSurface && !dives && (floats || !idle);
    }

    void TiltBody(Steering steering, double dt) {
        var t = Tuning;
        double aimed = HasInput ? PitchOf(wish) : Pitch;
        double wanted = ducking ? Math.Min(aimed, @DUCK_PITCH) : staysUp ? 0 : aimed;
        Pitch = Approach(Pitch, Clamp(wanted, -t.PitchLimit, t.PitchLimit), t.PitchRate > 0 ? t.PitchRate * dt : 180);
        if (steering == Steering.Body) wish = Toward(Facing, Pitch) * wish.Length;
    }

    // Gives the wish its speed: along the surface, through the water, or sinking or rising.
    void Aim(Water water, double dt) {
        var t = Tuning;
        strokePhase = HasInput && t.StrokeRate > 0 ? strokePhase + t.StrokeRate * dt : 0;
        strokePhase -= Math.Floor(strokePhase);
        double fullSpeed = topSpeed * (1 - t.StrokeDepth * (1 - Math.Cos(Radians(360 * strokePhase))) / 2);
        if (staysUp) wished = Along(water.Normal, levelWish).Unit * (levelWish.Length * fullSpeed);
        else if (gasping) wished = (levelWish + Up(1)).Unit * topSpeed;
        else if (!idle) wished = (wish.Level + Up(wish.Y * t.VerticalSpeedScale)) * fullSpeed;
        else wished = Up(t.RiseSpeed > 0 ? t.RiseSpeed : -t.SinkSpeed);
    }

    // Drag, thrust toward the wished velocity and the speed limit, or else a dash. All are relative to the water.
    Vec3 Propel(Vec3 relative, Water water, double dt) {
        var t = Tuning;
        Vec3 way = wished.Unit;
        double speed = wished.Length;
        if (dashLeft > 1e-9) {
            Vec3 flat = Along(water.Normal, way.Level.Length > 0 ? way : Ahead(Facing)).Unit;
            Vec3 direction = staysUp ? flat : HasInput && speed > 0 ? way : Toward(Facing, Pitch);
            return direction * (t.DashSpeed * (1 + t.DashChainBonus * dashLinks));
        }
        Vec3 slowed = relative * Math.Max(1 - (friction + (HasInput ? 0 : t.Braking)) * water.Friction * dt, 0.0);
        slowed = slowed * (1 / (1 + t.QuadraticDrag * slowed.Length * dt));
        if (HasInput && speed > 0) slowed = slowed + (way * slowed.Length - slowed) * Math.Min(t.TurnFriction * dt, 1.0);
        double most = acceleration * speed * dt;
        if (t.Thrust == Thrust.Constant && HasInput) return (slowed + way * most).CutTo(Math.Max(speed, slowed.Length));
        Vec3 driven = slowed + way * Clamp(speed - slowed.Dot(way), 0, most);
        return t.LimitSpeed ? driven.CutTo(Math.Max(Math.Max(topSpeed, speed), slowed.Length)) : driven;
    }

    // Returns whether one starts. The tick is split at the float line, so that the leap is as high at any tick rate.
    bool Breach(Water water, double dt) {
        var t = Tuning;
        if (!hasLine || t.BreachSpeed <= 0 || atSurface) return false;
        double rising = Closing(water.Normal, Velocity - water.Velocity);
        if (rising < t.BreachSpeed - 1e-9 || dt * rising + aboveLine <= 0) return false;
        double flight = dt + aboveLine / rising;
        Move = Velocity * (dt - flight) + (Velocity * t.BreachScale - Up(t.Gravity * flight / 2)) * flight;
        Velocity = Velocity * t.BreachScale - Up(t.Gravity * flight);
        Breached = waterJumping = breaching = Velocity.Y > 0;
        return true;
    }

    // The float line as a spring.
    void Bob(Vec3 before, Vec3 gliding, Vec3 pushed, double rise, double dt) {
        if (!staysUp) return;
        double rate = Radians(360 * Tuning.BobFrequency);
        double pulled = before.Y - rise + pushed.Y - rate * rate * aboveLine * dt;
        Velocity = gliding.Level + Up(rise + pulled / (1 + 2 * Tuning.BobDamping * rate * dt));
    }

    // Swimming upward stops at the float line, where the body rides the surface unless it is plunging.
    // Returns how far the line moves the body, apart from its velocity.
    double HoldLine(Vec3 before, Vec3 gliding, Vec3 pushed, double rise, double dt) {
        if (!hasLine || aboveLine <= -@LINE_REACH * Size - Velocity.Length * dt) return 0;
        Velocity.Y = Math.Min(Velocity.Y, rise + Math.Max(-aboveLine, 0.0) / dt);
        bool draggedUnder = -pushed.Y > acceleration * topSpeed * dt;
        if (!staysUp || before.Y <= rise - @PLUNGE_SPEED * Size || draggedUnder) return 0;
        Velocity = gliding.Level + Up(rise);
        return -aboveLine * (aboveLine > 0 ? Math.Min(@SETTLE_RATE * dt, 1.0) : 1);
    }

    // Up first, and then over the edge.
    void Climb(Vec3 feet, double dt) {
        Vec3 way = mantleTo - mantleFrom;
        mantleProgress = Math.Min(mantleProgress + dt / Tuning.MantleTime + 1e-9, 1.0);
        double over = Smooth(1 - (1 - mantleProgress) / @MANTLE_CROSSING);
        Move = mantleFrom + way.Level * over + Up(way.Y * Smooth(mantleProgress / @MANTLE_RISING)) - feet;
        Facing = Wrap(Facing + Approach(0, Wrap(HeadingOf(way) - Facing), Tuning.WalkTurnRate * dt));
        Mantling = mantleProgress < 1;
        Velocity = Mantling ? Move * (1 / dt) : new Vec3();
        Pitch = 0;
    }

    void BeginDash(double dt) {
        var t = Tuning;
        if (!dashPressed || !t.DashEnabled || gasping || dashAge < t.DashCooldown - 1e-9) return;
        if (t.StaminaEnabled && t.DashCost > 0) {
            if (Stamina + 1e-9 < t.DashCost) return;
            Spend(t.DashCost, dt);
        }
        bool chains = t.DashChainWindow > 0 && dashAge <= t.DashCooldown + t.DashChainWindow + 1e-9;
        dashLinks = chains ? Math.Min(dashLinks + 1, t.DashChainLimit) : 0;
        dashAge = 0;
        dashLeft = Math.Max(t.DashDuration, 2e-9);
        Dashed = true;
    }

    void AgeDash(double dt) {
        dashAge += dt;
        dashLeft = Swimming && !gasping && Tuning.DashEnabled ? dashLeft - dt : 0;
    }

    void Spend(double share, double dt) {
        staminaUsed += share;
        if (staminaUsed > 1 - 1e-9) staminaUsed = 1;
        winded = winded || staminaUsed >= 1;
        // This tick is no part of the delay.
        staminaWait = Tuning.StaminaRefillDelay + dt;
    }

    bool PayForSprint(double dt) {
        if (!Tuning.StaminaEnabled) return true;
        winded = winded || staminaUsed >= 1;
        if (winded) return false;
        Spend(dt / Tuning.StaminaSeconds, dt);
        return true;
    }

    void RefillStamina(SwimInput input, double dt) {
        var t = Tuning;
        winded = winded && input.Sprint;
        if (staminaWait <= 1e-9) staminaUsed = t.StaminaRefillSeconds > dt ? Math.Max(staminaUsed - dt / t.StaminaRefillSeconds, 0.0) : 0;
        staminaWait = Clamp(staminaWait - dt, 0, t.StaminaRefillDelay);
    }

    // For the tick before, since only now is it known where that left the eye.
    void Breathe() {
        var t = Tuning;
        if (lastDt <= 0) return;
        bool under = t.BreathEnabled && wet >= Stature * t.EyeHeight;
        double used = breathUsed + (under ? lastDt / t.BreathSeconds : -lastDt / t.BreathRefillSeconds);
        breathUsed = used > 1 - 1e-9 ? 1 : Math.Max(used, 0.0);
        bool surfaced = !under && (afloat || !Swimming || used < 1 - @GULP);
        gasping = t.BreathWhenEmpty == WhenEmpty.Rise && (breathUsed >= 1 || gasping) && !surfaced;
    }
}

}
