/** @import { Cards } from "../screen.js" */

/** The places and the piles. @param {Cards} cards */
export const spotsOf = ({ places, stock, waste }) =>
  [...places, stock, waste].filter((spot) => spot !== null);

/** The ids of the picked cards, as one text. @param {Cards} cards */
export const picksOf = (cards) =>
  spotsOf(cards)
    .filter((spot) => spot.marks.includes("picked"))
    .map((spot) => spot.id)
    .join();
