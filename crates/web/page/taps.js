// A tap often changes what lies under the finger. The second of two quick taps was aimed at the
// control that the first one pressed, so it must never press another that has taken its place.

/** For how long after a tap the next may be its double, in milliseconds. */
const DOUBLE = 600;

export function guardDoubleTaps() {
  /** @type {{control: Element, label: string | null, place: DOMRect, time: number} | undefined} */
  let last;
  let isTouch = false;
  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"), { capture: true });
  addEventListener("click", (event) => {
    const { target, detail, clientX: x, clientY: y } = event;
    // A click that has no count came from the keyboard.
    if (detail === 0 || !(target instanceof Element)) return;
    const [control, time] = [target.closest("button, a"), performance.now()];
    if (last && (detail > 1 || (isTouch && time - last.time < DOUBLE))) {
      const { left, right, top, bottom } = last.place;
      const isSame = control === last.control || control?.textContent === last.label;
      if (!isSame && x >= left && x <= right && y >= top && y <= bottom) {
        last.time = time;
        event.preventDefault();
        return event.stopImmediatePropagation();
      }
    }
    last = control ? { control, label: control.textContent, place: control.getBoundingClientRect(), time } : undefined;
  }, { capture: true });
}
