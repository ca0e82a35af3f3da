// A win: cards fan out into a wreath round the banner, under a shower of suits.

import { cardArt } from "../art/card.js";
import { pip } from "../art/shapes.js";
import { guard, html } from "../lit.js";

const RANKS = [..."A23456789TJQK"];
const CONFETTI = 48;

export const celebration = () =>
  guard([], () => {
    const wreath = [...RANKS, ...RANKS].map(
      (rank, number) =>
        html`<div class="card" .style=${`--share: ${number / (2 * RANKS.length)}`}>
          ${cardArt(rank + "SHCD"[number % 4], 1.4, "corners")}
        </div>`,
    );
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
    return html`<div class="wreath" aria-hidden="true">${wreath}</div>
      <div class="confetti" aria-hidden="true">${confetti}</div>`;
  });
