// A review's chart: a bar for each move, as tall as the chance of winning, with its mark below.

import { html } from "./lit.js";
import { facts } from "./pages/rows.js";

/** @import { Chart } from "./screen.js" */

/**
 * A slider lies unseen over the bars. So a finger can scrub through the game, and a keyboard or a
 * screen reader can choose a move too.
 * @param {Chart} values
 * @param {string} place Says which move is shown.
 * @param {(index: number) => void} goTo
 */
export function chart({ points, current, title, legend }, place, goTo) {
  /** @param {Event & { target: HTMLInputElement }} event */
  const slide = (event) => goTo(event.target.valueAsNumber - 1);
  const bars = points.map(
    ({ chance, mark, symbol }, index) =>
      html`<div class="move ${mark ?? ""} ${index === current ? "current" : ""}">
        <div
          class="bar ${chance === null ? "unknown" : ""}"
          .style=${`--chance: ${chance ?? 0}`}
        ></div>
        <b .textContent=${symbol}></b>
      </div>`,
  );
  return html`<div class="key"><span .textContent=${title}></span>${facts(legend, "legend")}</div>
    <div class="plot" .style=${`--moves: ${points.length + 1}`}>
      <div class="moves" aria-hidden="true">
        ${bars}
        <div class="move end ${current === points.length ? "current" : ""}"></div>
      </div>
      <input
        type="range"
        aria-label=${title}
        aria-valuetext=${place}
        min="1"
        max=${points.length + 1}
        .value=${String(current + 1)}
        @input=${slide}
      />
    </div>`;
}
