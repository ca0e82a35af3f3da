// The devices that need special care.

// An iPad calls itself a Mac, but no Mac has a touch screen.
export const IS_IOS =
  /iPad|iPhone|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

/** Every browser on iOS is Safari inside, and keeps data as Safari does. */
export const IS_SAFARI = IS_IOS || /Macintosh.*Version\/.*Safari/.test(navigator.userAgent);

/** Whether the site was started from the home screen or the Dock. */
export const IS_INSTALLED =
  matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;
