// The modules that examples-plugin.ts makes. Their keys are the names of files in examples/.

declare module 'virtual:puzzles' {
  const puzzles: Record<string, import('slidengine').Puzzle>;
  export default puzzles;
}

declare module 'virtual:scenes' {
  const scenes: Record<string, import('slidengine').Scene>;
  export default scenes;
}
