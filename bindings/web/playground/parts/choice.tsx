import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Props<T> {
  label: string;
  options: readonly (readonly [T, ComponentChildren])[];
  value: T | undefined;
  onChange: (value: T) => void;
}

/** A player on the page would take them. */
function keepArrows(event: KeyboardEvent): void {
  if (event.key.startsWith('Arrow')) event.stopPropagation();
}

/** Radio buttons, drawn as a row of chips. */
export function Choice<T>({ label, options, value, onChange }: Props<T>): VNode {
  const name = useId();
  return (
    <fieldset class="choice" onKeyDown={keepArrows}>
      <legend>{label}</legend>
      {options.map(([option, title]) => (
        <label>
          <input
            type="radio"
            name={name}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{title}</span>
        </label>
      ))}
    </fieldset>
  );
}
