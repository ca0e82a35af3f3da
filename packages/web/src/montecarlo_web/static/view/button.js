import { icon } from "./art/icons.js";
import { tapOf } from "./input/taps.js";
import { html, nothing, repeat } from "./lit.js";

/** @import { Action, Press } from "./screen.js" */

/**
 * The button of an action. A disabled one can still have the focus, so that a player who undoes
 * every move by keyboard keeps their place.
 * @param {Action} action
 * @param {Press} press
 * @param {{ content?: unknown, describedBy?: string }} options
 */
export const button = (action, press, { content, describedBy } = {}) =>
  html`<button
    type="button"
    class="button ${action.primary ? "primary" : ""} ${action.marks.join(" ")}"
    data-action=${action.id}
    aria-disabled=${action.enabled ? nothing : "true"}
    aria-pressed=${action.chosen ?? nothing}
    aria-describedby=${describedBy ?? nothing}
    @click=${(/** @type {MouseEvent} */ event) => action.enabled && press(action, tapOf(event))}
  >
    ${icon(action.icon)}${content ?? html`<span .textContent=${action.label}></span>`}
  </button>`;

/** @param {Action[]} actions @param {Press} press */
export const buttons = (actions, press) =>
  repeat(
    actions,
    (action) => action.id,
    (action) => button(action, press),
  );
