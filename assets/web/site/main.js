// Loads the player and its pack, and starts it.

import { glCalls } from "./gl.js";
import { showProgress } from "./notice.js";
import { bytes, call, canvas, isRunning, setPlayer } from "./player.js";
import { serviceCalls, stop } from "./services.js";
import { windowCalls } from "./window.js";

/** `exchange::playtest::site` has the same limit for a pack. */
const MAX_FILE_BYTES = 256 * 2 ** 20;

let loaded = 0;
let total = 0;
let hasFailed = false;

/** @param {string} name */
async function load(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${name} could not be loaded (error ${response.status})`);
  const announced = Number(response.headers.get("Content-Length"));
  total += announced;
  const reader = response.body.getReader();
  const chunks = [];
  let size = 0;
  while (Math.max(size, announced) <= MAX_FILE_BYTES) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
    loaded += value.length;
    if (!hasFailed) showProgress(loaded, total);
  }
  await reader.cancel();
  throw new Error(`${name} is larger than 256 MiB`);
}

/** @param {number} at @param {number} count */
function fillAtRandom(at, count) {
  crypto.getRandomValues(bytes(at, count));
}

async function start() {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, powerPreference: "high-performance" });
  if (!gl?.getExtension("EXT_color_buffer_float")) {
    throw new Error(
      "it needs WebGL 2, which this browser lacks or has turned off. Try a recent Firefox, Chrome, Edge or Safari",
    );
  }
  canvas.addEventListener("webglcontextlost", () =>
    stop("The browser has taken the graphics card away from this page."),
  );
  const [player, pack] = await Promise.all([load("swimlab.wasm"), load("playtest.swimlab")]);
  const module = await WebAssembly.compile(player);
  const calls = { ...glCalls(gl), ...windowCalls, ...serviceCalls(pack) };
  // The libraries link to more than a tester's window ever calls, such as file loading.
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const missing = () => {
      throw new Error(`the page has no ${name}`);
    };
    // egui seeds its hash maps through this, whose name ends in a checksum of its crate's version.
    const isRandom = name.startsWith("__wbg_getRandomValues");
    (imports[from] ??= {})[name] = isRandom ? fillAtRandom : (calls[name] ?? missing);
  }
  setPlayer((await WebAssembly.instantiate(module, imports)).exports);
  call("main");
}

addEventListener("error", (event) => isRunning() && stop(`The playtest has stopped with an error: ${event.message}.`));
start().catch((error) => {
  hasFailed = true;
  stop(`This playtest cannot be played: ${error.message}.`);
});
