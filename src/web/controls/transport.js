// Playing, pausing and stepping.
import { byId, element } from "web/base/dom.js";
import { clamp, wholeNumber } from "web/base/util.js";
import { jumpToNextRecord } from "web/panel/records.js";
import { seek, state, update, watch } from "web/state/state.js";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 16];
/** After a longer wait for a frame, as in a hidden tab, play goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;
let pendingFrame = 0;

/**
 * @param {number} before The time of the last frame.
 * @param {number} owed The part of a step that was left over then.
 */
function play(before, owed) {
  pendingFrame = requestAnimationFrame((now) => {
    const { hz, steps } = state.run;
    const due = owed + clamp((now - before) / 1000, 0, LONGEST_FRAME_SECONDS) * hz * state.speed;
    const step = Math.min(state.step + Math.floor(due), steps);
    update({ step, playing: step < steps });
    play(now, due % 1);
  });
}

export function togglePlaying() {
  const rewind = state.step === state.run.steps && !state.live;
  update({ playing: !state.playing, step: rewind ? state.run.firstStep : state.step });
}

/** @param {number} notches */
export function shiftSpeed(notches) {
  update({ speed: SPEEDS[clamp(SPEEDS.indexOf(state.speed) + notches, 0, SPEEDS.length - 1)] });
}

function renderClock() {
  const { hz, steps } = state.run;
  const seconds = element("span", ` · ${(state.step / hz).toFixed(hz > 100 ? 3 : 2)} s`);
  byId("clock").replaceChildren(
    "step ",
    element("b", wholeNumber(state.step)),
    ` / ${wholeNumber(steps)}`,
    seconds,
  );
}

export function startTransport() {
  const speed = byId("speed", HTMLSelectElement);
  byId("play").onclick = togglePlaying;
  byId("back").onclick = () => seek(state.step - 1);
  byId("forward").onclick = () => seek(state.step + 1);
  byId("previous-event").onclick = () => jumpToNextRecord(-1);
  byId("next-event").onclick = () => jumpToNextRecord(1);
  speed.append(...SPEEDS.map((value) => new Option(`${value}×`, String(value))));
  speed.onchange = () => update({ speed: Number(speed.value) });
  watch(["speed"], () => (speed.value = String(state.speed)));
  watch(["step", "extent"], renderClock);
  watch(["playing", "live"], () => {
    byId("play").ariaLabel = state.playing ? "Pause" : "Play";
    cancelAnimationFrame(pendingFrame);
    if (state.playing && !state.live) play(performance.now(), 0);
  });
}
