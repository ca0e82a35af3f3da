// Safari deletes a site's data after seven days without a visit, unless the site is started from
// the home screen. But that app begins with empty storage. Its players are told of both.

import { phrase } from "../phrases.js";
import { IS_INSTALLED, IS_SAFARI } from "./devices.js";
import { recall, remember } from "./storage.js";

/** @import { Notices } from "./notices.js" */

let isDue = IS_SAFARI && !recall("knows of Safari");

/**
 * At most once a visit, until the player has read on: in Safari once there are games to lose, and
 * in the app while it has none.
 *
 * @param {boolean} hasGames
 * @param {Notices} notices
 * @param {(title: string, text: string) => void} tell
 */
export function adviseOnSafari(hasGames, notices, tell) {
  if (!isDue || hasGames === IS_INSTALLED) return;
  isDue = false;
  const warning = IS_INSTALLED
    ? phrase("Games that you played in Safari are not here yet.")
    : phrase("Safari deletes your games after seven days without a visit.");
  notices.advise(warning, () => {
    remember("knows of Safari", true);
    const install = phrase(
      "To keep them, open Safari's Share menu and add this site to the Home Screen or the Dock.",
    );
    const move = phrase(
      "The app starts empty. To bring your games across, choose Back up in this game's Menu in Safari, and then Restore in the app.",
    );
    const lines = IS_INSTALLED ? [warning, move] : [warning, install, move];
    tell(phrase("Keeping your games"), lines.join("\n"));
  });
}
