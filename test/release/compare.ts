// What the compiler checks between a released declaration and today's. Nothing here runs.
import type { actions } from './program/game.js';

/** Generic declarations are compared for one game, since the compiler cannot relate two open conditional types. */
export type Game = typeof actions;
export type World = { x: number };

/** Whatever a program could pass is still accepted. */
export declare function takes<_Released extends Today, Today>(): void;

/** Whatever a program could read is still there. */
export declare function gives<Released, _Today extends Released>(): void;

/** A call that fitted the released function fits today's, or one of its overloads, and returns no less. */
export declare function calls<Args extends unknown[], Result>(
  released: (...args: Args) => Result,
): (today: (...args: Args) => NoInfer<Result>) => void;

/** An optional member can vanish and leave two types assignable both ways, so names are compared as well. */
export declare function keeps<_Names extends never>(): void;

type Keys<Type> = Type extends object ? keyof Type : never;
type Member<Type, Key> = Type extends object ? Type[Key & keyof Type] : never;
type Missing<Released, Today> = Exclude<Keys<Released>, Keys<Today>>;

/** The names that `Today` lacks, among the members of `Released` and theirs. */
export type Lost<Released, Today> =
  | Missing<Released, Today>
  | { [Key in Keys<Released>]: Missing<Member<Released, Key>, Member<Today, Key>> }[Keys<Released>];
