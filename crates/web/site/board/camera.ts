// Which part of a board is in sight, and how large. Points are in CSS pixels from the canvas's
// corner, and places are in squares from the board's.

import type { Board, Square } from "../generated";

export interface Point {
  x: number;
  y: number;
}

export type Extent = Pick<Board, "width" | "height" | "wraps" | "whole">;

/** The sides of a square, in CSS pixels. */
const SIZE = { least: 6, readable: 28, narrow: 34, wide: 40, fitted: 76, most: 112 };
/** The share of the view, on each side, that the focus is kept out of. */
const MARGIN = 0.3;
/** How far past its edge a board can be pulled, to get a square out from under the buttons. */
const SLACK = 56;
/** A picture is at most so many squares across, and crops them rather than shrink below this size. */
const PICTURED = { most: 12, size: 20 };
/** How much a picture of a whole board may be enlarged to fill its frame. */
const MOST_CROPPED = 1.4;
/** Milliseconds in which the camera covers about two thirds of its way. */
const EASING = 90;

export const clamp = (value: number, least: number, most: number) =>
  Math.min(most, Math.max(least, value));
export const modulo = (value: number, period: number) => ((value % period) + period) % period;
export const middleOf = ([x, y]: Square): Point => ({ x: x + 0.5, y: y + 0.5 });

/** The shortest way from one place to another. */
export function between(board: Extent, from: Point, to: Point): Point {
  const short = (way: number, period: number) =>
    board.wraps ? modulo(way + period / 2, period) - period / 2 : way;
  return { x: short(to.x - from.x, board.width), y: short(to.y - from.y, board.height) };
}

export class Camera {
  board: Extent = { width: 1, height: 1, wraps: false, whole: false };
  width = 0;
  height = 0;
  /** Device pixels to a CSS pixel. */
  ratio = 1;
  /** Whether the board is only looked at, and so should fill the view. */
  isPicture = false;
  /** For a map that is read and not played on: how small a square may be to show more of it. */
  leastSize: number | undefined;
  /** The place in the middle of the view. */
  private centre: Point = { x: 0, y: 0 };
  /** Where `centre` is gliding to. */
  private goal: Point = this.centre;
  /** The size that the player has zoomed to. */
  private chosen: number | undefined;

  /** A square's side in device pixels. It is whole, so that tiles meet without seams. */
  get pixels(): number {
    return Math.max(1, Math.floor((this.chosen ?? this.usualSize()) * this.ratio));
  }

  get size(): number {
    return this.pixels / this.ratio;
  }

  /** The place at the canvas's corner, times `pixels`. */
  get corner(): Point {
    return {
      x: Math.round(this.centre.x * this.pixels - (this.width * this.ratio) / 2),
      y: Math.round(this.centre.y * this.pixels - (this.height * this.ratio) / 2),
    };
  }

  /** How much of the board is in sight, from 0 to 1. */
  get share(): number {
    const part = (view: number, squares: number) => Math.min(1, view / this.size / squares);
    return part(this.width, this.board.width) * part(this.height, this.board.height);
  }

  get isZoomed(): boolean {
    return this.chosen !== undefined;
  }

  private fittingSize(): number {
    const border = 8;
    const [across, down] = [this.width - border, this.height - border];
    return Math.min(across / this.board.width, down / this.board.height);
  }

  private usualSize(): number {
    const fitting = this.fittingSize();
    if (this.isPicture) {
      const { width, height, whole } = this.board;
      const across = whole
        ? width
        : Math.min(width, clamp(this.width / PICTURED.size, 6, PICTURED.most));
      const filling = Math.max(this.width / across, this.height / height) + 1 / this.ratio;
      return whole && filling > fitting * MOST_CROPPED ? fitting : filling;
    }
    if (this.leastSize) return clamp(fitting, this.leastSize, SIZE.wide);
    if (this.board.whole || fitting >= SIZE.readable + 1) return Math.min(fitting, SIZE.fitted);
    return Math.min(this.width, this.height) < 500 ? SIZE.narrow : SIZE.wide;
  }

  /** Starts afresh. A zoom is kept from one place to another of the same size. */
  reset(board: Extent, focus: Square | null) {
    const { width, height, whole } = this.board;
    if (board.width !== width || board.height !== height || board.whole !== whole) this.setSize();
    this.board = board;
    const middle = { x: board.width / 2, y: board.height / 2 };
    const centresFocus = board.wraps || (!board.whole && this.share < 1);
    this.jumpTo(focus && centresFocus ? middleOf(focus) : middle);
  }

  resize(width: number, height: number, ratio: number) {
    [this.width, this.height, this.ratio] = [width, height, ratio];
    this.jumpTo(this.goal);
  }

  /** Sets a square's side, or goes back to the usual. */
  setSize(size?: number) {
    this.chosen = size;
  }

  jumpTo(place: Point) {
    this.centre = this.goal = this.bounded(place);
  }

  panBy(dx: number, dy: number) {
    this.jumpTo({ x: this.centre.x - dx / this.size, y: this.centre.y - dy / this.size });
  }

  /** Zooms, leaving what is under `point` where it is. */
  zoomBy(factor: number, point: Point = { x: this.width / 2, y: this.height / 2 }) {
    const [before, usual] = [this.size, this.usualSize()];
    const least = Math.min(usual, Math.max(SIZE.least, this.fittingSize()));
    const size = clamp((this.chosen ?? usual) * factor, least, SIZE.most);
    this.setSize(size === usual ? undefined : size);
    const shift = 1 / before - 1 / this.size;
    this.jumpTo({
      x: this.centre.x + (point.x - this.width / 2) * shift,
      y: this.centre.y + (point.y - this.height / 2) * shift,
    });
  }

  /** Glides just far enough to have a square well in sight, or centres one that is out of sight. */
  follow(square: Square) {
    if (this.share === 1) return;
    const way = between(this.board, this.goal, middleOf(square));
    const room = this.sees(square) ? (0.5 - MARGIN) / this.size : 0;
    const excess = (far: number, view: number) => far - clamp(far, -view * room, view * room);
    this.goal = this.bounded({
      x: this.goal.x + excess(way.x, this.width),
      y: this.goal.y + excess(way.y, this.height),
    });
  }

  /** Moves on by some milliseconds, and tells whether there is further to go. */
  glide(elapsed: number): boolean {
    const [dx, dy] = [this.goal.x - this.centre.x, this.goal.y - this.centre.y];
    const left = Math.exp(-elapsed / EASING);
    const arrived = Math.hypot(dx, dy) * left * this.pixels < 1;
    this.centre = arrived ? this.goal : { x: this.goal.x - dx * left, y: this.goal.y - dy * left };
    return !arrived;
  }

  sees(square: Square): boolean {
    const { x, y } = between(this.board, this.goal, middleOf(square));
    return Math.abs(x) * this.size < this.width / 2 && Math.abs(y) * this.size < this.height / 2;
  }

  /** Where a place is in device pixels. On a wrapping board it is the copy nearest the middle. */
  project(place: Point): Point {
    const [way, { corner, pixels, centre }] = [between(this.board, this.centre, place), this];
    return { x: (centre.x + way.x) * pixels - corner.x, y: (centre.y + way.y) * pixels - corner.y };
  }

  squareAt(point: Point): Square | undefined {
    const { corner, pixels, ratio, board, area } = this;
    const [across, down] = [point.x * ratio, point.y * ratio];
    if (across < area.left || across >= area.right || down < area.top || down >= area.bottom)
      return;
    const [x, y] = [(corner.x + across) / pixels, (corner.y + down) / pixels];
    return [modulo(Math.floor(x), board.width), modulo(Math.floor(y), board.height)];
  }

  /** Where the board is in device pixels. One that wraps is shown once, round the middle. */
  get area() {
    const { corner, pixels, board, centre } = this;
    const start = (middle: number, squares: number) =>
      board.wraps ? Math.round(middle - squares / 2) * pixels : 0;
    const left = start(centre.x, board.width) - corner.x;
    const top = start(centre.y, board.height) - corner.y;
    return { left, top, right: left + board.width * pixels, bottom: top + board.height * pixels };
  }

  private bounded(place: Point): Point {
    if (this.board.wraps) return place;
    const within = (at: number, view: number, squares: number) => {
      if (squares * this.size <= view) return squares / 2;
      const half = (view / 2 - (this.isPicture ? 0 : SLACK)) / this.size;
      return clamp(at, half, squares - half);
    };
    return {
      x: within(place.x, this.width, this.board.width),
      y: within(place.y, this.height, this.board.height),
    };
  }
}
