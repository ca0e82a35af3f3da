// The emulator understands only a mouse, so the first finger is re-sent as one.

const WOBBLE_PIXELS = 12;

export function sendTouchesAsMouse(screen) {
  let finger = null;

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

  const listen = (type, handle) =>
    document.addEventListener(
      type,
      (event) => {
        if (event.target.closest("#curtain")) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event, [...event.changedTouches].find((touch) => touch.identifier === finger?.id));
      },
      { capture: true, passive: false },
    );

  listen("touchstart", (event) => {
    if (event.touches.length > event.changedTouches.length) return;
    const { identifier, clientX, clientY } = event.changedTouches[0];
    finger = { id: identifier, start: { clientX, clientY }, drags: false };
    send("mousedown", finger.start, 1);
  });

  listen("touchmove", (_, touch) => {
    if (!touch) return;
    const { clientX, clientY } = finger.start;
    finger.drags ||= Math.hypot(touch.clientX - clientX, touch.clientY - clientY) > WOBBLE_PIXELS;
    if (finger.drags) send("mousemove", touch, 1);
  });

  listen("touchend", (_, touch) => {
    if (!touch) return;
    send("mouseup", finger.drags ? touch : finger.start, 0);
    finger = null;
  });

  // The title bar is in the corner, and a drop there does nothing.
  listen("touchcancel", (_, touch) => {
    if (!touch) return;
    send("mouseup", { clientX: 0, clientY: 0 }, 0);
    finger = null;
  });

  document.addEventListener("contextmenu", (event) => event.preventDefault());
  document.addEventListener("gesturestart", (event) => event.preventDefault());
}
