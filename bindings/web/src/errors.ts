/** Where in the input. `file` is a name such as "<puzzle 1>"; lines and columns count from 1. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
}

/**
 * - "input": the puzzle or an option is at fault.
 * - "limit": the time or memory ran out, in work that has no result with the status "unknown".
 * - "engine": it could not be loaded, or it failed. The next call starts it afresh.
 */
export type ErrorKind = 'input' | 'limit' | 'engine';

/** Its message reads `line:column: what is wrong; how to mend it`. It may quote the input. */
export class SlidengineError extends Error implements Place {
  override readonly name = 'SlidengineError';
  readonly kind: ErrorKind;
  /** What is wrong. */
  readonly problem: string;
  /** How to mend it. */
  readonly mend?: string;
  readonly file?: string;
  /** An array or object counts as if it were written as JSON with no spaces. */
  readonly line?: number;
  readonly column?: number;

  constructor(reason: string, { file, line, column }: Place = {}, kind: ErrorKind = 'input') {
    const place = [file, line, column].filter(Boolean).join(':');
    super(escapeControls(place ? `${place}: ${reason}` : reason));
    const split = reason.lastIndexOf('; ');
    this.kind = kind === 'input' && reason.startsWith('out of memory') ? 'limit' : kind;
    this.problem = split < 0 ? reason : reason.slice(0, split);
    this.mend = split < 0 ? undefined : reason.slice(split + 2);
    this.file = file;
    this.line = line;
    this.column = column;
  }
}

/** An uncaught error is printed, and a terminal would act on these. */
function escapeControls(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The error for anything that loading or running the engine has thrown. */
export function toError(thrown: unknown): SlidengineError {
  if (thrown instanceof SlidengineError) return thrown;
  const cause = thrown instanceof Error ? thrown.message : String(thrown);
  return new SlidengineError(`the engine failed (${cause}); try again`, {}, 'engine');
}

export function stoppedEarly(): SlidengineError {
  return new SlidengineError('it was stopped before it had a result', {}, 'limit');
}

export function camelCase(name: string): string {
  return name.replace(/[-_]([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

// The word after a flag is its value if it is no plain word, or if it ends a clause.
const FLAG =
  /(?<![^ (])--([a-z][a-z-]*[a-z])(?: (?!--)([\w.=-]*[\dA-Z=-][\w=-]*(?:,[^\s,;]+)*|[a-z]+(?=$|[;,])))?/g;

/** Writes the program's flags as options. */
export function reword(message: string): string {
  return message.replace(FLAG, (_, flag: string, value?: string) => {
    const name = flag === 'rule' ? 'rules' : camelCase(flag);
    return value === undefined ? `the option ${name}` : `${name}: '${value}'`;
  });
}
