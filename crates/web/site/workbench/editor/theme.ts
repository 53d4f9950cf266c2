// The editor in the site's own colours, which follow the page's theme.

import { EditorView } from "@codemirror/view";

const wash = (colour: string, percent: number) =>
  `color-mix(in srgb, var(${colour}) ${percent}%, transparent)`;
const EDGE = "1px solid var(--edge)";

export const theme = EditorView.theme({
  "&": {
    height: "100%",
    background: "var(--paper)",
    color: "var(--ink)",
    fontSize: "var(--editor-size)",
  },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--mono)",
    lineHeight: "1.5",
    scrollbarColor: "var(--edge) transparent",
  },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-gutters": { background: "var(--desk)", color: "var(--faint)", borderRight: EDGE },
  ".cm-activeLine": { background: wash("--accent", 9) },
  ".cm-activeLineGutter": { background: wash("--accent", 9), color: "var(--ink)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground":
    {
      background: wash("--side-one", 24),
    },
  ".cm-selectionMatch, .cm-searchMatch": { background: wash("--gold", 28) },
  ".cm-searchMatch-selected": { outline: "2px solid var(--gold)" },
  ".cm-panels": { background: "var(--desk)", color: "var(--ink)" },
  ".cm-panels-top": { borderBottom: EDGE },
  ".cm-panel.cm-search label, .cm-panel.cm-search [name=close]": {
    color: "inherit",
    fontSize: "inherit",
  },
  ".cm-textfield, .cm-button": {
    border: "1px solid var(--faint)",
    borderRadius: "6px",
    background: "var(--raised)",
    color: "inherit",
    fontSize: "inherit",
  },
  ".cm-tooltip": {
    maxWidth: "min(560px, 90vw)",
    border: EDGE,
    borderRadius: "8px",
    background: "var(--raised)",
    boxShadow: "0 4px 16px var(--shadow)",
    overflow: "hidden",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", maxHeight: "15em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 10px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--paper)",
  },
  ".cm-completionDetail": { marginLeft: "1.5em", fontFamily: "system-ui, sans-serif" },
  ".cm-lintRange-info": { backgroundImage: "none" },
  ".is-keyword": { color: "var(--accent)", fontWeight: "700" },
  ".is-label": { fontWeight: "700" },
  ".is-type": { color: "var(--side-one)", fontWeight: "700" },
  ".is-key": { color: "var(--faint)" },
  ".is-number": { color: "var(--side-two)" },
  ".is-flag": { color: "var(--accent)" },
  ".is-text": { color: "var(--good)" },
  ".is-comment": { color: "var(--faint)", fontStyle: "italic" },
});
