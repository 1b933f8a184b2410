// The running WebAssembly module: its functions, and the texts and numbers in its memory.

export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/** @type {WebAssembly.Exports | null} */
let exports = null;

/** @param {WebAssembly.Exports | null} running the module's exports, or null to stop calling it */
export function setPlayer(running) {
  exports = running;
}

export function isRunning() {
  return exports !== null;
}

/** Calls one of the module's functions, if it is running. @param {string} name @param {...(number | boolean)} values */
export function call(name, ...values) {
  return exports ? /** @type {(...values: (number | boolean)[]) => number} */ (exports[name])(...values) : 0;
}

/** The memory moves as it grows, so a view of it must not be kept. */
export function memory() {
  if (exports === null) throw new Error("the player has stopped");
  return /** @type {WebAssembly.Memory} */ (exports.memory).buffer;
}

/** @param {number} at @param {number} [count] */
export const bytes = (at, count) => new Uint8Array(memory(), at >>> 0, count);
/** @param {number} at @param {number} [count] */
export const integers = (at, count) => new Int32Array(memory(), at >>> 0, count);
/** @param {number} at @param {number} [count] */
export const floats = (at, count) => new Float32Array(memory(), at >>> 0, count);

/** @param {number} at @param {number} length in bytes. Without one, the text ends at a zero. */
export function readText(at, length = bytes(at).indexOf(0)) {
  return new TextDecoder().decode(bytes(at, length));
}

/** Copies `text` to new memory, with a zero after it. @param {string} text @returns {[number, number]} */
export function giveText(text) {
  const encoded = new TextEncoder().encode(text);
  const at = call("allocate_vec_u8", encoded.length + 1);
  bytes(at).set(encoded);
  return [at, encoded.length];
}
