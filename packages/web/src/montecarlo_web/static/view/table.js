// What surrounds the cards: the title, the counters, the message and the buttons.

import { celebration } from "./board/celebration.js";
import { button } from "./button.js";
import { chart } from "./chart.js";
import { part } from "./dom.js";
import { html, keyed, nothing, render, repeat } from "./lit.js";
import { facts } from "./pages/rows.js";

/** @import { Action, Send, Table } from "./screen.js" */

const PRIORITIES = ["main", "extra"];

addEventListener("resize", () => part("table").hidden || fitMessage());

/** @param {Table} table @param {Send} send */
export function showSurroundings(table, send) {
  // A banner takes the middle of the table only where it hides no card that matters.
  const isCentred = table.celebrate || !table.cards.places.some((spot) => spot.card);
  const banner =
    table.banner && html`<p class="banner ${table.banner.tone}">${table.banner.text}</p>`;
  part("felt").dataset.kind = table.kind;
  render(heading(table), part("heading"));
  render([table.celebrate ? celebration() : nothing, isCentred ? banner : nothing], part("centre"));
  render(
    table.chart && chart(table.chart, table.title, (index) => send("go_to", index)),
    part("chart"),
  );
  render(message(table, isCentred ? null : banner), part("message"));
  render(
    toolbar(table.actions, (action) => send("press", action.id, "")),
    part("actions"),
  );
  fitMessage();
}

/** @param {Table} table */
const heading = (table) =>
  html`<div class="titles">
      <h1>${table.title}</h1>
      <p>${table.details.map((detail) => html`<span>${detail}</span> `)}</p>
    </div>
    ${facts(table.counters, "counters")}`;

/**
 * A screen reader says each paragraph that is added here. `keyed` adds one afresh, so that the
 * same refusal for another card is said again.
 * @param {Table} table @param {unknown} banner
 */
function message({ note, spoken, cards }, banner) {
  const picked = cards.places.filter((spot) => spot.marks.includes("picked"));
  const occasion = note.tone === "bad" ? picked.map((spot) => spot.id).join() : "";
  return html`<div id="lines">
    ${keyed(spoken, html`<p class="unseen">${spoken}</p>`)} ${banner}
    ${keyed(note.text + occasion, html`<p class="note ${note.tone}">${note.text}</p>`)}
  </div>`;
}

/** Sets a long message smaller. If that is not enough, it spills over what is above its row. */
function fitMessage() {
  const lines = part("lines");
  for (const size of ["", "small", "smallest", "smallest spilled"]) {
    lines.className = size;
    if (lines.offsetHeight <= part("message").offsetHeight) return;
  }
}

/** @param {Action[]} actions @param {(action: Action) => void} press */
const toolbar = (actions, press) =>
  PRIORITIES.map(
    (name, priority) =>
      html`<div class=${name}>
        ${repeat(
          actions.filter((action) => action.priority === priority),
          (action) => action.id,
          (action) => button(action, press),
        )}
      </div>`,
  );
