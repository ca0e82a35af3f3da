// What surrounds the cards: the title, the counters, the message and the buttons.

import { celebration } from "./board/celebration.js";
import { picksOf } from "./board/spots.js";
import { buttons } from "./button.js";
import { chart } from "./chart.js";
import { findAll, part } from "./dom.js";
import { isWideEnough, shrinkToFit } from "./fit.js";
import { html, keyed, nothing, render } from "./lit.js";
import { facts } from "./pages/rows.js";

/** @import { Action, Press, Send, Table } from "./screen.js" */

const PRIORITIES = ["main", "extra"];

const rows = ["heading", "chart", "message"].map(part);
// Nothing may hide a review's chart or a guided move's cards, so there the rows grow with their
// text. They do not shrink again, or the cards would jump at every step.
let rowsGrow = false;
const forgetHeights = () => rows.forEach((row) => (row.style.minHeight = ""));

// This grows with the window, and also with the browser's size of text, which no event reports.
const gauge = part("felt").appendChild(document.createElement("div"));
gauge.style.cssText =
  "position: absolute; width: 100%; height: calc(100% + 1rem); visibility: hidden";
new ResizeObserver(() => {
  forgetHeights();
  if (!part("table").hidden) fitText();
}).observe(gauge);

/** @param {Table} table @param {Send} send */
export function showSurroundings(table, send) {
  // A banner takes the middle only where it hides no card. That of a loss stays with its reason.
  const isBare = !table.cards.places.some((spot) => spot.card);
  const isCentred = table.celebrate || (isBare && table.banner?.tone !== "bad");
  const banner =
    table.banner &&
    html`<p class="banner ${table.banner.tone}" .textContent=${table.banner.text}></p>`;
  rowsGrow = Boolean(table.chart) || table.guided;
  if (!rowsGrow) forgetHeights();
  part("felt").dataset.kind = table.kind;
  part("table").classList.toggle("over", table.is_over);
  part("table").classList.toggle("ended", table.is_over && !isCentred);
  part("table").classList.toggle("guided", table.guided);
  render(heading(table), part("heading"));
  render(
    [table.celebrate ? celebration(table.cards.faces) : nothing, isCentred ? banner : nothing],
    part("centre"),
  );
  /** @type {Press} */
  const press = (action, tap) => send("press", action.id, "", tap);
  const plot = table.chart && chart(table.chart, table.title, (index) => send("go_to", index));
  render([facts(table.legend, "legend colours"), plot], part("chart"));
  render(message(table, isCentred ? null : banner, press), part("message"));
  render(toolbar(table.actions, press), part("actions"));
  fitText();
}

/** @param {Table} table */
const heading = (table) =>
  html`<div class="titles">
      <h1 id="title" .textContent=${table.title}></h1>
      <p>${table.details.map((detail) => html`<span .textContent=${detail}></span> `)}</p>
    </div>
    ${facts(table.counters, "counters")}`;

/**
 * A screen reader says each paragraph that is added here. `keyed` adds one afresh, so that the
 * same refusal for another card is said again.
 * @param {Table} table @param {unknown} banner @param {Press} press
 */
function message({ note, spoken, cards, today, is_over }, banner, press) {
  // A hint or a refusal needs the room.
  const waiting = is_over || note.tone === "plain" ? today : [];
  const occasion = note.tone === "bad" ? picksOf(cards) : "";
  return html`<div id="lines">
    ${keyed(spoken, html`<p class="unseen" .textContent=${spoken}></p>`)} ${banner}
    ${keyed(note.text + occasion, html`<p class="note ${note.tone}" .textContent=${note.text}></p>`)}
    <div class="today">${buttons(waiting, press)}</div>
  </div>`;
}

/** What does not fit even when small takes more lines. message.css says where a message spills. */
function fitText() {
  const [lines, actions] = [part("lines"), part("actions")];
  shrinkToFit(part("title"), [1, 0.9, 0.8]);
  shrinkToFit(actions, [1, 0.93, 0.86], () => findAll(actions, "div").every(isWideEnough));
  const isTallEnough = () => lines.scrollHeight <= lines.clientHeight + 1;
  shrinkToFit(lines, [1, 0.88, 0.78, 0.68, 0.58], isTallEnough);
  if (!rowsGrow || matchMedia("(orientation: landscape)").matches) return;
  const heights = rows.map((row) => (row.contains(lines) ? lines : row).offsetHeight);
  rows.forEach((row, number) => (row.style.minHeight = `${heights[number]}px`));
}

/** @param {Action[]} actions @param {Press} press */
const toolbar = (actions, press) =>
  PRIORITIES.map((name, priority) => {
    const row = actions.filter((action) => action.priority === priority);
    return html`<div class=${name}>${buttons(row, press)}</div>`;
  });
