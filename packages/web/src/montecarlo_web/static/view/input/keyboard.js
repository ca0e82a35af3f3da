// Turns a key into the action that has it, or into a step of the focus.

import { closest, find, part } from "../dom.js";
import { ARROWS, moveCursor, setCursor } from "./focus.js";
import { tapOfKey } from "./taps.js";

/** @import { Dialog } from "../pages/dialog.js" */
/** @import { Screen, Send } from "../screen.js" */

/** Actions name their keys as Textual does. @type {Record<string, string>} */
const KEY_NAMES = {
  " ": "space",
  "?": "question_mark",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};

/**
 * A keyboard without Latin letters gives "я" for the key that others call Z, so there a key goes
 * by its place.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  const place = /^[^ -~]+$|^Process$/.test(key) && /^Key(.)$/.exec(code);
  return KEY_NAMES[key] ?? (place ? place[1] : key).toLowerCase();
}

/** @param {Send} send @param {() => Screen | undefined} shown @param {Dialog} dialog */
export function listenForKeys(send, shown, dialog) {
  part("cards").addEventListener("focusin", (event) => setCursor(closest(event.target, ".spot")));

  addEventListener("pointerdown", () => document.documentElement.classList.add("pointing"));
  addEventListener("keydown", (event) => {
    document.documentElement.classList.remove("pointing");
    const screen = shown();
    if (!screen || event.altKey || find(document, "#obstacle[open]")) return;
    const name = nameOf(event);
    const key =
      event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}${name}` : name;
    const activates = key === "enter" || key === "space";
    // A key that is held down would also answer whatever it brought up.
    if (event.repeat && (key === "enter" || key === "escape")) return event.preventDefault();
    if (activates && closest(event.target, ".button, .spot.free")) return;
    if (closest(event.target, "dialog input") && key !== "escape" && key !== "enter") return;

    const { page, table, depth } = screen;
    const actions = page
      ? [...page.rows.flatMap((row) => row.choices), ...page.buttons]
      : table.actions;
    const action = actions.find((each) => each.enabled && each.keys.includes(key));
    const tap = tapOfKey(event, key);
    if (action) {
      if (page) dialog.press(action, tap);
      else send("press", action.id, "", tap);
    } else if (key === "escape" && depth) {
      send("back");
    } else if (key === "enter" && page?.entry) {
      page.buttons.filter((each) => each.primary).forEach((each) => dialog.press(each, tap));
    } else if (!(key in ARROWS && (page ? dialog.moveFocus(key) : moveCursor(key)))) {
      return;
    }
    event.preventDefault();
  });
}
