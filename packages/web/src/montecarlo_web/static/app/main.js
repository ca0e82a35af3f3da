// Joins the view to the game, which runs in a worker, and to the browser.
//
// <html data-state> is "starting", then "live" once Python plays, or "stopped".

import { mount } from "../view/view.js";
import { Address, addressOf } from "./address.js";
import { JobPool } from "./jobs.js";
import { LastTable } from "./last-table.js";
import { describe, Notices } from "./notices.js";
import { keepOffline, onNewBuild } from "./offline.js";
import { askToKeepData, StoredFile } from "./storage.js";
import { chooseFile, download, share } from "./transfers.js";
import { startWorker } from "./workers.js";

/** @import { Call, FromTable, Reply } from "../messages.js" */
/** @import { Command, Screen } from "../view/screen.js" */

const SLOW_START_MILLISECONDS = 30_000;
// A move is stored before it is shown, unless the storage takes longer than this.
const SAVING_MILLISECONDS = 250;
const MAX_BACKUP_BYTES = 50_000_000; // as in bridge/backup.py

const page = document.documentElement.dataset;
const table = startWorker("table", hear);
const view = mount(send);
const notices = new Notices(view);
const stored = new StoredFile(() => stop(() => notices.takenOver()));
const address = new Address(
  (link) => page.state === "live" && call("open_link", link),
  (dialogs) => page.state === "live" && call("back", dialogs),
);
const jobs = new JobPool(
  (job, answer) => call("receive", job, answer),
  (failure) => call("lose_jobs", describe(failure)),
);

/** @type {Screen | undefined} */
let screen;
let lastTable = LastTable.recall();
let linkAtStart = "";
let hasPlayed = false;
/** @type {string[]} the names of the calls that the table has yet to answer */
const unanswered = [];
let isLastTableStale = false;
let replies = Promise.resolve();
let updateTimer = 0;

start();

async function start() {
  page.state = "starting";
  if (lastTable && address.mayLeadTo(lastTable.screen)) {
    view.show(lastTable.screen);
    notices.starting();
    performance.mark("last table");
  } else {
    lastTable = null;
  }
  setTimeout(() => page.state === "starting" && notices.slow(), SLOW_START_MILLISECONDS);
  document.addEventListener("visibilitychange", () => page.state === "live" && followVisibility());
  // A new build starts at once only if that interrupts nothing.
  onNewBuild(() => hasPlayed || page.state === "stopped" || location.reload());

  const file = await stored.open();
  linkAtStart = address.link;
  call("open", file, linkAtStart, matchMedia("(any-pointer: fine)").matches);
}

/** @param {Screen} first */
function goLive(first) {
  page.state = "live";
  performance.mark("live");
  notices.started();
  keepOffline(); // not sooner, or its downloads would hold up the first cards
  jobs.prepare();
  if (address.link !== linkAtStart) {
    call("open_link", address.link);
  } else if (lastTable?.commands.length && lastTable.matches(first)) {
    call("catch_up", JSON.stringify(lastTable.commands));
  }
  if (document.hidden) followVisibility();
}

/** @param {() => void} explain */
function stop(explain) {
  if (page.state === "stopped") return;
  page.state = "stopped";
  table.terminate();
  jobs.close();
  explain();
}

function followVisibility() {
  call(document.hidden ? "step_away" : "come_back");
}

/** @param {Command} command */
function send(...command) {
  if (!hasPlayed) askToKeepData(); // not sooner, since Firefox asks the player
  hasPlayed = true;
  if (page.state === "starting" && lastTable) {
    lastTable.take(command);
    view.show(lastTable.screen);
  } else if (page.state === "live") {
    // Browsers open a share sheet or a file dialog only during a tap, so these two cannot wait
    // for the worker. bridge/table.py has their buttons.
    if (command[0] === "press" && command[1] === "share") shareTable();
    if (command[0] === "press" && command[1] === "restore") chooseFile(restore);
    const [name, ...rest] = command;
    call(name, ...rest);
  }
}

async function shareTable() {
  const url = addressOf(screen?.table.link ?? "");
  const outcome = await share(document.title, url);
  if (outcome === "copied") notices.copied();
  if (outcome === "failed") call("show_link", url);
}

/** @param {File} file */
async function restore(file) {
  // One byte past the limit is enough for the bridge to refuse a file. One that cannot be read is
  // refused as empty.
  const start = file.slice(0, MAX_BACKUP_BYTES + 1);
  call("restore", new Uint8Array(await start.arrayBuffer().catch(() => new ArrayBuffer(0))));
}

/** @param {Call} call */
function call(...call) {
  unanswered.push(call[0]);
  table.postMessage(call);
}

/** @param {FromTable} message */
function hear(message) {
  if ("failure" in message) {
    stop(() => notices.failed(message));
  } else {
    replies = replies
      .then(() => take(message.reply))
      .catch((error) => stop(() => notices.failed({ failure: "fault", cause: String(error) })));
  }
}

/** @param {Reply} reply */
async function take(reply) {
  if (page.state === "stopped") return;
  const saved = stored.save(reply.store).then(() => notices.problem(stored.problem));
  // The clock is stored at an "update", and no tap should queue behind that.
  if (reply.store && unanswered[0] !== "update" && unanswered[0] !== "open") {
    await Promise.race([saved, new Promise((resolve) => setTimeout(resolve, SAVING_MILLISECONDS))]);
    if (page.state === "stopped") return;
  }
  for (const job of reply.cancelled) jobs.cancel(job);
  for (const [job, pickled] of reply.jobs) jobs.add(job, pickled);
  if (reply.download) download(reply.download.name, reply.download.data);
  if (reply.about) view.showAbout(JSON.parse(reply.about));

  unanswered.shift();
  isLastTableStale ||= Boolean(reply.store);
  const next = /** @type {Screen} */ (JSON.parse(reply.screen));
  const isFirst = page.state === "starting";
  if (isFirst) {
    goLive(next);
    if (unanswered.length) return; // the marks of early taps must not blink
  }
  show(next);
  if (isFirst) call("update"); // for the rules and tips, which the first reply leaves out
}

/** @param {Screen} next */
function show(next) {
  view.show((screen = next));
  if (unanswered.length) return; // what follows needs the latest screen only
  address.follow(next);
  if (isLastTableStale && !stored.problem) isLastTableStale = !LastTable.remember(next);
  clearTimeout(updateTimer);
  if (next.update_in !== null) updateTimer = setTimeout(call, next.update_in * 1000, "update");
}
