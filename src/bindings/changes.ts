import type { Input } from '../core/input/input.js';
import { mapperOf } from '../core/mapper/index.js';
import { observe, type Readable } from '../core/reader/reader.js';
import { inputsOf } from './owner.js';
import { mappingsOf } from './pads.js';

/** The callbacks that wait for the end of a batch, while one runs. */
let waiting: Set<() => void> | undefined;

/** Makes several changes count as one for `onChange`, so that nobody draws or stores half of them. */
export function batch<Result>(change: () => Result): Result {
  if (waiting) return change();
  const due = new Set<() => void>();
  waiting = due;
  try {
    return change();
  } finally {
    waiting = undefined;
    callAll([...due]);
  }
}

/** A callback that throws does not keep the change from those after it. */
function callAll([first, ...rest]: readonly (() => void)[]): void {
  try {
    first?.();
  } finally {
    if (rest.length) callAll(rest);
  }
}

/**
 * Calls `changed` when bindings, settings, pad mappings, devices, the active actions or the inputs of controls
 * change, and returns what stops it. A game may set the same contexts on every tick, and that is no change.
 */
export function onChange(input: Readable, changed: () => void): () => void {
  const look = (): unknown[] => [
    ...mapperOf(input).actions.flatMap(({ bindings, slot }) => [bindings, slot.changes]),
    (input as Input).devices,
    ...inputsOf(input).flatMap((one) => [one, one.devices, ...mapperOf(one).actions.map(({ active }) => active)]),
    ...mappingsOf(input).flat(),
  ];
  let before = look();
  let stopped = false;

  function check(): void {
    if (waiting) return void waiting.add(check);
    const now = look();
    if (stopped || (now.length === before.length && now.every((part, index) => part === before[index]))) return;
    before = now;
    changed();
  }

  const stop = observe(input, { changed: check });
  return () => {
    stopped = true;
    stop();
  };
}
