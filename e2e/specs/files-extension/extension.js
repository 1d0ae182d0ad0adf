const { commands, EventEmitter, FileSystemError, FileType, Uri, workspace } = require('vscode');

/** A virtual file system with no clock and no change events. A folder's content is `null`. */
const contents = new Map([
  ['/', null],
  ['/root', null],
  ['/root/hello.txt', new TextEncoder().encode('hello')],
]);

const parentOf = (path) => path.slice(0, path.lastIndexOf('/')) || '/';
const typeOf = (path) => (get(path) ? FileType.File : FileType.Directory);

function get(path) {
  if (!contents.has(path)) throw FileSystemError.FileNotFound(path);
  return contents.get(path);
}

function put(path, content) {
  get(parentOf(path));
  contents.set(path, content);
}

exports.activate = () => {
  workspace.registerFileSystemProvider('memory', {
    onDidChangeFile: new EventEmitter().event,
    watch: () => ({ dispose() {} }),
    stat: ({ path }) => ({ type: typeOf(path), size: get(path)?.length ?? 0, ctime: 0, mtime: 0 }),
    readDirectory: ({ path }) =>
      [...contents.keys()]
        .filter((child) => child !== path && parentOf(child) === path)
        .map((child) => [child.split('/').at(-1), typeOf(child)]),
    readFile: ({ path }) => get(path),
    writeFile: ({ path }, content) => put(path, content),
    createDirectory: ({ path }) => put(path, null),
    rename() {
      throw FileSystemError.NoPermissions();
    },
    delete: ({ path }) => void contents.delete(path),
  });
  commands.registerCommand('memoryFolder.mount', () =>
    workspace.updateWorkspaceFolders(workspace.workspaceFolders.length, 0, { uri: Uri.parse('memory:/root') }),
  );
};
