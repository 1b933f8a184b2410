//! The rendering camera, and the mapping between the world and the window's pixels.

use glam::{DMat3, DMat4, DVec2, DVec3, DVec4};

use crate::geometry::{Ray, at_height, heading_vector, look_vector};

/// The distance of the near plane. There is no far plane.
pub const NEAR: f64 = 0.1;

/// A rectangle of the window in physical pixels, measured from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl Viewport {
    pub fn whole(width: u32, height: u32) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    fn corner(&self) -> DVec2 {
        DVec2::new(self.left.into(), self.top.into())
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into()).max(DVec2::ONE)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: DVec3,
    /// Heading and pitch, in degrees.
    pub look: DVec2,
    /// The vertical field of view, in degrees.
    pub field_of_view: f64,
    /// In the side view, whatever is less than this far ahead is cut away. Otherwise it is 0.
    pub cut_distance: f64,
    pub viewport: Viewport,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            position: DVec3::ZERO,
            look: DVec2::ZERO,
            field_of_view: 60.0,
            cut_distance: 0.0,
            viewport: Viewport::whole(1280, 720),
        }
    }
}

impl Camera {
    pub fn is_cutaway(&self) -> bool {
        self.cut_distance > NEAR
    }

    /// Whether the side view's cut has taken away what is at `point`.
    pub fn cuts_away(&self, point: DVec3) -> bool {
        self.is_cutaway() && point.z > self.position.z - self.cut_distance
    }

    /// The camera's axes. The columns point right, up and backward.
    pub fn axes(&self) -> DMat3 {
        let forward = look_vector(self.look);
        let right = at_height(heading_vector(self.look.x).perp(), 0.0);
        DMat3::from_cols(right, right.cross(forward), -forward)
    }

    /// Half the view's width and height, one metre ahead.
    pub fn spread(&self) -> DVec2 {
        let size = self.viewport.size();
        size / size.y * (self.field_of_view.to_radians() / 2.0).tan()
    }

    pub fn view_from_world(&self) -> DMat4 {
        DMat4::from_mat3(self.axes().transpose()) * DMat4::from_translation(-self.position)
    }

    /// The projection, with OpenGL's depth range. The far plane is distant rather than absent, so that the matrix has
    /// an inverse at every depth.
    pub fn clip_from_view(&self) -> DMat4 {
        const FAR: f64 = 1e7;
        let spread = self.spread();
        DMat4::from_cols(
            DVec4::X / spread.x,
            DVec4::Y / spread.y,
            DVec4::new(0.0, 0.0, (FAR + NEAR) / (NEAR - FAR), -1.0),
            DVec4::Z * (2.0 * FAR * NEAR / (NEAR - FAR)),
        )
    }

    /// The window's pixel that shows `point`, unless it is behind the camera. It may lie outside the viewport.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let in_view_space = self.axes().transpose() * (point - self.position);
        let ndc = DVec2::new(in_view_space.x, -in_view_space.y) / (-in_view_space.z * self.spread());
        (-in_view_space.z >= NEAR).then(|| self.viewport.corner() + (ndc + 1.0) / 2.0 * self.viewport.size())
    }

    /// The ray through a pixel of the window, with a unit direction.
    pub fn ray_through(&self, pixel: DVec2) -> Ray {
        let offset = ((pixel - self.viewport.corner()) / self.viewport.size() * 2.0 - 1.0) * self.spread();
        Ray::new(self.position, self.axes() * DVec3::new(offset.x, -offset.y, -1.0).normalize())
    }
}
