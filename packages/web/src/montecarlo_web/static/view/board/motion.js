// Shows where each card goes. The board is already drawn as it will end up, so a card that comes
// to rest in sight is moved from where it was, and any other is drawn for the length of its flight.

import { cardArt } from "../art/card.js";
import { find, findAll, part } from "../dom.js";
import { render } from "../lit.js";
import { placed } from "./arrangement.js";
import { arriving, departing, sliding, stockPose } from "./paths.js";

/** @import { Cards, Flight, Motion, OwnFace } from "../screen.js" */
/** @import { Box } from "./arrangement.js" */
/** @import { Arrangement } from "./board.js" */
/** @import { Pose } from "./paths.js" */

/** The z-index of a card that nothing can cover. */
export const RESTING = 100;
const FLYING = 200;

// The parts of a move overlap. Each is a start and an end, in milliseconds.
const LEAVE = [0, 520];
const SLIDE = [150, 560];
const TURN = [0, 260];
const ARRIVE = [320, 600];
const TURN_OVER = [260, 560];
const SLOWER_FOR_CROSSING = 1.5;
const STAGGER = 50;
const DEAL = { flight: 320, all: 380 };

export class Animator {
  /** @type {Animation[]} */
  #running = [];
  /** Where the card that was dragged last was let go. @type {Map<string, Pose>} */
  #dropped = new Map();

  /** Ends all motion. Call it before the board is drawn afresh. */
  stop() {
    const origin = part("cards").getBoundingClientRect();
    this.#dropped.clear();
    for (const spot of findAll(part("cards"), "[data-dropped]")) {
      const card = /** @type {HTMLElement} */ (find(spot, ".card"));
      const { x, y } = card.getBoundingClientRect();
      this.#dropped.set(spot.dataset.spot ?? "", { x: x - origin.x, y: y - origin.y });
      card.getAnimations().forEach((animation) => animation.finish());
    }
    this.#running.splice(0).forEach((animation) => animation.cancel());
    part("flights").replaceChildren();
  }

  /**
   * Deals every card of the layout, from the stock or from below.
   * @param {Cards} cards @param {Arrangement} arrangement
   */
  deal(cards, { boxes, card }) {
    const source = stockPose(boxes.get("stock"), card);
    const dealt = cards.places
      .filter((spot) => spot.size)
      .sort((one, other) => other.depth - one.depth);
    dealt.forEach(({ id }, number) => {
      const box = /** @type {Box} */ (boxes.get(id));
      const start = (number * DEAL.all) / dealt.length;
      this.#move(pictureAt(id), box, arriving(source, box), [start, start + DEAL.flight], false);
    });
  }

  /** @param {Motion} motion @param {Cards} cards @param {Arrangement} arrangement */
  play({ leaving, moving, beneath, turning, backwards }, cards, { boxes, card }) {
    const boxOf = (/** @type {string} */ id) => /** @type {Box} */ (boxes.get(id));
    const poseOf = (/** @type {string} */ id) => (!backwards && this.#dropped.get(id)) || boxOf(id);
    const isPile = (/** @type {string} */ id) => id === cards.stock?.id || id === cards.waste?.id;

    /** @type {{ flight: Flight, poses: Pose[], span: number[], isAbove: boolean }[]} */
    const flights = [];
    let dealt = 0;
    for (const flight of moving) {
      const path = flight.path.map(boxOf);
      if (flight.from_stock) {
        const poses = arriving(stockPose(boxes.get("stock"), card), path[path.length - 1]);
        const late = Math.min(dealt++, 8) * STAGGER;
        flights.push({ flight, poses, span: ARRIVE.map((time) => time + late), isAbove: true });
      } else if (flight.path.some(isPile)) {
        const late = Math.min(dealt++, 3) * STAGGER * 2;
        const span = TURN.map((time) => time + late);
        flights.push({ flight, poses: flight.path.map(poseOf), span, isAbove: true });
      } else if (path.length > 1) {
        const poses = sliding(path, [...boxes.values()]);
        flights.push({ flight, poses, span: SLIDE, isAbove: poses.some((pose) => pose.scale) });
      }
    }
    if (flights.some(({ span, isAbove }) => span === SLIDE && isAbove)) {
      for (const each of flights) each.span = each.span.map((time) => time * SLOWER_FOR_CROSSING);
    }
    const starts = leaving.map((flight) => poseOf(flight.path[0]));
    leaving.forEach((flight, number) => {
      flights.push({ flight, poses: departing(starts, number, card), span: LEAVE, isAbove: true });
    });

    /** @param {string | null} code @param {string} id @param {number} layer */
    const ghostAt = (code, id, layer) => ghost(code, cards.faces, boxOf(id), layer);
    for (const { id, depth } of cards.places) {
      if (turning.some(({ path }) => path[0] === id)) {
        this.#turnOver(ghostAt(null, id, RESTING - depth), pictureAt(id), TURN_OVER);
      }
    }

    const end = Math.max(turning.length && TURN_OVER[1], ...flights.map(({ span }) => span[1]));
    for (const flight of beneath) ghostAt(flight.card, flight.path[0], RESTING - 1);
    flights.forEach(({ flight, poses, span, isAbove }, number) => {
      const { path, from_stock } = flight;
      const home = backwards && !from_stock ? path[0] : path[path.length - 1];
      const comesToRest = backwards ? !from_stock : !leaving.includes(flight);
      const picture = pictureAt(home);
      const layer = isAbove ? FLYING + number : RESTING;
      /** @type {number[]} */
      const times = backwards ? [end - span[1], end - span[0]] : span;
      if (comesToRest && picture?.parentElement?.dataset.card === flight.card) {
        this.#move(picture, boxOf(home), poses, times, backwards);
        if (isAbove)
          this.#running.push(picture.parentElement.animate({ zIndex: [layer, layer] }, end));
      } else {
        this.#move(ghostAt(flight.card, home, layer), boxOf(home), poses, times, backwards);
      }
    });
    const whole = part("flights").animate(null, end);
    whole.onfinish = () => this.stop();
    this.#running.push(whole);
  }

  /**
   * One side narrows to an edge, and the other widens from it.
   * @param {HTMLElement} hiding @param {HTMLElement | null} showing @param {number[]} span
   */
  #turnOver(hiding, showing, [delay, end]) {
    const [flat, edge] = ["scale(1)", "scale(0, 1.1)"];
    /** @type {KeyframeAnimationOptions} */
    const timing = { delay, duration: end - delay, easing: "ease-in-out", fill: "both" };
    this.#running.push(hiding.animate({ transform: [flat, edge, edge] }, timing));
    if (showing) this.#running.push(showing.animate({ transform: [edge, edge, flat] }, timing));
  }

  /**
   * @param {HTMLElement | null} picture @param {Box} home Where it lies when it is not moved.
   * @param {Pose[]} poses @param {number[]} span @param {boolean} backwards
   */
  #move(picture, home, poses, [start, end], backwards) {
    if (!picture) return;
    const frames = poses.map(({ x, y, scale = 1, turn = 0, opacity = 1, offset }) => ({
      transform: `translate(${x - home.x}px, ${y - home.y}px) rotate(${turn}deg) scale(${scale})`,
      opacity,
      offset,
    }));
    this.#running.push(
      picture.animate(frames, {
        delay: start,
        duration: end - start,
        direction: backwards ? "reverse" : "normal",
        easing: "cubic-bezier(0.4, 0.1, 0.45, 1)",
        fill: picture.parentElement === part("flights") ? "both" : "backwards",
      }),
    );
  }
}

/** @param {string} id */
const pictureAt = (id) => find(part("cards"), `[data-spot="${id}"] .card`);

/**
 * A card that is no part of the table.
 * @param {string | null} card @param {OwnFace[]} faces @param {Box} box @param {number} layer
 */
function ghost(card, faces, box, layer) {
  const element = part("flights").appendChild(document.createElement("div"));
  element.className = "card";
  element.translate = false;
  element.style.cssText = placed(box, layer);
  render(cardArt(card, box.height / box.width, box.index, faces), element);
  return element;
}
