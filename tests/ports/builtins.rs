//! The functions, methods and constants of `std`, glam and libm that the kernel may use, in each language.

use super::model::Type::{self, Bool, Float, Int, Vec2, Vec3};

pub struct Builtin {
    /// A path, or else the type of the receiver and the method. `Vec` stands for both kinds of vector.
    pub rust: &'static str,
    /// With none, the result has the receiver's type.
    pub result: Option<Type>,
    /// In C++, C# and GDScript. `$0` is the receiver or the first argument.
    pub ports: [&'static str; 3],
}

const fn row(rust: &'static str, result: Option<Type>, ports: [&'static str; 3]) -> Builtin {
    Builtin { rust, result, ports }
}

pub fn find(rust: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.rust == rust)
}

#[rustfmt::skip]
static BUILTINS: &[Builtin] = &[
    row("TAU", Some(Float), ["kTau", "Tau", "TAU"]),
    row("f64::INFINITY", Some(Float), ["HUGE_VAL", "double.PositiveInfinity", "INF"]),
    row("f64::NEG_INFINITY", Some(Float), ["-HUGE_VAL", "double.NegativeInfinity", "-INF"]),
    row("f64::from", Some(Float), ["double($0)", "Convert.ToDouble($0)", "float($0)"]),
    row("as f64", Some(Float), ["double($0)", "Convert.ToDouble($0)", "float($0)"]),
    row("as i64", Some(Int), ["int($0)", "Truncate($0)", "int($0)"]),
    row("libm::sin", Some(Float), ["std::sin($0)", "Math.Sin($0)", "sin($0)"]),
    row("libm::cos", Some(Float), ["std::cos($0)", "Math.Cos($0)", "cos($0)"]),
    row("libm::exp", Some(Float), ["std::exp($0)", "Math.Exp($0)", "exp($0)"]),
    row("libm::atan2", Some(Float), ["std::atan2($0, $1)", "Math.Atan2($0, $1)", "atan2($0, $1)"]),

    row("Int.min", None, ["(std::min)($0, $1)", "Math.Min($0, $1)", "mini($0, $1)"]),
    row("Int.max", None, ["(std::max)($0, $1)", "Math.Max($0, $1)", "maxi($0, $1)"]),
    row("Float.min", None, ["std::fmin($0, $1)", "Math.Min($0, $1)", "minf($0, $1)"]),
    row("Float.max", None, ["std::fmax($0, $1)", "Math.Max($0, $1)", "maxf($0, $1)"]),
    row("Float.clamp", None, ["clamp($0, $1, $2)", "Clamp($0, $1, $2)", "clampf($0, $1, $2)"]),
    row("Float.lerp", None, ["lerp($0, $1, $2)", "Lerp($0, $1, $2)", "lerpf($0, $1, $2)"]),
    row("Float.abs", None, ["std::fabs($0)", "Math.Abs($0)", "absf($0)"]),
    row("Float.sqrt", None, ["std::sqrt($0)", "Math.Sqrt($0)", "sqrt($0)"]),
    row("Float.floor", None, ["std::floor($0)", "Math.Floor($0)", "floorf($0)"]),
    row("Float.ceil", None, ["std::ceil($0)", "Math.Ceiling($0)", "ceilf($0)"]),
    row("Float.round", None, ["std::round($0)", "Math.Round($0, MidpointRounding.AwayFromZero)", "roundf($0)"]),
    row("Float.copysign", None, ["std::copysign($0, $1)", "CopySign($0, $1)", "SwimVectors.copy_sign($0, $1)"]),
    row("Float.rem_euclid", None, ["modulo($0, $1)", "Modulo($0, $1)", "fposmod($0, $1)"]),
    row("Float.to_radians", None, ["radians($0)", "Radians($0)", "deg_to_rad($0)"]),
    row("Float.to_degrees", None, ["degrees($0)", "Degrees($0)", "rad_to_deg($0)"]),
    row("Float.is_finite", Some(Bool), ["std::isfinite($0)", "IsFinite($0)", "is_finite($0)"]),

    row("DVec2::new", Some(Vec2), ["Vec2($0, $1)", "new Vec2($0, $1)", "Vector2($0, $1)"]),
    row("DVec2::ZERO", Some(Vec2), ["Vec2()", "Vec2.Zero", "Vector2.ZERO"]),
    row("DVec2::X", Some(Vec2), ["Vec2(1, 0)", "new Vec2(1, 0)", "Vector2(1.0, 0.0)"]),
    row("DVec2::Y", Some(Vec2), ["Vec2(0, 1)", "new Vec2(0, 1)", "Vector2(0.0, 1.0)"]),
    row("DVec3::new", Some(Vec3), ["Vec3($0, $1, $2)", "new Vec3($0, $1, $2)", "Vector3($0, $1, $2)"]),
    row("DVec3::ZERO", Some(Vec3), ["Vec3()", "Vec3.Zero", "Vector3.ZERO"]),
    row("DVec3::Y", Some(Vec3), ["Vec3::up()", "Vec3.Up", "Vector3.UP"]),
    row("DVec3::NEG_Y", Some(Vec3), ["Vec3::down()", "Vec3.Down", "Vector3.DOWN"]),
    row("Vec2.perp", None, ["$0.perp()", "$0.Perp", "-$0.orthogonal()"]),
    row("Vec2.with_y", None, ["Vec2($0.x, $1)", "new Vec2($0.X, $1)", "Vector2($0.x, $1)"]),
    row("Vec2.normalize_or", None, ["$0.unit_or($1)", "$0.UnitOr($1)", "SwimVectors.unit_or($0, $1)"]),
    row("Vec3.with_y", None, ["$0.with_y($1)", "$0.WithY($1)", "SwimVectors.with_y($0, $1)"]),
    row("Vec3.is_finite", Some(Bool), ["$0.is_finite()", "$0.IsFinite", "$0.is_finite()"]),
    row("Vec3.cross", None, ["$0.cross($1)", "$0.Cross($1)", "$0.cross($1)"]),
    row("Vec3.distance", Some(Float), ["$0.distance($1)", "$0.Distance($1)", "$0.distance_to($1)"]),
    row("Vec.dot", Some(Float), ["$0.dot($1)", "$0.Dot($1)", "$0.dot($1)"]),
    row("Vec.length", Some(Float), ["$0.length()", "$0.Length", "$0.length()"]),
    row("Vec.length_squared", Some(Float), ["$0.length_squared()", "$0.LengthSquared", "$0.length_squared()"]),
    row("Vec.normalize", None, ["$0.unit()", "$0.Unit", "$0.normalized()"]),
    row("Vec.normalize_or_zero", None, ["$0.unit()", "$0.Unit", "$0.normalized()"]),
    row("Vec.clamp_length_max", None, ["$0.cut_to($1)", "$0.CutTo($1)", "$0.limit_length($1)"]),
    row("Vec.lerp", None, ["$0.lerp($1, $2)", "$0.Lerp($1, $2)", "$0.lerp($1, $2)"]),
];
