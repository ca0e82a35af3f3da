// The buttons' icons: strokes in a square of 24 units.

import { html, nothing } from "../lit.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`;

const CARD = "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2";
const NEW = `${CARD}M12 9v6M9 12h6`;
const PLAY = "M7 4.5l12 7.5-12 7.5z";
const CROSS = "M6 6l12 12M18 6L6 18";
const AGAIN = "M4.5 14a8 8 0 1 0 1-6.5M4.5 3.5v5h5";
const SKIP = "M5 5l10 7-10 7zM19 5v14";
const EYE = `M2 12c5-9 15-9 20 0c-5 9-15 9-20 0${ring(12, 12, 2.6)}`;
const PUZZLE = "M4 7h4.5a2.7 2.7 0 1 1 4 0H17v4.5a2.7 2.7 0 1 1 0 4V20H4v-4.5a2.4 2.4 0 1 0 0-4z";

/** By the id of the action. @type {Record<string, string>} */
const ICONS = {
  undo: "M8 4L3.5 8.5 8 13M4 8.5h10.5a5.5 5.5 0 0 1 0 11H9",
  redo: "M16 4l4.5 4.5L16 13M20 8.5H9.5a5.5 5.5 0 0 0 0 11H15",
  hint: "M9 17c0-3-3.5-4-3.5-8a6.5 6.3 0 0 1 13 0c0 4-3.5 5-3.5 8zM10 21h4",
  help: `${ring(12, 12, 9.5)}M9.3 9.5a2.7 2.7 0 1 1 4 2.4q-1.3.7-1.3 1.8M12 17v.1`,
  menu: "M4 6h16M4 12h16M4 18h16",
  new: NEW,
  another: NEW,
  leave: `${CARD}M12 8l3 4-3 4-3-4z`,
  preview: EYE,
  futures: EYE,
  watch: PLAY,
  resume: PLAY,
  run: PLAY,
  pause: "M8 5v14M16 5v14",
  stop: "M6 6h12v12H6z",
  confirm: "M4 12.5l5.5 5.5L20 6.5",
  cancel: CROSS,
  close: CROSS,
  restart: AGAIN,
  retry: AGAIN,
  "go-back": "M11 6l-8 6 8 6zM21 6l-8 6 8 6z",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  skip: SKIP,
  jump: SKIP,
  finish: "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
  review: `${ring(10.5, 10.5, 7)}M15.5 15.5L21 21`,
  statistics: "M5 20v-7M12 20V4M19 20V9",
  puzzles: PUZZLE,
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
};

/** @param {string} id */
export const icon = (id) =>
  Object.hasOwn(ICONS, id)
    ? html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[id]} /></svg>`
    : nothing;
