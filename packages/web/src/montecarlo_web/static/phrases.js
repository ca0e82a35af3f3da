// The page's own words, in the player's language. The game's words arrive already translated.

/** @type {Map<string, string>} */
let translations = new Map();

/**
 * The template must be a literal, since it is copied from the source for translators. Call this
 * each time that the text is drawn, as the language may change.
 *
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
export function phrase(template, values = {}) {
  const said = translations.get(template) ?? template;
  return said.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {Record<string, string>} entries translations by their English template */
export function useTranslations(entries) {
  translations = new Map(Object.entries(entries));
}
