// The whole window: the page, what lies over it, and the player's settings.

import { useCallback, useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { Dialog as DialogData, Scene } from "../generated";
import { askToNotify } from "../host/alerts";
import type { Client, Frame } from "../host/client";
import { surface } from "../input/keyboard";
import { loadPreferences, storePreferences, type Preferences } from "../preferences";
import { switchSound } from "../sounds";
import { variables } from "../tiles/palette";
import { skinOf, type Skin } from "../tiles/sprites";
import { Announcer } from "./Announcer";
import { Panels } from "./Blocks";
import { Buttons } from "./Buttons";
import { HostContext, SkinContext } from "./context";
import { Dialog, Sheet } from "./Dialog";
import { FriendBar } from "./Friend";
import { Game, useFolding } from "./Game";
import { useMedia } from "./hooks";
import { Notice, UnsavedBanner } from "./Notices";
import { Page } from "./Page";
import { isGame } from "./scene";
import { Settings } from "./Settings";
import { Shield } from "./Shield";
import { TopBar } from "./TopBar";
import { plain } from "./Words";

export const TOUCH = "(pointer: coarse)";

export function App({
  client,
}: {
  client: Pick<Client, "frame" | "subscribe" | "send" | "setMedium" | "closeOnBack">;
}) {
  const [frame, setFrame] = useState(client.frame);
  useLayoutEffect(() => client.subscribe(setFrame), [client]);
  const medium = useMedia(TOUCH) ? "touch" : "desktop";
  useEffect(() => client.setMedium(medium), [client, medium]);
  const host = useMemo(() => ({ send: client.send, medium }) as const, [client, medium]);

  const [chosen, setChosen] = useState(loadPreferences);
  const isNight = useMedia("(prefers-color-scheme: dark)");
  const page = frame.pages[0];
  // A mouse needs no pad where it can click the board.
  const needsPad = medium === "touch" || !page?.scene.boards.some((board) => board.takes_taps);
  const settings = {
    dark: chosen.dark ?? isNight,
    sound: chosen.sound ?? true,
    pad: chosen.pad ?? needsPad,
    notify: chosen.notify ?? false,
  };
  async function choose(wanted: Preferences) {
    const change = wanted.notify ? { notify: await askToNotify() } : wanted;
    setChosen({ ...chosen, ...change });
    storePreferences({ ...chosen, ...change });
  }
  useEffect(() => switchSound(settings.sound), [settings.sound]);
  const skin = skinOf(page?.scene.game ?? null, settings.dark);
  useLayoutEffect(() => applySkin(skin), [skin]);

  const isHandOver = frame.pages.some(({ scene }) => scene.dialog?.kind === "hand-over");
  return (
    <HostContext.Provider value={host}>
      <SkinContext.Provider value={skin}>
        {frame.unsaved && <UnsavedBanner />}
        {page ? (
          <Screen
            frame={frame}
            page={page}
            isHandOver={isHandOver}
            settings={settings}
            offersAlerts={chosen.notify === undefined}
            onChoose={(change) => void choose(change)}
            closeOnBack={client.closeOnBack}
          />
        ) : (
          <main class="waiting">{frame.notice === null && "Ruling the paper…"}</main>
        )}
        <Notice text={frame.notice} />
        <Announcer scene={isHandOver ? undefined : frame.pages.at(-1)?.scene} />
      </SkinContext.Provider>
    </HostContext.Provider>
  );
}

export function applySkin({ palette }: Skin) {
  const root = document.documentElement;
  root.dataset.theme = palette.dark ? "dark" : "light";
  for (const [name, colour] of variables(palette)) root.style.setProperty(name, colour);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", palette.desk);
}

interface ScreenProps {
  frame: Frame;
  /** The page under any dialogs. */
  page: { id: number; scene: Scene };
  isHandOver: boolean;
  settings: Required<Preferences>;
  offersAlerts: boolean;
  onChoose: (change: Preferences) => void;
  closeOnBack: Client["closeOnBack"];
}

function Screen(props: ScreenProps) {
  const { frame, page, isHandOver, settings, offersAlerts, onChoose, closeOnBack } = props;
  const { id, scene } = page;
  const [sheet, setSheet] = useState<"settings" | "more" | null>(null);
  const closeSheet = useCallback(() => setSheet(null), []);
  useLayoutEffect(() => (sheet ? closeOnBack(closeSheet) : undefined), [sheet]);
  const showsPad = settings.pad && scene.pad !== null;
  const folding = useFolding(scene, showsPad);
  const dialogs = frame.pages.flatMap(({ id, scene: { dialog, layout } }) =>
    dialog ? { id, dialog, layout } : [],
  );

  /** Changes whenever a place on the screen comes to mean something else. */
  const meaning = JSON.stringify(
    frame.pages.map(({ id, scene }) => [id, scene.stage, identityOf(scene.dialog)]),
  );
  useLayoutEffect(closeSheet, [meaning, closeSheet]);
  useLayoutEffect(() => {
    const [home, focused] = [surface(), document.activeElement];
    const isTyping = focused?.matches("input, textarea, select") && home?.contains(focused);
    if (!isTyping) home?.focus({ preventScroll: true });
  }, [meaning, sheet, isGame(scene)]);
  const name = scene.layout === "home" || isHandOver ? "" : plain(scene.title);
  const title = [scene.call && `● ${scene.call}`, name, "Quadrille"].filter(Boolean).join(" · ");
  // An ordinary effect waits for a frame, which a hidden tab does not draw.
  useLayoutEffect(() => void (document.title = title), [title]);

  return (
    <div
      class="screen"
      data-game={scene.game}
      data-layout={scene.layout}
      data-board-layout={isGame(scene)}
    >
      {!isHandOver && (
        <div
          class="under"
          key={`${id} ${scene.layout}`}
          inert={dialogs.length > 0 || sheet !== null}
        >
          <TopBar scene={scene} onSettings={() => setSheet("settings")} />
          {scene.friend && (
            <FriendBar
              bar={scene.friend}
              offersAlerts={offersAlerts}
              onAlerts={() => onChoose({ notify: true })}
            />
          )}
          {isGame(scene) ? (
            <Game
              scene={scene}
              showsPad={showsPad}
              folding={folding}
              onMore={() => setSheet("more")}
            />
          ) : (
            <Page scene={scene} />
          )}
        </div>
      )}
      {dialogs.map(({ id, dialog, layout }, index) => (
        <Dialog
          key={`${id} ${dialog.kind}`}
          dialog={dialog}
          layout={layout}
          covered={index < dialogs.length - 1}
        />
      ))}
      {sheet === "settings" && (
        <Sheet title="Settings" onClose={closeSheet}>
          <Settings values={settings} onChange={onChoose} />
        </Sheet>
      )}
      {sheet === "more" && (
        <Sheet title="More" onClose={closeSheet}>
          <Buttons commands={folding.folded.commands} onSent={closeSheet} />
          <Panels panels={folding.folded.panels} />
        </Sheet>
      )}
      <Shield key={`${meaning} ${sheet}`} handOver={isHandOver} />
    </div>
  );
}

function identityOf(dialog: DialogData | null) {
  return dialog && [dialog.kind, dialog.title, dialog.blocks.find((block) => block.is === "prose")];
}
