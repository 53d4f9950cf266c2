// Any page but a game: a column of panels, over its buttons.

import type { Scene, Text } from "../generated";
import { Panels } from "./Blocks";
import { Board } from "./Board";
import { Buttons, KeyHints } from "./Buttons";
import { Messages } from "./Messages";
import { blocksOf, filledPanels, focusKeys, scrollKeys, sortCommands } from "./scene";
import { ReplayBar } from "./Slider";
import { isExileLobby, WorkbenchLink } from "./WorkbenchLink";
import { Words } from "./Words";

export function Page({ scene }: { scene: Scene }) {
  const { others, ofReplay } = sortCommands(scene);
  const [usual, rare] = [others.filter((it) => !it.rare), others.filter((it) => it.rare)];
  const isHome = scene.layout === "home";
  const panels = filledPanels(scene);
  const isLast = ({ id }: { id: string }) => isHome && id === "more";
  return (
    <main class={isHome ? "page home" : "page"}>
      <div
        class="scroller"
        tabIndex={0}
        data-browser-keys={[...focusKeys(scene), ...scrollKeys(blocksOf(scene), scene.layout)].join(
          " ",
        )}
      >
        <div class="column">
          {isHome && <Masthead motto={scene.tip ?? []} />}
          <Messages scene={isHome ? { ...scene, tip: null } : scene} />
          {scene.boards.map((board, index) => (
            <Board board={board} index={index} pad={null} />
          ))}
          <Panels panels={panels.filter((panel) => !isLast(panel))} />
          {(isHome || isExileLobby(scene)) && <WorkbenchLink />}
          <Panels panels={panels.filter(isLast)} />
          <Buttons commands={rare} />
          <KeyHints commands={scene.commands} />
          {isHome && <Credits />}
        </div>
      </div>
      {usual.length > 0 && (
        <div class="page-buttons">
          <Buttons commands={usual} />
        </div>
      )}
      {scene.replay && <ReplayBar bar={scene.replay} commands={ofReplay} />}
    </main>
  );
}

function Masthead({ motto }: { motto: Text }) {
  return (
    <div class="masthead">
      <div class="wordmark" aria-hidden="true">
        {[..."QUADRILLE"].map((letter) => (
          <span>{letter}</span>
        ))}
      </div>
      <p>
        <Words text={motto} />
      </p>
    </div>
  );
}

function Credits() {
  return (
    <footer class="credits">
      <p>Games are saved in this browser. There is no account, and it plays offline.</p>
      <p>Some figures are from game-icons.net, by Lorc, Delapouite and others (CC BY 3.0).</p>
    </footer>
  );
}
