// The few functions of SDL 2 that a window, its events and its pads need.
import koffi from 'koffi';

/** A pointer to something of SDL's. */
export type Handle = unknown;

const LIBRARIES: Partial<Record<NodeJS.Platform, string>> = { darwin: 'libSDL2.dylib', win32: 'SDL2.dll' };

function load(path: string): ReturnType<typeof koffi.load> {
  try {
    return koffi.load(path);
  } catch (cause) {
    const remedy = 'Run `sudo apt-get install libsdl2-2.0-0`, or set SDL_PATH to the library.';
    throw new Error(`Cannot load SDL 2 from ${path}. ${remedy}`, { cause });
  }
}

export const library = load(process.env.SDL_PATH || (LIBRARIES[process.platform] ?? 'libSDL2-2.0.so.0'));

export const sdl = {
  init: library.func('int SDL_Init(uint32_t flags)'),
  quit: library.func('void SDL_Quit()'),
  getError: library.func('const char *SDL_GetError()'),
  setHint: library.func('int SDL_SetHint(const char *name, const char *value)'),
  videoDriver: library.func('const char *SDL_GetCurrentVideoDriver()'),
  pollEvent: library.func('int SDL_PollEvent(void *event)'),

  createWindow: library.func('void *SDL_CreateWindow(const char *title, int x, int y, int w, int h, uint32_t flags)'),
  setTitle: library.func('void SDL_SetWindowTitle(void *window, const char *title)'),

  createRenderer: library.func('void *SDL_CreateRenderer(void *window, int driver, uint32_t flags)'),
  setColor: library.func('int SDL_SetRenderDrawColor(void *renderer, uint8_t r, uint8_t g, uint8_t b, uint8_t a)'),
  fillRect: library.func('int SDL_RenderFillRect(void *renderer, const int *rect)'),
  present: library.func('void SDL_RenderPresent(void *renderer)'),

  joystickCount: library.func('int SDL_NumJoysticks()'),
  joystickId: library.func('int32_t SDL_JoystickGetDeviceInstanceID(int index)'),
  openPad: library.func('void *SDL_GameControllerOpen(int index)'),
  closePad: library.func('void SDL_GameControllerClose(void *pad)'),
  padName: library.func('const char *SDL_GameControllerName(void *pad)'),
};

export interface Window {
  readonly handle: Handle;
  readonly renderer: Handle;
  readonly width: number;
  readonly height: number;
}

const INIT_VIDEO = 0x20;
const INIT_GAME_CONTROLLER = 0x2000;
const CENTERED = 0x2fff0000;
const VSYNC = 4;

/** Starts SDL and opens its one window. `sdl.quit()` closes it. */
export function openWindow(title: string, width: number, height: number): Window {
  // Tickwise names a pad's buttons by position. Left alone, SDL goes by the letters on a Nintendo pad.
  sdl.setHint('SDL_GAMECONTROLLER_USE_BUTTON_LABELS', '0');
  const started = sdl.init(INIT_VIDEO | INIT_GAME_CONTROLLER) === 0;
  // With no display SDL falls back to drawing in memory, and the game would run where nobody can see it.
  if (sdl.videoDriver() === 'offscreen') throw new Error('Cannot open a window: there is no display.');
  const handle = started && sdl.createWindow(title, CENTERED, CENTERED, width, height, 0);
  const renderer = handle && (sdl.createRenderer(handle, -1, VSYNC) ?? sdl.createRenderer(handle, -1, 0));
  if (!renderer) throw new Error(`Cannot open a window: ${sdl.getError()}`);
  return { handle, renderer, width, height };
}
