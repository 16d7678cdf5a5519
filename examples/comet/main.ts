// To read this game, start with game.ts, which sets up the controls, and go on to scenes/play.ts.
import { game } from './game.js';
import { HighScore } from './scenes/high-score.js';
import { Options } from './scenes/options.js';
import { Pause } from './scenes/pause.js';
import { Play } from './scenes/play.js';
import { Sky } from './scenes/sky.js';
import { Title } from './scenes/title.js';

game.scene.add('sky', Sky, true);
game.scene.add('title', Title, true);
game.scene.add('play', Play);
game.scene.add('pause', Pause);
game.scene.add('options', Options);
game.scene.add('high-score', HighScore);

// Exported so that tests can look.
export { game };
