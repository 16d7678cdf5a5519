/** Bindings for a `stick`. */
export const WASD = { up: ['KeyW'], down: ['KeyS'], left: ['KeyA'], right: ['KeyD'] } as const;
export const ARROWS = { up: ['ArrowUp'], down: ['ArrowDown'], left: ['ArrowLeft'], right: ['ArrowRight'] } as const;
export const DPAD = { up: ['PadUp'], down: ['PadDown'], left: ['PadLeft'], right: ['PadRight'] } as const;
