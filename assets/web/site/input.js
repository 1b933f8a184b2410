// Passes the keyboard and the mouse to the player, and holds the pointer while a round is played.

import { call, canvas } from "./player.js";

/** The keys' places, in runs from the number that miniquad gives the first. */
const KEY_RUNS = {
  32: "Space",
  39: "Quote",
  44: "Comma Minus Period Slash",
  59: "Semicolon",
  61: "Equal",
  91: "BracketLeft Backslash BracketRight",
  256: "Escape Enter Tab Backspace Insert Delete ArrowRight ArrowLeft ArrowDown ArrowUp PageUp PageDown Home End",
  280: "CapsLock",
  335: "NumpadEnter",
  340: "ShiftLeft ControlLeft AltLeft MetaLeft ShiftRight ControlRight AltRight MetaRight",
};
const ESCAPE = 256;
/** miniquad's number for each of the page's buttons: left, middle and right. */
const BUTTONS = [0, 2, 1];
/** Some browsers also pass on the Escape that frees the pointer, within this many milliseconds. */
const ESCAPE_ECHO = 300;

/** An unseen field has the keyboard, since accents and input methods need one. */
export const field = /** @type {HTMLInputElement} */ (document.querySelector("input"));

let wantsGrab = false;
/** A request for the pointer is pending. A second one can cancel it, which would pause the round. */
let isLocking = false;
let isPausing = false;
let pausedAt = -Infinity;

/** @param {string} code */
function keyNumber(code) {
  if (/^(Key|Digit).$/.test(code)) return code.charCodeAt(code.length - 1);
  if (/^Numpad\d$/.test(code)) return 320 + Number(code.at(-1));
  for (const [first, run] of Object.entries(KEY_RUNS)) {
    const index = run.split(" ").indexOf(code);
    if (index >= 0) return Number(first) + index;
  }
  return 0;
}

/** @param {KeyboardEvent} event */
function modifiers(event) {
  return Number(event.shiftKey) + 2 * Number(event.ctrlKey) + 4 * Number(event.altKey) + 8 * Number(event.metaKey);
}

async function lockPointer() {
  if (!wantsGrab || isPausing || isLocking || document.pointerLockElement) return;
  isLocking = true;
  try {
    await canvas.requestPointerLock();
  } catch {
    // A browser may refuse, as it does just after Escape. The next key, click or move then asks again.
  }
  isLocking = false;
}

/** The player says this in every frame. @param {boolean} isWanted */
export function setGrab(isWanted) {
  if (isWanted === wantsGrab) return;
  wantsGrab = isWanted;
  // An input method would take the keys that play.
  field.readOnly = isWanted;
  isPausing = false;
  if (isWanted) lockPointer();
  else document.exitPointerLock();
}

/** Pauses the round in play, as Escape does. */
function pause() {
  if (!wantsGrab || isPausing) return;
  isPausing = true;
  pausedAt = performance.now();
  call("key_down", ESCAPE, 0, false);
  call("key_up", ESCAPE, 0);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const key = keyNumber(event.code);
  if (event.isComposing) return;
  if (key !== 0 && (wantsGrab || key >= ESCAPE)) event.preventDefault();
  if (key === ESCAPE && wantsGrab) return pause();
  if (key === ESCAPE && performance.now() - pausedAt < ESCAPE_ECHO) return;
  lockPointer();
  if (key !== 0) call("key_down", key, modifiers(event), event.repeat);
}

function passText() {
  // The player takes no text while Ctrl or Cmd is down, as it is in a paste.
  for (const key of ["ControlLeft", "ControlRight", "MetaLeft", "MetaRight"]) call("key_up", keyNumber(key), 0);
  for (const letter of field.value) call("key_press", letter.codePointAt(0) ?? 0);
  field.value = "";
}

function loseFocus() {
  pause();
  call("focus", false);
}

/** @param {number} density the canvas's pixels for each of the page's */
export function listen(density) {
  const place = (/** @type {MouseEvent} */ event) => [event.clientX * density, event.clientY * density];
  field.onkeydown = pressKey;
  field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || passText());
  field.addEventListener("compositionend", passText);
  field.onkeyup = (event) => keyNumber(event.code) && call("key_up", keyNumber(event.code), modifiers(event));
  canvas.onmousedown = (event) => {
    event.preventDefault();
    field.focus();
    lockPointer();
    call("mouse_down", ...place(event), BUTTONS[event.button] ?? -1);
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    call("mouse_wheel", -event.deltaX, -event.deltaY);
  };
  field.onblur = loseFocus;
  field.onfocus = () => call("focus", true);
  addEventListener("mouseup", (event) => call("mouse_up", ...place(event), BUTTONS[event.button] ?? -1));
  addEventListener("mousemove", (event) => {
    lockPointer();
    if (wantsGrab) call("raw_mouse_move", event.movementX, event.movementY);
    else call("mouse_move", ...place(event));
  });
  // Ctrl+W closes the tab, and a tester can press both keys to swim.
  addEventListener("beforeunload", (event) => wantsGrab && event.preventDefault());
  document.addEventListener("visibilitychange", () => document.hidden && pause());
  document.addEventListener("pointerlockchange", () => {
    if (!document.pointerLockElement) pause();
    // The lock can arrive after the round has ended.
    else if (!wantsGrab) document.exitPointerLock();
  });
}
