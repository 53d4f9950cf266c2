// The words of a view.

import { Icon } from "../../components/Icon";
import type { ExportFormat, Phrase, ViewBlock, ViewButton, ViewRow } from "../../generated";
import { download } from "../../host/files";
import { attempt } from "../model/activity";
import type { Project } from "../model/project";
import { href } from "../model/route";
import { Button, LinkButton } from "./Button";

export function exportFile(project: Project, format: ExportFormat): void {
  const build = project.compiled().then(() => project.tools.askWithFile({ is: "export", format }));
  attempt(build.then(({ value: name, bytes }) => download(name, bytes)));
}

export function Phrases({ phrases }: { phrases: Phrase[] }) {
  return (
    <>
      {phrases.map(({ text, tone, link }) => {
        if (link !== null) return <a href={href(link)}>{text}</a>;
        return tone === "plain" ? text : <span class={`tone-${tone}`}>{text}</span>;
      })}
    </>
  );
}

export function ViewBlocks({ project, blocks }: { project: Project; blocks: ViewBlock[] }) {
  return <>{blocks.map((block) => drawn(project, block))}</>;
}

function drawn(project: Project, { is, value }: ViewBlock) {
  switch (is) {
    case "heading":
      return <h3>{value}</h3>;
    case "prose":
      return (
        <p>
          <Phrases phrases={value} />
        </p>
      );
    case "quote":
      return (
        <blockquote>
          {value[0].map((paragraph) => (
            <p>{paragraph}</p>
          ))}
          {value[1].length > 0 && (
            <p class="about">
              <Phrases phrases={value[1]} />
            </p>
          )}
        </blockquote>
      );
    case "code":
      return <pre tabIndex={0}>{value}</pre>;
    case "facts":
      return value.length === 0 ? null : (
        <dl class="view-facts">
          {value.map(([label, phrases]) => (
            <>
              <dt>{label}</dt>
              <dd>
                <p>
                  <Phrases phrases={phrases} />
                </p>
              </dd>
            </>
          ))}
        </dl>
      );
    case "rows":
    case "grid":
      return <Rows rows={value} isGrid={is === "grid"} />;
    case "buttons":
      return <div class="buttons">{value.map((button) => drawnButton(project, button))}</div>;
  }
}

function drawnButton(project: Project, { does, ...look }: ViewButton) {
  if (does.is === "go") return <LinkButton {...look} address={does.address} />;
  const press = () =>
    does.is === "save"
      ? download(does.name, new TextEncoder().encode(does.text))
      : exportFile(project, does.format);
  return <Button {...look} onPress={press} />;
}

export function Rows({ rows, isGrid }: { rows: ViewRow[]; isGrid?: boolean }) {
  return (
    <ul class={isGrid ? "view-rows grid" : "view-rows"}>
      {rows.map(({ icon, side, tone, title, link, about, current }) => (
        <li aria-current={current ? "step" : undefined}>
          {icon !== null && (
            <span class={`row-icon tone-${tone}`}>
              <Icon name={icon} side={side} />
            </span>
          )}
          <div>
            <p class="row-title">{link === null ? title : <a href={href(link)}>{title}</a>}</p>
            {about.map((line) => (
              <p class="about">
                <Phrases phrases={line} />
              </p>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}
