export type { Bindable } from '../core/player/player.js';
export { type CaptureOptions, captureControl } from './capture.js';
export {
  type BindOptions,
  bindControl,
  type Conflict,
  findConflicts,
  type Use,
  unbindControl,
  waysToResolve,
} from './conflicts.js';
export { type Controls, type ControlsOptions, createControls } from './controls.js';
export { getBindings, getSettings, setBindings } from './edit.js';
export { controlLabel, type LabelOptions } from './labels.js';
export { watchLayout } from './layout.js';
export { type BindingRow, listBindings } from './list-bindings.js';
export { listSettings, type SettingRow } from './list-settings.js';
export { loadBindings, type Skipped } from './load.js';
export { listPadSetUps, setUpPad } from './pads.js';
export { type DrawPromptOptions, drawPrompt, measurePrompt } from './prompt/draw.js';
export { type Glyph, glyphFor } from './prompt/glyph.js';
export { type Prompt, type PromptForOptions, type PromptTarget, promptFor } from './prompt/prompt.js';
export { watchPrompts } from './prompt/watch.js';
export { resetBindings } from './reset.js';
export type { Entry, Scheme, Target } from './rows.js';
export { saveBindings } from './save.js';
export { type KeepOptions, keepBindings } from './store/keep.js';
export { waysOf } from './ways.js';
export { type TextOptions, type Words, wordsFor } from './wording.js';
