// Tells taps, swipes, strokes, drags and pinches apart. It knows nothing of squares.

import type { Point } from "./camera";

/** Pixels that a press may wander and still be a tap. */
const WANDER = { touch: 10, mouse: 5 };
/** A tap this soon after another, and this near it, is the second half of a double tap. */
const DOUBLE = { time: 320, distance: 32 };
/** A swipe is over within this time, and goes at least this far. */
const SWIPE = { time: 260, distance: 24 };

export interface GestureHandler {
  tap(point: Point, touch: boolean): void;
  pan(dx: number, dy: number): void;
  zoom(factor: number, point: Point): void;
  hover(point: Point | undefined): void;
  /** Whether a quick stroke of a finger is a swipe. It then pans only once it is too slow for one. */
  swipes(): boolean;
  swipe(dx: number, dy: number): void;
  /** Whether one finger paints. Only two then pan. */
  paints(): boolean;
  stroke(point: Point, isFirst: boolean): void;
}

interface Press {
  start: Point;
  /** Where it was when it last panned. */
  last: Point;
  time: number;
  /** Whether it has become a pan or a pinch, and so can no longer play anything. */
  spent: boolean;
  /** Whether it has begun to paint. */
  painting?: boolean;
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function watchGestures(element: HTMLElement, handler: GestureHandler, signal: AbortSignal) {
  const presses = new Map<number, Press>();
  let lastTap = { x: 0, y: 0, time: -Infinity };

  function pointOf(event: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
  const isTouch = (event: PointerEvent) => event.pointerType !== "mouse";
  const hasWandered = (event: PointerEvent, press: Press) =>
    distance(pointOf(event), press.start) > WANDER[isTouch(event) ? "touch" : "mouse"];
  const maySwipe = (event: PointerEvent, press: Press) =>
    isTouch(event) && handler.swipes() && event.timeStamp - press.time < SWIPE.time;

  function down(event: PointerEvent) {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    const start = pointOf(event);
    presses.set(event.pointerId, { start, last: start, time: event.timeStamp, spent: false });
    if (presses.size > 1) for (const press of presses.values()) press.spent = true;
  }

  function move(event: PointerEvent) {
    const [press, point] = [presses.get(event.pointerId), pointOf(event)];
    if (!press) return handler.hover(isTouch(event) ? undefined : point);
    const isUndecided = !press.spent && !press.painting;
    if (isUndecided && (!hasWandered(event, press) || maySwipe(event, press))) return;
    if (!press.spent && handler.paints()) {
      if (!press.painting) handler.stroke(press.start, true);
      [press.painting, press.last] = [true, point];
      return handler.stroke(point, false);
    }
    press.spent = true;
    const other = [...presses.values()].find((it) => it !== press)?.last;
    handler.pan((point.x - press.last.x) / presses.size, (point.y - press.last.y) / presses.size);
    if (other) {
      const factor = (distance(point, other) || 1) / (distance(press.last, other) || 1);
      handler.zoom(factor, { x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 });
    }
    press.last = point;
  }

  function up(event: PointerEvent) {
    const [press, point] = [presses.get(event.pointerId), pointOf(event)];
    presses.delete(event.pointerId);
    if (!press || press.spent || press.painting) return;
    if (handler.paints()) handler.stroke(press.start, true);
    else if (hasWandered(event, press)) {
      const swiped = maySwipe(event, press) && distance(point, press.start) >= SWIPE.distance;
      if (swiped) handler.swipe(point.x - press.start.x, point.y - press.start.y);
    } else if (
      press.time - lastTap.time > DOUBLE.time ||
      distance(point, lastTap) > DOUBLE.distance
    ) {
      lastTap = { ...point, time: event.timeStamp };
      handler.tap(press.start, isTouch(event));
    }
  }

  function wheel(event: WheelEvent) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a touchpad arrives as small turns of the wheel with Control held.
    handler.zoom(Math.exp(-pixels / (event.ctrlKey ? 120 : 600)), pointOf(event));
  }

  element.addEventListener("pointerdown", down, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", up, { signal });
  element.addEventListener("pointercancel", (event) => presses.delete(event.pointerId), { signal });
  element.addEventListener("pointerleave", () => handler.hover(undefined), { signal });
  // Otherwise Chromium takes a swipe for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), {
    signal,
    passive: false,
  });
  element.addEventListener("wheel", wheel, { signal, passive: false });
}
