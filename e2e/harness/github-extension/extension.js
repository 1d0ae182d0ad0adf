// Stands for the extensions that open a GitHub repository without a clone, and sign in to GitHub.
const { authentication, commands, EventEmitter, FileChangeType, scm, Uri, window, workspace } = require('vscode');

const setting = (name) => workspace.getConfiguration('githubWorkspace').get(name);

/** Keeps the files of `vscode-vfs://AUTHORITY/OWNER/REPO` in a folder, where a test reads them and a reload finds them. */
function provideFiles(folder) {
  const { fs } = workspace;
  const stored = ({ path }) => Uri.joinPath(folder, ...path.split('/').slice(3));
  const changes = new EventEmitter();
  const tell = (type, uri) => changes.fire([{ type, uri }]);

  workspace.registerFileSystemProvider(
    'vscode-vfs',
    {
      onDidChangeFile: changes.event,
      watch: () => ({ dispose() {} }),
      stat: (uri) => fs.stat(stored(uri)),
      readDirectory: (uri) => fs.readDirectory(stored(uri)),
      readFile: (uri) => fs.readFile(stored(uri)),
      async writeFile(uri, content) {
        const type = await fs.stat(stored(uri)).then(
          () => FileChangeType.Changed,
          () => FileChangeType.Created,
        );
        await fs.writeFile(stored(uri), content);
        tell(type, uri);
      },
      async createDirectory(uri) {
        await fs.createDirectory(stored(uri));
        tell(FileChangeType.Created, uri);
      },
      async rename(from, to, { overwrite }) {
        await fs.rename(stored(from), stored(to), { overwrite });
        tell(FileChangeType.Deleted, from);
        tell(FileChangeType.Created, to);
      },
      async delete(uri, { recursive }) {
        await fs.delete(stored(uri), { recursive });
        tell(FileChangeType.Deleted, uri);
      },
    },
    { isCaseSensitive: true },
  );
}

function provideSignIn(globalState) {
  const changes = new EventEmitter();
  const sessions = () => globalState.get('sessions', []);
  async function signOut() {
    const removed = sessions();
    await globalState.update('sessions', []);
    changes.fire({ removed });
  }

  authentication.registerAuthenticationProvider('github-loopback', 'Loopback GitHub', {
    onDidChangeSessions: changes.event,
    getSessions: async (scopes = []) => sessions().filter((one) => scopes.every((scope) => one.scopes.includes(scope))),
    async createSession(scopes) {
      const session = { id: 'ada', accessToken: setting('token'), account: { id: 'ada', label: 'ada' }, scopes };
      await globalState.update('sessions', [session]);
      changes.fire({ added: [session] });
      return session;
    },
    removeSession: signOut,
  });
  commands.registerCommand('githubWorkspace.signOut', signOut);
}

/** A commit empties the input box and shows its message in a notification. It publishes nothing. */
function provideSourceControl(root) {
  const control = scm.createSourceControl('github', 'GitHub', root);
  control.createResourceGroup('changes', 'Changes');
  control.inputBox.placeholder = 'Commit message';
  control.acceptInputCommand = { command: 'githubWorkspace.commit', title: 'Commit' };
  commands.registerCommand('githubWorkspace.commit', () => {
    void window.showInformationMessage(`Committed: ${control.inputBox.value}`);
    control.inputBox.value = '';
  });
}

exports.activate = ({ extensionUri, globalState }) => {
  provideFiles(extensionUri.with({ path: setting('folder') }));
  provideSignIn(globalState);
  provideSourceControl(workspace.workspaceFolders[0].uri);
};
