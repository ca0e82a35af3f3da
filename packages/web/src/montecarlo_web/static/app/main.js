// Joins the view to the game, which runs in a worker, and to the browser.
//
// <html data-state> is "starting", then "live" once Python plays, or "stopped".

import { part } from "../view/dom.js";
import { mount } from "../view/view.js";
import { Address, addressOf, reloadWithoutLink } from "./address.js";
import { EarlyTable } from "./early-table.js";
import { JobPool } from "./jobs.js";
import * as language from "./language.js";
import { describe, Notices } from "./notices.js";
import { keepOffline, onNewBuild } from "./offline.js";
import { adviseOnSafari } from "./safari.js";
import { askToKeepData, StoredFile } from "./storage.js";
import { chooseFile, download, share } from "./transfers.js";
import { startWorker } from "./workers.js";

/** @import { Call, FromTable, Reply } from "../messages.js" */
/** @import { Command, Screen } from "../view/screen.js" */

// A move is stored before it is shown, unless the storage takes longer than this.
const SAVING_MILLISECONDS = 250;
const MAX_BACKUP_BYTES = 1_000_000_000; // as in bridge/backup.py

const page = document.documentElement.dataset;
const view = mount(send);
const notices = new Notices(view);
const stored = new StoredFile(() => stop(() => notices.takenOver(reloadWithoutLink)));
const address = new Address(
  (link) => page.state === "live" && call("open_link", link),
  (dialogs) => page.state === "live" && call("back", dialogs),
);
const jobs = new JobPool(
  (job, answer) => call("receive", job, answer),
  (failure) => call("lose_jobs", describe(failure)),
);

/** @type {Worker | undefined} */
let table;
/** @type {EarlyTable | null} */
let early = null;
let linkAtStart = "";
let hadGames = false;
let hasPlayed = false;
/** @type {string[]} the names of the calls that the table has yet to answer */
const unanswered = [];
let problemTold = "";
let isAway = false; // as of the last reply
let isLastTableStale = false;
let replies = Promise.resolve();
let updateTimer = 0;

start().catch(stopForFault);

async function start() {
  page.state = "starting";
  notices.progress(0);
  document.addEventListener("visibilitychange", () => page.state === "live" && followVisibility());
  // A new build starts at once only if that interrupts nothing.
  onNewBuild(() => hasPlayed || page.state === "stopped" || location.reload());

  // On a slow line Python's download would hold up a newcomer's first cards, so it waits for them.
  const [tag, last] = [language.expectedLanguage(), EarlyTable.last()];
  const opening = last || address.link ? undefined : language.openingIn(tag);
  if (!opening) table = startWorker("table", hear);
  const opened = stored.open();
  const about = await language.switchPageTo(tag);
  if (about) view.showAbout(about);
  // These rules are of the site's first game. Python sends those of any other.
  part("about").hidden = Boolean(address.game) && address.game !== part("about").dataset.game;
  if (last && address.mayLeadTo(last.screen)) showEarly(last);
  const file = await opened;
  const steps = file ? [] : await opening;
  if (steps?.length) showEarly(EarlyTable.opening(steps));
  if (page.state === "stopped") return;
  table ??= startWorker("table", hear);

  const catalogue = await language.catalogueOf(tag);
  hadGames = Boolean(file);
  linkAtStart = address.link;
  const device = {
    has_keyboard: matchMedia("(any-pointer: fine)").matches,
    has_vibration: "vibrate" in navigator && navigator.maxTouchPoints > 0,
    languages: [language.BROWSERS_LANGUAGE],
  };
  call("open", file, linkAtStart, device, catalogue);
}

/** @param {EarlyTable} shown */
function showEarly(shown) {
  if (!early) performance.mark("first cards");
  early = shown;
  view.show(early.screen);
  // The notice lies over the game's title, so a newcomer gets it only once it matters.
  if (early.isWaiting || (early.played.length && !early.screen.table.guided)) {
    notices.waiting(early.isWaiting && early.pending.length > 0);
  }
}

/** @param {Screen} first */
function goLive(first) {
  page.state = "live";
  performance.mark("live");
  notices.started();
  if (address.link !== linkAtStart) {
    call("open_link", address.link);
  } else if (early?.startedAs(first)) {
    call("catch_up", JSON.stringify(early.played), JSON.stringify(early.pending));
  }
  if (document.hidden) followVisibility();
  // Not sooner, or their downloads would hold up the game.
  jobs.prepare();
  keepOffline((file) => notices.altered(file));
  language.allCatalogues().then((all) => call("add_languages", ...all.filter(Boolean)));
}

/** @param {() => void} explain */
function stop(explain) {
  if (page.state === "stopped") return;
  page.state = "stopped";
  table?.terminate();
  jobs.close();
  explain();
}

/** @param {unknown} error */
function stopForFault(error) {
  stop(() => notices.failed({ failure: "fault", cause: String(error) }));
}

function followVisibility() {
  call(document.hidden ? "step_away" : "come_back");
}

/** @param {Command} command */
function send(...command) {
  if (!hasPlayed) askToKeepData(); // not sooner, since Firefox asks the player
  hasPlayed = true;
  if (page.state === "starting" && early) {
    early.take(command);
    showEarly(early);
  } else if (page.state === "live") {
    // Safari opens a file dialog only during a tap, so this cannot wait for the bridge's word.
    if (command[0] === "press" && command[1] === "restore") chooseFile(restore);
    const [name, ...rest] = command;
    call(name, ...rest);
  }
}

/** @param {Screen} screen */
async function shareTable({ table: { share_text: text, link } }) {
  const url = addressOf(link ?? "");
  const whole = `${text}\n${url}`.trim();
  const outcome = await share(text ? { text, url } : { title: document.title, url }, whole);
  if (outcome === "copied") notices.copied();
  if (outcome === "failed") call("show_link", whole);
}

/** @param {File} file */
async function restore(file) {
  // The bridge refuses a file that is too large by its size, and one that cannot be read as empty.
  const wanted = file.size > MAX_BACKUP_BYTES ? new Blob() : file;
  const data = await wanted.arrayBuffer().catch(() => new ArrayBuffer(0));
  call("restore", new Uint8Array(data), file.size);
}

/** @param {Call} call */
function call(...call) {
  unanswered.push(call[0]);
  table?.postMessage(call);
}

/** @param {FromTable} message */
function hear(message) {
  if ("failure" in message) {
    stop(() => notices.failed(message));
  } else if ("reply" in message) {
    replies = replies.then(() => take(message.reply)).catch(stopForFault);
  } else if (page.state === "starting") {
    notices.progress(message.progress);
  }
}

/** @param {Reply} reply */
async function take(reply) {
  if (page.state === "stopped") return;
  const next = /** @type {Screen} */ (JSON.parse(reply.screen));
  if (reply.shares) shareTable(next); // at once, while the browser still credits it to the tap
  const saved = save(reply);
  // The clock is stored at an "update", and no tap should queue behind that.
  if (reply.store && unanswered[0] !== "update" && unanswered[0] !== "open") {
    await Promise.race([saved, new Promise((resolve) => setTimeout(resolve, SAVING_MILLISECONDS))]);
  }
  if (next.look.language !== language.current) {
    await language.switchPageTo(next.look.language);
    notices.redraw();
  }
  if (page.state === "stopped") return;
  for (const job of reply.cancelled) jobs.cancel(job);
  for (const [job, pickled] of reply.jobs) jobs.add(job, pickled);
  if (reply.download) download(reply.download.name, reply.download.data);
  if (reply.about) view.showAbout(JSON.parse(reply.about));

  const answered = unanswered.shift();
  if (answered === "step_away" || answered === "come_back") isAway = answered === "step_away";
  isLastTableStale ||= Boolean(reply.store);
  if (answered === "open") goLive(next);
  if (answered !== "open" || !early || !unanswered.length) show(next); // early moves must not blink
}

/** @param {Reply} reply */
async function save({ store, is_restoring }) {
  await stored.save(store);
  if (is_restoring) call("finish_restoring", stored.problem);
  if (stored.problem !== problemTold) call("report_storage", (problemTold = stored.problem));
}

/** @param {Screen} next */
function show(next) {
  view.show(next);
  // Under a page or in a hidden tab the cards lie face down, and the next visit must not show that.
  if (isLastTableStale && !stored.problem && !isAway && !next.page) {
    isLastTableStale = !EarlyTable.keepAsLast(next);
  }
  if (unanswered.length) return; // what follows needs the latest screen only
  address.follow(next);
  adviseOnSafari(hadGames || next.table.is_over, notices, (...page) => call("tell", ...page));
  clearTimeout(updateTimer);
  if (next.update_in !== null) updateTimer = setTimeout(call, next.update_in * 1000, "update");
}
