// The emulator understands only a mouse, so fingers are re-sent as one, in the order they landed.

const WOBBLE_PIXELS = 12;
const TITLE_BAR = { clientX: 0, clientY: 0 }; // a drop there does nothing

export function sendTouchesAsMouse(screen) {
  // The first finger holds the mouse button. Any others wait for their turn.
  let fingers = [];

  const send = (type, point, buttons) =>
    screen.dispatchEvent(
      new MouseEvent(type, {
        bubbles: true,
        cancelable: true,
        view: window,
        button: 0,
        buttons,
        clientX: point.clientX,
        clientY: point.clientY,
      }),
    );

  const pressFirst = () => fingers.length && send("mousedown", fingers[0].start, 1);

  // A finger that slid while it waited was part of a pinch, and gets no turn.
  const releaseFirst = (point) => {
    send("mouseup", point, 0);
    fingers = fingers.slice(1).filter((finger) => !finger.drags);
    pressFirst();
  };

  const forget = (finger) => (fingers = fingers.filter((other) => other !== finger));

  const listen = (type, handle) =>
    document.addEventListener(
      type,
      (event) => {
        if (event.target.closest("#curtain")) return;
        event.preventDefault();
        event.stopPropagation();
        for (const touch of Array.from(event.changedTouches)) {
          const finger = fingers.find(({ id }) => id === touch.identifier);
          if (finger || type === "touchstart") handle(touch, finger, event);
        }
      },
      { capture: true, passive: false },
    );

  listen("touchstart", ({ identifier, clientX, clientY }, _, event) => {
    // A system gesture can take a finger away without a word.
    const down = Array.from(event.touches, (touch) => touch.identifier);
    if (fingers.some(({ id }) => id === identifier || !down.includes(id))) fingers = [];
    fingers.push({ id: identifier, start: { clientX, clientY }, drags: false });
    if (fingers.length === 1) pressFirst();
  });

  listen("touchmove", (touch, finger) => {
    const { clientX, clientY } = finger.start;
    finger.drags ||= Math.hypot(touch.clientX - clientX, touch.clientY - clientY) > WOBBLE_PIXELS;
    if (finger.drags && finger === fingers[0]) send("mousemove", touch, 1);
  });

  listen("touchend", (touch, finger) => {
    if (finger === fingers[0]) return releaseFirst(finger.drags ? touch : finger.start);
    if (finger.drags || fingers[0].drags) return forget(finger);
    // A tap made while an earlier finger rests: both are taps.
    while (fingers.includes(finger)) releaseFirst(fingers[0].start);
  });

  listen("touchcancel", (_, finger) =>
    finger === fingers[0] ? releaseFirst(TITLE_BAR) : forget(finger),
  );

  document.addEventListener("contextmenu", (event) => event.preventDefault());
  document.addEventListener("gesturestart", (event) => event.preventDefault());
}
