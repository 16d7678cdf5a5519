export type Pen = CanvasRenderingContext2D;

/** Matches the canvas to its size on screen, and returns a pen for which it is `height` units high. */
export function beginFrame(canvas: HTMLCanvasElement, height: number): { pen: Pen; width: number } {
  const density = Math.min(2, devicePixelRatio);
  const wide = Math.round(canvas.clientWidth * density) || 1;
  const high = Math.round(canvas.clientHeight * density) || 1;
  if (canvas.width !== wide || canvas.height !== high) Object.assign(canvas, { width: wide, height: high });
  const pen = canvas.getContext('2d', { alpha: false }) as Pen;
  pen.setTransform(high / height, 0, 0, high / height, 0, 0);
  return { pen, width: (wide * height) / high };
}

export function box(pen: Pen, color: string, x: number, y: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

export function disc(pen: Pen, color: string, x: number, y: number, radius: number): void {
  box(pen, color, x - radius, y - radius, radius * 2, radius * 2, radius);
}

/** `corners` is x, y, x, y and so on. */
export function polygon(pen: Pen, color: string | CanvasGradient, ...corners: number[]): void {
  pen.fillStyle = color;
  pen.beginPath();
  for (let at = 0; at < corners.length; at += 2) pen.lineTo(corners[at], corners[at + 1]);
  pen.fill();
}

export function fade(pen: Pen, fromY: number, toY: number, ...colors: string[]): CanvasGradient {
  const gradient = pen.createLinearGradient(0, fromY, 0, toY);
  for (const [index, color] of colors.entries()) gradient.addColorStop(index / (colors.length - 1), color);
  return gradient;
}

export interface Lettering {
  readonly size?: number;
  readonly color?: string;
  readonly align?: CanvasTextAlign;
}

export function write(pen: Pen, text: string | number, x: number, y: number, style: Lettering = {}): void {
  pen.font = `700 ${style.size ?? 16}px system-ui, sans-serif`;
  pen.fillStyle = style.color ?? '#eef1fb';
  pen.textAlign = style.align ?? 'center';
  pen.textBaseline = 'middle';
  pen.fillText(`${text}`, x, y);
}

/** Draws with the origin at x, y, and then puts the pen back as it was. */
export function drawAt(pen: Pen, x: number, y: number, draw: () => void): void {
  pen.save();
  pen.translate(x, y);
  draw();
  pen.restore();
}
