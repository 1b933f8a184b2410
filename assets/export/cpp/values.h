
struct Vec2 {
    double x, y;
    Vec2(double x_ = 0, double y_ = 0) : x(x_), y(y_) {}
    Vec2 operator+(Vec2 b) const { return Vec2(x + b.x, y + b.y); }
    Vec2 operator-(Vec2 b) const { return Vec2(x - b.x, y - b.y); }
    Vec2 operator-() const { return Vec2(-x, -y); }
    Vec2 operator*(double s) const { return Vec2(x * s, y * s); }
    Vec2 operator/(double s) const { return Vec2(x / s, y / s); }
    Vec2& operator+=(Vec2 b) { return *this = *this + b; }
    Vec2& operator-=(Vec2 b) { return *this = *this - b; }
    Vec2& operator*=(double s) { return *this = *this * s; }
    Vec2& operator/=(double s) { return *this = *this / s; }
    bool operator==(Vec2 b) const { return x == b.x && y == b.y; }
    bool operator!=(Vec2 b) const { return !(*this == b); }
    double dot(Vec2 b) const { return x * b.x + y * b.y; }
    double length_squared() const { return dot(*this); }
    double length() const { return std::sqrt(length_squared()); }
    Vec2 perp() const { return Vec2(-y, x); }
    Vec2 unit_or(Vec2 fallback) const { return length() > 0 ? *this * (1 / length()) : fallback; }
    Vec2 unit() const { return unit_or(Vec2()); }
    Vec2 cut_to(double most) const { return length() > most ? unit() * most : *this; }
    Vec2 lerp(Vec2 to, double share) const { return *this * (1 - share) + to * share; }
};

struct Vec3 {
    double x, y, z;
    Vec3(double x_ = 0, double y_ = 0, double z_ = 0) : x(x_), y(y_), z(z_) {}
    static Vec3 up() { return Vec3(0, 1, 0); }
    static Vec3 down() { return Vec3(0, -1, 0); }
    Vec3 operator+(Vec3 b) const { return Vec3(x + b.x, y + b.y, z + b.z); }
    Vec3 operator-(Vec3 b) const { return Vec3(x - b.x, y - b.y, z - b.z); }
    Vec3 operator-() const { return Vec3(-x, -y, -z); }
    Vec3 operator*(double s) const { return Vec3(x * s, y * s, z * s); }
    Vec3 operator/(double s) const { return Vec3(x / s, y / s, z / s); }
    Vec3& operator+=(Vec3 b) { return *this = *this + b; }
    Vec3& operator-=(Vec3 b) { return *this = *this - b; }
    Vec3& operator*=(double s) { return *this = *this * s; }
    Vec3& operator/=(double s) { return *this = *this / s; }
    bool operator==(Vec3 b) const { return x == b.x && y == b.y && z == b.z; }
    bool operator!=(Vec3 b) const { return !(*this == b); }
    bool is_finite() const { return std::isfinite(x) && std::isfinite(y) && std::isfinite(z); }
    double dot(Vec3 b) const { return x * b.x + y * b.y + z * b.z; }
    double length_squared() const { return dot(*this); }
    double length() const { return std::sqrt(length_squared()); }
    Vec3 cross(Vec3 b) const { return Vec3(y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x); }
    double distance(Vec3 b) const { return (*this - b).length(); }
    Vec3 with_y(double height) const { return Vec3(x, height, z); }
    Vec3 level() const { return with_y(0); }
    Vec3 unit() const { return length() > 0 ? *this * (1 / length()) : Vec3(); }
    Vec3 cut_to(double most) const { return length() > most ? unit() * most : *this; }
    Vec3 lerp(Vec3 to, double share) const { return *this * (1 - share) + to * share; }
};

struct Tuning {
@TUNING
};

namespace kernel {
constexpr double kTau = 6.283185307179586;
inline double clamp(double value, double low, double high) { return std::fmin(std::fmax(value, low), high); }
inline double lerp(double from, double to, double share) { return from + (to - from) * share; }
inline double modulo(double value, double period) { return value - period * std::floor(value / period); }
inline double radians(double angle) { return angle * (kTau / 360); }
inline double degrees(double angle) { return angle * (360 / kTau); }
}

