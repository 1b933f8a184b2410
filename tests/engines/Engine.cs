// The least engine: water with waves or a steep fall, and perhaps a roof, or a ledge 2 m ahead. It reads the place and
// the changes of the input, and prints the swimmer and its camera in metres.
using System;
using System.Globalization;
using Swimlab;
using Kernel = Swimlab.Kernel;

class Level : SwimScenery {
    public SwimWaves Waves = new SwimWaves(new Tuning());
    public double Time, Ledge, Roof, Fall, Wall = 2 * new Tuning().Metre;

    public override double SurfaceAt(Vec3 point) => Waves.At(point, Time).Surface - Fall * point.Z;
    public override Vec3 StillNormal(Vec3 point) => new Vec3(0, 1, Fall).Unit;
    public override double CastBall(Vec3 from, Vec3 to, double radius) =>
        Roof < 0 && to.Y > Roof - radius ? Math.Max(Roof - radius - from.Y, 0) / (to.Y - from.Y) : 1;
}

class Roof : SwimSolids {
    public double Height;

    public override Kernel.Contact CastRay(Vec3 from, Vec3 to) => Height < 0 && to.Y > Height
        ? new Kernel.Contact { Point = from.Lerp(to, (Height - from.Y) / (to.Y - from.Y)), Normal = Vec3.Down }
        : new Kernel.Contact();
    public override bool PushOut(ref Vec3 center, Vec3 axis, double length, double radius) {
        if (Height < 0) center.Y = Math.Min(center.Y, Height - Math.Abs(axis.Y) * (length / 2 - radius) - radius);
        return true;
    }
}

static class Engine {
    static double[] Numbers(string line) =>
        Array.ConvertAll(line.Split(' '), word => double.Parse(word, CultureInfo.InvariantCulture));

    // swimlab's default Fall.
    static Vec3 Fall(Swimmer swimmer, double dt) {
        var t = swimmer.Tuning;
        double degree = Math.PI / 180;
        Vec3 before = swimmer.Velocity;
        Vec3 wish = swimmer.Wish;
        double most = Math.Max(swimmer.AirSpeed(5 * t.Metre) * t.SpeedScale * wish.Length, before.Level.Length);
        Vec3 level = (before.Level + wish * (14 * t.Metre * dt)).CutTo(most);
        swimmer.Velocity = level + new Vec3(0, before.Y - t.Gravity * dt, 0);
        double turn = Math.IEEERemainder(Math.Atan2(wish.X, wish.Z) / degree - swimmer.Facing, 360);
        if (wish.Length > 0) swimmer.Facing += Math.Min(Math.Max(turn, -720 * dt), 720 * dt);
        return (level + new Vec3(0, before.Y - t.Gravity * dt / 2, 0)) * dt;
    }

    static void Main() {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var swimmer = new Swimmer();
        var t = swimmer.Tuning;
        var camera = new SwimCamera();
        double[] place = Numbers(Console.ReadLine()), waves = Numbers(Console.ReadLine()), change = Numbers(Console.ReadLine());
        var level = new Level { Ledge = place[5] * t.Metre, Roof = place[6] * t.Metre, Fall = place[7] };
        for (int at = 1; at < waves.Length; at += 4) {
            level.Waves.Add(waves[at] * t.Metre, waves[at + 1] * t.Metre, waves[at + 2], waves[at + 3]);
        }
        swimmer.Solids = new Roof { Height = level.Roof };
        double dt = 1 / t.TickRate;
        var feet = Vec3.Up * (place[0] * t.Metre);

        var input = new SwimInput();
        for (int tick = 0;; tick++) {
            if (change[0] <= tick * dt + 1e-9) {
                input = new SwimInput {
                    MoveRight = change[1], MoveForward = change[2], Heading = change[3], Pitch = change[4],
                    Jump = change[5] > 0, Crouch = change[6] > 0, Sprint = change[7] > 0, Dash = change[8] > 0,
                    Stroke = change[9] > 0, Roll = change[10]
                };
                string line = Console.ReadLine();
                if (line == null) return;
                change = Numbers(line);
            }
            double surface = level.SurfaceAt(feet);
            Water water = level.Waves.At(feet.WithY((feet.Y + Math.Min(surface, feet.Y + t.Height)) / 2), level.Time);
            water.Surface = surface;
            water.Velocity.X += place[1] * t.Metre;
            water.Density = place[2];
            water.Friction = place[3];
            water.Depth = place[4] * t.Metre;
            water.StillNormal = level.StillNormal(feet);
            level.Time += dt;
            water.SurfaceRise = (level.SurfaceAt(feet + swimmer.Velocity * dt) - surface) / dt;
            input.UnderRoof = level.Roof < 0 && feet.Y + swimmer.Stature + 0.1 * t.Metre > level.Roof;

            bool onGround = level.Ledge > 0 && feet.Z > level.Wall && !swimmer.Mantling;
            camera.LimitView(swimmer, input);
            if (swimmer.Step(feet, onGround, input, water, dt)) feet += swimmer.Move;
            else if (!onGround) feet += Fall(swimmer, dt);
            feet += swimmer.Shift;
            if (level.Ledge > 0 && feet.Y < 0 && feet.Z > level.Wall - t.Radius && !swimmer.Mantling) {
                feet.Z = level.Wall - t.Radius;
                swimmer.TryMantle(feet, new Vec3(0, 0, -1), new Vec3(feet.X, level.Ledge, level.Wall + t.Radius), water);
            }
            Vec3 center = swimmer.Center(feet);
            swimmer.Solids.PushOut(ref center, swimmer.Axis, swimmer.Stature, t.Radius);
            if (center != swimmer.Center(feet)) {
                feet += center - swimmer.Center(feet);
                swimmer.Velocity.Y = 0;
            }
            camera.SwingView(swimmer, input, dt);
            var shot = camera.Aim(swimmer, feet, input, level, dt);

            Vec3 metres = feet / t.Metre, eye = shot.Position / t.Metre;
            Console.Write($"{{\"position\": [{metres.X:F9}, {metres.Y:F9}, {metres.Z:F9}], ");
            Console.Write($"\"camera\": {{\"position\": [{eye.X:F6}, {eye.Y:F6}, {eye.Z:F6}], \"field_of_view\": {shot.FieldOfView:F6} }}, ");
            Console.Write($"\"facing\": {swimmer.Facing:F6}, \"pitch\": {swimmer.Pitch:F6}, \"bank\": {swimmer.Bank:F6}, ");
            Console.Write($"\"axis\": [{swimmer.Axis.X:F6}, {swimmer.Axis.Y:F6}, {swimmer.Axis.Z:F6}], ");
            Console.WriteLine($"\"stamina\": {swimmer.Stamina:F6}, \"breath\": {swimmer.Breath:F6} }}");
        }
    }
}
