import { type ButtonControl, button, createInput } from 'tickwise';
import { browser } from 'tickwise/dom';
import { describeStep, type Step, watchEvents, watchPadChanges } from './raw-events.js';
import type { Task } from './tasks.js';

/** In milliseconds: as often as Tickwise polls pads in a game. */
const TICK = 4;
/** Many times what a task takes. Past it the task ends, so that a file stays small. */
const MOST_STEPS = 2000;

type Counts = Record<string, { presses: number; down: boolean }>;

/** One task as it goes into the file. */
export interface Result {
  readonly name: string;
  readonly ask: string;
  readonly view: Readonly<Record<string, number>>;
  readonly buttons: Readonly<Record<string, readonly ButtonControl[]>>;
  readonly expected: Counts;
  readonly read: Counts;
  /** What the task asked for besides the counts, for as long as that has not happened. */
  unmet?: string;
  readonly steps: readonly Step[];
}

export interface Trial {
  readonly result: Result;
  stop(): void;
}

interface Watcher {
  log(list: 'sent' | 'read', at: number, line: string): void;
  /** Tickwise has read what was asked for and no more, and the player has stopped. Or there is no room for more. */
  onDone(): void;
}

export function differencesOf({ expected, read, unmet }: Result): string[] {
  const counts = Object.entries(read).flatMap(([name, { presses, down }]) => [
    ...(presses === expected[name].presses ? [] : [`${name}: asked for ${expected[name].presses}, read ${presses}.`]),
    ...(down ? [`${name} is still held.`] : []),
  ]);
  return unmet ? [...counts, unmet] : counts;
}

/** Records one task. Each has a source of its own, so that its steps are all that a replay needs. */
export function startTrial(task: Task, stage: HTMLElement, { log, onDone }: Watcher): Trial {
  const forEachAction = <Value>(make: (presses: number, controls: ButtonControl[]) => Value): Record<string, Value> =>
    Object.fromEntries(
      Object.entries(task.actions).map(([name, [count, ...controls]]) => [name, make(count, controls)]),
    );
  const steps: Step[] = [];
  const result: Result = {
    name: `${task.device}: ${task.name}`,
    ask: task.ask,
    view: { width: stage.offsetWidth, height: stage.offsetHeight, devicePixelRatio, innerWidth, outerWidth },
    buttons: forEachAction((_, controls) => controls),
    expected: forEachAction((presses) => ({ presses, down: false })),
    read: forEachAction(() => ({ presses: 0, down: false })),
    unmet: task.condition?.otherwise,
    steps,
  };
  const start = performance.now();
  let changedAt = start;
  let heldSince: number | undefined;

  function add(step: Step, time: number): void {
    const at = Math.round(time - start);
    steps.push({ at, ...step });
    log('sent', at, describeStep(step));
  }

  const listening = new AbortController();
  watchEvents(stage, listening.signal, add);
  const padChanges = task.device === 'gamepad' ? watchPadChanges() : () => [];
  for (const step of padChanges()) add(step, start);
  // With no polls between ticks, Tickwise sees the very states of a pad that are recorded.
  const source = browser(stage, { pollRate: 0 });
  const input = createInput(
    forEachAction((_, controls) => button(controls)),
    { source },
  );

  function tick(): void {
    const now = performance.now();
    for (const step of padChanges()) add(step, now);
    input.tick();
    for (const [name, { pressed, released, cancelled, down }] of Object.entries(input.actions)) {
      const edges = [pressed && 'pressed', released && (cancelled ? 'cancelled' : 'released')];
      // With both on one tick, a button that ends down was released first.
      for (const edge of down ? edges.reverse() : edges) if (edge) log('read', now - start, `${name} ${edge}`);
      if (pressed || released) changedAt = now;
      result.read[name] = { presses: result.read[name].presses + +pressed, down };
    }
    heldSince = task.condition?.holds(input.actions, steps) ? (heldSince ?? now) : undefined;
    if (heldSince !== undefined && now - heldSince >= (task.condition?.lasting ?? 0)) result.unmet = undefined;
    // The wait lets a press too many show itself.
    const settled = now - changedAt > 1000 && document.hasFocus() && !differencesOf(result).length;
    if (settled || steps.length >= MOST_STEPS) onDone();
  }

  const timer = setInterval(tick, TICK);
  return {
    result,
    stop() {
      clearInterval(timer);
      listening.abort();
      input.dispose();
    },
  };
}
