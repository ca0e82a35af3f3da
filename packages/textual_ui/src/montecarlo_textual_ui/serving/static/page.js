// Starts textual-serve's terminal, and fits it to a phone.

import { TableSocket } from "./connection.js";
import { sendTouchesAsMouse } from "./touch.js";

const LINE_HEIGHT = 1.38;
const BROWSER_BAR_PIXELS = 50;
const ROWS_FOR_BIG_RANKS = 36;
const ROWS_SIDEWAYS = 18;

const terminal = document.getElementById("terminal");

// Type small enough for big ranks as the window is now, and for the whole table once it is
// turned sideways. From 13 pixels up, three rows make a target of at least 44 pixels.
function fontSize() {
  const sideways = Math.min(innerWidth, innerHeight) - BROWSER_BAR_PIXELS;
  const rowHeight = Math.min(innerHeight / ROWS_FOR_BIG_RANKS, sideways / ROWS_SIDEWAYS);
  return Math.min(Math.max(Math.floor(rowHeight / LINE_HEIGHT), 13), 18);
}

// Keys reach the terminal through a hidden field, which must keep the focus.
function keepFocus(field) {
  field.setAttribute("inputmode", "none"); // or a phone would show its keyboard
  field.focus();
  window.addEventListener("focus", () => field.focus());
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest("#curtain")) return;
    event.preventDefault();
    field.focus();
  });
}

const startTerminal = window.onload;
window.onload = null;
window.WebSocket = TableSocket;

function start() {
  terminal.dataset.fontSize = fontSize();
  terminal.dataset.sessionWebsocketUrl = `${location.origin.replace(/^http/, "ws")}/ws`;
  startTerminal();
  keepFocus(terminal.querySelector("textarea"));
  sendTouchesAsMouse(terminal.querySelector(".xterm-screen"));
}

// The cells are measured once, so the font must be there before the terminal is.
document.fonts.load('16px "Roboto Mono"').then(start, start);
