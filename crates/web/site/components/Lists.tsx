// Rows, cards, logs and tables.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { List as ListData, Row } from "../generated";
import { skinOf } from "../tiles/sprites";
import { Picture } from "./Board";
import { Buttons } from "./Buttons";
import { SkinContext, useHost, useSkin } from "./context";
import { Meter } from "./Facts";
import { classes, usePress } from "./hooks";
import { Icon } from "./Icon";
import { Words } from "./Words";

/** A grid of so many cards opens at its selected one. */
const MANY_CARDS = 10;

interface RowProps {
  row: Row;
  selected: boolean;
}

export function List({ list }: { list: ListData }) {
  const { style, columns, rows, selected } = list;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!("keys" in document.documentElement.dataset)) return;
    element.current?.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  useEffect(() => {
    if (style !== "cards" || rows.length < MANY_CARDS) return;
    element.current?.querySelector(".selected")?.scrollIntoView({ block: "center" });
  }, []);

  const Entry = columns.length > 0 ? TableRow : Item;
  const entries = rows.map((row, index) => <Entry row={row} selected={index === selected} />);
  if (columns.length === 0) {
    return (
      <div ref={element}>
        <ul class={style}>{entries}</ul>
      </div>
    );
  }
  return (
    <div ref={element} class="table" tabIndex={0}>
      <table>
        <thead>
          <tr>{columns.map((name) => (name ? <th scope="col">{name}</th> : <td />))}</tr>
        </thead>
        <tbody>{entries}</tbody>
      </table>
    </div>
  );
}

/** A button, if the row can be chosen. */
function Face({ row, children }: { row: Row; children: ComponentChildren }) {
  const { onClick } = usePress(row);
  if (!row.trigger)
    return <div class={classes("face", row.disabled && "disabled")}>{children}</div>;
  return (
    <button type="button" class="face" disabled={row.disabled} onClick={onClick}>
      {children}
    </button>
  );
}

function Item({ row, selected }: RowProps) {
  const { picture, icon, side, cells, about, meter, key, trigger, commands } = row;
  const [name = [], ...details] = cells;
  const [own, { medium }] = [useSkin(), useHost()];
  const skin = picture?.game ? skinOf(picture.game, own.palette.dark) : own;
  const board = picture?.boards[0];
  return (
    <li class={classes(selected && "selected")} style={{ "--accent": skin.palette.accent }}>
      <SkinContext.Provider value={skin}>
        <Face row={row}>
          {board ? <Picture board={board} /> : icon && <Icon name={icon} side={side} />}
          {key && !trigger && <span class="number">{key}</span>}
          <span class="wording">
            <span class="name">
              {board && icon && <Icon name={icon} side={side} />}
              <Words text={name} />
            </span>{" "}
            {meter && <Meter now={meter[0]} most={meter[1]} icon={null} />}
            {details.map((cell) => (
              <span class="detail">
                <Words text={cell} />{" "}
              </span>
            ))}
            {about.length > 0 && (
              <span class="about">
                <Words text={about} />
              </span>
            )}
          </span>
          {key && trigger && medium === "desktop" && <kbd aria-hidden="true">{key}</kbd>}
        </Face>
        <Buttons commands={commands} brief />
      </SkinContext.Provider>
    </li>
  );
}

function TableRow({ row, selected }: RowProps) {
  const { onClick } = usePress(row);
  const [name = [], ...details] = row.cells;
  const isOpen = row.trigger !== null && !row.disabled;
  return (
    <tr
      class={classes(selected && "selected", isOpen && "open")}
      onClick={isOpen ? onClick : undefined}
    >
      <th scope="row">
        <Face row={row}>
          {row.icon && <Icon name={row.icon} side={row.side} />}
          <span class="wording">
            <span class="name">
              <Words text={name} />
            </span>{" "}
            {row.about.length > 0 && (
              <span class="about">
                <Words text={row.about} />
              </span>
            )}
          </span>
        </Face>
      </th>
      {details.map((cell) => (
        <td>
          <Words text={cell} />
        </td>
      ))}
      {row.commands.length > 0 && (
        <td>
          <Buttons commands={row.commands} brief />
        </td>
      )}
    </tr>
  );
}
