export interface WorkspaceFolder {
  name: string;
  uri: string;
}

export interface Entry {
  /** For a link, the kind of its target. A dangling link, a pipe or a device is `other`. */
  kind: 'file' | 'folder' | 'other';
  isLink: boolean;
}

export interface FileStat extends Entry {
  size: number;
  modifiedAt: number;
  isReadonly: boolean;
  /** The permission bits, where the host knows them. */
  mode?: number;
}

/** The disk of a host that has one, by path. */
export interface LocalFiles extends Pick<Workspace, 'stat' | 'list' | 'read' | 'setMode'> {
  /** Resolves links, and gives each name the case that it has on disk. */
  realPath(path: string): Promise<string>;
}

/** The user's folders and open editors. It checks no path: `reachPath` does that. */
export interface Workspace {
  folders(): WorkspaceFolder[];
  isTrusted(): boolean;
  /** Where the editor keeps the user's settings, the saved permissions and its extensions. */
  editorFolders: string[];
  join(uri: string, segments: string[]): string;

  /** Undefined when nothing is there. */
  stat(uri: string): Promise<FileStat | undefined>;
  list(uri: string): Promise<(Entry & { name: string })[]>;
  read(uri: string): Promise<Uint8Array>;
  /** Creates missing parents. */
  write(uri: string, bytes: Uint8Array): Promise<void>;
  /** Does nothing where the host has no permission bits. */
  setMode(uri: string, mode: number): Promise<void>;
  createFolder(uri: string): Promise<void>;
  /** Removes a file or an empty folder. */
  remove(uri: string): Promise<void>;
  /** By the editor's `files.readonlyInclude` and `files.readonlyExclude`, whether or not the file exists. */
  isMarkedReadonly(uri: string): Promise<boolean>;
  /** Resolves every link. Undefined where the host cannot; rejects when the target is missing. */
  realUri(uri: string): Promise<string | undefined>;
  /** Reports changes to files of one name: this port's own at once, others late or not at all. */
  watch(fileName: string, listener: () => void): { dispose(): unknown };
  /** Reports each file or folder that is saved, created, renamed or deleted in the editor: before, and when it is done. */
  watchEditor(listener: (uri: string, isDone: boolean) => void): { dispose(): unknown };

  /** In the encoding that the editor uses for that file. Undefined for binary content. */
  decode(uri: string, bytes: Uint8Array): Promise<string | undefined>;
  encode(uri: string, text: string): Promise<Uint8Array>;

  /** The text of a file that is open in the editor. Unless it is unsaved, it may lag behind the disk. */
  buffer(uri: string): { text: string; isUnsaved: boolean } | undefined;
  /** In any kind of editor, also one that holds no text, such as a notebook's. */
  hasUnsavedChanges(uri: string): boolean;
  /** The files whose `buffer` is unsaved. */
  unsavedUris(): string[];
  /** Changes an open editor's text without saving it. Rejects unless it holds `before`. */
  editBuffer(uri: string, before: string, after: string): Promise<void>;
  /** Saves as the editor does, with its save actions. Rejects when that fails. */
  saveBuffer(uri: string): Promise<void>;
}
