// A board to play on, and a board as a still picture.

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { clamp, middleOf, type Camera } from "../board/camera";
import { watchGestures } from "../board/gestures";
import { Renderer } from "../board/renderer";
import type { Board as BoardData, Pad, Square } from "../generated";
import { keyAlong } from "../input/directions";
import { playSound } from "../sounds";
import { ToolButton } from "./Buttons";
import { useHost, useSkin } from "./context";
import { plain, Words } from "./Words";

const ZOOM_STEP = 1.35;
/** A swipe of this many CSS pixels is its arrow with Shift. */
const LONG_SWIPE = 130;
/** The small map appears when less than this share of the board is in sight. */
const MAPPED_SHARE = 0.5;
/** The small map's area in CSS pixels, as a share of the view's and at most. */
const MAP_AREA = { share: 0.035, most: 20000 };

/** Keeps a renderer on a canvas that fills its parent. */
function useRenderer(
  canvas: RefObject<HTMLCanvasElement | null>,
  make: (canvas: HTMLCanvasElement) => Renderer,
) {
  const renderer = useRef<Renderer | null>(null);
  useLayoutEffect(() => {
    const parent = canvas.current?.parentElement;
    if (!canvas.current || !parent) return;
    const made = (renderer.current = make(canvas.current));
    const resize = () => made.resize(parent.clientWidth, parent.clientHeight);
    const observer = new ResizeObserver(resize);
    observer.observe(parent);
    // The pixel ratio can change while the size stays.
    addEventListener("resize", resize);
    return () => {
      observer.disconnect();
      removeEventListener("resize", resize);
      made.stop();
    };
  }, []);
  return renderer;
}

export function Picture({ board }: { board: BoardData }) {
  const [canvas, skin] = [useRef<HTMLCanvasElement>(null), useSkin()];
  const renderer = useRenderer(canvas, (element) => new Renderer(element));
  useLayoutEffect(() => renderer.current?.showStill(board, skin), [board, skin]);
  return (
    <span class="picture">
      <canvas ref={canvas} aria-hidden="true" />
    </span>
  );
}

export function Board(props: {
  board: BoardData;
  index: number;
  pad: Pad | null;
  leastSize?: number;
}) {
  const { board, index } = props;
  const [canvas, skin, { send }] = [useRef<HTMLCanvasElement>(null), useSkin(), useHost()];
  const latest = useRef(props);
  latest.current = props;
  const [zooms, setZooms] = useState(false);
  const [isLost, setLost] = useState(false);
  const [mapWidth, setMapWidth] = useState(0);

  const renderer = useRenderer(canvas, (element) => {
    const made = new Renderer(element, () => {
      const [{ camera }, { focus, width, height }] = [made, latest.current.board];
      const area = Math.min(MAP_AREA.most, camera.width * camera.height * MAP_AREA.share);
      setZooms(camera.share < 1 || camera.isZoomed);
      setLost(focus !== null && !camera.sees(focus));
      setMapWidth(camera.share < MAPPED_SHARE ? Math.round(Math.sqrt((area * width) / height)) : 0);
    });
    made.camera.leastSize = props.leastSize;
    return made;
  });

  useLayoutEffect(() => {
    const [element, view] = [canvas.current, renderer.current];
    if (!element || !view) return;
    const { camera } = view;
    const listening = new AbortController();
    const takesTaps = () => latest.current.board.takes_taps;
    let painted = "";
    watchGestures(
      element,
      {
        tap(point, touch) {
          view.tapped = takesTaps() ? camera.squareAt(point) : undefined;
          if (view.tapped) send({ is: "square", board: index, at: view.tapped, touch });
        },
        pan(dx, dy) {
          camera.panBy(dx, dy);
          view.redraw();
        },
        zoom: (factor, point) => view.zoomBy(factor, point),
        hover: (point) => view.hover(point && takesTaps() ? camera.squareAt(point) : undefined),
        paints: () => latest.current.board.takes_strokes,
        stroke(point, isFirst) {
          const at = camera.squareAt(point);
          if (isFirst) painted = "";
          if (!at || at.join() === painted) return;
          send({ is: "trigger", trigger: { command: ["stroke", [...at, Number(!painted)]] } });
          [view.tapped, painted] = [at, at.join()];
        },
        swipes: () => latest.current.pad?.swipe ?? false,
        swipe(dx, dy) {
          const shift = Math.hypot(dx, dy) >= LONG_SWIPE ? "Shift-" : "";
          const key = keyAlong(dx, dy, latest.current.pad?.diagonals ?? false);
          const name = /^(Up|Down|Left|Right)$/.test(key) ? shift + key : key;
          for (const motion of ["down", "up"] as const) send({ is: "key", name, motion });
        },
      },
      listening.signal,
    );
    /** For tests: a square's middle in the window, and its side. */
    function squareToPoint(column: number, row: number) {
      const [{ x, y }, box] = [
        camera.project(middleOf([column, row])),
        canvas.current?.getBoundingClientRect(),
      ];
      return {
        x: (box?.x ?? 0) + x / camera.ratio,
        y: (box?.y ?? 0) + y / camera.ratio,
        size: camera.size,
      };
    }
    Object.assign(element, { squareToPoint });
    return () => listening.abort();
  }, [index, send]);

  useLayoutEffect(() => {
    const effects = renderer.current?.show(board, skin) ?? [];
    new Set(effects.map((effect) => effect.kind)).forEach(playSound);
  }, [board, skin]);

  useEffect(() => {
    const [element, camera] = [canvas.current, renderer.current?.camera];
    if (element && camera)
      element.style.translate = `0 ${-liftFor(element, camera, board.focus)}px`;
  });

  function recentre() {
    if (board.focus) renderer.current?.camera.follow(board.focus);
    renderer.current?.redraw();
  }

  return (
    <figure class="board">
      {board.caption.length > 0 && (
        <figcaption>
          <Words text={board.caption} />
        </figcaption>
      )}
      <div class="view">
        <canvas
          ref={canvas}
          data-board={index}
          data-takes-taps={board.takes_taps}
          role="img"
          aria-label={plain(board.caption) || "The board"}
        />
        {mapWidth > 0 && renderer.current && (
          <SmallMap renderer={renderer.current} board={board} width={mapWidth} />
        )}
        <div class="zoom">
          {zooms && (
            <ToolButton
              icon="plus"
              label="Zoom in"
              repeatable
              onPress={() => renderer.current?.zoomBy(ZOOM_STEP)}
            />
          )}
          {zooms && (
            <ToolButton
              icon="minus"
              label="Zoom out"
              repeatable
              onPress={() => renderer.current?.zoomBy(1 / ZOOM_STEP)}
            />
          )}
          {isLost && <ToolButton icon="target" label="Back to the action" onPress={recentre} />}
        </div>
      </div>
    </figure>
  );
}

/** How far to slide a canvas up, so that a dialog across its foot leaves the focus in sight. */
function liftFor(canvas: HTMLCanvasElement, camera: Camera, focus: Square | null): number {
  const dialog = document.querySelector<HTMLElement>(".overlay:not([inert]) .dialog");
  if (!focus || !dialog || dialog.offsetWidth < camera.width - 2) return 0;
  const above = dialog.offsetTop - (canvas.parentElement?.getBoundingClientRect().top ?? 0);
  const depth = camera.project(middleOf(focus)).y / camera.ratio;
  const isHidden = above > camera.size && depth > above - 1.5 * camera.size;
  return isHidden ? Math.round(clamp(depth - above / 2, 0, Math.max(0, camera.height - above))) : 0;
}

function SmallMap({
  renderer,
  board,
  width,
}: {
  renderer: Renderer;
  board: BoardData;
  width: number;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const height = (width * board.height) / board.width;
  useLayoutEffect(() => {
    renderer.mapCanvas = canvas.current;
    renderer.redraw();
    return () => void (renderer.mapCanvas = null);
  }, [renderer, width, height]);

  function lookThere({ buttons, offsetX, offsetY }: PointerEvent) {
    if (buttons === 1) renderer.lookAtMap(offsetX / width, offsetY / height);
  }
  return (
    <canvas
      ref={canvas}
      class="small-map"
      aria-hidden="true"
      width={Math.round(width * devicePixelRatio)}
      height={Math.round(height * devicePixelRatio)}
      style={{ width: `${width}px` }}
      onPointerDown={lookThere}
      onPointerMove={lookThere}
    />
  );
}
