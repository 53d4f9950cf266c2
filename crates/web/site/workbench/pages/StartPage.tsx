// The first page: opening a file, the scenarios that this browser holds, and the bundled ones.

import { useState } from "preact/hooks";

import { SharedIcon } from "../../components/Icon";
import logo from "../../icon.svg?no-inline";
import { attempt } from "../model/activity";
import { type NamedFile, pick } from "../model/files";
import { listEntries, openFile, remove } from "../model/projects";
import { href } from "../model/route";
import type { Entry } from "../model/storage";
import { quickTools } from "../model/tools";
import { Button } from "../parts/Button";
import { useAnswer, useTitle } from "../parts/hooks";

export const openChosen = (file: Promise<NamedFile>) =>
  attempt(file.then(({ name, bytes }) => openFile(name, bytes)));

export function describe({ name, edited, time }: Entry): string {
  const when = new Date(time).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return `${name}${edited ? ", edited" : ""} · ${when}`;
}

export function StartPage({ error }: { error: string | undefined }) {
  useTitle("Workbench");
  const [removals, setRemovals] = useState(0);
  const { value: entries = [] } = useAnswer(listEntries, [removals]);
  const { value: examples = [] } = useAnswer(() => quickTools.ask({ is: "examples" }), []);
  function confirmRemoval({ id, name, edited }: Entry) {
    const question = `Remove ${name}${edited ? " and your edits to it" : ""} from this browser?`;
    if (confirm(question)) attempt(remove(id).then(() => setRemovals(removals + 1)));
  }
  return (
    <div class="under bench-start">
      <header class="top-bar">
        <a class="bench-home" href="./" aria-label="Quadrille's games" title="Quadrille's games">
          <img src={logo} alt="" width={28} height={28} />
        </a>
        <h1>Scenario workbench</h1>
      </header>
      <main class="bench-document">
        <div>
          {error && (
            <p class="error" role="alert">
              {error}
            </p>
          )}
          <section class="drop-zone">
            <h2>Drop a Blades of Exile scenario here</h2>
            <p>
              Follow its mistakes to their nodes, edit it, play it, check it and solve it. It can be
              a .exs or .boes file, a .zip, a scenario's text or a folder.
            </p>
            <div class="buttons">
              <Button icon="file" label="Open a file" primary onPress={() => pick(openChosen)} />
              <Button icon="open" label="Open a folder" onPress={() => pick(openChosen, true)} />
            </div>
            <p class="about">No file leaves this machine, and yours is never changed.</p>
          </section>
          {entries.length > 0 && <h2>In this browser</h2>}
          <ul class="view-rows">
            {entries.map((entry) => (
              <li key={entry.id}>
                <Listed
                  id={entry.id}
                  title={entry.title}
                  about={describe(entry)}
                  icon={entry.edited ? "edit" : "file"}
                />
                <button
                  type="button"
                  class="button brief"
                  aria-label={`Remove ${entry.name}`}
                  title="Remove"
                  onClick={() => confirmRemoval(entry)}
                >
                  <SharedIcon name="trash" />
                </button>
              </li>
            ))}
          </ul>
          <h2>Or try one of ours</h2>
          <ul class="view-rows">
            {examples.map(([name, about]) => (
              <li>
                <Listed id={name} title={name} about={about} icon="book" />
              </li>
            ))}
          </ul>
        </div>
      </main>
    </div>
  );
}

function Listed({ id, title, about, icon }: Record<"id" | "title" | "about" | "icon", string>) {
  return (
    <>
      <span class="row-icon tone-heading">
        <SharedIcon name={icon} />
      </span>
      <div>
        <p class="row-title">
          <a href={href("", id)}>{title}</a>
        </p>
        <p class="about">{about}</p>
      </div>
    </>
  );
}
