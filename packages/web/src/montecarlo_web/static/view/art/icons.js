// The buttons' icons: strokes in a square of 24 units.

import { html, nothing } from "../lit.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`;

/** By the name that an action gives. @type {Record<string, string>} */
const ICONS = {
  calendar: "M4 6h16v15H4zM4 11h16M8 3v5M16 3v5",
  close: "M6 6l12 12M18 6L6 18",
  confirm: "M4 12.5l5.5 5.5L20 6.5",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  finish: "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
  help: `${ring(12, 12, 9.5)}M9.3 9.5a2.7 2.7 0 1 1 4 2.4q-1.3.7-1.3 1.8M12 17v.1`,
  hint: "M9 17c0-3-3.5-4-3.5-8a6.5 6.3 0 0 1 13 0c0 4-3.5 5-3.5 8zM10 21h4",
  jump: "M5 5l10 7-10 7zM19 5v14",
  menu: "M4 6h16M4 12h16M4 18h16",
  new: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M12 9v6M9 12h6",
  next: "M9 5l7 7-7 7",
  pause: "M8 5v14M16 5v14",
  play: "M7 4.5l12 7.5-12 7.5z",
  preview: `M2 12c5-9 15-9 20 0c-5 9-15 9-20 0${ring(12, 12, 2.6)}`,
  previous: "M15 5l-7 7 7 7",
  puzzle: "M4 7h4.5a2.7 2.7 0 1 1 4 0H17v4.5a2.7 2.7 0 1 1 0 4V20H4v-4.5a2.4 2.4 0 1 0 0-4z",
  redo: "M16 4l4.5 4.5L16 13M20 8.5H9.5a5.5 5.5 0 0 0 0 11H15",
  restart: "M4.5 14a8 8 0 1 0 1-6.5M4.5 3.5v5h5",
  review: `${ring(10.5, 10.5, 7)}M15.5 15.5L21 21`,
  saved: "M6 3h12v18l-6-5-6 5z",
  settings: `M3 7h3M12 7h9${ring(9, 7, 2.7)}M3 17h9M18 17h3${ring(15, 17, 2.7)}`,
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  statistics: "M5 20v-7M12 20V4M19 20V9",
  stop: "M6 6h12v12H6z",
  upload: "M12 16V4M7 9l5-5 5 5M4 20h16",
  undo: "M8 4L3.5 8.5 8 13M4 8.5h10.5a5.5 5.5 0 0 1 0 11H9",
};

/** @param {string} name */
export const icon = (name) =>
  name in ICONS
    ? html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`
    : nothing;
