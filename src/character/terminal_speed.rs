//! The terminal speed of a swimmer, for warnings and readouts that predict it without running the swim.

/// The speed at which linear `friction` and `quadratic` drag balance a steady `push`, in m/s². With no drag it is not
/// finite.
pub fn terminal_speed(push: f64, friction: f64, quadratic: f64) -> f64 {
    2.0 * push / (friction + (friction * friction + 4.0 * quadratic * push).sqrt())
}
