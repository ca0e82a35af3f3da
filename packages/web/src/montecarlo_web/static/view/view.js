// All that the player sees and touches. It draws a Screen, and knows no rule of any game.

import { Board } from "./board/board.js";
import { find, part } from "./dom.js";
import { keepingFocus } from "./input/focus.js";
import { listenForKeys } from "./input/keyboard.js";
import { render } from "./lit.js";
import { showNotice } from "./notice.js";
import { Dialog } from "./pages/dialog.js";
import { prose } from "./pages/rows.js";
import { playCue, wakeSound } from "./sounds.js";
import { showSurroundings } from "./table.js";

/** @import { Look, Screen, Send, View } from "./screen.js" */

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Send} send @returns {View} */
export function mount(send) {
  /** @type {Screen | undefined} */
  let shown;
  const board = new Board(send);
  const dialog = new Dialog(send);
  const about = document.createElement("div");
  listenForKeys(send, () => shown, dialog);
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => shown && wakeSound(shown.look));
  }

  return {
    show(screen) {
      if (shown) playCue(shown, screen);
      shown = screen;
      part("splash").hidden = true;
      part("table").hidden = false;
      const mayMove = applyLook(screen.look);
      keepingFocus(screen, () => {
        showSurroundings(screen.table, send);
        board.show(screen.table, mayMove);
        dialog.show(screen.page);
      });
    },

    showAbout(rows) {
      render(
        rows.map((row) => prose(row)),
        about,
      );
      part("about").replaceChildren(about);
      part("about").hidden = false;
    },

    showNotice,
  };
}

/** @param {Look} look @returns {boolean} Whether things may move. */
function applyLook(look) {
  const root = document.documentElement;
  const mayMove = look.motion && !prefersStillness.matches;
  root.classList.toggle("four-colour", look.four_colour);
  root.classList.toggle("still", !mayMove);
  if (root.dataset.theme !== look.theme) {
    root.dataset.theme = look.theme;
    const colour = getComputedStyle(root).getPropertyValue("--felt-edge");
    find(document, "meta[name=theme-color]")?.setAttribute("content", colour);
  }
  return mayMove;
}
