// The cards and piles. Each card is a button that is always where the card will come to rest, so
// nobody need wait for an animation. Only the picture inside the button moves.

import { cardArt } from "../art/card.js";
import { button } from "../button.js";
import { closest, findAll, part } from "../dom.js";
import { shrinkToFit } from "../fit.js";
import { listenForDrags } from "../input/drag.js";
import { tapOf } from "../input/taps.js";
import { html, nothing, render, repeat } from "../lit.js";
import { arrange, placed } from "./arrangement.js";
import { Animator, RESTING } from "./motion.js";
import { spotsOf } from "./spots.js";
import { overlaps } from "./spread.js";

/** @import { Cards, Send, Spot, Table } from "../screen.js" */
/** @import { Box } from "./arrangement.js" */
/** @typedef {ReturnType<typeof arrange>} Arrangement */

const CLEARANCE = 32; // pixels, which hold a pile's caption

const upright = matchMedia("(orientation: portrait)");

export class Board {
  /** @type {Table | undefined} */
  #table;
  /** @type {{ key: string, arrangement: Arrangement } | undefined} */
  #fitted;
  #animator = new Animator();
  #lastMotion = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    listenForDrags(part("table"), send);
    part("table").addEventListener("click", (event) => {
      if (!closest(event.target, "button, input")) send("pick", null, tapOf(event));
    });
    new ResizeObserver(() => this.#table && this.#draw(this.#table)).observe(part("board"));
  }

  /** @param {Table} table @param {boolean} mayMove */
  show(table, mayMove) {
    const before = this.#table;
    const hasChanged = !before || faces(before.cards) !== faces(table.cards);
    const motion = table.motion ? JSON.stringify(table.motion) : this.#lastMotion;
    const isNewMove = motion !== this.#lastMotion && before?.kind === table.kind;
    this.#table = table;
    this.#lastMotion = motion;

    if (hasChanged || isNewMove) this.#animator.stop();
    const arrangement = this.#draw(table);
    if (!mayMove) return;
    if (table.motion && isNewMove) {
      this.#animator.play(table.motion, table.cards, arrangement);
    } else if (hasChanged && table.takes_picks && before?.link !== table.link) {
      this.#animator.deal(table.cards, arrangement);
    }
  }

  /** @param {Table} table */
  #draw(table) {
    const { cards } = table;
    const arrangement = this.#arrange(table);
    const spots = new Map(spotsOf(cards).map((spot) => [spot.id, spot]));
    const isStacked = overlaps(cards.places);
    part("board").style.setProperty("--card", `${arrangement.card.width}px`);
    part("board").style.setProperty("--caption", `${arrangement.captionWidth}px`);
    part("board").classList.toggle("lying-stock", arrangement.isStockLying);
    part("board").classList.toggle("piles-beside", arrangement.isBeside);
    part("board").classList.toggle("overlaps", isStacked);
    part("board").classList.toggle("won", table.celebrate);

    /** @param {[string, Box]} entry */
    const place = ([id, box]) => {
      const spot = spots.get(id);
      if (!spot) return this.#dealButton(table, box);
      if (spot === cards.stock || spot === cards.waste) return this.#pile(table, spot, box);
      return html`${isStacked ? nothing : html`<div class="slot" .style=${placed(box, 0)}></div>`}
      ${spot.size ? this.#card(table, spot, box) : nothing}`;
    };
    render(
      repeat(arrangement.boxes, ([id]) => id, place),
      part("cards"),
    );
    for (const words of findAll(part("cards"), ".caption, .label, .deal .button")) {
      shrinkToFit(words, [1, 0.9, 0.8]);
    }
    part("board").style.setProperty("--clear", clearOfMessage(cards, arrangement));
    return arrangement;
  }

  /** @param {Table} table */
  #arrange({ cards, chart }) {
    const { clientWidth: width, clientHeight: height } = part("cards");
    // A chart leaves the cards a low room, even on an upright phone.
    const room = { width, height, isUpright: upright.matches && !chart };
    const shape = spotsOf(cards).map((spot) => [spot.id, spot.x, spot.y, spot.depth]);
    const key = JSON.stringify([room, shape, cards.can_fold, cards.stock_shows]);
    if (this.#fitted?.key !== key) {
      this.#animator.stop();
      this.#fitted = { key, arrangement: arrange(cards, room) };
    }
    return this.#fitted.arrangement;
  }

  /** @param {Table} table @param {Spot} spot @param {Box} box */
  #pile(table, spot, box) {
    const isDealButton = spot === table.cards.stock && !table.cards.stock_shows;
    const passes = isDealButton ? table.cards.passes : "";
    return html`<div
        class="slot pile ${spot.size > 1 ? "thick" : spot.size ? "thin" : ""}"
        .style=${placed(box, 0)}
      >
        <span class="caption" aria-hidden="true" .textContent=${spot.caption}></span>
        ${passes ? html`<span class="caption passes" .textContent=${passes}></span>` : nothing}
      </div>
      ${this.#card(table, spot, box, isDealButton ? table.deal : null)}`;
  }

  /**
   * @param {Table} table @param {Spot} spot @param {Box} box
   * @param {Table["deal"]} deal The action that a tap here does, in place of picking a card.
   */
  #card(table, spot, box, deal = null) {
    const canPick = table.takes_picks && !table.is_over;
    const isFree = canPick && (deal ? deal.enabled : spot.free);
    const isCovered = spot.card && spot.depth > 0 && !spot.free;
    const marks = [...spot.marks, ...(deal?.marks ?? [])];
    const art = spot.size
      ? cardArt(spot.card, box.height / box.width, box.index, table.cards.faces)
      : nothing;
    return html`<button
      type="button"
      class="spot ${marks.join(" ")} ${isCovered ? "covered" : ""} ${isFree ? "free" : ""} ${canPick && spot.size && !deal ? "pickable" : ""}"
      .style=${placed(box, RESTING - spot.depth)}
      tabindex="-1"
      data-spot=${spot.id}
      data-card=${spot.card ?? nothing}
      aria-label=${deal ? `${deal.label}, ${spot.name}` : spot.name}
      aria-pressed=${canPick && spot.free ? marks.includes("picked") : nothing}
      @click=${(/** @type {MouseEvent} */ event) => this.#send("pick", spot.id, tapOf(event))}
    >
      <span class="card ${spot.size ? "" : "absent"}" translate="no">${art}</span>
      ${deal ? html`<span class="label" .textContent=${deal.label}></span>` : nothing}
    </button>`;
  }

  /**
   * Beside a stock whose top card can be picked, dealing needs a button of its own.
   * @param {Table} table @param {Box} box
   */
  #dealButton({ deal, cards }, box) {
    return html`<div class="deal" .style=${placed(box, 1)}>
      ${deal && button(deal, (_, tap) => this.#send("press", deal.id, "", tap))}
      <span class="caption" .textContent=${cards.passes}></span>
    </div>`;
  }
}

/**
 * The transform that brings the cards that are left above the message. They move up into any
 * empty room, and shrink if that is not enough.
 * @param {Cards} cards @param {Arrangement} arrangement
 */
function clearOfMessage(cards, { boxes }) {
  if (!upright.matches) return "none";
  const room = part("message").offsetTop + part("lines").offsetTop - part("board").offsetTop;
  const left = spotsOf(cards)
    .filter((spot) => spot.size)
    .map(({ id }) => /** @type {Box} */ (boxes.get(id)));
  const foot = Math.max(0, ...left.map((box) => box.y + box.height)) + CLEARANCE;
  const lift = Math.min(Math.max(0, foot - room), ...left.map((box) => box.y));
  return `scale(${Math.min(1, room / (foot - lift))}) translateY(${-lift}px)`;
}

/** @param {Cards} cards */
const faces = (cards) =>
  spotsOf(cards)
    .map((spot) => spot.card)
    .join();
