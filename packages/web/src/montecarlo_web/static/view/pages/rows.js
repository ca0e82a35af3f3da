// The parts of a page, which are also those of the rules below the cards.

import { button } from "../button.js";
import { html, nothing, repeat } from "../lit.js";
import { picture } from "./picture.js";

/** @import { Action, Counter, Day, Press, Row } from "../screen.js" */

/** @param {Counter[]} pairs @param {string} style */
export const facts = (pairs, style) =>
  pairs.length
    ? html`<dl class=${style}>
        ${pairs.map(
          ({ label, value }) =>
            html`<div>
              <dt .textContent=${label}></dt>
              <dd .textContent=${value}></dd>
            </div>`,
        )}
      </dl>`
    : nothing;

/** @param {Row} row */
export const prose = (row) =>
  html`${row.heading ? html`<h2 .textContent=${row.heading}></h2>` : nothing}
  ${row.text ? row.text.split("\n").map((line) => html`<p .textContent=${line}></p>`) : nothing}
  ${facts(row.facts, "facts")} ${row.weeks.length ? calendar(row.weeks) : nothing}`;

/** @param {Day[][]} weeks */
const calendar = (weeks) =>
  html`<div class="calendar">
    ${weeks.flat().map((day) => html`<span class=${day.state} role="img" aria-label=${day.name} .textContent=${day.label}></span>`)}
  </div>`;

/** @param {Row} row @param {Press} press */
export function choices({ choices, columns }, press) {
  if (!choices.length) return nothing;
  /** @param {Action} action */
  const choice = (action) => {
    const { id, label, about, aside } = action;
    const content = html`${action.picture && picture(action.picture)}
      <span class="words">
        <span id="label-${id}"
          >${columns === 1 && !action.picture ? setting(label) : html`<span .textContent=${label}></span>`}</span
        >
        ${about ? html`<small .textContent=${about}></small>` : nothing}
      </span>`;
    return html`<div class="choice">
      ${button(action, press, { content })}
      ${aside && button(aside, press, { describedBy: `label-${id}` })}
    </div>`;
  };
  const isList = columns === 1 && choices.some((action) => action.about || action.picture);
  return html`<div class="choices ${isList ? "list" : ""}" .style=${`--columns: ${columns}`}>
    ${repeat(choices, (action) => action.id, choice)}
  </div>`;
}

/** Sets a label such as "Theme: dark" with its value at the right. @param {string} label */
function setting(label) {
  const [, name, value] = label.match(/^(.+?): (.+)$/) ?? [];
  return name
    ? html`<span class="setting"
        ><span .textContent=${name}></span> <b .textContent=${value}></b
      ></span>`
    : html`<span .textContent=${label}></span>`;
}
