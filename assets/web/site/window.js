// What miniquad asks of a window: its size, its frames, the clipboard and the cursor.

import { field, listen, setGrab } from "./input.js";
import { hideNotice, showNotice } from "./notice.js";
import { call, canvas, isRunning, readText } from "./player.js";
import { queueSound } from "./sound.js";

/** miniquad reads the density once, so the canvas keeps it on whatever screen the page moves to. */
const density = devicePixelRatio;

/** Returns whether the size has changed. */
function fitCanvas() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(1, Math.round(side * density)),
  );
  if (width === canvas.width && height === canvas.height) return false;
  Object.assign(canvas, { width, height });
  return true;
}

function runFrame() {
  if (!isRunning()) return;
  if (fitCanvas()) call("resize", canvas.width, canvas.height);
  call("frame");
  queueSound();
  requestAnimationFrame(runFrame);
}

/** A page inside another, as on itch.io, may be refused the clipboard. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const close = () => {
      hideNotice();
      field.focus();
    };
    showNotice("This browser does not let the page copy. Please copy this text yourself.", { Done: close }, text);
  }
}

/** @type {import("./gl.js").Calls} */
export const windowCalls = {
  // The page has made the context already, to know that there is one.
  init_webgl: () => {},
  setup_canvas_size: fitCanvas,
  canvas_width: () => canvas.width,
  canvas_height: () => canvas.height,
  dpi_scale: () => density,
  now: () => (performance.timeOrigin + performance.now()) / 1000,
  run_animation_loop: () => {
    listen(density);
    requestAnimationFrame(() => {
      runFrame();
      if (isRunning()) hideNotice();
      field.focus();
    });
  },
  console_log: (at) => console.log(readText(at)),
  console_warn: (at) => console.warn(readText(at)),
  console_error: (at) => console.error(readText(at)),
  sapp_set_clipboard: (at, length) => void copy(readText(at, length)),
  sapp_set_cursor: (at, length) => (canvas.style.cursor = readText(at, length)),
  sapp_set_cursor_grab: (isWanted) => setGrab(isWanted !== 0),
};
