import { listOf } from '../core/check/list-of.js';
import { oneOf, type Rule, shape } from '../core/check/rules.js';
import type { ContextOf, Definitions, NameOf } from '../core/definition.js';
import { type Bindable, type PlayerCore, playerOf } from '../core/player/player.js';
import type { Claim } from './claims.js';
import { claimsAround, clash } from './rivals.js';
import type { Row } from './rows.js';

/** A control, and where it is bound. */
export interface Use<Name extends string = string> extends Row<Name> {
  readonly control: string;
  /** Only for an action that the target lacks: the controls or the input that has it. */
  readonly input?: Bindable;
}

export interface Conflict<Of extends Definitions = Definitions> {
  readonly between: readonly [Use<NameOf<Of>>, Use<NameOf<Of>>];
  /** The game's defaults have this conflict too. */
  readonly byDefault: boolean;
}

export interface ConflictOptions<Of extends Definitions = Definitions> {
  /** Lists of contexts that can be active at once. Default: those that are active now. */
  readonly together?: readonly (readonly ContextOf<Of>[])[];
}

const isOwn = (input: Bindable, { player, action }: Claim): boolean =>
  player === playerOf(input) && Object.hasOwn(input.definitions, action);

export const toUse = (input: Bindable, claim: Claim): Use => ({
  action: claim.action,
  ...(claim.direction && { direction: claim.direction }),
  control: claim.control,
  ...(!isOwn(input, claim) && { input: claim.player.handle }),
});

export function togetherRule({ actions }: PlayerCore): Rule {
  const declared = oneOf([...actions.values()].flatMap(({ definition }) => definition.options.context ?? []));
  return listOf(listOf((context) => declared(context, 'context')));
}

/** Every pair of actions or directions that one control would press together, for this player or with another. */
export function findConflicts<Of extends Definitions>(
  input: Bindable<Of>,
  options: ConflictOptions<Of> = {},
): Conflict<Of>[] {
  shape({ together: togetherRule(playerOf(input)) })(options, 'conflict options');
  const claims = claimsAround(playerOf(input));
  const own = claims.filter((claim) => isOwn(input, claim));
  const others = claims.filter((claim) => !own.includes(claim));
  return own.flatMap((a, index) =>
    [...own.slice(index + 1), ...others]
      .filter((b) => clash(a, b, options.together))
      .map((b) => ({ between: [toUse(input, a), toUse(input, b)] as const, byDefault: a.byDefault && b.byDefault })),
  );
}
