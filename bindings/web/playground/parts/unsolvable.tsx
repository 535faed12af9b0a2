import type { VNode } from 'preact';
import { sentence } from '../state/notice';

export function Unsolvable({ reason, where = '' }: { reason?: string; where?: string }): VNode {
  return (
    <p class="callout warn">
      <strong>This cannot be solved{where}.</strong> {reason && sentence(reason)}
    </p>
  );
}
