// Stores a project's file once and its text after each edit, without ever overwriting another tab's.

import { changed, tell, token, track } from "./activity";
import { rename } from "./route";
import { type Entry, getDraft, setDraft, transact, tryTo } from "./storage";

/** Milliseconds before what could not be stored is tried again. */
const RETRY = 2000;
const TAB = token();
const COPIED =
  "Another tab has edited this scenario too, so this tab goes on with a copy. Both are kept.";

export class Saver {
  /** The text, once it has been edited. */
  text: string | undefined;
  /** Whether the last attempt to store something failed. */
  hasFailed = false;
  /** The stamp that this tab last read or wrote. */
  #stored: string;
  #isDirty = false;
  #isSaving = false;
  #edits = 0;

  constructor(
    public entry: Entry,
    readonly original: Uint8Array,
  ) {
    this.#stored = entry.stamp;
  }

  get isSaved(): boolean {
    return !this.#isDirty && !this.#isSaving;
  }

  /** Takes up the stored text, or one that was typed just as a page closed. */
  async restore(): Promise<void> {
    await this.refresh();
    const draft = getDraft(this.entry.id);
    if (!draft || draft.text === this.text) return void setDraft(this.entry.id, undefined);
    if (!this.#stored.startsWith(draft.tab)) this.#stored = draft.stamp;
    this.setText(draft.text);
  }

  /** Takes up what another tab has stored, and says whether there was anything. */
  async refresh(isWanted = () => true): Promise<boolean> {
    const { id } = this.entry;
    const found = await tryTo(async (it) => {
      const entry = await it.get("entry", id);
      return entry && entry.stamp !== this.#stored && { entry, text: await it.get("text", id) };
    });
    if (!found || !this.isSaved || !isWanted() || found.entry.stamp === this.#stored) return false;
    [this.entry, this.text, this.#stored] = [found.entry, found.text, found.entry.stamp];
    return true;
  }

  setText(text: string): void {
    this.text = text;
    this.update({ stamp: `${TAB}-${++this.#edits}`, edited: true });
  }

  update(change: Partial<Entry>): void {
    this.entry = { ...this.entry, ...change, time: Date.now() };
    this.#isDirty = true;
    void track(this.#save());
  }

  /** For a page that is closing. Says whether the edits will outlast it. */
  leaveDraft(): boolean {
    const { text, entry } = this;
    if (text === undefined || entry.stamp === this.#stored) return true;
    // A draft is of no use without its original, which may not have been stored either.
    return setDraft(entry.id, { text, stamp: this.#stored, tab: TAB }) && !this.hasFailed;
  }

  async #save(): Promise<void> {
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      while (this.#isDirty) {
        this.#isDirty = false;
        await this.#write();
      }
      this.hasFailed = false;
    } catch {
      [this.#isDirty, this.hasFailed] = [true, true];
      setTimeout(() => void this.#save(), RETRY);
    }
    this.#isSaving = false;
    changed();
  }

  async #write(): Promise<void> {
    const { entry, text } = this;
    const isEdited = entry.stamp !== this.#stored;
    const id = await transact(async (it) => {
      const stored = await it.get("entry", entry.id);
      const isTheirs = stored !== undefined && stored.stamp !== this.#stored;
      if (isTheirs && !isEdited) return entry.id;
      const id = isTheirs ? `${entry.id}-${token()}` : entry.id;
      const isNew = isTheirs || !stored;
      if (isNew) await it.put("original", id, this.original);
      if (text !== undefined && (isNew || isEdited)) await it.put("text", id, text);
      await it.put("entry", id, { ...entry, id });
      return id;
    });
    this.#stored = entry.stamp;
    if (isEdited && this.entry.stamp === entry.stamp) setDraft(entry.id, undefined);
    if (id === entry.id) return;
    this.entry = { ...this.entry, id };
    rename(entry.id, id);
    tell(COPIED);
  }
}
