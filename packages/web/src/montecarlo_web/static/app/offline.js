/**
 * Has the service worker keep the site for use without a network, and look for a new build.
 *
 * @param {() => void} onNewBuild all of it has arrived, and a reload would start it
 */
export function keepOffline(onNewBuild) {
  try {
    const workers = navigator.serviceWorker;
    const script = new URL("service-worker.js", location.href).href;
    if (workers.controller?.scriptURL === script) workers.oncontrollerchange = onNewBuild;
    workers
      .register(script, { updateViaCache: "none" })
      .then((registration) => registration.update())
      .catch(() => {}); // there is no network, and the next start tries again
  } catch {
    // Browsers allow no service worker over plain http, or where storage is switched off.
  }
}
