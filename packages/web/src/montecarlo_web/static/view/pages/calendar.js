// The last weeks, with the days on which the daily deal or puzzle was done.

import { tapOf } from "../input/taps.js";
import { html } from "../lit.js";

/** @import { Day, Press, Row } from "../screen.js" */

/** @param {Row} row @param {Press} press */
export function calendar({ weekdays, weeks }, press) {
  /** @param {Day} day */
  const cell = ({ id, label, state, name }) =>
    id === null
      ? html`<span class=${state} role="img" aria-label=${name} .textContent=${label}></span>`
      : html`<button
          type="button"
          class=${state}
          data-action=${id}
          aria-label=${name}
          .textContent=${label}
          @click=${(/** @type {MouseEvent} */ event) => press({ id }, tapOf(event))}
        ></button>`;
  return html`<div class="calendar">
    ${weekdays.map((name) => html`<small aria-hidden="true" .textContent=${name}></small>`)}
    ${weeks.flat().map(cell)}
  </div>`;
}
