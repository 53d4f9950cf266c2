import type { Scene } from "../generated";
import { SharedIcon } from "./Icon";
import { plain } from "./Words";

export const isExileLobby = ({ game, title }: Scene) =>
  game === "exile" && plain(title) === "Exile";

export function WorkbenchLink() {
  return (
    <a class="workbench-link" href="workbench.html">
      <SharedIcon name="edit" />
      <span>
        <strong>Scenario workbench</strong>
        <span class="about">Read, edit, check and solve a Blades of Exile scenario.</span>
      </span>
      <SharedIcon name="next" />
    </a>
  );
}
