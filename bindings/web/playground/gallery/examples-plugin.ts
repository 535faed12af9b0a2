/** A plugin for Vite, with which the engine reads and draws the gallery at build time. */
import { readFile } from 'node:fs/promises';
import { loadMany, scene, type Puzzle, type Scene } from 'slidengine';
import type { Plugin } from 'vite';
import { CARDS, SECTIONS } from './list.js';

const CLASSICS = SECTIONS.flatMap((section) => section.classics.map(({ id }) => id));

export function examples(folder: URL): Plugin {
  async function read(id: string): Promise<Puzzle> {
    const [first] = await loadMany(await readFile(new URL(`${id}.yaml`, folder), 'utf8'));
    if (!first) throw new Error(`${id}.yaml holds no puzzle`);
    return first;
  }
  const draw = async (id: string): Promise<Scene> => ({
    ...(await scene(await read(id))),
    goal: '',
  });

  const modules: Record<string, () => Promise<string>> = {
    'virtual:puzzles': () => moduleOf([...CLASSICS, ...CARDS], read),
    'virtual:scenes': () => moduleOf(CLASSICS, draw),
  };
  return {
    name: 'examples',
    resolveId: (id) => (Object.hasOwn(modules, id) ? `\0${id}` : undefined),
    load: (id) => (id.startsWith('\0') ? modules[id.slice(1)]?.() : undefined),
  };
}

async function moduleOf(ids: string[], make: (id: string) => Promise<unknown>): Promise<string> {
  const entries = await Promise.all(ids.map(async (id) => [id, await make(id)] as const));
  return `export default ${JSON.stringify(Object.fromEntries(entries))};`;
}
