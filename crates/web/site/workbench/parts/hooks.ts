import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { explain, track } from "../model/activity";

interface Answered<T> {
  value?: T;
  error?: string;
}

/** The latest answer. The one before it stays until it comes, so that nothing flickers. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): Answered<T> {
  const [answered, setAnswered] = useState<Answered<T>>({});
  useLayoutEffect(() => {
    let isWanted = true;
    if (answered.error) setAnswered({});
    track(ask()).then(
      (value) => isWanted && setAnswered({ value }),
      (error) => isWanted && setAnswered({ error: explain(error) }),
    );
    return () => void (isWanted = false);
  }, inputs);
  return answered;
}

export function useTitle(...parts: (string | undefined)[]): void {
  const title = [...new Set(parts), "Quadrille"].filter(Boolean).join(" · ");
  useLayoutEffect(() => void (document.title = title), [title]);
}

export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return width;
}
