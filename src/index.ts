export { type Aim, aim } from './core/actions/aim.js';
export { type Axis, type AxisOptions, type AxisSettings, axis } from './core/actions/axis.js';
export { type Button, type ButtonOptions, type ButtonSettings, button } from './core/actions/button.js';
export { type Bytes, bytes } from './core/actions/bytes.js';
export { type Combos, type CombosOptions, type CombosSettings, combos } from './core/actions/combos.js';
export { type Cursor, type CursorOptions, type CursorSettings, cursor } from './core/actions/cursor.js';
export { type DirectionOptions, direction, type FourWay } from './core/actions/direction.js';
export { type Drag, drag } from './core/actions/drag.js';
export { type Elapsed, elapsed } from './core/actions/elapsed.js';
export { type Gesture, type GestureOptions, type GestureSettings, gesture } from './core/actions/gesture.js';
export { keyboard } from './core/actions/keyboard.js';
export { type Motion, type MotionOptions, motion } from './core/actions/motion.js';
export { type Pointer, pointer } from './core/actions/pointer.js';
export { type Presence, presence } from './core/actions/presence.js';
export { type Stick, type StickOptions, type StickSettings, stick } from './core/actions/stick.js';
export { type Timed, timed } from './core/actions/timed.js';
export { TickwiseError } from './core/check/error.js';
export type {
  AxisBinding,
  ButtonBinding,
  MotionBinding,
  MotionSettings,
  StickBinding,
} from './core/controls/bindings.js';
export type { ButtonControl } from './core/controls/names.js';
export { ARROWS, DPAD, WASD } from './core/controls/presets.js';
export type { Actions, Definition, Definitions } from './core/definition.js';
export { configure } from './core/input/configure.js';
export { createInput, type Input, type InputOptions } from './core/input/input.js';
export { isWaiting, pendingMotion } from './core/input/pending.js';
export { unboundActions } from './core/input/unbound.js';
export { createLoop, type Loop, type LoopOptions, type Tickable } from './core/loop/loop.js';
export type { Duration } from './core/reader/duration.js';
export { createReader, type Readable, type Reader } from './core/reader/reader.js';
export { sameSnapshot } from './core/snapshot/same.js';
export { createWriter, type Values, type Writer } from './core/snapshot/writer.js';
export type { Device } from './core/source/control.js';
export { type ManualSource, manual } from './core/source/manual.js';
export type { Sink } from './core/source/sink.js';
export { createSource, type Source, type SourceOptions } from './core/source/source.js';
