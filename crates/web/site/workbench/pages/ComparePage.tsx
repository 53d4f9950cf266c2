// What has changed since the original, or since any other scenario in this browser.

import { attempt } from "../model/activity";
import { pick } from "../model/files";
import type { Project } from "../model/project";
import { addFile, listEntries, readProject } from "../model/projects";
import { go } from "../model/route";
import { Button } from "../parts/Button";
import { useAnswer } from "../parts/hooks";
import { Document } from "../parts/Layout";
import { ViewBlocks } from "../parts/ViewBlocks";
import { describe } from "./StartPage";

/** `other` is another project's id, or empty for this one's original. */
export function ComparePage({ project, other }: { project: Project; other: string }) {
  const { value: entries = [] } = useAnswer(listEntries, [other]);
  const { value: view, error } = useAnswer(async () => {
    const { name, original, text } = await readProject(other || project.id);
    return project.ask({ is: "compare", name, text: other ? (text ?? null) : null }, original);
  }, [other, project.version]);
  const choose = (id: string) => go(id ? `compare/${id}` : "compare");
  const pickOther = () => pick((file) => attempt(file.then(addFile).then(choose)));
  return (
    <div class="bench-layout">
      <Document project={project} title="Compare">
        <div class="compare-choice">
          <label class="field">
            <span class="field-label">With the older version</span>
            <select value={other} onChange={({ currentTarget }) => choose(currentTarget.value)}>
              <option value="">The original of this file</option>
              {entries
                .filter(({ id }) => id !== project.id)
                .map((entry) => (
                  <option value={entry.id}>{describe(entry)}</option>
                ))}
            </select>
          </label>
          <Button icon="file" label="Another file" onPress={pickOther} />
        </div>
        {error && <p class="error">{error}</p>}
        {view ? (
          <ViewBlocks project={project} blocks={view.blocks} />
        ) : (
          !error && <p class="about">Comparing…</p>
        )}
      </Document>
    </div>
  );
}
