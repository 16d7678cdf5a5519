/**
 * The key under which a public object keeps its working parts. Optional features are functions that reach in
 * through it, so a game ships only those that it imports.
 */
export const INTERNALS: unique symbol = Symbol();

export type WithInternals<Parts> = { readonly [INTERNALS]: Parts };
