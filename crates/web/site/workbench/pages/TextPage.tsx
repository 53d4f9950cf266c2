// The editor, with the map of whatever its cursor is on and the text's problems beside it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { SharedIcon } from "../../components/Icon";
import type { Problem, ViewRow } from "../../generated";
import type { Cursor, Editor } from "../editor/editor";
import { attempt } from "../model/activity";
import type { Project } from "../model/project";
import { note, route } from "../model/route";
import { useAnswer, useTitle } from "../parts/hooks";
import { Layout } from "../parts/Layout";
import { MapPane } from "../parts/MapPane";
import { Rows, ViewBlocks } from "../parts/ViewBlocks";

/** Milliseconds for which the cursor rests before the map follows it. */
const REST = 120;
/** The most problems that are listed. All are marked. */
const MOST_LISTED = 100;

/** An editor lasts as long as its project, and so do its cursor and what it can undo. */
const editors = new WeakMap<Project, Editor>();

async function editorOf(project: Project): Promise<Editor> {
  const known = editors.get(project);
  if (known) return known;
  const [{ Editor }, text] = await Promise.all([import("../editor/editor"), project.text()]);
  const editor = editors.get(project) ?? new Editor(text, project);
  editors.set(project, editor);
  return editor;
}

/** `target` is `line/N`, the address of something to go to, or empty. */
export function TextPage({ project, target }: { project: Project; target: string }) {
  useTitle("Text", project.summary.title);
  const { value: editor, error } = useAnswer(() => editorOf(project), []);
  const holder = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<Cursor>();

  useLayoutEffect(() => {
    if (!editor || !holder.current) return;
    let timer: ReturnType<typeof setTimeout>;
    function follow() {
      if (!editor || !/^#\/[^/]*\/text/.test(location.hash)) return;
      setCursor(editor.cursor);
      note(`text/line/${editor.cursor.line}`);
    }
    setCursor(editor.cursor);
    const hide = editor.show(holder.current, () => {
      clearTimeout(timer);
      timer = setTimeout(follow, REST);
    });
    return () => {
      clearTimeout(timer);
      hide();
    };
  }, [editor]);

  useLayoutEffect(() => {
    const [, line, column] = /^line\/(\d+)(?::(\d+))?$/.exec(target) ?? [];
    if (!editor || !target) return;
    if (line) editor.goTo(Number(line), column === undefined ? undefined : Number(column));
    else
      attempt(
        project.ask({ is: "locate", address: target }).then((found) => editor.goTo(...found)),
      );
  }, [editor, route]);

  const { value: problems = [] } = useAnswer(
    async () => editor?.catchUp(),
    [editor, project.version],
  );
  const { value: beside } = useAnswer(
    async () => cursor && project.tools.ask({ is: "beside", ...cursor }),
    [cursor?.line, cursor?.before, project.version],
  );
  if (error) return <Layout project={project} error={error} />;

  const { errors } = project.summary;
  const listed = problems.filter(({ kind }) => kind !== "remark").slice(0, MOST_LISTED);
  return (
    <div class="bench-layout with-editor">
      <div class="editor-pane">
        <div class="editor-holder" ref={holder} />
        <div class="editor-status">
          <p role="status" class={errors > 0 ? "tone-bad" : "tone-good"}>
            <SharedIcon name={errors > 0 ? "warning" : "check"} />
            {errors > 0 ? `${errors} ${errors === 1 ? "error" : "errors"}` : "It compiles"}
          </p>
          {editor?.commands.map(([icon, label, run]) => (
            <button type="button" aria-label={label} title={label} onClick={run}>
              <SharedIcon name={icon} />
            </button>
          ))}
        </div>
      </div>
      {beside?.map && <MapPane map={beside.map} />}
      <section class="bench-document" tabIndex={0} aria-label="Beside the text">
        <div>
          {errors > 0 && <Problems title="Errors" problems={listed} />}
          {beside && errors === 0 && (
            <>
              <h2>{beside.title}</h2>
              <ViewBlocks project={project} blocks={beside.blocks} />
              <Problems title="Defects" problems={listed} />
            </>
          )}
        </div>
      </section>
    </div>
  );
}

function Problems({ title, problems }: { title: string; problems: Problem[] }) {
  const row = ({ line, columns, message }: Problem): ViewRow => ({
    icon: "warning",
    side: 0,
    tone: "bad",
    title: `Line ${line}`,
    link: `text/line/${line}:${columns?.[0] ?? 0}`,
    about: [[{ text: message, tone: "plain", link: null }]],
    current: false,
  });
  return problems.length === 0 ? null : (
    <>
      <h2>{title}</h2>
      <Rows rows={problems.map(row)} />
    </>
  );
}
