// Playing the scenario, or playing back a route, in the games' own pages.

import { useLayoutEffect, useState } from "preact/hooks";

import { App } from "../../components/App";
import { SharedIcon } from "../../components/Icon";
import { openingOf, startGames } from "../model/games";
import type { Project } from "../model/project";
import { back, note } from "../model/route";
import { Frame } from "../parts/Frame";
import { useAnswer } from "../parts/hooks";
import { Layout } from "../parts/Layout";

export function PlayPage({ project, address }: { project: Project; address: string }) {
  const games = startGames();
  const { value: opening, error } = useAnswer(() => openingOf(project, address), []);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (!opening) return;
    let hasLeft = false;
    return games.open(opening, ([page]) => {
      setOpen(page !== undefined);
      // A game that has begun is saved, and a reload goes on with it.
      if (page?.startsWith("game:") && !hasLeft) note(`playing/${page}`);
      if (page === undefined && !hasLeft) back();
      hasLeft ||= page === undefined;
    });
  }, [opening]);

  if (error) {
    return (
      <Frame project={project}>
        <Layout project={project} error={error} />
      </Frame>
    );
  }
  return (
    <>
      <nav class="play-strip" aria-label="The workbench">
        <button type="button" onClick={back}>
          <SharedIcon name="back" />
          Back to the workbench
        </button>
      </nav>
      {isOpen ? <App client={games.client} /> : <main class="waiting">Starting…</main>}
    </>
  );
}
