// What the player asks of the page by name. The other half is `platform::browser::page`.

import { showNotice } from "./notice.js";
import { bytes, readText, setPlayer } from "./player.js";

const STORED = "swimlab ";

/** The name and the text of the latest result, which can be downloaded even if storage is full. @type {string[] | null} */
let latest = null;

/** @param {string[]} file its name and its text */
function download([name, text]) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Stops the player for good, and says why. @param {string} cause */
export function stop(cause) {
  setPlayer(null);
  document.exitPointerLock();
  const result = latest;
  const buttons = { Reload: () => location.reload() };
  if (result === null) return showNotice(cause, buttons);
  const advice = "Your finished rounds are not lost. Download them to be safe, and then reload to carry on.";
  showNotice(`${cause}\n${advice}`, { "Download my answers so far": () => download(result), ...buttons });
}

/** @param {string[]} file its name and its text */
function save(file) {
  latest = file;
  try {
    localStorage.setItem(STORED + file[0], `${Date.now()} ${file[1]}`);
  } catch {
    throw new Error("this browser's storage is full or turned off");
  }
}

/** The stored results whose names start with `prefix`, newest first. @param {string} prefix */
function results(prefix) {
  const stored = Object.entries(localStorage).filter(([key]) => key.startsWith(STORED + prefix));
  return stored
    .map(([, value]) => `${value}`)
    .sort()
    .reverse()
    .map((value) => value.slice(value.indexOf(" ") + 1));
}

/** @param {Uint8Array} pack @returns {import("./gl.js").Calls} */
export function serviceCalls(pack) {
  /** An answer that is not bytes is sent as JSON. @type {Record<string, (text: string) => unknown>} */
  const services = {
    pack: () => pack,
    seed: () => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER),
    option: (name) => Number(new URLSearchParams(location.search).get(name) ?? NaN),
    log: (text) => console.log(text),
    // The player is still inside its call, so it is stopped just after.
    refuse: (cause) => queueMicrotask(() => stop(`This playtest cannot be played: ${cause}.`)),
    results,
    save: (file) => save(JSON.parse(file)),
    download: (file) => download(JSON.parse(file)),
    gamepads: () =>
      navigator
        .getGamepads()
        .flatMap((pad) => (pad ? [{ axes: pad.axes, buttons: pad.buttons.map((it) => it.pressed) }] : [])),
  };
  /** @type {Uint8Array} */
  let answer = new Uint8Array();
  return {
    page_call: (name, nameLength, text, textLength) => {
      try {
        const value = services[readText(name, nameLength)](readText(text, textLength));
        answer = value instanceof Uint8Array ? value : new TextEncoder().encode(JSON.stringify(value ?? null));
        return answer.length;
      } catch (error) {
        answer = new TextEncoder().encode(error instanceof Error ? error.message : `${error}`);
        return -1 - answer.length;
      }
    },
    page_answer: (to) => bytes(to).set(answer),
  };
}
