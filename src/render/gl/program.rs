//! Shader programs. One file holds both stages, and flags choose among its variants.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::CString;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use macroquad::miniquad::gl::*;

use super::Texture;
use super::source::source;

/// The shaders keep to what desktop OpenGL and WebGL 2 have in common.
const VERSION: &str = if cfg!(target_arch = "wasm32") {
    "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\nprecision highp sampler2DShadow;"
} else {
    "#version 330"
};

pub trait Uniform {
    fn upload(self, location: i32);
}

macro_rules! uniforms {
    ($($type:ty => |$value:ident, $location:ident| $call:expr;)+) => {$(
        impl Uniform for $type {
            fn upload(self, $location: i32) {
                let $value = self;
                // SAFETY: the driver reads only as many numbers as the value holds.
                unsafe { $call }
            }
        }
    )+};
}

uniforms! {
    usize => |value, at| glUniform1i(at, value as i32);
    f32 => |value, at| glUniform1f(at, value);
    f64 => |value, at| glUniform1f(at, value as f32);
    Vec2 => |value, at| glUniform2f(at, value.x, value.y);
    Vec3 => |value, at| glUniform3f(at, value.x, value.y, value.z);
    Vec4 => |value, at| glUniform4f(at, value.x, value.y, value.z, value.w);
    Mat3 => |value, at| glUniformMatrix3fv(at, 1, 0, value.to_cols_array().as_ptr());
    Mat4 => |value, at| glUniformMatrix4fv(at, 1, 0, value.to_cols_array().as_ptr());
    &[Vec4] => |value, at| glUniform4fv(at, value.len() as i32, value.as_ptr().cast());
    &[Mat4] => |value, at| glUniformMatrix4fv(at, value.len() as i32, 0, value.as_ptr().cast());
}

/// Fails with the driver's log if the program `name` has not linked, or the shader `name` has not compiled.
fn check(name: u32, status: u32) -> Result<()> {
    let mut passed = 0;
    let mut length = 0;
    let mut log = [0_u8; 1024];
    // SAFETY: the driver writes single integers, and no more of the log than there is room for.
    unsafe {
        if status == GL_LINK_STATUS {
            glGetProgramiv(name, status, &mut passed);
            glGetProgramInfoLog(name, log.len() as i32, &mut length, log.as_mut_ptr().cast());
        } else {
            glGetShaderiv(name, status, &mut passed);
            glGetShaderInfoLog(name, log.len() as i32, &mut length, log.as_mut_ptr().cast());
        }
    }
    ensure!(passed != 0, "{}", String::from_utf8_lossy(&log[..length as usize]).trim());
    Ok(())
}

pub struct Program {
    name: u32,
    locations: RefCell<HashMap<&'static str, i32>>,
    /// The sampler on each texture unit, from unit 1 up.
    samplers: RefCell<Vec<&'static str>>,
}

impl Program {
    fn new(file: &str, definitions: &str) -> Result<Self> {
        // SAFETY: takes no pointers.
        let name = unsafe { glCreateProgram() };
        let program = Self { name, locations: RefCell::default(), samplers: RefCell::default() };
        let source = source(file);
        for (kind, pass, varying) in [(GL_VERTEX_SHADER, "VERTEX", "out"), (GL_FRAGMENT_SHADER, "FRAGMENT", "in")] {
            let text = format!("{VERSION}\n#define {pass}\n#define VARYING {varying}\n{definitions}{source}");
            program.attach(kind, &text)?;
        }
        // SAFETY: takes no pointers.
        unsafe { glLinkProgram(name) };
        check(name, GL_LINK_STATUS)?;
        Ok(program)
    }

    fn attach(&self, kind: u32, text: &str) -> Result<()> {
        // SAFETY: the driver copies one string of the given length. The program keeps the shader alive.
        let shader = unsafe {
            let shader = glCreateShader(kind);
            glShaderSource(shader, 1, &text.as_ptr().cast(), &(text.len() as i32));
            glCompileShader(shader);
            glAttachShader(self.name, shader);
            glDeleteShader(shader);
            shader
        };
        check(shader, GL_COMPILE_STATUS)
    }

    fn location(&self, name: &'static str) -> Option<i32> {
        let find = || {
            let name = CString::new(name).expect("a uniform's name has no zero in it");
            // SAFETY: the name ends in a zero, and outlives the call.
            unsafe { glGetUniformLocation(self.name, name.as_ptr()) }
        };
        Some(*self.locations.borrow_mut().entry(name).or_insert_with(find)).filter(|location| *location >= 0)
    }

    /// Sets a uniform. It does nothing if this variant has no such uniform.
    pub fn set(&self, name: &'static str, value: impl Uniform) -> &Self {
        if let Some(location) = self.location(name) {
            value.upload(location);
        }
        self
    }

    pub fn texture(&self, name: &'static str, texture: &Texture) -> &Self {
        let Some(location) = self.location(name) else { return self };
        let mut samplers = self.samplers.borrow_mut();
        if !samplers.contains(&name) {
            samplers.push(name);
        }
        let unit = 1 + samplers.iter().take_while(|sampler| **sampler != name).count();
        unit.upload(location);
        // SAFETY: takes no pointers. Unit 0 is left active, for creating and updating textures.
        unsafe {
            glActiveTexture(GL_TEXTURE0 + unit as u32);
            texture.bind();
            glActiveTexture(GL_TEXTURE0);
        }
        self
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: takes no pointers.
        unsafe { glDeleteProgram(self.name) }
    }
}

type Variant = (&'static str, Vec<&'static str>);

/// A cache of programs, which compiles each variant when it is first used.
pub struct Programs {
    /// Lines that start every shader.
    definitions: String,
    compiled: RefCell<HashMap<Variant, Rc<Program>>>,
}

impl Programs {
    pub fn new(definitions: String) -> Self {
        Self { definitions, compiled: RefCell::default() }
    }

    /// Draws with `file` from now on, with each of `flags` defined. Empty flags are skipped.
    pub fn bind(&self, file: &'static str, flags: &[&'static str]) -> Result<Rc<Program>> {
        let variant: Variant = (file, flags.iter().copied().filter(|flag| !flag.is_empty()).collect());
        let mut compiled = self.compiled.borrow_mut();
        if !compiled.contains_key(&variant) {
            let definitions =
                variant.1.iter().fold(self.definitions.clone(), |all, flag| all + "#define " + flag + "\n");
            let program = Program::new(file, &definitions).with_context(|| format!("the driver refused {file}"))?;
            compiled.insert(variant.clone(), Rc::new(program));
        }
        let program = compiled[&variant].clone();
        // SAFETY: takes no pointers.
        unsafe { glUseProgram(program.name) };
        Ok(program)
    }
}
