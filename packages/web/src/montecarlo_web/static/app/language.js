// The page's language, and the files that the builder made for each (see building/languages.py).

import { phrase, useTranslations } from "../phrases.js";
import { part } from "../view/dom.js";
import { recall, remember } from "./storage.js";

/** @import { Row } from "../view/screen.js" */
/** @import { Step } from "./early-table.js" */

const root = document.documentElement;
const ENGLISH = "en";
const TRANSLATED = (root.dataset.languages ?? "").split(" ").filter(Boolean);

/** The best of the site's languages for this browser, which start.js has found. */
export const BROWSERS_LANGUAGE = root.lang;

/** @type {Map<string, Promise<{ phrases: Record<string, string>, about: Row[] } | undefined>>} */
const words = new Map();

/** Not the same as `root.lang`, which a browser's own translator changes. */
export let current = ENGLISH;

/** The one that Settings chose last time, or else the browser's. Python has the last word. */
export function expectedLanguage() {
  const chosen = recall("language");
  return [ENGLISH, ...TRANSLATED].includes(chosen) ? String(chosen) : BROWSERS_LANGUAGE;
}

/**
 * Gives the rules of the site's first game in that language, unless it is English.
 *
 * @param {string} tag
 */
export async function switchPageTo(tag) {
  const found = await wordsOf(tag);
  useTranslations(found?.phrases ?? {});
  root.lang = current = tag;
  part("board").setAttribute("aria-label", phrase("Cards"));
  part("progress").setAttribute("aria-label", phrase("Loading…"));
  remember("language", tag === BROWSERS_LANGUAGE ? null : tag);
  return found?.about;
}

/** @param {string} tag @returns {Promise<Step[] | undefined>} */
export function openingIn(tag) {
  return download(`${tag}-opening.bin`, (file) =>
    new Response(file.body?.pipeThrough(new DecompressionStream("deflate"))).json(),
  );
}

/** The archive that Python needs for a language. English needs none. @param {string} tag */
export async function catalogueOf(tag) {
  if (!TRANSLATED.includes(tag)) return undefined;
  return download(`${tag}.zip`, async (file) => new Uint8Array(await file.arrayBuffer()));
}

/** Those of all languages. Their words are fetched too, so that a change needs no network. */
export function allCatalogues() {
  TRANSLATED.forEach(wordsOf);
  return Promise.all(TRANSLATED.map(catalogueOf));
}

/** @param {string} tag */
function wordsOf(tag) {
  if (TRANSLATED.includes(tag) && !words.has(tag)) {
    words.set(
      tag,
      download(`${tag}.json`, (file) => file.json()),
    );
  }
  return words.get(tag);
}

/**
 * Gives nothing if the download fails, since the game can do without any of these files.
 *
 * @template Result
 * @param {string} name
 * @param {(file: Response) => Promise<Result>} read
 */
function download(name, read) {
  return fetch(new URL(`../languages/${name}`, import.meta.url))
    .then((file) => (file.ok ? read(file) : undefined))
    .catch(() => undefined);
}
