import tailwind from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// The files take the names of the product's, so that the same page loads them.
export default defineConfig({
  base: './',
  logLevel: 'error',
  plugins: [react(), tailwind()],
  build: {
    target: 'es2023',
    cssCodeSplit: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: 'e2e/bench/baselines/main.tsx',
      output: { entryFileNames: 'transcript.js', assetFileNames: 'styles.css' },
    },
  },
});
