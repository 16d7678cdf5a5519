/** `#` ground, `^` spikes, `*` gem, `C` checkpoint, `O` target, `|` the gate that it opens, `F` flag. */
const LEVEL = [
  '                                                     #                              ',
  '                                                     #                              ',
  '                                                     #                              ',
  '                                                     #          *  * *              ',
  '               *  *       *                        #####                            ',
  '                                               *     |      *                       ',
  '           *                        * *              |         ##         *         ',
  '             ####        ##                        O |         ##             F     ',
  '      *      ####  #####      C            C         | C   ##  ##      #############',
  '  C      ########  #####    #######      ################  ##  ##      #############',
  '#################  #####^^^^#######      ################  ##  ##^^^^^^#############',
  '#################  ################      ################  ##  #####################',
  '#################  ################      ################  ##  #####################',
];

export const WIDTH = LEVEL[0].length;
export const HEIGHT = LEVEL.length;

export interface Point {
  x: number;
  y: number;
}

/** The level has a wall at each end, and is open above and below. */
export function tileAt(x: number, y: number): string {
  return x < 0 || x >= WIDTH ? '#' : (LEVEL[Math.floor(y)]?.[Math.floor(x)] ?? ' ');
}

/** The centre of every tile of one kind, from left to right. */
export function findTiles(kind: string): Point[] {
  const found = LEVEL.flatMap((row, y) => [...row].flatMap((tile, x) => (tile === kind ? { x, y } : [])));
  return found.map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 })).sort((a, b) => a.x - b.x);
}
