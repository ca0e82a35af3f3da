import { html, nothing } from "./lit.js";

/** @import { Action } from "./screen.js" */

/**
 * The button of an action. A disabled one can still have the focus, so that a player who undoes
 * every move by keyboard keeps their place. `data-target` is explained in input/shield.js.
 * @param {Action} action
 * @param {(action: Action) => void} press
 * @param {{ picture?: unknown, content?: unknown, target?: string, describedBy?: string }} options
 */
export const button = (action, press, { picture, content, target, describedBy } = {}) =>
  html`<button
    type="button"
    class="button ${action.primary ? "primary" : ""} ${action.marks.join(" ")}"
    data-action=${action.id}
    data-target=${target ?? `${action.id} ${action.label}`}
    aria-disabled=${action.enabled ? nothing : "true"}
    aria-pressed=${action.chosen ?? nothing}
    aria-describedby=${describedBy ?? nothing}
    @click=${() => action.enabled && press(action)}
  >
    ${picture}${content ?? html`<span .textContent=${action.label}></span>`}
  </button>`;
