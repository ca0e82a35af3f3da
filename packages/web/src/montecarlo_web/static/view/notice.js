// The app's own news, such as a failed download.

import { find, part } from "./dom.js";
import { html, nothing, render } from "./lit.js";

/** @import { Notice } from "./screen.js" */

const obstacle = /** @type {HTMLDialogElement} */ (part("obstacle"));
let isBlocked = false;
// Escape closes any dialog, but there is nothing to go back to behind this one.
obstacle.addEventListener("close", () => isBlocked && obstacle.showModal());

/** @param {Notice | null} notice */
export function showNotice(notice) {
  const button = notice?.button
    ? html`<button
        class="button primary"
        .textContent=${notice.button.label}
        @click=${notice.button.run}
      ></button>`
    : nothing;
  isBlocked = Boolean(notice?.blocking);
  render(
    notice && !isBlocked
      ? html`<p class=${notice.tone}>
          <span .textContent=${notice.text}></span
          ><b aria-hidden="true" .textContent=${notice.percent ?? ""}></b>${button}
        </p>`
      : nothing,
    part("notice"),
  );
  render(
    isBlocked
      ? html`<div class="sheet">
          <p id="obstacle-text" .textContent=${notice?.text}></p>
          ${button}
        </div>`
      : nothing,
    obstacle,
  );
  if (!isBlocked) return obstacle.close();
  if (!obstacle.open) obstacle.showModal();
  find(obstacle, "button")?.focus();
}
