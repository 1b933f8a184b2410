
[Serializable]
public struct Vec2 {
    public double X, Y;
    public Vec2(double x, double y) { X = x; Y = y; }
    public static Vec2 Zero => new Vec2();
    public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);
    public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);
    public static Vec2 operator -(Vec2 a) => new Vec2(-a.X, -a.Y);
    public static Vec2 operator *(Vec2 a, double s) => new Vec2(a.X * s, a.Y * s);
    public static Vec2 operator /(Vec2 a, double s) => new Vec2(a.X / s, a.Y / s);
    public static bool operator ==(Vec2 a, Vec2 b) => a.X == b.X && a.Y == b.Y;
    public static bool operator !=(Vec2 a, Vec2 b) => !(a == b);
    public override bool Equals(object other) => other is Vec2 && this == (Vec2)other;
    public override int GetHashCode() => (X + 31 * Y).GetHashCode();
    public double Dot(Vec2 b) => X * b.X + Y * b.Y;
    public double LengthSquared => Dot(this);
    public double Length => Math.Sqrt(LengthSquared);
    public Vec2 Perp => new Vec2(-Y, X);
    public Vec2 UnitOr(Vec2 fallback) => Length > 0 ? this * (1 / Length) : fallback;
    public Vec2 Unit => UnitOr(Zero);
    public Vec2 CutTo(double most) => Length > most ? Unit * most : this;
    public Vec2 Lerp(Vec2 to, double share) => this * (1 - share) + to * share;
}

public struct Vec3 {
    public double X, Y, Z;
    public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
    public static Vec3 Zero => new Vec3();
    public static Vec3 Up => new Vec3(0, 1, 0);
    public static Vec3 Down => new Vec3(0, -1, 0);
    public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vec3 operator -(Vec3 a) => new Vec3(-a.X, -a.Y, -a.Z);
    public static Vec3 operator *(Vec3 a, double s) => new Vec3(a.X * s, a.Y * s, a.Z * s);
    public static Vec3 operator /(Vec3 a, double s) => new Vec3(a.X / s, a.Y / s, a.Z / s);
    public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;
    public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);
    public override bool Equals(object other) => other is Vec3 && this == (Vec3)other;
    public override int GetHashCode() => (X + 31 * (Y + 31 * Z)).GetHashCode();
    public bool IsFinite => Kernel.Numbers.IsFinite(X + Y + Z);
    public double Dot(Vec3 b) => X * b.X + Y * b.Y + Z * b.Z;
    public double LengthSquared => Dot(this);
    public double Length => Math.Sqrt(LengthSquared);
    public Vec3 Cross(Vec3 b) => new Vec3(Y * b.Z - Z * b.Y, Z * b.X - X * b.Z, X * b.Y - Y * b.X);
    public double Distance(Vec3 b) => (this - b).Length;
    public Vec3 WithY(double height) => new Vec3(X, height, Z);
    public Vec3 Level => WithY(0);
    public Vec3 Unit => Length > 0 ? this * (1 / Length) : Zero;
    public Vec3 CutTo(double most) => Length > most ? Unit * most : this;
    public Vec3 Lerp(Vec3 to, double share) => this * (1 - share) + to * share;
}

[Serializable]
public class Tuning {
@TUNING
}

namespace Kernel {
static class Numbers {
    public const double Tau = 2 * Math.PI;
    public static double Clamp(double value, double low, double high) => Math.Min(Math.Max(value, low), high);
    public static double Lerp(double from, double to, double share) => from + (to - from) * share;
    public static double Modulo(double value, double period) => value - period * Math.Floor(value / period);
    public static double CopySign(double size, double sign) => sign < 0 ? -Math.Abs(size) : Math.Abs(size);
    public static double Radians(double angle) => angle * (Tau / 360);
    public static double Degrees(double angle) => angle * (360 / Tau);
    public static bool IsFinite(double value) => !double.IsNaN(value) && !double.IsInfinity(value);
    public static int Truncate(double value) => (int)value;
}
}

