import { useEffect, useRef, useState } from 'react';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import { createInput, type Input, type InputOptions } from '../core/input/input.js';
import { browser } from '../dom/browser.js';
import { type Handlers, type ListenOptions, listen } from '../dom/listen.js';

export interface UseActionsOptions<Of extends Definitions = Definitions>
  extends Partial<InputOptions<ContextOf<Of>>>,
    ListenOptions {
  /** A ref to the element that takes clicks and swipes. Default: the whole page. */
  readonly element?: { readonly current: HTMLElement | null };
  /** A player's controls, which then give the source and the bindings. */
  readonly controls?: { input(definitions: Of, options?: object): Input<Of> };
}

/** Actions may be written in the component, so they are told apart by what they say and not by their identity. */
const describe = (actions: Definitions): string =>
  JSON.stringify(Object.entries(actions).map(([name, { kind, bindings, options }]) => [name, kind, bindings, options]));

/**
 * `listen` as a hook. The handlers may be new on every render. Returns the input once the component has mounted, for a
 * menu, a prompt or a recorder.
 */
export function useActions<Of extends Definitions<NameOf<Of>>>(
  actions: Of,
  handlers: NoInfer<Handlers<Of>>,
  options: UseActionsOptions<NoInfer<Of>> = {},
): Input<Of> | undefined {
  const [input, setInput] = useState<Input<Of>>();
  /** The element is known only after a render, and a later one may bring another. */
  const running = useRef<{ readonly needs: readonly unknown[]; readonly input: Input<Of>; stop(): void }>(undefined);
  const latest = useRef({ handlers, options });

  useEffect(() => {
    latest.current = { handlers, options };
    const { element, controls, tick: _, source, ...rest } = options;
    rest.clock &&= (stamp) => latest.current.options.clock?.(stamp) ?? stamp;
    const fixed = [element?.current, controls, rest.tickRate, !rest.clock, source, rest.devices].flat();
    const needs = [describe(actions), ...fixed];
    const old = running.current;
    if (old?.needs.length === needs.length && old.needs.every((need, index) => need === needs[index])) {
      if (rest.contexts) old.input.setContexts(rest.contexts);
      return;
    }
    old?.stop();
    const made = controls
      ? controls.input(actions, rest)
      : createInput(actions, { ...rest, source: source ?? browser(element?.current ?? document.documentElement) });
    const forward = (name: string) => (action: never, event: { time: number }) => {
      const now = latest.current.handlers;
      if (Object.hasOwn(now, name)) now[name]?.(action, event);
    };
    const forwards = Object.fromEntries(Object.keys(actions).map((name) => [name, forward(name)]));
    listen(made, forwards as Handlers<Of>, { tick: () => latest.current.options.tick?.() });
    running.current = { needs, input: made, stop: made.dispose };
    setInput(made);
  });

  useEffect(
    () => () => {
      running.current?.stop();
      running.current = undefined;
    },
    [],
  );
  return input;
}
