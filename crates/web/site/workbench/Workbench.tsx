// The whole window: which scenario is open, and which page of it is shown.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { applySkin } from "../components/App";
import { SkinContext } from "../components/context";
import { useMedia } from "../components/hooks";
import { Notice } from "../components/Notices";
import { loadPreferences } from "../preferences";
import { skinOf } from "../tiles/sprites";
import { notice, onChange } from "./model/activity";
import { isPlayed } from "./model/games";
import type { Project } from "./model/project";
import { findOpen, openById } from "./model/projects";
import { route } from "./model/route";
import { ComparePage } from "./pages/ComparePage";
import { PlayPage } from "./pages/PlayPage";
import { StartPage } from "./pages/StartPage";
import { TextPage } from "./pages/TextPage";
import { isTool, RoutePage, ToolPage } from "./pages/ToolPage";
import { ViewPage } from "./pages/ViewPage";
import { Frame } from "./parts/Frame";
import { useAnswer } from "./parts/hooks";

export function Workbench() {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => onChange(() => setChanges((count) => count + 1)), []);
  const isNight = useMedia("(prefers-color-scheme: dark)");
  const skin = skinOf("exile", loadPreferences().dark ?? isNight);
  const { id, address } = route;
  useLayoutEffect(() => applySkin(skin), [skin, address]);

  const project = findOpen(id);
  const opening = useAnswer(async () => id && !project && openById(id), [id, project]);
  // The first search would otherwise wait for this.
  const isEditing = address.startsWith("text");
  useEffect(() => {
    if (isEditing) return;
    const timer = setTimeout(() => project?.tools.ask({ is: "prepare" }).catch(() => {}), 400);
    return () => clearTimeout(timer);
  }, [project, project?.version, isEditing]);

  return (
    <SkinContext.Provider value={skin}>
      {project && isPlayed(address) ? (
        <PlayPage key={address} project={project} address={address} />
      ) : project ? (
        <Frame project={project}>
          <Page key={project.saver} project={project} address={address} />
        </Frame>
      ) : id && !opening.error ? (
        <main class="waiting">Opening…</main>
      ) : (
        <StartPage error={id ? opening.error : undefined} />
      )}
      <Notice text={notice?.text ?? null} />
    </SkinContext.Provider>
  );
}

function Page({ project, address }: { project: Project; address: string }) {
  const [first = "", second, ...others] = address.split("/");
  const rest = address.slice(first.length + 1);
  if (first === "text") return <TextPage project={project} target={rest} />;
  if (first === "compare") return <ComparePage project={project} other={rest} />;
  if (!isTool(first)) return <ViewPage project={project} address={address} />;
  if (second === "route") return <RoutePage project={project} tool={first} path={others} />;
  return (
    <ToolPage key={first} project={project} tool={first} preset={second === "with" ? others : []} />
  );
}
