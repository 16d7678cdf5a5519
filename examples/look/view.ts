import type { Motion } from 'tickwise';
import { mix } from '../shared/numbers.js';
import { beginFrame, box, disc, fade, type Pen, polygon, write } from '../shared/paint.js';
import {
  type Game,
  HALL,
  limitPitch,
  type Point,
  type Pose,
  RADIANS_PER_PIXEL,
  seenFrom,
  TARGET_RADIUS,
} from './sim.js';

const HEIGHT = 540;
const FOCAL_LENGTH = 420;
const NEAREST = 0.1;
const WALL_COLORS = ['#5eead4', '#e879f9', '#fbbf24', '#60a5fa'];

/** Walking is blended between two ticks. The mouse is not: `pending` puts the camera where the next tick will. */
export function cameraOf({ before, pose }: Game, alpha: number, pending: Motion): Pose {
  return {
    x: mix(before.x, pose.x, alpha),
    z: mix(before.z, pose.z, alpha),
    yaw: mix(before.yaw, pose.yaw, alpha) + pending.x * RADIANS_PER_PIXEL,
    pitch: limitPitch(mix(before.pitch, pose.pitch, alpha) + pending.y * RADIANS_PER_PIXEL),
  };
}

const onScreen = ({ x, y, z }: Point): [number, number] => [(x * FOCAL_LENGTH) / z, (-y * FOCAL_LENGTH) / z];

/** Draws the part of a flat shape that is in front of the camera. */
function face(pen: Pen, camera: Pose, color: string, corners: Point[]): void {
  const seen = corners.map((corner) => seenFrom(camera, corner));
  const clipped = seen.flatMap((from, index) => {
    const to = seen[(index + 1) % seen.length];
    const kept = from.z > NEAREST ? [from] : [];
    if (from.z > NEAREST === to.z > NEAREST) return kept;
    const part = (NEAREST - from.z) / (to.z - from.z);
    return [...kept, { x: mix(from.x, to.x, part), y: mix(from.y, to.y, part), z: NEAREST }];
  });
  polygon(pen, color, ...clipped.flatMap(onScreen));
}

/** The corners of a rectangle, each put in the hall by `place`. */
const rectangle = (
  a: number,
  b: number,
  wide: number,
  high: number,
  place: (a: number, b: number) => Point,
): Point[] => [place(a, b), place(a + wide, b), place(a + wide, b + high), place(a, b + high)];

const onFloor = (x: number, z: number): Point => ({ x, y: 0, z });

function drawHall(pen: Pen, camera: Pose): void {
  face(pen, camera, '#11162e', rectangle(-HALL, -HALL, 2 * HALL, 2 * HALL, onFloor));
  for (let at = -HALL; at <= HALL; at += 2) {
    face(pen, camera, '#34407a', rectangle(at - 0.025, -HALL, 0.05, 2 * HALL, onFloor));
    face(pen, camera, '#34407a', rectangle(-HALL, at - 0.025, 2 * HALL, 0.05, onFloor));
  }
  for (const [side, color] of WALL_COLORS.entries()) {
    const far = side < 2 ? HALL : -HALL;
    const onWall = (along: number, y: number): Point => (side % 2 ? { x: far, y, z: along } : { x: along, y, z: far });
    face(pen, camera, side % 2 ? '#171d3d' : '#1b2248', rectangle(-HALL, 0, 2 * HALL, 5, onWall));
    face(pen, camera, color, rectangle(-HALL, 5, 2 * HALL, 0.08, onWall));
    for (let at = 2 - HALL; at < HALL; at += 4)
      face(pen, camera, `${color}88`, rectangle(at - 0.08, 0.6, 0.16, 3.8, onWall));
  }
}

function drawTargets(pen: Pen, camera: Pose, targets: Point[]): void {
  for (const { x, z } of targets) face(pen, camera, '#fb718544', rectangle(x - 0.4, z - 0.4, 0.8, 0.8, onFloor));
  const seen = targets.map((target) => seenFrom(camera, target)).filter(({ z }) => z > NEAREST);
  for (const target of seen.sort((a, b) => b.z - a.z)) {
    const radius = (TARGET_RADIUS * FOCAL_LENGTH) / target.z;
    for (const ring of [3, 2, 1]) disc(pen, ring % 2 ? '#fb7185' : '#fff1f2', ...onScreen(target), (radius * ring) / 3);
  }
}

export function draw(canvas: HTMLCanvasElement, game: Game, camera: Pose): void {
  const { pen, width } = beginFrame(canvas, HEIGHT);
  pen.fillStyle = fade(pen, 0, HEIGHT, '#070912', '#2b1b55');
  pen.fillRect(0, 0, width, HEIGHT);
  pen.translate(width / 2, HEIGHT / 2);
  drawHall(pen, camera);
  drawTargets(pen, camera, game.targets);

  const recoil = Math.max(0, 1 - game.sinceShot * 6);
  const color = recoil && game.lastShotHit ? '#fbbf24' : '#eef1fb';
  for (let arm = 0; arm < 4; arm++) {
    box(pen, color, 6 + recoil * 14, -1, 9, 2);
    pen.rotate(Math.PI / 2);
  }
  write(pen, `${game.hits} of ${game.shots} shots hit`, 18 - width / 2, 26 - HEIGHT / 2, { align: 'left', size: 18 });
}
