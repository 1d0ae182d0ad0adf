import type { StoredImage } from './images';

/** What Python emitted under one name. Cells are text, and cut to fit a card. */
export interface RecordTable {
  name?: string;
  columns: string[];
  rows: string[][];
  omittedRows: number;
  omittedColumns: number;
}

export interface ShownArtifact {
  id: string;
  name: string;
  mediaType: string;
  size: number;
  /** Its bytes among the chat's blobs, so that it can be saved after a reset or a reload too. */
  blob?: string;
  /** Present when its bytes are a picture that is safe to show. */
  image?: StoredImage;
}

/** The data of a card of kind `python-run`. */
export interface PythonRunCardData {
  /** The code, or its start when there is a `codeBlob`. */
  code: string;
  codeBlob?: string;
  /** The workspace file that the code is from. */
  path?: string;
  /** The workspace paths that are staged. */
  inputs: string[];
  timeoutSeconds: number;
  waitsFor?: 'turn' | 'start';
  /** Both streams in their order, or their end when there is an `outputBlob`. */
  output?: string;
  outputBlob?: string;
  value?: string;
  /** A traceback, or why the run was ended. */
  error?: string;
  tables?: RecordTable[];
  /** Everything that was emitted, as JSON. */
  emittedBlob?: string;
  artifacts?: ShownArtifact[];
}

/** The data of a card of kind `python-packages`. */
export interface PythonPackagesCardData {
  /** `from` is the host that it is downloaded from. */
  packages: { name: string; version: string; from: string }[];
}

/** With `exists` nothing was written, and the user can be asked whether to replace the file. */
export interface SaveOutcome {
  status: 'saved' | 'exists';
  path: string;
}
