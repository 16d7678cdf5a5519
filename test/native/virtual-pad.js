import { createRequire } from 'node:module';
import { findProgram } from '../../scripts/programs.js';

const koffi = createRequire(new URL('../../native/', import.meta.url))('koffi');
const sdl = koffi.load(findProgram('sdl'));
const attach = sdl.func('int SDL_JoystickAttachVirtual(int type, int axes, int buttons, int hats)');
const detach = sdl.func('int SDL_JoystickDetachVirtual(int index)');
const open = sdl.func('void *SDL_JoystickOpen(int index)');
const setButton = sdl.func('int SDL_JoystickSetVirtualButton(void *joystick, int button, uint8_t value)');
const setAxis = sdl.func('int SDL_JoystickSetVirtualAxis(void *joystick, int axis, int16_t value)');
const GAME_CONTROLLER = 1;

/** Plugs SDL's own virtual pad into the SDL that this process has started. */
export function plugPad() {
  const index = attach(GAME_CONTROLLER, 6, 15, 0);
  const joystick = open(index);
  return {
    button: (button, value) => setButton(joystick, button, value),
    axis: (axis, value) => setAxis(joystick, axis, value),
    unplug: () => detach(index),
  };
}
