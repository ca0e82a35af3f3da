// A win: cards fan out into a wreath round the banner, under a shower of suits.

import { cardArt } from "../art/card.js";
import { pip } from "../art/shapes.js";
import { guard, html } from "../lit.js";

/** @import { OwnFace } from "../screen.js" */

const STANDARD = [..."A23456789TJQKA23456789TJQK"].map((rank, number) => rank + "SHCD"[number % 4]);
const CONFETTI = 48;

/** @param {OwnFace[]} faces A game that has its own shows those. */
export const celebration = (faces) =>
  guard([], () => {
    const wreath = STANDARD.map((standard, number) => {
      const card = faces.length
        ? faces[Math.floor(number * Math.max(1, faces.length / STANDARD.length)) % faces.length]
            .card
        : standard;
      return html`<div class="card" .style=${`--share: ${number / STANDARD.length}`}>
        ${cardArt(card, 1.4, faces.length ? "head" : "corners", faces)}
      </div>`;
    });
    const confetti = Array.from(
      { length: CONFETTI },
      (_, number) =>
        html`<svg
          viewBox="-11 -11 22 22"
          .style=${`--across: ${number / CONFETTI}; --luck: ${Math.random()}; --late: ${Math.random()}`}
        >
          ${pip("SHCD"[number % 4], 0, 0, 20)}
        </svg>`,
    );
    return html`<div class="wreath" aria-hidden="true" translate="no">${wreath}</div>
      <div class="confetti" aria-hidden="true">${confetti}</div>`;
  });
