// Playing, pausing and stepping.
import { byId, element } from "./dom.js";
import { jumpToNextRecord } from "./records.js";
import { seek, state, update, watch } from "./state.js";
import { clamp, wholeNumber } from "./util.js";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 16];
/** After a longer wait for a frame, as in a hidden tab, play goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;
let pendingFrame;

function play(before, owed) {
  pendingFrame = requestAnimationFrame((now) => {
    const { hz, steps } = state.run.data;
    const due = owed + clamp((now - before) / 1000, 0, LONGEST_FRAME_SECONDS) * hz * state.speed;
    const step = Math.min(state.step + Math.floor(due), steps);
    update({ step, playing: step < steps });
    play(now, due % 1);
  });
}

export function togglePlaying() {
  const atEnd = state.step === state.run.data.steps;
  update({ playing: !state.playing, step: atEnd ? 0 : state.step });
}

export function shiftSpeed(notches) {
  update({ speed: SPEEDS[clamp(SPEEDS.indexOf(state.speed) + notches, 0, SPEEDS.length - 1)] });
}

function renderClock() {
  const { hz, steps } = state.run.data;
  const seconds = (state.step / hz).toFixed(hz > 100 ? 3 : 2);
  const step = element("b", wholeNumber(state.step));
  byId("clock").replaceChildren(
    "step ",
    step,
    ` / ${wholeNumber(steps)}`,
    element("span", ` · ${seconds} s`),
  );
}

export function startTransport() {
  byId("play").onclick = togglePlaying;
  byId("back").onclick = () => seek(state.step - 1);
  byId("forward").onclick = () => seek(state.step + 1);
  byId("previous-event").onclick = () => jumpToNextRecord(-1);
  byId("next-event").onclick = () => jumpToNextRecord(1);
  byId("speed").append(...SPEEDS.map((speed) => new Option(`${speed}×`, speed)));
  byId("speed").onchange = (event) => update({ speed: Number(event.target.value) });
  watch(["speed"], () => (byId("speed").value = state.speed));
  watch(["step"], renderClock);
  watch(["playing"], () => {
    byId("play").ariaLabel = state.playing ? "Pause" : "Play";
    cancelAnimationFrame(pendingFrame);
    if (state.playing) play(performance.now(), 0);
  });
}
