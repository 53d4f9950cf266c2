// A town or the outdoors, on the games' own board. Each square is a link.

import { useMemo, useRef } from "preact/hooks";

import { TOUCH } from "../../components/App";
import { Board } from "../../components/Board";
import { type Host, HostContext } from "../../components/context";
import { useMedia } from "../../components/hooks";
import type { MapView } from "../../generated";
import { go } from "../model/route";

/** The side of a square, in CSS pixels, at which a spot's number can be read, and be tapped. */
const LEAST_SIZE = { desktop: 24, touch: 30 };
/** The same where a whole country is to be seen. */
const LEAST_OUTDOORS = { desktop: 14, touch: 28 };

export function MapPane({ map }: { map: MapView }) {
  const medium = useMedia(TOUCH) ? "touch" : "desktop";
  const size = (map.squares === "world" ? LEAST_OUTDOORS : LEAST_SIZE)[medium];
  const latest = useRef(map);
  latest.current = map;
  const host = useMemo<Host>(
    () => ({
      medium,
      send: (input) =>
        input.is === "square" && go(`${latest.current.squares}/${input.at.join(",")}`),
    }),
    [medium],
  );
  return (
    <HostContext.Provider value={host}>
      <div class="map-pane">
        <Board key={size} board={map.board} index={0} pad={null} leastSize={size} />
      </div>
    </HostContext.Provider>
  );
}
