// Files and folders on their way in: dropped or picked.

import { showPicker, watchDroppedFiles } from "../../host/files";
import { quickTools } from "./tools";

/** More is never read. The tools' own limits are lower, and they say so. */
const MOST = { bytes: 128 << 20, files: 20_000 };

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

/** A file, and its path from the folder that was chosen. */
type Member = [path: string, file: File];

export async function readFile(file: File): Promise<NamedFile> {
  const buffer = await file
    .slice(0, MOST.bytes)
    .arrayBuffer()
    .catch(() => Promise.reject(new Error(`cannot read ${file.name}: it may have been moved`)));
  return { name: file.name, bytes: new Uint8Array(buffer) };
}

async function readFolder(name: string, members: Member[]): Promise<NamedFile> {
  const whole = new Blob(members.map(([, file]) => file));
  if (whole.size > MOST.bytes || members.length > MOST.files) {
    throw new Error(`cannot open ${name}: the folder is too large to be a scenario`);
  }
  const files = members.map(([path, file]): [string, number] => [path, file.size]);
  try {
    const { bytes } = await quickTools.askWithFile(
      { is: "pack", files },
      new Uint8Array(await whole.arrayBuffer()),
    );
    return { name: `${name}.boes`, bytes };
  } catch (cause) {
    throw new Error(`cannot open ${name}: ${(cause as Error).message}`, { cause });
  }
}

async function gather(folder: FileSystemDirectoryEntry, path: string, members: Member[]) {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let entries; members.length <= MOST.files && (entries = await next()).length > 0;) {
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      const own = path + entry.name;
      if (entry.isDirectory) await gather(entry as FileSystemDirectoryEntry, `${own}/`, members);
      else
        members.push([
          own,
          await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)),
        ]);
    }
  }
  return members;
}

export function watchDrops(take: (file: Promise<NamedFile>) => void): void {
  watchDroppedFiles((file, { items }) => {
    const entry = items[0]?.webkitGetAsEntry();
    if (!entry?.isDirectory) return take(readFile(file));
    take(
      gather(entry as FileSystemDirectoryEntry, "", []).then((it) => readFolder(entry.name, it)),
    );
  });
}

export function pick(take: (file: Promise<NamedFile>) => void, isFolder = false): void {
  showPicker((files) => {
    const [first] = files;
    if (!isFolder) return first && take(readFile(first));
    const members = files.map((file): Member => [
      file.webkitRelativePath.replace(/^[^/]*\//, ""),
      file,
    ]);
    take(readFolder(first?.webkitRelativePath.split("/")[0] ?? "the folder", members));
  }, isFolder);
}
