import type { Kind } from '../kind.js';
import { AIM } from './aim.js';
import { AXIS } from './axis.js';
import { BUTTON } from './button.js';
import { BYTES } from './bytes.js';
import { COMBOS } from './combos.js';
import { CURSOR } from './cursor.js';
import { DIRECTION } from './direction.js';
import { DRAG } from './drag.js';
import { ELAPSED } from './elapsed.js';
import { GESTURE } from './gesture.js';
import { MOTION } from './motion.js';
import { POSITION } from './pointer.js';
import { PRESENCE } from './presence.js';
import { STICK } from './stick.js';
import { TIMED } from './timed.js';

/** For reading a recording, which names its kinds. Nothing else imports this, so a game ships only those that it uses. */
export const KINDS: readonly Kind[] = [
  AIM,
  AXIS,
  BUTTON,
  BYTES,
  COMBOS,
  CURSOR,
  DIRECTION,
  DRAG,
  ELAPSED,
  GESTURE,
  MOTION,
  POSITION,
  PRESENCE,
  STICK,
  TIMED,
];
