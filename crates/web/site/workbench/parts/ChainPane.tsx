// A chain as cards and arrows, which can be dragged and zoomed. Each card is a link.

import { useLayoutEffect, useRef } from "preact/hooks";

import { clamp, type Point } from "../../board/camera";
import { watchGestures } from "../../board/gestures";
import { ToolButton } from "../../components/Buttons";
import { classes } from "../../components/hooks";
import type { Chain, ChainCard } from "../../generated";
import { href } from "../model/route";
import { useWidth } from "./hooks";

/** The measures that the cards were laid out with. */
const CARD = { padding: 9, line: 16, port: 20 };
const SCALE = { least: 0.15, usual: 1.15, readable: 0.85, most: 2.5, step: 1.3 };
const MARGIN = 28;

/** Which part of a drawing is in sight. */
class Viewport {
  #corner: Point = { x: 0, y: 0 };
  #scale = SCALE.usual;
  size: [number, number] = [0, 0];

  constructor(
    private frame: HTMLElement,
    private drawing: SVGGElement,
  ) {}

  panBy(dx: number, dy: number): void {
    // Some of the drawing always stays in sight.
    const keep = (at: number, view: number, length: number) =>
      clamp(at, 60 - length * this.#scale, view - 60);
    const x = keep(this.#corner.x + dx, this.frame.clientWidth, this.size[0]);
    const y = keep(this.#corner.y + dy, this.frame.clientHeight, this.size[1]);
    this.#corner = { x, y };
    this.drawing.setAttribute("transform", `translate(${x} ${y}) scale(${this.#scale})`);
  }

  zoomBy(
    factor: number,
    at: Point = { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 },
  ): void {
    const before = this.#scale;
    this.#scale = clamp(before * factor, SCALE.least, SCALE.most);
    const shift = 1 - this.#scale / before;
    this.panBy((at.x - this.#corner.x) * shift, (at.y - this.#corner.y) * shift);
  }

  /** Centres the whole, as large as fits between `least` and the usual scale. */
  fit(least: number): void {
    const [[width, height], { clientWidth, clientHeight }] = [this.size, this.frame];
    const fitting = Math.min(
      (clientWidth - 2 * MARGIN) / width,
      (clientHeight - 2 * MARGIN) / height,
    );
    this.#scale = clamp(fitting, least, SCALE.usual);
    const y = Math.max(MARGIN, (clientHeight - height * this.#scale) / 2);
    this.#corner = { x: (clientWidth - width * this.#scale) / 2, y };
    this.panBy(0, 0);
  }

  /** Brings a card to the middle, along whichever way it is not wholly in sight. */
  reveal([left, top, width, height]: ChainCard["frame"]): void {
    const way = (corner: number, start: number, length: number, view: number) => {
      const [from, to] = [corner + start * this.#scale, corner + (start + length) * this.#scale];
      return from < 8 || to > view - 8 ? (view - from - to) / 2 : 0;
    };
    const { clientWidth, clientHeight } = this.frame;
    this.panBy(
      way(this.#corner.x, left, width, clientWidth),
      way(this.#corner.y, top, height, clientHeight),
    );
  }
}

export function ChainPane({ chain }: { chain: Chain }) {
  const [frame, drawing] = [useRef<HTMLDivElement>(null), useRef<SVGGElement>(null)];
  const viewport = useRef<Viewport | null>(null);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !drawing.current) return;
    const view = (viewport.current = new Viewport(element, drawing.current));
    const listening = new AbortController();
    const { signal } = listening;
    watchGestures(
      element,
      {
        // The frame captures the pointer, so a link never has the click itself.
        tap({ x, y }) {
          const { left, top } = element.getBoundingClientRect();
          const link = document
            .elementFromPoint(left + x, top + y)
            ?.closest("a")
            ?.getAttribute("href");
          if (link) location.hash = link;
        },
        pan: (dx, dy) => view.panBy(dx, dy),
        zoom: (factor, point) => view.zoomBy(factor, point),
        hover() {},
        swipes: () => false,
        swipe() {},
        paints: () => false,
        stroke() {},
      },
      signal,
    );
    element.addEventListener("click", (click) => click.detail > 0 && click.preventDefault(), {
      signal,
    });
    element.addEventListener("dragstart", (drag) => drag.preventDefault(), { signal });
    return () => listening.abort();
  }, []);

  const shape = chain.cards.map((card) => card.link).join();
  const current = chain.cards[chain.current];
  // It is fitted afresh when the window is turned or resized.
  const width = useWidth(frame);
  useLayoutEffect(() => {
    if (viewport.current) viewport.current.size = chain.size;
    viewport.current?.fit(SCALE.readable);
  }, [shape, width, ...chain.size]);
  useLayoutEffect(
    () => current && viewport.current?.reveal(current.frame),
    [shape, width, chain.current],
  );

  return (
    <div class="chain-pane">
      <div class="chain" ref={frame}>
        <svg role="group" aria-label="The chain">
          <g ref={drawing}>
            {chain.arrows.map(({ ends, path, tip, later }) => (
              <g class={classes("arrow", later && "later", ends.includes(chain.current) && "near")}>
                <path d={path} />
                <path class="tip" d={`M${tip.join(" ")}l-4-7h8z`} />
              </g>
            ))}
            {chain.cards.map((card) => (
              <Card
                card={card}
                isCurrent={card === current}
                onReached={() => viewport.current?.reveal(card.frame)}
              />
            ))}
          </g>
        </svg>
      </div>
      <div class="zoom">
        <ToolButton
          icon="plus"
          label="Zoom the chain in"
          repeatable
          onPress={() => viewport.current?.zoomBy(SCALE.step)}
        />
        <ToolButton
          icon="minus"
          label="Zoom the chain out"
          repeatable
          onPress={() => viewport.current?.zoomBy(1 / SCALE.step)}
        />
        <ToolButton
          icon="fit"
          label="Show the whole chain"
          onPress={() => viewport.current?.fit(SCALE.least)}
        />
      </div>
    </div>
  );
}

function Card({
  card,
  isCurrent,
  onReached,
}: {
  card: ChainCard;
  isCurrent: boolean;
  onReached: () => void;
}) {
  const { link, role, title, lines, quote, ports, defective } = card;
  const [x, y, width, height] = card.frame;
  const styled = (style: string, texts: string[]) =>
    texts.filter(Boolean).map((text) => ({ style, text }));
  const rows = [...styled("title", [title]), ...styled("", lines), ...styled("quoted", quote)];
  const foot = height - CARD.port;
  const body = (
    <g
      class={classes("node-card", isCurrent && "current")}
      data-role={role}
      transform={`translate(${x} ${y})`}
    >
      {isCurrent && (
        <rect class="halo" x={-5} y={-5} width={width + 10} height={height + 10} rx={9} />
      )}
      <rect width={width} height={height} rx={role === "trigger" ? 13 : 5} />
      {rows.map(({ style, text }, row) => (
        <text class={style} x={CARD.padding} y={(row + 1) * CARD.line + 2}>
          {text}
        </text>
      ))}
      {ports.map(([label, left, right]) => (
        <>
          <path d={`M${left} ${foot}${left === 0 ? `h${width}` : `v${CARD.port}`}`} />
          <text x={(left + right) / 2} y={foot + 14} text-anchor="middle">
            {label}
          </text>
        </>
      ))}
      {defective && (
        <g
          class="defect"
          role="img"
          aria-label="which has a defect"
          transform={`translate(${width} 0)`}
        >
          <circle r={10} />
          <text y={4.5}>!</text>
        </g>
      )}
    </g>
  );
  if (link === null) return body;
  const onFocus = ({ currentTarget }: FocusEvent) =>
    (currentTarget as Element).matches(":focus-visible") && onReached();
  return (
    <a href={href(link)} aria-current={isCurrent ? "true" : undefined} onFocus={onFocus}>
      {body}
    </a>
  );
}
