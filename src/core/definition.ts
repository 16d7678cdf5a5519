declare const TYPES: unique symbol;

/** What `button()`, `axis()` and the like return: a description with no state, which any number of inputs can share. */
export interface Definition<
  Action = unknown,
  Binding = unknown,
  Settings = object,
  Context extends string = string,
  Needs = string,
> {
  readonly kind: string;
  readonly bindings: readonly Binding[];
  readonly options: { readonly context?: Context };
  /** For the compiler alone. `needs` names the other actions that this one reads. */
  readonly [TYPES]?: { action: Action; settings: Settings; needs: Needs };
}

/** A game's actions by name. */
export type Definitions<Names = string> = Readonly<Record<string, Definition<unknown, unknown, object, string, Names>>>;

type Types<Of extends Definition> = NonNullable<Of[typeof TYPES]>;

/** What the game reads: `input.actions`, and the same on a reader or a replay. */
export type Actions<Of extends Definitions> = { readonly [Name in keyof Of]: Types<Of[Name]>['action'] };

export type NameOf<Of extends Definitions> = keyof Of & string;
export type BindingOf<Of extends Definition> = Of['bindings'][number];
export type SettingsOf<Of extends Definition> = Types<Of>['settings'];

// These two go through `infer` so that an input of any actions is still an `Input`. A bare `keyof` would forbid that.
export type ContextOf<Of extends Definitions> = [Of] extends [infer Same extends Definitions]
  ? NonNullable<Same[keyof Same]['options']['context']>
  : never;

/** The names of the actions that read as `Shape`. */
export type NamesWith<Of extends Definitions, Shape> = [Actions<Of>] extends [infer Read]
  ? { [Name in keyof Read]: unknown extends Read[Name] ? Name : Read[Name] extends Shape ? Name : never }[keyof Read] &
      string
  : never;

/** Options of every action that has bindings. */
export interface ActionOptions<Context extends string> {
  /** The action is on only while this context is active. */
  readonly context?: Context;
  /** False leaves the browser's default, such as scrolling, to this action's controls. */
  readonly preventDefault?: boolean;
}
