// The plain page that covers the canvas while the player loads, or when it cannot go on.

const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const message = /** @type {HTMLElement} */ (document.querySelector("p"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const box = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea"));
const row = /** @type {HTMLElement} */ (document.querySelector("nav"));

/** @param {number} loaded @param {number} total in bytes, or 0 if the host does not say */
export function showProgress(loaded, total) {
  message.textContent = `Loading the playtest: ${(loaded / 1e6).toFixed(1)} MB`;
  if (total >= loaded && total > 0) bar.value = loaded / total;
  else bar.removeAttribute("value");
}

/** @param {string} text @param {Record<string, () => void>} buttons @param {string} toCopy */
export function showNotice(text, buttons, toCopy = "") {
  message.textContent = text;
  bar.hidden = true;
  box.hidden = toCopy === "";
  box.value = toCopy;
  row.replaceChildren();
  for (const [label, onclick] of Object.entries(buttons)) {
    row.append(Object.assign(document.createElement("button"), { textContent: label, onclick }));
  }
  cover.hidden = false;
  box.select();
}

export function hideNotice() {
  cover.hidden = true;
}
