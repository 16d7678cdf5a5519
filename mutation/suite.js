// The tests of other folders are here for the parts of the core that only they use: intercepting, joining and tracing.
import.meta.glob(
  [
    '../test/{core,net}/*.test.js',
    '../test/bindings/{capture,conflicts,controls,edit,file,neighbours}.test.js',
    '../test/inspector/trace.test.js',
    '../test/release/bytes.test.js',
    '../test/replay/{elapsed,hand-over,monkey}.test.js',
    '!**/{*.browser,weight,errors-arguments}.test.js',
  ],
  { eager: true },
);
