// A card follows the finger or the mouse, and is dropped on the card that it covers most.

import { centreOf, closest, find, findAll, least } from "../dom.js";
import { tapOf } from "./taps.js";

/** @import { Send } from "../screen.js" */

const SLOP = 10; // pixels that a tap may wander
// A card waits where it was dropped for the game's answer, and goes home if it is not taken.
const HOMECOMING = { delay: 120, duration: 180, easing: "ease-out" };

/** @param {HTMLElement} table @param {Send} send */
export function listenForDrags(table, send) {
  let isDragsClick = false;
  // A mouse clicks at the end of a drag too.
  table.addEventListener(
    "click",
    (event) => isDragsClick && event.detail && event.stopPropagation(),
    { capture: true },
  );
  table.addEventListener("pointerdown", (down) => {
    isDragsClick = false;
    const spot = closest(down.target, ".spot.pickable");
    if (spot && down.isPrimary && down.button === 0) follow(spot, down);
  });

  /** @param {HTMLElement} spot @param {PointerEvent} down */
  function follow(spot, down) {
    const picture = /** @type {HTMLElement} */ (find(spot, ".card"));
    const { spot: id = "", card } = spot.dataset;
    const listening = new AbortController();
    /** @type {HTMLElement | undefined} */
    let target;

    /**
     * @param {"pointermove" | "pointerup" | "pointercancel"} type
     * @param {(event: PointerEvent) => void} handle
     */
    const on = (type, handle) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), {
        signal: listening.signal,
      });

    on("pointermove", (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!spot.hasAttribute("data-dragged")) {
        if (Math.hypot(dx, dy) < SLOP) return;
        if (!spot.matches(".free")) return refuse(event);
        picture.getAnimations().forEach((animation) => animation.finish());
        spot.toggleAttribute("data-dragged", true);
      }
      picture.style.transform = `translate(${dx}px, ${dy}px)`;
      target?.removeAttribute("data-under");
      target = targetOf(table, picture);
      if (target !== spot) target?.toggleAttribute("data-under", true);
    });
    on("pointercancel", letGo);
    on("pointerup", (event) => {
      if (!letGo()) return;
      isDragsClick = true;
      if (spot.dataset.card !== card) return; // a key changed the table meanwhile
      if (target === spot) send("pick", id, tapOf(event));
      else send("drag", id, target?.dataset.spot ?? null);
    });

    /** A covered card stays put, and the game says why. @param {PointerEvent} event */
    function refuse(event) {
      listening.abort();
      isDragsClick = true;
      send("pick", id, tapOf(event));
    }

    /** @returns {boolean} Whether the card had been dragged, and not only tapped. */
    function letGo() {
      listening.abort();
      if (!spot.hasAttribute("data-dragged")) return false;
      target?.removeAttribute("data-under");
      spot.removeAttribute("data-dragged");
      const { transform } = picture.style;
      picture.style.transform = "";
      if (!document.documentElement.classList.contains("still")) {
        spot.toggleAttribute("data-dropped", true);
        const home = picture.animate(
          { transform: [transform, "none"] },
          { ...HOMECOMING, fill: "backwards" },
        );
        home.onfinish = home.oncancel = () => spot.removeAttribute("data-dropped");
      }
      return true;
    }
  }
}

/**
 * The nearest of the places that a dragged card touches, its own included. A covered card counts
 * only if no other is touched.
 * @param {HTMLElement} table @param {HTMLElement} picture
 */
function targetOf(table, picture) {
  const held = centreOf(picture);
  const offsets = findAll(table, ".spot").map((spot) => {
    const { x, y } = centreOf(spot);
    return { spot, x: (x - held.x) / spot.offsetWidth, y: (y - held.y) / spot.offsetHeight };
  });
  const touched = offsets.filter(({ x, y }) => Math.abs(x) < 0.85 && Math.abs(y) < 0.85);
  const cost = (/** @type {typeof offsets[0]} */ { spot, x, y }) =>
    Math.hypot(x, y) + (spot.classList.contains("covered") ? 2 : 0);
  return least(touched, cost)?.spot;
}
