import "../styles/index.css";
import "../games/exile/exile.css";
import "./styles/index.css";

import { render } from "preact";

import type { ClientState } from "../host/client";
import { Offline } from "../host/offline";
import { attempt, isBusy } from "./model/activity";
import { readFile, watchDrops } from "./model/files";
import { games } from "./model/games";
import { isRunning, openProjects, watchPage } from "./model/projects";
import { loadTools } from "./model/tools";
import { openChosen } from "./pages/StartPage";
import { Workbench } from "./Workbench";

// No new release takes over under this page.
const offline = new Offline(() => false);
attempt(loadTools().then(() => void offline.install()));
watchPage();
watchDrops(openChosen);
render(<Workbench />, document.body);

/** What the games' page has under this name, for tests and the console. */
const quadrille = {
  get state(): ClientState {
    const projects = [...openProjects];
    if (isBusy() || projects.some((project) => project.isBehind)) return "busy";
    return projects.some(isRunning) ? "working" : (games?.client.state ?? "ready");
  },
  get frame() {
    return games?.client.frame;
  },
  openFile: (file: File) => openChosen(readFile(file)),
};
Object.assign(window, { quadrille });
