// Records what the browser sends, with no help from Tickwise. docs/gamepads.md describes the steps.

export type Step = Readonly<Record<string, unknown>>;

/** Only these keys are recorded, so that no text can get into a file, whatever is typed or composed. */
const NO_TEXT = /^(Arrow(Up|Down|Left|Right)|(Shift|Control|Alt|Meta|OS)(Left|Right)?|AltGraph|CapsLock|Space| )$/;

const MODIFIERS = ['shiftKey', 'ctrlKey', 'altKey', 'metaKey'];
// Firefox picks the wheel's unit by what is read first, so the deltas come before their mode, as they do in Tickwise.
const WHEEL = ['deltaX', 'deltaY', 'deltaMode', 'wheelDeltaX', 'wheelDeltaY'];
const POINTER = ['pointerType', 'pointerId', 'button', 'buttons'];

/** A pad's values are recorded when they have moved this far, which leaves out the noise of a stick at rest. */
const LEAST_CHANGE = 0.02;

/** Zero and false are an event's defaults. */
const pick = (event: Event, fields: readonly string[]): Step =>
  Object.fromEntries(fields.map((field) => [field, Reflect.get(event, field)]).filter(([, value]) => value));

/** Calls `add` for each event of the keys, the pointers on `stage` and the focus, until `signal` aborts. */
export function watchEvents(stage: HTMLElement, signal: AbortSignal, add: (step: Step, time: number) => void): void {
  const pointersDown = new Set<number>();

  function on<Heard extends Event>(target: EventTarget, types: string, read: (event: Heard) => Step | false): void {
    function hear(event: Event): void {
      const fields = read(event as Heard);
      if (fields) add({ event: event.type, ...fields, ...pick(event, MODIFIERS) }, event.timeStamp);
    }
    for (const type of types.split(' ')) target.addEventListener(type, hear, { signal, capture: true });
  }

  function placeOf({ clientX, clientY }: MouseEvent): Step {
    const { x, y } = stage.getBoundingClientRect();
    return { clientX: Math.round(clientX - x), clientY: Math.round(clientY - y) };
  }

  on(window, 'keydown keyup', (event: KeyboardEvent) => {
    // A remote control, and Shift under an input method, send no code.
    if (!NO_TEXT.test(event.code || event.key)) return false;
    return pick(event, ['code', 'repeat', 'isComposing', ...(NO_TEXT.test(event.key) ? ['key'] : [])]);
  });
  on(window, 'pointerdown pointermove pointerup pointercancel', (event: PointerEvent) => {
    if (event.type === 'pointerdown' && event.target === stage) pointersDown.add(event.pointerId);
    if (!pointersDown.has(event.pointerId)) return false;
    if (event.type === 'pointerup' || event.type === 'pointercancel') pointersDown.delete(event.pointerId);
    return { ...pick(event, POINTER), ...placeOf(event) };
  });
  on(stage, 'contextmenu', placeOf);
  on(stage, 'wheel', (event: WheelEvent) => ({ ...pick(event, WHEEL), ...placeOf(event) }));
  on(window, 'blur focus', (event) => event.target === window && {});
  on(document, 'visibilitychange', () => ({ hidden: document.hidden }));
}

export function listPads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads().map((pad) => (pad?.connected ? pad : null));
  } catch {
    // A frame's policy can forbid pads, and Firefox has none on an insecure page.
    return [];
  }
}

/** Returns what gives a step for each pad that has come, gone or changed since the last call. */
export function watchPadChanges(): () => Step[] {
  const known: ({ id: string; buttons: number[]; axes: number[] } | undefined)[] = [];

  function changesOf(kept: number[], values: readonly number[]): Record<number, number> | undefined {
    let changes: Record<number, number> | undefined;
    for (const [index, exact] of values.entries()) {
      const value = +exact.toFixed(3);
      if (value === kept[index] || (value && Math.abs(value - kept[index]) < LEAST_CHANGE)) continue;
      kept[index] = value;
      changes = { ...changes, [index]: value };
    }
    return changes;
  }

  function stepOf(index: number, pad: Gamepad | null | undefined): Step[] {
    const last = known[index];
    if (!pad) {
      known[index] = undefined;
      return last ? [{ pad: index, gone: true }] : [];
    }
    const isNew = pad.id !== last?.id;
    const kept = last && !isNew ? last : { id: pad.id, buttons: [], axes: [] };
    known[index] = kept;
    const values = pad.buttons.map(({ value, pressed }) => value || +pressed);
    const [buttons, axes] = [changesOf(kept.buttons, values), changesOf(kept.axes, pad.axes)];
    if (isNew)
      return [{ pad: index, id: pad.id, mapping: pad.mapping, buttons: [...kept.buttons], axes: [...kept.axes] }];
    return buttons || axes ? [{ pad: index, buttons, axes }] : [];
  }

  return () => {
    const pads = listPads();
    return Array.from({ length: Math.max(pads.length, known.length) }, (_, index) => stepOf(index, pads[index])).flat();
  };
}

/** One line for the page. */
export function describeStep(step: Step): string {
  if (step.event) {
    const held = MODIFIERS.filter((flag) => step[flag]).map((flag) => `+${flag.replace('Key', '')}`);
    const pointer = step.pointerType === 'mouse' ? `buttons ${step.buttons ?? 0}` : step.pointerId;
    return [step.event, step.code ?? step.key, step.repeat && 'repeat', pointer, step.deltaY, ...held]
      .filter(Boolean)
      .join(' ');
  }
  if (step.id || step.gone) return `pad ${step.pad} ${step.id ?? 'gone'}`;
  const list = (name: string, values: unknown): string[] =>
    Object.entries(values ?? {}).map(([index, value]) => `${name} ${index}: ${value}`);
  return `pad ${step.pad} ${[...list('button', step.buttons), ...list('axis', step.axes)].join(', ')}`;
}
