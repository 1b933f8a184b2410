//! Wakes: rings of ripples and foam that objects leave on the water, drawn into a texture that the surface samples.

use std::collections::VecDeque;

use anyhow::Result;
use glam::{DVec2, DVec4, Vec4};

use super::surface_contact::SurfaceContact;
use crate::geometry::{heading_vector, horizontal, smoothstep};
use crate::render::Splash;
use crate::render::gl::{Blend, Buffer, DrawState};
use crate::render::pass_context::RenderResources;
use crate::render::view::RenderView;

const RING_LIFETIME: f64 = 2.6;
const SPREADING_SPEED: f64 = 0.85;
const MAX_RINGS: usize = 400;

struct Ring {
    center: DVec2,
    current: DVec2,
    radius: f64,
    slope: f64,
    foam: f64,
    age: f64,
}

pub struct Wakes {
    /// The spreading rings, oldest first.
    rings: VecDeque<Ring>,
    /// The foam that hugs each floater. It lasts one frame.
    collars: Vec<Ring>,
    random: fastrand::Rng,
    /// The fraction of a ring that the character has yet to emit. Props round this at random, which would make the
    /// character's wake visibly uneven.
    fractional_rings: f64,
}

impl Default for Wakes {
    fn default() -> Self {
        Self { rings: VecDeque::new(), collars: Vec::new(), random: fastrand::Rng::with_seed(1), fractional_rings: 0.0 }
    }
}

impl Wakes {
    pub fn advance(&mut self, seconds: f64) {
        for ring in &mut self.rings {
            ring.age += seconds;
            ring.center += ring.current * seconds;
        }
        self.collars.clear();
        self.rings.retain(|ring| ring.age < RING_LIFETIME);
        self.rings.drain(..self.rings.len().saturating_sub(MAX_RINGS));
    }

    pub fn add_splash(&mut self, splash: &Splash) {
        for part in [0.4, 1.0] {
            let center = horizontal(splash.position);
            let radius = part * splash.size.min(4.0);
            self.rings.push_back(Ring { center, current: DVec2::ZERO, radius, slope: 0.45, foam: 0.9, age: 0.0 });
        }
    }

    /// Adds a patch of foam for this frame. Its `amount` is from 0 to 1.
    pub(super) fn add_foam(&mut self, center: DVec2, radius: f64, amount: f64) {
        self.collars.push(Ring { center, current: DVec2::ZERO, radius, slope: 0.0, foam: amount, age: 0.0 });
    }

    /// Adds this frame's foam and rings for an object that cuts the surface.
    pub(super) fn add_trail(&mut self, contact: &SurfaceContact, seconds: f64, is_character: bool) {
        let steps = (1.5 * contact.reach.length() / (contact.radius + 0.3)).ceil().min(6.0) as i32;
        self.collars.extend((-steps..=steps).map(|step| Ring {
            center: horizontal(contact.position) + contact.reach * f64::from(step) / f64::from(steps.max(1)),
            current: DVec2::ZERO,
            radius: 1.15 * contact.radius + 0.3,
            slope: 0.0,
            foam: if is_character {
                0.35
            } else if steps > 0 {
                0.5
            } else {
                0.85
            },
            age: 0.0,
        }));
        let speed = contact.velocity.length().min(6.0);
        let due = seconds * (0.9 + 3.5 * speed);
        let count = if is_character {
            self.fractional_rings = self.fractional_rings.fract() + due;
            self.fractional_rings
        } else {
            due + self.random.f64()
        };
        for ring in 0..count as usize {
            let age = seconds * ring as f64 / count.floor();
            self.rings.push_back(Ring {
                center: horizontal(contact.position - contact.velocity * age)
                    + contact.reach * (2.0 * self.random.f64() - 1.0),
                current: horizontal(contact.current),
                radius: contact.radius,
                slope: 0.12 + 0.06 * speed,
                foam: 0.34 * smoothstep((speed - 0.3) / 2.5),
                age,
            });
        }
    }

    /// Redraws the wake texture, which covers a square ahead of the eye.
    pub fn draw(&self, resources: &mut RenderResources, view: &RenderView) -> Result<()> {
        let texels = f64::from(resources.budget.wake_side);
        let side = 1.5 * texels.sqrt();
        let middle = horizontal(view.eye())
            + heading_vector(view.camera.look.x) * 0.3 * side * view.camera.look.y.to_radians().cos();
        let middle = (middle / side * texels).round() * side / texels;
        resources.wake_area = (middle - side / 2.0 - horizontal(view.origin)).extend(1.0 / side).as_vec3();

        let instance = |ring: &Ring| {
            let radius = ring.radius + SPREADING_SPEED * ring.age;
            let left = 1.0 - ring.age / RING_LIFETIME;
            let slope = ring.slope * left * left * smoothstep(ring.age / 0.15);
            let foam_radius = 1.3 * ring.radius + 0.1 + 0.3 * ring.age;
            let place = ((ring.center - middle) * 2.0 / side).extend(2.0 / side).extend(foam_radius.max(radius + 0.4));
            [place.as_vec4(), DVec4::new(radius, slope, foam_radius, ring.foam * left * left).as_vec4()]
        };
        let instances: Vec<[Vec4; 2]> = self.rings.iter().chain(&self.collars).map(instance).collect();
        resources.wakes.clear(Some(Vec4::ZERO));
        resources.programs.bind("wake.glsl", &[])?;
        DrawState { blend: Blend::Add, ..DrawState::FLAT }.apply();
        resources.square.draw_instances(&Buffer::new(&instances));
        Ok(())
    }
}
