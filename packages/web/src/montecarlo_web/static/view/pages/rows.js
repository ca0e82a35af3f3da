// The parts of a page, which are also those of the rules below the cards.

import { button } from "../button.js";
import { html, nothing, repeat } from "../lit.js";
import { calendar } from "./calendar.js";
import { example, picture } from "./picture.js";

/** @import { Action, Counter, Press, Row } from "../screen.js" */

/** @param {Counter[]} pairs @param {string} style */
export const facts = (pairs, style) =>
  pairs.length
    ? html`<dl class=${style}>
        ${pairs.map(
          ({ id, label, value }) =>
            html`<div data-id=${id}>
              <dt .textContent=${label}></dt>
              <dd .textContent=${value}></dd>
            </div>`,
        )}
      </dl>`
    : nothing;

/** @param {Row} row @param {Press} [press] */
export const prose = (row, press) =>
  html`${row.heading ? html`<h2 .textContent=${row.heading}></h2>` : nothing}
  ${row.text ? row.text.split("\n").map((line) => html`<p .textContent=${line}></p>`) : nothing}
  ${row.picture && example(row.picture)} ${facts(row.facts, "facts")}
  ${row.weeks.length && press ? calendar(row, press) : nothing}`;

/** @param {Row} row @param {Press} press */
export function choices({ choices, columns }, press) {
  if (!choices.length) return nothing;
  /** @param {Action} action */
  const choice = (action) => {
    const { id, label, value, about, aside } = action;
    const content = html`${action.picture && html`<span translate="no">${picture(action.picture)}</span>`}
      <span class="words">
        ${value ? setting(action) : html`<span id="label-${id}" .textContent=${label}></span>`}
        ${about ? html`<small .textContent=${about}></small>` : nothing}
      </span>`;
    return html`<div class="choice">
      ${button(action, press, { content })}
      ${aside && button(aside, press, { describedBy: `label-${id}` })}
    </div>`;
  };
  const isList = columns === 1 && choices.some((action) => action.about || action.picture);
  return html`<div
    class="choices ${isList ? "list" : ""} ${columns === 1 ? "single" : ""}"
    .style=${`--columns: ${columns}`}
  >
    ${repeat(choices, (action) => action.id, choice)}
  </div>`;
}

/** @param {Action} action */
const setting = ({ id, label, value }) =>
  html`<span id="label-${id}" class="setting">
    <span .textContent=${label}></span> <b .textContent=${value}></b>
  </span>`;
