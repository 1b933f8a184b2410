// Plays the player's sound. A page with no special headers cannot share memory with an audio thread, so it queues buffers.

import { call, floats } from "./player.js";

/** Sound is queued this many seconds ahead, which bridges a slow frame. */
const LEAD = 0.12;

/** @type {AudioContext | null} */
let context = null;
/** The sample at which the queue ends. */
let end = 0;

// A browser lets sound start only after a click or a key.
for (const gesture of ["keydown", "mousedown"]) {
  addEventListener(gesture, () => void (context ??= new AudioContext()).resume());
}

export function queueSound() {
  if (context?.state !== "running") return;
  const rate = context.sampleRate;
  const now = Math.ceil(context.currentTime * rate);
  end = Math.max(end, now);
  const count = now + Math.round(LEAD * rate) - end;
  if (count <= 0) return;
  const samples = floats(call("fill_sound", count, rate), 2 * count);
  const buffer = context.createBuffer(2, count, rate);
  for (const channel of [0, 1]) {
    buffer.copyToChannel(
      samples.filter((_, index) => index % 2 === channel),
      channel,
    );
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(end / rate);
  end += count;
}
