
// Gerstner waves on deep water, as a body of water in swimlab has them. Lengths are in the tuning's unit.
public class SwimWaves {
    public double Level;  // The height of the still surface.

    public SwimWaves(Tuning tuning) {
        metre = tuning.Metre;
        gravity = tuning.Gravity / metre;
    }

    // The values are those of a wave in a scene. Its direction is the heading that it travels toward.
    public void Add(double wavelength, double amplitude, double direction, double steepness = 1, double phase = 0) {
        waves.Add(Kernel.GerstnerWave.Create(wavelength / metre, amplitude / metre, direction, steepness, phase, gravity));
        steepnesses.Add(steepness);
        for (int index = 0; index < waves.Count; index++) waves[index].Sideways = steepnesses[index] * waves[index].Amplitude;
        Kernel.GerstnerWave.LimitSteepness(waves, 1);
    }

    // The surface over `point` and its normal, and the waves' velocity at `point`.
    public Water At(Vec3 point, double time) {
        var swell = Kernel.Swell.SwellAt(waves, new Vec2(point.X, point.Z) / metre, time);
        var water = new Water { Surface = Level + swell.Height * metre };
        water.Normal = new Vec3(-swell.Slope.X, 1, -swell.Slope.Y).Unit;
        double depth = Math.Max(water.Surface - point.Y, 0) / metre;
        water.Velocity = Kernel.GerstnerWave.OrbitalVelocity(waves, swell.Rest, depth, time) * metre;
        return water;
    }

    readonly double metre, gravity;
    readonly List<Kernel.GerstnerWave> waves = new List<Kernel.GerstnerWave>();
    readonly List<double> steepnesses = new List<double>();
}
