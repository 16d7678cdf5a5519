export { type Finding, type MonkeyOptions, monkey } from './check/monkey.js';
export { checkRollback, type Verdict, verify } from './check/verify.js';
export { loadRecording, type Recording } from './file/recording.js';
export { type Player, play } from './play/play.js';
export { type Playback, simulate } from './play/simulate.js';
export type { Simulation } from './play/simulation.js';
export type { RecordOptions } from './record/options.js';
export { type Recorder, record } from './record/record.js';
