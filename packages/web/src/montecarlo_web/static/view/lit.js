// lit-html fills templates in with text, never with markup, and keeps elements (and so the focus)
// from one drawing to the next.
//
// Text is always bound as `.textContent`. Between tags, lit-html would go on changing the text node
// that it made, which a browser's translator has replaced with elements of its own.

export { html, nothing, render, svg } from "../vendor/lit-html/lit-html.js";
export { guard } from "../vendor/lit-html/directives/guard.js";
export { keyed } from "../vendor/lit-html/directives/keyed.js";
export { repeat } from "../vendor/lit-html/directives/repeat.js";
