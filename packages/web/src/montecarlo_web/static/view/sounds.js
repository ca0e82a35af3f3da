// Quiet sounds and vibration. The sounds are made here, so that there is nothing to download.

import { picksOf } from "./board/spots.js";

/** @import { Look, Screen } from "./screen.js" */

/**
 * `notes` are semitones from the C above middle C, played `gap` seconds apart, and each rings for
 * `length` seconds. `buzz` is in milliseconds: on, off, on and so on.
 */
const CUES = {
  pick: { notes: [7], gap: 0, length: 0.05, buzz: [8] },
  turn: { notes: [-5, 0], gap: 0.035, length: 0.05, buzz: [8] },
  remove: { notes: [7, 12], gap: 0.07, length: 0.3, buzz: [18] },
  undo: { notes: [4, 0], gap: 0.06, length: 0.12, buzz: [8] },
  refuse: { notes: [-12, -13], gap: 0.09, length: 0.12, buzz: [25, 50, 25] },
  win: { notes: [0, 4, 7, 12, 16, 19, 24], gap: 0.09, length: 0.8, buzz: [30, 60, 30, 60, 90] },
  loss: { notes: [-1, -5, -8], gap: 0.2, length: 0.6, buzz: [70] },
};
const C_HERTZ = 523.25;
const VOLUME = 0.06;

/** @type {AudioContext | undefined} */
let audio;
/** A pause or a preview hides the last move for a while, which does not make it a new one. */
let lastMotion = 0;

/** Lets the player hear and feel what has changed. @param {Screen} before @param {Screen} after */
export function playCue(before, after) {
  const name = cueOf(before, after);
  lastMotion = after.table.motion?.number ?? lastMotion;
  if (!name) return;
  if (after.look.vibration) navigator.vibrate?.(CUES[name].buzz);
  if (after.look.sound) sound(CUES[name]);
}

/** Safari starts sound only during a tap or a key, and not when the game answers. @param {Look} look */
export function wakeSound(look) {
  if (look.sound) (audio ??= new AudioContext()).resume();
}

/** @param {Screen} before @param {Screen} after @returns {keyof typeof CUES | undefined} */
function cueOf({ table: old, look: oldLook }, { table, look }) {
  // Switching either on gives a sample.
  if (look.sound > oldLook.sound || look.vibration > oldLook.vibration) return "remove";
  if (table.kind !== old.kind || table.link !== old.link) return;
  if (table.is_over && !old.is_over) return table.banner?.tone === "bad" ? "loss" : "win";
  const { motion } = table;
  if (motion && motion.number !== lastMotion) {
    return motion.backwards ? "undo" : motion.leaving.length ? "remove" : "turn";
  }
  if (!table.takes_picks) return;
  const isNewPick = picksOf(table.cards) !== picksOf(old.cards);
  if (table.note.tone === "bad" && (isNewPick || table.note.text !== old.note.text))
    return "refuse";
  if (isNewPick && picksOf(table.cards)) return "pick";
}

/** @param {typeof CUES.pick} cue */
function sound({ notes, gap, length }) {
  const context = (audio ??= new AudioContext());
  notes.forEach((note, number) => {
    const start = context.currentTime + number * gap;
    const frequency = C_HERTZ * 2 ** (note / 12);
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setTargetAtTime(VOLUME, start, 0.002).setTargetAtTime(0, start + 0.01, length / 5);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length + 0.05);
  });
}
