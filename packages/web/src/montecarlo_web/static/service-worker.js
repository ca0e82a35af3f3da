// Keeps one whole build of the site, so that it starts without a network.
//
// The builder puts BUILD in front of this script, so each build changes it, and the browser then
// installs it anew. It takes over only once every file has arrived intact.
/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const PREFIX = `montecarlo ${HOME} `; // other sites on this host have their own caches
const CACHE = PREFIX + BUILD.id;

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
  // Hosts may add to a page, so it has no checksum. But it must be the page of this build.
  const page = await (await fetch(HOME, { cache: "no-cache" })).text();
  if (!page.includes(BUILD.id)) throw new Error("the host's page is of another build");

  const files = Object.entries(BUILD.files).map(async ([path, integrity]) => {
    const kept = path.includes("/") && (await caches.match(path, { ignoreVary: true }));
    await cache.put(path, kept || (await fetch(path, { integrity, cache: "no-cache" })));
  });
  await Promise.all(files);
  await cache.put(HOME, new Response(page, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/** A later cache belongs to a build that is being installed. Caches are listed oldest first. */
async function deleteOlderBuilds() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const older = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  await Promise.all(older.map((name) => caches.delete(name)));
}
