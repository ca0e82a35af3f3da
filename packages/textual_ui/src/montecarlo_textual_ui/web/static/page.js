// Starts textual-serve's terminal, and comes back to the game when the connection drops.

import { sendTouchesAsMouse } from "./touch.js";

const TAKEN_OVER = 4000;
const RETRY_MILLISECONDS = 1500;
const PONG_MILLISECONDS = 3000;
const LINE_HEIGHT = 1.38;
const BROWSER_BAR_PIXELS = 50;
const ROWS_FOR_BIG_RANKS = 36;
const ROWS_SIDEWAYS = 18;

const terminal = document.getElementById("terminal");
const message = document.getElementById("message");
const retry = document.getElementById("retry");

// Type small enough for big ranks as the window is now, and for the whole table once it is
// turned sideways. From 13 pixels up, three rows make a target of at least 44 pixels.
function fontSize() {
  const sideways = Math.min(innerWidth, innerHeight) - BROWSER_BAR_PIXELS;
  const rowHeight = Math.min(innerHeight / ROWS_FOR_BIG_RANKS, sideways / ROWS_SIDEWAYS);
  return Math.min(Math.max(Math.floor(rowHeight / LINE_HEIGHT), 13), 18);
}

let reconnecting = false;

async function reconnect() {
  if (reconnecting) return;
  reconnecting = true;
  document.body.classList.add("-closed");
  message.textContent = "Reconnecting… Your game is saved.";
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS / 3));
    if (document.hidden) continue;
    try {
      await fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(RETRY_MILLISECONDS) });
      return location.reload();
    } catch {
      // The server is still out of reach.
    }
  }
}

// The bundled script keeps its socket to itself, so watch it from here.
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    let silence;
    this.addEventListener("message", () => clearTimeout(silence));
    this.addEventListener("close", ({ code }) => {
      clearTimeout(silence);
      if (code !== TAKEN_OVER) return reconnect();
      message.textContent = "The game is open in another tab.";
      retry.hidden = false;
    });
    // After a locked screen, a socket can look open and be dead.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden || this.readyState !== WebSocket.OPEN) return;
      clearTimeout(silence);
      silence = setTimeout(reconnect, PONG_MILLISECONDS);
      this.send(JSON.stringify(["ping", String(Date.now())]));
    });
  }

  send(data) {
    if (this.readyState === WebSocket.OPEN) super.send(data);
  }
};

retry.addEventListener("click", () => location.reload());

// The cells are measured once, so the font must be there before the terminal is.
const startTerminal = window.onload;
window.onload = null;
await document.fonts.load('16px "Roboto Mono"').catch(() => {});
terminal.dataset.fontSize = fontSize();
terminal.dataset.sessionWebsocketUrl = `${location.origin.replace(/^http/, "ws")}/ws`;
startTerminal();

const field = terminal.querySelector("textarea");
field.setAttribute("inputmode", "none");
field.focus();
sendTouchesAsMouse(terminal.querySelector(".xterm-screen"));
