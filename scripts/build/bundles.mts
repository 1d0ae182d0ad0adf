import react from '@vitejs/plugin-react';
import { defaultClientConditions, defaultClientMainFields, type EnvironmentOptions, type UserConfig } from 'vite';
import { forbidNodeImports } from './forbid-node-imports.mts';
import { leaveOutAjv } from './leave-out-ajv.mts';
import { reportWatchStatus } from './report-watch-status.mts';
import { noteBundled, shipNotices } from './ship-notices.mts';
import { shipPlaywright } from './ship-playwright.mts';
import { shipPython } from './ship-python.mts';

const nodeHost: EnvironmentOptions = {
  consumer: 'server',
  resolve: { noExternal: true },
  // Libraries look for a browser here, and this host logs an error at every look.
  define: { navigator: 'undefined', 'globalThis.navigator': 'undefined' },
  build: {
    outDir: 'dist/node',
    target: 'node20',
    emitAssets: true,
    minify: true,
    rolldownOptions: {
      input: { extension: 'extension/main.node.ts', 'html-worker': 'extension/features/web-pages/html-worker.node.ts' },
      // ssh2 tries two native add-ons, and does without them.
      external: ['vscode', 'cpu-features', /sshcrypto\.node$/],
      output: {
        format: 'cjs',
        entryFileNames: '[name].js',
        chunkFileNames: 'chunks/[name]-[hash].js',
        dynamicImportInCjs: false,
      },
    },
  },
};

// This host can require nothing but `vscode`, so dynamic imports stay in the one file, evaluated on first use.
const webHost: EnvironmentOptions = {
  // Vite's `client` consumer would add a chunk loader that needs `window`.
  consumer: 'server',
  keepProcessEnv: false,
  // As it loads, @cfworker/json-schema makes a URL of this, which fails for the blob address that this host runs from.
  define: { 'self.location': 'undefined' },
  // A package's browser build may need `document`, which a worker lacks.
  resolve: {
    noExternal: true,
    conditions: ['worker', ...defaultClientConditions],
    mainFields: [...defaultClientMainFields],
  },
  build: {
    outDir: 'dist/web',
    minify: true,
    rolldownOptions: {
      input: 'extension/main.web.ts',
      platform: 'browser',
      external: ['vscode'],
      output: { format: 'cjs', entryFileNames: 'extension.js', codeSplitting: false },
    },
  },
};

/** With what it imports, all that the composer shares with the rest of the page. */
const SHELL =
  /node_modules[\\/]react(-dom)?[\\/]|ui[\\/](shell[\\/](boundary|connect|dialog-host|lost-files)|components[\\/](focus|icon-button|keys|listbox|live-region|note)\.tsx?$|features\.ts)/;

const webview: EnvironmentOptions = {
  // ONNX Runtime's other build looks for its WebAssembly beside itself, which a worker from a blob cannot do.
  resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
  build: {
    outDir: 'dist/ui',
    cssCodeSplit: false,
    // The content security policy forbids data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { composer: 'ui/composer/main.tsx', transcript: 'ui/transcript/main.ts' },
      output: {
        entryFileNames: '[name].js',
        // The page asks for these two along with the composer, so it must know their names.
        chunkFileNames: ({ name }) =>
          /^(shell|rolldown-runtime)$/.test(name) ? '[name].js' : 'chunks/[name]-[hash].js',
        codeSplitting: { groups: [{ name: 'shell', test: SHELL }] },
        assetFileNames: ({ names }) => (names[0]?.endsWith('.css') ? 'styles.css' : '[name]-[hash][extname]'),
      },
    },
  },
};

/** The three bundles. `vite build` builds them all. */
export const bundles: UserConfig = {
  base: './',
  publicDir: false,
  envDir: false,
  plugins: [
    react(),
    forbidNodeImports('web'),
    leaveOutAjv(),
    shipPlaywright('node'),
    shipPython('node'),
    noteBundled(),
    shipNotices(),
    reportWatchStatus(),
  ],
  builder: { sharedPlugins: true },
  environments: { node: nodeHost, web: webHost, client: webview },
  build: {
    target: 'es2023',
    // Vite writes the style sheet's URLs relative to this folder, and reads it only from here.
    assetsDir: '',
    // Source maps serve the debugger; the package leaves them out.
    sourcemap: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
  },
  // Workers start from a blob URL, where they can import nothing.
  worker: { format: 'iife', plugins: () => [noteBundled()] },
};
