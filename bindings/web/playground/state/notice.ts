/** The one message that stands over any view until it is dismissed, or a link is followed. */
import { signal } from '@preact/signals';

export const notice = signal('');

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // The engine's own message starts with a place, which means nothing outside the editor.
  const { problem, mend } = error as { problem?: string; mend?: string };
  return problem ? [problem, mend].filter(Boolean).join('; ') : error.message;
}

/** The engine's messages have no capital and no full stop. */
export function sentence(text: string): string {
  return text.replace(/^[a-z](?=[a-z]*[ ,:])/, (first) => first.toUpperCase()).replace(/\.?$/, '.');
}

export function report(error: unknown): void {
  notice.value = sentence(messageOf(error));
}
