// What is too small, cut off, overprinted or out of sight on the screen that shows.
// A covered card is hidden if a tap on its rank or suit would reach another card.
() => {
  const faults = [];
  const root = document.querySelector("dialog[open]") ?? document.querySelector("#table");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  for (const each of root.querySelectorAll("button, .caption, #lines")) {
    const box = each.getBoundingClientRect();
    const name = each.ariaLabel ?? each.textContent.trim();
    const fault = (what) => faults.push(`${name} ${what}`);
    if (!box.width || !each.checkVisibility({ visibilityProperty: true })) continue;
    const isOut = box.top < 0 || box.bottom > innerHeight + 0.5;
    if (box.left < 0 || box.right > innerWidth + 0.5 || (isOut && !each.closest(".rows")))
      fault("is off the screen");
    if (each.matches(".button")) {
      if (Math.min(box.width, box.height) < (each.closest(".today") ? 24 : 43.5)) fault("is small");
      if (each.scrollWidth > each.clientWidth + 1) fault("is cut off");
    } else if (each.dataset.card) {
      const reached = [0.1, 0.9].map((share) => document.elementFromPoint(
        box.left + share * box.width, box.top + 0.34 * box.width));
      if (reached.some((other) => other !== each)) fault("is hidden");
    }
  }
  const words = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const holder = node.parentElement;
    // Details are dropped where they do not fit, and a message may lie over the cards.
    if (!node.data.trim() || holder.closest(".unseen, .titles p, svg, .move")) continue;
    if (!holder.checkVisibility({ visibilityProperty: true })) continue;
    const range = new Range();
    range.selectNode(node);
    const layer = holder.closest(".rows, .spilled");
    const frame = (holder.closest(".button, .sheet, h1") ?? root).getBoundingClientRect();
    for (const box of range.getClientRects()) {
      const [top, bottom] = [box.top + box.height / 4, box.bottom - box.height / 4];
      const { left, right } = box;
      const isOut = !layer && (top < frame.top || bottom > frame.bottom);
      if (isOut || left < frame.left - 1 || right > frame.right + 1)
        faults.push(`${node.data} is cut off`);
      const under = words.find((other) => other.layer === layer && other.top < bottom
        && top < other.bottom && other.left + 1 < right && left + 1 < other.right);
      if (under) faults.push(`${node.data} overprints ${under.text}`);
      words.push({ text: node.data, layer, top, bottom, left, right });
    }
  }
  return faults;
}
