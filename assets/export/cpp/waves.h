
// Gerstner waves on deep water, as a body of water in swimlab has them. Lengths are in the tuning's unit.
class SwimWaves {
public:
    double level = 0;  // The height of the still surface.

    explicit SwimWaves(const Tuning& tuning = Tuning()) : metre(tuning.metre), gravity(tuning.gravity / tuning.metre) {}

    // The values are those of a wave in a scene. Its direction is the heading that it travels toward.
    void add(double wavelength, double amplitude, double direction, double steepness = 1, double phase = 0) {
        added.push_back(kernel::GerstnerWave::create(wavelength / metre, amplitude / metre, direction, steepness, phase, gravity));
        waves = added;
        kernel::GerstnerWave::limit_steepness(waves, 1);
    }

    // The surface over `point` and its normal, and the waves' velocity at `point`.
    Water at(Vec3 point, double time) const {
        const kernel::Swell swell = kernel::Swell::swell_at(waves, Vec2(point.x, point.z) / metre, time);
        Water water;
        water.surface = level + swell.height * metre;
        water.normal = Vec3(-swell.slope.x, 1, -swell.slope.y).unit();
        const double depth = std::fmax(water.surface - point.y, 0.0) / metre;
        water.velocity = kernel::GerstnerWave::orbital_velocity(waves, swell.rest, depth, time) * metre;
        return water;
    }

private:
    double metre, gravity;
    std::vector<kernel::GerstnerWave> added, waves;
};
