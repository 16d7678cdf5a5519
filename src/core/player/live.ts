import { type Bindable, type Member, type PlayerAction, playerOf } from './player.js';

/** The inputs that a press can reach: those of the controls, or the input itself. */
export function inputsOf(target: Bindable): Member['input'][] {
  const { members, handle } = playerOf(target);
  return members.map(({ input }) => input).filter((input) => target === handle || input === target);
}

/** Whether an input of the target has the action, is not paused, and is in the action's context. */
export const isLive = (target: Bindable, { name }: PlayerAction): boolean =>
  inputsOf(target).some((input) => {
    if (!Object.hasOwn(input.definitions, name) || input.paused) return false;
    const { context } = input.definitions[name].options;
    return context === undefined || input.contexts.includes(context);
  });
