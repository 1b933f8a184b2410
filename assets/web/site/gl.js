// The OpenGL calls that the player makes, on WebGL 2. OpenGL names its objects by numbers, and WebGL does not.

import { bytes, floats, giveText, integers, readText } from "./player.js";

/** @typedef {Record<string, (...values: number[]) => unknown>} Calls */

/** The calls that take only numbers, as WebGL's do. */
const PLAIN = `ActiveTexture BlendEquation BlendEquationSeparate BlendFunc BlendFuncSeparate BlitFramebuffer
  CheckFramebufferStatus Clear ClearColor ClearStencil ColorMask CopyTexImage2D CullFace DepthFunc DepthMask DisableVertexAttribArray
  DrawArrays DrawElements DrawElementsInstanced EnableVertexAttribArray Finish Flush FrontFace GenerateMipmap PixelStorei
  PolygonOffset ReadBuffer RenderbufferStorageMultisample Scissor StencilFuncSeparate StencilMaskSeparate StencilOpSeparate
  TexParameteri VertexAttribDivisor VertexAttribIPointer VertexAttribPointer Viewport`;
/** The calls that differ only in the one argument, at this place, that names an object. */
const WITH_OBJECT = {
  BindBuffer: 1,
  BindFramebuffer: 1,
  BindRenderbuffer: 1,
  BindTexture: 1,
  BindVertexArray: 0,
  CompileShader: 0,
  DeleteProgram: 0,
  DeleteShader: 0,
  FramebufferRenderbuffer: 3,
  FramebufferTexture2D: 3,
  LinkProgram: 0,
  UseProgram: 0,
  Uniform1f: 0,
  Uniform2f: 0,
  Uniform3f: 0,
  Uniform4f: 0,
  Uniform1i: 0,
};
const DEPTH_CLAMP = 0x864f;
const INFO_LOG_LENGTH = 0x8b84;

/** @param {WebGL2RenderingContext} gl @returns {Calls} */
export function glCalls(gl) {
  const canClampDepth = gl.getExtension("EXT_depth_clamp") !== null;
  const unmasked = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  /** @type {Map<number, object>} */
  const objects = new Map();
  /** @type {WeakMap<object, number>} */
  const names = new WeakMap();
  let lastName = 0;

  const object = (/** @type {number} */ name) => /** @type {object} */ (objects.get(name) ?? null);
  const add = (/** @type {object | null} */ made) => {
    if (made === null) return -1;
    objects.set(++lastName, made);
    names.set(made, lastName);
    return lastName;
  };
  const method = (/** @type {string} */ name) =>
    /** @type {(...values: unknown[]) => object} */ (Reflect.get(gl, name[0].toLowerCase() + name.slice(1)).bind(gl));
  const pixels = (/** @type {number} */ type, /** @type {number} */ at) => (type === gl.FLOAT ? floats(at) : bytes(at));

  /** @type {Calls} */
  const calls = {
    glEnable: (what) => (what !== DEPTH_CLAMP || canClampDepth) && gl.enable(what),
    glDisable: (what) => (what !== DEPTH_CLAMP || canClampDepth) && gl.disable(what),
    glClearDepthf: (depth) => gl.clearDepth(depth),
    glCreateProgram: () => add(gl.createProgram()),
    glCreateShader: (kind) => add(gl.createShader(kind)),
    glAttachShader: (program, shader) => gl.attachShader(object(program), object(shader)),
    glDetachShader: (program, shader) => gl.detachShader(object(program), object(shader)),
    glShaderSource: (shader, _count, texts, lengths) =>
      gl.shaderSource(object(shader), readText(integers(texts)[0], lengths ? integers(lengths)[0] : undefined)),
    glGetAttribLocation: (program, name) => gl.getAttribLocation(object(program), readText(name)),
    glGetUniformLocation: (program, name) => add(gl.getUniformLocation(object(program), readText(name))),
    glGetString: (what) => giveText(gl.getParameter(what === gl.RENDERER ? (unmasked ?? what) : what))[0],
    glGetIntegerv: (what, to) => {
      const value = gl.getParameter(what);
      integers(to)[0] = names.get(value) ?? Number(value);
    },
    glBufferData: (target, size, at, usage) =>
      at ? gl.bufferData(target, bytes(at, size), usage) : gl.bufferData(target, size, usage),
    glBufferSubData: (target, offset, size, at) => gl.bufferSubData(target, offset, bytes(at, size)),
    glDrawBuffers: (count, at) => gl.drawBuffers([...integers(at, count)]),
    glTexImage2D: (target, level, stored, width, height, border, format, type, at) =>
      gl.texImage2D(target, level, stored, width, height, border, format, type, at ? pixels(type, at) : null),
    glTexSubImage2D: (target, level, x, y, width, height, format, type, at) =>
      gl.texSubImage2D(target, level, x, y, width, height, format, type, pixels(type, at)),
    glReadPixels: (x, y, width, height, format, type, to) =>
      gl.readPixels(x, y, width, height, format, type, pixels(type, to)),
  };
  for (const name of PLAIN.split(/\s+/)) calls[`gl${name}`] = method(name);
  for (const [name, place] of Object.entries(WITH_OBJECT)) {
    const bound = method(name);
    calls[`gl${name}`] = (...values) =>
      bound(...values.map((value, index) => (index === place ? object(value) : value)));
  }
  for (const kind of ["Buffer", "Framebuffer", "Renderbuffer", "Texture", "VertexArray"]) {
    calls[`glGen${kind}s`] = (count, to) =>
      integers(to).set(Array.from({ length: count }, () => add(method(`Create${kind}`)())));
    calls[`glDelete${kind}s`] = (count, at) => {
      for (const name of integers(at, count)) {
        method(`Delete${kind}`)(object(name));
        objects.delete(name);
      }
    };
  }
  for (const kind of ["Program", "Shader"]) {
    const log = (/** @type {number} */ name) =>
      new TextEncoder().encode(`${method(`Get${kind}InfoLog`)(object(name))}`);
    calls[`glGet${kind}iv`] = (name, what, to) => {
      integers(to)[0] =
        what === INFO_LOG_LENGTH ? log(name).length + 1 : Number(method(`Get${kind}Parameter`)(object(name), what));
    };
    calls[`glGet${kind}InfoLog`] = (name, room, length, to) => {
      const text = log(name).subarray(0, room - 1);
      bytes(to).set([...text, 0]);
      if (length) integers(length)[0] = text.length;
    };
  }
  for (const size of [1, 2, 3, 4]) {
    const [ofFloats, ofIntegers] = [method(`Uniform${size}fv`), method(`Uniform${size}iv`)];
    calls[`glUniform${size}fv`] = (place, count, at) => count && ofFloats(object(place), floats(at, size * count));
    calls[`glUniform${size}iv`] = (place, count, at) => count && ofIntegers(object(place), integers(at, size * count));
  }
  for (const size of [3, 4]) {
    const bound = method(`UniformMatrix${size}fv`);
    calls[`glUniformMatrix${size}fv`] = (place, count, isTransposed, at) =>
      count && bound(object(place), isTransposed, floats(at, size * size * count));
  }
  return calls;
}
