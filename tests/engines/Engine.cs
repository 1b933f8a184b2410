// The least engine: open water, a fall, and perhaps a ledge 2 m ahead. It reads the input of each tick, and prints
// the swimmer in metres.
using System;
using System.Globalization;
using Swimlab;

static class Engine {
    static double[] Numbers(string line) =>
        Array.ConvertAll(line.Split(' '), word => double.Parse(word, CultureInfo.InvariantCulture));

    // swimlab's default Fall.
    static Vec3 Fall(Swimmer swimmer, SwimInput input, double dt) {
        var t = swimmer.Tuning;
        double degree = Math.PI / 180, sin = Math.Sin(input.Heading * degree), cos = Math.Cos(input.Heading * degree);
        Vec3 before = swimmer.Velocity;
        Vec3 wish = (new Vec3(sin, 0, cos) * input.MoveForward + new Vec3(-cos, 0, sin) * input.MoveRight).CutTo(1);
        double most = Math.Max(5 * t.Metre * t.SpeedScale * wish.Length, before.Level.Length);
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
        var start = Numbers(Console.ReadLine());
        double dt = 1 / t.TickRate, wall = 2 * t.Metre, ledge = start[4] * t.Metre;
        var feet = new Vec3(0, start[0], 0) * t.Metre;
        var water = new Water {
            Surface = 0, Velocity = new Vec3(start[1], 0, 0) * t.Metre, Density = start[2], Friction = start[3]
        };

        for (string line; (line = Console.ReadLine()) != null;) {
            var n = Numbers(line);
            var input = new SwimInput {
                MoveRight = n[0], MoveForward = n[1], Heading = n[2], Pitch = n[3],
                Jump = n[4] > 0, Crouch = n[5] > 0, Sprint = n[6] > 0, Dash = n[7] > 0
            };
            bool onGround = ledge > 0 && feet.Z > wall && !swimmer.Mantling;
            if (swimmer.Step(feet, onGround, input, water, dt)) feet += swimmer.Move;
            else if (!onGround) feet += Fall(swimmer, input, dt);
            if (ledge > 0 && feet.Y < 0 && feet.Z > wall - t.Radius && !swimmer.Mantling) {
                feet.Z = wall - t.Radius;
                swimmer.TryMantle(feet, new Vec3(0, 0, -1), new Vec3(feet.X, ledge, wall + t.Radius), water);
            }
            Vec3 metres = feet * (1 / t.Metre);
            Console.Write($"{{\"position\": [{metres.X:F9}, {metres.Y:F9}, {metres.Z:F9}], ");
            Console.Write($"\"facing\": {swimmer.Facing:F6}, \"pitch\": {swimmer.Pitch:F6}, \"bank\": {swimmer.Bank:F6}, ");
            Console.WriteLine($"\"stamina\": {swimmer.Stamina:F6}, \"breath\": {swimmer.Breath:F6} }}");
        }
    }
}
