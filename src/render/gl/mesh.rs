//! OpenGL vertex buffers and meshes. A vertex or an instance is a run of `vec4` attributes.

use bytemuck::Pod;
use macroquad::miniquad::gl::*;

/// The location of an instance's first attribute. A vertex's start at 0.
const FIRST_INSTANCE_ATTRIBUTE: u32 = 4;

pub struct Buffer {
    name: u32,
    count: usize,
    /// The bytes of one item.
    stride: usize,
}

impl Buffer {
    pub fn new<T: Pod>(items: &[T]) -> Self {
        Self::bound_to(GL_ARRAY_BUFFER, items)
    }

    fn bound_to<T: Pod>(binding: u32, items: &[T]) -> Self {
        let mut name = 0;
        // SAFETY: the driver writes one name, and copies exactly the slice's bytes.
        unsafe {
            glGenBuffers(1, &mut name);
            glBindBuffer(binding, name);
            glBufferData(binding, size_of_val(items) as _, items.as_ptr().cast(), GL_STATIC_DRAW);
        }
        Self { name, count: items.len(), stride: size_of::<T>() }
    }

    fn attach(&self, first_location: u32, divisor: u32) {
        // SAFETY: the pointers are offsets within one item of the bound buffer.
        unsafe {
            glBindBuffer(GL_ARRAY_BUFFER, self.name);
            for (location, offset) in (first_location..).zip((0..self.stride).step_by(16)) {
                glVertexAttribPointer(location, 4, GL_FLOAT, 0, self.stride as i32, offset as *const _);
                glVertexAttribDivisor(location, divisor);
                glEnableVertexAttribArray(location);
            }
        }
    }

    fn detach(&self, first_location: u32) {
        for location in (first_location..).take(self.stride.div_ceil(16)) {
            // SAFETY: takes no pointers.
            unsafe { glDisableVertexAttribArray(location) };
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the driver reads one name.
        unsafe { glDeleteBuffers(1, &self.name) }
    }
}

pub struct Mesh {
    vertex_array: u32,
    vertices: Vec<Buffer>,
    triangles: Buffer,
}

impl Mesh {
    pub fn new<T: Pod>(vertices: &[T], triangles: &[[u32; 3]]) -> Self {
        assert!(triangles.as_flattened().iter().all(|index| (*index as usize) < vertices.len()));
        let mut vertex_array = 0;
        // SAFETY: the driver writes one name.
        unsafe {
            glGenVertexArrays(1, &mut vertex_array);
            glBindVertexArray(vertex_array);
        }
        let vertices = Buffer::new(vertices);
        vertices.attach(0, 0);
        Self { vertex_array, vertices: vec![vertices], triangles: Buffer::bound_to(GL_ELEMENT_ARRAY_BUFFER, triangles) }
    }

    /// Gives each vertex more attributes, from `first_location` on.
    pub fn add_attributes<T: Pod>(&mut self, first_location: u32, values: &[T]) {
        assert_eq!(values.len(), self.vertices[0].count);
        // SAFETY: takes no pointers.
        unsafe { glBindVertexArray(self.vertex_array) };
        let buffer = Buffer::new(values);
        buffer.attach(first_location, 0);
        self.vertices.push(buffer);
    }

    /// A square from -1 to 1 in X and Y.
    pub fn square() -> Self {
        let corners = [[-1.0_f32, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| [x, y, 0.0, 1.0]);
        Self::new(&corners, &[[0, 1, 2], [0, 2, 3]])
    }

    pub fn draw(&self) {
        self.draw_times(1);
    }

    pub fn draw_instances(&self, instances: &Buffer) {
        // SAFETY: takes no pointers.
        unsafe { glBindVertexArray(self.vertex_array) };
        instances.attach(FIRST_INSTANCE_ATTRIBUTE, 1);
        self.draw_times(instances.count);
        // A later draw must not read a buffer that is shorter, or gone.
        instances.detach(FIRST_INSTANCE_ATTRIBUTE);
    }

    fn draw_times(&self, count: usize) {
        let indices = 3 * self.triangles.count as i32;
        // SAFETY: the vertex array holds that many indices, each of one of its vertices.
        unsafe {
            glBindVertexArray(self.vertex_array);
            glDrawElementsInstanced(GL_TRIANGLES, indices, GL_UNSIGNED_INT, std::ptr::null(), count as i32);
        }
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        // SAFETY: the driver reads one name.
        unsafe { glDeleteVertexArrays(1, &self.vertex_array) }
    }
}
