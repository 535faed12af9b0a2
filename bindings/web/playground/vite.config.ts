import { defineConfig } from 'vite';
import { examples } from './gallery/examples-plugin.js';

const root = new URL('../../../', import.meta.url);

export default defineConfig({
  base: './', // The files work from any folder.
  plugins: [examples(new URL('examples/', root))],
  oxc: { jsx: { importSource: 'preact' } },
  worker: { format: 'es' },
  build: { target: 'es2022', modulePreload: { polyfill: false }, reportCompressedSize: false },
  server: { fs: { allow: [root.pathname] } },
});
