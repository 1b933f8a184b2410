// The least engine: open water and a fall. It reads the input of each tick, and prints the feet in metres.
using System;
using System.Globalization;
using Swimlab;

static class Engine {
    static double[] Numbers(string line) =>
        Array.ConvertAll(line.Split(' '), word => double.Parse(word, CultureInfo.InvariantCulture));

    static void Main() {
        var swimmer = new Swimmer();
        var t = swimmer.Tuning;
        double dt = 1 / t.TickRate, degree = Math.PI / 180;
        var start = Numbers(Console.ReadLine());
        var feet = new Vec3(0, start[0], 0) * t.Metre;
        var water = new Water {
            Surface = 0, Velocity = new Vec3(start[1], 0, 0) * t.Metre, Density = start[2], Friction = start[3]
        };

        for (string line; (line = Console.ReadLine()) != null;) {
            var n = Numbers(line);
            var input = new SwimInput {
                MoveRight = n[0], MoveForward = n[1], Heading = n[2], Pitch = n[3],
                Jump = n[4] > 0, Crouch = n[5] > 0, Sprint = n[6] > 0
            };
            if (swimmer.Step(feet, false, input, water, dt)) {
                feet += swimmer.Move;
            } else {
                // swimlab's default Fall, for input that is straight ahead or nothing.
                Vec3 before = swimmer.Velocity;
                var ahead = new Vec3(Math.Sin(input.Heading * degree), 0, Math.Cos(input.Heading * degree));
                double most = Math.Max(5 * t.Metre * t.SpeedScale * input.MoveForward, before.Level.Length);
                Vec3 level = (before.Level + ahead * (input.MoveForward * 14 * t.Metre * dt)).CutTo(most);
                swimmer.Velocity = level + new Vec3(0, before.Y - t.Gravity * dt, 0);
                feet += (level + new Vec3(0, before.Y - t.Gravity * dt / 2, 0)) * dt;
                double turn = Math.IEEERemainder(input.Heading - swimmer.Facing, 360);
                swimmer.Facing += input.MoveForward * Math.Min(Math.Max(turn, -720 * dt), 720 * dt);
            }
            Vec3 metres = feet * (1 / t.Metre);
            Console.WriteLine(FormattableString.Invariant($"[{metres.X:F9}, {metres.Y:F9}, {metres.Z:F9}]"));
        }
    }
}
