import { type Bindable, type Member, type PlayerAction, playerOf } from './player.js';

/** The inputs that a press can reach: those of the controls, or the input itself. */
export function inputsOf(target: Bindable): Member['input'][] {
  const { members, handle } = playerOf(target);
  return members.map(({ input }) => input).filter((input) => target === handle || input === target);
}

/** Whether a press of the action does something now: in an input that is not paused, or as the toggle of a pause. */
export function isLive(target: Bindable, { name, definition }: PlayerAction): boolean {
  const togglesPause = playerOf(target).pauses.some(({ action }) => action === name);
  if (togglesPause && definition.options.context === undefined) return true;
  return inputsOf(target).some((input) => {
    if (!togglesPause && (!Object.hasOwn(input.definitions, name) || input.paused)) return false;
    const { context } = (input.definitions[name] ?? definition).options;
    return context === undefined || input.contexts.includes(context);
  });
}
