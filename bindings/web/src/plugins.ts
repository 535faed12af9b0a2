/** The kinds of puzzle. */
import { without } from './inputs.js';
import { checked, only, outcomes } from './records.js';
import type { PluginDescription, PluginSummary } from './types.js';

export async function plugins(): Promise<PluginSummary[]> {
  const found: object[] = [];
  for await (const outcome of outcomes('plugins', {}))
    found.push(without(checked(outcome), 'path'));
  return found as PluginSummary[];
}

export async function describePlugin(name: string): Promise<PluginDescription> {
  const { record } = await only(outcomes('plugins', {}, undefined, [name]), 'name one plugin');
  return without<object>(record, 'path') as PluginDescription;
}
