// The address bar and the history: links to deals, and the browser's Back.
//
// Each open dialog has an entry in the history, so that Back closes it. An entry's state is the
// number of dialogs that are open at it.

/** @import { Screen } from "../view/screen.js" */

export class Address {
  /** The link that was opened last, without its "#". */
  link = linkInAddress();
  /** @type {string | null} the full link of the table that it opened */
  #ledTo = null;
  #depth = depthOfEntry();
  /** @type {Screen | undefined} */
  #screen;
  #isRewinding = false;

  /**
   * @param {(link: string) => void} onLink
   * @param {(dialogs: number) => void} onBack
   */
  constructor(onLink, onBack) {
    addEventListener("popstate", () => {
      const closed = this.#depth - depthOfEntry();
      const isNewEntry = history.state === null;
      this.#depth = depthOfEntry();
      // A link may be opened while our own step back through the history is still on its way.
      const isOwnStep = this.#isRewinding && !isNewEntry;
      this.#isRewinding = false;
      if (!isOwnStep && (isNewEntry || !closed) && linkInAddress()) {
        this.link = linkInAddress();
        this.#ledTo = null;
        return onLink(this.link);
      } else if (!isOwnStep && closed > 0) {
        return onBack(closed);
      }
      if (this.#screen) this.follow(this.#screen);
    });
  }

  /** The game that the link names, if any. */
  get game() {
    return /(?:^|&)game=([^&]*)/.exec(this.link)?.[1];
  }

  /**
   * Brings the history into line with `screen`. A link stays in the address only while its deal
   * is on the table, since a reload would otherwise go back to it from a later game.
   *
   * @param {Screen} screen
   */
  follow(screen) {
    this.#screen = screen;
    if (this.#isRewinding) return;
    if (this.mayLeadTo(screen)) this.#ledTo ??= screen.table.link;
    const isThere = this.#ledTo !== null && this.#ledTo === screen.table.link;
    const url = addressOf(isThere ? this.link : "", location.search);
    if (url !== location.href || history.state === null) history.replaceState(this.#depth, "", url);
    while (this.#depth < screen.depth) history.pushState(++this.#depth, "");
    if (this.#depth > screen.depth) {
      this.#isRewinding = true;
      history.go(screen.depth - this.#depth);
    }
  }

  /**
   * Whether the link can mean this table. A link may leave out the name of the game, at its end.
   *
   * @param {Screen} screen
   */
  mayLeadTo({ table }) {
    return !this.link || `${table.link}&`.startsWith(`${this.link}&`);
  }
}

/** @param {string} link */
export function addressOf(link, query = "") {
  return `${location.origin}${location.pathname}${query}${link && "#"}${link}`;
}

/** Goes to the game that was played last, in any tab, and not to the deal of this tab's link. */
export function reloadWithoutLink() {
  history.replaceState(history.state, "", addressOf("", location.search));
  location.reload();
}

function linkInAddress() {
  const link = location.hash.slice(1);
  return link && document.getElementById(link) ? "" : link; // such as #about, a part of the page
}

function depthOfEntry() {
  return Number(history.state) || 0;
}
