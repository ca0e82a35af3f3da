// Tells the server whether the player can see the table, and comes back after a drop.

const TAKEN_OVER = 4000; // the close code for a game that another tab has opened
const BEAT_MILLISECONDS = 1000;
// Silence is counted in beats, not by the clock, so that a page that was stalled is not misled.
const SILENT_BEATS = 3;
const SILENT_BEATS_AT_FIRST = 10;
const RETRY_MILLISECONDS = 500;
const FETCH_MILLISECONDS = 3000;

const message = document.getElementById("message");
const retry = document.getElementById("retry");
retry.addEventListener("click", () => location.reload());

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

async function serverAnswers() {
  const timeout = new AbortController(); // iOS 15 has no shorter way to time a request out
  setTimeout(() => timeout.abort(), FETCH_MILLISECONDS);
  try {
    await fetch(location.href, { method: "HEAD", signal: timeout.signal });
    return true;
  } catch {
    return false;
  }
}

async function reconnect() {
  message.textContent = message.dataset.reconnecting;
  do {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  } while (document.hidden || !(await serverAnswers()));
  location.reload();
}

function offerToTakeBack() {
  message.textContent = message.dataset.elsewhere;
  retry.hidden = false;
}

// textual-serve's script keeps its socket to itself, so page.js hands it this class to use.
export class TableSocket extends WebSocket {
  constructor(address) {
    const keyboard = matchMedia("(pointer: coarse)").matches ? 0 : 1;
    super(`${address}&keyboard=${keyboard}&zone=${-new Date().getTimezoneOffset()}`);
    this.beatsLeft = SILENT_BEATS_AT_FIRST;
    this.beats = setInterval(() => this.beat(), BEAT_MILLISECONDS);
    this.addEventListener("open", () => this.report());
    this.addEventListener("message", () => (this.beatsLeft = SILENT_BEATS));
    this.addEventListener("close", ({ code }) =>
      this.end(code === TAKEN_OVER ? offerToTakeBack : reconnect),
    );
    document.addEventListener("visibilitychange", () => this.report());
  }

  // When Wi-Fi fades or a screen is locked, a socket can look open and be dead.
  beat() {
    if (document.hidden) return;
    if (this.beatsLeft-- > 0) this.report();
    else this.end(reconnect);
  }

  report() {
    this.send(JSON.stringify(document.hidden ? ["hidden"] : ["visible", today()]));
  }

  end(next) {
    if (!this.beats) return;
    clearInterval(this.beats);
    this.beats = null;
    document.body.classList.add("-closed");
    this.close();
    next();
  }

  send(data) {
    if (this.readyState === WebSocket.OPEN) super.send(data);
  }
}
