// Keeps one whole build of the site, so that it starts without a network.
//
// The builder puts BUILD in front of this script, so each build changes it, and the browser then
// installs it anew. It takes over only once every file has arrived intact.
/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const PREFIX = `montecarlo ${HOME} `; // other sites on this host have their own caches
const CACHE = PREFIX + BUILD.id;
const CARRIAGE_RETURN = 13;

worker.oninstall = (event) => event.waitUntil(install());
worker.onactivate = (event) => event.waitUntil(worker.clients.claim());

worker.onfetch = (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  const path = request.url.slice(HOME.length).split(/[?#]/)[0];
  if (path === "" || path === "index.html") {
    event.respondWith(stored(HOME, { cacheName: CACHE }, request));
    event.waitUntil(deleteOlderBuilds());
  } else if (path === "manifest.webmanifest") {
    event.respondWith(stored(path, { cacheName: CACHE }, request));
  } else if (/^(app|python)-[0-9a-f]+\//.test(path)) {
    // Any cache will do, since these folders are named after their contents. A page that is still
    // running the build before this one finds its files too.
    event.respondWith(stored(path, {}, request));
  }
};

/**
 * @param {string} path
 * @param {MultiCacheQueryOptions} options
 * @param {Request} otherwise
 */
async function stored(path, options, otherwise) {
  const found = caches.match(path, { ...options, ignoreVary: true }).catch(() => undefined);
  return (await found) ?? fetch(otherwise);
}

async function install() {
  const cache = await caches.open(CACHE);
  // Hosts may change a page, so it has no checksum. But it must be the page of this build. Some
  // hosts serve it only by its name, and others only as the folder.
  const page = await (await download("index.html").catch(() => download(HOME))).text();
  if (!page.includes(BUILD.id)) throw new Error("the host's page is of another build");

  const files = Object.entries(BUILD.files).map(async ([path, checksum]) => {
    const kept = path.includes("/") && (await caches.match(path, { ignoreVary: true }));
    await cache.put(path, kept || (await checked(path, checksum)));
  });
  await Promise.all(files);
  await cache.put(HOME, new Response(page, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/** @param {string} path */
async function download(path) {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.status} for ${path}`);
  return response;
}

/**
 * Git and FTP may change the line ends of text, so its checksum leaves out carriage returns, as in
 * building/page.py. The pages hear of any other change.
 *
 * @param {string} path
 * @param {string} checksum
 */
async function checked(path, checksum) {
  const response = await download(path);
  let bytes = new Uint8Array(await response.clone().arrayBuffer());
  if (!bytes.includes(0)) bytes = bytes.filter((byte) => byte !== CARRIAGE_RETURN);
  const found = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (btoa(String.fromCharCode(...found)) === checksum) return response;
  for (const client of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (client.url.startsWith(HOME)) client.postMessage({ altered: path.split("/").at(-1) });
  }
  throw new Error(`the host has changed ${path}`);
}

/** A later cache belongs to a build that is being installed. Caches are listed oldest first. */
async function deleteOlderBuilds() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const older = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  await Promise.all(older.map((name) => caches.delete(name)));
}
