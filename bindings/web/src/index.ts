/** slidengine: solve, check, grade, generate and draw sliding puzzles. The manual is docs/web.md. */
export { call } from './call.js';
export { type ErrorKind, type Place, SlidengineError } from './errors.js';
export { decode, dump, load, loadMany, render, scene } from './files.js';
export { describePlugin, plugins } from './plugins.js';
export { type DistanceOptions, Position } from './position.js';
export {
  count,
  explore,
  generate,
  generateMany,
  grade,
  solve,
  solveMany,
  validate,
} from './questions.js';
export { preload } from './runtime.js';
export type { Scene } from './scene.js';
export type * from './types.js';
