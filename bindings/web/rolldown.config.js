// Each entry point becomes one file, so that a plain page needs no chain of requests to start.
export default ['index', 'browser-worker', 'node', 'node-worker'].map((name) => ({
  input: `src/${name}.ts`,
  platform: name.startsWith('node') ? 'node' : 'browser',
  output: { file: `dist/${name}.js` },
}));
