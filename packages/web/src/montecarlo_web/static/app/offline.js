// The page's side of the service worker. Browsers allow none over plain http, or where storage is
// switched off, and the game then simply needs the network.

const SCRIPT = new URL("service-worker.js", location.href).href;

/**
 * Has the site kept for use without a network, and looks for a new build.
 *
 * @param {(file: string) => void} onAltered a file is not as it was built, so neither works
 */
export async function keepOffline(onAltered) {
  try {
    navigator.serviceWorker.onmessage = ({ data }) => onAltered(data.altered);
    const registration = await navigator.serviceWorker.register(SCRIPT, { updateViaCache: "none" });
    await registration.update();
  } catch {
    // The next start tries again.
  }
}

/** @param {() => void} listener all of a new build has arrived, and a reload would start it */
export function onNewBuild(listener) {
  try {
    const workers = navigator.serviceWorker;
    if (workers.controller?.scriptURL === SCRIPT) workers.oncontrollerchange = listener;
  } catch {
    // There is no service worker, so each start gets the host's latest build anyway.
  }
}
