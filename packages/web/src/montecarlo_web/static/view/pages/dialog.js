// The one dialog, which shows any page.

import { buttons as buttonsOf } from "../button.js";
import { closest, find, findAll, part } from "../dom.js";
import { isWideEnough, shrinkToFit } from "../fit.js";
import { neighbour } from "../input/focus.js";
import { tapOf } from "../input/taps.js";
import { html, keyed, nothing, render } from "../lit.js";
import { choices, prose } from "./rows.js";

/** @import { Page, Press, Send } from "../screen.js" */

export class Dialog {
  #element = /** @type {HTMLDialogElement} */ (part("page"));
  /** @type {Page | null} */
  #page = null;
  /**
   * What was last pressed on each page, so that going back finds the same place.
   * @type {Map<string, string>}
   */
  #pressed = new Map();
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    // Android's Back asks the dialog to close. The game decides what shows next.
    this.#element.addEventListener("cancel", (event) => {
      event.preventDefault();
      send("back");
    });
    new ResizeObserver(() => this.#fitLabels()).observe(this.#element);
  }

  /** @type {Press} */
  press = (action, tap) => {
    const field = /** @type {HTMLInputElement | null} */ (find(this.#element, "input"));
    if (this.#page && !this.#page.buttons.some(({ id }) => id === action.id))
      this.#pressed.set(this.#page.id, action.id);
    this.#send("press", action.id, field?.value ?? "", tap);
  };

  /** @param {Page | null} page */
  show(page) {
    const isAnother = page?.id !== this.#page?.id;
    this.#page = page;
    if (!page) {
      this.#element.close();
      this.#pressed.clear();
    }
    render(page ? this.#sheet(page) : nothing, this.#element);
    if (!page) return;
    if (!this.#element.open) this.#element.showModal();
    this.#fitLabels();
    if (isAnother || !closest(document.activeElement, "#page *")) this.#focusFirst(page);
  }

  /** @param {string} arrow @returns {boolean} False if the arrow is left to scroll the page. */
  moveFocus(arrow) {
    const from = closest(document.activeElement, "#page button");
    const buttons = findAll(
      this.#element,
      from?.closest(".rows") ? ".rows button" : "footer button",
    );
    const next =
      from &&
      (neighbour(from, buttons, arrow) ?? neighbour(from, findAll(this.#element, "button"), arrow));
    next?.focus();
    return Boolean(next);
  }

  /** A word that is too long for its button gets smaller type, or else fewer columns. */
  #fitLabels() {
    const rows = find(this.#element, ".rows");
    if (rows) shrinkToFit(rows, [1, 0.93, 0.86], () => findAll(rows, ".words").every(isWideEnough));
  }

  /** @param {Page} page */
  #focusFirst(page) {
    const pressed = CSS.escape(this.#pressed.get(page.id) ?? "");
    // A page that begins with text is read from its top.
    const wanted = [
      `[data-action="${pressed}"]`,
      "input",
      ".primary",
      "section:first-child > .choices:first-child button:not([aria-disabled])",
      ".rows:has(section)",
      "button",
    ];
    const first = wanted.map((selector) => find(this.#element, selector)).find(Boolean);
    first?.focus({ preventScroll: true });
    if (first?.matches(".rows button")) first.scrollIntoView({ block: "nearest" });
  }

  /** @param {Page} page */
  #sheet(page) {
    const { id, title, rows, buttons, entry, is_question } = page;
    const isWide = rows.some((row) => row.choices.some((action) => action.picture));
    this.#element.role = is_question ? "alertdialog" : null;
    // The focus begins on a button, so a screen reader would pass over a question's text.
    this.#element.setAttribute("aria-describedby", is_question ? "row-0" : "");
    /** @param {MouseEvent} event */
    const close = (event) => is_question || this.press(buttons[0], tapOf(event));
    return html`<div class="backdrop" @click=${close}></div>
      ${keyed(
        id,
        html`<div class="sheet ${isWide ? "wide" : ""} ${entry ? "high" : ""}">
          <h1 id="page-title" .textContent=${title}></h1>
          <div class="rows prose" tabindex="0" role="group" aria-labelledby="page-title">
            ${rows.map((row, number) => html`<section id="row-${number}">${prose(row, this.press)}${choices(row, this.press)}</section>`)}
            ${entry && field(entry)}
          </div>
          <footer>${buttonsOf(buttons, this.press)}</footer>
        </div>`,
      )}`;
  }
}

/** @param {NonNullable<Page["entry"]>} entry */
const field = ({ label, error }) =>
  html`<label>
      <span .textContent=${label}></span>
      <input
        inputmode="numeric"
        enterkeyhint="go"
        autocomplete="off"
        aria-invalid=${Boolean(error)}
        aria-describedby="entry-error"
      />
    </label>
    <p id="entry-error" class="bad" role="alert" .textContent=${error}></p>`;
